"""Clark and Manning's hand-made features, of a mention and of a pair."""

import zlib

import numpy as np
from spacy import symbols

from ..document.annotations import get_info
from ..model.features import BUCKETS, bucket
from .parse import Kind, ParsedMentions

_GENRES = 31  # names are hashed, so that any corpus's will do
DISTANCE_FEATURES = 2 * (BUCKETS + 1)
MENTION_FEATURES = len(Kind) + BUCKETS + 3 + _GENRES
PAIR_FEATURES = DISTANCE_FEATURES + 8


def mention_features(mentions: ParsedMentions) -> np.ndarray:
    """[mentions, MENTION_FEATURES]: type, length, position, nesting and, if it is known, genre."""
    genres = np.zeros((len(mentions), _GENRES))
    if genre := get_info(mentions.words.doc).get("genre"):
        genres[:, zlib.crc32(genre.encode()) % _GENRES] = 1
    return _columns(
        np.eye(len(Kind))[mentions.kinds],
        encode_count(mentions.lengths),
        np.arange(len(mentions)) / len(mentions),
        mentions.is_nested,
        genres,
    )


def pair_features(
    mentions: ParsedMentions, anaphors: np.ndarray, antecedents: np.ndarray
) -> np.ndarray:
    """[pairs], [pairs] -> [pairs, PAIR_FEATURES], of which the distances come first."""

    def same(values: np.ndarray) -> np.ndarray:
        return values[anaphors] == values[antecedents]

    def names_speaker(namers: np.ndarray, spoken: np.ndarray) -> np.ndarray:
        return ~(mentions.head_sets[namers] & ~mentions.speaker_sets[spoken]).any(axis=1)

    members, offsets = mentions.bags
    exact_keys = np.add.reduceat(mentions.words.keys[members], offsets)
    return _columns(
        encode_count(mentions.sentences[anaphors] - mentions.sentences[antecedents]),
        encode_count(anaphors - antecedents - 1),
        mentions.first[anaphors] <= mentions.last[antecedents],
        same(mentions.speakers) & (mentions.speakers[anaphors] > 0),
        names_speaker(anaphors, antecedents),
        names_speaker(antecedents, anaphors),
        same(exact_keys),
        same(mentions.text_keys),
        same(mentions.head_keys),
        _share_noun(mentions, anaphors, antecedents),
    )


def encode_count(counts: np.ndarray) -> np.ndarray:
    """[n] -> [n, BUCKETS + 1]: the bucket, and the number itself."""
    return _columns(np.eye(BUCKETS, dtype=np.float32)[bucket(counts)], counts.clip(max=64) / 64)


def _share_noun(
    mentions: ParsedMentions, anaphors: np.ndarray, antecedents: np.ndarray
) -> np.ndarray:
    is_noun = np.isin(mentions.parts_of_speech, [symbols.NOUN, symbols.PROPN])
    keys = np.where(is_noun, mentions.words.keys, 0).tolist()
    nouns = [set(keys[first : last + 1]) - {0} for first, last in mentions.spans.tolist()]
    pairs = zip(anaphors.tolist(), antecedents.tolist(), strict=True)
    return np.array([not nouns[one].isdisjoint(nouns[other]) for one, other in pairs], dtype=bool)


def _columns(*arrays: np.ndarray) -> np.ndarray:
    columns = [array[:, None] if array.ndim == 1 else array for array in arrays]
    return np.concatenate(columns, axis=1, dtype=np.float32)
