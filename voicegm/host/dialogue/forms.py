"""How each question is put: its kind in events, the replies that it takes, and how long it waits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

from voicegm.core.game import GameBox
from voicegm.core.script import Ask
from voicegm.core.wordings import Wordings
from voicegm.host.dialogue import questions as q
from voicegm.interpret.replies import ME, REPLIES, YES_NO, naming, stock

_DOUBT_WAIT = 4.0
_LONGEST_PAUSE = 600.0


@dataclass(frozen=True)
class Form:
    kind: str
    choices: Wordings = field(default_factory=dict)
    again: str | None = None
    """The host's line for a second asking. Without one the question is put once."""
    wait: float = 6.0
    """Seconds of silence that mean no reply."""
    unlisted: Wordings = field(default_factory=dict)
    """Further replies that it gives way to, but does not offer."""
    patient: bool = False
    """Other words are talk, and no failed reply."""
    passing: bool = False
    """A typed line that is no reply may be an answer to the game, and is judged as one."""
    lapses: bool = False
    """The wait runs out even in typed play, where other questions wait for ever."""
    needed: bool = False
    """Nothing can go on without a reply."""
    new_names: bool = False

    @property
    def takes_player(self) -> bool:
        return ME in self.choices

    @property
    def replies(self) -> tuple[str, ...]:
        """The usual way to give each reply."""
        usual = (name if self.takes_player else words[0] for name, words in self.choices.items())
        return tuple(reply for reply in usual if reply != ME)


def form(question: q.Question | None, players: Sequence[str], games: Mapping[str, GameBox]) -> Form:
    """With no question, a form that takes no reply."""
    titles = {name: (box.title, *box.spoken, name) for name, box in games.items()}
    match question:
        case None:
            return Form("")
        case q.WhoSaid():
            return replace(_player(players), passing=True)
        case q.ConfirmWord(said):
            # Saying the same words again is a yes.
            choices = _also("yes", *filter(None, [said.verdict.answer]))
            return Form("confirm", choices, wait=_DOUBT_WAIT, passing=True)
        case q.RuleOnWord():
            return replace(_yes_no("ruling"), passing=True)
        case q.RepeatWord():
            return Form("answer", again="your_word_again", wait=_DOUBT_WAIT, passing=True)
        case q.SayAgain():
            return Form("answer", wait=_DOUBT_WAIT, passing=True)
        case q.WhoWasFirst(asked):
            return replace(_player(players), again=None if asked else "who_again", wait=_DOUBT_WAIT)
        case q.GameAsks(ask):
            return replace(_for_game(ask, players), passing=True)
        case q.DidYouMean():
            return Form("confirm", YES_NO, wait=3.0, passing=True)
        case q.AskGrownUp(_, insisting):
            names = {name: words for name, words in naming(players).items() if insisting and name != ME}
            return Form("grown_up", YES_NO, unlisted=names, passing=True)
        case q.AreYouSure(_, "confirm_quit" | "confirm_new_game" as key):
            return Form(key.removeprefix("confirm_"), _also("no", *REPLIES["keep_on"]), "yes_or_no")
        case q.AreYouSure() | q.DeleteClips():
            return Form("confirm", YES_NO, passing=True)
        case q.WhichPlayer():
            return _player(players)
        case q.WhichName():
            return _NAME
        case q.Attention():
            return Form("attention", wait=_DOUBT_WAIT)
        case q.OfferResume():
            return replace(_yes_no("resume"), unlisted=titles, needed=True)
        case q.ChooseGame():
            return Form("game", titles, "as_before", wait=8.0, needed=True)
        case q.SamePlayers():
            return replace(_yes_no("same_players"), unlisted=titles, needed=True)
        case q.NextName():
            return replace(_NAME, needed=not players)
        case q.VoiceCheck():
            return Form("voice_check", wait=_DOUBT_WAIT, new_names=True)
        case q.OfferShouts():
            return Form("offer", YES_NO, wait=_DOUBT_WAIT)
        case q.OfferLesson():
            return _yes_no("offer")
        case q.CanEveryoneSee():
            return Form("offer", YES_NO, passing=True, lapses=True)
        case q.PlayAgain():
            return Form("again", _also("yes", *REPLIES["again"]), "yes_or_no", 10.0, titles, needed=True)
        case q.Paused():
            choices = stock("resume", "unsaved") if isinstance(question, q.NotSaved) else stock("resume")
            return Form("paused", choices, wait=_LONGEST_PAUSE, patient=True)
        case q.StillThere():
            return Form("still_there", {**YES_NO, **stock("resume", "here")}, wait=10.0)
        case _:
            assert_never(question)


_NAME = Form("who", stock("everyone", "wrong_name"), "name_again", wait=8.0, new_names=True)


def _yes_no(kind: str) -> Form:
    return Form(kind, YES_NO, "yes_or_no")


def _also(reply: str, *wordings: str) -> Wordings:
    return {**YES_NO, reply: (*YES_NO[reply], *wordings)}


def _player(players: Sequence[str], kind: str = "who") -> Form:
    return Form(kind, naming(players), "who_again")


def _for_game(ask: Ask, players: Sequence[str]) -> Form:
    usual = {
        "yes_no": _yes_no(ask.kind),
        "player": _player(players, ask.kind),
        "choice": Form(ask.kind, ask.choices, "as_before"),
    }[ask.expects]
    if ask.once:
        return replace(usual, again=None, wait=8.0, lapses=True)
    return replace(usual, wait=ask.patience, patient=True, again=None) if ask.patience else usual
