import os
import subprocess
import sys

import pytest

PREAMBLE = """
import os, signal, threading, numpy
from evidencepack.fileio.parallel import compute_in_background, map_in_subprocesses, prepare_in_background
parent = os.getpid()
"""


def run_script(tmp_path, source):
    """Run `source` as a script with no `__main__` guard, and return its output."""
    (tmp_path / "script.py").write_text(PREAMBLE + source)
    command = [sys.executable, "-W", "error", tmp_path / "script.py"]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout.strip()


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
def test_map_runs_closures_in_workers_in_order(tmp_path):
    source = "for _ in range(2): print(*map_in_subprocesses(lambda n: n * (os.getpid() != parent), range(1, 5), 2))"
    assert run_script(tmp_path, source) == "1 2 3 4\n1 2 3 4"


def test_map_recomputes_items_of_killed_worker(tmp_path):
    source = (
        "print(*map_in_subprocesses(lambda n: os._exit(1) if n == 2 and os.getpid() != parent else n, range(5), 2))"
    )
    assert run_script(tmp_path, source) == "0 1 2 3 4"


def test_map_raises_exception_of_worker(tmp_path):
    source = "try: list(map_in_subprocesses(lambda n: 1 / n, [1, 0, 2], 2))\nexcept ZeroDivisionError: print('raised')"
    assert run_script(tmp_path, source) == "raised"


@pytest.mark.parametrize(
    "start_thread",
    [
        "threading.Thread(target=threading.Event().wait, daemon=True).start()",
        "import _thread; started = threading.Event()\n"
        "_thread.start_new_thread(lambda: (started.set(), threading.Event().wait()), ()); started.wait()",
    ],
)
def test_map_does_not_fork_beside_another_thread(tmp_path, start_thread):
    source = f"""
{start_thread}
print(set(map_in_subprocesses(lambda n: os.getpid() == parent, range(4), 2)))
"""
    assert run_script(tmp_path, source) == "{True}"


@pytest.mark.skipif(sys.platform != "linux" or os.process_cpu_count() < 2, reason="needs fork and a second core")
def test_compute_in_background_uses_subprocess_and_recomputes_after_failure(tmp_path):
    source = """
with compute_in_background(lambda: os.getpid() != parent) as wait: print(wait())
with compute_in_background(lambda: 1 // (os.getpid() == parent)) as wait: print(wait())
with compute_in_background(lambda: threading.Event().wait()): print("abandoned")
"""
    assert run_script(tmp_path, source) == "True\n1\nabandoned"


@pytest.mark.skipif(sys.platform != "linux" or os.process_cpu_count() < 2, reason="needs fork and a second core")
def test_prepare_in_background_calls_function_in_prepared_subprocess(tmp_path):
    source = """
state = []
with prepare_in_background(lambda: state.append(1), lambda n: [*state, n]) as call: print(call(2), call(3), state)
"""
    assert run_script(tmp_path, source) == "[1, 2] [1, 3] []"


@pytest.mark.skipif(sys.platform != "linux" or os.process_cpu_count() < 2, reason="needs fork and a second core")
def test_prepare_in_background_transfers_large_values_and_releases_resources(tmp_path):
    source = """
descriptors = os.listdir("/proc/self/fd")
print("unflushed")
with prepare_in_background(int, lambda data: (data * 2, os.getpid())) as call: data, worker = call(b"a" * 3_000_000)
print(len(data), worker != parent, os.path.exists(f"/proc/{worker}"), os.listdir("/proc/self/fd") == descriptors)
"""
    assert run_script(tmp_path, source) == "unflushed\n6000000 True False True"


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
@pytest.mark.parametrize(
    "setup",
    [
        "def fail(): raise BlockingIOError\nos.fork = fail",
        "signal.signal(signal.SIGCHLD, signal.SIG_IGN)",
    ],
)
def test_compute_in_background_survives_failed_fork_and_ignored_sigchld(tmp_path, setup):
    assert run_script(tmp_path, f"{setup}\nwith compute_in_background(lambda: 7) as wait: print(wait())") == "7"
