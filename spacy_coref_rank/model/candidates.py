"""Choosing a bounded number of candidate antecedents for each mention."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .features import BUCKETS, bucket
from .mentions import Mentions

_MENTIONS_A_STEP = 128


class CandidatePruner(nn.Module):
    """The `best` of the last `reach` mentions by a bilinear score (Lee et al., 2018), and the
    last `matching` mentions with the same words or head, however far back they are."""

    def __init__(self, inputs: int, *, best: int, reach: int, matching: int) -> None:
        super().__init__()
        self.best, self.reach, self.matching = best, reach, matching
        self.query = nn.Linear(inputs, inputs)
        # Until it has learned better, it prefers what is near.
        self.distance = nn.Parameter(torch.linspace(1.0, -2.0, BUCKETS))

    def forward(self, mentions: Mentions, vectors: Tensor) -> tuple[np.ndarray, Tensor]:
        """[mentions, inputs] -> candidates (-1 for none) and scores, [mentions, candidates]."""
        queries = self.query(vectors) * vectors.shape[1] ** -0.5
        priors = functional.logsigmoid(mentions.logits)
        places = np.arange(len(mentions))[:, None]
        with torch.no_grad():
            steps = range(0, len(mentions), _MENTIONS_A_STEP)
            near = np.concatenate([self._best(at, queries, vectors, priors) for at in steps])
        far = [
            previous_matches(keys, self.matching)
            for keys in (mentions.text_keys, mentions.head_keys)
        ]
        candidates = distinct(np.concatenate([near, *far], axis=1))
        chosen = torch.as_tensor(candidates.clip(min=0), device=vectors.device)
        distances = torch.as_tensor(bucket(places - candidates), device=vectors.device)
        # Filled in place: results kept between the large temporaries would fragment the heap.
        scores = self.distance[distances] + priors[chosen] + priors[:, None]
        for start in range(0, len(mentions), _MENTIONS_A_STEP):
            rows = slice(start, start + _MENTIONS_A_STEP)
            antecedents = functional.embedding(chosen[rows], vectors)  # [step, candidates, inputs]
            scores[rows] += (queries[rows, None] @ antecedents.mT)[:, 0]
        return candidates, scores

    def _best(self, start: int, queries: Tensor, vectors: Tensor, priors: Tensor) -> np.ndarray:
        first, end = max(0, start - self.reach), min(len(vectors), start + _MENTIONS_A_STEP)
        places = np.arange(start, end)[:, None]
        distances = places - np.arange(first, end)  # [step, reach + step]
        scores = torch.addmm(priors[first:end], queries[start:end], vectors[first:end].T)
        ranked = scores.cpu().numpy() + self.distance.cpu().numpy()[bucket(distances)]
        ranked[(distances <= 0) | (distances > self.reach)] = -np.inf
        count = min(self.best, len(vectors))
        best = first + np.argpartition(-ranked, count - 1, axis=1)[:, :count]
        return np.where(best < places, best, -1)


def previous_matches(keys: np.ndarray, count: int) -> np.ndarray:
    """[mentions] -> [mentions, count]: the nearest earlier mentions with the same key, or -1."""
    order = np.argsort(keys, kind="stable")
    previous = np.full((len(keys), count), -1)
    for back in range(1, count + 1):
        later, earlier = order[back:], order[:-back]
        previous[later, back - 1] = np.where(keys[later] == keys[earlier], earlier, -1)
    return previous


def distinct(candidates: np.ndarray) -> np.ndarray:
    """Each row's candidates once, the nearest first."""
    ordered = -np.sort(-candidates, axis=1)
    ordered[:, 1:][ordered[:, 1:] == ordered[:, :-1]] = -1
    return ordered
