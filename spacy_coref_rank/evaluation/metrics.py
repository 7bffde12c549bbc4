"""Coreference metrics as pure functions of clusters of hashable mentions.

They follow the CoNLL reference scorer v8.01, and LEA follows Moosavi and Strube (2016).
`count` gives one document's numerators and denominators, which add up over a corpus.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from math import comb
from typing import NamedTuple, TypeVar

import numpy
from numpy.typing import NDArray

from .assignment import best_total

Mention = TypeVar("Mention", bound=Hashable)
Clusters = Iterable[Iterable[Hashable]]
# [rows, 4]: precision's numerator and denominator, then recall's, for each of `_ROWS`.
Counts = NDArray[numpy.float64]

METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "mention", "conll")
_ROWS = ("muc", "bcub", "ceafm", "ceafe", "lea", "mention", "links", "non_links")


class Score(NamedTuple):
    """Precision, recall and F1, as fractions."""

    p: float
    r: float
    f: float

    @classmethod
    def of(cls, precise: float, predicted: float, recalled: float, expected: float) -> "Score":
        p = float(precise / predicted) if predicted else 0.0
        r = float(recalled / expected) if expected else 0.0
        return cls(p, r, 2 * p * r / (p + r) if p + r else 0.0)


def partition(
    clusters: Iterable[Iterable[Mention]], *, singletons: bool = True
) -> list[list[Mention]]:
    """Disjoint clusters: a mention that is listed twice stays where it was listed first."""
    least = 1 if singletons else 2
    seen: set[Mention] = set()
    kept = []
    for cluster in clusters:
        mentions = [mention for mention in dict.fromkeys(cluster) if mention not in seen]
        if len(mentions) >= least:
            seen.update(mentions)
            kept.append(mentions)
    return kept


def count(key: Clusters, response: Clusters, *, singletons: bool = True) -> Counts:
    """Compare one document's gold clusters (the key) with the predicted ones (the response)."""
    key = partition(key, singletons=singletons)
    response = partition(response, singletons=singletons)
    key_sizes, response_sizes = list(map(len, key)), list(map(len, response))
    entity_of = {mention: k for k, cluster in enumerate(key) for mention in cluster}
    # Every metric depends only on the clusters' sizes and on these, which are sparse.
    overlaps = Counter(
        (entity_of[mention], r)
        for r, cluster in enumerate(response)
        for mention in cluster
        if mention in entity_of
    )
    dice = {(k, r): 2 * n / (key_sizes[k] + response_sizes[r]) for (k, r), n in overlaps.items()}
    agreed = {
        "muc": overlaps.total() - len(overlaps),
        "ceafm": best_total(overlaps),
        "ceafe": best_total(dice),
        "mention": overlaps.total(),
        "links": _links(overlaps.values()),
        "non_links": _shared_non_links(overlaps),
    }
    sized = [(n, key_sizes[k], response_sizes[r]) for (k, r), n in overlaps.items()]
    recalled = agreed | _resolved(sized)
    precise = agreed | _resolved([(n, other, own) for n, own, other in sized])
    expected, predicted = _totals(key_sizes), _totals(response_sizes)
    rows = [[precise[row], predicted[row], recalled[row], expected[row]] for row in _ROWS]
    return numpy.array(rows, dtype=numpy.float64)


def total(counts: Iterable[Counts]) -> Counts:
    """The counts of a corpus, from those of its documents."""
    return sum(counts, numpy.zeros((len(_ROWS), 4)))


def scores(counts: Counts) -> dict[str, Score]:
    """Each of `METRICS`. `conll` is the mean of MUC, B-cubed and CEAF-e."""
    rows = dict(zip(_ROWS, counts.tolist(), strict=True))
    found = {name: Score.of(*row) for name, row in rows.items()}
    # BLANC leaves out a kind of pair that the key has none of.
    found["blanc"] = _mean([found[name] for name in ("links", "non_links") if rows[name][3]])
    found["conll"] = _mean([found["muc"], found["bcub"], found["ceafe"]])
    return {name: found[name] for name in METRICS}


def conll_f(counts: Counts) -> float:
    return scores(counts)["conll"].f


def _resolved(overlaps: list[tuple[int, int, int]]) -> dict[str, float]:
    """The numerators that differ by side, from (overlap, own size, other side's size)."""
    return {
        "bcub": sum(n * n / own for n, own, _ in overlaps),
        # A singleton has one link, to itself, which only another singleton shares.
        "lea": sum(
            n * (n - 1) / (own - 1) if own > 1 else other == 1 for n, own, other in overlaps
        ),
    }


def _totals(sizes: list[int]) -> dict[str, float]:
    """One side's denominators."""
    mentions, links = sum(sizes), _links(sizes)
    return {
        **dict.fromkeys(("bcub", "ceafm", "lea", "mention"), mentions),
        "muc": mentions - len(sizes),
        "ceafe": len(sizes),
        "links": links,
        "non_links": comb(mentions, 2) - links,
    }


def _links(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _shared_non_links(overlaps: Counter[tuple[int, int]]) -> int:
    """Pairs of shared mentions that neither side joins, by inclusion and exclusion."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (k, r), n in overlaps.items():
        by_key[k] += n
        by_response[r] += n
    joined = _links(by_key.values()) + _links(by_response.values()) - _links(overlaps.values())
    return comb(overlaps.total(), 2) - joined


def _mean(parts: list[Score]) -> Score:
    if not parts:
        return Score(0.0, 0.0, 0.0)
    return Score(*(sum(values) / len(parts) for values in zip(*parts, strict=True)))
