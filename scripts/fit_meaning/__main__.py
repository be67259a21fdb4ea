"""Fits both models, with and without the sentence encoder. It needs ../shared/data, and a few minutes.

uv run --group scripts python -m scripts.fit_meaning [attempts] [commands]
"""

import argparse
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from scripts.fit_meaning import attempts, commands
from scripts.fit_meaning.attempts import AttemptExample
from scripts.fit_meaning.commands import CommandExample
from voicegm.embedding import ENCODER, load_encoder
from voicegm.interpret.classifier import Classifier
from voicegm.interpret.intent import Input, weights_name
from voicegm.interpret.meaning import Embedder
from voicegm.store import models


@dataclass(frozen=True)
class Recipe:
    examples: Callable[[], Iterable[AttemptExample | CommandExample]]
    estimator: LogisticRegression | MLPClassifier
    fewest: int
    """A feature is left out unless this many examples have it."""
    gain: float
    """The embedding is scaled by this, which sets how much it weighs against the named features."""


MODELS = {
    # Attempts are made up, and a network would learn their frames by heart.
    "attempts": Recipe(attempts.examples, LogisticRegression(C=0.25, solver="liblinear"), 15, 3.0),
    "commands": Recipe(
        commands.examples,
        MLPClassifier(80, alpha=0.03, max_iter=14, learning_rate_init=0.003, random_state=0),
        4,
        8.0,
    ),
}


def fit(recipe: Recipe, given: Sequence[Input], labels: Sequence[str]) -> Classifier:
    vectoriser = CountVectorizer(analyzer=list, binary=True, min_df=recipe.fewest, dtype=np.float32)
    features = vectoriser.fit_transform([each.features for each in given])
    embeddings = recipe.gain * np.array([each.embedding for each in given], np.float32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = clone(recipe.estimator).fit(sparse.hstack([features, embeddings], format="csr"), labels)
    if isinstance(fitted, MLPClassifier):
        layers = [np.vstack(layer) for layer in zip(fitted.coefs_, fitted.intercepts_, strict=True)]
    else:
        # scikit-learn scores only the second of two labels, so the first one's scores are zero.
        layers = [np.pad(np.vstack([fitted.coef_.T, fitted.intercept_]), [(0, 0), (1, 0)])]
    layers[0][features.shape[1] : -1] *= recipe.gain
    rows = {feature: row for row, feature in enumerate(vectoriser.get_feature_names_out())}
    return Classifier(fitted.classes_.tolist(), rows, layers)


def build(model: str, encoder: Embedder) -> None:
    examples = list(MODELS[model].examples())
    for embedder in (None, encoder):
        name = weights_name(model, embedded=embedder is not None)
        given = [each.given(embedder) for each in examples]
        classifier = fit(MODELS[model], given, [each.label for each in examples])
        classifier.save(name)
        print(f"{name}: {len(examples)} examples, {len(classifier.rows)} features", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=[*MODELS])
    arguments = parser.parse_args()
    encoder = cache(load_encoder(models.ensure(ENCODER)))
    for model in arguments.models:
        build(model, encoder)


if __name__ == "__main__":
    main()
