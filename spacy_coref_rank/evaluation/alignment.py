"""Comparing spans between Docs that tokenize and space the same text differently."""

from itertools import accumulate

from spacy.tokens import Doc, Span
from spacy.training import Example

from ..document.store import DEFAULT_PREFIX, get_clusters

Place = tuple[int, int]  # start and end in the text with its whitespace removed


class Places:
    """Where a Doc's tokens lie, counting no whitespace."""

    def __init__(self, doc: Doc) -> None:
        lengths = (len("".join(token.text.split())) for token in doc)
        self.offsets = list(accumulate(lengths, initial=0))  # [tokens + 1]

    def of(self, start: int, end: int) -> Place:
        return self.offsets[start], self.offsets[end]

    def of_clusters(self, clusters: list[list[Span]]) -> list[list[Place]]:
        return [[self.of(span.start, span.end) for span in cluster] for cluster in clusters]


def gold_clusters(reference: Doc, prefix: str = DEFAULT_PREFIX) -> list[list[Span]]:
    """Corpora are converted under the default prefix, whichever one the pipe writes to."""
    return get_clusters(reference, prefix) or get_clusters(reference)


def key_and_response(
    example: Example, prefix: str = DEFAULT_PREFIX
) -> tuple[list[list[Place]], list[list[Place]]]:
    """The gold and the predicted clusters, in terms that can be compared."""
    return (
        Places(example.reference).of_clusters(gold_clusters(example.reference, prefix)),
        Places(example.predicted).of_clusters(get_clusters(example.predicted, prefix)),
    )
