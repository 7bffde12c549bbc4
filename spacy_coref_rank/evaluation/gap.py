"""GAP (Webster et al., 2018): does a pronoun refer to either of two names?

As in its official scorer, each name is one yes-or-no decision, and F1 is that of the yeses.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.gap import GapRow
from ..document.store import CharRange, find_prefix, get_char_clusters
from ..errors import CorefError
from .metrics import Counts, Score
from .prediction import resolve
from .resampling import intervals

# Each pronoun's row in the counts: masculine, then feminine.
_GENDERS = {"he": 0, "him": 0, "his": 0, "she": 1, "her": 1, "hers": 1}


def score_gap(nlp: Language, rows: Sequence[GapRow], *, seed: int = 0) -> dict[str, Any]:
    """As JSON: `overall`, `masculine` and `feminine` scores, and the `ratio` of the last two."""
    if not rows:
        raise CorefError("The GAP file has no passages.")
    genders = [_gender(row) for row in rows]
    counts = numpy.zeros((len(rows), 2, 4))  # [passages, genders, `Score.of`'s arguments]
    docs = resolve(nlp, (row.text for row in rows), len(rows))
    for passage, gender, row, doc in zip(counts, genders, rows, docs, strict=True):
        cluster = _cluster_of(row.pronoun, doc)
        for name, expected in (row.a, row.a_coref), (row.b, row.b_coref):
            linked = any(_nested(name, mention) for mention in cluster)
            passage[gender] += linked and expected, linked, linked and expected, expected
    bounds = intervals(counts, _statistics, seed=seed)
    ratio = _statistics(counts.sum(0))["ratio"]
    return {
        **{
            name: score._asdict() | {"interval": bounds[name]}
            for name, score in _scores(counts.sum(0)).items()
        },
        "ratio": {
            "value": None if math.isnan(ratio) else ratio,
            "interval": None if math.isnan(bounds["ratio"][0]) else bounds["ratio"],
        },
        "passages": len(rows),
    }


def _gender(row: GapRow) -> int:
    pronoun = row.text[slice(*row.pronoun)]
    if pronoun.lower() not in _GENDERS:
        raise CorefError(f"{row.id}: {pronoun!r} is not one of {', '.join(_GENDERS)}.")
    return _GENDERS[pronoun.lower()]


def _cluster_of(pronoun: CharRange, doc: Doc) -> list[CharRange]:
    clusters = get_char_clusters(doc, find_prefix(doc))
    return next((cluster for cluster in clusters if pronoun in cluster), [])


def _nested(first: CharRange, second: CharRange) -> bool:
    """Whether either lies inside the other: GAP marks bare names, systems mark whole phrases."""
    return (min(first[0], second[0]), max(first[1], second[1])) in (first, second)


def _scores(total: Counts) -> dict[str, Score]:
    return {
        "overall": Score.of(*total.sum(0)),
        "masculine": Score.of(*total[0]),
        "feminine": Score.of(*total[1]),
    }


def _statistics(total: Counts) -> dict[str, float]:
    f = {name: score.f for name, score in _scores(total).items()}
    return f | {"ratio": f["feminine"] / f["masculine"] if f["masculine"] else math.nan}
