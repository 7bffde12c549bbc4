"""Turning decoded mentions into what a Doc stores: clusters of tokens, and calibrated choices."""

import math
from collections import defaultdict
from typing import NamedTuple

from ..document.store import Choice, TokenRange
from .decoding import NEW, Decoded
from .mentions import Mentions

_RUNNERS_UP = 3
_EDGE = 1e-4  # keeps log odds finite


class Calibration(NamedTuple):
    """What is fitted on held-out data after training."""

    new_odds: float = 1.0  # how many times as likely as a new entity a link must be
    # Platt scaling: a line through the log odds of the links that are taken.
    slope: float = 1.0
    intercept: float = 0.0

    def __call__(self, probability: float) -> float:
        return 1 / (1 + math.exp(-self.slope * log_odds(probability) - self.intercept))


class Prediction(NamedTuple):
    clusters: list[list[TokenRange]]
    choices: dict[TokenRange, list[Choice]]


def log_odds(probability: float) -> float:
    probability = min(max(probability, _EDGE), 1 - _EDGE)
    return math.log(probability / (1 - probability))


def to_prediction(
    mentions: Mentions, decoded: Decoded, singletons: bool, calibration: Calibration
) -> Prediction:
    tokens = mentions.token_ranges
    members = defaultdict(list)
    for mention, entity in enumerate(decoded.entities):
        if mention not in decoded.repeats:
            members[entity].append(mention)
    clusters = [cluster for cluster in members.values() if len(cluster) > 1]
    if singletons:
        shown = {mentions.cores[mention] for cluster in clusters for mention in cluster}
        clusters += [
            cluster
            for cluster in members.values()
            if mentions.is_primary[cluster[0]] and mentions.cores[cluster[0]] not in shown
        ]

    def choices(mention: int) -> list[Choice]:
        options = decoded.options[mention]
        taken = options[0].probability
        calibrated = taken if options[0].antecedent == NEW else calibration(taken)
        others = options[1 : 1 + _RUNNERS_UP]
        rest = (1 - calibrated) / (sum(option.probability for option in options[1:]) or 1)
        chances = [calibrated, *(option.probability * rest for option in others)]
        return [
            Choice(None if to == NEW else tokens[decoded.repeats.get(to, to)], chance)
            for (to, _), chance in zip(options, chances, strict=False)
        ]

    return Prediction(
        [[tokens[mention] for mention in cluster] for cluster in clusters],
        {tokens[each]: choices(each) for cluster in clusters for each in cluster},
    )
