"""Bringing our span groups up to date after a Doc is retokenized."""

from spacy.tokens import Doc, Span

from .annotations import SPEAKERS_KEY
from .groups import stored_spans
from .store import covering_span, find_prefix, get_choices, get_clusters, set_clusters


def realign(doc: Doc) -> None:
    """Put the clusters and speakers in `doc.spans` on the tokens that the Doc has now.

    The attributes do not need this, but spaCy's own code, such as `to_bytes`, does.
    """
    prefix = find_prefix(doc)
    ranges = [[(span.start, span.end) for span in spans] for spans in get_clusters(doc, prefix)]
    set_clusters(doc, ranges, prefix=prefix, choices=get_choices(doc, prefix))
    if SPEAKERS_KEY in doc.spans:
        turns = (
            (covering_span(doc, (start, end)), label)
            for start, end, label, _ in stored_spans(doc.spans[SPEAKERS_KEY])
            if start < end
        )
        doc.spans[SPEAKERS_KEY] = [Span(doc, span.start, span.end, label) for span, label in turns]
