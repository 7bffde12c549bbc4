"""Who says each token, kept as labelled spans in `doc.spans`. Later spans win."""

import threading
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, SpanGroup, Token

from ..errors import CorefError
from .annotations import SPEAKERS_KEY
from .groups import stored_spans
from .store import covering_span


@dataclass
class _TokenSpeakers:
    """The speaker of each token, according to the first `spans_read` spans of `group`."""

    group: SpanGroup
    names: list[str | None]
    spans_read: int = 0

    def catch_up(self, doc: Doc) -> list[str | None]:
        for start, end, label, _ in stored_spans(self.group, self.spans_read):
            if start < end:
                span = covering_span(doc, (start, end))
                self.names[span.start : span.end] = [doc.vocab.strings[label] or None] * len(span)
            self.spans_read += 1
        return self.names


_cache: WeakKeyDictionary[Doc, _TokenSpeakers] = WeakKeyDictionary()
_cache_lock = threading.Lock()


def get_speakers(doc: Doc) -> list[str | None]:
    """The speaker of every token; None where nobody is named."""
    names: list[str | None] = [None] * len(doc)
    if SPEAKERS_KEY not in doc.spans:
        return names
    return _TokenSpeakers(doc.spans[SPEAKERS_KEY], names).catch_up(doc)


def get_speaker(words: Token | Span) -> str | None:
    """The one speaker of these words; None if there is none, or more than one."""
    doc = words.doc
    if SPEAKERS_KEY not in doc.spans:
        return None
    group = doc.spans[SPEAKERS_KEY]
    with _cache_lock:
        known = _cache.get(doc)
        if (
            known is None
            or known.group is not group
            or known.spans_read > len(group)
            or len(known.names) != len(doc)
        ):
            known = _cache[doc] = _TokenSpeakers(group, [None] * len(doc))
        speakers = set(known.catch_up(doc)[slice(*_token_range(words))])
    return speakers.pop() if len(speakers) == 1 else None


def set_speaker(words: Token | Span, speaker: str | None) -> None:
    """Name who says these words; None takes the name away."""
    if not isinstance(speaker, str | None):
        raise CorefError(f"A speaker is a string or None, not {speaker!r}.")
    span = Span(words.doc, *_token_range(words), label=speaker or "")
    words.doc.spans.setdefault(SPEAKERS_KEY).append(span)


def _token_range(words: Token | Span) -> tuple[int, int]:
    return (words.i, words.i + 1) if isinstance(words, Token) else (words.start, words.end)
