"""What must hold at every step of random play, with corrections, pauses and changes of seats and rules."""

import copy
import functools
import random

import msgspec
import pytest

from tests.support.hosted import Hosted, deck_of
from tests.support.wherewolf import fitting
from voicegm.core import effects, events
from voicegm.host import reducer

PLAYERS = ("Ana", "Ben", "Mia", "Raj")
CARDS = 30
STEPS = 70
CORRECTIONS = ("counts", "not_counts", "claim")
OPTIONS = {
    "whatwhat": [
        "play to one",
        "play to two",
        "play to four",
        "Mia needs two cards",
        "take turns",
        "let's race",
        "make it easier for Mia",
        "normal rules",
    ],
    "wherewolf": ["short night", "hungry wolf", "no timers", "make it easier for Ben", "normal rules"],
}


def answer(table, chance):
    if table.view.game == "whatwhat":
        return chance.choice([table.winning, table.winning, table.losing, "snorfle", "animal", "oh no"])
    due = table.last("part")
    part = fitting(
        due["letters"],
        due["part"] if due["part"] != "recital" else "when",
        chance.choice(["", "", "very old"]),
    )
    return chance.choice([part, part, part, "xenon xylophones", "help me"])


def happen(table, chance):
    """One thing, which never ends a pause."""
    player, roll = chance.choice(table.view.players), chance.randrange(20)
    if table.asking not in (None, "paused", "again") and roll < 15:
        table.type(player if table.asking == "who" else chance.choice(["yes", "yes", "no"]))
    elif roll < 7:
        due = table.last("part")["player"] if table.view.game == "wherewolf" and roll else player
        table.type(f"{due}: {answer(table, chance)}")
    elif roll < 9:
        table.end(table.begin(), answer(table, chance), chance.choice([1.0, 0.4, 0.1]))
    elif roll < 12:
        table.type(
            f"{player}: "
            + chance.choice(["that counts", "that doesn't count", "that was me", "that was Ana"])
        )
    elif roll < 14:
        table.type(chance.choice([f"drop {player}", "add player Zoe", *OPTIONS[table.view.game]]))
    elif roll < 16:
        table.type(chance.choice(["pass", "undo", "pause"]))
    elif roll < 17:
        table.send(events.Trouble("Gone.", deaf=True))
        table.send(events.Recovered())
    else:
        table.wait(chance.choice([1, 11]))


@functools.cache
def steps(game, seed):
    """The table before and after each thing that happens. The tests share it, so they fork it to play on."""
    return list(_steps(game, seed))


def _steps(game, seed):
    chance = random.Random(seed)
    options = {"cards_to_win": 3} if game == "whatwhat" else {}
    table = Hosted(*PLAYERS, game=game, seed=seed, deck=deck_of("cat", cards=CARDS), options=options)
    for _ in range(STEPS):
        before = fork(table)
        happen(table, chance)
        if table.view.stage == "lobby":
            return
        yield before, fork(table), random.Random(chance.random())
        if table.asking in ("paused", "again") and chance.random() < 0.3:
            table.type("resume" if table.asking == "paused" else "yes")


def rulings(table):
    return table.state.ledger.rulings(table.state.match)


def fork(table):
    twin = copy.copy(table)
    twin.lines, twin.events, twin.cues, twin.saves = (
        list(table.lines),
        list(table.events),
        [],
        list(table.saves),
    )
    twin.forgets = []
    return twin


random_play = pytest.mark.parametrize(
    ("game", "seed"), [(game, seed) for game in OPTIONS for seed in range(4)]
)


@pytest.mark.parametrize("seed", range(6))
def test_cards_are_neither_made_nor_lost_and_a_winner_has_met_their_target(seed):
    for before, table, _ in steps("whatwhat", seed):
        state = table.state.match.state
        assert sorted([*state.pile, *(card for hand in state.hands.values() for card in hand)]) == [
            *range(CARDS)
        ]
        if len(table.of("game_over")) > len(before.of("game_over")):
            winners = table.last("game_over")["winners"]
            assert winners and all(state.held(winner) >= state.target(winner) for winner in winners)


@random_play
def test_any_entry_followed_by_undo_restores_the_score(game, seed):
    kinds = set()
    for before, table, _ in steps(game, seed):
        if table.state.ledger.issued == before.state.ledger.issued + 1:
            kinds.add(table.state.ledger.entries[-1].kind)
            undone = fork(table)
            undone.press("undo")
            assert (undone.cards, undone.view.players) == (before.cards, before.view.players), table.lines[
                -6:
            ]
            assert undone.view.options == before.view.options
            assert undone.memory.rulings == before.memory.rulings
    assert len(kinds) > 2


@random_play
def test_only_the_named_ruling_changes_and_only_once(game, seed):
    corrected = 0
    for _, table, chance in steps(game, seed):
        earlier = rulings(table)
        if not earlier:
            continue
        twin, place = fork(table), chance.randrange(len(earlier))
        button = events.Pressed(
            chance.choice(CORRECTIONS), chance.choice(table.view.players), earlier[place].id
        )
        twin.send(button)
        entries = twin.state.ledger.entries
        if entries[-1].corrects and entries != table.state.ledger.entries:
            corrected += 1
            assert entries[-1].corrects == earlier[place].id
            kept = {ruling.id: ruling.attempt for ruling in rulings(twin)}
            assert all(kept.get(each.id, each.attempt) == each.attempt for each in earlier[:place])
            score = twin.cards
            twin.send(button)
            assert (twin.cards, twin.state.ledger.entries) == (score, entries)
        elif twin.asking == "confirm":
            assert twin.cards == table.cards
    assert corrected


@random_play
def test_a_pause_that_the_table_asked_for_lasts_until_it_ends_it(game, seed):
    for before, table, _ in steps(game, seed):
        if before.state.pause.wanted:
            assert table.view.stage == "paused"
            assert [len(table.of(kind)) for kind in ("question", "part")] == [
                len(before.of(kind)) for kind in ("question", "part")
            ]


@random_play
def test_the_state_survives_the_journal_at_any_step(game, seed):
    for before, table, _ in steps(game, seed):
        assert msgspec.json.encode((table.state.dialogue, table.state.pause, table.state.ledger))
        if table.saves[-1] is before.saves[-1] or table.saves[-1][1].over:
            continue
        resumed = Hosted(game=None, saved=table.saved(), resume=True)
        score = table.state.match.score
        assert {name: resumed.of("score")[0][name] for name in score} == score
        assert (resumed.view.players, resumed.view.options) == (table.view.players, table.view.options)
        assert resumed.state.ledger.entries[-3:] == table.saves[-1][1].history[-3:]


def at_rest(game, seed, every):
    """Copies of the table at some of the moments when the game is on and the host is asking nothing."""
    quiet = [(fork(table), chance) for _, table, chance in steps(game, seed) if not table.asking]
    assert quiet
    return quiet[::every]


@random_play
def test_undo_and_refusals_end_no_game_and_a_correction_reports_its_score_once(game, seed):
    for table, chance in at_rest(game, seed, 2):
        for command in ("undo", *CORRECTIONS):
            twin = fork(table)
            twin.press(command, chance.choice(table.view.players))
            new = twin.events[len(table.events) :]
            scores = [event for event in new if event["type"] == "score"]
            assert len(scores) <= 1, twin.lines[-6:]
            assert scores or twin.cards == table.cards
            if command in ("undo", "not_counts"):
                assert not twin.of("game_over")[len(table.of("game_over")) :], twin.lines[-6:]


@random_play
def test_nothing_is_announced_before_it_is_saved(game, seed):
    announced = 0
    for table, chance in at_rest(game, seed, 2):
        player = table.state.opening.player or chance.choice(table.view.players)
        host, first = reducer.step(table.state, events.Typed(answer(table, chance), player), table.now)
        if any(isinstance(effect, effects.Save) for effect in first):
            _, failed = reducer.step(host, events.Stored("The disk is full."), table.now)
            _, saved = reducer.step(host, events.Stored(), table.now)
            assert not list(filter(is_announcement, [*first, *failed]))
            announced += any(map(is_announcement, saved))
    assert announced


def is_announcement(effect):
    return isinstance(effect, effects.Signal) or getattr(effect, "type", "") in ("verdict", "score")


@random_play
def test_a_forgotten_player_is_never_remembered_again_and_the_others_stay(game, seed):
    for table, chance in at_rest(game, seed, 12):
        others = table.memory.names - {"Mia"}
        table.type("game master, forget Mia")
        assert not table.forgets
        table.type("yes")
        assert (table.forgets, table.memory.names) == (["Mia"], others)
        for _ in range(8):
            happen(table, chance)
            assert "Mia" not in table.memory.names


@random_play
def test_without_the_grown_up_nobody_changes_anything_even_after_resuming(game, seed):
    requests = ["undo", "that counts", "that doesn't count", "that was me", "drop Ana", *OPTIONS[game]]
    for table, chance in at_rest(game, seed, 8):
        grown_up, *children = table.view.players
        table.type(f"{grown_up}: game master, only {grown_up} overrules")
        for each in (table, Hosted(game=None, saved=table.saved(), resume=True, memory=table.memory)):
            before = (each.cards, each.view.options, each.memory.rulings)
            for _ in range(3):
                child = f"{chance.choice(children)}: " if children and chance.random() < 0.5 else ""
                each.type(f"{child}game master, {chance.choice(requests)}")
                while each.asking == "grown_up":
                    each.type(f"{child}yes")
                assert (each.cards, each.view.options, each.memory.rulings) == before, each.lines[-6:]


@random_play
def test_what_the_lobby_shows_is_what_is_played(game, seed):
    for table, _ in at_rest(game, seed, 12):
        table.type("game master, new game", "yes")
        for lobby in (table, Hosted(game=None, memory=table.memory)):
            little = [{k: v for k, v in each.personal.items() if "little" in k} for each in lobby.view.games]
            assert little[0] == little[1]
            for choice in lobby.view.games:
                twin, shown = fork(lobby), {option.name: option.value for option in choice.options}
                twin.send(events.Arranged(choice.name, (*PLAYERS, "Zoe"), {}))
                played = twin.state.match.setup.options
                for key in {**played, **choice.personal}:
                    name = key.partition(":")[0]
                    assert played.get(key, played[name]) == choice.personal.get(key, shown[name])
