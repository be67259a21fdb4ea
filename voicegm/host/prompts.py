"""Asking the table something, and what follows a reply, a muddle or a silence."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voicegm.core.effects import Words
from voicegm.core.wordings import listed
from voicegm.host.desk import Desk
from voicegm.host.state import Prompt, Said
from voicegm.interpret.replies import ME, SEPARATOR, YES_NO, naming

_LONGEST_MUDDLE = 3
"""More words than this, and an utterance is talk rather than a failed reply."""
_AFTER_MUDDLE = 1.5


def ask(desk: Desk, prompt: Prompt) -> None:
    """Put a question. One that was already waiting is put again afterwards."""
    if desk.state.playing and desk.state.playing.prompt is not None:
        desk.hush()
    waiting = tuple(replace(each, posed=False, deadline=None) for each in desk.state.prompts)
    desk.set(prompts=(*waiting, replace(prompt, id=desk.next_id())))


def yes_or_no(desk: Desk, kind: str, words: Words, then: Callable[[Desk, bool | None], None]) -> Prompt:
    def replied(desk: Desk, said: Said | None) -> None:
        then(desk, said.verdict.answer == "yes" if said else None)

    return Prompt(kind, words, replied, YES_NO, desk.words("yes_or_no", question=words.text))


def which_player(
    desk: Desk, words: Words, then: Callable[[Desk, Sequence[str], Said | None], None], kind: str = "who"
) -> Prompt:
    """`then` gets the players who were named, none if nobody replied, and the reply itself."""

    def replied(desk: Desk, said: Said | None) -> None:
        if said is None:
            then(desk, (), None)
        elif said.verdict.answer == ME:
            then(desk, (said.player,) if said.player else (), said)
        else:
            then(desk, said.verdict.answer.split(SEPARATOR), said)

    players = desk.state.players
    return Prompt(
        kind, words, replied, naming(players), desk.words("who_again", players=listed(players, "or"))
    )


def change(desk: Desk, **changes: object) -> None:
    *below, top = desk.state.prompts
    desk.set(prompts=(*below, replace(top, **changes)))  # type: ignore[arg-type]


def repeat(desk: Desk) -> None:
    """Put the open question again, without using up its second asking."""
    change(desk, posed=False, deadline=None)


def close(desk: Desk, reply: Said | None) -> None:
    *below, top = desk.state.prompts
    if desk.state.playing and desk.state.playing.prompt == top.id:
        desk.hush()
    desk.set(prompts=tuple(below))
    top.then(desk, reply)


def drop(desk: Desk, unwanted: Callable[[Prompt], bool]) -> None:
    """Withdraw questions without a reply."""
    if desk.prompt and unwanted(desk.prompt) and desk.state.playing and desk.state.playing.prompt is not None:
        desk.hush()
    desk.set(prompts=tuple(prompt for prompt in desk.state.prompts if not unwanted(prompt)))


def unanswered(desk: Desk) -> None:
    """Ask a second time, or give up."""
    prompt = desk.state.prompts[-1]
    if prompt.again:
        change(desk, words=prompt.again, again=None, posed=False, deadline=None)
    else:
        close(desk, None)


def muddled(desk: Desk, heard: str, *, typed: bool) -> None:
    """Something was said that is no reply."""
    prompt = desk.state.prompts[-1]
    if typed and (prompt.patient or not prompt.in_play):
        change(desk, words=prompt.again or prompt.words, posed=False)
    elif typed:
        unanswered(desk)
    elif prompt.patient or prompt.wait is None or len(heard.split()) > _LONGEST_MUDDLE:
        return
    elif prompt.deadline is not None:
        change(desk, deadline=min(prompt.deadline, desk.now + _AFTER_MUDDLE))
    elif heard and prompt.again:
        # Whoever cut in thinks that they have replied, so the second asking comes sooner.
        change(desk, wait=min(prompt.wait, 2 * _AFTER_MUDDLE))
