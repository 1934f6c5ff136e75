"""Parallel work in subprocesses. Parsing, linting and page layout hold the GIL, so threads do not help them."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO, NoReturn, cast
lazy import multiprocessing
lazy import pickle
lazy import signal
lazy from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

_worker_state: dict[str, Callable[[int], object]] = {}


def count_usable_processes(limit: int = 4) -> int:
    """Return the default size of a pool: 1 where `fork` is unsafe, and otherwise the CPU count, up to `limit`."""
    return min(limit, os.process_cpu_count() or 1) if _can_fork() else 1


def map_in_subprocesses[T, R](function: Callable[[T], R], items: Sequence[T], process_count: int) -> Iterator[R]:
    """Yield `function(item)` for each of `items` in order, computed by up to `process_count` forked processes.

    The workers inherit `function` and `items`, so only results and exceptions are pickled, and a calling script needs
    no `__main__` guard. Items run in this process where `fork` is unsafe, or if a worker cannot start or is killed.
    """
    completed_count = 0
    if (worker_count := min(process_count, len(items))) > 1 and _can_fork():
        try:
            for result in _run_pool(lambda index: function(items[index]), len(items), worker_count):
                completed_count += 1
                yield result
        except BrokenProcessPool, OSError:
            pass
    yield from map(function, items[completed_count:])


@contextmanager
def compute_in_background[R](function: Callable[[], R]) -> Iterator[Callable[[], R]]:
    """Start `function` in a forked process, and yield a callable that waits for its result."""
    cached_function = cache(function)
    with prepare_in_background(cached_function, cached_function) as wait_for_result:
        yield wait_for_result


@contextmanager
def prepare_in_background[**P, R](prepare: Callable[[], object], function: Callable[P, R]) -> Iterator[Callable[P, R]]:
    """Start `prepare` in a forked process, and yield a callable that runs `function` in that process afterwards.

    The callable runs `function` here where `fork` is unsafe or the process has failed, so errors are raised here.
    """
    if count_usable_processes() == 1:
        yield function
        return
    # Importing `multiprocessing` for its Process and Pipe would add 4% to `check`.
    (requests, request_writer), (responses, response_writer) = _open_pipe(), _open_pipe()

    def serve_calls() -> NoReturn:
        try:
            request_writer.close()  # So that both pipes fail if the parent is killed.
            responses.close()
            prepare()
            while True:
                args, kwargs = pickle.load(requests)
                _send_value(response_writer, function(*args, **kwargs))
        finally:
            os._exit(0)

    def call_worker(*args: P.args, **kwargs: P.kwargs) -> R:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            _send_value(request_writer, (args, kwargs))
            return cast("R", pickle.load(responses))
        return function(*args, **kwargs)

    process_id = None
    with request_writer, responses:
        with requests, response_writer, suppress(OSError):
            process_id = os.fork() or serve_calls()
        try:
            yield call_worker
        finally:
            # If the caller ignores SIGCHLD, the kernel reaps the worker.
            with suppress(ChildProcessError, ProcessLookupError):
                if process_id and os.waitpid(process_id, os.WNOHANG)[0] == 0:
                    os.kill(process_id, signal.SIGKILL)
                    os.waitpid(process_id, 0)


def _open_pipe() -> tuple[BinaryIO, BinaryIO]:
    """Return the read end and the write end of a pipe. The write end is unbuffered, so closing it cannot fail."""
    read_descriptor, write_descriptor = os.pipe()
    return os.fdopen(read_descriptor, "rb"), os.fdopen(write_descriptor, "wb", buffering=0)


def _send_value(writer: BinaryIO, value: object) -> None:
    remaining = memoryview(pickle.dumps(value))
    while remaining:
        remaining = remaining[writer.write(remaining) :]


def _can_fork() -> bool:
    """Return True on Linux, outside a worker, if no other thread could hold a lock that a child would inherit."""
    if sys.platform != "linux" or _worker_state or len(sys._current_frames()) > 1:  # also threads of `_thread`
        return False
    if "multiprocessing" in sys.modules and multiprocessing.current_process().daemon:
        return False  # A daemonic process may have no children.
    # A BLAS pool is safe, since it stops before each fork. Its threads keep the name of the process; others set theirs.
    try:
        return len({path.read_bytes() for path in Path("/proc/self/task").glob("*/comm")}) == 1
    except OSError:
        return False


def _run_pool[R](task: Callable[[int], R], task_count: int, worker_count: int) -> Iterator[R]:
    """Yield `task(index)` for each index below `task_count`, from a pool of `worker_count` processes."""
    pool = ProcessPoolExecutor(worker_count, multiprocessing.get_context("fork"), _initialize_worker, (task,))
    try:
        chunk_size = max(1, task_count // (50 * worker_count))
        yield from pool.map(_run_task, range(task_count), chunksize=chunk_size)  # type: ignore[misc]
    except BaseException:
        pool.terminate_workers()
        raise
    finally:
        pool.shutdown()


def _initialize_worker(task: Callable[[int], object]) -> None:
    _worker_state["task"] = task


def _run_task(index: int) -> object:
    return _worker_state["task"](index)
