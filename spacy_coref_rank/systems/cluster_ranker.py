"""The cluster ranker of Clark and Manning (ACL 2016): merge clusters, the easiest first."""

from dataclasses import replace
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from ..errors import CorefError
from ..model.ranker import Ranker
from ..model.ranking import Ranking
from ..model.shim import Spec
from ..model.wrapper import CorefModel
from .networks import PairNetwork
from .second_stage import second_stage


def build_cluster_ranker(
    ranker: CorefModel, *, start_from: str | None = None, margin: float = 1.5, best: int = 5
) -> CorefModel:
    """margin, best: A mention may merge through its `best` candidates, of those that the mention
    ranker scores no more than `margin` below a new entity.
    """
    build = partial(ClusterRanker, margin=margin, best=best)
    return second_stage(ranker, build, _describe, start_from=start_from)


def _describe(ranker: Ranker) -> Spec:
    if not isinstance(ranker.pair_scorer, PairNetwork):
        raise CorefError("The cluster ranker pools the layers of spacy_coref_rank.PairNetwork.v1.")
    return {"pair_width": ranker.pair_scorer.layers.sizes[-1]}


class ClusterRanker(nn.Module):
    """A merge scores as its best link does, plus a term from all the scored pairs that it joins."""

    def __init__(self, spec: Spec, *, margin: float, best: int) -> None:
        super().__init__()
        self.margin, self.best = margin, best
        self.merge = nn.Linear(2 * spec["pair_width"], 1)
        for weight in self.merge.parameters():  # it starts as the mention ranker
            nn.init.zeros_(weight)

    def forward(self, ranker: Ranker, local: Ranking) -> Ranking:
        assert isinstance(ranker.pair_scorer, PairNetwork) and local.vectors is not None
        pairs = ranker.pair_scorer.represent(local.mentions, local.vectors, local.candidates)
        rows, columns, pooled = self._roll_out(local, _Clusters(local.candidates, pairs))
        scores = torch.full_like(local.scores, -torch.inf)
        scores[:, 0] = local.scores[:, 0]
        if rows:
            merges = self.merge(torch.as_tensor(np.stack(pooled), device=scores.device))[:, 0]
            scores[rows, columns] = local.scores[rows, columns] + merges
        return replace(local, scores=scores)

    def _roll_out(
        self, local: Ranking, clusters: "_Clusters"
    ) -> tuple[list[int], list[int], list[np.ndarray]]:
        """Take the best merges in turn. Returns each merge considered: row, column and input."""
        scores, actions = local.scores.detach().cpu().numpy(), local.actions
        leads = scores - scores[:, :1]  # over starting a new entity
        leads[:, 0] = -np.inf
        ranked = np.argsort(-leads, axis=1)[:, : self.best]
        weight, bias = (each.detach().cpu().numpy()[0] for each in self.merge.parameters())
        rows, columns, pooled = [], [], []
        for mention in np.argsort(-leads.max(axis=1), kind="stable").tolist():
            through: dict[int, int] = {}  # each cluster's best column
            for column in ranked[mention][leads[mention, ranked[mention]] > -self.margin].tolist():
                through.setdefault(clusters.ids[actions[mention, column]], column)
            chosen, best_lead = None, 0.0
            for other, column in through.items():
                rows.append(mention)
                columns.append(column)
                pooled.append(clusters.pool(clusters.ids[mention], other))
                if (lead := leads[mention, column] + pooled[-1] @ weight + bias) > best_lead:
                    chosen, best_lead = other, lead
            if chosen is not None:
                clusters.merge(clusters.ids[mention], chosen)
        return rows, columns, pooled


class _Clusters:
    def __init__(self, candidates: np.ndarray, pairs: Tensor) -> None:
        """pairs: [pairs, width], for the candidates that exist, row by row."""
        self.candidates, self.pairs = candidates, pairs.cpu().numpy()
        self.pair_numbers = (candidates >= 0).cumsum().reshape(candidates.shape) - 1
        self.ids = np.append(np.arange(len(candidates)), -1)  # the last is for missing candidates
        self.members = {mention: [mention] for mention in range(len(candidates))}

    def pool(self, one: int, other: int) -> np.ndarray:
        """[2 * width]: the maximum and the mean over the pairs between two clusters."""
        between = self.pairs[np.append(self._pairs_from(one, other), self._pairs_from(other, one))]
        return np.append(between.max(axis=0), between.mean(axis=0))

    def merge(self, one: int, other: int) -> None:
        smaller, larger = sorted((one, other), key=lambda cluster: len(self.members[cluster]))
        self.ids[self.members[smaller]] = larger
        self.members[larger] += self.members.pop(smaller)

    def _pairs_from(self, anaphors: int, antecedents: int) -> np.ndarray:
        rows = self.members[anaphors]
        return self.pair_numbers[rows][self.ids[self.candidates[rows]] == antecedents]
