"""What a corpus or a user knows about a Doc besides its clusters, kept in `doc.spans`."""

from typing import cast

from spacy.tokens import Doc, SpanGroup

from .terms import DocumentInfo

# Spans labelled with the name of whoever says them.
SPEAKERS_KEY = "coref_speakers"
# Spans known to be mentions, in a cluster or not, labelled with an entity type if it is known.
MENTIONS_KEY = "coref_mentions"
# An empty group whose attrs are a `DocumentInfo`. A default DocBin would drop `user_data`.
INFO_KEY = "coref_document"


def get_info(doc: Doc) -> DocumentInfo:
    """Where a corpus document comes from; empty for any other Doc."""
    return cast(DocumentInfo, dict(doc.spans[INFO_KEY].attrs) if INFO_KEY in doc.spans else {})


def set_info(doc: Doc, info: DocumentInfo) -> None:
    doc.spans[INFO_KEY] = SpanGroup(doc, name=INFO_KEY, attrs=dict(info))
