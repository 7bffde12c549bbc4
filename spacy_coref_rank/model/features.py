"""Discrete features of a mention and a candidate antecedent."""

import numpy as np

from .lexicon import Form
from .mentions import Mentions

_BUCKET_STARTS = np.array([1, 2, 3, 4, 5, 8, 16, 32, 64])  # Clark and Manning's
_BUCKET_OF = np.searchsorted(_BUCKET_STARTS, np.arange(_BUCKET_STARTS[-1] + 1), side="right")
BUCKETS = len(_BUCKET_STARTS) + 1

_FORMS = len(Form)
_SIZES = {
    "mention_distance": BUCKETS,
    "word_distance": BUCKETS,
    "sentence_distance": _FORMS * BUCKETS,
    "speakers": _FORMS * _FORMS * 3,
    "quotes": _FORMS * _FORMS * 5,
    "match": _FORMS * 2**5,
    "nesting": _FORMS * 4,
    "names_speaker": _FORMS * 4,
}
_OFFSETS = np.cumsum([0, *_SIZES.values()])
FEATURE_VALUES = int(_OFFSETS[-1])


def bucket(distances: np.ndarray) -> np.ndarray:
    return _BUCKET_OF.take(distances, mode="clip")


def pair_features(mentions: Mentions, anaphors: np.ndarray, antecedents: np.ndarray) -> np.ndarray:
    """Mention indices that broadcast to [...] -> [..., features], each below FEATURE_VALUES.

    Most features are crossed with the mentions' forms: "same speaker" matters to "I", not to "it".
    """

    def both(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return values[anaphors], values[antecedents]

    def same(values: np.ndarray) -> np.ndarray:
        return values[anaphors] == values[antecedents]

    def hold(sets: np.ndarray, subsets: np.ndarray) -> np.ndarray:
        missing = subsets & ~sets
        return (missing[..., 0] | missing[..., 1]) == 0

    form, other_form = both(mentions.forms)
    forms = form * _FORMS + other_form
    speaker, other_speaker = both(mentions.speakers)
    quote, other_quote = both(mentions.words.quotes[mentions.first])
    words, other_words = both(mentions.word_sets)
    head, other_head = both(mentions.head_sets)
    name, other_name = both(mentions.speaker_sets)
    gap = mentions.first[anaphors] - mentions.last[antecedents]
    values = {
        "mention_distance": bucket(anaphors - antecedents),
        "word_distance": bucket(gap // 4 + (gap > 1) + (gap > 2)),
        "sentence_distance": form * BUCKETS + bucket(np.subtract(*both(mentions.sentences))),
        "speakers": forms * 3 + (speaker * other_speaker > 0) * (1 + (speaker == other_speaker)),
        "quotes": forms * 5
        + _bits(quote > 0, other_quote > 0)
        + (quote > 0) * (quote == other_quote),
        "match": form * 2**5
        + _bits(
            same(mentions.text_keys),
            same(mentions.head_keys),
            hold(other_words, head),
            hold(words, other_head),
            hold(other_words, words) & (words[..., 0] != 0),
        ),
        "nesting": form * 4 + _bits(gap <= 0, same(mentions.first) | same(mentions.last)),
        "names_speaker": form * 4 + _bits(hold(name, other_head), hold(other_name, head)),
    }
    return np.stack([values[feature] for feature in _SIZES], axis=-1) + _OFFSETS[:-1]


def _bits(*flags: np.ndarray) -> np.ndarray:
    number = np.zeros((), dtype=np.int64)
    for flag in flags:
        number = 2 * number + flag
    return number
