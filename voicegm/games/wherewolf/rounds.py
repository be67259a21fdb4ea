"""A round, from the letters to the recital."""

from dataclasses import replace
from typing import cast

from voicegm.core.draft import Draft
from voicegm.core.script import Mark, Report, Sound, StartClock
from voicegm.games.wherewolf import chase, letters, little, partner, telling, trail
from voicegm.games.wherewolf.referee import SENTENCE_PARTS, Leniency, PartReferee
from voicegm.games.wherewolf.seating import TEAM_NAMES
from voicegm.games.wherewolf.state import HOST, Part, State, Turn
from voicegm.language.rude import clean

WARNING_SECONDS = 10
HINT_AFTER_SECONDS = 12


def referee(state: State) -> PartReferee:
    sentence = tuple(part.text for part in state.parts)
    if state.littles_turn:
        return little.LittleReferee(state.letters, state.part, sentence, letter=little.letter(state))
    leniency = cast("Leniency", state.options["leniency"])
    return PartReferee(state.letters, state.part, sentence, leniency, trail.tokens(state, state.team) > 0)


def deal(game: Draft[State]) -> None:
    """A team of little ones gets one letter. It is doubled, for the host's parts and for whoever joins."""
    state = game.state
    pair = (
        little.deal(state.seed, state.dealt) * 2
        if state.all_little
        else letters.deal(state.seed, state.dealt)
    )
    game.set(phase="calling", letters=pair, dealt=state.dealt + 1, parts=(), paid=(), turn=Turn(), outcome="")
    call(game)


def call(game: Draft[State]) -> None:
    """The letters come last, so that nobody thinks off the clock."""
    state = game.state
    if state.race:
        game.say("team_turn", team=TEAM_NAMES[state.playing])
    if state.team.helper:
        game.say("helper", player=state.team.helper)
    if stakes := telling.at_stake(state):
        game.add(stakes)
    if bonus := trail.letter_bonus(state):
        game.say("bonus" if "bonus" in state.told else "bonus_first", steps=telling.counted(bonus, "step"))
        game.set(told=state.told if "bonus" in state.told else (*state.told, "bonus"))
    if state.player != HOST and not state.parts and not state.littles_turn:
        key = "letters" if state.learning else "letters_brief"
        game.say(key, player=state.player, letters=letters.called(state.letters))
    else:
        _recall(game)
        if state.player == HOST:
            _give_own_part(game)
        _prompt(game)
    game.add(Mark("called"))


def open_round(game: Draft[State]) -> None:
    game.set(phase="open")
    _start_clock(game)
    _report(game)


def _start_clock(game: Draft[State]) -> None:
    """A little one is not warned, but given a hint."""
    if seconds := trail.seconds(game.state):
        warning = seconds - HINT_AFTER_SECONDS if game.state.littles_turn else WARNING_SECONDS
        game.add(StartClock(seconds, warning if 0 < warning < seconds else 0))


def time_low(game: Draft[State]) -> None:
    if game.state.littles_turn:
        hint(game, "little_hint")
    else:
        game.add(Sound("tick"))
        game.say("ten_seconds")


def hint(game: Draft[State], line: str) -> None:
    """Suggest words that a little one need only say back. They must differ from the sentence so far."""
    state = game.state
    given = little.LETTERS[little.letter(state)]
    words = given.hint(state.part)
    if referee(state).examine(words).kind != "accept":
        words = partner.make_up(replace(referee(state), letters=little.letter(state) * 2), state.round).text
    game.say(line, player=state.player, sound=given.sound, hint=words)


def remind(game: Draft[State]) -> None:
    _recall(game)
    _prompt(game, afresh=True)


def _recall(game: Draft[State]) -> None:
    state = game.state
    if not state.all_little:
        game.say("letters_again", letters=letters.called(state.letters))
    if state.parts:
        game.say("so_far", sentence=clean(state.sentence))


def reopen(game: Draft[State]) -> None:
    remind(game)
    _report(game)


def complete(game: Draft[State], part: Part) -> None:
    parts = game.state.parts
    if len(parts) == SENTENCE_PARTS:
        game.set(parts=(*parts[:-1], replace(parts[-1], recited=True)))
    else:
        game.set(parts=(*parts, part))
    game.set(turn=Turn())
    next_part(game)


def next_part(game: Draft[State], *, afresh: bool = False) -> None:
    """Call on whoever is next. The host gives its own parts, and recites for itself and for a little one."""
    if not game.state.complete and game.state.player == HOST and game.state.part != "recital":
        _give_own_part(game)
    state = game.state
    if state.complete:
        chase.settle(game)
    elif state.part == "recital" and state.is_recited_for(state.player):
        game.set(parts=(*state.parts[:-1], replace(state.parts[-1], recited=True)))
        chase.settle(game, read_back=True)
    else:
        _prompt(game, afresh=afresh)
        if state.any_little:
            _start_clock(game)
        _report(game)


def made_up(state: State) -> Part:
    return partner.make_up(referee(state), (state.seed, state.dealt))


def _give_own_part(game: Draft[State]) -> None:
    """Add the host's own part. A When is not said on its own, because the whole sentence follows."""
    state = game.state
    part = replace(made_up(state), player=HOST)
    game.set(parts=(*state.parts, part))
    if state.part != "when":
        game.say(f"own_{state.part}", part=part.text, sentence=clean(game.state.sentence))


def _prompt(game: Draft[State], *, afresh: bool = False) -> None:
    """A little one's letter is given in full once a round, and by its sound after that."""
    state = game.state
    if not state.littles_turn:
        game.say(state.part, player=state.player)
        return
    letter = little.letter(state)
    given = little.LETTERS[letter]
    if afresh or state.player not in map(state.author, range(len(state.parts))):
        game.say(
            "little_letter", player=state.player, letter=letter, sound=given.sound, example=given.example
        )
        game.say(f"little_{state.part}")
    else:
        game.say(f"little_{state.part}")
        game.say("little_sound", player=state.player, sound=given.sound)


def _report(game: Draft[State]) -> None:
    state = game.state
    game.add(
        Report("part", {"letters": little.letters_shown(state), "part": state.part, "player": state.player})
    )
