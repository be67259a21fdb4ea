"""How often speech is heard and ruled on rightly, and whether the chances mean what they say."""

import argparse
import re
import zlib
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

import numpy as np

from benchmarks.hearing_trials import trials
from benchmarks.seating import in_any_room
from benchmarks.stock import StockVosk
from benchmarks.table import print_table, systems
from tests.support.models import hear_clip, vosk_model_folder
from tests.support.recordings import in_room
from tests.support.situations import embedder
from voicegm.core.speech import Heard
from voicegm.decision.cases import verdict_on
from voicegm.hearing.samples import Scored
from voicegm.language.inflect import singulars
from voicegm.language.sounds import phonemes

BANDS = (0.5, 0.8, 0.95, 1.01)
SCALES = (0.7, 1.4)
SCALED_ROWS = "Adults' digits|Children|outside"


class _Scaled:
    """Stands in for a Vosk model whose scores have another scale."""

    def __init__(self, vosk, scale):
        self._vosk, self._scale, self.knows, self.anticipate = vosk, scale, vosk.knows, vosk.anticipate

    def choose(self, samples, phrases):
        return [Scored(text, score * self._scale) for text, score in self._vosk.choose(samples, phrases)]


def _sounds(trial, tuning):
    """Clean, and in one of the recorded rooms or of the simulated ones."""
    sound, seed = trial.sound(), zlib.crc32(trial.name.encode())
    yield "clean", sound
    if trial.in_rooms:
        yield "room", in_room(sound, seed) if seed % 2 else in_any_room(sound, seed, tuning)


def _likeliest(heard, word):
    """The chance of the likeliest text, and whether it ends with the word that was said."""
    best = max((each for one in heard for each in one.hypotheses), key=lambda e: e.probability, default=None)
    last = best.text.split()[-1] if best else ""
    forms = {phonemes(each) for each in (last, *singulars(last))}
    return best.probability if best else 0, any(phonemes(each) in forms for each in (word, *singulars(word)))


def _count(tally, case, heard):
    """A referee's question about a word that it does not know is no doubt of hearing's."""
    verdict = verdict_on(heard, case.situation, embedder())
    if verdict.kind == "accept" and not verdict.player:
        # The host also takes a name that follows after a pause.
        later = (case.situation(each.hypotheses[0].text) for each in heard[1:2] if each.hypotheses)
        verdict = replace(
            verdict, player=next((each.player for each in later if each.kind == "ignore"), None)
        )
    asked = verdict.kind == "ask" and not (verdict.doubt and verdict.doubt.kind == "ruling")
    tally.update(all=1, hoped=case.hoped(verdict), ask=asked)


def _cell(tally):
    return (
        f"{100 * tally['hoped'] / tally['all']:.1f} ({100 * tally['ask'] / tally['all']:.0f})"
        if tally
        else "-"
    )


def _calibration(found):
    for (group, place), pairs in sorted(found.items()):
        chances, right = np.array(pairs).T
        bands = [(chances >= low) & (chances < high) for low, high in pairwise(BANDS)]
        cells = (
            f"{chances[b].mean():.2f} / {right[b].mean():.2f} ({b.sum()})" if b.any() else "" for b in bands
        )
        yield f"{group}, {place}", *cells


def main(only="", quick=False, tuning=False):
    ours, stock = dict(list(systems().items())[: 2 - quick]), StockVosk(vosk_model_folder())
    both, columns = ours["both engines"], [*ours, "stock Vosk"]
    rescaled = {
        f"Vosk x {scale}": replace(both, vosk=_Scaled(both.vosk, scale)) for scale in SCALES if not quick
    }
    tallies, calibration = defaultdict(lambda: defaultdict(Counter)), defaultdict(list)
    for trial in trials(tuning):
        cases = [case for case in trial.cases if re.search(only, case.row)]
        for place, sound in _sounds(trial, tuning) if cases else ():
            plain = [Heard.exactly(stock.transcribe(sound))] if trial.word and not quick else None
            for case in cases:
                if plain:
                    _count(tallies[case.row]["stock Vosk", place], case, plain)
                more = rescaled if place == "room" and re.search(SCALED_ROWS, case.row) else {}
                for name, engines in (ours | more).items():
                    heard = hear_clip(engines, sound, case.situation.expectation())
                    _count(tallies[case.row][name, place], case, heard)
                    if trial.word and engines is both:
                        group = "Children" if trial.group == "child" else "Adults"
                        calibration[group, place].append(_likeliest(heard, trial.word))
    rows = (
        (
            row,
            each["both engines", "clean"]["all"],
            *(f"{_cell(each[name, 'clean'])} / {_cell(each[name, 'room'])}" for name in columns),
            *(_cell(each[name, "room"]) for name in rescaled),
        )
        for row, each in sorted(tallies.items())
    )
    print_table(
        ("Per cent (asked about), clean / room", "Cases", *columns, *(f"{n}, room" for n in rescaled)), rows
    )
    heads = (f"Chance from {low}" for low in BANDS[:-1])
    print_table(("Mean chance / share right (cases)", *heads), _calibration(calibration))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hearing", description=__doc__)
    parser.add_argument("--only", default="", help="the rows whose title matches this regular expression")
    parser.add_argument("--quick", action="store_true", help="only the column for both engines")
    parser.add_argument("--tuning", action="store_true", help="the speakers and words that were fitted on")
    main(**vars(parser.parse_args()))
