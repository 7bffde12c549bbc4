"""The corpus formats, and which files hold them."""

import re
from enum import Enum
from pathlib import Path

from ..errors import CorefError
from .report import Report


class Format(str, Enum):
    conll = "conll"
    conllu = "conllu"
    jsonlines = "jsonlines"
    spacy = "spacy"


FILE_NAMES = {
    Format.conll: r"([._]conll|\.key|\.response)(\.gz)?$",
    Format.conllu: r"\.conllu(\.gz)?$",
    Format.jsonlines: r"\.(jsonlines|jsonl)(\.gz)?$",
    Format.spacy: r"\.spacy$",
}
# One of the editions of an OntoNotes document: `wsj_0001.v4_gold_conll`, `wsj_0001.v9_auto_conll`.
EDITION = re.compile(r"\.(v\d+_)?(gold|auto)\w*_conll(\.gz)?$", re.IGNORECASE)
SKELETON_HINT = "OntoNotes' *_skel files have no words: run its skeleton2conll.sh first"


def guess_format(path: Path) -> Format | None:
    name = path.name.lower()
    return next(
        (format for format, pattern in FILE_NAMES.items() if re.search(pattern, name)), None
    )


def choose_format(path: Path, format: str | None) -> Format:
    """The format that was asked for, or else the one that the file's name shows."""
    names = ", ".join(Format)
    if format is None:
        if guess := guess_format(path):
            return guess
        if path.name.lower().endswith("_skel"):
            raise CorefError(f"{path}: {SKELETON_HINT}")
        raise CorefError(f"{path}: the name does not show a format; give one of {names}")
    if format.lower() not in Format.__members__:
        raise CorefError(f"unknown format {format!r}; give one of {names}")
    return Format(format.lower())


def find_files(path: Path, format: str | None, report: Report) -> list[tuple[Path, Format]]:
    """A file itself, or the corpus files in a folder tree, in order of name."""
    if not path.exists():
        raise CorefError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [(path, choose_format(path, format))]
    wanted = list(Format) if format is None else [choose_format(path, format)]
    entries = [
        entry
        for entry in sorted(path.rglob("*"))
        if not any(part[0] == "." for part in entry.relative_to(path).parts)
    ]
    files = [entry for entry in entries if entry.is_file()]
    links = sum(entry.is_symlink() and not entry.is_file() for entry in entries)
    found = [file for file in files if guess_format(file) in wanted]
    if not found:
        if Format.conll in wanted and any(file.name.lower().endswith("_skel") for file in files):
            raise CorefError(f"{path}: {SKELETON_HINT}")
        hint = "; links to folders are not followed" if links else ""
        raise CorefError(f"{path}: no files in this folder are named as {', '.join(wanted)}{hint}")
    report.lose("links to folders or to nothing, skipped", links)
    report.lose("other files in the folder, skipped", len(files) - len(found))
    chosen = _one_edition_each(found)
    report.lose("further editions of OntoNotes files, skipped", len(found) - len(chosen))
    return [(file, choose_format(file, format)) for file in chosen]


def _one_edition_each(files: list[Path]) -> list[Path]:
    """OntoNotes has a document once with gold columns and again with predicted ones."""
    chosen: dict[str, Path] = {}
    for file in sorted(files, key=lambda file: "gold_conll" not in file.name.lower()):
        chosen.setdefault(EDITION.sub("", str(file)), file)
    return sorted(chosen.values())
