"""Mentions, and what their words say about them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from torch import Tensor

from ..document.store import TokenRange
from .lexicon import Form, Role, look_up
from .words import Words

# GUM's types. The network learns them on the side, and decoding asks which mentions are people.
ENTITY_TYPES = (
    *("person", "place", "organization", "object", "event"),
    *("time", "substance", "animal", "plant", "abstract"),
)


@dataclass
class Mentions:
    """Spans of a text in order of first word, the longer first. Arrays are [mentions]."""

    words: Words
    spans: np.ndarray  # [mentions, 2]: first and last word
    logits: Tensor  # of being a mention at all

    def __len__(self) -> int:
        return len(self.spans)

    @property
    def first(self) -> np.ndarray:
        return self.spans[:, 0]

    @property
    def last(self) -> np.ndarray:
        return self.spans[:, 1]

    @property
    def lengths(self) -> np.ndarray:
        return self.last - self.first + 1

    @cached_property
    def token_ranges(self) -> list[TokenRange]:
        return [(start, end) for start, end in self.words.to_tokens(self.spans).tolist()]

    @cached_property
    def bags(self) -> tuple[np.ndarray, np.ndarray]:
        """The words of all mentions, end to end, and where each mention's begin."""
        offsets = self.lengths.cumsum() - self.lengths
        return np.arange(self.lengths.sum()) + np.repeat(
            self.first - offsets, self.lengths
        ), offsets

    @cached_property
    def heads(self) -> np.ndarray:
        """With no parse: the last content word before any preposition, comma or clause."""
        roles, places = self.words.roles, np.arange(len(self.words))
        stops = np.append(np.flatnonzero(roles == Role.ENDS_CORE), len(roles))
        core_last = np.minimum(self.last, stops[np.searchsorted(stops, self.first + 1)] - 1)
        last_content = np.maximum.accumulate(np.where(roles == Role.CONTENT, places, 0))
        return np.maximum(self.first, last_content[core_last])

    @cached_property
    def is_list(self) -> np.ndarray:
        conjunctions = (self.words.keys == look_up("and").key).cumsum()
        return conjunctions[self.heads] > conjunctions[self.first]

    @cached_property
    def cores(self) -> np.ndarray:
        """Equal for spans that are readings of one phrase, such as "Berg" and "Mr Berg"."""
        return 2 * self.heads + self.is_list

    @cached_property
    def probabilities(self) -> np.ndarray:
        return self.logits.detach().sigmoid().cpu().numpy()

    @cached_property
    def is_primary(self) -> np.ndarray:
        """Whether each is probably a mention, and the outermost such reading of its phrase."""
        probable = np.flatnonzero(self.probabilities > 0.5)
        primary = np.zeros(len(self), dtype=bool)
        primary[probable[np.unique(self.cores[probable], return_index=True)[1]]] = True
        return primary

    @cached_property
    def forms(self) -> np.ndarray:
        return self.words.forms[self.heads]

    @cached_property
    def head_keys(self) -> np.ndarray:
        """Equal for mentions with the same head, and for the cases of one pronoun."""
        return np.where(self.forms >= Form.I, self.forms, self.words.keys[self.heads])

    @cached_property
    def text_keys(self) -> np.ndarray:
        """Equal for mentions with the same content words."""
        sums = self._reduce_content(np.add, self.words.keys)
        return np.where(sums, sums, self.head_keys)

    @cached_property
    def word_sets(self) -> np.ndarray:
        """[mentions, 2]: Bloom filters of content words, which compare in constant time."""
        return self._reduce_content(np.bitwise_or, _bloom(self.words.keys))

    @cached_property
    def head_sets(self) -> np.ndarray:
        return _bloom(self.head_keys)

    @cached_property
    def sentences(self) -> np.ndarray:
        return self.words.sentence_starts.cumsum()[self.first]

    @cached_property
    def speakers(self) -> np.ndarray:
        return self.words.speakers[self.first]

    @cached_property
    def speaker_sets(self) -> np.ndarray:
        """[mentions, 2]: Bloom filters of the words in the name of each mention's speaker."""
        sets = np.zeros((len(self.words.speaker_names) + 1, 2), dtype=np.int64)
        for number, name in enumerate(self.words.speaker_names, start=1):
            keys = [look_up(part).key for part in name.replace("_", " ").split()]
            sets[number] = np.bitwise_or.reduce(_bloom(np.array(keys, dtype=np.int64)))
        return sets[self.speakers]

    def _reduce_content(self, operation: np.ufunc, values: np.ndarray) -> np.ndarray:
        members, offsets = self.bags
        content = (values.T * (self.words.roles == Role.CONTENT)).T
        return operation.reduceat(content[members], offsets)


def _bloom(keys: np.ndarray) -> np.ndarray:
    return np.left_shift(1, keys[:, None] // [1, 63] % 63)


def in_mention_order(spans: np.ndarray) -> np.ndarray:
    """The distinct spans of [spans, 2], by first word and the longer first."""
    size = spans.max(initial=0) + 1
    first, reversed_last = np.divmod(np.unique(spans[:, 0] * size + size - 1 - spans[:, 1]), size)
    return np.stack([first, size - 1 - reversed_last], axis=1)
