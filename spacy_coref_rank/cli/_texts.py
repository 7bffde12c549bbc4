"""Reading the texts to resolve from files, folders, JSON Lines and standard input."""

import gzip
import json
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import Enum
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ..errors import CorefError
from ._pipeline import MAX_CHARACTERS

STDIN = Path("-")
JSONL_ENDINGS = (".jsonl", ".jsonlines", ".ndjson", ".jsonl.gz")
FOLDER_ENDINGS = (".txt", ".md", *JSONL_ENDINGS)
_MAX_BYTES = 4 * MAX_CHARACTERS + len("\ufeff".encode())
_TOO_LONG = f"the text is longer than the limit of {MAX_CHARACTERS:,} characters; split it"


class InputFormat(str, Enum):
    text = "text"
    jsonl = "jsonl"


class Record(NamedTuple):
    text: str
    place: str  # "file" or "file:line"; empty for a text that needs no heading
    fields: dict[str, Any]  # of a JSON Lines record

    @property
    def name(self) -> str:
        return str(self.fields.get("id", self.place))


class BadRecord(NamedTuple):
    place: str
    cause: str


def find_files(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The files to read, with folders expanded, and the files in those folders that are not."""
    files, passed_over = [], []
    for path in paths:
        if path == STDIN or not path.is_dir():
            files.append(path)
            continue
        inside = [
            file
            for file in sorted(path.rglob("*"))
            if not file.is_dir()
            and not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        wanted = [file for file in inside if _ends_in(file, FOLDER_ENDINGS)]
        if not wanted:
            raise CorefError(f"{path} has no file that ends in {', '.join(FOLDER_ENDINGS)}.")
        files += wanted
        passed_over += [file for file in inside if not _ends_in(file, FOLDER_ENDINGS)]
    return files, passed_over


def read_records(
    path: Path, input_format: InputFormat | None, field: str
) -> Iterator[Record | BadRecord]:
    """A text file is one record; a JSON Lines file has one on each line that is not blank."""
    if input_format is None:
        is_jsonl = _ends_in(path, JSONL_ENDINGS)
        input_format = InputFormat.jsonl if is_jsonl else InputFormat.text
    name = "stdin" if path == STDIN else str(path)
    try:
        with _open(path) as stream:
            if input_format is InputFormat.text:
                yield _read_text(stream.read(_MAX_BYTES + 1), name, headed=path != STDIN)
                return
            for number, line in enumerate(stream, start=1):
                if line.decode("utf-8-sig", "replace").strip():
                    yield _read_json(line, f"{name}:{number}", field)
    except FileNotFoundError:
        yield BadRecord(name, "no such file or folder; to resolve these words, use --text")
    except (OSError, EOFError, zlib.error) as error:
        yield BadRecord(name, getattr(error, "strerror", None) or str(error))


def checked(record: Record, place: str) -> Record | BadRecord:
    """Refuse here what would otherwise stop the pipeline, and the records after it."""
    if len(record.text) > MAX_CHARACTERS:
        return BadRecord(place, _TOO_LONG)
    try:
        record.text.encode()
    except UnicodeEncodeError as error:
        return BadRecord(place, f"character {error.start} of the text is not valid Unicode")
    return record


def _ends_in(path: Path, endings: tuple[str, ...]) -> bool:
    return path.name.lower().endswith(endings)


def _open(path: Path) -> AbstractContextManager[BinaryIO | gzip.GzipFile]:
    if path == STDIN:
        return nullcontext(sys.stdin.buffer)
    return gzip.open(path) if _ends_in(path, (".gz",)) else path.open("rb")


def _read_text(data: bytes, name: str, *, headed: bool) -> Record | BadRecord:
    if len(data) > _MAX_BYTES:
        return BadRecord(name, _TOO_LONG)
    try:
        # Line endings stay as they are, so that offsets are right for the file.
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return BadRecord(f"{name}:{line}", "not UTF-8; save the file in that encoding")
    return checked(Record(text, name if headed else "", {}), name)


def _read_json(line: bytes, place: str, field: str) -> Record | BadRecord:
    try:
        fields = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return BadRecord(place, "not UTF-8; save the file in that encoding")
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        return BadRecord(place, f"not JSON ({cause}); each line must be one whole object")
    if not isinstance(fields, dict):
        return BadRecord(place, f'not a JSON object such as {{"{field}": "..."}}')
    if field not in fields:
        return BadRecord(place, f'no "{field}" field; name the one with the text by --field')
    if not isinstance(fields[field], str):
        return BadRecord(place, f'"{field}" is not a string')
    return checked(Record(fields[field], place, fields), place)
