"""Clark and Manning's two scorers: of a pair of mentions, and of a mention being new."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .features import FEATURE_VALUES, pair_features
from .mentions import Mentions

_MENTIONS_A_STEP = 128


def scoring_layers(sizes: Sequence[int]) -> nn.Sequential:
    """From the first layer's sums, through the other ReLU layers, to a score."""
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise([*sizes, 1]):
        layers += [nn.ReLU(), nn.Linear(inputs, outputs)]
    return nn.Sequential(*layers)


class PairScorer(nn.Module):
    def __init__(self, inputs: int, *, hidden: Sequence[int]) -> None:
        super().__init__()
        # The first layer is a sum, so a mention's own part is computed once, not once a pair.
        self.anaphor = nn.Linear(inputs, hidden[0])
        self.antecedent = nn.Linear(inputs, hidden[0], bias=False)
        self.similarity = nn.Linear(inputs, hidden[0], bias=False)
        self.features = nn.Parameter(torch.empty(FEATURE_VALUES, hidden[0]))
        nn.init.normal_(self.features, std=0.02)
        self.rest = scoring_layers(hidden)

    def forward(self, mentions: Mentions, vectors: Tensor, candidates: np.ndarray) -> Tensor:
        """vectors [mentions, inputs], candidates [mentions, candidates] -> their scores"""
        # Features learn from few updates each; the factor lets them move as fast as the rest.
        table = 10 * self.features
        as_antecedent = self.antecedent(vectors)
        anaphors = np.arange(len(mentions))[:, None]
        candidates = candidates.clip(min=0)
        scores = []
        for start in range(0, len(mentions), _MENTIONS_A_STEP):
            rows = slice(start, start + _MENTIONS_A_STEP)
            chosen, features = (
                torch.as_tensor(array, device=vectors.device)
                for array in (
                    candidates[rows],
                    pair_features(mentions, anaphors[rows], candidates[rows]),
                )
            )
            hidden = (  # [step, candidates, hidden]
                self.similarity(vectors[rows, None] * functional.embedding(chosen, vectors))
                + self.anaphor(vectors[rows, None])
                + functional.embedding(chosen, as_antecedent)
                + functional.embedding_bag(features.flatten(0, 1), table, mode="sum").unflatten(
                    0, chosen.shape
                )
            )
            scores.append(self.rest(hidden)[:, :, 0])
        return torch.cat(scores)


class AnaphoricityScorer(nn.Module):
    def __init__(self, inputs: int, *, hidden: Sequence[int]) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, hidden[0])
        self.rest = scoring_layers(hidden)

    def forward(self, vectors: Tensor) -> Tensor:
        """[mentions, inputs] -> [mentions, 1]: the score of starting a new entity"""
        return self.rest(self.first(vectors))
