"""Narrowing a trained encoder's feed-forward layers, which are two thirds of its weights."""

from collections.abc import Iterable
from dataclasses import asdict, replace

import torch
from spacy.tokens import Doc
from torch import Tensor, nn

from ..errors import CorefError
from ..model.int8 import export_layer
from ..model.transformer import TransformerShim, require_train_extra
from ..model.words import Words

_RIDGE = 1e-3


def narrow_encoder(shim: TransformerShim, docs: Iterable[Doc], units: int) -> None:
    """Keep `units` in each layer, and refit them to stand in for the rest on these texts."""
    require_train_extra("Pruning")
    bert = shim.module
    if not 0 < units < bert.shape.feed_forward:
        raise CorefError(f"The encoder has {bert.shape.feed_forward} units a layer; keep fewer.")
    weights = bert.state_dict()
    for number, moments in enumerate(_second_moments(shim, docs)):
        widen, narrow = f"layers.{number}.widen", f"layers.{number}.narrow"
        outgoing = torch.cat([weights[f"{narrow}.weight"], weights[f"{narrow}.bias"][:, None]], 1)
        kept, refitted = _choose_units(moments, outgoing.double(), units)
        weights[f"{narrow}.weight"], weights[f"{narrow}.bias"] = refitted[:, :-1], refitted[:, -1]
        for name in f"{widen}.weight", f"{widen}.bias":
            weights[name] = weights[name][kept]
    shape = replace(bert.shape, feed_forward=units)
    shim.create(shim.spec | {"shape": asdict(shape), "layer_graph": export_layer(shape)}, weights)


@torch.no_grad()
def _second_moments(shim: TransformerShim, docs: Iterable[Doc]) -> list[Tensor]:
    """For each layer, [units + 1, units + 1]: of its units' outputs, and of a 1 for the bias."""
    size = shim.module.shape.feed_forward + 1
    sums = {layer.narrow: torch.zeros(size, size).double() for layer in shim.module.layers}

    def add(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = nn.functional.pad(inputs[0], (0, 1), value=1.0)
        sums[linear] += rows.T @ rows

    hooks = [linear.register_forward_pre_hook(add) for linear in sums]
    pieces = 0
    for window in (window for doc in docs for window in shim.windower(Words(doc))):
        inputs = torch.from_numpy(window.pieces), torch.from_numpy(window.shapes)
        shim.module(*inputs, [len(window.pieces)])
        pieces += len(window.pieces)
    for hook in hooks:
        hook.remove()
    if pieces < size:
        raise CorefError(f"Refitting needs {size:,} word pieces or more; the text has {pieces:,}.")
    return [total / pieces for total in sums.values()]


def _choose_units(moments: Tensor, outgoing: Tensor, units: int) -> tuple[Tensor, Tensor]:
    """Drop, in turn, the unit that the others best make up for (Hassibi and Stork, 1993).

    outgoing: [width, all units + 1]. Returns a mask of those kept, and their new weights.
    """
    ridge = _RIDGE * moments.diagonal().mean() * torch.eye(len(moments))
    inverse, weights = torch.linalg.inv(moments + ridge), outgoing.clone()
    is_kept = torch.ones(len(moments), dtype=torch.bool)
    for _ in range(len(moments) - 1 - units):
        losses = (weights.square().sum(dim=0) / inverse.diagonal()).masked_fill(~is_kept, torch.inf)
        unit = int(losses[:-1].argmin())
        shares = inverse[unit] / inverse[unit, unit]
        for matrix in weights, inverse:
            matrix.addr_(matrix[:, unit].clone(), shares, alpha=-1)
        is_kept[unit] = False
    return is_kept[:-1], weights[:, is_kept]
