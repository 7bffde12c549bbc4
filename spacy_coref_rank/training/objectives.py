"""Losses on a ranking, each summed over its mentions."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from ..model.ranking import Ranking
from .rewards import b_cubed_regret
from .targets import Targets

Objective = Callable[[Ranking, Targets], Tensor]


def likelihood(ranking: Ranking, targets: Targets) -> Tensor:
    """The marginal log-likelihood of all true antecedents (Durrett and Klein, 2013).

    On a teacher's labels it is the cross entropy with the teacher's distribution over entities.
    """
    weights, right, known = _tensors(ranking, targets.weights, targets.right, targets.known)
    scores = ranking.scores
    if targets.partial:
        # With no marked antecedent, an unknown candidate may be the true one. It counts as right,
        # but gets no gradient, which would only teach the model to link to unmarked spans.
        unknown = ~known & right[:, 0, :1]
        scores = torch.where(unknown, scores.detach(), scores)
        right, known = right | unknown[:, None], known | unknown
    log_probabilities = scores.masked_fill(~known, -torch.inf).log_softmax(dim=1)
    by_hypothesis = log_probabilities[:, None].masked_fill(~right, -torch.inf).logsumexp(dim=2)
    return -(weights * by_hypothesis).sum()


def max_margin(
    ranking: Ranking, targets: Targets, costs: np.ndarray, margin: float = 1.0
) -> Tensor:
    """The slack-rescaled loss of Clark and Manning (2016). costs: [mentions, 1 + candidates]"""
    judged = targets.known & targets.weights.any(axis=1, keepdims=True)
    cost, free = _tensors(ranking, costs * judged, targets.known & (costs == 0))
    best_free = ranking.scores.masked_fill(~free, -torch.inf).amax(dim=1, keepdim=True)
    return (cost * (1 + (ranking.scores - best_free) / margin).clamp(min=0)).amax(dim=1).sum()


def reward_rescaling(
    ranking: Ranking, targets: Targets, *, scale: float, margin: float = 1.0
) -> Tensor:
    """Max-margin where an action costs the B-cubed F1 that it loses, the other actions fixed.

    The paper's margin is 1. Log odds from likelihood training lie further apart, and a wider margin
    spares the model from spending its steps on shrinking them.
    """
    if not has_rewards(targets):
        return likelihood(ranking, targets)
    chosen = ranking.scores.argmax(dim=1).cpu().numpy()
    return max_margin(ranking, targets, regret_costs(ranking, targets, chosen, scale), margin)


def has_rewards(targets: Targets) -> bool:
    """Whether B-cubed is defined: the labels are complete, and have a cluster."""
    return not targets.partial and targets.entity_sizes.max(initial=0) >= 2


def regret_costs(
    ranking: Ranking, targets: Targets, chosen: np.ndarray, scale: float
) -> np.ndarray:
    """[mentions, 1 + candidates]: each action's regret, if the others are the `chosen` columns."""
    actions = ranking.actions[np.arange(len(chosen)), chosen]
    sizes = targets.entity_sizes
    regret = b_cubed_regret(ranking.candidates, actions, targets.entities, sizes)
    # One action moves the score of a long document less, so costs grow with its length.
    length = int(sizes[sizes > 1].sum()) + len(chosen)
    return regret * (scale * length)


def _tensors(ranking: Ranking, *arrays: np.ndarray) -> list[Tensor]:
    return [torch.as_tensor(array, device=ranking.scores.device) for array in arrays]
