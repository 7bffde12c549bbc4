"""The five models of the study of nominals with no head match. Each gives a pair a logit.

Each takes the anaphors' and antecedents' vectors [pairs, inputs] and the pairs' own features:
the distances first, and the similarities, if there are any, last.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .features import DISTANCE_FEATURES


class Widths(NamedTuple):
    mention: int
    features: int  # of a pair, with the similarities
    similarities: int


def _network(inputs: int, hidden: Sequence[int]) -> nn.Sequential:
    """ReLU between the layers, and dropout on the first only."""
    layers: list[nn.Module] = []
    for depth, sizes in enumerate(pairwise([inputs, *hidden])):
        layers += [nn.ReLU()] * (depth > 0) + [nn.Dropout(0.0)] * (depth == 1) + [nn.Linear(*sizes)]
    return nn.Sequential(*layers)


class PairMlp(nn.Module):
    """With no hidden layers, it is logistic regression."""

    def __init__(self, widths: Widths, *, hidden: Sequence[int]) -> None:
        super().__init__()
        self.network = _network(2 * widths.mention + widths.features, [*hidden, 1])

    def forward(self, anaphors: Tensor, antecedents: Tensor, features: Tensor) -> Tensor:
        return self.network(torch.cat([anaphors, antecedents, features], dim=1))[:, 0].float()


class TwinTowers(nn.Module):
    """The dot product of two networks. Each sees one mention, the distances and similarities."""

    def __init__(self, widths: Widths, *, hidden: Sequence[int]) -> None:
        super().__init__()
        similarities = range(widths.features - widths.similarities, widths.features)
        self.seen = [*range(DISTANCE_FEATURES), *similarities]
        self.anaphor = _network(widths.mention + len(self.seen), hidden)
        self.antecedent = _network(widths.mention + len(self.seen), hidden)

    def forward(self, anaphors: Tensor, antecedents: Tensor, features: Tensor) -> Tensor:
        seen = features[:, self.seen]
        one = self.anaphor(torch.cat([anaphors, seen], dim=1))
        other = self.antecedent(torch.cat([antecedents, seen], dim=1))
        return (one.float() * other.float()).sum(dim=1)


class Ensemble(nn.Module):
    """The two networks' scores summed or, if `gated`, their probabilities mixed by a gate."""

    def __init__(self, widths: Widths, *, hidden: Sequence[int], gated: bool) -> None:
        super().__init__()
        self.mlp = PairMlp(widths, hidden=hidden)
        self.towers = TwinTowers(widths, hidden=hidden)
        self.gate = PairMlp(widths, hidden=[]) if gated else None

    def forward(self, *inputs: Tensor) -> Tensor:
        logits = torch.stack([self.mlp(*inputs), self.towers(*inputs)])  # [2, pairs]
        if self.gate is None:
            return logits.sum(dim=0)
        gate = self.gate(*inputs)
        shares = functional.logsigmoid(torch.stack([gate, -gate]))
        yes, no = (
            (shares + functional.logsigmoid(side)).logsumexp(0) for side in (logits, -logits)
        )
        return yes - no
