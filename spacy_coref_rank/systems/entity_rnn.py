"""Wiseman, Rush and Shieber (2016): a recurrent state for each cluster adds a global score."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import rnn

from ..errors import CorefError
from ..model.ranker import Ranker
from ..model.ranking import Ranking
from ..model.shim import Spec
from ..model.wrapper import CorefModel
from ..training.objectives import Objective
from ..training.targets import NONE, Targets
from .second_stage import second_stage


@dataclass
class HistoryRanking(Ranking):
    """In training, `scores` are only local: the history comes with the labels."""

    # From each mention's entity [mentions] to the global scores [mentions, 1 + candidates].
    global_scores: Callable[[np.ndarray], Tensor] | None = None


def with_true_history(ranking: Ranking, targets: Targets, *, objective: Objective) -> Tensor:
    """`objective`, on the scores that the states of the true clusters give."""
    if not isinstance(ranking, HistoryRanking) or ranking.global_scores is None:
        raise CorefError("TrueHistory.v1 is the objective of spacy_coref_rank.EntityRnn.v1 only.")
    alone = len(targets.entity_sizes) + np.arange(len(targets.entities))
    entities = np.where(targets.entities == NONE, alone, targets.entities)
    scores = ranking.scores + ranking.global_scores(entities)
    return objective(replace(ranking, scores=scores), targets)


def build_entity_rnn(
    ranker: CorefModel, *, start_from: str | None = None, width: int = 200, rate_scale: float = 1.0
) -> CorefModel:
    """rate_scale: The recurrent part's learning rate, as a multiple of the optimizer's."""
    build = partial(EntityRnn, width=width)
    return second_stage(ranker, build, _describe, start_from=start_from, rate_scale=rate_scale)


def _describe(ranker: Ranker) -> Spec:
    return {"inputs": ranker.mention_encoder.width}


class EntityRnn(nn.Module):
    def __init__(self, spec: Spec, *, width: int) -> None:
        super().__init__()
        self.mention = nn.Linear(spec["inputs"], width)
        self.lstm = nn.LSTM(width, width)
        self.dropout = nn.Dropout(0.0)
        self.query = nn.Linear(width, width)
        self.new_hidden = nn.Linear(2 * width, width)
        self.new_output = nn.Linear(width, 1)
        for weight in (*self.query.parameters(), *self.new_output.parameters()):
            nn.init.zeros_(weight)  # it starts as the mention ranker

    def forward(self, ranker: Ranker, local: Ranking) -> Ranking:
        inputs = self.mention(local.vectors).tanh()  # [mentions, width]
        if self.training:
            scorer = partial(self.global_scores, inputs, local.candidates)
            return HistoryRanking(**vars(local), global_scores=scorer)
        return replace(local, scores=self._greedy_scores(inputs, local))

    def global_scores(self, inputs: Tensor, candidates: np.ndarray, entities: np.ndarray) -> Tensor:
        """All at once, given each mention's entity: [mentions, 1 + candidates]"""
        places = np.arange(len(entities))
        order = np.argsort(entities, kind="stable")
        keys = (entities * len(places) + places)[order]

        def latest(wanted: np.ndarray) -> Tensor:
            """Each entity's last mention before this row's, counted from 1; 0 if it has none."""
            at = np.searchsorted(keys, wanted * len(places) + places[:, None]) - 1
            found = np.where((at >= 0) & (entities[order[at]] == wanted), order[at] + 1, 0)
            return torch.as_tensor(found, device=inputs.device)

        sizes = np.unique(entities, return_counts=True)[1].tolist()
        states = functional.pad(self._states(inputs, order, sizes), (0, 0, 1, 0))
        changes = states[1:] - states[latest(entities[:, None])[:, 0]]
        totals = changes.cumsum(dim=0) - changes  # of all clusters' states, before each mention
        products = self.query(inputs) @ self.dropout(states).T  # [mentions, 1 + mentions]
        links = products.gather(1, latest(entities[candidates]))
        return torch.cat([self._new_scores(inputs, totals, places[:, None]), links], dim=1)

    def _states(self, inputs: Tensor, order: np.ndarray, sizes: list[int]) -> Tensor:
        """[mentions, width]: the state of each mention's cluster once it has joined."""
        clusters = torch.as_tensor(order, device=inputs.device).split(sizes)
        packed = rnn.pack_sequence(list(clusters), enforce_sorted=False)
        states, _ = self.lstm(packed._replace(data=inputs[packed.data]))
        return states.data[packed.data.argsort()]

    def _greedy_scores(self, inputs: Tensor, local: Ranking) -> Tensor:
        """One mention at a time, each joining the cluster that scores best."""
        scores, queries = local.scores.clone(), self.query(inputs)
        states, cells = torch.zeros_like(inputs), torch.zeros_like(inputs)  # by cluster
        total = torch.zeros_like(inputs[0])
        clusters = np.arange(len(inputs))
        for mention, candidates in enumerate(local.candidates):
            scores[mention, :1] += self._new_scores(inputs[mention], total, np.array([mention]))
            scores[mention, 1:] += states[clusters[candidates]] @ queries[mention]
            if column := int(scores[mention].argmax()):
                clusters[mention] = clusters[candidates[column - 1]]
            own = slice(clusters[mention], clusters[mention] + 1)
            state, cells[own] = torch.lstm_cell(
                inputs[mention, None], (states[own], cells[own]), *self.lstm.parameters()
            )
            total += (state - states[own])[0]
            states[own] = state
        return scores

    def _new_scores(self, inputs: Tensor, totals: Tensor, places: np.ndarray) -> Tensor:
        """The sum of states is divided by the mentions so far, so that any length will do."""
        means = totals / torch.as_tensor(places + 1, device=inputs.device)
        return self.new_output(self.new_hidden(torch.cat([inputs, means], dim=-1)).tanh())
