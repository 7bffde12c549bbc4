"""Pairing the documents of two corpus files, to score one against the other."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Doc
from spacy.training import Example

from ..document.annotations import get_info
from ..document.store import TokenRange, get_clusters
from ..errors import CorefError
from .alignment import KeyAndResponse, key_and_response

_NAMES_SHOWN = 3


def match_documents(key: Iterable[Doc], response: Iterable[Doc]) -> Iterator[KeyAndResponse]:
    """Each document's clusters on both sides, matched by id and part, in the key's order."""
    golds, predictions = _by_name(key, "key"), _by_name(response, "response")
    # With one document a side there is no doubt, and a file without ids is named for itself.
    if len(golds) == len(predictions) == 1 and _same_text(*golds.values(), *predictions.values()):
        predictions = dict(zip(golds, predictions.values(), strict=True))
    missing = _lacking("response", golds, predictions) + _lacking("key", predictions, golds)
    if missing:
        raise CorefError(" ".join(missing))
    for name, gold in golds.items():
        predicted = predictions[name]
        if _same_text(gold, predicted):
            yield key_and_response(Example(predicted, gold))
        elif len(gold) == len(predicted):
            # The reference scorer never reads the words, so systems mask or respell them.
            yield _token_ranges(gold), _token_ranges(predicted)
        else:
            raise CorefError(
                f"Document {name} has different texts, of {len(gold)} tokens in the key and "
                f"{len(predicted)} in the response."
            )


def _by_name(docs: Iterable[Doc], side: str) -> dict[str, Doc]:
    named = {}
    for number, doc in enumerate(docs, start=1):
        info = get_info(doc)
        name = f"{info['id']} (part {info.get('part', 0)})" if "id" in info else f"number {number}"
        if name in named:
            raise CorefError(f"The {side} has document {name} twice.")
        named[name] = doc
    return named


def _lacking(side: str, wanted: dict[str, Doc], present: dict[str, Doc]) -> list[str]:
    names = [name for name in wanted if name not in present]
    shown = ", ".join(names[:_NAMES_SHOWN]) + (", ..." if len(names) > _NAMES_SHOWN else ".")
    return [f"The {side} lacks {len(names)} of {len(wanted)} documents: {shown}"] if names else []


def _same_text(first: Doc, second: Doc) -> bool:
    return "".join(first.text.split()) == "".join(second.text.split())


def _token_ranges(doc: Doc) -> list[list[TokenRange]]:
    return [[(span.start, span.end) for span in cluster] for cluster in get_clusters(doc)]
