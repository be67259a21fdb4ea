"""How each question is put: its kind in events, the replies that it takes, and how long it waits."""

from dataclasses import dataclass, field, replace
from typing import assert_never

from voicegm.core.script import Ask
from voicegm.core.wordings import Wordings
from voicegm.host.dialogue import questions as q
from voicegm.host.state import Host
from voicegm.interpret.replies import REPLIES, YES_NO, naming, stock

_DOUBT_WAIT = 4.0
_LONGEST_SHELF_PAUSE = 600.0


@dataclass(frozen=True)
class Form:
    kind: str
    choices: Wordings = field(default_factory=dict)
    again: str | None = None
    """The host's line for a second asking. Without one the question is put once."""
    wait: float | None = 6.0
    """Seconds of silence that mean no reply; None waits for ever."""
    patient: bool = False
    """Other words are talk, and no failed reply."""
    passing: bool = False
    """A typed line that is no reply may be an answer to the game, and is judged as one."""
    lapses: bool = False
    """The wait runs out even in typed play, where other questions wait for ever."""
    needed: bool = False
    """Nothing can go on without a reply."""
    new_names: bool = False


def form(host: Host, question: q.Question) -> Form:
    match question:
        case q.WhoSaid():
            return replace(_player(host), passing=True)
        case q.ConfirmWord(said):
            # Saying the same words again is a yes.
            choices = _also_yes(*filter(None, [said.verdict.answer]))
            return Form("confirm", choices, wait=_DOUBT_WAIT, passing=True)
        case q.RuleOnWord():
            return replace(_yes_no("ruling"), passing=True)
        case q.SayAgain():
            return Form("answer", wait=_DOUBT_WAIT, passing=True)
        case q.WhoWasFirst(asked):
            return replace(_player(host), again=None if asked else "who_again", wait=_DOUBT_WAIT)
        case q.GameAsks(ask):
            return replace(_for_game(host, ask), passing=True)
        case q.DidYouMean():
            return Form("confirm", YES_NO, wait=3.0)
        case q.AskGrownUp():
            return Form("grown_up", YES_NO, passing=True)
        case q.AreYouSure(request) if request.order.name in ("quit", "new_game"):
            choices = {**YES_NO, "no": (*YES_NO["no"], *REPLIES["keep_on"])}
            return replace(_yes_no(request.order.name), choices=choices)
        case q.AreYouSure():
            return Form("confirm", YES_NO, passing=True)
        case q.WhichPlayer():
            return _player(host)
        case q.Attention():
            return Form("attention", wait=4.0)
        case q.OfferResume():
            return replace(_yes_no("resume"), needed=True)
        case q.ChooseGame():
            games = {name: (box.title, *box.spoken, name) for name, box in host.venue.games.items()}
            return Form("game", games, "as_before", wait=8.0, needed=True)
        case q.SamePlayers():
            return replace(_yes_no("same_players"), needed=True)
        case q.NextName():
            return replace(_NAME, needed=host.box is None or len(host.table.players) < host.box.seats[0])
        case q.NewName():
            return _NAME
        case q.VoiceCheck():
            return Form("voice_check", wait=4.0, new_names=True)
        case q.OfferShouts():
            return Form("offer", YES_NO, wait=_DOUBT_WAIT)
        case q.OfferLesson():
            return _yes_no("offer")
        case q.CanEveryoneSee():
            return Form("offer", YES_NO, passing=True, lapses=True)
        case q.PlayAgain():
            return Form("again", _also_yes(*REPLIES["again"]), "yes_or_no", wait=10.0, needed=True)
        case q.Paused() if host.pause.unsaved:
            return Form("paused", stock("resume", "unsaved"), wait=None, patient=True)
        case q.Paused():
            wait = _LONGEST_SHELF_PAUSE if host.venue.shelf else None
            return Form("paused", stock("resume"), wait=wait, patient=True)
        case q.StillThere():
            return Form("still_there", {**YES_NO, **stock("resume", "here")}, wait=10.0)
        case _:
            assert_never(question)


_NAME = Form("who", stock("everyone", "wrong_name"), "name_again", wait=8.0, new_names=True)


def _yes_no(kind: str) -> Form:
    return Form(kind, YES_NO, "yes_or_no")


def _also_yes(*wordings: str) -> Wordings:
    return {**YES_NO, "yes": (*YES_NO["yes"], *wordings)}


def _player(host: Host, kind: str = "who") -> Form:
    return Form(kind, naming(host.table.players), "who_again")


def _for_game(host: Host, ask: Ask) -> Form:
    usual = {
        "yes_no": _yes_no(ask.kind),
        "player": _player(host, ask.kind),
        "choice": Form(ask.kind, ask.choices, "as_before"),
    }[ask.expects]
    if ask.once:
        return replace(usual, again=None, wait=8.0, lapses=True)
    return replace(usual, wait=ask.patience, patient=True, again=None) if ask.patience else usual
