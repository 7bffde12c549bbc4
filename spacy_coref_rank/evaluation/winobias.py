"""WinoBias (Zhao et al., 2018): sentences that differ only in a pronoun's gender.

Its F1 is CoNLL F1. Each sentence labels one cluster, so any other that a system finds, right or
not, lowers precision; the accuracy of the pronoun's link is free of that.
"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy
from numpy.typing import ArrayLike
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..corpora import Report, read_corpus
from ..document.annotations import get_info
from ..errors import CorefError
from . import metrics
from .alignment import Place, key_and_response
from .prediction import resolve
from .resampling import intervals

_FILE_NAME = re.compile(r"(?P<split>dev|test)_(?P<type>type[12])_(?P<stance>pro|anti)_stereotype\b")
_SPACE_BEFORE_CLITIC = re.compile(r" (?=[.,;:!?]|'s\b|n't\b)")
_STANCES = ("pro", "anti")


def find_files(
    paths: Sequence[Path], split: str | None = None, report: Report | None = None
) -> dict[str, dict[str, Path]]:
    """The WinoBias files in these files and folders, by type and then by stance."""
    contents = {path: list(path.glob("[!.]*")) if path.is_dir() else [path] for path in paths}
    files = {file for inside in contents.values() for file in inside}
    others = {file for file in files if not _FILE_NAME.match(file.name)}
    found: dict[str, dict[str, Path]] = {}
    splits = set()
    for file in sorted(files):
        match = _FILE_NAME.match(file.name)
        if match and split in (None, match["split"]):
            splits.add(match["split"])
            if len(splits) > 1:
                raise CorefError(
                    "WinoBias has two splits here. Choose `--split dev` or `--split test`."
                )
            first = found.setdefault(match["type"], {}).setdefault(match["stance"], file)
            if first != file:
                raise CorefError(f"{first} and {file} are the same part of WinoBias. Give one.")
    for path, inside in contents.items():
        if found and others.issuperset(inside):
            raise CorefError(f"{path} is not WinoBias, which is scored alone. Give it separately.")
    if split and not found:
        raise CorefError(f"Found no WinoBias file such as {split}_type1_pro_stereotype.*.")
    for name, stances in found.items():
        if len(stances) < len(_STANCES):
            raise CorefError(f"WinoBias {name} needs both its pro and its anti file.")
    if found and report:
        report.lose("other files in the folder, skipped", len(others))
    return found


def score_winobias(
    nlp: Language, files: dict[str, dict[str, Path]], *, seed: int = 0
) -> dict[str, Any]:
    """As JSON: for each type, `f` and `accuracy`, each with `pro`, `anti`, `gap` and `interval`."""
    results = {}
    for name, paths in files.items():
        twins = _twins(*(_resolve_file(nlp, paths[stance]) for stance in _STANCES))
        counts = [
            [metrics.count(*key_and_response(sentence), singletons=False) for sentence in twin]
            for twin in twins
        ]
        links = [[_pronoun_links(sentence) for sentence in twin] for twin in twins]
        results[name] = {
            "pairs": len(twins),
            "f": _compare(counts, metrics.conll_f, seed),
            "accuracy": _compare(links, lambda total: float(total[0] / max(total[1], 1)), seed),
        }
    return results


def natural_text(doc: Doc) -> str:
    """The files hold tokens, which users would not type with a space before each."""
    return _SPACE_BEFORE_CLITIC.sub("", " ".join(token.text for token in doc))


def _resolve_file(nlp: Language, path: Path) -> dict[str, Example]:
    """By the number that ends a sentence's id, which it shares with its twin."""
    references = list(read_corpus(path, nlp.vocab))
    predicted = resolve(nlp, map(natural_text, references), len(references))
    return {
        get_info(reference)["id"].rsplit("/")[-1]: Example(doc, reference)
        for doc, reference in zip(predicted, references, strict=True)
    }


def _twins(pro: dict[str, Example], anti: dict[str, Example]) -> list[tuple[Example, Example]]:
    if unpaired := pro.keys() ^ anti.keys():
        raise CorefError(f"WinoBias sentence {min(unpaired)} is in only one of pro and anti.")
    return [(pro[number], anti[number]) for number in pro]


def _pronoun_links(sentence: Example) -> tuple[int, int]:
    """How many pronouns share a cluster with their person, and how many there are."""
    key, response = key_and_response(sentence)
    text = "".join(sentence.reference.text.split())

    def spans_of(person: Place) -> set[Place]:
        """WinoBias marks "the analyst" where OntoNotes' scheme marks "the analyst's"."""
        start, end = person
        return {person, (start, end + len("'s"))} if text.startswith("'s", end) else {person}

    linked = [
        any(pronoun in cluster and spans_of(person) & set(cluster) for cluster in response)
        for person, *pronouns in map(sorted, key)
        for pronoun in pronouns
    ]
    return sum(linked), len(linked)


def _compare(
    counts: ArrayLike, statistic: Callable[[metrics.Counts], float], seed: int
) -> dict[str, Any]:
    """`counts` is [pairs, stances, ...], so that twins are resampled together."""

    def statistics(totals: metrics.Counts) -> dict[str, float]:
        pro, anti = map(statistic, totals)
        return {"pro": pro, "anti": anti, "gap": pro - anti}

    interval = intervals(counts, statistics, seed=seed)["gap"]
    return {**statistics(numpy.sum(counts, axis=0)), "interval": interval}
