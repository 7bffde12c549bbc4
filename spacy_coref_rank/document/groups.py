"""Reading span groups whose token indices retokenizing may have left stale."""

import struct

import srsly
from spacy.tokens import SpanGroup

StoredSpan = tuple[int, int, int, int]  # start_char, end_char, label, id

# A span in `SpanGroup.to_bytes`: id, kb_id, label, start, end, start_char, end_char.
_SERIALIZED_SPAN = struct.Struct(">QQQllll")


def stored_spans(group: SpanGroup, first: int = 0) -> list[StoredSpan]:
    """What is still true of the group's spans, from position `first` on."""
    try:
        spans = map(group.__getitem__, range(first, len(group)))
        return [(span.start_char, span.end_char, span.label, span.id) for span in spans]
    except IndexError:
        # Merging left a span past the Doc's end. spaCy will serialize it, but not hand it out.
        rows = map(_SERIALIZED_SPAN.unpack, srsly.msgpack_loads(group.to_bytes())["spans"][first:])
        return [(start, end, label, span_id) for span_id, _, label, _, _, start, end in rows]
