"""The mentions of one entity, as users see them."""

from collections.abc import Iterator
from functools import cached_property
from typing import overload

from spacy.tokens import Doc, Span

from .index import ClusterIndex, fresh_index
from .links import Link, link_confidence, make_link
from .store import covering_span


class Cluster:
    """The mentions of one entity, in text order. `i` is its position among the Doc's clusters."""

    def __init__(self, doc: Doc, index: ClusterIndex, i: int) -> None:
        self.doc = doc
        self.i = i
        self._index = index
        self._offsets = index.mentions[i]

    @property
    def main(self) -> Span:
        """The best name or description; a pronoun only if there is nothing else."""
        return covering_span(self.doc, self._index.main(self.doc, self.i))

    @cached_property
    def mentions(self) -> list[Span]:
        return list(self)

    @property
    def links(self) -> list[Link]:
        """What the model chose for each mention; empty for clusters that no model made."""
        choices = self._index.choices
        links = (
            make_link(self.doc, mention, choices.get(mention, ())) for mention in self._offsets
        )
        return [link for link in links if link is not None]

    @property
    def confidences(self) -> list[float | None]:
        """The probability of each mention's link to its antecedent; None if it has no link."""
        return [link_confidence(self._index.choices.get(mention)) for mention in self._offsets]

    def __len__(self) -> int:
        return len(self._offsets)

    def __iter__(self) -> Iterator[Span]:
        return (covering_span(self.doc, mention) for mention in self._offsets)

    @overload
    def __getitem__(self, position: int) -> Span: ...

    @overload
    def __getitem__(self, position: slice) -> list[Span]: ...

    def __getitem__(self, position: int | slice) -> Span | list[Span]:
        if isinstance(position, slice):
            return self.mentions[position]
        return covering_span(self.doc, self._offsets[position])

    def __contains__(self, span: object) -> bool:
        return (
            isinstance(span, Span)
            and span.doc is self.doc
            and self._index.by_mention.get((span.start_char, span.end_char)) == self.i
        )

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Cluster) and self.doc is other.doc and self._offsets == other._offsets
        )

    def __hash__(self) -> int:
        return hash((self.doc, self._offsets[0]))

    def __repr__(self) -> str:
        return f"{self.main}: {self.mentions}"


def clusters(doc: Doc) -> list[Cluster]:
    """The Doc's clusters. This needs no pipeline: a Doc from a DocBin will do."""
    index = fresh_index(doc)
    return [Cluster(doc, index, number) for number in range(len(index.mentions))]
