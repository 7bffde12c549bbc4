"""Docs for the corpora that mark mentions by character offsets in raw text."""

from collections.abc import Iterable
from typing import Literal

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..document.annotations import DocumentInfo, set_info
from ..document.store import DEFAULT_PREFIX, CharRange, set_clusters
from .flatten import flatten
from .report import Report


def blank_english() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return nlp


def tokenize(
    nlp: Language,
    text: str,
    clusters: Iterable[Iterable[CharRange]],
    info: DocumentInfo,
    report: Report,
    *,
    alignment: Literal["strict", "expand"],
) -> Doc:
    """A Doc like those of the tokenized corpora: with sentences, without white space tokens."""
    doc = nlp(text)
    aligned = []
    for cluster in clusters:
        spans = [doc.char_span(start, end, alignment_mode=alignment) for start, end in cluster]
        ranges = [(span.start, span.end) for span in spans if span]
        report.lose("mentions that do not align with tokens, dropped", len(spans) - len(ranges))
        if ranges:
            aligned.append(ranges)
    set_clusters(doc, aligned)
    set_info(doc, info)
    return flatten(doc, DEFAULT_PREFIX, report).to_doc(nlp.vocab, report)
