"""Talk, noise, the host, and crowds."""

import numpy as np

from benchmarks import echo
from benchmarks.material import (
    CATEGORIES,
    OWN_CATEGORY,
    PLAYERS,
    conversation,
    question,
)
from scripts.fit_hearing import scenes
from scripts.fit_hearing.cuts import cuts_of, first_stretch, holding, share_of
from scripts.fit_hearing.sources.drawing import (
    any_question,
    fitting_question,
    outside_question,
    say,
    span_of,
    talk_situation,
)
from tests.support.recordings import clips, table_talk
from voicegm.core.speech import SAMPLE_RATE
from voicegm.games.whatwhat.expecting import SHOUT
from voicegm.hearing.decode.dispatch import Stretch
from voicegm.hearing.samples import frames_in
from voicegm.language.normalise import normalise
from voicegm.voice.cues import cue
from voicegm.voice.sound import RATE

WORDS_OF_TALK = ("yes", "no", "right", "wow", "go", "on", "up", "off")

SAME_START = 0.15
"""Seconds between a start that was found and the true one."""


def talk(maker):
    chance, lines = maker.chance, table_talk(tuning=True)
    short = [line for line in lines if len(line.split()) <= 2]
    noises = [each.samples() for each in clips("noise") if each.tuning]
    noises += [
        np.interp(np.arange(0, len(c), RATE / SAMPLE_RATE), range(len(c)), c)
        for c in map(cue, ("win", "miss"))
    ]
    real = [each for each in scenes.real_words() if each.text in WORDS_OF_TALK]
    said = [(text, say(maker, text)) for text in chance.sample(short, 22) + chance.sample(lines, 8)]
    said += [(each.text, each.samples) for each in chance.sample(real, 6)]
    said += [
        ("", scenes.piece(each, chance.uniform(0.3, 1.4), maker.random).samples)
        for each in chance.sample(scenes.sentences(), 14)
    ]
    for text, samples in said:
        yield from maker.spoken(samples, normalise(text), "", [("talk", any_question(maker))])
    for clip in chance.sample([each for each in clips("phrases") if each.calibrating], 5):
        samples = clip.samples()
        situations = [("request", talk_situation(maker))]
        yield from maker.spoken(samples, normalise(clip.text), "", situations, span=span_of(samples))
    for samples in chance.sample(noises, 10):
        situation = talk_situation(maker)
        for cut, _ in cuts_of(maker.placed(samples.astype(np.float32))[1], situation.expectation())[:2]:
            yield maker.heard(cut, "noise", "", "", situation)


def conversations(maker):
    for _ in range(4):
        place, sound = maker.placed(conversation(maker.chance.random(), tuning=True))
        situation = talk_situation(maker)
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
    said += [(f"game master {each}", say(maker, f"Game master, {each}."), None) for each in commands]
    starts = [end - frames_in(chance.uniform(0.1, 0.7)) for end in where.calls_ended]
    starts += [start + frames_in(chance.uniform(0.5, 2)) for start in where.questions]
    sound = echo.with_players(where, starts, [samples for _, samples, _ in said])
    cuts = cuts_of(sound, any_question(maker).expectation(), where.played)
    spans = [
        (at / SAMPLE_RATE, (at + len(each[1])) / SAMPLE_RATE) for at, each in zip(starts, said, strict=True)
    ]
    for span, (text, _, word) in zip(spans, said, strict=True):
        if (cut := holding(span, cuts)) and word:
            yield maker.heard(
                cut, "member", text, text, fitting_question(maker, text, word.category), place="host"
            )
            yield maker.heard(cut, "outsider", text, text, outside_question(maker, text), place="host")
        elif cut:
            yield maker.heard(cut, "request", text, "", talk_situation(maker), place="host")
    for cut, start in cuts:
        if all(share_of(span, cut, start) <= 0 for span in spans):
            yield maker.heard(cut, "noise", "", "", any_question(maker), place="host")


def _race(maker, nonsense):
    """The words of one race, and its question. Some crowds only talk."""
    chance, pools = maker.chance, {}
    for word in scenes.real_words() if chance.random() < 0.65 and not nonsense else scenes.synthetic_words():
        pools.setdefault(SHOUT if word.text == SHOUT else word.category, []).append(word)
    pools[""] = [each for each in scenes.recorded("voices") if each.text not in ("yes", "no", "stop")]
    pools = {name: some for name, some in pools.items() if len({each.speaker for each in some}) > 4}
    (name,) = chance.choices(list(pools), [len(some) for some in pools.values()])
    name = SHOUT if nonsense else name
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


def _lone_what(maker):
    """Somebody asks "What?" as another begins to talk, which is no shout."""
    what = scenes.Word("", "what", say(maker, maker.chance.choice(["What?", "What!"])))
    talker = maker.chance.choice(scenes.sentences())
    return [what, scenes.piece(talker, maker.chance.uniform(0.5, 1.2), maker.random)]


def shouting_crowds(maker):
    return crowds(maker, nonsense=True)


def crowds(maker, nonsense=False):
    for number in range(60):
        said, situation = _race(maker, nonsense)
        said = _lone_what(maker) if nonsense and number % 4 == 1 else said[: 1 if number % 4 == 0 else None]
        times = scenes.LEAD + scenes.offsets(len(said), maker.random)
        cut, times = first_stretch(scenes.mix([each.samples for each in said], times, maker.random), times)
        stretch = cut and Stretch(maker.engines, cut, situation.expectation())
        several, word = len(times) > 1, said[0].text
        if not stretch or (not several and stretch.starts.crowded < 0.15):
            continue
        answered = any(each.text for each in said[: len(times)])
        kind = "talk" if not answered else "crowd" if several else "member"
        yield maker.example(kind, word, word, stretch.whole(), situation, several=several and answered)
        if stretch.starts.crowded > (0.2 if several and answered else 0.4):
            yield from _parts(maker, stretch, said, times, situation)
