"""`--save-audio`: keeps what was said to an open question or part as cases for `voicegm judge`."""

from collections.abc import Mapping
from pathlib import Path

from voicegm.core.errors import UserError
from voicegm.core.events import Event, Onset, Trouble
from voicegm.hearing.samples import Samples
from voicegm.runtime.session import Session
from voicegm.store.cases import keep_case

_MOST_PENDING = 16


class Clips:
    def __init__(self, session: Session, folder: Path) -> None:
        self._session = session
        self._folder = folder
        self._cases: dict[int, Mapping[str, object]] = {}
        self._complained = False

    def notice(self, event: Event) -> None:
        """Note what was open when an utterance began."""
        if not isinstance(event, Onset):
            return
        state = self._session.state
        opening = next(
            (focus.opening for focus in state.listening.focuses if focus.id == event.expectation), None
        )
        if opening:
            self._cases[event.id] = {"game": state.table.game, **opening.referee.as_case()}
            self._cases = dict(list(self._cases.items())[-_MOST_PENDING:])

    def keep(self, utterance: int, samples: Samples) -> None:
        case = self._cases.pop(utterance, None)
        try:
            if case:
                keep_case(self._folder, samples, case)
        except UserError as error:
            if not self._complained:
                self._session.handle(Trouble(str(error)))
            self._complained = True
