"""The losses that teach the model to find mentions and to type them."""

import torch
from torch import Tensor
from torch.nn import functional

from ..model.ranking import Ranking
from .targets import NONE, Targets

_TYPE_WEIGHT = 0.3


def mention_loss(ranking: Ranking, targets: Targets) -> Tensor:
    loss = ranking.scores.new_zeros(())
    if ranking.span_logits is not None:
        loss = loss + _span_loss(ranking.span_logits, targets)
    if ranking.type_logits is not None:
        types = torch.as_tensor(targets.types, device=loss.device)
        loss = loss + _TYPE_WEIGHT * functional.cross_entropy(
            ranking.type_logits, types, ignore_index=NONE, reduction="sum"
        )
    return loss


def _span_loss(logits: Tensor, targets: Targets) -> Tensor:
    """logits: [words, lengths]"""
    if targets.partial:  # positives alone would teach it that everything is a mention
        return logits.new_zeros(())
    first, last = targets.spans.T
    fits = last - first < logits.shape[1]
    truth = torch.zeros_like(logits)
    probabilities = torch.as_tensor(targets.span_probabilities[fits], device=logits.device)
    truth[first[fits], (last - first)[fits]] = probabilities
    return functional.binary_cross_entropy_with_logits(
        logits.clamp(min=-1e4), truth, reduction="sum"
    )
