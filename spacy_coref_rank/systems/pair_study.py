"""Tuning and scoring a model's yes-or-no decisions on its candidate pairs."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from spacy.training import Example

from ..errors import CorefError
from ..evaluation.binary import Confusion, auc, by_threshold
from ..model.ranking import Query
from ..training.targets import make_targets
from .objectives import judged_actions

if TYPE_CHECKING:
    from ..component import CorefRanker

_THRESHOLDS = "pair_thresholds"  # in the pipe's cfg
_CURVE = np.arange(-8, 8.5, 0.5)  # log odds


class ScoredPairs(NamedTuple):
    scores: np.ndarray  # [pairs]: the log odds of the link against a new entity
    labels: np.ndarray  # [pairs]

    def downsampled(self, negatives: float) -> "ScoredPairs":
        """All true pairs and a share of the rest: the same for every model with these pairs."""
        kept = self.labels | (np.random.default_rng(0).random(len(self.labels)) < negatives)
        return ScoredPairs(self.scores[kept], self.labels[kept])


def score_pairs(resolver: "CorefRanker", examples: Iterable[Example]) -> ScoredPairs:
    scores, labels = [], []
    for example in examples:
        (ranking,) = resolver.model.predict([Query(example.predicted)])
        if len(ranking.mentions):
            targets = make_targets(example, ranking, resolver.prefix)
            right, wrong = (actions[:, 1:] for actions in judged_actions(targets))
            log_odds = (ranking.scores[:, 1:] - ranking.scores[:, :1]).cpu().numpy()
            scores.append(log_odds[right | wrong])
            labels.append(right[right | wrong])
    if not any(each.any() for each in labels):
        raise CorefError("None of the model's candidate pairs in this corpus corefers.")
    return ScoredPairs(np.concatenate(scores), np.concatenate(labels))


def tune_thresholds(
    resolver: "CorefRanker", pairs: ScoredPairs, negatives: float
) -> dict[str, float]:
    """Keep two thresholds in the resolver, which links by the second from now on.

    For downsampled pairs it is the one with the best F1. For all pairs it is the one that says
    yes as often as the labels do.
    """
    sample = pairs.downsampled(negatives)
    confusions = by_threshold(*sample, sample.scores[sample.labels])
    thresholds = {
        "downsampled": max(confusions, key=lambda confusion: confusion.score.f).threshold,
        "all": float(np.sort(pairs.scores)[-pairs.labels.sum()]),
    }
    calibration = resolver.calibration._replace(new_odds=math.exp(thresholds["all"]))
    resolver.cfg["calibration"] = calibration._asdict()
    resolver.cfg[_THRESHOLDS] = thresholds | {"negatives": negatives}
    return thresholds


def evaluate_pairs(resolver: "CorefRanker", examples: Iterable[Example]) -> dict[str, Any]:
    """As JSON, for `downsampled` and `all` pairs: scores at the tuned threshold and at others."""
    if _THRESHOLDS not in resolver.cfg:
        raise CorefError("A pipeline has no thresholds yet. Run `coref-rank tune-pairs` on it.")
    tuned, pairs = resolver.cfg[_THRESHOLDS], score_pairs(resolver, examples)
    return {
        name: _describe(by_threshold(*chosen, [tuned[name]])[0])
        | {"auc": auc(*chosen), "curve": list(map(_describe, by_threshold(*chosen, _CURVE)))}
        for name, chosen in {
            "downsampled": pairs.downsampled(tuned["negatives"]),
            "all": pairs,
        }.items()
    }


def _describe(confusion: Confusion) -> dict[str, Any]:
    return confusion._asdict() | confusion.score._asdict()
