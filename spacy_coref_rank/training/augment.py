"""Varying training documents towards what users type."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ..document.store import TokenRange
from ..model.lexicon import Form, look_up
from .labels import Label
from .sample import Sample
from .swaps import gender_twin, swap_people

_SENTENCES_AN_EXCERPT = (2, 2, 3, 3, 4, 6)
_MAX_TWIN_WORDS = 40  # a longer text seldom has no name, and costs more


@dataclass
class Augment:
    """Each setting is the chance that a document is changed in that way."""

    swap_gender: float = 0.0
    swap_names: float = 0.0
    lower_case: float = 0.0
    excerpts: float = 0.0
    drop_speakers: float = 0.0
    write_speakers: float = 0.0
    gender_twins: float = 0.0

    def __call__(self, sample: Sample) -> Iterator[Sample]:
        if _happens(self.swap_gender):
            sample = swap_people(sample, swap_gender=True)
        elif _happens(self.swap_names):
            sample = swap_people(sample, swap_gender=False)
        if len(set(sample.speakers) - {""}) > 1 and _happens(self.write_speakers):
            sample = _write_speakers(sample)
        if _happens(self.drop_speakers):
            sample = replace(sample, speakers=[""] * len(sample))
        for part in _excerpts(sample) if _happens(self.excerpts) else [sample]:
            if _happens(self.lower_case):
                part = replace(part, words=[word.lower() for word in part.words])
            elif len(part) <= _MAX_TWIN_WORDS and _happens(self.gender_twins):
                part = replace(part, twin=gender_twin(part))
            yield part


def _happens(chance: float) -> bool:
    return random.random() < chance


def _excerpts(sample: Sample) -> list[Sample]:
    """The whole text, as documents of a few sentences."""
    starts = [index for index, is_start in enumerate(sample.sentence_starts) if is_start]
    cuts, sentence = [0], 0
    while (sentence := sentence + random.choice(_SENTENCES_AN_EXCERPT)) < len(starts):
        cuts.append(starts[sentence])
    return [sample.cut(start, end) for start, end in pairwise([*cuts, len(sample)])]


def _write_speakers(sample: Sample) -> Sample:
    """Put "Name:" before each turn, as a transcript does, as a mention of whoever says "I"."""
    written = Sample([], [], [], [], sample.labels, sample.info)
    places, names = [], {}
    for index, speaker in enumerate(sample.speakers):
        is_start = sample.sentence_starts[index]
        if speaker and (index == 0 or speaker != sample.speakers[index - 1]):
            names[len(written), len(written) + 1] = speaker
            written.spaces[-1:] = [True] * bool(written.spaces)
            written.words += ["".join(filter(str.isalnum, speaker)) or "Speaker", ":"]
            written.spaces += [False, True]
            written.sentence_starts += [True, False]
            is_start = False
        places.append(len(written))
        written.words.append(sample.words[index])
        written.spaces.append(sample.spaces[index])
        written.sentence_starts.append(is_start)
    written.speakers = [""] * len(written)
    written.labels = sample.labels.moved(lambda span: (places[span[0]], places[span[1] - 1] + 1))
    clusters = {
        speaker: written.labels.clusters[number] if number is not None else []
        for speaker, number in _own_clusters(sample).items()
    }
    written.labels.clusters += [cluster for cluster in clusters.values() if not cluster]
    for span, speaker in names.items():
        clusters[speaker].append(span)
        written.labels.mentions[span] = Label(entity_type="person")
    return written


def _own_clusters(sample: Sample) -> dict[str, int | None]:
    """For each speaker, the cluster with most of their uses of "I"."""

    def is_first_person(span: TokenRange) -> bool:
        return span[1] - span[0] == 1 and look_up(sample.words[span[0]]).form == Form.I

    uses = Counter(
        (sample.speakers[span[0]], number)
        for number, cluster in enumerate(sample.labels.clusters)
        for span in filter(is_first_person, cluster)
    )
    return dict.fromkeys(sample.speakers) | dict(sorted(uses, key=uses.__getitem__))
