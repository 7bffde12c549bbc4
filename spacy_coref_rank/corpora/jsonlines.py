"""The JSON Lines format of e2e-coref and its descendants, in words or in word pieces."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..document.terms import DEFAULT_PREFIX, DocumentInfo, TokenRange
from .flatten import flatten_all
from .lines import Line, read_objects
from .record import Record, make_info
from .report import Report
from .treebank import unescape

if TYPE_CHECKING:
    from spacy.tokens import Doc

DOC_KEY = re.compile(r"(.+)_(\d+)")
PREDICTED = "predicted_clusters"
SPECIAL_PIECES = {"[CLS]", "[SEP]", "<s>", "</s>"}
PIECE_MARK = re.compile("^(##(?=.)|▁|Ġ)")


def read_records(path: Path, report: Report, *, predicted: bool = False) -> Iterator[Record]:
    """e2e-coref's output keeps the gold as `clusters`; `predicted` chooses what it added."""
    first_key = None
    for line, fields in read_objects(path):
        key = PREDICTED if predicted and PREDICTED in fields else "clusters"
        first_key = first_key or key
        if key != first_key:
            raise line.error(f"either every document must have {PREDICTED!r}, or none")
        record = Record(_info(fields, line))
        sentences = _nested(fields, "sentences", line)
        pieces = [piece for sentence in sentences for piece in sentence]
        if not all(isinstance(piece, str) and piece.strip() for piece in pieces):
            raise line.error("'sentences' must hold words, as strings that are not blank")
        speakers = _speakers(fields, len(pieces), line)
        sentence_map = [n for n, sentence in enumerate(sentences) for _ in sentence]
        if fields.get("subtoken_map"):
            if fields.get("sentence_map"):  # 'sentences' then holds the encoder's segments
                sentence_map = _numbers(fields, "sentence_map", len(pieces), line)
            words = _join_pieces(pieces, fields, line)
        else:
            words = [(piece, i) for i, piece in enumerate(pieces)]
        previous = None
        for word, i in words:
            sent_start, previous = sentence_map[i] != previous, sentence_map[i]
            record.add_word(unescape(word.strip()), sent_start=sent_start, speaker=speakers[i])
        word_of_piece = _word_of_piece(fields.get("subtoken_map") or range(len(pieces)))
        record.clusters = [
            [_mention(pair, word_of_piece, line) for pair in cluster]
            for cluster in _nested(fields, key, line)
        ]
        report.lose(f"lists of {PREDICTED!r}, ignored", PREDICTED in fields and not predicted)
        yield record


def _info(fields: dict[str, Any], line: Line) -> DocumentInfo:
    key = str(fields.get("doc_key") or f"{line.path.stem}-{line.number}")
    match = DOC_KEY.fullmatch(key)
    info = make_info(match[1], int(match[2])) if match else make_info(key)
    if isinstance(fields.get("genre"), str):
        info["genre"] = fields["genre"]
    return info


def _nested(fields: dict[str, Any], key: str, line: Line) -> list[list[Any]]:
    if key not in fields:
        raise line.error(f"the document has no {key!r}, only {sorted(fields)}")
    value = fields[key]
    if not isinstance(value, list) or not all(isinstance(item, list) for item in value):
        raise line.error(f"{key!r} must be a list of lists")
    return value


def _numbers(fields: dict[str, Any], key: str, length: int, line: Line) -> list[int]:
    value = fields[key]
    if not isinstance(value, list) or [*map(type, value)] != [int] * length:
        raise line.error(f"{key!r} must have a whole number for each of the {length} pieces")
    return value


def _speakers(fields: dict[str, Any], length: int, line: Line) -> list[str]:
    if not fields.get("speakers"):
        return [""] * length
    names = [name for sentence in _nested(fields, "speakers", line) for name in sentence]
    if len(names) != length:
        raise line.error(f"'speakers' has {len(names)} entries, but 'sentences' has {length}")
    return ["" if name in (None, "[SPL]") else str(name) for name in names]


def _join_pieces(pieces: list[str], fields: dict[str, Any], line: Line) -> list[tuple[str, int]]:
    """Each word, and the position of its first piece."""
    subtoken_map = _numbers(fields, "subtoken_map", len(pieces), line)
    if subtoken_map != sorted(subtoken_map) or subtoken_map[0] < 0:
        raise line.error("'subtoken_map' must count upwards from 0")
    # The words as they were, where given: pieces may have lost case, accents or rare letters.
    tokens = fields.get("tokens") or []
    if tokens and not (
        isinstance(tokens, list)
        and len(tokens) > subtoken_map[-1]
        and all(isinstance(token, str) and token.strip() for token in tokens)
    ):
        raise line.error("'tokens' must have a word for each number in 'subtoken_map'")
    words = []
    for number, group in groupby(range(len(pieces)), key=subtoken_map.__getitem__):
        positions = list(group)
        positions = [i for i in positions if pieces[i] not in SPECIAL_PIECES] or positions
        joined = "".join(PIECE_MARK.sub("", pieces[i]) for i in positions)
        words.append((tokens[number] if tokens else joined or "_", positions[0]))
    return words


def _word_of_piece(subtoken_map: Iterable[int]) -> list[int]:
    """Renumber without gaps: a word that the encoder gave no pieces is not in the document."""
    return [number for number, (_, group) in enumerate(groupby(subtoken_map)) for _ in group]


def _mention(pair: Any, word_of_piece: list[int], line: Line) -> TokenRange:
    if not isinstance(pair, list) or [*map(type, pair)] != [int, int]:
        raise line.error(f"a mention must be two whole numbers, [first, last], not {pair}")
    first, last = pair
    if not 0 <= first <= last < len(word_of_piece):
        raise line.error(
            f"the mention {pair} is not [first, last] within the document's "
            f"{len(word_of_piece)} tokens, counted from 0 with the last included"
        )
    return word_of_piece[first], word_of_piece[last] + 1


def write(
    docs: Iterable[Doc], *, prefix: str = DEFAULT_PREFIX, report: Report | None = None
) -> Iterator[str]:
    """Yield a line for each document."""
    for record in flatten_all(docs, prefix, report or Report()):
        sentences = record.sentences()
        fields = {
            "doc_key": f"{record.info['id']}_{record.info['part']}",
            "sentences": [[record.words[i] for i in sentence] for sentence in sentences],
            "speakers": [[record.speakers[i] or "-" for i in sentence] for sentence in sentences],
            "clusters": [[[start, end - 1] for start, end in each] for each in record.clusters],
        }
        if "genre" in record.info:
            fields["genre"] = record.info["genre"]
        yield json.dumps(fields, ensure_ascii=False) + "\n"
