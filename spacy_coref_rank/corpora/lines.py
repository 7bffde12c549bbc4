"""Reading a text file line by line, so that an error can say where it is."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import CorefError


class Line(NamedTuple):
    path: Path
    number: int
    text: str

    def error(self, cause: str) -> CorefError:
        return CorefError(f"{self.path}, line {self.number}: {cause}")

    def columns(self) -> list[str]:
        """Split at tabs if there are any, since a cell may then hold spaces; else at spaces."""
        if "\t" in self.text:
            return [cell.strip(" ") for cell in self.text.split("\t")]
        return [cell for cell in self.text.split(" ") if cell]


def read_lines(path: Path) -> Iterator[Line]:
    """The lines of a UTF-8 file, gzipped if named `.gz`, without blanks at either end."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    # Escaping bad bytes puts the failure off until their line is known.
    with opener(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as file:
        try:
            for number, text in enumerate(file, start=1):
                # Concatenated files have byte order marks in the middle.
                line = Line(path, number, text.lstrip("\ufeff").strip(" \t\n"))
                text.encode()
                yield line
        except UnicodeEncodeError:
            raise line.error("this is not UTF-8 text; save the file as UTF-8") from None
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise CorefError(f"{path}: not a complete gzip file ({error})") from error


def read_objects(path: Path) -> Iterator[tuple[Line, dict[str, Any]]]:
    """The objects of a JSON Lines file, with their keys in lower case."""
    for line in read_lines(path):
        if not line.text:
            continue
        try:
            value = json.loads(line.text)
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            escape = ascii(error.object[error.start])
            raise line.error(f"the escape {escape} is only half of a character") from None
        except json.JSONDecodeError as error:
            cause = f"{error.msg}, column {error.colno}"
            raise line.error(f"expected a whole JSON object on each line ({cause})") from error
        if not isinstance(value, dict):
            raise line.error("expected a JSON object, with one document on each line")
        yield line, {key.lower(): item for key, item in value.items()}
