"""Lining up an Example's labels with the mentions and candidates that the model chose."""

from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..document.store import TokenRange
from ..evaluation.alignment import Places
from ..model.mentions import ENTITY_TYPES, Mentions
from ..model.ranking import Ranking
from ..model.words import Words
from .labels import Label, Labels

NONE = -1
_TYPE_NUMBERS = {name: number for number, name in enumerate(ENTITY_TYPES)}
_UNLABELLED = Label(probability=0.0)


@dataclass
class Targets:
    entities: np.ndarray  # [mentions]: each one's true entity, or NONE
    entity_sizes: np.ndarray  # [entities], counting the mentions that the model missed
    # A mention's true entity may be in doubt, so it has several hypotheses, with weights.
    weights: np.ndarray  # [mentions, hypotheses]; a row sums to 1, or to 0 if nothing is known
    right: np.ndarray  # [mentions, hypotheses, 1 + candidates]: the actions right under each
    known: np.ndarray  # [mentions, 1 + candidates]: the actions that can be judged
    types: np.ndarray  # [mentions], or NONE
    spans: np.ndarray  # [labelled, 2]: first and last word of each labelled mention
    span_probabilities: np.ndarray  # [labelled]
    partial: bool


def make_targets(example: Example, ranking: Ranking, prefix: str) -> Targets:
    labels = Labels.read(example.reference, prefix)
    places = _align(example.reference, list(labels.mentions), ranking.mentions.words)
    by_words = {
        (first, last): label
        for (first, last), label in zip(places, labels.mentions.values(), strict=True)
        if NONE < first <= last
    }
    found = [
        by_words.get((first, last), _UNLABELLED) for first, last in ranking.mentions.spans.tolist()
    ]
    mentions, candidates = ranking.mentions, ranking.candidates
    types = np.array([_TYPE_NUMBERS.get(label.entity_type, NONE) for label in found], np.int64)
    if labels.partial:
        found = _by_phrase(by_words, mentions)
    entities = np.array([_entity(label) for label in found], dtype=np.int64)
    weights, believed = _hypotheses(found)
    candidate_entities = np.where(candidates >= 0, entities[candidates], NONE)
    known = candidates >= 0
    if labels.partial:
        candidate_entities[mentions.cores[candidates] == mentions.cores[:, None]] = NONE
        # An unmarked span is unknown only if it is a mention at all.
        known &= ~((entities == NONE) & (mentions.probabilities > 0.5))[candidates]
        weights[(entities == NONE) | ~mentions.is_primary] = 0
    links = (believed[:, :, None] == candidate_entities[:, None]) & (believed != NONE)[:, :, None]
    # With no true antecedent among the candidates, starting an entity is the best there is.
    is_new = ~links.any(axis=2, keepdims=True)
    all_entities = np.array([_entity(label) for label in labels.mentions.values()], dtype=np.int64)
    return Targets(
        entities=entities,
        entity_sizes=np.bincount(all_entities[all_entities != NONE]),
        weights=weights,
        right=np.concatenate([is_new, links], axis=2),
        known=np.pad(known, ((0, 0), (1, 0)), constant_values=True),
        types=types,
        spans=np.array(list(by_words), dtype=np.int64).reshape(-1, 2),
        span_probabilities=np.array([label.probability for label in by_words.values()], np.float32),
        partial=labels.partial,
    )


def _by_phrase(by_words: dict[tuple[int, int], Label], mentions: Mentions) -> list[Label]:
    """Another scheme draws other edges ("Tom" for "Tom's"), so its labels go to every reading of a
    phrase, and the model keeps its own choice among them."""
    spans = np.array(list(by_words), dtype=np.int64).reshape(-1, 2)
    cores = Mentions(mentions.words, spans, mentions.logits[:0]).cores.tolist()
    by_core = dict(zip(cores, by_words.values(), strict=True))
    return [by_core.get(core, _UNLABELLED) for core in mentions.cores.tolist()]


def _entity(label: Label) -> int:
    return NONE if label.entity is None else label.entity


def _hypotheses(labels: list[Label]) -> tuple[np.ndarray, np.ndarray]:
    """Weights and entities, [mentions, hypotheses]. The first is the mention's own entity."""
    count = 2 + max((len(label.beliefs or ()) for label in labels), default=0)
    weights = np.zeros((len(labels), count), dtype=np.float32)
    entities = np.full((len(labels), count), NONE)
    for row, label in enumerate(labels):
        entities[row, 0] = _entity(label)
        if label.beliefs is None:
            weights[row, 0] = 1
        for column, (entity, probability) in enumerate(label.beliefs or (), start=1):
            entities[row, column], weights[row, column] = entity, probability
    weights[:, -1] = (1 - weights.sum(axis=1)).clip(min=0)
    return weights, entities


def _align(reference: Doc, ranges: list[TokenRange], words: Words) -> list[list[int]]:
    """Token ranges of `reference` as first and last of `words`; NONE if an edge is inside one."""
    edges = np.array(Places(reference).offsets)[np.array(ranges, dtype=np.int64).reshape(-1, 2)]
    offsets = np.array(Places(words.doc).offsets)
    tokens = np.searchsorted(offsets, edges).clip(max=len(offsets) - 1)
    aligned = (offsets[tokens] == edges).all(axis=1, keepdims=True)
    return np.where(aligned, words.from_tokens(tokens), NONE).tolist()
