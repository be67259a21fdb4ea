"""Commands that ask to be told something. They change nothing."""

import math

from voicegm.core.errors import UserError
from voicegm.core.game import GameBox
from voicegm.core.moves import Command, Setup
from voicegm.core.script import Line
from voicegm.core.wordings import listed
from voicegm.host.dialogue.questions import GameAsks
from voicegm.host.dialogue.said import PendingCommand
from voicegm.host.lobby import options
from voicegm.host.play import playing
from voicegm.host.script.speech import phrase
from voicegm.host.state import Host
from voicegm.host.table import regulars
from voicegm.interpret.replies import YES_NO

_MOST_LISTED = 8


def ask_game(host: Host, pending: PendingCommand) -> None:
    name, question = pending.command.name, host.question
    yes_or_no = host.form.choices == YES_NO
    games_own = isinstance(question, GameAsks) and question.ask.kind != "offer" and yes_or_no
    if name in ("repeat", "explain") or host.pause.unsaved or (name == "rules" and not host.match):
        host.dialogue = host.dialogue.repeating()
    if question and (name == "repeat" or host.pause.unsaved):
        return
    if question and name == "explain" and not games_own:
        say_replies(host)
    elif host.match:
        playing.play(host, pending.command, asked=True)
    elif name == "rules" and host.box:
        _tell_rules(host, host.box)
    elif name == "rules":
        games(host, pending)
    else:
        host.say("no_game")


def say_replies(host: Host) -> None:
    """Say how the open question can be answered."""
    how = host.form
    if how.new_names or how.takes_player:
        host.say("say_a_name")
    elif how.choices:
        host.say("say_one_of", replies=listed(how.replies, "or").rstrip("!?"))


def _tell_rules(host: Host, box: GameBox) -> None:
    """Only a game in progress knows its rules, so one is dealt for the purpose."""
    stand_ins = tuple(f"player {seat + 1}" for seat in range(max(box.seats[0], 2)))
    setup = Setup(stand_ins, host.options(box, ()), host.table.seed, quick=True)
    try:
        game = box.rules(host.deal(box.name, setup))
    except UserError as error:
        host.say("refused", reason=error)
        return
    script = game.step(game.start(setup)[0], Command("rules"))[1]
    host.aside((item for item in script if isinstance(item, Line)), box.lines, asked=True)


def games(host: Host, _: PendingCommand) -> None:
    for box in host.venue.games.values():
        host.say("game_is", asked=True, title=box.title, about=box.about)
    host.dialogue = host.dialogue.repeating()


def stock_reply(host: Host, pending: PendingCommand) -> None:
    host.say(pending.command.name, asked=True)


def time(host: Host, _: PendingCommand) -> None:
    if host.venue.timed and host.match and (clock := host.match.clock):
        host.say("time_left", asked=True, seconds=math.ceil(clock.shown(host.now)))
    else:
        host.say("no_clock", asked=True)


def read_out(host: Host, pending: PendingCommand) -> None:
    """Each of these commands has a line of its own name, and another for when there is nothing to tell."""
    name, memory, table = pending.command.name, host.memory, host.table
    match name:
        case "heard":
            told = host.ledger.heard.text.rstrip(".!?") if host.ledger.heard else ""
        case "players":
            told = listed(table.players)
        case "options":
            told = listed(options.examples(host.box, table.players), "or") if host.box else ""
        case "quizzes":
            told = listed(
                [deck.title for deck in host.venue.deck_choices(None) if deck.own][:_MOST_LISTED], "or"
            )
        case "wins":
            ranked = sorted(memory.regulars.items(), key=lambda entry: -entry[1].wins)[:_MOST_LISTED]
            told = regulars.tally({player: regular.wins for player, regular in ranked})
        case _:
            ruled = [
                phrase("word_in" if allowed else "word_out", word=word, topic=topic)
                for topic, words in memory.rulings.items()
                for word, allowed in words.items()
            ]
            told = listed(ruled[-_MOST_LISTED:])
    host.say(name if told else f"no_{name}", asked=True, told=told)
