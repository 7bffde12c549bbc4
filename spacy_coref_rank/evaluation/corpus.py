"""Every metric over a corpus, with intervals, in all and by genre."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from spacy.training import Example

from ..document.annotations import get_info
from ..errors import CorefError
from . import metrics
from .alignment import key_and_response
from .resampling import intervals


def score_corpus(
    examples: Sequence[Example], *, singletons: bool = False, seed: int = 0
) -> dict[str, Any]:
    """As JSON: a key for each metric, `genres`, and `documents` with counts for `paired_test`."""
    clusters = [key_and_response(example) for example in examples]
    if not any(key for key, _ in clusters):
        raise CorefError("The corpus has no clusters to score against.")
    counts = [metrics.count(*document, singletons=singletons) for document in clusters]
    infos = [get_info(example.reference) for example in examples]
    by_genre = defaultdict(list)
    for info, document in zip(infos, counts, strict=True):
        if info.get("genre"):
            by_genre[info["genre"]].append(document)
    return _estimate(counts, seed) | {
        "genres": {
            genre: {"documents": len(documents)} | _estimate(documents, seed)
            for genre, documents in sorted(by_genre.items())
        },
        "documents": [
            {**info, "conll_f": metrics.conll_f(document), "counts": document.tolist()}
            for info, document in zip(infos, counts, strict=True)
        ],
    }


def _estimate(counts: list[metrics.Counts], seed: int) -> dict[str, Any]:
    def f_scores(total: metrics.Counts) -> dict[str, float]:
        return {name: score.f for name, score in metrics.scores(total).items()}

    # One document can only be drawn as itself, which would look like certainty.
    bounds = intervals(counts, f_scores, seed=seed) if len(counts) > 1 else {}
    return {
        name: score._asdict() | {"interval": bounds.get(name)}
        for name, score in metrics.scores(metrics.total(counts)).items()
    }
