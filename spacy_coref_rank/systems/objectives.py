"""The rival objectives of Clark and Manning (2016), each summed over a ranking's mentions."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..model.ranking import Ranking
from ..training.objectives import has_rewards, likelihood, max_margin, regret_costs
from ..training.targets import Targets


def all_pairs(ranking: Ranking, targets: Targets) -> Tensor:
    """Cross entropy on every pair, and on whether each mention is new."""
    right, wrong = _right_and_wrong(ranking, targets)
    return cross_entropy(ranking.scores[right], ranking.scores[wrong])


def top_pairs(ranking: Ranking, targets: Targets) -> Tensor:
    """The same, but of the pairs only on each mention's best true and best false one."""

    def tops(allowed: Tensor) -> Tensor:
        scores = ranking.scores.masked_fill(~allowed, -torch.inf)
        best = torch.cat([scores[:, 0], scores[:, 1:].max(dim=1).values])
        return best[best.isfinite()]

    right, wrong = _right_and_wrong(ranking, targets)
    return cross_entropy(tops(right), tops(wrong))


def heuristic(
    ranking: Ranking, targets: Targets, *, false_new: float, false_anaphor: float, wrong_link: float
) -> Tensor:
    """Max-margin with a fixed cost for each kind of error."""
    right = targets.right[:, 0]
    costs = np.where(right[:, :1], false_anaphor, wrong_link).repeat(right.shape[1], axis=1)
    costs[:, 0] = false_new
    return max_margin(ranking, targets, (costs * ~right).astype(np.float32))


def reinforce(ranking: Ranking, targets: Targets, *, scale: float) -> Tensor:
    """Sample an action for each mention, and weigh all its actions by their reward in that sample.

    The gradient of the expected regret is that of the expected reward less its baseline.
    """
    sampled = torch.multinomial(ranking.scores.detach().softmax(dim=1), 1)[:, 0]
    return _expected_regret(ranking, targets, sampled, scale)


def risk(ranking: Ranking, targets: Targets, *, scale: float) -> Tensor:
    """The expected B-cubed cost of each decision, where the others are the model's own best."""
    return _expected_regret(ranking, targets, ranking.scores.argmax(dim=1), scale)


def cross_entropy(positives: Tensor, negatives: Tensor, positive_weight: float = 1.0) -> Tensor:
    """Of the logits of yes-or-no decisions."""
    missed = functional.softplus(-positives).sum()
    return positive_weight * missed + functional.softplus(negatives).sum()


def judged_actions(targets: Targets) -> tuple[np.ndarray, np.ndarray]:
    """The actions known to be right and known to be wrong: [mentions, 1 + candidates]"""
    judged = targets.known & targets.weights.any(axis=1, keepdims=True)
    return judged & targets.right[:, 0], judged & ~targets.right[:, 0]


def _right_and_wrong(ranking: Ranking, targets: Targets) -> list[Tensor]:
    return [torch.as_tensor(each, device=ranking.scores.device) for each in judged_actions(targets)]


def _expected_regret(ranking: Ranking, targets: Targets, chosen: Tensor, scale: float) -> Tensor:
    if not has_rewards(targets):
        return likelihood(ranking, targets)
    costs = regret_costs(ranking, targets, chosen.cpu().numpy(), scale)
    return (ranking.scores.softmax(dim=1) * torch.as_tensor(costs, device=chosen.device)).sum()
