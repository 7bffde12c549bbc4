"""Fitting, on held-out documents, how readily a resolver links and how sure it says it is."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from spacy.training import Example

from ..errors import CorefError
from ..evaluation.calibration import Outcomes, link_outcomes
from ..model.prediction import Calibration, log_odds, to_prediction

if TYPE_CHECKING:
    from ..component import CorefRanker

_NEW_ODDS = (1.0, 0.8, 1.25, 0.64, 1.6, 0.5, 2.0, 0.4, 0.3, 0.2)  # ties go to the earliest
_NEWTON_STEPS = 25


def fit_calibration(resolver: "CorefRanker", examples: Sequence[Example]) -> Calibration:
    """Leaves the examples' predicted Docs annotated with the result."""
    docs = [example.predicted for example in examples]
    rankings = [resolver.rank([doc])[0][0] for doc in docs]

    def annotate(calibration: Calibration) -> float:
        odds = calibration.new_odds
        decoded = [resolver.decoder(each, new_odds=odds, aliases={}) for each in rankings]
        predictions = [
            to_prediction(ranking.mentions, entities, resolver.singletons, calibration)
            for ranking, entities in zip(rankings, decoded, strict=True)
        ]
        resolver.set_annotations(docs, predictions)
        return resolver.score(examples, singletons=resolver.singletons)["coref_conll_f"]

    best = max(map(Calibration, _NEW_ODDS), key=annotate)
    annotate(best)
    fitted = Calibration(best.new_odds, *_platt(link_outcomes(examples)))
    annotate(fitted)
    return fitted


def _platt(outcomes: Outcomes) -> list[float]:
    """Logistic regression on log odds, with a weak prior towards changing nothing."""
    if not len(outcomes.correct):
        raise CorefError("The pipeline makes no link in this corpus, so there is nothing to fit.")
    inputs = np.array([[log_odds(probability), 1.0] for probability in outcomes.probabilities])
    identity = np.array([1.0, 0.0])
    weights = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (chances - outcomes.correct) + weights - identity
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + np.eye(2)
        weights -= np.linalg.solve(curvature, gradient)
    return weights.tolist()
