"""Clark and Manning's two scorers: of a pair of mentions, and of a mention being new."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .features import FEATURE_VALUES, pair_features
from .mentions import Mentions

_PAIRS_A_STEP = 1024
# Each feature learns from few updates; the gain lets it move as fast as the other weights.
_FEATURE_GAIN = 10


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
        as_anaphor, as_antecedent = self.anaphor(vectors), self.antecedent(vectors)
        rows, columns = np.nonzero(candidates >= 0)  # [pairs]
        antecedents = candidates[rows, columns]
        scores = vectors.new_empty(len(rows))
        for start in range(0, len(rows), _PAIRS_A_STEP):
            pairs = rows[start : start + _PAIRS_A_STEP], antecedents[start : start + _PAIRS_A_STEP]
            anaphor, antecedent, features = (
                torch.as_tensor(array, device=vectors.device)
                for array in (*pairs, pair_features(mentions, *pairs))
            )
            product = vectors.index_select(0, anaphor) * vectors.index_select(0, antecedent)
            hidden = (  # [pairs, hidden]
                self.similarity(product)
                + as_anaphor.index_select(0, anaphor)
                + as_antecedent.index_select(0, antecedent)
            ).add(
                functional.embedding_bag(features, self.features, mode="sum"), alpha=_FEATURE_GAIN
            )
            scores[start : start + _PAIRS_A_STEP] = self.rest(hidden)[:, 0]
        is_pair = torch.as_tensor(candidates >= 0, device=vectors.device)
        return vectors.new_zeros(candidates.shape).masked_scatter(is_pair, scores)


class AnaphoricityScorer(nn.Module):
    def __init__(self, inputs: int, *, hidden: Sequence[int]) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, hidden[0])
        self.rest = scoring_layers(hidden)

    def forward(self, vectors: Tensor) -> Tensor:
        """[mentions, inputs] -> [mentions, 1]: the score of starting a new entity"""
        return self.rest(self.first(vectors))
