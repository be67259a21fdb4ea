"""Whether a deck's signs, money, titles and numerals are read as meant, by recognising the speech."""

from unittest import mock

from tests.support.reading_aloud import LINES, holds, open_voices, recognised
from voicegm.voice import text


def main() -> None:
    voices = open_voices()
    written_out = [recognised(voices, line) for line in LINES]
    with mock.patch.multiple(text, write_out=str, _numbers_in_words=str):
        as_written = [recognised(voices, line) for line in LINES]
    print("| Line | Heard, as written | Heard, written out |\n|---|---|---|")
    for line, *heard in zip(LINES, as_written, written_out, strict=True):
        print(f"| {line} |", *(f"{each}{'' if holds(each, LINES[line]) else ' (miss)'} |" for each in heard))
    right = (sum(map(holds, heard, LINES.values())) for heard in (as_written, written_out))
    print("| Right |", *(f"{count} of {len(LINES)} |" for count in right))
