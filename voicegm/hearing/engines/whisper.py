"""Whisper: what it makes of a clip, and how likely it finds any text that we suggest."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from voicegm.hearing.engines.whisper_network import ROW_SECONDS, Encoded, Network, window
from voicegm.hearing.samples import Samples, Scored

Tokens = tuple[int, ...]

BEAM_DEPTH = 4.0
"""A path this far below the best, in log probability, is dropped."""
SPELLING_DEPTH = 2.5
"""So is a capitalisation that starts this far below the other."""
TOKENS_A_SECOND = 8
"""Nobody speaks faster, so a longer transcript is a stutter."""
LONGEST_TEXT = 220
"""Tokens of prompt, and of text. The decoder has 448 positions."""


class Whisper:
    def __init__(self, converted: Path, tokenizer: Path) -> None:
        self.network = Network(converted)
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self.end, self.no_speech, self._earlier = self._special("endoftext", "nocaptions", "startofprev")
        self.start = self._special("startoftranscript", "notimestamps")
        self.stops = [self.tokens(mark)[0] for mark in (".", "!", "?", "...")]

    def tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens))).strip()

    def read(self, samples: Samples, prompt: str = "") -> "Reading":
        return Reading(self, self.network.encode(samples), self.earlier(prompt), self.start)

    def earlier(self, prompt: str) -> Tokens:
        return (self._earlier, *self.tokens(f" {prompt}")[-LONGEST_TEXT:]) if prompt else ()

    def _special(self, *names: str) -> Tokens:
        ids = {token.content: id for id, token in self._tokenizer.added_tokens.items()}
        return tuple(ids[f"<|{name}|>"] for name in names)


class Reading:
    """One encoded clip, and the tree of texts that have been tried on it."""

    def __init__(self, whisper: Whisper, sound: Encoded, prompt: Tokens, start: Tokens) -> None:
        self._whisper = whisper
        self._decoder = whisper.network.decoder
        self._sound, self.layers = sound
        self._longest = min(4 + int(TOKENS_A_SECOND * ROW_SECONDS * len(self.layers[0])), LONGEST_TEXT)
        self._prompt, self._start = prompt, start
        self._root = prompt + start
        self._states: dict[Tokens, Samples] = {}
        self._next: dict[Tokens, Samples] = {}

    @property
    def no_speech(self) -> float:
        self._grow([self._root])
        return float(np.exp(self._next[self._prompt + self._start[:1]][self._whisper.no_speech]))

    def attending(self, attention: Samples) -> "Reading":
        """The same sound, with each row's share of the decoder's attention scaled by its entry's exponent."""
        bias = self._sound["sound_bias"].copy()
        bias[-window(len(attention)) :][: len(attention)] += attention
        sound = Encoded({**self._sound, "sound_bias": bias}, self.layers)
        return Reading(self._whisper, sound, self._prompt, self._start)

    def prompted(self, prompt: str) -> "Reading":
        """The same sound, as if it followed this text."""
        sound = Encoded(self._sound, self.layers)
        return Reading(self._whisper, sound, self._whisper.earlier(prompt), self._start)

    def after(self, prefixes: Sequence[Tokens]) -> list[Samples]:
        """The log probability of every token after each prefix. Ask for many at once: a call is the cost."""
        paths = [self._root + prefix for prefix in prefixes]
        self._grow(paths)
        return [self._next[path] for path in paths]

    def transcripts(self, beam: int = 1) -> list[Scored]:
        """The likeliest texts, best first, by beam search."""
        end = self._whisper.end
        live: list[tuple[float, Tokens]] = [(0.0, ())]
        done: list[tuple[float, Tokens]] = []
        while live:
            steps = [
                (score + float(row[token]), (*path, int(token)))
                for (score, path), row in zip(live, self.after([path for _, path in live]), strict=True)
                for token in self._likeliest(row, beam)
            ]
            steps = sorted(steps, reverse=True)[:beam]
            floor = max([steps[0], *done])[0] - BEAM_DEPTH
            steps = [step for step in steps if step[0] > floor]
            done += [step for step in steps if step[1][-1] == end or len(step[1]) >= self._longest]
            live = [step for step in steps if step not in done] if len(done) < beam else []
        return [Scored(self._whisper.text(path), score) for score, path in sorted(done, reverse=True)]

    def score(self, texts: Sequence[str]) -> list[float]:
        """For each text, the log probability that the clip says that and no more."""
        spellings = [self._spellings(text) for text in texts]
        full_stop = self._whisper.stops[0]
        self.after([(*tokens, full_stop) for forms in spellings for tokens in forms])
        return [float(np.logaddexp.reduce([self._whole(tokens) for tokens in forms])) for forms in spellings]

    def score_start(self, texts: Sequence[str]) -> list[float]:
        """For each text, the log probability that the clip starts with it."""
        spellings = [self._spellings(text) for text in texts]
        self.after([tokens[:-1] for forms in spellings for tokens in forms])
        return [float(np.logaddexp.reduce([self._begun(tokens) for tokens in forms])) for forms in spellings]

    def opening(self, tokens: Iterable[int]) -> Samples:
        """The log probability that the clip starts with each token. This costs nothing."""
        return self.after([()])[0][list(tokens)]

    def _likeliest(self, row: Samples, count: int) -> list[int]:
        """Only one way of closing a sentence is followed, or the beam would fill with punctuation."""
        text = row[: self._whisper.end + 1]
        near = np.flatnonzero(text > text.max() - BEAM_DEPTH)
        ranked = near[np.argsort(-text[near])[: count + len(self._whisper.stops)]].tolist()
        spare = [token for token in ranked if token in self._whisper.stops][1:]
        return [token for token in ranked if token not in spare][:count]

    def _spellings(self, text: str) -> list[Tokens]:
        text = re.sub(r"[.!?]+$", "", text.strip())
        written = dict.fromkeys([text, text[:1].upper() + text[1:]])
        forms = [self._whisper.tokens(f" {form}")[:LONGEST_TEXT] for form in written]
        openings = self.opening(form[0] for form in forms)
        return [
            form for form, fit in zip(forms, openings, strict=True) if fit > max(openings) - SPELLING_DEPTH
        ]

    def _whole(self, tokens: Tokens) -> float:
        end, stops = self._whisper.end, self._whisper.stops
        last, stopped = self.after([tokens, (*tokens, stops[0])])
        closing = np.logaddexp(last[end], np.logaddexp.reduce(last[stops]) + stopped[end])
        return self._begun(tokens) + float(closing)

    def _begun(self, tokens: Tokens) -> float:
        rows = self.after([tokens[:length] for length in range(len(tokens))])
        return float(sum(row[token] for row, token in zip(rows, tokens, strict=True)))

    def _grow(self, paths: Sequence[Tokens]) -> None:
        """Decodes whatever is new in these paths, in one call, each token seeing only those before it."""
        missing = [path for path in paths if path not in self._states]
        if not missing:
            return
        lines = {path[:length] for path in missing for length in range(1, len(path) + 1)}
        past, fresh = sorted(lines & self._states.keys()), sorted(lines - self._states.keys())
        column = {path: index for index, path in enumerate(past + fresh)}
        mask = np.full((len(fresh), len(column)), -np.inf, np.float32)
        for row, path in zip(mask, fresh, strict=True):
            row[[column[path[:length]] for length in range(1, len(path) + 1)]] = 0
        also = self._prompt + self._start[:1]
        wanted = [index for index, path in enumerate(fresh) if len(path) >= len(self._root) or path == also]
        parts = self._decoder.parts
        states = np.zeros((len(parts), len(past), self._decoder.width), np.float32)
        for index, path in enumerate(past):
            states[:, index] = self._states[path]
        results = self._decoder.run(
            {
                "embedded": self._whisper.network.embed([path[-1] for path in fresh]),
                "positions": np.array([len(path) - 1 for path in fresh], np.int64),
                "wanted": np.array(wanted, np.int64),
                "mask": mask,
                **{f"past_{part}": rows for part, rows in zip(parts, states, strict=True)},
                **self._sound,
            }
        )
        grown = np.stack([results[f"fresh_{part}"] for part in parts], axis=1)
        self._states.update(zip(fresh, grown, strict=True))
        self._next.update(zip([fresh[index] for index in wanted], results["next"], strict=True))
