"""Writing output so that a failed run leaves nothing half-written."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import CorefError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise CorefError(f"{path} is not a regular file. Write the output somewhere else.")
    target = path.resolve()  # a link stays a link
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{path.name}.") as folder:
        scratch = Path(folder) / path.name
        yield scratch
        scratch.replace(target)


@contextmanager
def replacing_pipeline(path: Path) -> Iterator[Path]:
    """`replacing` for a saved pipeline. It takes the place of nothing but another like it."""
    path = path.resolve()
    refusal = CorefError(f"{path} holds other files. Name a new or empty folder.")
    if path.exists() and any(path.iterdir()) and not (path / "meta.json").exists():
        raise refusal
    with replacing(path) as scratch:
        yield scratch
        if not all((scratch / old.relative_to(path)).exists() for old in path.rglob("*")):
            raise refusal
        if path.exists():
            path.replace(scratch.with_name(f"{path.name}.old"))
