"""Measures of scored yes-or-no decisions: links taken, or a pair model's pairs.

Every function takes `scores` and boolean `labels`, both [decisions].
"""

from typing import NamedTuple

import numpy
from numpy.typing import ArrayLike, NDArray

from .metrics import Score


class Confusion(NamedTuple):
    """The outcome of saying yes to every score at or above `threshold`."""

    threshold: float
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def score(self) -> Score:
        right = self.true_positives
        return Score.of(right, right + self.false_positives, right, right + self.false_negatives)


def by_threshold(
    scores: ArrayLike, labels: ArrayLike, thresholds: ArrayLike, *, missed: int = 0
) -> list[Confusion]:
    """A confusion matrix for each threshold. `missed` positives were never given a score."""
    positives, negatives = _sorted_by_label(scores, labels)
    cuts = numpy.asarray(thresholds, dtype=float)
    return [
        Confusion(cut, len(positives) - lost, len(negatives) - refused, lost + missed, refused)
        for cut, lost, refused in zip(
            cuts.tolist(),
            positives.searchsorted(cuts).tolist(),
            negatives.searchsorted(cuts).tolist(),
            strict=True,
        )
    ]


def auc(scores: ArrayLike, labels: ArrayLike) -> float | None:
    """The area under the ROC curve, with ties as halves; None unless both labels occur."""
    positives, negatives = _sorted_by_label(scores, labels)
    if not len(positives) or not len(negatives):
        return None
    beaten = negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")
    return float(beaten.mean() / 2 / len(negatives))


def _sorted_by_label(scores: ArrayLike, labels: ArrayLike) -> tuple[NDArray, NDArray]:
    values, positive = numpy.asarray(scores, dtype=float), numpy.asarray(labels, dtype=bool)
    return numpy.sort(values[positive]), numpy.sort(values[~positive])
