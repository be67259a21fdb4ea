"""Commands that change the table rather than the round: seats, options, the voice and what is remembered."""

from voicegm.core.options import personal
from voicegm.core.verdict import Verdict
from voicegm.core.wordings import listed
from voicegm.host import match, options, prompts, regulars, roll_call
from voicegm.host.desk import Desk
from voicegm.host.state import Said
from voicegm.interpret.phrasebook import OPTION, Order
from voicegm.interpret.replies import NEW_NAMES

_RATE_STEP = 0.15
_SLOWEST, _FASTEST = 0.7, 1.6
_MOST_LISTED = 8


def add_player(desk: Desk, order: Order) -> None:
    box = desk.box
    if box is None:
        desk.say("no_game")
        return

    def introduced(desk: Desk, said: Said | None) -> None:
        if said and said.verdict.answer == NEW_NAMES and (seated := roll_call.seat(desk, said, box)):
            desk.say("joined", name=listed(seated))
            match.reseat(desk)

    if len(desk.state.players) >= box.seats[-1]:
        desk.say("seats", title=box.title, fewest=box.seats[0], most=box.seats[-1])
    elif order.player:
        introduced(desk, Said(Verdict("accept", order.player, "", NEW_NAMES)))
    else:
        prompts.ask(desk, roll_call.name_prompt(desk, desk.words("new_name"), introduced))


def drop_player(desk: Desk, player: str) -> None:
    box = desk.box
    if box and len(desk.state.players) <= box.seats[0]:
        desk.say("seats", title=box.title, fewest=box.seats[0], most=box.seats[-1])
        return
    desk.set(players=tuple(name for name in desk.state.players if name != player))
    if desk.state.grown_up == player:
        desk.set(grown_up=None)
    desk.say("left", name=player)
    match.reseat(desk)


def set_option(desk: Desk, order: Order) -> None:
    box = desk.box
    if box is None or order.value is None:
        return
    name = order.name.removeprefix(OPTION)
    key = personal(name, order.player) if order.player else name
    for_now, for_later = desk.state.options, desk.state.memory.options
    desk.set(options={**for_now, box.name: {**for_now.get(box.name, {}), key: order.value}})
    desk.remember(options={**for_later, box.name: {**for_later.get(box.name, {}), key: order.value}})
    desk.say("option_set", rule=options.describe(box, key, order.value))
    match.reseat(desk)


def usual_rules(desk: Desk) -> None:
    game = desk.state.game
    desk.set(
        options={name: chosen for name, chosen in desk.state.options.items() if game not in (None, name)}
    )
    remembered = desk.state.memory.options
    desk.remember(options={name: chosen for name, chosen in remembered.items() if game not in (None, name)})
    desk.say("usual_rules")
    match.reseat(desk)


def list_options(desk: Desk) -> None:
    if desk.box:
        desk.say("options", asked=True, examples=listed(options.examples(desk.box, desk.state.players), "or"))
    else:
        desk.say("no_game")


def choose_deck(desk: Desk, *, endless: bool) -> None:
    desk.set(endless=endless)
    desk.say("endless" if endless else "usual_deck")


def change_rate(desk: Desk, steps: int) -> None:
    rate = round(desk.state.memory.rate + steps * _RATE_STEP, 2)
    if _SLOWEST <= rate <= _FASTEST:
        desk.remember(rate=rate)
        desk.say("rate")
    else:
        desk.say("rate_limit")


def list_wins(desk: Desk) -> None:
    ranked = sorted(desk.state.memory.regulars.items(), key=lambda entry: -entry[1].wins)[:_MOST_LISTED]
    tally = regulars.tally({name: regular.wins for name, regular in ranked})
    desk.say("wins" if tally else "no_wins", asked=True, tally=tally)


def list_rulings(desk: Desk) -> None:
    ruled = [
        f"{word} {'is in' if allowed else 'is out of'} the {topic} list"
        for topic, words in desk.state.memory.rulings.items()
        for word, allowed in words.items()
    ]
    desk.say("rulings" if ruled else "no_rulings", asked=True, rulings=listed(ruled[-_MOST_LISTED:]))


def forget_rulings(desk: Desk) -> None:
    desk.remember(rulings={})
    desk.say("rulings_forgotten")
