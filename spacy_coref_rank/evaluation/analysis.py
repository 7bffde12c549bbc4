"""Where a pipeline goes wrong on a corpus, from the predicted and gold Docs alone."""

import heapq
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy
from spacy.language import Language
from spacy.training import Example

from ..document.annotations import get_info
from . import anaphors, mistakes
from .alignment import Place, Places
from .links import Links, read_links
from .metrics import Score

_COSTLIEST = 30
_CONTEXT_TOKENS = 12


def analyze(examples: Sequence[Example], *, parser: Language | None = None) -> dict[str, Any]:
    """Errors by kind, link scores by kind of anaphor, and the costliest errors, as JSON.

    `parser` parses the gold Docs that have no parse. If any stays unparsed, `anaphors` is None.
    """
    links = [read_links(example) for example in examples]
    found = [
        (mistake, example)
        for example, document in zip(examples, links, strict=True)
        for mistake in mistakes.find_mistakes(document)
    ]
    costliest = heapq.nlargest(_COSTLIEST, found, key=lambda pair: pair[0].regret)
    return {
        "errors": {
            kind: _summarize([mistake.regret for mistake, _ in found if mistake.kind == kind])
            for kind in mistakes.KINDS
        },
        "anaphors": _score_anaphors(examples, links, parser),
        "costliest": [_describe(mistake, example) for mistake, example in costliest],
    }


def _summarize(regrets: list[float]) -> dict[str, Any]:
    return {
        "count": len(regrets),
        "mean_regret": fmean(regrets) if regrets else None,
        "regrets": [round(regret, 4) for regret in regrets],
    }


def _score_anaphors(
    examples: Sequence[Example], links: list[Links], parser: Language | None
) -> dict[str, Any] | None:
    counts = numpy.zeros((len(anaphors.KINDS), 4))
    for example, document in zip(examples, links, strict=True):
        parse = example.reference
        if parser and not anaphors.is_parsed(parse):
            parse = parser(parse.text)
        if not anaphors.is_parsed(parse):
            return None
        counts += anaphors.count_links(document, parse)
    return {
        kind: Score.of(*row)._asdict() | {"predicted": int(row[1]), "gold": int(row[3])}
        for kind, row in zip((*anaphors.KINDS, "all"), [*counts, counts.sum(0)], strict=True)
    }


def _describe(mistake: mistakes.Mistake, example: Example) -> dict[str, Any]:
    places = Places(example.reference)
    return {
        "document": get_info(example.reference).get("id"),
        "kind": mistake.kind,
        "regret": mistake.regret,
        "mention": _in_context(mistake.mention, places),
        "chosen": mistake.chosen and _in_context(mistake.chosen, places),
        "expected": mistake.expected and _in_context(mistake.expected, places),
    }


def _in_context(place: Place, places: Places) -> dict[str, str]:
    span, doc = places.span(place), places.doc
    return {
        "before": doc[max(span.start - _CONTEXT_TOKENS, 0) : span.start].text_with_ws,
        "text": span.text,
        "after": span[-1].whitespace_ + doc[span.end : span.end + _CONTEXT_TOKENS].text,
    }
