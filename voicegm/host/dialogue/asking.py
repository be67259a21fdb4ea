"""The stack of open questions, and what follows a reply, a muddle or a silence."""

from collections.abc import Sequence
from dataclasses import replace
from types import UnionType

from voicegm.core.effects import Words
from voicegm.core.events import Typed
from voicegm.core.verdict import Verdict
from voicegm.core.wordings import listed
from voicegm.host.dialogue.forms import Form, form
from voicegm.host.dialogue.questions import Question
from voicegm.host.floor.said import Said
from voicegm.host.script import speaking
from voicegm.host.state import Host, Prompt
from voicegm.interpret.replies import ME, SEPARATOR

_LONGEST_MUDDLE = 3
"""More words than this, and an utterance is talk rather than a failed reply."""
_AFTER_MUDDLE = 1.5


def ask(host: Host, question: Question, words: Words) -> None:
    """Put a question. One that was already waiting is put again afterwards."""
    waiting = [replace(each, posed=False, deadline=None) for each in host.dialogue.prompts]
    _stack(host, [*waiting, Prompt(host.next_id(), question, words)])


def open_form(host: Host) -> Form:
    """Of the question that is listened for. With none, a form that takes no reply."""
    return form(host, host.question) if host.question else Form("")


def posed(host: Host) -> None:
    """The table has heard the question to its end."""
    prompt, how = host.dialogue.prompts[-1], open_form(host)
    wait = 2 * _AFTER_MUDDLE if prompt.hurried else how.wait
    deadline = host.now + wait if wait and (host.venue.timed or how.lapses) else None
    _change(host, replace(prompt, posed=True, deadline=deadline))
    host.publish("prompt", kind=how.kind, text=prompt.words.text)


def repeat(host: Host) -> None:
    """Put the open question again, if there is one, without using up its second asking."""
    if host.prompt:
        _change(host, replace(host.prompt, posed=False, deadline=None))


def wait_quietly(host: Host, prompt: Prompt) -> None:
    _stack(host, [*host.dialogue.prompts, replace(prompt, posed=True, deadline=None)])


def close(host: Host, reply: Said | None) -> None:
    """The reducer hands the reply to the question's handler before it does anything else."""
    *below, top = host.dialogue.prompts
    _stack(host, below)
    host.dialogue = replace(host.dialogue, closed=(top, reply))
    if reply:
        note_typed(host, None)


def choose(host: Host, choice: str, player: str | None = None) -> None:
    """Reply on the table's behalf, as when a button is pressed."""
    close(host, Said(Verdict("accept", choice, "a reply", choice), player, player is not None))


def take_closed(host: Host) -> tuple[Prompt, Said | None] | None:
    closed = host.dialogue.closed
    if closed:
        host.dialogue = replace(host.dialogue, closed=None)
    return closed


def note_typed(host: Host, line: Typed | None) -> None:
    """A script cannot know that an offer will come, so a line of it that is no reply is not used up."""
    from_script = line and line.listening is None and not host.venue.timed
    host.dialogue = replace(
        host.dialogue, typed_ahead=line if from_script and open_form(host).lapses else None
    )


def take_typed_ahead(host: Host) -> Typed | None:
    line, opening = host.dialogue.typed_ahead, host.opening
    if (
        line is None
        or host.prompt
        or host.speech.playing
        or host.speech.script
        or not (opening and opening.open)
    ):
        return None
    note_typed(host, None)
    return line


def withdraw(host: Host, kinds: type | UnionType = object) -> None:
    """Drop the questions of these types, or all, without a reply."""
    _stack(host, [each for each in host.dialogue.prompts if not isinstance(each.question, kinds)])


def unanswered(host: Host) -> None:
    """Ask a second time, or give up."""
    if open_form(host).again and not host.dialogue.prompts[-1].second:
        _ask_again(host)
    else:
        close(host, None)


def muddled(host: Host, heard: str, *, typed: bool) -> None:
    """Something was said that is no reply."""
    prompt, how = host.dialogue.prompts[-1], open_form(host)
    if typed:
        (unanswered if how.passing and not how.patient else _ask_again)(host)
    elif how.patient or len(heard.split()) > _LONGEST_MUDDLE:
        return
    elif prompt.deadline is not None:
        _change(host, replace(prompt, deadline=min(prompt.deadline, host.now + _AFTER_MUDDLE)))
    elif heard and how.again and not prompt.second and not prompt.posed:
        _change(host, replace(prompt, hurried=True))


def named(reply: Said | None) -> tuple[str, ...]:
    """The players in the reply to a question that takes a name."""
    if reply is None:
        return ()
    if reply.verdict.answer == ME:
        return (reply.player,) if reply.player else ()
    return tuple(reply.verdict.answer.split(SEPARATOR))


def _ask_again(host: Host) -> None:
    prompt, line = host.dialogue.prompts[-1], open_form(host).again
    words = prompt.words
    if line and not prompt.second:
        words = speaking.words(host, line, question=words.text, players=listed(host.table.players, "or"))
    _change(host, replace(prompt, words=words, second=True, posed=False, deadline=None))


def _change(host: Host, top: Prompt) -> None:
    _stack(host, [*host.dialogue.prompts[:-1], top])


def _stack(host: Host, prompts: Sequence[Prompt]) -> None:
    """A question that is no longer on top is not read to its end."""
    host.dialogue = replace(host.dialogue, prompts=tuple(prompts))
    playing = host.speech.playing
    if playing and playing.prompt not in (None, host.prompt and host.prompt.id):
        speaking.hush(host)
