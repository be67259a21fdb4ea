"""A case of `voicegm judge`, checked and made into a referee."""

from collections.abc import Mapping
from typing import cast, get_args

from voicegm.core.errors import UserError
from voicegm.core.wordings import listed
from voicegm.games.wherewolf.little import LETTERS, LittleReferee
from voicegm.games.wherewolf.referee import LONGEST_TEXT, PARTS, SENTENCE_PARTS, Leniency, PartReferee


def referee_for_case(case: Mapping[str, object]) -> PartReferee:
    letters, part = case.get("letters"), case.get("part")
    sentence, leniency = case.get("sentence", []), case.get("leniency", "normal")
    if not (isinstance(letters, str) and len(letters) == 2 and letters.isascii() and letters.isalpha()):
        raise UserError('"letters" must be two letters from A to Z, such as "BS"')
    if part not in PARTS:
        raise UserError(f'"part" must be {listed(PARTS, "or")}')
    if leniency not in get_args(Leniency):
        raise UserError(f'"leniency" must be {listed(get_args(Leniency), "or")}')
    if not isinstance(sentence, list) or not all(isinstance(text, str) for text in sentence):
        raise UserError('"sentence" must be a list of the parts so far, each as text')
    if len(sentence) > SENTENCE_PARTS or any(len(text) > LONGEST_TEXT for text in sentence):
        raise UserError(f'"sentence" holds at most four parts, of at most {LONGEST_TEXT} characters each')
    if part == "recital" and len(sentence) < SENTENCE_PARTS - 1:
        raise UserError('a recital needs "sentence" to hold at least the who, the what and the where')
    if "little" in case:
        letter = str(case["little"]).upper()
        if letter not in LETTERS or part == "recital":
            raise UserError(f'"little" must be {listed(list(LETTERS), "or")}, and is not for a recital')
        return LittleReferee(letters.upper(), part, tuple(sentence), letter=letter)
    return PartReferee(letters.upper(), part, tuple(sentence), cast("Leniency", leniency))
