"""Keys and responses to time scorers on: a corpus, and the same corpus as one long document."""

import random
from itertools import cycle, islice
from pathlib import Path

from spacy.vocab import Vocab

from spacy_coref_rank.corpora import Report, read_records, write_corpus
from spacy_coref_rank.corpora.record import Record, make_info
from spacy_coref_rank.document.terms import TokenRange


def write_cases(
    corpus: Path, folder: Path, documents: int, book_words: int
) -> dict[str, list[str]]:
    """Each case's description, with the paths of its key and its response."""
    records = list(islice(read_records(corpus), documents))
    book = _join(records, book_words)
    cases = {f"{len(records)} documents": records, f"one of {len(book.words):,} tokens": [book]}
    return {
        name: [_write(case, folder / f"case{number}.{side}") for side in ("key", "response")]
        for number, (name, case) in enumerate(cases.items())
    }


def _join(records: list[Record], words: int) -> Record:
    book = Record(make_info("book"))
    for record in cycle(records):
        offset = len(book.words)
        if offset >= words:
            break
        book.clusters += [[(a + offset, b + offset) for a, b in spans] for spans in record.clusters]
        for word, sent_start in zip(record.words, record.sent_starts, strict=True):
            book.add_word(word, sent_start=sent_start, speaker="")
    return book


def _write(records: list[Record], path: Path) -> str:
    vocab, draw, docs = Vocab(), random.Random(0), []
    for record in records:
        clusters = record.clusters if path.suffix == ".key" else _spoil(record.clusters, draw)
        plain = Record(record.info, record.words, record.spaces, record.sent_starts)
        plain.clusters = clusters
        docs.append(plain.to_doc(vocab, Report()))
    write_corpus(docs, path)
    return str(path)


def _spoil(clusters: list[list[TokenRange]], draw: random.Random) -> list[list[TokenRange]]:
    """Lose 15% of the mentions and move 20%, about as a resolver does."""
    spoilt: list[list[TokenRange]] = [[] for _ in clusters]
    for own, mentions in zip(spoilt, clusters, strict=True):
        for mention in mentions:
            luck = draw.random()
            if luck > 0.15:
                (own if luck > 0.35 else draw.choice(spoilt)).append(mention)
    return spoilt
