"""Says which of the model's rows are a true account of an example."""

from voicegm.hearing.decode.evidence import likeness
from voicegm.hearing.decode.features import role_of
from voicegm.hearing.decode.sentences import key_words
from voicegm.hearing.decode.vocabulary import without_lead_in
from voicegm.language.inflect import singulars
from voicegm.language.normalise import normalise
from voicegm.language.sounds import is_word, phonemes

ALIKE, AS_GOOD = 0.75, 0.08
"""The likeness at which a sentence counts as heard, and by how much a text may trail the likest."""
RECOGNISABLE = 0.4
"""The likeness that is enough for a part which is right about its letters."""
TALK = ("talk", "conversation", "chatter", "noise", "no part", "no call")
REMARKS = ("request", "own words", "aside", "call", "no shout")


def truth(example, amid_talk):
    """The texts that count as right, and the other roles that do. Their chances are summed."""
    evidence, kind = example.evidence, example.kind
    if example.several and evidence.overlap.crowded:
        return set(), {"crowd"}
    texts = _right_texts(example)
    if kind in TALK:
        # A remark that stands alone is a turn of its own, if it is heard rightly or holds nothing expected.
        remarks = {text for text, each in evidence.candidates.items() if role_of(each, evidence) == "remark"}
        return texts | remarks if kind in ("talk", "conversation") and not amid_talk else set(), {"talk"}
    if texts:
        return texts, set()
    is_remark = kind in REMARKS and "game master " not in example.said
    return set(), {"talk" if is_remark else "unclear"}


def _right_texts(example):
    evidence, said = example.evidence, example.said
    candidates = evidence.candidates.values()
    if example.kind == "introduction":
        return {each.text for each in candidates if "introduction" in each.sources}
    if example.kind == "recital":
        return _as_recited(example)
    if example.kind in ("lettered", "unlettered"):
        # What matters in a part is whether it has the letters.
        fits = _has_letters(said, evidence)
        agreeing = [each for each in candidates if _has_letters(each.text, evidence) == fits]
        likest = _likest(said, agreeing, RECOGNISABLE)
        # The referee asks about a made-up word, so it is not as good as a real one.
        return {text for text in likest if all(map(is_word, normalise(text).split()))} or likest
    if exact := {each.text for each in candidates if _same(each.text, said)}:
        return exact
    if example.key:
        return {each.text for each in candidates if _same(each.entry or "", example.key)}
    if len(said.split()) < 2:
        return set()
    # A sentence may be a little misheard, but not into an answer or a command that was not in it.
    honest = [each for each in candidates if not each.entry or f" {each.entry} " in f" {said} "]
    return _likest(said, honest, ALIKE)


def _as_recited(example):
    parts = example.evidence.expectation.context
    whole = all(part in example.said for part in parts)
    candidates = example.evidence.candidates.values()
    return {each.text for each in candidates if all(part in normalise(each.text) for part in parts) == whole}


def _same(text, said):
    text, said = without_lead_in(normalise(text)), without_lead_in(said)
    return bool(text) and (
        phonemes(text) == phonemes(said) or text in singulars(said) or said in singulars(text)
    )


def _likest(said, candidates, least):
    alike = {each.text: likeness(normalise(each.text), said) for each in candidates}
    return {text for text, each in alike.items() if each >= max(least, max(alike.values()) - AS_GOOD)}


def _has_letters(text, evidence):
    pair = key_words(text, evidence.expectation)
    return pair is not None and not pair.gap
