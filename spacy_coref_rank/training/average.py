"""Averaging the weights of several stages of one model, which acts like an ensemble of them."""

from collections.abc import Sequence
from statistics import median

import torch
from thinc.api import Model
from torch import Tensor
from torch.nn import functional

from ..errors import CorefError
from ..model.shim import TorchShim

# Weights from different random starts have a cosine near 0, and their mean is no model at all.
_LEAST_COSINE = 0.5


def average_models(models: Sequence[Model]) -> None:
    """Give the first model the mean of all their weights."""
    if any(_layout(model) != _layout(models[0]) for model in models):
        raise CorefError("The pipelines have different networks, so they cannot be averaged.")
    for nodes in zip(*(model.walk() for model in models), strict=True):
        for name in filter(nodes[0].has_param, nodes[0].param_names):
            nodes[0].set_param(name, sum(node.get_param(name) for node in nodes) / len(nodes))
        for shims in zip(*map(_shims, nodes), strict=True):
            states = [shim.module.state_dict() for shim in shims]
            if any(_cosine(states[0], state) < _LEAST_COSINE for state in states[1:]):
                raise CorefError(
                    "The pipelines' weights are unrelated. Average only a model and those that"
                    " were continued from it with init_from."
                )
            mean = {key: torch.stack([state[key] for state in states]).mean(0) for key in states[0]}
            shims[0].create(shims[0].spec, mean)


def _shims(node: Model) -> list[TorchShim]:
    if not all(isinstance(shim, TorchShim) for shim in node.shims):
        raise CorefError(f"The weights of {node.name} are another library's; cannot average them.")
    return [shim for shim in node.shims if isinstance(shim, TorchShim)]


def _layout(model: Model) -> list[object]:
    return [
        (
            [node.get_param(name).shape for name in filter(node.has_param, node.param_names)],
            [[each.shape for each in shim.module.state_dict().values()] for shim in _shims(node)],
        )
        for node in model.walk()
    ]


def _cosine(weights: dict[str, Tensor], others: dict[str, Tensor]) -> float:
    """The median over matrices: biases and norms start alike in any run."""
    cosines = [
        functional.cosine_similarity(weight.flatten(), others[name].flatten(), dim=0).item()
        for name, weight in weights.items()
        if weight.ndim == 2
    ]
    return median(cosines or [1.0])
