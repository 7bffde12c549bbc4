"""Parsing a corpus once, and training on that parse."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..corpora import read_corpus
from ..document.annotations import INFO_KEY, SPEAKERS_KEY, get_info, set_info
from ..document.store import get_clusters, set_clusters
from ..errors import CorefError
from ..evaluation.alignment import Places, copy_speakers
from .parse import require_parse
from .rule_finder import rule_mentions


def move_labels(example: Example) -> Doc:
    """The parsed Doc, given the gold clusters, less any mention that its tokens cannot hold."""
    doc, gold = example.predicted, example.reference
    places = Places(doc)
    clusters = []
    for cluster in Places(gold).of_clusters(get_clusters(gold)):
        ranges = [(span.start, span.end) for span in map(places.span, cluster)]
        clusters.append([each for each in ranges if places.of(*each) in cluster])
    set_clusters(doc, clusters)
    set_info(doc, get_info(gold))
    if SPEAKERS_KEY in gold.spans:
        copy_speakers(gold, doc)
    return doc


def count_found(examples: Iterable[Example]) -> dict[str, int]:
    """Mentions: the `gold` ones, those of them that the rules `found`, and all `proposed`."""
    counts = {"gold": 0, "found": 0, "proposed": 0}
    for example in examples:
        clusters = Places(example.reference).of_clusters(get_clusters(example.reference))
        gold = {place for cluster in clusters if len(cluster) > 1 for place in cluster}
        places = Places(example.predicted)
        proposed = {places.of(*span) for span in rule_mentions(example.predicted)}
        counts["gold"] += len(gold)
        counts["found"] += len(gold & proposed)
        counts["proposed"] += len(proposed)
    return counts


@dataclass(frozen=True)
class ParsedCorpus:
    """What `coref-rank parse` wrote. The model sees the parse; speakers and genres on request."""

    path: Path | None
    speakers: bool = False
    genres: bool = False

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self.path is None or not Path(self.path).is_file():
            raise CorefError(
                "Set --paths.train and --paths.dev to files that `coref-rank parse` wrote, not"
                f" {self.path}."
            )
        return iter(_read(self, Path(self.path).stat().st_mtime_ns, nlp.vocab))


# spaCy reads train and dev several times each before the first step, and copies what it changes.
@lru_cache(maxsize=2)
def _read(corpus: ParsedCorpus, modified: int, vocab: Vocab) -> list[Example]:
    shown = {SPEAKERS_KEY: corpus.speakers, INFO_KEY: corpus.genres}
    examples = []
    for reference in read_corpus(str(corpus.path), vocab):
        require_parse(reference)
        predicted = reference.copy()
        for key in [key for key in predicted.spans if not shown.get(key)]:
            del predicted.spans[key]
        examples.append(Example(predicted, reference))
    return examples


def skip_frozen(nlp: Language, step: dict[str, Any]) -> None:
    """Before an update: switch off the frozen components, which would parse dev again."""
    if len(nlp.pipe_names) > 1:
        for name in nlp.config["training"]["frozen_components"]:
            nlp.disable_pipe(name)


def restore_frozen(nlp: Language) -> Language:
    """Before saving: switch them on again, so that the pipeline works from raw text."""
    for name in nlp.config["training"]["frozen_components"]:
        nlp.enable_pipe(name)
    return nlp
