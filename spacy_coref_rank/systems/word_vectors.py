"""The pipeline's static word vectors, as an encoder."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..errors import CorefError


def build_word_vectors() -> Model[list[Doc], list[Floats2d]]:
    """A word with no vector gets that of its lower case or, failing that, zeros."""
    return Model("coref_word_vectors", _forward, init=_init, dims={"nO": None})


def _init(model: Model, X: list[Doc] | None = None, Y: Any = None) -> None:
    assert X, "the width comes from a sample's vocabulary"
    model.set_dim("nO", _vectors(X[0]).shape[1])


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    outputs = []
    for doc in docs:
        vectors = _vectors(doc)
        exact, lower = (vectors.find(keys=keys) for keys in doc.to_array(["ORTH", "LOWER"]).T)
        rows = exact + (exact < 0) * (lower - exact)
        outputs.append(model.ops.asarray2f(vectors.data[rows] * (rows >= 0)[:, None]))
    return outputs, lambda d_outputs: []


def _vectors(doc: Doc) -> Any:
    vectors: Any = doc.vocab.vectors
    if not vectors.shape[1] or vectors.mode != "default":
        raise CorefError(
            "This resolver needs a table of word vectors: set `vectors` in [initialize] to a"
            " pipeline that has one, such as en_core_web_md."
        )
    return vectors
