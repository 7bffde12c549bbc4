"""The labels of a reference Doc, whether people or a teacher model gave them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from spacy.tokens import Doc, Span, SpanGroup

from ..document.annotations import MENTIONS_KEY, get_info, set_info
from ..document.store import DEFAULT_PREFIX, TokenRange, get_clusters, set_clusters

# In the attrs of the mentions' group, for each of its spans: a teacher's probability, entity and
# then its beliefs, flat.
_TEACHER = "teacher"


@dataclass(frozen=True)
class Label:
    """What is known of one mention."""

    entity: int | None = None  # None if it corefers with nothing
    entity_type: str = ""
    probability: float = 1.0  # that it is a mention
    # A teacher's probability that it refers back to each entity. The rest is for a new one.
    beliefs: tuple[tuple[int, float], ...] | None = None


@dataclass
class Labels:
    mentions: dict[TokenRange, Label]
    clusters: list[list[TokenRange]]
    partial: bool = False  # what is not marked is unknown, not negative

    @classmethod
    def read(cls, doc: Doc, prefix: str = DEFAULT_PREFIX) -> "Labels":
        groups = get_clusters(doc, prefix) or get_clusters(doc)
        clusters = [[(span.start, span.end) for span in group] for group in groups]
        partial = get_info(doc).get("partial", False)
        marked = doc.spans.get(MENTIONS_KEY, SpanGroup(doc))
        types = {(span.start, span.end): span.label_ for span in marked}
        if _TEACHER in marked.attrs:
            rows = zip(types.items(), marked.attrs[_TEACHER], strict=True)
            taught = {
                span: Label(row[1], kind, row[0], tuple(zip(row[2::2], row[3::2], strict=True)))
                for (span, kind), row in rows
            }
            return cls(taught, clusters, partial)
        entities = {span: number for number, cluster in enumerate(clusters) for span in cluster}
        mentions = {
            span: Label(entities.get(span), types.get(span, "")) for span in types | entities
        }
        return cls(mentions, clusters, partial)

    def write(self, doc: Doc) -> None:
        set_clusters(doc, self.clusters)
        set_info(doc, {**get_info(doc), "partial": self.partial})
        spans = [Span(doc, *span, label.entity_type) for span, label in self.mentions.items()]
        rows = [
            [label.probability, label.entity, *(part for pair in label.beliefs for part in pair)]
            for label in self.mentions.values()
            if label.beliefs is not None
        ]
        attrs = {_TEACHER: rows} if rows else {}
        doc.spans[MENTIONS_KEY] = SpanGroup(doc, name=MENTIONS_KEY, attrs=attrs, spans=spans)

    def moved(self, move: Callable[[TokenRange], TokenRange | None]) -> "Labels":
        """The labels on other tokens, less the mentions that `move` has no place for."""
        places = {span: place for span in self.mentions if (place := move(span)) is not None}
        clusters = ([places[span] for span in each if span in places] for each in self.clusters)
        mentions = {place: self.mentions[span] for span, place in places.items()}
        return replace(self, mentions=mentions, clusters=list(filter(None, clusters)))
