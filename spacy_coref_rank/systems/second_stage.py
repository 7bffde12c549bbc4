"""The Thinc model of a system that rescores what a mention ranker has scored."""

from collections.abc import Callable
from typing import Any, cast

import torch
from thinc.api import Model
from torch import nn

from .. import saving
from ..model.ranker import Ranker
from ..model.ranking import Query, Ranking
from ..model.shim import Spec, TorchShim
from ..model.wrapper import CorefModel


def second_stage(
    ranker: CorefModel,
    build: Callable[[Spec], nn.Module],
    describe: Callable[[Ranker], Spec],
    *,
    start_from: str | None,
    rate_scale: float = 1.0,
) -> CorefModel:
    """`build` makes a module from what `describe` says of the ranker's. It maps that module and
    its ranking to a new ranking. The two are trained together.

    start_from: A saved pipeline with the ranker's weights. Only `initialize` reads it.
    """
    shim = TorchShim(build, optimizer=ranker.shims[0].cfg["optimizer"], rate_scale=rate_scale)
    shim.cfg.update(describe=describe, start_from=start_from)
    return Model(
        "coref_second_stage",
        _forward,
        init=_init,
        layers=[ranker],
        attrs={"dropout_rate": 0.0},
        shims=[shim],
    )


def _init(model: CorefModel, X: list[Query] | None = None, Y: Any = None) -> None:
    ranker, shim = model.layers[0], _shim(model)
    if shim.cfg["start_from"] and X:
        saving.load_start(ranker, shim.cfg["start_from"], X[0].doc.vocab.lang)
    else:
        ranker.initialize(X=X)
    shim.create(shim.cfg["describe"](_shim(ranker).module))


def _forward(
    model: CorefModel, queries: list[Query], is_train: bool
) -> tuple[list[Ranking], Callable]:
    ranker, shim = model.layers[0], _shim(model)
    shim.set_training(is_train, model.attrs["dropout_rate"])
    local, backprop = ranker(queries, is_train)
    with torch.set_grad_enabled(is_train):
        rankings = [
            shim.module(_shim(ranker).module, each) if len(each.mentions) else each
            for each in local
        ]
    return rankings, backprop


def _shim(model: Model) -> TorchShim:
    return cast(TorchShim, model.shims[0])
