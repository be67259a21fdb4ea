"""Acts on one utterance: as a command, a reply or an attempt, or not at all."""

from dataclasses import replace

from voicegm.core.events import Utterance
from voicegm.core.moves import TooSoon
from voicegm.core.speech import Heard
from voicegm.core.verdict import Verdict
from voicegm.core.view import HeardView
from voicegm.host import attempts, floor, lobby, match, orders, prompts, regulars
from voicegm.host.desk import Desk
from voicegm.host.focus import WAKE, refocus
from voicegm.host.roll_call import VOICE_CHECK
from voicegm.host.state import Focus, Prompt, Said, Turn
from voicegm.interpret.phrasebook import after_address, find_order
from voicegm.interpret.replies import ME
from voicegm.interpret.weighing import weigh
from voicegm.language.normalise import normalise
from voicegm.language.rude import clean

_LONGEST_DECISION = 2.0
_LIKELY_REPLY = 0.4


def heed(desk: Desk, turn: Turn, result: Utterance) -> None:
    said = _understand(desk, turn, result.heard)
    verdict, prompt = said.verdict, desk.prompt
    if desk.state.asleep:
        if verdict.answer == WAKE:
            lobby.wake(desk)
    elif verdict.kind == "command":
        if order := find_order(verdict.heard, turn.focus.book):
            orders.obey(desk, order, said.player)
    elif verdict.kind == "ignore" and after_address(verdict.heard) is not None:
        orders.ask_for_command(desk, "unclear_command")
    elif verdict.kind == "ask" and turn.focus.rule(verdict.heard).kind == "command":
        _confirm_command(desk, turn, said)
    elif prompt and prompt.id == turn.focus.prompt:
        _reply(desk, turn, prompt, said)
    elif prompt and ME in prompt.choices and verdict.player and verdict.kind == "ignore":
        prompts.close(desk, Said(Verdict("accept", verdict.heard, "a reply", verdict.player)))
    elif turn.focus.opening:
        _attempt(desk, turn, said, result)


def _understand(desk: Desk, turn: Turn, heard: Heard) -> Said:
    focus, playing = turn.focus, desk.state.playing
    if playing and playing.prompt is not None and playing.prompt == focus.prompt and not turn.typed:
        # It is over before the question is. Just after a device restarts, hearing may not know that.
        heard = replace(heard, overlapped=True)
    verdict = weigh(heard, focus.rule)
    if verdict.kind == "ask" and focus.opening is None:
        verdict = _unsure_reply(heard, verdict, focus)
    if heard.overlapped and f" {normalise(verdict.heard)} " in f" {normalise(turn.over)} ":
        verdict = Verdict("ignore", "", "the host's own words")
    named = verdict.player if verdict.kind in ("accept", "reject", "ask") else None
    # Some of an overlapped voice may be the host's, and must never be learnt as a player's.
    clean_voice = None if heard.overlapped else heard.voice
    if owner := floor.owner(desk, turn) or named:
        return Said(verdict, owner, True, clean_voice)
    return Said(verdict, regulars.recognise(desk.state, heard.voice), False, clean_voice)


def _unsure_reply(heard: Heard, unsure: Verdict, focus: Focus) -> Verdict:
    """Asking "Was that yes?" would never end, so a reply is either taken or asked for again."""
    reply = focus.rule(unsure.heard)
    if reply.kind != "accept":
        return unsure
    chance = sum(
        each.probability for each in heard.hypotheses if focus.rule(each.text).answer == reply.answer
    )
    likely = chance >= _LIKELY_REPLY and not heard.overlapped
    return reply if likely else Verdict("ignore", unsure.heard, unsure.reason)


def _confirm_command(desk: Desk, turn: Turn, said: Said) -> None:
    order, doubt = find_order(said.verdict.heard, turn.focus.book), said.verdict.doubt
    if order is None or doubt is None or desk.prompt:
        return

    def replied(desk: Desk, yes: bool | None) -> None:
        if yes:
            orders.obey(desk, order, said.player)

    prompt = prompts.yes_or_no(desk, "confirm", desk.words("doubt", question=doubt.question), replied)
    prompts.ask(desk, replace(prompt, again=None, wait=3.0))


def _reply(desk: Desk, turn: Turn, prompt: Prompt, said: Said) -> None:
    verdict = said.verdict
    nameless = verdict.answer == ME and said.player is None
    if (verdict.kind != "ignore" and not nameless) or (prompt.kind == VOICE_CHECK and said.voice):
        if desk.state.match:
            desk.set_match(spoken=True)
        prompts.close(desk, said)
    elif turn.typed and prompt.in_play and (race := _as_attempt(desk, turn)):
        desk.set(floor=(*desk.state.floor, race))
        prompts.muddled(desk, verdict.heard, typed=True)
    elif nameless:
        prompts.unanswered(desk)
    else:
        prompts.muddled(desk, verdict.heard, typed=turn.typed)


def _as_attempt(desk: Desk, turn: Turn) -> Turn | None:
    """A line typed during the host's question may be someone else's answer, and joins the race."""
    opening = match.opening(desk.state)
    focus = next((f for f in reversed(desk.state.focuses) if f.opening == opening and f.prompt is None), None)
    return replace(turn, focus=focus) if opening and focus else None


def _attempt(desk: Desk, turn: Turn, said: Said, result: Utterance) -> None:
    then, now = turn.focus.opening, match.opening(desk.state)
    if then is None or now is None or then.key != now.key:
        return
    if then.referee != now.referee:
        # The game moved on while these words waited, so they are judged by what is open now.
        refocus(desk)
        turn = replace(turn, focus=desk.state.focuses[-1])
        said = replace(said, verdict=weigh(result.heard, turn.focus.rule))
    verdict = said.verdict
    if verdict.kind in ("ignore", "command"):
        _pass_over(desk, turn, said, now.key)
    elif then.open:
        _refund(desk, min(desk.now - result.ended, _LONGEST_DECISION))
        attempts.settle(desk, said, turn.focus)
    elif verdict.kind != "ask":
        match.play(desk, TooSoon())


def _pass_over(desk: Desk, turn: Turn, said: Said, key: str) -> None:
    heard = clean(said.verdict.heard)
    if turn.typed:
        attempts.announce(desk, said)
        desk.say("table_talk")
    elif heard:
        desk.set(heard=HeardView(desk.next_id(), heard, "ignore", None))
    if heard and turn.focus.opening and turn.focus.opening.open:
        desk.set(passed_over=(key, said))


def _refund(desk: Desk, seconds: float) -> None:
    """The clock stops while the host decides."""
    clock = desk.match.clock
    if clock and clock.since is not None:
        desk.set_match(clock=replace(clock, left=clock.left + max(seconds, 0.0)))
