"""The essentials in a terminal: captions, what was heard, the open question, score, clock and level."""

import math
import sys
from types import TracebackType
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from voicegm.core.verdict import VerdictKind
from voicegm.core.view import Caption, HeardView, TableView
from voicegm.screen.countdown import Countdown
from voicegm.screen.messages import one_line

METER_CELLS = 12
LOW_SECONDS = 5
STAGES = {"asleep": "asleep", "lobby": "getting ready", "paused": "paused", "over": "game over"}
VERDICTS: dict[VerdictKind, tuple[str, str]] = {
    "accept": ("counts", "green"),
    "reject": ("does not count", "red"),
    "ask": ("unsure", "yellow"),
    "token": ("needs a token", "yellow"),
    "command": ("command", "cyan"),
    "ignore": ("table talk", "dim"),
}


class Terminal:
    """A display. Lines scroll by as they are said; on a tty, a status panel stays beneath them.

    `plain` leaves out the panel and all styling. Users' words only ever reach rich as `Text`, so markup
    in them stays text.
    """

    def __init__(self, plain: bool = False) -> None:
        self._view = TableView("lobby")
        self._level = 0.0
        self._countdown = Countdown()
        self._printed: set[Caption] = set()
        self._heard: HeardView | None = None
        self._drawn: object = None
        self._live: Live | None = None
        if not plain and sys.stdout.isatty():
            self._live = Live(
                console=Console(), auto_refresh=False, transient=True, get_renderable=self._panel
            )

    def __enter__(self) -> Self:
        if self._live:
            self._live.start(refresh=True)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._live:
            self._live.stop()

    def show(self, view: TableView) -> None:
        self._view = view
        self._countdown.tell(view.clock)
        if view.heard != self._heard:
            self._heard = view.heard
            if view.heard and view.heard.text and view.heard.verdict != "ignore":
                self._print(_heard(view.heard))
        for caption in view.captions:
            if caption not in self._printed:
                style = "italic magenta" if caption.speaker == "character" else "bold"
                self._print(Text(one_line(caption.text), style))
        self._printed = set(view.captions)
        self._refresh()

    def level(self, level: float) -> None:
        self._level = level
        self._refresh()

    def _print(self, line: Text) -> None:
        if self._live:
            self._live.console.print(line)
        else:
            encoding = sys.stdout.encoding or "utf-8"
            print(line.plain.encode(encoding, "replace").decode(encoding), flush=True)

    def _refresh(self) -> None:
        """Redraws only when something visible has changed, so that a quiet table costs nothing."""
        if self._live and (shown := (self._view.stage, self._rows())) != self._drawn:
            self._drawn = shown
            self._live.refresh()

    def _panel(self) -> Panel:
        view = self._view
        title = next((game.title for game in view.games if game.name == view.game), "voicegm")
        heading = Text(" · ".join(filter(None, [title, STAGES.get(view.stage)])), "bold")
        grid = Table.grid(padding=(0, 2))
        for label, content in self._rows().items():
            grid.add_row(Text(label, "dim"), content)
        return Panel(grid, title=heading, title_align="left", border_style="blue")

    def _rows(self) -> dict[str, Text]:
        view = self._view
        rows = {}
        if view.trouble:
            rows["Trouble"] = Text(one_line(view.trouble), "bold red")
        if view.standing:
            scores = (Text.assemble(f"{one_line(k)} ", (str(n), "bold")) for k, n in view.standing.items())
            rows["Score"] = Text("   ").join(scores)
        elif view.players:
            rows["Players"] = Text(one_line(", ".join(view.players)))
        if view.prompt:
            replies = f" ({' / '.join(view.prompt.replies)})" if view.prompt.replies else ""
            rows["Asking"] = Text(one_line(view.prompt.text + replies), "yellow")
        if view.heard and view.heard.text:
            rows["Heard"] = _words(view.heard)
        if clock := self._countdown.read():
            seconds = math.ceil(clock.seconds_left)
            meter = _meter(seconds / (clock.seconds or 1), "red" if seconds <= LOW_SECONDS else "cyan")
            rows["Clock"] = meter + f" {seconds} s" + ("" if clock.running else ", held")
        rows["Mic"] = _meter(self._level, "green")
        return rows


def _meter(share: float, colour: str) -> Text:
    full = round(min(1.0, max(0.0, share)) * METER_CELLS)
    return Text.assemble(("█" * full, colour), ("░" * (METER_CELLS - full), "dim"))


def _words(heard: HeardView) -> Text:
    label, colour = VERDICTS.get(heard.verdict, VERDICTS["ask"])
    who = f"{one_line(heard.player)}: " if heard.player else ""
    return Text.assemble(f'{who}"{one_line(heard.text)}" ', (f"({label})", colour))


def _heard(heard: HeardView) -> Text:
    return Text.assemble(("  heard ", "dim"), _words(heard))
