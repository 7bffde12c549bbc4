"""How clusters are kept in `doc.spans`, the only store that survives every kind of saving.

Positions are read back by character offset, because retokenizing leaves the token indices of
grouped spans stale.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span, SpanGroup

from .groups import stored_spans
from .terms import DEFAULT_PREFIX, TokenRange

# A key in the attrs of our groups, and the `id_` of each group's first span. `Doc.from_docs`
# drops attrs and fuses groups that share a key; the ids show where each of those began.
MARK = "coref_ranker"
# In attrs: a row for each mention, [start, end] and then [start, end, probability] for each choice.
CHOICES = "choices"
_NEW_ENTITY = -1
_NUMBERED_KEY = re.compile(r"(.*)_([0-9]+)", re.DOTALL)

CharRange = tuple[int, int]
CharChoice = tuple[CharRange | None, float]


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
    ordered = sorted(filter(None, (sorted(set(cluster)) for cluster in clusters)))
    rows = _encode_choices(doc, choices) if choices and ordered else {}
    for number, cluster in enumerate(ordered, start=1):
        key = f"{prefix}_{number}"
        spans = [Span(doc, start, end) for start, end in cluster]
        spans[0].id = doc.vocab.strings.add(MARK)
        attrs: dict[str, object] = {MARK: prefix}
        if rows:
            attrs[CHOICES] = [rows[mention] for mention in cluster if mention in rows]
        doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs, spans=spans)


def get_clusters(doc: Doc, prefix: str = DEFAULT_PREFIX) -> list[list[Span]]:
    """The mentions of each group named `<prefix>_<number>`, whoever wrote it.

    A mention that has since been merged into a longer token is left out.
    """
    aligned = (
        [span for start, end in cluster if (span := doc.char_span(start, end)) is not None]
        for cluster in get_char_clusters(doc, prefix)
    )
    return [cluster for cluster in aligned if cluster]


def get_choices(doc: Doc, prefix: str = DEFAULT_PREFIX) -> dict[TokenRange, list[Choice]]:
    """For each mention in a cluster, the choice that was taken and then its runners-up."""

    def tokens(offsets: CharRange) -> TokenRange:
        span = covering_span(doc, offsets)
        return span.start, span.end

    return {
        tokens(mention): [Choice(other and tokens(other), chance) for other, chance in choices]
        for mention, choices in get_char_choices(doc, prefix).items()
        if doc.char_span(*mention) is not None
    }


def get_char_clusters(doc: Doc, prefix: str) -> list[list[CharRange]]:
    """Each cluster's character offsets, in text order."""
    clusters: list[list[CharRange]] = []
    fused = False
    for key in _keys(doc, prefix):
        group = doc.spans[key]
        parts = list(_split_by_source(group))
        fused |= len(parts) > 1
        clusters += parts
    return sorted(clusters) if fused else clusters


def get_char_choices(doc: Doc, prefix: str) -> dict[CharRange, list[CharChoice]]:
    """`get_choices` in character offsets."""
    return {
        (row[0], row[1]): [
            (None if start == _NEW_ENTITY else (start, end), probability)
            for start, end, probability in zip(row[2::3], row[3::3], row[4::3], strict=True)
        ]
        for key in _keys(doc, prefix)
        for row in doc.spans[key].attrs.get(CHOICES, ())
    }


def find_prefix(doc: Doc) -> str:
    """The prefix of the clusters that were written last, or the default if none bears our mark."""
    mark_id = doc.vocab.strings[MARK]
    for key, group in reversed(doc.spans.data.items()):
        match = _NUMBERED_KEY.fullmatch(key)
        if match and (MARK in group.attrs or mark_id in (span[-1] for span in stored_spans(group))):
            return match[1]
    return DEFAULT_PREFIX


def covering_span(doc: Doc, offsets: CharRange) -> Span:
    """The tokens that hold these characters, however the Doc is tokenized now."""
    span = doc.char_span(*offsets, alignment_mode="expand")
    assert span is not None
    return span


def _encode_choices(
    doc: Doc, choices: Mapping[TokenRange, Sequence[Choice]]
) -> dict[TokenRange, list[float]]:
    offsets = doc.to_array(["IDX", "LENGTH"])
    starts, ends = offsets[:, 0].tolist(), offsets.sum(axis=1).tolist()
    rows = {}
    for mention, options in choices.items():
        row = [starts[mention[0]], ends[mention[1] - 1]]
        for antecedent, probability in options:
            if antecedent is None:
                row += _NEW_ENTITY, _NEW_ENTITY, float(probability)
            else:
                row += starts[antecedent[0]], ends[antecedent[1] - 1], float(probability)
        rows[mention] = row
    return rows


def _split_by_source(group: SpanGroup) -> Iterator[list[CharRange]]:
    """One cluster, or one for each Doc that `Doc.from_docs` fused into this group."""
    # A group that still has its attrs was not fused, though a user may have added spans to it.
    first_id = None if MARK in group.attrs else group.doc.vocab.strings[MARK]
    mentions: set[CharRange] = set()
    for start, end, _, span_id in stored_spans(group):
        if mentions and span_id == first_id:
            yield sorted(mentions)
            mentions = set()
        mentions.add((start, end))
    if mentions:
        yield sorted(mentions)


def _keys(doc: Doc, prefix: str) -> list[str]:
    matches = filter(None, map(_NUMBERED_KEY.fullmatch, doc.spans))
    numbered = sorted((int(match[2]), match[0]) for match in matches if match[1] == prefix)
    return [key for _, key in numbered]
