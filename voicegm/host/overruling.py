"""The table outranks the referee: undo, "that counts", "that doesn't count" and "that was me"."""

from collections.abc import Callable
from dataclasses import replace

from voicegm.core.memory import Ruling
from voicegm.core.moves import Attempt, Disputed, Resumed
from voicegm.core.verdict import Verdict, VerdictKind
from voicegm.host import attempts, match, prompts, regulars
from voicegm.host.clock import restored
from voicegm.host.desk import Desk
from voicegm.host.state import Said

_BY_THE_TABLE = "the table said so"


def _settles_pending(desk: Desk, *, counts: bool) -> bool:
    """While the host is still asking about an answer, the table means that one, not an earlier ruling."""
    prompt = desk.prompt
    if prompt is None or not prompt.in_play or match.opening(desk.state) is None:
        return False
    if prompt.kind in ("confirm", "ruling"):
        prompts.close(desk, Said(Verdict("accept", "", _BY_THE_TABLE, "yes" if counts else "no")))
    elif prompt.kind != "who":
        return False
    elif counts:
        prompts.repeat(desk)
    else:
        prompts.drop(desk, lambda waiting: waiting.in_play)
        desk.say("overruled")
    return True


def undo(desk: Desk) -> None:
    if desk.prompt and desk.prompt.kind == "who" and _settles_pending(desk, counts=False):
        return
    if not desk.match.history:
        desk.say("nothing_to_undo")
        return
    _rewind(desk, len(desk.match.history) - 1, always_report=True)
    desk.say("undone")
    match.play(desk, Resumed())


def counts(desk: Desk) -> None:
    """Accept what was last passed over or refused, or else what the host never heard."""
    if _settles_pending(desk, counts=True):
        return
    opening, passed_over = match.opening(desk.state), desk.state.passed_over
    if opening and opening.open and passed_over and passed_over[0] == opening.key:
        prompts.drop(desk, lambda prompt: prompt.in_play)
        _reverse(desk, passed_over[1], "accept")
        return
    place = _latest(
        desk, lambda ruling: ruling.attempt is not None and ruling.attempt.verdict.kind != "accept"
    )
    if place is None:
        place = _latest(desk, lambda ruling: ruling.attempt is None)
    if place is None:
        desk.say("nothing_to_overrule")
        return
    attempt = _rewind(desk, place).attempt
    unheard = passed_over[1] if passed_over else Said(Verdict("ignore", "", ""))
    _reverse(desk, Said(attempt.verdict, attempt.player, attempt.certain) if attempt else unheard, "accept")


def does_not_count(desk: Desk) -> None:
    if _settles_pending(desk, counts=False):
        return
    place = _latest(desk, _accepted)
    if place is None:
        desk.say("nothing_to_overrule")
    elif attempt := _rewind(desk, place).attempt:
        _reverse(desk, Said(attempt.verdict, attempt.player, attempt.certain), "reject")


def claim(desk: Desk, player: str, *, own: bool) -> None:
    """Move the last winning answer to a player. Their `own` claim against another's is a dispute."""
    place = _latest(desk, _accepted)
    attempt = None if place is None else desk.match.history[place].attempt
    opening = None if place is None else desk.match.game.opening(desk.match.history[place].state)
    if place is None or attempt is None or opening is None:
        desk.say("nothing_to_overrule")
    elif attempt.player == player:
        desk.say("already_yours", name=player)
    elif opening.player is not None:
        desk.say("no_race")
    elif reason := desk.match.game.barred(desk.match.history[place].state, player):
        desk.say("barred", reason=reason)
    else:
        _rewind(desk, place)
        if own and attempt.player and attempt.certain:
            match.play(desk, Disputed(attempt.verdict, (attempt.player, player)), ruling=True)
        else:
            match.play(desk, Attempt(attempt.verdict, player, certain=True, overruled=True), ruling=True)


def _accepted(ruling: Ruling) -> bool:
    return ruling.attempt is not None and ruling.attempt.verdict.kind == "accept"


def _latest(desk: Desk, wanted: Callable[[Ruling], bool]) -> int | None:
    """The place of the latest such ruling. Only this round's and the last one's can be changed."""
    game = desk.match
    oldest = game.game.round(game.state) - 1
    places = (
        place for place, r in enumerate(game.history) if wanted(r) and game.game.round(r.state) >= oldest
    )
    return max(places, default=None)


def _rewind(desk: Desk, place: int, *, always_report: bool = False) -> Ruling:
    game = desk.match
    ruling = game.history[place]
    if game.winners is not None:
        regulars.count_game(desk, game.winners, -1)
    desk.clear()
    desk.set(trouble="")
    desk.set_match(
        state=game.game.rewind(ruling.state, game.state),
        history=game.history[:place],
        clock=restored(ruling.seconds_left, ruling.warning),
        winners=None,
        unsaved=True,
    )
    if always_report or game.game.score(desk.match.state) != game.game.score(game.state):
        match.report_score(desk)
    return ruling


def _reverse(desk: Desk, said: Said, kind: VerdictKind) -> None:
    verdict = Verdict(kind, said.verdict.heard, _BY_THE_TABLE, said.verdict.answer)
    opening = match.opening(desk.state)
    doubt = opening.referee.rule(verdict.answer).doubt if opening and verdict.answer else None
    if doubt and doubt.kind == "ruling":
        attempts.keep_ruling(desk, doubt.topic, verdict.answer, allowed=kind == "accept")
    reversed_ = replace(said, verdict=verdict)
    desk.set(passed_over=None)
    attempts.announce(desk, reversed_)
    desk.say("overruled")
    if opening is None:
        match.play(desk, Resumed())
    else:
        attempts.credit(desk, reversed_, overruled=True)
