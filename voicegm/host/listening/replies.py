"""Hands each reply to its question's one handler."""

from dataclasses import replace
from typing import assert_never

from voicegm.core.game import GameBox
from voicegm.core.moves import Answered
from voicegm.host.commands import clarifying, forgetting, obeying, seats
from voicegm.host.dialogue import questions as q
from voicegm.host.dialogue.said import PendingCommand, Said
from voicegm.host.lobby import roll_call, starting, voice_check, welcome
from voicegm.host.play import attempts, crowd, pause, playing, saving
from voicegm.host.state import Host, Lobby
from voicegm.interpret.introductions import newcomers_in
from voicegm.interpret.replies import NEW_NAMES


def advance(host: Host) -> bool:
    """Close the open question, if it has had its reply or its silence."""
    closing, host.dialogue = host.dialogue.closing, replace(host.dialogue, closing=())
    if closing and host.question:
        _close(host, host.question, closing[0])
    return bool(closing)


def _close(host: Host, question: q.Question, reply: Said | None) -> None:
    how = host.form
    if reply is None and (how.needed or isinstance(question, q.Paused)) and not host.venue.shelf:
        host.dialogue = host.dialogue.waiting_quietly()
        return
    if reply and how.kind == "ruling" and not clarifying.allowed(host, reply):
        return
    host.dialogue = replace(host.dialogue, prompts=host.dialogue.prompts[:-1])
    if reply is None and how.needed:
        welcome.leave(host)
    elif reply and reply.verdict.answer in host.venue.games and reply.verdict.answer in how.unlisted:
        _game_named(host, question, reply.verdict.answer)
    else:
        _dispatch(host, question, reply)


def _dispatch(host: Host, question: q.Question, reply: Said | None) -> None:
    choice, named = (reply.verdict.answer, reply.named) if reply else (None, ())
    yes = choice == "yes"
    match question:
        case q.WhoSaid(said):
            attempts.identified(host, said, named)
        case q.ConfirmWord(said):
            attempts.word_confirmed(host, said, choice)
        case q.RuleOnWord(said):
            attempts.word_ruled_on(host, said, choice)
        case q.WhoWasFirst(asked):
            crowd.first_named(host, asked, named)
        case q.RepeatWord():
            crowd.word_repeated(host, question, reply)
        case q.SayAgain(said):
            attempts.said_again(host, said, reply)
        case q.GameAsks(ask):
            given = next(iter(named), None) if ask.expects == "player" else choice
            playing.play_and_enter(host, Answered(ask.kind, given, reply.speaker if reply else None), "reply")
        case q.DidYouMean(pending) if yes:
            obeying.obey(host, pending.with_yes(*obeying.PLAIN_CONFIRMATIONS))
        case q.AreYouSure(pending, key) if yes:
            obeying.carry_out(host, pending.with_yes(key))
        case q.WhichPlayer(pending) if named:
            obeying.carry_out(host, pending.about(named[0]))
        case q.WhichName(pending) if reply and choice == NEW_NAMES:
            _name_given(host, pending, reply)
        case q.AskGrownUp(about):
            if clarifying.grown_up_agrees(host, question, reply):
                _allowed(host, about)
        case q.DeleteClips() if yes:
            forgetting.erase_from_disk(host, None)
        case q.OfferResume(game) if yes and (saved := saving.unfinished(host.saves, game)):
            saving.resume(host, saved)
        case q.OfferResume():
            welcome.choose_game(host, host.table.game)
        case q.ChooseGame():
            welcome.choose_game(host, choice)
        case q.SamePlayers(offered):
            welcome.players_offered(host, _box(host), offered, accepted=yes)
        case q.NextName():
            roll_call.name_given(host, _box(host), question, reply)
        case q.VoiceCheck(players):
            voice_check.shouted(host, players, reply)
            if isinstance(host.phase, Lobby) and not host.prompt:
                starting.offer_lesson(host, _box(host))
        case q.OfferShouts() if yes:
            voice_check.offer_accepted(host)
        case q.OfferLesson():
            starting.begin(host, _box(host), teach=yes)
        case q.CanEveryoneSee():
            host.table = replace(host.table, can_see=yes)
            playing.update_setup(host)
        case q.PlayAgain() if yes:
            starting.begin(host, _box(host), quick=host.current.setup.quick)
        case q.PlayAgain() if host.table.screen:
            welcome.to_lobby(host, None)
        case q.Paused() if reply is None:
            pause.check_in(host)
        case q.Paused() | q.StillThere() if choice not in (None, "no"):
            pause.end(host, forgo_saving=choice == "unsaved")
        case q.PlayAgain() | q.Paused() | q.StillThere():
            welcome.leave(host)
        case q.AboutCommand() | q.Attention() | q.DeleteClips() | q.OfferShouts():
            pass
        case _:
            assert_never(question)


def _game_named(host: Host, question: q.Question, game: str) -> None:
    """The table names a game instead of saying yes or no."""
    if game == host.table.game and isinstance(question, q.PlayAgain):
        _dispatch(host, question, Said.choosing("yes"))
    else:
        welcome.to_lobby(host, game)


def _name_given(host: Host, pending: PendingCommand, reply: Said) -> None:
    if pending.command.name == "add":
        seats.add(host, pending, reply)
    else:
        for newcomer in newcomers_in(reply.verdict.heard)[:1]:
            obeying.carry_out(host, pending.about(newcomer.name))


def _allowed(host: Host, about: PendingCommand | Said) -> None:
    if isinstance(about, PendingCommand):
        obeying.carry_out(host, about.with_yes(clarifying.ALLOWED))
    elif host.form.kind == "ruling":
        host.dialogue = host.dialogue.answered(replace(about, player=host.table.overruler))


def _box(host: Host) -> GameBox:
    assert host.box is not None, "these questions follow the choice of a game"
    return host.box
