"""How sure the model was of each link, and the clusters that are left without the doubtful ones."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..errors import CorefError
from .store import (
    CharChoice,
    CharRange,
    covering_span,
    find_prefix,
    get_choices,
    get_clusters,
    set_clusters,
)


class Candidate(NamedTuple):
    """An antecedent that a mention might have; None stands for starting a new entity."""

    antecedent: Span | None
    probability: float


class Link(NamedTuple):
    """What the model chose for a mention, and what came next, best first."""

    mention: Span
    antecedent: Span | None
    probability: float
    runners_up: list[Candidate]


def make_link(doc: Doc, mention: CharRange, choices: Sequence[CharChoice]) -> Link | None:
    if not choices:
        return None
    taken, *runners_up = (
        Candidate(antecedent and covering_span(doc, antecedent), probability)
        for antecedent, probability in choices
    )
    return Link(covering_span(doc, mention), taken.antecedent, taken.probability, runners_up)


def link_confidence(choices: Sequence[CharChoice] | None) -> float | None:
    """The probability of the choice that was taken, if that was a link."""
    return choices[0][1] if choices and choices[0][0] is not None else None


def cut_weak_links(
    clusters: Iterable[Sequence[CharRange]],
    choices: Mapping[CharRange, Sequence[CharChoice]],
    min_confidence: float,
) -> list[list[CharRange]]:
    """Split clusters at each link below `min_confidence`. One with no probability holds.

    Token ranges do as well as character ranges.
    """
    if not 0 <= min_confidence <= 1:
        raise CorefError(f"min_confidence must be from 0 to 1, not {min_confidence}.")
    parts: list[list[CharRange]] = []
    for cluster in clusters:
        first: list[CharRange] = []
        parts.append(first)
        part_of: dict[CharRange | None, list[CharRange]] = {}
        for mention in cluster:
            antecedent, probability = (choices.get(mention) or [(None, 1.0)])[0]
            part = part_of.get(antecedent, first)
            if antecedent is not None and probability < min_confidence:
                part = []
                parts.append(part)
            part.append(mention)
            part_of[mention] = part
    return [part for part in parts if part]


def drop_weak_links(doc: Doc, min_confidence: float, *, singletons: bool = False) -> None:
    """Replace the Doc's clusters by those that links of at least this probability hold together."""
    prefix = find_prefix(doc)
    choices = get_choices(doc, prefix)
    ranges = ([(span.start, span.end) for span in spans] for spans in get_clusters(doc, prefix))
    parts = cut_weak_links(ranges, choices, min_confidence)
    held = {
        mention: options
        for mention, options in choices.items()
        if options and (options[0].antecedent is None or options[0].probability >= min_confidence)
    }
    kept = [part for part in parts if singletons or len(part) > 1]
    set_clusters(doc, kept, prefix=prefix, choices=held)
