"""Answers, commands and replies, each said by one player."""

from functools import cache

import numpy as np

from benchmarks.material import (
    CALLS,
    CARRIERS,
    CATEGORIES,
    NEAR_CALLS,
    NO_SHOUTS,
    PLAYERS,
    member,
    question,
    roll_call,
    who_was_it,
    yes_or_no,
)
from scripts.fit_hearing import scenes
from scripts.fit_hearing.cuts import cuts_of
from scripts.fit_hearing.sources.drawing import (
    NAMES,
    any_question,
    fitting_question,
    outside_question,
    say,
    say_twice,
    some_players,
    span_of,
)
from tests.support.recordings import clips, loudest, table_talk
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.expecting import SHOUT
from voicegm.hearing.samples import frames_in
from voicegm.interpret.meanings import WakeRule
from voicegm.interpret.phrasebook import ADDRESS, phrasebook
from voicegm.interpret.replies import REPLIES
from voicegm.language.categories import home
from voicegm.language.inflect import with_article
from voicegm.language.normalise import normalise
from voicegm.language.sounds import confusable, neighbours

SHOUTS = ("What what!", "What? What!", "What, what?", "What! What!", "What what?")


def _word(maker, samples, word, name, speaker, span=None):
    """Each word is heard both as a member and as an outsider, so that no voice is a sign of either."""
    situations = [
        ("member", fitting_question(maker, word, name)),
        ("outsider", outside_question(maker, word)),
    ]
    yield from maker.spoken(samples, word, word, situations, speaker, span)


@cache
def _recordings():
    words = [each for each in clips("words") if each.calibrating]
    return (
        ([each for each in words if each.group == "adult"], 36),
        ([each for each in words if each.group == "child"], 36),
        ([each for each in clips("vocabulary") if each.calibrating and home(each.text)], 24),
        ([each for each in clips("vocabulary") if each.calibrating], 36),
        ([each for each in clips("voices") if each.calibrating], 10),
    )


def words(maker):
    for pool, count in _recordings():
        for clip in maker.chance.sample(pool, count):
            samples, speaker = (
                clip.samples(),
                f"{clip.group} {clip.text if clip.group == 'vocabulary' else clip.speaker}",
            )
            yield from _word(
                maker, samples, clip.text, clip.category or home(clip.text), speaker, span_of(samples)
            )
    for _ in range(24):
        word = member(name := maker.chance.choice(CATEGORIES), maker.chance)
        yield from _word(maker, say(maker, f"{word}!"), word, name, f"synthetic {word}")


def minimal_pairs(maker):
    """A word that is one sound away from a member, and the member itself."""
    chance = maker.chance
    for _ in range(20):
        name = chance.choice([*CATEGORIES, "animal", "number"])
        while not confusable(word := member(name, chance), near := chance.choice(neighbours(word)[:4])):
            pass
        for kind, said in ("member", word), ("outsider", near):
            situations = [(kind, fitting_question(maker, word, name))]
            yield from maker.spoken(say(maker, f"{said}!"), said, said, situations, f"synthetic {word}")
    for word in chance.sample(scenes.recorded("vocabulary") + scenes.recorded("words"), 30):
        near = neighbours(word.text)[chance.randrange(3)]
        situations = [("member", fitting_question(maker, word.text, home(word.text)))]
        situations += [("outsider", fitting_question(maker, near, home(near)))]
        yield from maker.spoken(word.samples, word.text, word.text, situations, f"pair {word.text}")


def phrases(maker):
    """Answers with a lead-in or a name or said twice, commands, and requests in anyone's words."""
    chance = maker.chance
    for number in range(20):
        name, players = (
            chance.choice(["animal", "vehicle", "fruit", "food", "instrument"]),
            some_players(maker),
        )
        word, player = member(name, chance), chance.choice(players)
        text = sound = chance.choice([*CARRIERS, "{word}, I think."]).format(
            word=word, a_word=with_article(word)
        )
        if number % 2:
            text, sound = f"{word} {player}", f"{word}{chance.choice(['', ','])} {NAMES[player]}!"
        situations = [("phrase", fitting_question(maker, word, name, players))]
        yield from maker.spoken(say(maker, sound), normalise(text), word, situations)
    for word in chance.sample([each for each in scenes.real_words() if each.category], 3):
        twice, situation = (
            scenes.joined(word, word, maker.random),
            fitting_question(maker, word.text, word.category),
        )
        yield from maker.spoken(twice.samples, twice.text, word.text, [("phrase", situation)], word.speaker)
    commands = list(phrasebook(GAMES["whatwhat"], PLAYERS))
    short = [each for each in commands if len(each.split()) < 3]
    for number in range(32):
        text = chance.choice(scenes.wordings() if number % 4 == 0 else chance.choice([commands, short]))
        text = f"{ADDRESS}!" if number % 16 == 1 else f"{ADDRESS}, {text}." if number % 2 else text
        situation = any_question(maker) if chance.random() < 0.7 else yes_or_no(PLAYERS)
        yield from maker.spoken(say(maker, text), normalise(text), "", [("request", situation)])


def _under_talk(maker, samples):
    talk = scenes.piece(maker.chance.choice(scenes.sentences()), maker.chance.uniform(0.5, 1.2), maker.random)
    start = frames_in(maker.chance.uniform(0.05, 0.5))
    mixed = np.pad(samples, (0, start + len(talk.samples)))
    gain = loudest(samples) / loudest(talk.samples) * 10 ** (maker.chance.uniform(-10, 0) / 20)
    mixed[start:][: len(talk.samples)] += talk.samples * np.float32(gain)
    return np.trim_zeros(mixed, "b")


def shouts(maker):
    chance = maker.chance
    for number in range(44):
        nonsense = question(chance.choice(CATEGORIES), None, "right", PLAYERS)
        situation = nonsense if chance.random() < 0.85 else any_question(maker)
        if number < 22:
            sound = (
                say_twice(maker, "What") if number % 3 == 0 else say(maker, chance.choice(SHOUTS), (0.6, 1.5))
            )
            yield from maker.spoken(sound, SHOUT, SHOUT, [("shout", situation)])
        else:
            text = chance.choice(NO_SHOUTS[:2] if number % 4 else NO_SHOUTS)
            sound = say(maker, text, (0.6, 1.2))
            mixed = _under_talk(maker, sound) if number % 2 else sound
            yield from maker.spoken(
                mixed, normalise(text), "", [("no shout", situation)], span=(0, len(sound))
            )


def replies(maker):
    chance = maker.chance
    for word in chance.sample([each for each in scenes.recorded("voices") if each.text in ("yes", "no")], 10):
        yield from maker.spoken(word.samples, word.text, word.text, [("reply", yes_or_no(PLAYERS))])
    for text in chance.sample([*REPLIES["yes"], *REPLIES["no"]], 5):
        yield from maker.spoken(say(maker, text), normalise(text), "", [("reply", yes_or_no(PLAYERS))])
    for _ in range(14):
        players = some_players(maker)
        name, form = chance.choice(players), chance.choice(["{}."] * 5 + ["It was {}.", "Me."])
        sound, key = say(maker, form.format(NAMES[name])), normalise(name) if "{" in form else ""
        yield from maker.spoken(sound, normalise(form.format(name)), key, [("reply", who_was_it(players))])
    for word in chance.sample(
        [each for each in scenes.recorded("words") if each.text in ("marvin", "sheila")], 2
    ):
        situations = [("reply", who_was_it((word.text.title(), *some_players(maker))))]
        yield from maker.spoken(word.samples, word.text, word.text, situations)
    for word in chance.sample([each for each in scenes.real_words() if each.text not in REPLIES], 8):
        situation = chance.choice([yes_or_no(PLAYERS), who_was_it(some_players(maker))])
        yield from maker.spoken(word.samples, word.text, "", [("talk", situation)])


def names(maker):
    chance, situation = maker.chance, roll_call()
    for _ in range(8):
        form = chance.choice(["{}.", "{}.", "{}.", "I'm {}.", "My name is {}.", "{} and {}."])
        sound = say(maker, form.format(*(NAMES[name] for name in some_players(maker))), (0.8, 1.1))
        yield from maker.spoken(sound, "", "", [("introduction", situation)])
    for word in chance.sample(
        [each for each in scenes.recorded("words") if each.text in ("marvin", "sheila")], 2
    ):
        yield from maker.spoken(word.samples, "", "", [("introduction", situation)])
    for text in chance.sample([*REPLIES["everyone"], *REPLIES["wrong_name"], *["that's everyone"] * 9], 4):
        yield from maker.spoken(say(maker, text), normalise(text), "", [("reply", situation)])
    for text in chance.sample([line for line in table_talk(tuning=True) if len(line.split()) < 4], 8):
        yield from maker.spoken(say(maker, text), normalise(text), "", [("aside", situation)])
    for clip in chance.sample([each for each in clips("noise") if each.tuning], 3):
        for cut, _ in cuts_of(clip.samples(), situation.expectation())[:1]:
            yield maker.heard(cut, "noise", "", "", situation)


def calls(maker):
    chance, situation = maker.chance, WakeRule()
    others = [*NEAR_CALLS, "Hey, get me some.", "A game of chess.", "Hey, Grandmother.", "Hey, game over."]
    for text in chance.choices(CALLS, k=10):
        yield from maker.spoken(say(maker, text, (0.8, 1.4)), "hey game master", "", [("call", situation)])
    for text in chance.choices(others, k=8) + chance.sample(table_talk(tuning=True), 4):
        yield from maker.spoken(say(maker, text), "", "", [("no call", situation)])
