"""Taking the players' names, and a shout from each to learn their voices."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voicegm.core.effects import Words
from voicegm.core.game import GameBox
from voicegm.core.wordings import listed
from voicegm.host import prompts, regulars, resting
from voicegm.host.desk import Desk
from voicegm.host.state import Prompt, Said
from voicegm.interpret.names import find_player, names_in, usable
from voicegm.interpret.replies import NEW_NAMES, stock
from voicegm.language.rude import is_rude

VOICE_CHECK = "voice_check"
_ENOUGH_SECONDS = 4.0
"""Of a player's voice. With more on file, the voice check is left out."""
_NAME_WAIT = 8.0

Next = Callable[[Desk], None]


def name_prompt(desk: Desk, words: Words, then: Callable[[Desk, Said | None], None]) -> Prompt:
    choices = stock("everyone", "wrong_name")
    return Prompt("who", words, then, choices, desk.words("name_again"), _NAME_WAIT, new_names=True)


def seat(desk: Desk, said: Said, box: GameBox) -> list[str]:
    """Seat those who were introduced, and say why if one of them cannot be."""
    names = names_in(said.verdict.heard)
    seated = []
    for name in names:
        if not usable(name) or is_rude(name):
            desk.say("name_unfit")
        elif find_player(name, desk.state.players):
            desk.say("name_taken", name=name)
        elif len(desk.state.players) < box.seats[-1]:
            seated.append(find_player(name, tuple(desk.state.memory.regulars)) or name)
            desk.set(players=(*desk.state.players, seated[-1]))
    if seated and len(names) == 1:
        regulars.learn(desk, seated[0], said.voice)
    return seated


def take(desk: Desk, box: GameBox, then: Next) -> None:
    def ask(desk: Desk, words: Words, *, voiced: bool) -> None:
        def replied(desk: Desk, said: Said | None) -> None:
            heard_voices = voiced or bool(said and said.voice)
            players = desk.state.players
            if said and said.verdict.answer == NEW_NAMES:
                welcome(desk, seat(desk, said, box), voiced=heard_voices)
            elif said and said.verdict.answer == "wrong_name":
                desk.set(players=players[:-1])
                ask(desk, desk.words("name_dropped"), voiced=heard_voices)
            elif len(players) >= box.seats[0]:
                finish(desk, voiced=heard_voices)
            elif said:
                line = "too_few" if players else "first_name"
                ask(desk, desk.words(line, title=box.title, fewest=box.seats[0]), voiced=heard_voices)
            else:
                resting.wait_in_lobby(desk, prompt)

        prompt = name_prompt(desk, words, replied)
        prompts.ask(desk, prompt)

    def welcome(desk: Desk, seated: Sequence[str], *, voiced: bool) -> None:
        players = desk.state.players
        if len(players) == box.seats[-1]:
            desk.say("table_full")
            finish(desk, voiced=voiced)
        else:
            line = (
                "name_again" if not seated else "second_name" if len(seated) == len(players) else "next_name"
            )
            ask(desk, desk.words(line, names=listed(seated)), voiced=voiced)

    def finish(desk: Desk, *, voiced: bool) -> None:
        players = desk.state.players if voiced and len(desk.state.players) > 1 else ()
        _voice_check(desk, [player for player in players if not _known(desk, player)], "voice_check", then)

    desk.set(players=())
    ask(desk, desk.words("first_name"), voiced=False)


def _known(desk: Desk, player: str) -> bool:
    return sum(voice.seconds for voice in regulars.prints_of(desk.state, player)) >= _ENOUGH_SECONDS


def _voice_check(desk: Desk, players: Sequence[str], line: str, then: Next) -> None:
    """Shouting changes a voice, so each player gives a shout. Silence ends the check."""

    def replied(desk: Desk, said: Said | None) -> None:
        if said:
            regulars.learn(desk, players[0], said.voice)
        _voice_check(desk, players[1:] if said else (), "voice_next", then)

    if players:
        prompt = name_prompt(desk, desk.words(line, name=players[0]), replied)
        prompts.ask(desk, replace(prompt, kind=VOICE_CHECK, choices={}, again=None, wait=4.0))
    else:
        then(desk)
