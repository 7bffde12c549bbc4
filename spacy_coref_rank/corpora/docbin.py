"""spaCy's own corpus format."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import CorefError


def read(path: Path, vocab: Vocab | None) -> Iterator[Doc]:
    try:
        docbin = DocBin().from_disk(path)
    except (ValueError, KeyError, TypeError) as error:
        raise CorefError(f"{path}: not a DocBin, or one that is cut short") from error
    return docbin.get_docs(Vocab() if vocab is None else vocab)


def to_bytes(docs: Iterable[Doc], *, store_user_data: bool = False) -> bytes:
    return DocBin(docs=docs, store_user_data=store_user_data).to_bytes()
