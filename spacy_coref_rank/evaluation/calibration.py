"""Whether the probabilities of links can be taken at their word."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy
from numpy.typing import ArrayLike, NDArray
from spacy.training import Example

from . import binary
from .links import read_links

THRESHOLDS = numpy.arange(20) / 20


class Outcomes(NamedTuple):
    probabilities: NDArray[numpy.float64]  # [links]
    correct: NDArray[numpy.bool_]  # [links]: mention and antecedent are in one gold cluster
    missed: int  # gold anaphors that none of these links resolves


def link_outcomes(examples: Iterable[Example]) -> Outcomes:
    """The links that were taken and have a probability."""
    probabilities: list[float] = []
    correct: list[bool] = []
    anaphors = 0
    for example in examples:
        links = read_links(example)
        probabilities.extend(links.probabilities.values())
        correct.extend(map(links.is_right, links.probabilities))
        anaphors += len(links.entities) - len(links.key)
    missed = anaphors - sum(correct)
    return Outcomes(numpy.array(probabilities), numpy.array(correct, dtype=bool), missed)


def calibration_error(probabilities: ArrayLike, correct: ArrayLike, bins: int = 10) -> float:
    """Expected calibration error: how far accuracy is from confidence, in bins of equal width."""
    confidence = numpy.asarray(probabilities, dtype=float)
    indices = (confidence * bins).astype(int).clip(max=bins - 1)
    excess = numpy.bincount(indices, weights=confidence - numpy.asarray(correct))
    return float(abs(excess).sum() / max(len(confidence), 1))


def summarize_confidence(outcomes: Outcomes) -> dict[str, Any] | None:
    """Calibration, AUC and what each threshold keeps, as JSON; None without probabilities."""
    probabilities, correct, missed = outcomes
    if not len(probabilities):
        return None
    return {
        "links": len(probabilities),
        "calibration_error": calibration_error(probabilities, correct),
        "auc": binary.auc(probabilities, correct),
        "thresholds": [
            confusion._asdict() | confusion.score._asdict()
            for confusion in binary.by_threshold(probabilities, correct, THRESHOLDS, missed=missed)
        ],
    }
