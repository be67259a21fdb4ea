"""Fits the model that turns evidence into the chance of each text."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import compress
from random import Random

import numpy as np
from scipy.optimize import Bounds, minimize

from scripts.fit_hearing.labels import TALK, truth
from voicegm.hearing.decode.evidence import Overlap
from voicegm.hearing.decode.model import ROLES, rows_of

SHARES = {"member": 40, "outsider": 15, "phrase": 9, "shout": 5, "no shout": 3, "request": 8, "reply": 7}
SHARES |= {"talk": 7, "conversation": 8, "chatter": 1.5, "noise": 5, "crowd": 14, "part": 14, "no part": 1.2}
SHARES |= {
    "lettered": 15,
    "unlettered": 6,
    "aside": 6,
    "recital": 1.5,
    "introduction": 3,
    "call": 1,
    "no call": 1,
}
"""How often each kind of example is taken to occur at a table. This is the model's prior."""
OVERSAMPLED = 5
"""Outside words are this much rarer at a table than in `SHARES`. They teach the most, so they are shown more
often, and their rows get a head start in the fit that makes up for it."""
ASKED = {"member": 0.15, "outsider": 0.1, "shout": 0.1, "request": 0.01, "talk": 0.01, "noise": 0.03}
"""The share of each kind that comes just after the host has asked a player for their word."""
AMID_TALK = {"talk": 0.5, "no shout": 0.3}
ANSWERS_AMID_TALK, SLOW_TALKERS = 0.2, 0.03
HOPELESS = -1.5
"""Where the true text is this far behind, "unclear" is a true account too. Otherwise a few ruined sounds
would teach the model that a poor score means little."""
RISING = r"behind|^agreed|_(chance|closing|alike|start|is|opens|holds|agrees|rank)$|^prior$"
FALLING = r"_doubt$|^coined|^outgrown$|^small_key_words$|_words_dropped$|^command_when_asked$"
"""Features that may only help a candidate, or only hurt it. Left free, the fit rewards some poor scores."""
HIDDEN, STEPS = 24, 500
SHARED_DECAY, ROLE_DECAY, HIDDEN_DECAY = 0.2, 1.5, 10.0
"""A candidate's weights are the sum of a part that all kinds share and a smaller part for its own role."""


@dataclass(frozen=True)
class Lesson:
    """One example in one situation, as the model sees it."""

    kind: str
    rows: list
    right: list[bool]


def without(evidence, engine):
    """The evidence that there would have been without "vosk" or without "whisper"."""
    if engine == "vosk":
        kept = {text: each for text, each in evidence.candidates.items() if each.sources != {"vosk"}}
        return replace(evidence, candidates=kept, passes={})
    kept = {
        text: replace(each, fits={}) for text, each in evidence.candidates.items() if "vosk" in each.sources
    }
    return replace(evidence, candidates=kept, transcripts={}, overlap=Overlap())


def _situated(example, chance):
    """What went before hardly changes a sound, so it is drawn here, as often as it is taken to occur."""
    evidence, is_talk = example.evidence, example.kind in TALK or example.kind == "no shout"
    setting, expectation = evidence.setting, evidence.expectation
    if expectation.kind == "answer" and chance.random() < ASKED.get(example.kind, 0):
        expectation = replace(expectation, asked=True)
    if example.kind == "conversation":
        return evidence, setting.recent_talk > 0.3
    amid = chance.random() < AMID_TALK.get(example.kind, ANSWERS_AMID_TALK) and not setting.talk
    if amid and is_talk:
        lull, louder = chance.uniform(0.3, 0.6) + chance.expovariate(1 / 0.7), chance.gauss(-1, 4)
        setting = replace(setting, talk=chance.uniform(0.5, 6), lull=lull, louder=louder)
    elif amid:
        # A player raises their voice over talk, or follows a mumbled answer.
        talk = chance.choice([chance.uniform(0.3, 1.2), chance.uniform(1, 6)])
        setting = replace(
            setting, talk=talk, lull=0.3 + chance.expovariate(1 / 1.2), louder=chance.gauss(4, 5)
        )
    return replace(evidence, setting=setting, expectation=expectation), amid


def _slow_talker(evidence, chance):
    """A member can also be the next word of a halting sentence."""
    talk, lull, louder = chance.uniform(1, 5), chance.uniform(0.3, 1), chance.gauss(-1, 3)
    rows = rows_of(replace(evidence, setting=replace(evidence.setting, talk=talk, lull=lull, louder=louder)))
    return Lesson("member", rows, [row.role == "talk" for row in rows])


def lessons(examples, seed=0):
    """Each example teaches with both engines, and some also without Vosk or without Whisper."""
    chance = Random(seed)
    for example in examples:
        evidence = example.evidence
        brief = "decoys" in evidence.passes and evidence.overlap.place is None
        lacking = [
            None,
            *["vosk"] * (chance.random() < 0.6),
            *["whisper"] * (brief and chance.random() < 0.3),
        ]
        if example.kind == "member" and chance.random() < SLOW_TALKERS:
            yield _slow_talker(evidence, chance)
        for engine in lacking:
            situated, amid_talk = _situated(example, chance)
            seen = without(situated, engine) if engine else situated
            texts, roles = truth(replace(example, evidence=seen), amid_talk)
            rows = rows_of(seen)
            right = [text in texts for text in seen.candidates]
            behind = max(map(_behind, compress(rows, right)), default=0)
            if behind < HOPELESS and seen.expectation.kind == "answer":
                roles = roles | {"unclear"}
            yield Lesson(example.kind, rows, right + [row.role in roles for row in rows[len(right) :]])


def _behind(row):
    """One voice's share of a crowd holds half a word, so there the whole stretch has a say too."""
    return max(row.features.get("clip_behind", 0), row.features.get("stretch_start_behind", -math.inf))


def _sign(name):
    return 1 if re.search(RISING, name) else -1 if re.search(FALLING, name) else 0


def _is_outside(row):
    """A word that both engines hear in a quiet room gets no head start, since players joke with near ones."""
    if row.features.get("agreed_when_clear", 0) > 0.5:
        return False
    lone_answer = row.features.get("kind_answer") and not row.features.get("in_crowd")
    return bool(lone_answer) and row.role in ("other", "unclear") and not row.features.get("more_words")


def fit(taught):
    """Maximum likelihood with weight decay. Returns the two tables of `weights.toml`."""
    rows = [row for each in taught for row in each.rows]
    names = sorted({name for row in rows for name in row.features})
    values, columns = (
        np.zeros((len(rows), len(names)), np.float32),
        {name: at for at, name in enumerate(names)},
    )
    for at, row in enumerate(rows):
        values[at, [columns[name] for name in row.features]] = list(row.features.values())
    roles, right = (
        np.array([ROLES.index(row.role) for row in rows]),
        np.concatenate([e.right for e in taught]),
    )
    owner = np.repeat(np.arange(len(taught)), [len(each.rows) for each in taught])
    starts, counts = np.flatnonzero(np.diff(owner, prepend=-1)), Counter(each.kind for each in taught)
    weights = np.array([SHARES[each.kind] / counts[each.kind] for each in taught])
    weights *= len(taught) / weights.sum()
    head_start = math.log(OVERSAMPLED) * np.array([_is_outside(row) for row in rows])
    in_role, count = np.eye(len(ROLES), dtype=np.float32)[roles], len(ROLES)
    shape = (len(names) + count, count + HIDDEN + 1)
    is_text = np.arange(count) < ROLES.index("unclear")
    decay = np.concatenate(
        [np.where(is_text, ROLE_DECAY, SHARED_DECAY), [HIDDEN_DECAY] * HIDDEN, [SHARED_DECAY]]
    )

    def tables(flat):
        packed = flat.reshape(shape).astype(np.float32)
        packed[:, :count] += packed[:, -1:] * is_text
        return packed[:-count, :-1], packed[-count:, count:-1]

    def loss(flat):
        first, second = tables(flat)
        sums = values @ first
        units, reading = np.tanh(sums[:, count:]), second[roles]
        scores = sums[np.arange(len(roles)), roles] + np.einsum("ru,ru->r", units, reading) + head_start
        odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, starts)[owner], -60))
        total, true = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        error = np.float32(odds * ((weights / total)[owner] - right * (weights / true)[owner]))[:, np.newaxis]
        gradient = np.zeros(shape)
        gradient[:-count, :-1] = values.T @ np.hstack([error * in_role, error * reading * (1 - units**2)])
        gradient[:-count, -1] = gradient[:-count, :count] @ is_text
        gradient[-count:, count:-1] = in_role.T @ (error * units)
        packed = flat.reshape(shape)
        return weights @ np.log(total / true) + np.sum(decay * packed**2) / 2, (
            gradient + decay * packed
        ).ravel()

    signs = np.zeros(shape)
    signs[:-count] = [[_sign(name)] for name in names]
    signs[:-count, is_text.sum() : count], signs[-count:][is_text, count:-1] = 0, 1
    bounds = Bounds(np.where(signs > 0, 0, -np.inf).ravel(), np.where(signs < 0, 0, np.inf).ravel())
    start = np.random.default_rng(0).normal(0, 0.1, shape) * (np.arange(shape[1]) >= count)
    start = np.where(signs, signs * np.abs(start), start).ravel()
    found = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": STEPS})
    first, second = tables(found.x)
    units = {f"unit_{at}": list(column) for at, column in enumerate(second.T)}
    return {"features": dict(zip(names, map(list, first), strict=True)), "hidden": units}
