"""A document as the file formats see it, and how it becomes a Doc."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ..document.terms import DocumentInfo, TokenRange
from .report import Report

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

NO_SPEAKER = {"", "-", "_"}
ONTONOTES_GENRES = {"bc", "bn", "mz", "nw", "pt", "tc", "wb"}


@dataclass
class Record:
    """Words, none of them white space, with one entry a word in the next three lists."""

    info: DocumentInfo
    words: list[str] = field(default_factory=list)
    spaces: list[bool] = field(default_factory=list)
    sent_starts: list[bool] = field(default_factory=list)
    speakers: list[str] = field(default_factory=list)
    clusters: list[list[TokenRange]] = field(default_factory=list)
    entity_types: dict[TokenRange, str] = field(default_factory=dict)
    # Further arguments of `Doc`: lemmas, pos, tags, morphs, heads and deps.
    syntax: dict[str, list[Any]] = field(default_factory=dict)

    def add_word(self, word: str, *, sent_start: bool, speaker: str, space: bool = True) -> None:
        self.words.append(word)
        self.spaces.append(space)
        self.sent_starts.append(sent_start)
        self.speakers.append("" if speaker in NO_SPEAKER else speaker)

    def sentences(self) -> list[range]:
        starts = [i for i, is_start in enumerate(self.sent_starts) if is_start]
        return list(map(range, starts, [*starts[1:], len(self.words)]))

    def to_doc(self, vocab: Vocab, report: Report) -> Doc:
        from spacy.tokens import Doc, Span

        from ..document.annotations import SPEAKERS_KEY, set_info
        from ..document.store import set_clusters

        arguments: dict[str, Any] = {"sent_starts": list(self.sent_starts), **self.syntax}
        doc = Doc(vocab, words=self.words, spaces=self.spaces, **arguments)
        repeats = sum(len(cluster) - len(set(cluster)) for cluster in self.clusters)
        report.lose("mentions repeated in their cluster, kept once", repeats)
        set_clusters(doc, self.clusters)
        set_info(doc, self.info)
        if any(self.speakers):
            doc.spans[SPEAKERS_KEY] = [Span(doc, *turn) for turn in self._turns()]
        return doc

    def _turns(self) -> Iterator[tuple[int, int, str]]:
        end = 0
        for speaker, words in groupby(self.speakers):
            start, end = end, end + len(list(words))
            if speaker:
                yield start, end, speaker


def make_info(name: str, part: int = 0) -> DocumentInfo:
    """A document's info, with the genre that an OntoNotes name such as `nw/wsj/…` starts with."""
    info = DocumentInfo(id=name, part=part)
    genre, slash, _ = name.lower().partition("/")
    if slash and genre in ONTONOTES_GENRES:
        info["genre"] = genre
    return info
