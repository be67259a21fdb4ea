"""The table outranks the referee: "that counts", "that doesn't count", "that was me" and "that was Ben"."""

from dataclasses import replace

from voicegm.core.moves import Attempt, Disputed
from voicegm.core.verdict import Verdict, VerdictKind
from voicegm.host.dialogue import asking, clarifying
from voicegm.host.dialogue.questions import AboutAttempt, Question, RuleOnWord, WhoSaid
from voicegm.host.floor.said import Said
from voicegm.host.lobby import regulars
from voicegm.host.match import playing
from voicegm.host.requests.request import TableRequest
from voicegm.host.rulings import attempts, ledger
from voicegm.host.rulings.ledger import Ruling
from voicegm.host.script import speaking
from voicegm.host.state import Host

_BY_THE_TABLE = "the table said so"


def that_counts(host: Host, request: TableRequest) -> None:
    if request.entry is None:
        ledger.admit_unclear(host)
    if not (ruling := _meant(host, request, "counts")):
        return
    request, attempt = replace(request, entry=ruling.id), ruling.attempt
    if isinstance(_pending(host, ruling), WhoSaid):
        asking.repeat(host)
    elif ruling.counts:
        speaking.say(host, "counts_already", ruling=described(ruling.attempt))
    elif not ruling.race:
        _correct(host, request, ruling, _overruled(attempt, "accept"))
    elif player := clarifying.player_for(host, request, "who", _seated(host, attempt.player)):
        certain = attempt.certain or player != attempt.player
        _correct(
            host, request, ruling, replace(_overruled(attempt, "accept"), player=player, certain=certain)
        )


def does_not_count(host: Host, request: TableRequest) -> None:
    if not (ruling := _meant(host, request, "not_counts")):
        return
    question, refused = _pending(host, ruling), _overruled(ruling.attempt, "reject")
    if isinstance(question, RuleOnWord) and question is host.question:
        asking.choose(host, "no")
    elif question:
        # The game never heard of it, so the others' answers keep their places.
        asking.withdraw(host, AboutAttempt)
        ledger.hold(host, Said(refused.verdict, refused.player, refused.certain, ruling=ruling.id))
        speaking.say(host, "overruled_reject", ruling=described(refused))
    elif "not_counts" in open_to(host, ruling):
        _correct(host, replace(request, entry=ruling.id), ruling, refused)
    else:
        speaking.say(host, "refused_already", ruling=described(ruling.attempt))


def claim(host: Host, request: TableRequest) -> None:
    """A player's own claim moves a card whose winner the host guessed, and disputes any other."""
    if not (ruling := _meant(host, request, "claim")):
        return
    request, attempt, rivals = replace(request, entry=ruling.id), ruling.attempt, ruling.latest.claimants
    own = request.order.name == "claim"
    # A voice that was taken for the winner's once may well be taken for it again.
    speaker = request.speaker if request.certain or request.speaker != attempt.player else None
    if _pending(host, ruling):
        asking.repeat(host)
    elif not ruling.counts or not ruling.race:
        speaking.say(host, "no_race" if ruling.counts else "nothing_to_overrule")
    elif not (player := clarifying.player_for(host, request, "who_are_you", speaker)):
        return
    elif player == attempt.player or (own and player in rivals):
        speaking.say(host, "claimed_already" if rivals else "already_yours", name=player)
    elif reason := host.rules.barred(ruling.first.state, player):
        speaking.say(host, "barred", reason=reason)
    else:
        holders = rivals or ((attempt.player,) if attempt.player and attempt.certain else ())
        holders = tuple(holder for holder in holders if own and _seated(host, holder))
        moved = Attempt(attempt.verdict, None if holders else player, not holders, overruled=True)
        _correct(host, request, ruling, moved, (*holders, player) if holders else ())


def open_to(host: Host, ruling: Ruling) -> tuple[str, ...]:
    """The corrections that would change a ruling."""
    if ruling.counts:
        return ("not_counts", "claim") if ruling.race else ("not_counts",)
    undecided = ruling.attempt.verdict.kind == "token" or _pending(host, ruling)
    return ("counts", "not_counts") if undecided else ("counts",)


def _meant(host: Host, request: TableRequest, correction: str) -> Ruling | None:
    """A button names its ruling. Speech means the latest, but in a race several come close together.

    So if the latest already stands as asked, "that counts" takes the last miss on the same question, and the
    others take the last win. Nothing reaches past a correction, so saying one twice changes nothing more.
    """
    rulings = ledger.rulings(host)
    if request.entry is not None:
        rulings = [ruling for ruling in rulings if ruling.id == request.entry]
    if not rulings:
        speaking.say(host, "nothing_to_overrule" if host.match else "no_game")
        return None
    latest = rulings[-1]
    if latest.latest.corrects or latest.attempt.overruled or _pending(host, latest):
        return latest
    if not latest.race and latest.latest.kind != "lapse":
        return latest
    near = (r for r in reversed(rulings) if correction != "counts" or r.opening == latest.opening)
    return next((ruling for ruling in near if correction in open_to(host, ruling)), latest)


def _pending(host: Host, ruling: Ruling) -> Question | None:
    """The open question about a ruling, if the host is still asking."""
    asked = (prompt.question for prompt in host.dialogue.prompts)
    return next((q for q in asked if isinstance(q, AboutAttempt) and q.said.ruling == ruling.id), None)


def _correct(
    host: Host, request: TableRequest, ruling: Ruling, attempt: Attempt, claimants: tuple[str, ...] = ()
) -> None:
    """Play the ruling again from the moment before it, with today's seats and rules."""
    if ruling.played_on and not clarifying.confirmed(
        host, request, "confirm_erase", ruling=described(ruling.attempt)
    ):
        return
    score = host.score
    ledger.add(
        host, replace(ledger.mark(host, "play"), corrects=ruling.id, attempt=attempt, claimants=claimants)
    )
    playing.rewind(host, ruling.first)
    playing.catch_up(host)
    if request.order.name in ("counts", "not_counts"):
        teach(host, ruling, attempt)
        attempts.announce(host, attempt.verdict, attempt.player)
        speaking.say(host, f"overruled_{attempt.verdict.kind}", ruling=described(attempt))
    else:
        ledger.show(host, host.ledger.heard.text if host.ledger.heard else "", "accept", attempt.player)
        speaking.say(host, "claim_taken", ruling=described(replace(attempt, player=None)))
    playing.play(host, Disputed(attempt.verdict, claimants) if claimants else attempt)
    playing.update_setup(host)
    if host.score != score:
        playing.report_score(host)


def teach(host: Host, ruling: Ruling, attempt: Attempt) -> None:
    """What the table decides about a word in no list is remembered."""
    verdict = attempt.verdict
    doubt = ruling.opening.referee.rule(verdict.answer).doubt if verdict.answer else None
    if doubt and doubt.kind == "ruling":
        regulars.keep_ruling(
            host, doubt.topic, verdict.answer, {"accept": True, "reject": False}.get(verdict.kind)
        )


def described(attempt: Attempt) -> str:
    """How the host names a ruling: "pig, from Ana"."""
    answer = (attempt.verdict.answer or attempt.verdict.heard).rstrip(".!?")
    line = "unheard" if not answer else "signed_answer" if attempt.player else "answer"
    return speaking.LINES[line][0].format(answer=answer, name=attempt.player)


def _overruled(attempt: Attempt, kind: VerdictKind) -> Attempt:
    verdict = Verdict(kind, attempt.verdict.heard, _BY_THE_TABLE, attempt.verdict.answer)
    return replace(attempt, verdict=verdict, overruled=True)


def _seated(host: Host, player: str | None) -> str | None:
    return player if player in host.table.players else None
