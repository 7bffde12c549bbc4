"""The plainest case of the rule that an object pronoun is not its own verb's subject."""

import numpy as np

from .lexicon import Form, Role, Shape
from .mentions import Mentions

_OBJECTS = ("him", "her", "them")


def find_subjects(mentions: Mentions) -> dict[int, int]:
    """For "him" in a sentence that opens "John bought him", the mention "John"."""
    words, primary = mentions.words, np.flatnonzero(mentions.is_primary)
    spans = dict(zip(primary.tolist(), mentions.spans[primary].tolist(), strict=True))
    openers = {last: row for row, (first, last) in spans.items() if words.sentence_starts[first]}
    possessors = {first for first, last in spans.values() if last > first}
    return {
        row: openers[first - 2]
        for row, (first, _) in spans.items()
        if first - 2 in openers
        and words.texts[first] in _OBJECTS
        and (words.forms[first] != Form.SHE or first not in possessors)
        and (words.roles[first - 1], words.shapes[first - 1]) == (Role.CONTENT, Shape.LOWER)
    }
