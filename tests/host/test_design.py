"""The host's state is plain data, and each slice has one owner."""

import ast
import dataclasses
import re
from collections.abc import Mapping
from pathlib import Path

import pytest

import voicegm.host
from tests.support.hosted import Hosted
from voicegm.core.events import Typed
from voicegm.host import reducer
from voicegm.host.state import OWNERS

HOST = Path(voicegm.host.__file__).parent


def leaves(value):
    if callable(value):
        yield value
    elif dataclasses.is_dataclass(value):
        yield from leaves([getattr(value, field.name) for field in dataclasses.fields(value)])
    elif isinstance(value, Mapping | list | tuple):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from leaves(each)
    else:
        yield value


@pytest.mark.parametrize("words", ["cat", "drop Ben", "pause"])
def test_the_state_holds_no_callable_and_equal_play_gives_an_equal_state(words):
    first, second = Hosted("Ana", "Ben"), Hosted("Ana", "Ben")
    for table in (first, second):
        table.say(table.winning if words == "cat" else words)
    assert first.asking
    assert first.state.state == second.state.state
    assert not list(filter(callable, leaves(first.state.state)))


def test_a_step_leaves_the_earlier_state_as_it_was():
    table = Hosted("Ana", "Ben")
    before = table.state.state
    after, _ = reducer.step(table.state, Typed(table.winning, "Ana"), 0.0)
    assert table.state.state == before != after.state


def test_the_architecture_page_names_files_that_exist():
    page = (HOST.parents[1] / "docs" / "architecture.md").read_text(encoding="utf-8")
    named = re.findall(r"`((?!tests/)[a-z]+/[a-z_/]+\.(?:py|toml))`", page)
    assert len(named) > 20
    assert [name for name in named if not (HOST.parent / name).exists()] == []


def test_only_its_owner_replaces_a_slice():
    writers = {
        (path.relative_to(HOST).parts[0], node.attr)
        for path in HOST.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "host"
    }
    assert writers == {(owner, name) for owner, names in OWNERS.items() for name in names}
