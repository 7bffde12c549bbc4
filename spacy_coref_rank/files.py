"""Writing output so that a failed run leaves nothing half-written."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import CorefError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        scratch = Path(folder) / path.name
        yield scratch
        scratch.replace(path)


@contextmanager
def replacing_folder(path: Path, *, marker: str) -> Iterator[Path]:
    """`replacing` for a folder. One that has files must have `marker`, to show that it is ours."""
    if path.exists() and any(path.iterdir()) and not (path / marker).exists():
        raise CorefError(f"{path} holds other files. Name a new or empty folder.")
    with replacing(path) as scratch:
        yield scratch
        if path.exists():
            path.replace(scratch.with_name(f"{path.name}.old"))
