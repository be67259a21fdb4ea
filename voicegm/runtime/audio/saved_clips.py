"""`--save-audio`: keeps what was said to an open question or part as cases for `voicegm judge`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from voicegm.core.events import Event, Onset, Trouble
from voicegm.hearing.samples import Samples
from voicegm.runtime.session import Session
from voicegm.store import clips
from voicegm.store.disk import cause, exclusive

_MOST_RECENT = 64


@dataclass
class _Utterance:
    case: Mapping[str, object]
    players: tuple[str, ...]
    speaker: str | None
    clip: Path | None = None


class Clips:
    """The sound and the speaker's name can come in either order. A forgotten player's clip is not kept."""

    def __init__(self, session: Session, folder: Path) -> None:
        self._session = session
        self._folder = folder
        self._recent: dict[int, _Utterance] = {}
        self._complained = False
        session.on_attribute = self._attribute

    def notice(self, event: Event) -> None:
        """Note what was open when an utterance began."""
        if not isinstance(event, Onset):
            return
        state = self._session.state
        focus = next((focus for focus in state.listening.focuses if focus.id == event.expectation), None)
        if focus and focus.opening:
            case = {"game": state.table.game, **focus.opening.referee.as_case()}
            self._recent[event.id] = _Utterance(case, state.table.players, event.player)
            self._recent = dict(list(self._recent.items())[-_MOST_RECENT:])

    def keep(self, id: int, samples: Samples) -> None:
        if utterance := self._recent.get(id):
            self._write(partial(self._keep, utterance, samples))

    def _keep(self, utterance: _Utterance, samples: Samples) -> None:
        hidden = self._session.storage.forgotten(utterance.players)
        if utterance.speaker not in hidden:
            players = [name for name in utterance.players if name not in hidden]
            case = {**utterance.case, "players": players, "speaker": utterance.speaker}
            utterance.clip = clips.keep(self._folder, samples, case)

    def _attribute(self, id: int, player: str) -> None:
        if (utterance := self._recent.get(id)) is None or utterance.speaker == player:
            return
        utterance.speaker = player
        if utterance.clip and self._session.storage.forgotten([player]):
            self._write(partial(clips.delete, self._folder, [utterance.clip]))
            utterance.clip = None
        elif utterance.clip:
            self._write(partial(clips.name_speaker, utterance.clip, player))

    def _write(self, change: Callable[[], None]) -> None:
        try:
            with exclusive():
                change()
        except OSError as error:
            if not self._complained:
                self._session.follow(Trouble(f"Could not keep audio in {self._folder}: {cause(error)}."))
            self._complained = True
