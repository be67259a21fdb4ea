"""Hands each reply to its question's one handler."""

from dataclasses import replace
from typing import assert_never

from voicegm.core.moves import Answered
from voicegm.host.dialogue import asking
from voicegm.host.dialogue import questions as q
from voicegm.host.dialogue.forms import form
from voicegm.host.floor import crowd, shouts, speakers
from voicegm.host.floor.said import Said
from voicegm.host.lobby import leaving, roll_call, screens, welcome
from voicegm.host.match import pause
from voicegm.host.requests import obeying, seats
from voicegm.host.rulings import attempts, ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host, Prompt


def handle(host: Host, prompt: Prompt, reply: Said | None) -> None:
    """`reply` is None when there was none."""
    question = prompt.question
    if reply is None and form(host, question).needed:
        leaving.wait_in_lobby(host, prompt)
        return
    choice = reply.verdict.answer if reply else None
    yes = choice == "yes"
    match question:
        case q.WhoSaid(said):
            speakers.identified(host, said, asking.named(reply))
        case q.ConfirmWord(said):
            attempts.word_confirmed(host, said, choice)
        case q.RuleOnWord(said, topic):
            attempts.word_ruled_on(host, said, topic, choice)
        case q.WhoWasFirst(asked):
            crowd.first_named(host, asked, asking.named(reply))
        case q.RepeatWord():
            crowd.word_repeated(host, question, reply)
        case q.SayAgain(said):
            attempts.said_again(host, said, reply)
        case q.GameAsks(ask):
            given = next(iter(asking.named(reply)), None) if ask.expects == "player" else choice
            ledger.play(host, Answered(ask.kind, given, reply.speaker if reply else None), "reply")
        case q.DidYouMean(request):
            if yes:
                obeying.obey(host, replace(request, confirmed=True))
        case q.AskGrownUp(request, grown_up):
            if reply and yes and reply.player in (None, grown_up):
                obeying.carry_out(host, replace(request, allowed=True))
            else:
                speaking.say(host, "grown_up_only", name=grown_up)
        case q.AreYouSure(request):
            if yes:
                obeying.carry_out(host, replace(request, confirmed=True))
        case q.WhichPlayer(request):
            for player in asking.named(reply)[:1]:
                obeying.carry_out(host, replace(request, order=replace(request.order, player=player)))
        case q.Attention():
            pass
        case q.OfferResume():
            welcome.resume_offered(host, accepted=yes)
        case q.ChooseGame():
            welcome.game_chosen(host, choice)
        case q.SamePlayers(offered):
            welcome.players_offered(host, offered, accepted=yes)
        case q.NextName(voiced):
            roll_call.name_given(host, reply, voiced=voiced)
        case q.NewName():
            seats.introduced(host, reply)
        case q.OfferShouts():
            shouts.offer_answered(host, accepted=yes)
        case q.Shout(players):
            shouts.shouted(host, players, reply)
        case q.VoiceCheck(players):
            roll_call.voice_given(host, players, reply)
        case q.OfferLesson():
            welcome.begin(host, teach=yes)
        case q.CanEveryoneSee():
            screens.sight_given(host, can_see=yes)
        case q.PlayAgain() if yes:
            welcome.begin(host, quick=host.current.setup.quick)
        case q.PlayAgain():
            leaving.leave(host)
        case q.Paused() if reply:
            pause.end(host, forgo_saving=choice == "unsaved")
        case q.Paused():
            pause.check_in(host)
        case q.StillThere() if choice in (None, "no"):
            leaving.leave(host)
        case q.StillThere():
            pause.end(host)
        case _:
            assert_never(question)
