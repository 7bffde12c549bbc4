"""Pairing the documents of two corpus files, to score one against the other."""

from collections.abc import Iterable, Iterator, Sequence

from ..corpora.record import Record
from ..errors import CorefError
from .places import KeyAndResponse, Place, word_offsets

_NAMES_SHOWN = 3


def match_documents(key: Iterable[Record], response: Iterable[Record]) -> Iterator[KeyAndResponse]:
    """Each document's clusters on both sides, matched by id and part, in the key's order."""
    golds, predictions = _by_name(key, "key"), _by_name(response, "response")
    # Documents without ids are named for their file, but the same texts in order leave no doubt.
    if (
        golds.keys() != predictions.keys()
        and len(golds) == len(predictions)
        and all(map(_same_text, golds.values(), predictions.values()))
    ):
        predictions = dict(zip(golds, predictions.values(), strict=True))
    missing = _lacking("response", golds, predictions) + _lacking("key", predictions, golds)
    if missing:
        raise CorefError(" ".join(missing))
    for name, gold in golds.items():
        predicted = predictions[name]
        if _same_text(gold, predicted):
            yield (
                _places(gold, word_offsets(gold.words)),
                _places(predicted, word_offsets(predicted.words)),
            )
        elif len(gold.words) == len(predicted.words):
            # The reference scorer never reads the words, so systems mask or respell them.
            positions = range(len(gold.words) + 1)
            yield _places(gold, positions), _places(predicted, positions)
        else:
            raise CorefError(
                f"Document {name} has different texts, of {len(gold.words)} tokens in the key and "
                f"{len(predicted.words)} in the response."
            )


def _by_name(records: Iterable[Record], side: str) -> dict[str, Record]:
    named = {}
    for number, record in enumerate(records, start=1):
        info = record.info
        name = f"{info['id']} (part {info.get('part', 0)})" if "id" in info else f"number {number}"
        if name in named:
            raise CorefError(f"The {side} has document {name} twice.")
        named[name] = record
    return named


def _lacking(side: str, wanted: dict[str, Record], present: dict[str, Record]) -> list[str]:
    names = [name for name in wanted if name not in present]
    shown = ", ".join(names[:_NAMES_SHOWN]) + (", ..." if len(names) > _NAMES_SHOWN else ".")
    return [f"The {side} lacks {len(names)} of {len(wanted)} documents: {shown}"] if names else []


def _same_text(first: Record, second: Record) -> bool:
    return "".join("".join(first.words).split()) == "".join("".join(second.words).split())


def _places(record: Record, offsets: Sequence[int]) -> list[list[Place]]:
    """The clusters in order of first mention, which settles a mention that is in two."""
    return sorted(
        sorted({(offsets[start], offsets[end]) for start, end in cluster})
        for cluster in record.clusters
    )
