"""A typed game in each seating. A file holds the flags, the typed lines after "> ", and what follows each.

After a deliberate change, `UPDATE_GOLDEN=1 pytest tests/wherewolf` writes the files again.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.hosted import Hosted
from tests.support.typist import COMMAND
from voicegm.core.effects import Speak

GAMES = sorted(Path(__file__).with_name("golden").glob("*.txt"))
SHOWN = {
    "say": "{text}",
    "verdict": "[{verdict}]",
    "score": "[team {team}, wolf {wolf}, tokens {tokens}]",
    "game_over": "[won by {winners}]",
}


class Recorded(Hosted):
    """Puts the host's lines among the events, as the runtime does."""

    def _perform(self, effect):
        if isinstance(effect, Speak):
            self.events.append({"type": "say", "text": effect.words.text})
        return super()._perform(effect)


def read(path):
    flags, *lines = path.read_text(encoding="utf-8").splitlines()
    return flags, lines, [line.removeprefix("> ") for line in lines if line.startswith("> ")]


def shown(events):
    plain = json.loads(json.dumps(events))
    return [SHOWN[event["type"]].format(**event) for event in plain if event["type"] in SHOWN]


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_the_transcript(path):
    flags, expected, typed = read(path)
    given = dict(zip(flags.split()[::2], flags.split()[1::2], strict=True))
    players = given["--players"].split(",") if "--players" in given else ()
    table = Recorded(*players, game="wherewolf", seed=int(given["--seed"]))
    transcript = shown(table.events)
    for line in typed:
        done = len(table.events)
        table.type(line)
        transcript += [f"> {line}", *shown(table.events[done:])]
    assert table.of("game_over")
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text("\n".join([flags, *transcript, ""]), encoding="utf-8")
    else:
        assert transcript == expected


def test_the_command_plays_the_same_game(tmp_path):
    flags, lines, typed = read(GAMES[0].with_stem("four_players"))
    log = tmp_path / "events.jsonl"
    command = [*COMMAND, "play", "wherewolf", "--text", "--events", log]
    environment = os.environ | {"VOICEGM_HOME": str(tmp_path)}
    subprocess.run([*command, *flags.split()], input="\n".join(typed), text=True, env=environment, check=True)
    expected = [line for line in lines if not line.startswith("> ")]
    events = [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]
    assert shown(events)[: len(expected)] == expected
