"""The pipe's scorer, for `spacy train` and `Language.evaluate`."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.training import Example

from ..document.store import DEFAULT_PREFIX
from . import metrics
from .alignment import key_and_response


def make_scorer(
    prefix: str = DEFAULT_PREFIX, singletons: bool = False
) -> Callable[..., dict[str, float]]:
    return partial(score_clusters, prefix=prefix, singletons=singletons)


def score_clusters(
    examples: Iterable[Example],
    *,
    prefix: str = DEFAULT_PREFIX,
    singletons: bool = False,
    **kwargs: Any,
) -> dict[str, float]:
    """`coref_conll_f`, and `coref_<metric>_p`, `_r` and `_f` for each other metric.

    A gold mention whose edges fall inside a predicted token counts as a miss.
    """
    scores = metrics.scores(
        metrics.total(
            metrics.count(*key_and_response(example, prefix), singletons=singletons)
            for example in examples
        )
    )
    return {"coref_conll_f": scores.pop("conll").f} | {
        f"coref_{name}_{part}": value
        for name, score in scores.items()
        for part, value in score._asdict().items()
    }
