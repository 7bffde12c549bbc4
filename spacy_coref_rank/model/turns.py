"""Finding the speakers of a transcript that is written as "Name: what they said"."""

from typing import NamedTuple

import numpy as np

from .lexicon import Shape

_MAX_NAME_WORDS = 3
# An article has a label or two, such as "Photo:" and "Update:"; a transcript has them throughout.
_MAX_MEAN_TURN_WORDS = 120


class Turn(NamedTuple):
    speaker: str
    start: int  # in words
    end: int


def find_turns(texts: list[str], shapes: np.ndarray) -> list[Turn]:
    labels = {}
    for colon in (index for index, text in enumerate(texts) if text == ":"):
        start = colon - (colon > 1 and texts[colon - 1].isdigit())  # "Speaker 2"
        first_capital = start
        while start > 0 and shapes[start - 1] >= Shape.TITLE:
            start -= 1
        follows_word = start > 0 and texts[start - 1][-1].isalnum()
        if start < first_capital and colon - start <= _MAX_NAME_WORDS and not follows_word:
            labels[start] = " ".join(texts[start:colon])
    speakers = set(labels.values())
    recur_or_open = len(speakers) < len(labels) or 0 in labels
    if len(speakers) < 2 or not recur_or_open or len(texts) > _MAX_MEAN_TURN_WORDS * len(labels):
        return []
    ends = [*list(labels)[1:], len(texts)]
    return [Turn(name, start, end) for (start, name), end in zip(labels.items(), ends, strict=True)]
