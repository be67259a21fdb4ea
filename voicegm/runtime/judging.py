"""Judges single cases with the hearing and judging code of live play."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from voicegm.core.errors import UserError
from voicegm.core.speech import Expectation, Heard
from voicegm.core.verdict import Verdict
from voicegm.decision.cases import situation_for, verdict_on
from voicegm.embedding import ENCODER, LocalEmbedder
from voicegm.games.registry import GAMES
from voicegm.interpret.names import LONGEST_NAME
from voicegm.language.normalise import words
from voicegm.language.rude import clean
from voicegm.store import models
from voicegm.store.settings import load_settings

if TYPE_CHECKING:
    from voicegm.hearing.engines.loading import Engines

LONGEST_TEXT = 2000
MOST_PLAYERS = max(box.seats[-1] for box in GAMES.values())


class _BadCase(UserError):
    """Spoils one case. Any other UserError, such as a broken model, ends the run."""


class Judge:
    def __init__(self, folder: Path, vosk_model: Path | None) -> None:
        self._folder = folder
        self._vosk_model = vosk_model
        self._embedder = LocalEmbedder()

    def line(self, number: int, line: bytes) -> dict[str, str]:
        try:
            verdict = self._judge(_parse(line))
        except _BadCase as error:
            return {"verdict": "error", "heard": "", "reason": f"line {number}: {error}"}
        return {"verdict": verdict.kind, "heard": clean(verdict.heard), "reason": clean(verdict.reason)}

    def _judge(self, case: Mapping[str, object]) -> Verdict:
        game = case.get("game")
        if not isinstance(game, str) or game not in GAMES:
            raise _BadCase(f'"game" must be one of {", ".join(GAMES)}')
        box = GAMES[game]
        try:
            referee = box.case(case)
        except UserError as error:
            raise _BadCase(error) from error
        players = case.get("players", [])
        if not isinstance(players, list) or not all(
            isinstance(each, str) and words(each) for each in players
        ):
            raise _BadCase('"players" must be a list of names in quotes')
        if len(players) > MOST_PLAYERS or any(len(each) > LONGEST_NAME for each in players):
            raise _BadCase(f'"players" takes up to {MOST_PLAYERS} names of up to {LONGEST_NAME} characters')
        match case.get("text"), case.get("audio"):
            case str(text), None if len(text) <= LONGEST_TEXT:
                situation = situation_for(referee, players, box, text)
                heard: Iterable[Heard] = [Heard.exactly(text)]
            case None, str(audio):
                situation = situation_for(referee, players, box)
                heard = self._hear(self._folder / audio, situation.expectation())
            case _:
                raise _BadCase(
                    f'give either "text" (up to {LONGEST_TEXT} characters) or "audio", as a string'
                )
        return verdict_on(heard, situation, self._embedder)

    def _hear(self, path: Path, expectation: Expectation) -> Iterable[Heard]:
        from voicegm.devices.recording import read_audio
        from voicegm.hearing.listener import follow_clip

        try:
            samples = read_audio(path)
        except UserError as error:
            raise _BadCase(error) from error
        return follow_clip(self._engines, samples, expectation)

    @cached_property
    def _engines(self) -> Engines:
        return open_engines(self._vosk_model)


def open_engines(vosk_model: Path | None) -> Engines:
    """The recognisers, in this process."""
    from voicegm.hearing.engines.loading import fetch_whisper, prepare_models
    from voicegm.runtime.optional_models import absence, wanted

    chosen = vosk_model or load_settings(tuple(GAMES.values())).vosk_model
    fetch_whisper(chosen)
    # Work on recordings is not worth a download of voices to speak with or to tell apart.
    for name in {models.VOSK, ENCODER}.intersection(wanted("system", chosen)):
        try:
            models.ensure(name)
        except models.ModelUnavailable:
            print(absence(name), file=sys.stderr)
    return prepare_models(chosen).load()


def _parse(line: bytes) -> Mapping[str, object]:
    try:
        case = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise _BadCase("not UTF-8 text") from error
    except (ValueError, RecursionError) as error:
        raise _BadCase(f"not JSON: {error}") from error
    if not isinstance(case, dict):
        raise _BadCase("a case must be a JSON object")
    return case
