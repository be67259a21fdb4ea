"""Builds the list of a small child's words from the npm package `spache`."""

import re
import tomllib
from pathlib import Path

from scripts.wordlists.npm import from_npm
from voicegm.language import early
from voicegm.language.normalise import words

HEADER = "# voicegm early words, format 1. Sources and licences: NOTICE.txt"


def build() -> None:
    also = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["also"]
    familiar = re.findall(r"""^  ['"](.+)['"],?$""", from_npm("spache@2.0.1", "index.js"), re.MULTILINE)
    found = sorted(set(words(" ".join([*familiar, also]))))
    early.PATH.write_text("\n".join([HEADER, *found, ""]), encoding="utf-8")
    print(f"early: {len(found)} words")
