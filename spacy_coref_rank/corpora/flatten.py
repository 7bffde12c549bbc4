"""Reducing any Doc to what a file of words can hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from .record import Record
from .report import Report

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


def flatten_all(docs: Iterable[Doc], prefix: str, report: Report) -> Iterator[Record]:
    """Flatten each Doc, naming those that have no id by their position."""
    for number, doc in enumerate(docs, start=1):
        record = flatten(doc, prefix, report)
        record.info["id"] = _squeeze(str(record.info.get("id", ""))) or f"doc{number}"
        record.info.setdefault("part", 0)
        report.lose("marks that labels are partial, dropped", record.info.get("partial", False))
        yield record


def flatten(doc: Doc, prefix: str, report: Report) -> Record:
    """Leave out white space tokens, and renumber everything that points at a token."""
    from ..document.annotations import get_info
    from ..document.speakers import get_speakers
    from ..document.store import get_clusters

    record = Record(get_info(doc))
    tokens = list(doc)
    is_word = [not token.text.isspace() for token in tokens]
    words_before = list(accumulate(is_word, initial=0))

    sent_start = True
    for token, speaker in zip(tokens, get_speakers(doc), strict=True):
        sent_start = sent_start or bool(token.is_sent_start)
        if is_word[token.i]:
            word, space = _squeeze(token.text), bool(token.whitespace_)
            record.add_word(
                word, sent_start=sent_start, speaker=_squeeze(speaker or ""), space=space
            )
            sent_start = False
        elif record.spaces:
            record.spaces[-1] = True

    for cluster in get_clusters(doc, prefix):
        ranges = [(words_before[span.start], words_before[span.end]) for span in cluster]
        kept = [(start, end) for start, end in ranges if start < end]
        report.lose("mentions of white space only, dropped", len(ranges) - len(kept))
        if kept:
            record.clusters.append(sorted(set(kept)))

    words = [token for token in tokens if is_word[token.i]]
    record.syntax = _syntax(doc, words, words_before)
    return record


def _squeeze(text: str) -> str:
    """A tab or a line break would end a cell."""
    return " ".join(text.split())


def _syntax(doc: Doc, words: list[Token], words_before: list[int]) -> dict[str, list[Any]]:
    syntax: dict[str, list[Any]] = {}
    for name, attribute in ("lemmas", "lemma_"), ("pos", "pos_"), ("tags", "tag_"):
        if doc.has_annotation(attribute.rstrip("_").upper()):
            syntax[name] = [getattr(word, attribute) for word in words]
    if doc.has_annotation("MORPH"):
        syntax["morphs"] = [str(word.morph) for word in words]
    if doc.has_annotation("DEP"):
        syntax["heads"] = [words_before[_head(word).i] for word in words]
        syntax["deps"] = [word.dep_ for word in words]
    return syntax


def _head(word: Token) -> Token:
    """The nearest ancestor that is a word: parsers attach words to white space too."""
    return next((token for token in word.ancestors if not token.text.isspace()), word)
