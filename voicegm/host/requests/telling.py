"""Requests to be told something. They change nothing."""

import math

from voicegm.core.game import GameBox
from voicegm.core.moves import Command, Setup
from voicegm.core.script import Line
from voicegm.core.wordings import listed
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import GameAsks
from voicegm.host.lobby import options, regulars, table
from voicegm.host.match import playing
from voicegm.host.requests.request import TableRequest
from voicegm.host.script import speaking
from voicegm.host.state import Host
from voicegm.interpret.replies import ME, YES_NO

_MOST_LISTED = 8


def ask_game(host: Host, request: TableRequest) -> None:
    name = request.order.name
    if host.prompt and (name == "repeat" or host.pause.unsaved):
        asking.repeat(host)
    elif host.prompt and name == "explain":
        _explain_question(host)
    elif host.match:
        playing.play(host, Command(name, speaker=request.speaker if request.certain else None), asked=True)
    elif name == "rules" and host.box:
        _tell_rules(host, host.box)
    elif name == "rules":
        games(host, request)
    else:
        speaking.say(host, "no_game")


def _explain_question(host: Host) -> None:
    how = asking.open_form(host)
    if isinstance(host.question, GameAsks) and host.question.ask.kind != "offer" and how.choices == YES_NO:
        playing.play(host, Command("explain"), asked=True)
    elif how.new_names or ME in how.choices:
        speaking.say(host, "say_a_name")
    elif how.choices:
        replies = listed([wordings[0] for wordings in how.choices.values()], "or")
        speaking.say(host, "say_one_of", replies=replies.rstrip("!?"))
    asking.repeat(host)


def _tell_rules(host: Host, box: GameBox) -> None:
    """Only a game in progress knows its rules, so one is dealt for the purpose."""
    game = box.rules(host.venue.deck)
    stand_ins = tuple(f"player {seat + 1}" for seat in range(max(box.seats[0], 2)))
    dealt, _ = game.start(Setup(stand_ins, table.in_force(host, box), host.table.seed, quick=True))
    script = game.step(dealt, Command("rules"))[1]
    speaking.aside(host, (item for item in script if isinstance(item, Line)), asked=True)
    asking.repeat(host)


def games(host: Host, _: TableRequest) -> None:
    for box in host.venue.games.values():
        speaking.say(host, "game_is", asked=True, title=box.title, about=box.about)
    asking.repeat(host)


def stock_reply(host: Host, request: TableRequest) -> None:
    speaking.say(host, request.order.name, asked=True)


def time(host: Host, _: TableRequest) -> None:
    if host.venue.timed and host.match and (clock := host.match.clock):
        speaking.say(host, "time_left", asked=True, seconds=math.ceil(clock.shown(host.now)))
    else:
        speaking.say(host, "no_clock", asked=True)


def heard(host: Host, _: TableRequest) -> None:
    text = host.ledger.heard.text.rstrip(".!?") if host.ledger.heard else ""
    speaking.say(host, "heard" if text else "heard_nothing", asked=True, heard=text)


def option_examples(host: Host, _: TableRequest) -> None:
    examples = options.examples(host.box, host.table.players) if host.box else []
    speaking.say(host, "options" if examples else "no_game", asked=True, examples=listed(examples, "or"))


def wins(host: Host, _: TableRequest) -> None:
    ranked = sorted(host.memory.regulars.items(), key=lambda entry: -entry[1].wins)[:_MOST_LISTED]
    tally = regulars.tally({name: regular.wins for name, regular in ranked})
    speaking.say(host, "wins" if tally else "no_wins", asked=True, tally=tally)


def rulings(host: Host, _: TableRequest) -> None:
    ruled = [
        speaking.LINES["word_in" if allowed else "word_out"][0].format(word=word, topic=topic)
        for topic, words in host.memory.rulings.items()
        for word, allowed in words.items()
    ]
    speaking.say(
        host, "rulings" if ruled else "no_rulings", asked=True, rulings=listed(ruled[-_MOST_LISTED:])
    )
