import io
import sys
from dataclasses import replace

import pytest

from voicegm.core.view import Caption, ClockView, HeardView, PromptView, TableView
from voicegm.screen.lan import qr_text
from voicegm.screen.terminal import Terminal

HELLO = TableView("lobby", captions=(Caption(1, "Hello!"),))
ANSWERED = TableView(
    "playing",
    captions=(Caption(1, "Hello!"), Caption(2, "Who said chicken?")),
    heard=HeardView(1, "chicken", "accept", None),
    prompt=PromptView("who", "Who said chicken?", ("Ana", "Ben")),
    clock=ClockView(7, 10, False),
    standing={"Ana": 3, "Ben": 1},
)


class Tty(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def printed(monkeypatch):
    """What a terminal writes to `stream` for these views."""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "80")

    def run(stream, *views, level=0.0, **settings):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", stream)
            with Terminal(**settings) as terminal:
                for view in views:
                    terminal.show(view)
                    terminal.level(level)
        stream.seek(0)
        return stream.read()

    return run


def test_off_a_tty_each_line_is_printed_once(printed):
    lines = printed(io.StringIO(), HELLO, HELLO, ANSWERED, ANSWERED).splitlines()
    assert lines == ["Hello!", '  heard "chicken" (counts)', "Who said chicken?"]


def test_plain_output_is_the_same_on_a_tty(printed):
    assert printed(Tty(), HELLO, ANSWERED, plain=True) == printed(io.StringIO(), HELLO, ANSWERED)


def test_a_tty_shows_the_essentials(printed):
    shown = printed(Tty(), ANSWERED, level=0.5)
    for essential in ("Hello!", '"chicken"', "(Ana / Ben)", "Ana", "7 s, held", "█" * 6):
        assert essential in shown


def test_an_unchanged_table_is_not_redrawn(printed):
    assert printed(Tty(), *[ANSWERED] * 20) == printed(Tty(), ANSWERED)


@pytest.mark.parametrize("stream", [io.StringIO, Tty])
def test_markup_and_control_characters_stay_harmless(printed, stream):
    words = "[/bold] :smile: \x1b]0;title\x07\x9b2J"
    view = replace(
        ANSWERED, captions=(Caption(1, words),), heard=HeardView(1, words, "reject", words),
        prompt=PromptView("who", words, (words,)), standing={words: 1}, trouble=words,
    )  # fmt: skip
    shown = printed(stream(), view)
    assert "[/bold] :smile:" in shown
    assert not any(control in shown for control in ("\x1b]", "\x07", "\x9b"))


def test_a_name_that_the_output_cannot_encode_does_not_stop_the_game(printed):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    assert printed(stream, TableView("lobby", captions=(Caption(1, "Zoë wins"),))) == "Zo? wins\n"


def test_the_qr_code_fits_a_small_terminal():
    rows = qr_text("http://192.168.100.200:65535/abcdefghjkmnpq/").splitlines()
    assert 10 < len(rows) < 24
    assert len({len(row) for row in rows}) == 1
