"""How clusters are kept in `doc.spans`, the only store that survives every kind of saving."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span, SpanGroup

DEFAULT_PREFIX = "coref_clusters"
MARK = "coref_ranker"

TokenRange = tuple[int, int]  # start, and end exclusive


class Choice(NamedTuple):
    """One way to resolve a mention: to an antecedent's entity, or (None) as a new entity."""

    antecedent: TokenRange | None
    probability: float


def set_clusters(
    doc: Doc,
    clusters: Iterable[Iterable[TokenRange]],
    *,
    prefix: str = DEFAULT_PREFIX,
    choices: Mapping[TokenRange, Sequence[Choice]] | None = None,
) -> None:
    """Replace the clusters under `prefix`, numbering them in order of first mention.

    `choices` has, for each mention, the choice that was taken and then its runners-up.
    """
    for key in _keys(doc, prefix):
        del doc.spans[key]
    ordered = sorted(sorted(set(cluster)) for cluster in clusters)
    for number, cluster in enumerate(ordered, start=1):
        key = f"{prefix}_{number}"
        spans = [doc[start:end] for start, end in cluster]
        doc.spans[key] = SpanGroup(doc, name=key, attrs={MARK: prefix}, spans=spans)


def get_clusters(doc: Doc, prefix: str = DEFAULT_PREFIX) -> list[list[Span]]:
    """The mentions of each group named `<prefix>_<number>`, whoever wrote it."""
    return [list(doc.spans[key]) for key in _keys(doc, prefix)]


def _keys(doc: Doc, prefix: str) -> list[str]:
    pattern = re.compile(rf"{re.escape(prefix)}_(\d+)")
    matches = filter(None, map(pattern.fullmatch, doc.spans))
    return [match[0] for match in sorted(matches, key=lambda match: int(match[1]))]
