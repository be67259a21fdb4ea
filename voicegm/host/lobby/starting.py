"""From a full table to the first move, and from the last move to the offer of another game."""

from dataclasses import replace

from voicegm.core.errors import UserError
from voicegm.core.game import GameBox
from voicegm.core.memory import Opened
from voicegm.core.options import EVERY_GAME, owner_of
from voicegm.core.wordings import listed
from voicegm.host.dialogue.questions import CanEveryoneSee, ChooseGame, OfferLesson, PlayAgain
from voicegm.host.lobby import options, voice_check
from voicegm.host.match.match import Match
from voicegm.host.play import playing, saving
from voicegm.host.script.speech import LINES
from voicegm.host.state import Host, Over, Playing
from voicegm.host.table import regulars
from voicegm.host.table.table import in_force, is_trait


def ask_which_game(host: Host) -> None:
    host.table = replace(host.table, game=None)
    host.ask(ChooseGame(), "which_game", titles=" Or, ".join(box.title for box in host.venue.games.values()))


def offer_lesson(host: Host, box: GameBox) -> None:
    host.ledger = host.ledger.restarted()
    voice_check.tell_of_voices(host)
    _greet_regulars(host)
    host.memory = regulars.with_players(host.memory, host.table.players)
    read_house_rules(host, box)
    host.ask(OfferLesson(), "offer", box.lines)
    ask_about_sight(host)


def _greet_regulars(host: Host) -> None:
    if host.first_time("greeting") and (news := regulars.news(host.memory, host.table.players)):
        host.speech, number = host.speech.counted("news", 0)
        host.aside([news[number % len(news)]], LINES)


def read_house_rules(host: Host, box: GameBox) -> None:
    """Options that the table chose on another day are read out once, so that they surprise nobody."""
    table = host.table
    unread = {
        key: value for key, value in table.chosen(box.name).items() if key in table.unread.get(box.name, ())
    }
    now, recalled = host.options(box, table.players), in_force(box, table.players, unread)
    usual = in_force(box, table.players, host.venue.settings.get(box.name, {}))
    unusual = [key for key, value in recalled.items() if value == now[key] != options.value_of(usual, key)]
    for trait in EVERY_GAME:
        if names := [owner_of(key) for key in unusual if key.startswith(f"{trait}:")]:
            host.say(f"still_{trait}", names=listed(names))
    if rules := [key for key in unusual if not is_trait(key)]:
        host.say("house_rules", rules=options.describe_all(box, rules, now))
    read = {key.casefold() for key in unusual}
    left = {game: tuple(k for k in keys if k.casefold() not in read) for game, keys in table.unread.items()}
    host.table = replace(table, unread=left)


def ask_about_sight(host: Host) -> None:
    """A page that listens may lie face down, so the host asks, once, before it stops describing."""
    table = host.table
    if table.sight == "microphones" and table.can_see is None and host.box and host.box.pictures:
        host.table = replace(table, can_see=False)
        host.ask(CanEveryoneSee(), "can_see")


def begin(host: Host, box: GameBox, *, teach: bool = False, quick: bool = False) -> None:
    table = host.table
    setup = replace(host.setup, seed=table.seed, teach=teach, quick=quick, seen=table.seen.get(box.name, ()))
    try:
        deck = host.deal(box.name, setup)
    except UserError as error:
        saving.shelve(host)
        host.table = replace(table, deck=None)
        host.say("refused", reason=error)
        ask_which_game(host)
        return
    saving.shelve(host)
    _greet_regulars(host)
    read_house_rules(host, box)
    host.table = replace(host.table, seed=table.seed + 1)
    host.memory = regulars.with_players(host.memory, table.players)
    rules = box.rules(deck)
    state, script = rules.start(setup)
    host.phase = Playing(Match(rules, Opened(box.name, table.seed, deck), replace(setup, seen=()), state))
    host.publish("game_start", game=box.name, players=setup.players)
    if table.overruler and table.overruler not in table.players and host.first_time("grown_up"):
        host.say("grown_up_absent", name=table.overruler)
    playing.enqueue(host, script)
    playing.prepare_stock(host, box.lines)


def finish(host: Host, winners: tuple[str, ...]) -> None:
    match, series = replace(host.current, clock=None), host.table.series
    players = match.setup.players
    host.phase = Over(match, winners, {player: regulars.record(host.memory, player) for player in players})
    host.publish("game_over", winners=winners)
    host.memory = regulars.with_result(host.memory, players, winners)
    host.table = replace(host.table, series={p: series.get(p, 0) + (p in winners) for p in players})
    if any(series.values()):
        host.say("series", tally=regulars.tally(host.table.series))
    voice_check.tell_of_voices(host)
    host.ask(PlayAgain(), "again")
