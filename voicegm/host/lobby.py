"""Between games: which game, who plays, the opening offer, and "Again?"."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.core.effects import Signal
from voicegm.core.errors import UserError
from voicegm.core.events import Arranged
from voicegm.core.game import GameBox
from voicegm.core.moves import Command, Setup
from voicegm.core.script import Line
from voicegm.core.wordings import listed
from voicegm.host import match, options, prompts, regulars, resting, roll_call
from voicegm.host.desk import Desk
from voicegm.host.state import Match, Prompt, Said
from voicegm.interpret.names import check_players
from voicegm.interpret.replies import REPLIES, YES_NO


def wake(desk: Desk) -> None:
    desk.clear()
    desk.set(asleep=False, memory=regulars.new_sitting(desk.state.memory))
    desk.emit(Signal("wake"))
    desk.publish("wake")
    desk.say("awake")
    welcome(desk)


def welcome(desk: Desk) -> None:
    shelved = desk.state.shelved
    if shelved and desk.state.game in (None, shelved.box.name):
        _offer_resume(desk, shelved)
    elif desk.box:
        _seat(desk, desk.box)
    else:
        choose_game(desk)


def _offer_resume(desk: Desk, shelved: Match) -> None:
    def replied(desk: Desk, yes: bool | None) -> None:
        if yes:
            match.resume(desk, shelved)
        elif yes is None:
            resting.wait_in_lobby(desk, prompt)
        else:
            desk.set(shelved=None)
            welcome(desk)

    words = desk.words("offer_resume", title=shelved.box.title, players=listed(shelved.setup.players))
    prompt = prompts.yes_or_no(desk, "resume", words, replied)
    prompts.ask(desk, prompt)


def choose_game(desk: Desk) -> None:
    games = desk.state.venue.games

    def replied(desk: Desk, said: Said | None) -> None:
        if said:
            desk.set(game=said.verdict.answer)
            _seat(desk, games[said.verdict.answer])
        else:
            resting.wait_in_lobby(desk, prompt)

    desk.set(game=None)
    words = desk.words("which_game", titles=" Or, ".join(box.title for box in games.values()))
    choices = {name: (box.title, *box.spoken, name) for name, box in games.items()}
    prompt = Prompt("game", words, replied, choices, again=words, wait=8.0)
    prompts.ask(desk, prompt)


def _seat(desk: Desk, box: GameBox) -> None:
    last = desk.state.players or desk.state.memory.last_players

    def seated(desk: Desk) -> None:
        _offer(desk, box)

    def replied(desk: Desk, yes: bool | None) -> None:
        if yes:
            desk.set(players=last)
            seated(desk)
        elif yes is None:
            resting.wait_in_lobby(desk, prompt)
        else:
            desk.set(series={})
            roll_call.take(desk, box, seated)

    if len(last) in box.seats:
        prompt = prompts.yes_or_no(
            desk, "same_players", desk.words("same_players", players=listed(last)), replied
        )
        prompts.ask(desk, prompt)
    else:
        roll_call.take(desk, box, seated)


def _offer(desk: Desk, box: GameBox) -> None:
    def replied(desk: Desk, yes: bool | None) -> None:
        match.begin(desk, box, teach=bool(yes))

    desk.remember(last_players=tuple(p for p in desk.state.players if p not in desk.state.forgotten))
    _recall_house_rules(desk, box)
    prompts.ask(desk, prompts.yes_or_no(desk, "offer", desk.pick(box.lines, "offer", {}), replied))


def _recall_house_rules(desk: Desk, box: GameBox) -> None:
    """Options that the table chose another day apply again, and are read out so that they surprise nobody."""
    before = options.in_force(desk.state, box)
    chosen = {**desk.state.memory.options.get(box.name, {}), **desk.state.options.get(box.name, {})}
    desk.set(options={**desk.state.options, box.name: chosen})
    recalled = [
        options.describe(box, key, value)
        for key, value in options.in_force(desk.state, box).items()
        if value != before.get(key, before[key.partition(":")[0]])
    ]
    if recalled:
        desk.say("house_rules", rules=". ".join(recalled))


def tell_rules(desk: Desk, box: GameBox) -> None:
    """Only a game in progress knows its rules, so one is dealt for the purpose."""
    game = box.rules(desk.state.venue.deck)
    stand_ins = tuple(f"player {seat + 1}" for seat in range(box.seats[0]))
    dealt, _ = game.start(Setup(stand_ins, options.in_force(desk.state, box), desk.state.seed, quick=True))
    lines = (item for item in game.step(dealt, Command("rules"))[1] if isinstance(item, Line))
    desk.set(asides=(*desk.state.asides, *desk.queue(lines, asked=True)))
    if desk.prompt:
        prompts.repeat(desk)


def arrange(desk: Desk, arranged: Arranged) -> None:
    """Start a game that was set up on the screen."""
    box = desk.state.venue.games.get(arranged.game)
    try:
        if box is None:
            raise UserError("I don't know that game.")
        if match.in_play(desk.state):
            raise UserError("A game is being played. Leave it first.")
        check_players(arranged.players, box)
        chosen = {key: options.check(box, key, value) for key, value in arranged.options.items()}
    except UserError as error:
        desk.say("refused", reason=error)
        return
    desk.clear()
    series = desk.state.series if arranged.players == desk.state.players else {}
    chosen_by_game = {**desk.state.options, box.name: chosen}
    desk.set(asleep=False, players=arranged.players, options=chosen_by_game, series=series)
    match.begin(desk, box, quick=True)


def finish(desk: Desk, winners: Sequence[str]) -> None:
    box = desk.match.box

    def replied(desk: Desk, yes: bool | None) -> None:
        if yes:
            match.begin(desk, box, quick=desk.match.setup.quick)
        elif yes is None:
            resting.wait_in_lobby(desk, prompt)
        else:
            resting.leave(desk)

    desk.set_match(winners=tuple(winners), clock=None, unsaved=True)
    desk.publish("game_over", winners=tuple(winners))
    earlier_games = bool(desk.state.series)
    regulars.count_game(desk, winners)
    if earlier_games and (tally := regulars.tally(desk.state.series)):
        desk.say("series", tally=tally)
    question = prompts.yes_or_no(desk, "again", desk.words("again"), replied)
    prompt = replace(question, choices={**YES_NO, "yes": (*YES_NO["yes"], *REPLIES["again"])}, wait=10.0)
    prompts.ask(desk, prompt)
