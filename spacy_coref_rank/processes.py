"""Keeping torch to one thread in worker processes."""

import multiprocessing
import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch

_IMPORTED_BY = os.getpid()


@contextmanager
def one_thread_in_workers(made_by: int) -> Iterator[None]:
    """After a fork OpenMP hangs on more than one thread, and spawned workers would crowd each
    other out. `made_by` is the process that made the pipe."""
    process, threads = os.getpid(), torch.get_num_threads()
    is_spawned = process != made_by and multiprocessing.parent_process() is not None
    if threads == 1 or process == _IMPORTED_BY and not is_spawned:
        yield
        return
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
