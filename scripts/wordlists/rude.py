"""Builds the list of rude words from the npm packages `cuss` and `naughty-words`."""

import json
import re
import tomllib
from pathlib import Path

from scripts.wordlists.lexicon import spelt, zipf
from scripts.wordlists.npm import from_npm
from voicegm.language import rude
from voicegm.language.inflect import plural
from voicegm.language.normalise import normalise

HEADER = "# voicegm rude words, format 1. Sources and licences: NOTICE.txt"
SURELY_RUDE = "2"
"""The highest of cuss's three ratings."""


def build() -> None:
    corrections = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    also, innocent = (set(re.split(r",\s*", corrections[key].strip())) for key in ("also", "innocent"))
    ordinary, names = spelt()
    rated = re.findall(r"^  '?(.+?)'?: (\d),?$", from_npm("cuss@2.2.0", "index.js"), re.MULTILINE)
    # cuss rates many everyday words and names as rude (pansy, kumquat), so only its coinages are taken.
    found = {word for word, rating in rated if rating == SURELY_RUDE and len(word) > 4} - ordinary - names
    found |= set(json.loads(from_npm("naughty-words@1.2.0", "en.json")))
    found |= {word for word in ordinary if rude.STEMS.search(word) and zipf(word) and "'" not in word}
    found = {normalise(word) for word in found | also if re.fullmatch(r"[a-z -]+", word)} - innocent
    found |= {plural(word) for word in found}
    found -= innocent | {plural(word) for word in innocent}
    kept = sorted(word for word in found if word.count(" ") < rude.LONGEST_PHRASE)
    rude.PATH.write_text("\n".join([HEADER, *kept, ""]), encoding="utf-8")
    print(f"rude: {len(kept)} words and phrases")
