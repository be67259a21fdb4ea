"""Each function makes one batch of examples, from the tuning speakers, words and voices only."""

from functools import cache
from itertools import pairwise

import numpy as np

from benchmarks import echo
from benchmarks.material import (
    CALLS,
    CARRIERS,
    CATEGORIES,
    NEAR_CALLS,
    NO_SHOUTS,
    OWN_CATEGORY,
    PLAYERS,
    conversation,
    member,
    question,
    roll_call,
    voices,
    who_was_it,
    yes_or_no,
)
from scripts.fit_hearing import scenes
from scripts.fit_hearing.cuts import cuts_of, first_stretch, holding, share_of
from tests.support.players import VOICES, speak
from tests.support.recordings import clips, loudest, table_talk, trimmed
from voicegm.core.speech import SAMPLE_RATE
from voicegm.decision.cases import situation_for
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.expecting import SHOUT
from voicegm.games.wherewolf.letters import CARDS
from voicegm.games.wherewolf.referee import PartReferee
from voicegm.hearing.decode.dispatch import Stretch
from voicegm.hearing.samples import frames_in, silence
from voicegm.interpret.meanings import WakeRule
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.replies import REPLIES
from voicegm.language.categories import home
from voicegm.language.inflect import with_article
from voicegm.language.initials import SMALL_WORDS
from voicegm.language.lexicon import kind_of
from voicegm.language.normalise import normalise
from voicegm.language.sounds import common_words, confusable, neighbours
from voicegm.voice.cues import cue
from voicegm.voice.sound import RATE

NAMES = {name: name for name in ("Ana", "Ben", "Mia", "Omar", "Tom", "Lucy", "Priya", "Sam", "Kate", "Leo")}
NAMES |= {
    "Niamh": "neev",
    "Joaquin": "wahkeen",
    "Saoirse": "seersha",
    "Oluwaseun": "oloowashown",
    "Jiho": "jeeho",
}
"""Each as it is written, and as a synthesiser needs it."""
SHOUTS = ("What what!", "What? What!", "What, what?", "What! What!", "What what?")
WORDS_OF_TALK = ("yes", "no", "right", "wow", "go", "on", "up", "off")
SAME_START = 0.15
"""Seconds between a start that was found and the true one."""


def _voice(maker):
    """Flite's voices are quick to make and close to people's, so they speak most."""
    names = voices(tuning=True)
    weights = {"flite": 4, "piper": 2, "espeak": 1}
    return maker.chance.choices(names, [weights[VOICES[name].engine] for name in names])[0]


def _say(maker, text, speeds=(0.85, 1.25)):
    return speak(text, _voice(maker), round(maker.chance.uniform(*speeds), 2))


def _table(maker):
    return tuple(maker.chance.sample(list(NAMES), maker.chance.randint(2, 5)))


def _any_question(maker, players=PLAYERS, name=None):
    name = name or maker.chance.choice([*CATEGORIES, *["animal", "number"] * 3])
    answer = member(name, maker.chance) if maker.chance.random() < 0.85 else None
    return question(name, answer, maker.chance.choice(["right", "wrong"]), players)


def _fitting_question(maker, word, name, players=PLAYERS):
    """The word is the right answer about as often as at a table. One in no category joins a deck's own."""
    chance, face = maker.chance, maker.chance.choice(["right", "wrong"])
    right = chance.random() < (0.6 if face == "right" else 0.2)
    if name:
        return question(name, word if right else member(name, chance, word), face, players)
    others = [each.text for each in chance.sample(scenes.recorded("vocabulary"), chance.randint(4, 20))]
    return question(OWN_CATEGORY, word if right else others[0], face, players, (word, *others))


def _outside_question(maker, word):
    """A third of them hold a member that sounds like the word."""
    near = [(each, name) for each in neighbours(word)[:10] if (name := home(each)) and name != home(word)]
    if near and maker.chance.random() < 0.4:
        return _fitting_question(maker, *maker.chance.choice(near))
    return _any_question(maker)


def _word(maker, samples, word, name, speaker, span=None):
    """Each word is heard both as a member and as an outsider, so that no voice is a sign of either."""
    situations = [
        ("member", _fitting_question(maker, word, name)),
        ("outsider", _outside_question(maker, word)),
    ]
    yield from maker.spoken(samples, word, word, situations, speaker, span)


@cache
def _recordings():
    words = [each for each in clips("words") if each.tuning]
    return (
        ([each for each in words if each.group == "adult"], 36),
        ([each for each in words if each.group == "child"], 36),
        ([each for each in clips("vocabulary") if each.tuning and home(each.text)], 24),
        ([each for each in clips("vocabulary") if each.tuning], 36),
        ([each for each in clips("voices") if each.tuning], 10),
    )


def _span(samples):
    word = trimmed(samples)
    start = (word.ctypes.data - samples.ctypes.data) // samples.itemsize
    return start, start + len(word)


def words(maker):
    for pool, count in _recordings():
        for clip in maker.chance.sample(pool, count):
            samples, speaker = (
                clip.samples(),
                f"{clip.group} {clip.text if clip.group == 'vocabulary' else clip.speaker}",
            )
            yield from _word(
                maker, samples, clip.text, clip.category or home(clip.text), speaker, _span(samples)
            )
    for _ in range(24):
        word = member(name := maker.chance.choice(CATEGORIES), maker.chance)
        yield from _word(maker, _say(maker, f"{word}!"), word, name, f"synthetic {word}")


def minimal_pairs(maker):
    """A word that is one sound away from a member, and the member itself."""
    chance = maker.chance
    for _ in range(20):
        name = chance.choice([*CATEGORIES, "animal", "number"])
        while not confusable(word := member(name, chance), near := chance.choice(neighbours(word)[:4])):
            pass
        for kind, said in ("member", word), ("outsider", near):
            situations = [(kind, _fitting_question(maker, word, name))]
            yield from maker.spoken(_say(maker, f"{said}!"), said, said, situations, f"synthetic {word}")
    for word in chance.sample(scenes.recorded("vocabulary") + scenes.recorded("words"), 30):
        near = neighbours(word.text)[chance.randrange(3)]
        situations = [("member", _fitting_question(maker, word.text, home(word.text)))]
        situations += [("outsider", _fitting_question(maker, near, home(near)))]
        yield from maker.spoken(word.samples, word.text, word.text, situations, f"pair {word.text}")


def phrases(maker):
    """Answers with a lead-in or a name, commands, and requests in anyone's words."""
    chance = maker.chance
    for number in range(20):
        name, players = chance.choice(["animal", "vehicle", "fruit", "food", "instrument"]), _table(maker)
        word, player = member(name, chance), chance.choice(players)
        text = sound = chance.choice([*CARRIERS, "{word}, I think."]).format(
            word=word, a_word=with_article(word)
        )
        if number % 2:
            text, sound = f"{word} {player}", f"{word}{chance.choice(['', ','])} {NAMES[player]}!"
        situations = [("phrase", _fitting_question(maker, word, name, players))]
        yield from maker.spoken(_say(maker, sound), normalise(text), word, situations)
    commands = list(phrasebook(GAMES["whatwhat"], PLAYERS))
    for number in range(30):
        text = chance.choice(scenes.wordings() if number % 3 == 0 else commands)
        text = f"Game master, {text}." if number % 4 == 0 else text
        situation = _any_question(maker) if chance.random() < 0.7 else yes_or_no(PLAYERS)
        yield from maker.spoken(_say(maker, text), normalise(text), "", [("request", situation)])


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
        situation = nonsense if chance.random() < 0.85 else _any_question(maker)
        if number < 22:
            sound = _say(maker, chance.choice(SHOUTS), (0.6, 1.5))
            yield from maker.spoken(sound, SHOUT, SHOUT, [("shout", situation)])
        else:
            text = chance.choice(NO_SHOUTS[:2] if number % 4 else NO_SHOUTS)
            sound = _say(maker, text, (0.6, 1.2))
            mixed = _under_talk(maker, sound) if number % 2 else sound
            yield from maker.spoken(
                mixed, normalise(text), "", [("no shout", situation)], span=(0, len(sound))
            )


def _talk_situation(maker):
    return _any_question(maker) if maker.chance.random() < 0.85 else yes_or_no(PLAYERS)


def talk(maker):
    chance, lines = maker.chance, table_talk(tuning=True)
    short = [line for line in lines if len(line.split()) <= 2]
    noises = [each.samples() for each in clips("noise") if each.tuning]
    noises += [
        np.interp(np.arange(0, len(c), RATE / SAMPLE_RATE), range(len(c)), c)
        for c in map(cue, ("win", "miss"))
    ]
    real = [each for each in scenes.real_words() if each.text in WORDS_OF_TALK]
    said = [(text, _say(maker, text)) for text in chance.sample(short, 22) + chance.sample(lines, 8)]
    said += [(each.text, each.samples) for each in chance.sample(real, 6)]
    said += [
        ("", scenes.piece(each, chance.uniform(0.3, 1.4), maker.random).samples)
        for each in chance.sample(scenes.sentences(), 14)
    ]
    for text, samples in said:
        yield from maker.spoken(samples, normalise(text), "", [("talk", _any_question(maker))])
    for clip in chance.sample([each for each in clips("phrases") if each.tuning], 5):
        samples = clip.samples()
        situations = [("request", _talk_situation(maker))]
        yield from maker.spoken(samples, normalise(clip.text), "", situations, span=_span(samples))
    for samples in chance.sample(noises, 10):
        situation = _talk_situation(maker)
        for cut, _ in cuts_of(maker.placed(samples.astype(np.float32))[1], situation.expectation())[:2]:
            yield maker.heard(cut, "noise", "", "", situation)


def conversations(maker):
    for _ in range(4):
        place, sound = maker.placed(conversation(maker.chance.random(), tuning=True))
        situation = _talk_situation(maker)
        cuts = [cut for cut, _ in cuts_of(sound, situation.expectation())]
        for cut in maker.chance.sample(cuts, min(len(cuts), 7)):
            yield maker.heard(cut, "conversation", "", "", situation, place=place)


def over_the_host(maker):
    chance = maker.chance
    where = echo.scene(chance.choice(echo.PATHS), 100 + chance.randrange(1 << 20))
    said = [
        (each.text, each.samples, each)
        for each in chance.sample(scenes.recorded("words"), len(echo.QUESTIONS))
    ]
    commands = [
        chance.choice(["pause", "pause", "repeat", "stop", "what's the score"]) for _ in echo.QUESTIONS
    ]
    said += [(f"game master {each}", _say(maker, f"Game master, {each}."), None) for each in commands]
    starts = [end - frames_in(chance.uniform(0.1, 0.7)) for end in where.calls_ended]
    starts += [start + frames_in(chance.uniform(0.5, 2)) for start in where.questions]
    sound = echo.with_players(where, starts, [samples for _, samples, _ in said])
    cuts = cuts_of(sound, _any_question(maker).expectation(), where.played)
    spans = [
        (at / SAMPLE_RATE, (at + len(each[1])) / SAMPLE_RATE) for at, each in zip(starts, said, strict=True)
    ]
    for span, (text, _, word) in zip(spans, said, strict=True):
        if (cut := holding(span, cuts)) and word:
            yield maker.heard(
                cut, "member", text, text, _fitting_question(maker, text, word.category), place="host"
            )
            yield maker.heard(cut, "outsider", text, text, _outside_question(maker, text), place="host")
        elif cut:
            yield maker.heard(cut, "request", text, "", _talk_situation(maker), place="host")
    for cut, start in cuts:
        if all(share_of(span, cut, start) <= 0 for span in spans):
            yield maker.heard(cut, "noise", "", "", _any_question(maker), place="host")


def _race(maker):
    """The words of one race, and its question. Some crowds only talk."""
    chance, pools = maker.chance, {}
    for word in scenes.real_words() if chance.random() < 0.65 else scenes.synthetic_words():
        pools.setdefault(SHOUT if word.text == SHOUT else word.category, []).append(word)
    pools[""] = [each for each in scenes.recorded("voices") if each.text not in ("yes", "no", "stop")]
    pools = {name: some for name, some in pools.items() if len({each.speaker for each in some}) > 4}
    (name,) = chance.choices(list(pools), [len(some) for some in pools.values()])
    pool, answer, face = pools[name], chance.choice(pools[name]).text, chance.choice(["right", "wrong"])
    members = () if name else tuple(sorted({each.text for each in pool}))
    situation = question(name or OWN_CATEGORY, answer, face, PLAYERS, members)
    if name == SHOUT:
        situation = question(chance.choice(CATEGORIES), None, "right", PLAYERS)
    talking = 1.0 if chance.random() < 0.12 else 0.04

    def draw():
        if chance.random() < talking:
            return scenes.piece(chance.choice(scenes.sentences()), chance.uniform(0.5, 1.5), maker.random)
        if chance.random() < (0.4 if name == SHOUT else 0.06):
            return chance.choice(scenes.synthetic_words() if name == SHOUT else scenes.real_words())
        right = chance.random() < (0.6 if face == "right" else 0.2)
        return chance.choice([each for each in pool if each.text == answer] if right else pool)

    return scenes.speakers(2 if talking == 1 else chance.choice([2, 2, 3, 3, 4, 4, 4]), draw), situation


def _parts(maker, stretch, said, times, situation):
    """The first voice's part, and a later one's. A start that is nobody's holds no answer."""
    first, *later = stretch.parts
    for part in [first, *later[: maker.chance.random() < 0.6]]:
        nearest = int(np.argmin(np.abs(times - part.start))) if part.place else 0
        word = (
            said[nearest].text
            if not part.place or (nearest and abs(times[nearest] - part.start) < SAME_START)
            else ""
        )
        yield maker.example("part" if word else "no part", word, word, stretch.part(part), situation)


def crowds(maker):
    for number in range(60):
        said, situation = _race(maker)
        said = said[: 1 if number % 4 == 0 else None]
        times = scenes.LEAD + scenes.offsets(len(said), maker.random)
        cut, times = first_stretch(scenes.mix([each.samples for each in said], times, maker.random), times)
        stretch = cut and Stretch(maker.engines, cut, situation.expectation())
        several, word = len(times) > 1, said[0].text
        if not stretch or (not several and stretch.starts.crowded < 0.3):
            continue
        answered = any(each.text for each in said[: len(times)])
        kind = "talk" if not answered else "crowd" if several else "member"
        yield maker.example(kind, word, word, stretch.whole(), situation, several=several and answered)
        if stretch.starts.crowded > (0.2 if several and answered else 0.6):
            yield from _parts(maker, stretch, said, times, situation)


def replies(maker):
    chance = maker.chance
    for word in chance.sample([each for each in scenes.recorded("voices") if each.text in ("yes", "no")], 10):
        yield from maker.spoken(word.samples, word.text, word.text, [("reply", yes_or_no(PLAYERS))])
    for text in chance.sample([*REPLIES["yes"], *REPLIES["no"]], 5):
        yield from maker.spoken(_say(maker, text), normalise(text), "", [("reply", yes_or_no(PLAYERS))])
    for _ in range(14):
        players = _table(maker)
        name, form = chance.choice(players), chance.choice(["{}."] * 5 + ["It was {}.", "Me."])
        sound, key = _say(maker, form.format(NAMES[name])), normalise(name) if "{" in form else ""
        yield from maker.spoken(sound, normalise(form.format(name)), key, [("reply", who_was_it(players))])
    for word in chance.sample(
        [each for each in scenes.recorded("words") if each.text in ("marvin", "sheila")], 2
    ):
        situations = [("reply", who_was_it((word.text.title(), *_table(maker))))]
        yield from maker.spoken(word.samples, word.text, word.text, situations)
    for word in chance.sample([each for each in scenes.real_words() if each.text not in REPLIES], 8):
        situation = chance.choice([yes_or_no(PLAYERS), who_was_it(_table(maker))])
        yield from maker.spoken(word.samples, word.text, "", [("talk", situation)])


def names(maker):
    chance, situation = maker.chance, roll_call()
    for _ in range(8):
        form = chance.choice(["{}.", "{}.", "{}.", "I'm {}.", "My name is {}.", "{} and {}."])
        sound = _say(maker, form.format(*(NAMES[name] for name in _table(maker))), (0.8, 1.1))
        yield from maker.spoken(sound, "", "", [("introduction", situation)])
    for word in chance.sample(
        [each for each in scenes.recorded("words") if each.text in ("marvin", "sheila")], 2
    ):
        yield from maker.spoken(word.samples, "", "", [("introduction", situation)])
    for text in chance.sample([*REPLIES["everyone"], *REPLIES["wrong_name"], *["that's everyone"] * 9], 4):
        yield from maker.spoken(_say(maker, text), normalise(text), "", [("reply", situation)])
    for text in chance.sample([line for line in table_talk(tuning=True) if len(line.split()) < 4], 8):
        yield from maker.spoken(_say(maker, text), normalise(text), "", [("aside", situation)])
    for clip in chance.sample([each for each in clips("noise") if each.tuning], 3):
        for cut, _ in cuts_of(clip.samples(), situation.expectation())[:1]:
            yield maker.heard(cut, "noise", "", "", situation)


def calls(maker):
    chance, situation = maker.chance, WakeRule()
    others = [*NEAR_CALLS, "Hey, get me some.", "A game of chess.", "Hey, Grandmother.", "Hey, game over."]
    for text in chance.choices(CALLS, k=10):
        yield from maker.spoken(_say(maker, text, (0.8, 1.4)), "hey game master", "", [("call", situation)])
    for text in chance.choices(others, k=8) + chance.sample(table_talk(tuning=True), 4):
        yield from maker.spoken(_say(maker, text), "", "", [("no call", situation)])


def _part(letters, part="who", sentence=()):
    return situation_for(PartReferee(letters, part, sentence, leniency="letters"), (), GAMES["wherewolf"])


def _lettered(maker, samples, text, sentence=(), span=None):
    """With letters that were said, and with two that were not: one half right, and one reversed or random."""
    chance, own = maker.chance, text.split()
    if said := [(a[0] + b[0]).upper() for a, b in pairwise(own) if not {a, b} & SMALL_WORDS]:
        (first, second), card = (letters := chance.choice(said)), chance.choice(CARDS)
        unsaid = (
            chance.choice([first + card, card + second]),
            chance.choice([second + first, card + chance.choice(CARDS)]),
        )
        cases = [("lettered", letters), *(("unlettered", each) for each in unsaid if each not in said)]
        situations = [(kind, _part(each, "what" if sentence else "who", sentence)) for kind, each in cases]
        yield from maker.spoken(samples, " ".join([*sentence, text]), "", situations, span=span)


@cache
def _words_by_kind():
    return {
        kind: [w for w in common_words(7000)[300:] if kind_of(w) == kind] for kind in ("noun", "adjective")
    }


def _made_up_part(chance, letters=None):
    kinds = zip(("adjective", "noun"), (letters or "  ").lower(), strict=True)
    pair = (
        chance.choice([w for w in _words_by_kind()[kind] if first in (" ", w[0])]) for kind, first in kinds
    )
    return f"{chance.choice(['', '', 'a ', 'the ', 'in the ', 'at '])}{' '.join(pair)}"


def sentences(maker):
    chance = maker.chance
    for clip in chance.sample([each for each in clips("phrases") if each.tuning], 14):
        samples = clip.samples()
        audible = np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 10)
        yield from _lettered(maker, samples, normalise(clip.text), span=(audible[0], audible[-1]))
    for number in range(6):
        text, sentence = _made_up_part(chance), (_made_up_part(chance),) * (number % 3 == 0)
        yield from _lettered(maker, _say(maker, " ".join([*sentence, text])), text, sentence)
    for first in chance.sample(scenes.recorded("vocabulary"), 3):
        second = chance.choice(
            [each for each in scenes.recorded("vocabulary") if each.speaker == first.speaker]
        )
        samples = np.concatenate([first.samples, silence(0.05), second.samples])
        yield from _lettered(maker, samples, f"{first.text} {second.text}")
    commands = list(phrasebook(GAMES["wherewolf"]))
    for text in chance.sample(commands, 3) + chance.sample(table_talk(tuning=True), 2):
        situations = [("aside", _part("".join(chance.sample(CARDS, 2))))]
        yield from maker.spoken(_say(maker, text), normalise(text), "", situations)
    for clip in chance.sample([each for each in clips("noise") if each.tuning], 3):
        situation = _part("".join(chance.sample(CARDS, 2)))
        for cut, _ in cuts_of(maker.placed(clip.samples())[1], situation.expectation())[:1]:
            yield maker.heard(cut, "noise", "", "", situation)


def parts(maker):
    """Short phrases, as most parts are."""
    for _ in range(24):
        text = _made_up_part(maker.chance)
        yield from _lettered(maker, _say(maker, text), text)


def parted(maker):
    """Phrases in which a word comes between the two that have the letters."""
    for _ in range(24):
        first, between, second = (
            *_made_up_part(maker.chance).split()[-2:],
            _made_up_part(maker.chance).split()[-1],
        )
        text, situation = f"{first} {between} {second}", _part((first[0] + second[0]).upper())
        yield from maker.spoken(_say(maker, text), text, "", [("unlettered", situation)])


def recitals(maker):
    chance = maker.chance
    for number in range(5):
        letters = "".join(chance.sample("BCDFGHLMPRSTW", 2))
        sentence = tuple(_made_up_part(chance, letters) for _ in range(4))
        left_out = chance.randrange(4) if number % 5 > 2 else None
        text = " ".join(part for at, part in enumerate(sentence) if at != left_out)
        situations = [("recital", _part(letters, "recital", sentence))]
        yield from maker.spoken(_say(maker, text, (1.0, 1.4)), text, "", situations)


BATCHES = {words: 6, minimal_pairs: 4, phrases: 6, shouts: 6, talk: 5, conversations: 7, over_the_host: 11}
BATCHES |= {crowds: 8, replies: 5, names: 5, calls: 5, sentences: 6, parts: 3, parted: 1, recitals: 5}
"""How many of each the fit uses."""
