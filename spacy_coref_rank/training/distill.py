"""Labelling plain text with a teacher's mention and antecedent probabilities."""

import random
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ..model.decoding import NEW, Decoded
from ..model.mentions import ENTITY_TYPES
from ..model.prediction import Calibration, to_prediction
from ..model.ranking import Ranking
from .labels import Label, Labels

_BELIEFS = 3
_SENTENCE_ENDS = (".", "!", "?", '."', ".”", '?"', "?”", '!"', "!”", "。")


def passages(text: str, words: int) -> list[str]:
    """Cut a text into parts of about `words` words, at the end of a sentence if one is near."""
    parts = re.findall(r"\S+\s*", text)
    cuts = [0]
    while len(parts) - cuts[-1] > 1.25 * words:
        earliest = cuts[-1] + words
        near = range(earliest, earliest + words // 4)
        ends = (at for at in near if parts[at - 1].rstrip().endswith(_SENTENCE_ENDS))
        cuts.append(next(ends, earliest))
    return ["".join(parts[a:b]).rstrip() for a, b in pairwise([*cuts, len(parts)]) if parts]


def shards(sources: Iterable[list[str]], *, words: int) -> Iterator[list[str]]:
    """Shuffle the passages of all sources into lists of about `words` words, the same each time.

    Any leading shards are a fair sample, so labelling can stop at any point.
    """
    mixed = [passage for source in sources for passage in source]
    random.Random(0).shuffle(mixed)
    shard: list[str] = []
    size = 0
    for passage in mixed:
        shard.append(passage)
        size += len(passage.split())
        if size >= words:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def label(doc: Doc, ranking: Ranking, decoded: Decoded) -> Doc:
    """A copy of `doc` with the teacher's labels and sentences, and nothing else."""
    mentions = ranking.mentions
    types = [] if ranking.type_logits is None else ranking.type_logits.argmax(dim=1).tolist()
    labels = {}
    for row, span in enumerate(mentions.token_ranges):
        links = [option for option in decoded.options[row] if option.antecedent != NEW]
        probability = round(float(mentions.probabilities[row]), 3)
        labels[span] = Label(
            entity=decoded.entities[row],
            entity_type=ENTITY_TYPES[types[row]] if types and probability > 0.5 else "",
            probability=probability,
            beliefs=tuple((decoded.entities[to], round(p, 3)) for to, p in links[:_BELIEFS]),
        )
    starts = np.zeros(len(doc), dtype=bool)
    starts[mentions.words.tokens] = mentions.words.sentence_starts
    spaces = [bool(token.whitespace_) for token in doc]
    labelled = Doc(doc.vocab, [token.text for token in doc], spaces, sent_starts=starts.tolist())
    clusters = to_prediction(mentions, decoded, False, Calibration()).clusters
    Labels(labels, clusters).write(labelled)
    return labelled
