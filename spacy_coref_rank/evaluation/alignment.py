"""Comparing spans between Docs that tokenize and space the same text differently."""

from bisect import bisect_left, bisect_right

from spacy.tokens import Doc, Span
from spacy.training import Example

from ..document.annotations import SPEAKERS_KEY
from ..document.store import find_prefix, get_clusters
from .places import KeyAndResponse, Place, word_offsets


class Places:
    """Where a Doc's tokens lie, counting no whitespace."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.offsets = word_offsets(token.text for token in doc)  # [tokens + 1]

    def of(self, start: int, end: int) -> Place:
        return self.offsets[start], self.offsets[end]

    def span(self, place: Place) -> Span:
        """The fewest tokens that cover a place, and at least one."""
        start = min(bisect_right(self.offsets, place[0]), len(self.doc)) - 1
        return self.doc[start : max(bisect_left(self.offsets, place[1]), start + 1)]

    def of_clusters(self, clusters: list[list[Span]]) -> list[list[Place]]:
        return [[self.of(span.start, span.end) for span in cluster] for cluster in clusters]


def key_and_response(example: Example, prefix: str | None = None) -> KeyAndResponse:
    """The gold and the predicted clusters, in terms that can be compared.

    Without a prefix, the predicted clusters are those that were written last.
    """
    prefix = prefix or find_prefix(example.predicted)
    # Corpora are converted under the default prefix, whichever one the pipe writes to.
    gold = get_clusters(example.reference, prefix) or get_clusters(example.reference)
    return (
        Places(example.reference).of_clusters(gold),
        Places(example.predicted).of_clusters(get_clusters(example.predicted, prefix)),
    )


def copy_speakers(source: Doc, target: Doc) -> None:
    origin, destination = Places(source), Places(target)
    turns = []
    for turn in source.spans[SPEAKERS_KEY]:
        tokens = destination.span(origin.of(turn.start, turn.end))
        turns.append(Span(target, tokens.start, tokens.end, label=turn.label_))
    target.spans[SPEAKERS_KEY] = turns
