"""The table outranks the referee: "that counts", "that doesn't count", "that was me" and "that was Ben"."""

from dataclasses import replace

from voicegm.core.effects import Attribute
from voicegm.core.memory import WordRuling
from voicegm.core.moves import Attempt, Command, Continued, Disputed, Move, Resumed
from voicegm.core.verdict import Verdict, VerdictKind
from voicegm.core.view import HeardView
from voicegm.host.commands import clarifying
from voicegm.host.dialogue.prompts import Dialogue
from voicegm.host.dialogue.questions import AboutAttempt, Question, RuleOnWord, WhoSaid
from voicegm.host.dialogue.said import PendingCommand, Said
from voicegm.host.match.ledger import Ruling
from voicegm.host.play import attempts, playing
from voicegm.host.script.speech import phrase
from voicegm.host.state import Host
from voicegm.interpret.meaning import ME


def that_counts(host: Host, pending: PendingCommand) -> None:
    if pending.entry is None:
        _admit(host, pending)
    if not (ruling := _meant(host, pending, "counts")):
        return
    pending, attempt = replace(pending, entry=ruling.id), ruling.attempt
    question, allowed = _asked_about(host.dialogue, ruling), _overruled(attempt, "accept", pending.command)
    seated = attempt.player if attempt.player in host.table.players else None
    if isinstance(question, WhoSaid):
        host.dialogue = host.dialogue.repeating()
    elif ruling.counts:
        host.say("counts_already", ruling=described(attempt))
    elif not ruling.race:
        _correct(host, pending, ruling, replace(allowed, player=seated))
    elif player := clarifying.player_for(host, pending, "who", seated):
        certain = attempt.certain or player != attempt.player
        _correct(host, pending, ruling, replace(allowed, player=player, certain=certain))


def _admit(host: Host, pending: PendingCommand) -> None:
    """Enter the words that were passed over or, after "Mia said rabbit", words that the host never heard."""
    playing.admit_passed_over(host)
    words, opening = pending.command.value, host.opening
    if words and opening and not any(each.opening == opening for each in host.ledger.rulings(host.match)):
        playing.hold(host, Said(Verdict("ignore", str(words), phrase("by_the_table"), str(words))))


def does_not_count(host: Host, pending: PendingCommand) -> None:
    if not (ruling := _meant(host, pending, "not_counts")):
        return
    question, refused = _asked_about(host.dialogue, ruling), _overruled(ruling.attempt, "reject")
    if isinstance(question, RuleOnWord) and question is host.question:
        host.dialogue = host.dialogue.answered(Said.choosing("no", host.table.overruler))
    elif question:
        # The game never heard of it, so the others' answers keep their places.
        host.dialogue = host.dialogue.without(AboutAttempt)
        playing.hold(host, Said(refused.verdict, refused.player, refused.certain, ruling=ruling.id))
        host.say("overruled_reject", ruling=described(refused))
    elif "not_counts" in ruling.corrections:
        _correct(host, replace(pending, entry=ruling.id), ruling, refused)
    else:
        host.say("refused_already", ruling=described(ruling.attempt))


def claim(host: Host, pending: PendingCommand) -> None:
    """Move a card whose winner the host only guessed. One that is certain is disputed, or asked about."""
    if not (ruling := _meant(host, pending, "claim")):
        return
    pending, attempt, rivals = replace(pending, entry=ruling.id), ruling.attempt, ruling.latest.claimants
    own, speaker = pending.command.name == "claim", pending.command.speaker
    holders = tuple(holder for holder in ruling.holders if holder in host.table.players)
    # A voice that was taken for the winner's once may well be taken for it again.
    asker = speaker or (pending.asker if pending.asker != attempt.player else None)
    if _asked_about(host.dialogue, ruling):
        host.dialogue = host.dialogue.repeating()
    elif not ruling.counts or not ruling.race:
        host.say("no_race" if ruling.counts else "nothing_to_overrule")
    elif not (player := clarifying.player_for(host, pending, "who_are_you", asker)):
        return
    elif player == attempt.player or (own and player in rivals):
        host.say("claimed_already" if rivals else "already_yours", name=player)
    elif reason := host.rules.barred(ruling.first.state, player):
        host.say("barred", reason=reason)
    elif own and holders:
        _correct(
            host, pending.about(player), ruling, Attempt(attempt.verdict, overruled=True), (*holders, player)
        )
    elif (
        rivals
        or holders in ((), (speaker,))
        or clarifying.confirmed(host, pending.about(player), "confirm_move", holder=holders[0], name=player)
    ):
        _correct(host, pending.about(player), ruling, Attempt(attempt.verdict, player, True, overruled=True))


def _meant(host: Host, pending: PendingCommand, correction: str) -> Ruling | None:
    """A button names its ruling. Speech means the latest, but in a race several come close together.

    So if the latest already stands as asked, "that counts" takes the last miss on the same question, and the
    others take the last win. Nothing reaches past a correction, so saying one twice changes nothing more.
    """
    rulings, named = host.ledger.rulings(host.match), pending.command.player
    if pending.entry is not None:
        rulings = [ruling for ruling in rulings if ruling.id == pending.entry]
    elif correction == "counts" and named and rulings:
        player, same = pending.asker if named == ME else named, rulings[-1].opening
        theirs = [each for each in rulings if each.attempt.player == player and each.opening == same]
        rulings = theirs or [each for each in rulings if each.attempt.player in (None, player)] or rulings
    if not rulings:
        host.say("nothing_to_overrule" if host.match else "no_game")
        return None
    latest = rulings[-1]
    if latest.latest.corrects or latest.attempt.overruled or _asked_about(host.dialogue, latest):
        return latest
    if not latest.race and latest.latest.kind != "lapse":
        return latest
    near = (r for r in reversed(rulings) if correction != "counts" or r.opening == latest.opening)
    return next((ruling for ruling in near if correction in ruling.corrections), latest)


def _asked_about(dialogue: Dialogue, ruling: Ruling) -> Question | None:
    """The open question about a ruling, if the host is still asking."""
    asked = (prompt.question for prompt in dialogue.prompts)
    return next((q for q in asked if isinstance(q, AboutAttempt) and q.said.ruling == ruling.id), None)


def _correct(
    host: Host, pending: PendingCommand, ruling: Ruling, attempt: Attempt, claimants: tuple[str, ...] = ()
) -> None:
    """Play the ruling again from the moment before it, with today's seats and rules."""
    erased = described(ruling.attempt)
    if ruling.played_on and not clarifying.confirmed(host, pending, "confirm_erase", ruling=erased):
        return
    score, verdict, about_words = host.current.score, attempt.verdict, pending.command.name.endswith("counts")
    doubt = ruling.opening.referee.rule(verdict.answer).doubt if about_words and verdict.answer else None
    entry = replace(
        playing.next_entry(host, "play"), corrects=ruling.id, attempt=attempt, claimants=claimants
    )
    if doubt and doubt.kind == "ruling":
        word = WordRuling(doubt.topic, verdict.answer, verdict.kind == "accept")
        entry = replace(entry, taught=attempts.teach(host, word))
    if attempt.player and ruling.id in host.ledger.utterances:
        host.emit(Attribute(host.ledger.utterances[ruling.id], attempt.player))
    host.ledger = host.ledger.with_entry(entry)
    playing.rewind(host, ruling.first)
    host.current = host.current.caught_up(host.setup)
    if about_words:
        attempts.announce(host, verdict, attempt.player)
        host.say(f"overruled_{verdict.kind}", ruling=described(attempt))
    else:
        heard = HeardView(host.next_id(), host.polite(verdict.heard), "accept", attempt.player)
        host.ledger = replace(host.ledger, heard=heard)
        host.say("claim_taken", ruling=described(replace(attempt, player=None)))
    playing.play(host, _as_move(ruling, attempt, claimants))
    playing.update_setup(host)
    if host.current.score != score:
        playing.report_score(host)


def _as_move(ruling: Ruling, attempt: Attempt, claimants: tuple[str, ...]) -> Move:
    verdict = attempt.verdict
    if ruling.first.kind == "joined":
        return Continued(verdict.heard, attempt.player, typed=True) if verdict.kind == "accept" else Resumed()
    return Disputed(verdict, claimants) if claimants else attempt


def described(attempt: Attempt) -> str:
    """How the host names a ruling: "pig, from Ana"."""
    answer = (attempt.verdict.answer or attempt.verdict.heard).rstrip(".!?")
    key = "unheard" if not answer else "signed_answer" if attempt.player else "answer"
    return phrase(key, answer=answer, name=attempt.player)


def _overruled(attempt: Attempt, kind: VerdictKind, command: Command | None = None) -> Attempt:
    """An appeal may say which words were meant: "she means spaghetti"."""
    meant, verdict = str(command.value) if command and command.value else "", attempt.verdict
    verdict = Verdict(kind, meant or verdict.heard, phrase("by_the_table"), meant or verdict.answer)
    return replace(attempt, verdict=verdict, overruled=True)
