"""The Thinc model that joins any encoder to the torch ranker."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

import torch
from spacy.tokens import Doc
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor, nn

from .ranker import Part, Parts, Ranker
from .ranking import Query, Ranking
from .shim import Spec, TorchShim

CorefModel = Model[list[Query], list[Ranking]]


def build_mention_ranker(
    encoder: Model[list[Doc], list[Floats2d]],
    finder: Part,
    mention_encoder: Part,
    pruner: Part,
    pair_scorer: Part,
    anaphoricity_scorer: Part,
    *,
    optimizer: str = "adamw",
) -> CorefModel:
    parts = Parts(finder, mention_encoder, pruner, pair_scorer, anaphoricity_scorer)
    return wrap_ranker(encoder, partial(_build, parts), optimizer=optimizer)


def wrap_ranker(
    encoder: Model[list[Doc], list[Floats2d]], build: Callable[[Spec], nn.Module], *, optimizer: str
) -> CorefModel:
    """`build` makes a module that ranks a query from its token vectors.

    In training the rankings keep their torch graph, and the callback takes a loss on them.
    """
    return Model(
        "coref_mention_ranker",
        _forward,
        init=_init,
        layers=[encoder],
        refs={"tok2vec": encoder},
        attrs={"dropout_rate": 0.0},
        shims=[TorchShim(build, optimizer=optimizer)],
    )


def _build(parts: Parts, spec: Spec) -> Ranker:
    return Ranker(spec["inputs"], parts)


def _init(model: CorefModel, X: list[Query] | None = None, Y: Any = None) -> None:
    encoder = model.layers[0]
    encoder.initialize(X=X and [query.doc for query in X])
    cast(TorchShim, model.shims[0]).create({"inputs": encoder.get_dim("nO")})


def _forward(
    model: CorefModel, queries: list[Query], is_train: bool
) -> tuple[list[Ranking], Callable]:
    shim = cast(TorchShim, model.shims[0])
    shim.set_training(is_train, model.attrs["dropout_rate"])
    encoder = model.layers[0]
    texts = [query.words if encoder.attrs.get("reads_words") else query.doc for query in queries]
    encoded, backprop_encoder = encoder(texts, is_train)
    inputs = [xp2torch(vectors, requires_grad=is_train, device=shim.device) for vectors in encoded]
    with torch.enable_grad() if is_train else torch.inference_mode():
        rankings = [shim.module(*pair) for pair in zip(queries, inputs, strict=True)]

    def backprop(loss: Tensor) -> list[Query]:
        loss.backward()
        gradients = (torch.zeros_like(each) if each.grad is None else each.grad for each in inputs)
        backprop_encoder([torch2xp(gradient, ops=model.ops) for gradient in gradients])
        return []

    return rankings, backprop
