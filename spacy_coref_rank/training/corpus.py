"""Corpus readers that keep what `spacy.Corpus.v1` can lose: clusters and speakers."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import logger

from ..document.store import DEFAULT_PREFIX, get_clusters
from ..errors import CorefError
from .sample import Sample

Augmenter = Callable[[Sample], Iterable[Sample]]


@dataclass
class Corpus:
    """Each document of a `.spacy` file, or of a folder of them, once.

    max_words: Split longer documents, to bound memory in training; 0 for no limit.
    speakers: Give the model the data's speakers.
    gold_tokens: Give it the data's tokens and sentences, not raw text.
    complete: Take what is not marked as negative, even in a corpus that was prepared as partial.
    """

    path: Path | None
    prefix: str = DEFAULT_PREFIX
    max_words: int = 0
    speakers: bool = True
    gold_tokens: bool = False
    complete: bool = False
    shuffle: bool = False
    augmenter: Augmenter | None = None
    _has_reported: bool = field(default=False, init=False)

    def __call__(self, nlp: Language) -> Iterator[Example]:
        has_links, split, unaligned = False, 0, 0
        for sample in self._samples(nlp):
            has_links |= any(len(cluster) > 1 for cluster in sample.labels.clusters)
            parts = _split(sample, self.max_words)
            split += len(parts) > 1
            for part in parts:
                for variant in self.augmenter(part) if self.augmenter else [part]:
                    example = variant.to_example(nlp, gold_tokens=self.gold_tokens)
                    unaligned += 0 if self._has_reported else _count_unaligned(example)
                    yield example
        if not has_links:
            raise CorefError(
                f"{self.path} has no clusters in doc.spans['{self.prefix}_N']."
                " `coref-rank convert` writes them."
            )
        if (split or unaligned) and not self._has_reported:
            logger.warning(
                "%s: %d documents are split for being longer than max_words; %d mentions start or"
                " end inside one of the pipeline's tokens, and count as missed.",
                *(self.path, split, unaligned),
            )
        self._has_reported = True

    def _samples(self, nlp: Language) -> Iterator[Sample]:
        if self.path is None:
            raise CorefError("A corpus has no path: set --paths.train and --paths.dev.")
        path = Path(self.path)
        for file in self._ordered(_files(path) if path.is_dir() else [path]):
            for doc in self._ordered(list(DocBin().from_disk(file).get_docs(nlp.vocab))):
                sample = Sample.read(doc, self.prefix)
                sample.labels.partial &= not self.complete
                yield sample if self.speakers else replace(sample, speakers=[""] * len(sample))

    def _ordered(self, items: list) -> list:
        return random.sample(items, len(items)) if self.shuffle else items


@dataclass
class Mix:
    """An endless stream, in which each corpus has its share of the words."""

    corpora: dict[str, Corpus]
    shares: dict[str, float]

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self.corpora.keys() != self.shares.keys() or max(self.shares.values(), default=0) <= 0:
            raise CorefError("A mix needs a share for each of its corpora, and one above 0.")
        streams = {
            name: _endless(corpus, nlp)
            for name, corpus in self.corpora.items()
            if self.shares[name] > 0
        }
        served = dict.fromkeys(streams, 0.0)
        while True:
            name = min(served, key=served.__getitem__)
            example = next(streams[name])
            served[name] += len(example) / self.shares[name]
            yield example


def _endless(corpus: Corpus, nlp: Language) -> Iterator[Example]:
    while True:
        yield from corpus(nlp)


def _files(folder: Path) -> list[Path]:
    """Not hidden ones: a writer that was killed leaves its unfinished file in a hidden folder."""
    found = (file.relative_to(folder) for file in sorted(folder.rglob("*.spacy")))
    return [folder / file for file in found if not any(part[0] == "." for part in file.parts)]


def _count_unaligned(example: Example) -> int:
    spans = chain.from_iterable(get_clusters(example.reference))
    return sum(example.predicted.char_span(s.start_char, s.end_char) is None for s in spans)


def _split(sample: Sample, max_words: int) -> list[Sample]:
    """Even parts, each ending at the next sentence start if that is near."""
    if not max_words or len(sample) <= max_words:
        return [sample]
    size = math.ceil(len(sample) / math.ceil(len(sample) / max_words))
    cuts = []
    for even in range(size, len(sample), size):
        near = sample.sentence_starts[even : even + size // 4]
        cuts.append(even + (near.index(True) if any(near) else 0))
    return [sample.cut(start, end) for start, end in pairwise([0, *cuts, len(sample)])]
