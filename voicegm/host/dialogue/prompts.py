"""The stack of open questions, and what follows a reply, a muddle or a silence."""

from dataclasses import dataclass, replace
from types import UnionType
from typing import Any

from voicegm.core.effects import Words
from voicegm.core.events import Typed
from voicegm.core.script import Line
from voicegm.host.dialogue.forms import Form
from voicegm.host.dialogue.questions import Question
from voicegm.host.dialogue.said import Said

_MOST_IN_A_ROW = 2
_LONGEST_MUDDLE = 3
"""An utterance of more words than this is talk, and no failed reply."""
_AFTER_MUDDLE = 1.5
"""Seconds that the host still waits after a failed reply."""


@dataclass(frozen=True)
class Prompt:
    """A question as it is being put."""

    id: int
    question: Question
    line: Line
    words: Words
    second: bool = False
    """This is the second asking."""
    posed: bool = False
    """The table has heard it to its end."""
    deadline: float | None = None
    wait: float | None = None
    """Replaces the form's wait when someone has cut in, and thinks that they have replied."""


@dataclass(frozen=True)
class Dialogue:
    prompts: tuple[Prompt, ...] = ()
    """A stack: only the last is listened for. While there is one, the script and the clock are held."""
    closing: tuple[Said | None] | tuple[()] = ()
    """The reply to the last prompt, or None for silence. The reducer deals with it before anything else."""
    in_a_row: tuple[Line, ...] = ()
    """The questions that were put last, with no play and no command between them."""
    typed_ahead: Typed | None = None
    """A script's line that met an offer. It was meant for the next question, and waits for it."""

    @property
    def top(self) -> Prompt | None:
        return self.prompts[-1] if self.prompts else None

    @property
    def worn_out(self) -> bool:
        """The open question has just been put as often as anyone can bear."""
        return self.in_a_row.count(self.prompts[-1].line) >= _MOST_IN_A_ROW

    def asking(self, prompt: Prompt) -> "Dialogue":
        """A question that was already waiting is put again afterwards."""
        waiting = (replace(each, posed=False, deadline=None) for each in self.prompts)
        return replace(self, prompts=(*waiting, prompt))

    def posed(self, now: float, wait: float | None) -> "Dialogue":
        """Without a `wait`, the question stays open for ever."""
        top = self.prompts[-1]
        asked = self._with_top(posed=True, deadline=now + (top.wait or wait) if wait else None)
        return replace(asked, in_a_row=(*self.in_a_row, top.line)[-_MOST_IN_A_ROW:])

    def waiting_quietly(self) -> "Dialogue":
        return self._with_top(posed=True, deadline=None)

    def repeating(self) -> "Dialogue":
        """Puts the open question again, if there is one, without using up its second asking."""
        return self._with_top(posed=False, deadline=None) if self.prompts else self

    def answered(self, reply: Said | None) -> "Dialogue":
        return replace(self, closing=(reply,), typed_ahead=None if reply else self.typed_ahead)

    def unanswered(self, form: Form) -> "Dialogue":
        """Asks a second time, or gives up."""
        return self._asking_again() if form.again and not self.prompts[-1].second else self.answered(None)

    def muddled(self, form: Form, heard: str, now: float, *, typed: bool) -> "Dialogue":
        """Something was said that is no reply."""
        top = self.prompts[-1]
        if typed:
            return self.unanswered(form) if form.passing and not form.patient else self._asking_again()
        if form.patient or len(heard.split()) > _LONGEST_MUDDLE:
            return self
        if top.deadline is not None:
            return self._with_top(deadline=min(top.deadline, now + _AFTER_MUDDLE))
        cut_in = heard and form.again and not top.second and not top.posed
        return self._with_top(wait=2 * _AFTER_MUDDLE) if cut_in else self

    def without(self, kinds: type | UnionType = object) -> "Dialogue":
        """Drops the questions of these types, or all, without a reply."""
        return replace(self, prompts=tuple(e for e in self.prompts if not isinstance(e.question, kinds)))

    def _asking_again(self) -> "Dialogue":
        return self._with_top(second=True, posed=False, deadline=None)

    def _with_top(self, **changes: Any) -> "Dialogue":
        return replace(self, prompts=(*self.prompts[:-1], replace(self.prompts[-1], **changes)))
