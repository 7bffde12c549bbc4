"""Clark and Manning's pair and anaphoricity networks."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ..model.mentions import Mentions
from .pairs import Pairs, in_steps, make_pairs, matrix_type, pair_width
from .parse import ParsedMentions

# A pair whose gradient is below this share of the largest is left out of the backward pass.
_NEGLIGIBLE = 1e-3


class Layers(nn.Module):
    """From the first layer's sums, through the other ReLU layers, to a score.

    Dropout has one mask a mention, not one a pair. Drawing one for each pair would cost more than
    the layers do, and this way one thinned network compares all of a mention's candidates.
    """

    def __init__(self, sizes: Sequence[int]) -> None:
        super().__init__()
        self.sizes = list(sizes)
        self.hidden = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(sizes))
        self.output = nn.Linear(sizes[-1], 1)
        self.dropout = nn.Dropout(0.0)

    def masks(self, mentions: int) -> list[Tensor]:
        """[mentions, size] for each layer, or none without dropout."""
        if not (self.training and self.dropout.p):
            return []
        weight, kept = self.output.weight, 1 - self.dropout.p
        draws = torch.rand(mentions, sum(self.sizes), device=weight.device)
        masks = (draws < kept).to(matrix_type(weight.device)) / kept
        return [mask.contiguous() for mask in masks.split(self.sizes, dim=1)]

    def represent(self, sums: Tensor, masks: list[Tensor], mentions: Tensor) -> Tensor:
        """sums [rows, first size] and the mention of each row -> [rows, last size]"""
        for depth in range(len(self.sizes)):
            sums = (self.hidden[depth - 1](sums) if depth else sums).relu()
            if masks:
                sums = sums * masks[depth].index_select(0, mentions)
        return sums

    def score(self, representations: Tensor) -> Tensor:
        # In 16 bits, close candidates would tie.
        with torch.autocast(representations.device.type, enabled=False):
            return self.output(representations.float())[:, 0]


class AnaphoricityNetwork(nn.Module):
    def __init__(self, inputs: int, *, hidden: Sequence[int]) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, hidden[0])
        self.layers = Layers(hidden)

    def forward(self, vectors: Tensor) -> Tensor:
        """[mentions, inputs] -> [mentions, 1]: the score of starting a new entity"""
        masks = self.layers.masks(len(vectors))

        def score(rows: Tensor, mentions: Tensor) -> Tensor:
            return self.layers.score(self.layers.represent(self.first(rows), masks, mentions))

        return in_steps(score, vectors, torch.arange(len(vectors), device=vectors.device))[:, None]


class PairNetwork(nn.Module):
    def __init__(self, inputs: int, *, hidden: Sequence[int], hobbs: bool) -> None:
        super().__init__()
        self.hobbs = hobbs
        # The first layer is a sum, so a mention's own part is computed once, not once a pair.
        self.anaphor = nn.Linear(inputs, hidden[0], bias=False)
        self.antecedent = nn.Linear(inputs, hidden[0], bias=False)
        self.features = nn.Linear(pair_width(hobbs), hidden[0])
        self.layers = Layers(hidden)

    def forward(self, mentions: Mentions, vectors: Tensor, candidates: np.ndarray) -> Tensor:
        """vectors [mentions, inputs], candidates [mentions, candidates] -> their scores"""
        pairs, masks = self._pairs(mentions, candidates), self.layers.masks(len(vectors))

        def score(rows: Tensor | slice, as_anaphor: Tensor, as_antecedent: Tensor) -> Tensor:
            represent = self._representer(as_anaphor, as_antecedent, masks)
            chosen = (column[rows] for column in pairs)
            return in_steps(lambda *step: self.layers.score(represent(*step)), *chosen)

        scores = _SparseBackward.apply(score, *self._own_parts(vectors))
        exists = torch.as_tensor(candidates >= 0, device=vectors.device)
        return vectors.new_zeros(candidates.shape).masked_scatter(exists, scores)

    @torch.no_grad()
    def represent(self, mentions: Mentions, vectors: Tensor, candidates: np.ndarray) -> Tensor:
        """[pairs, last size]: the last hidden layer, for the candidates that exist, row by row."""
        represent = self._representer(*self._own_parts(vectors), masks=[])
        return in_steps(represent, *self._pairs(mentions, candidates))

    def _pairs(self, mentions: Mentions, candidates: np.ndarray) -> Pairs:
        rows, columns = np.nonzero(candidates >= 0)
        parsed = ParsedMentions.of(mentions)
        return make_pairs(parsed, rows, candidates[rows, columns], hobbs=self.hobbs)

    def _own_parts(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        return in_steps(self.anaphor, vectors), in_steps(self.antecedent, vectors)

    def _representer(
        self, as_anaphor: Tensor, as_antecedent: Tensor, masks: list[Tensor]
    ) -> Callable[[Tensor, Tensor, Tensor], Tensor]:
        kind = matrix_type(as_anaphor.device)
        if not torch.is_grad_enabled():  # gradients must be summed in 32 bits
            as_anaphor, as_antecedent = as_anaphor.to(kind), as_antecedent.to(kind)

        def represent(anaphors: Tensor, antecedents: Tensor, features: Tensor) -> Tensor:
            own = as_anaphor.index_select(0, anaphors) + as_antecedent.index_select(0, antecedents)
            return self.layers.represent(own.to(kind) + self.features(features), masks, anaphors)

        return represent


class _SparseBackward(torch.autograd.Function):
    """Scores every pair without a graph, and later rebuilds it for those that have a gradient.

    A max-margin or top-pairs loss gives one to two pairs a mention at most.
    """

    @staticmethod
    def forward(context: Any, score: Callable[..., Tensor], *inputs: Tensor) -> Tensor:
        context.score = score
        context.save_for_backward(*inputs)
        return score(slice(None), *inputs)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:  # type: ignore[override]
        inputs = [each.detach().requires_grad_() for each in context.saved_tensors]
        sizes = gradient.abs()
        if sizes.any():
            rows = (sizes > _NEGLIGIBLE * sizes.max()).nonzero()[:, 0]
            with torch.enable_grad():
                context.score(rows, *inputs).backward(gradient[rows])
        return None, *(each.grad for each in inputs)
