"""The command line. A module per command parses options, calls the API, prints and sets the exit status.

Command modules import the API lazily, so that `--help` stays quick.
"""

import atexit
import os
import sys
from contextlib import suppress
from typing import NoReturn

from evidencepack.cli.startup import configure_process
lazy from evidencepack.cli.group import cli


def main() -> None:
    configure_process()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        cli(prog_name="evidencepack")
    except SystemExit as request:
        _exit_without_teardown(int(request.code or 0))


def _exit_without_teardown(status: int) -> NoReturn:
    """Run the exit handlers and exit with `status`. Freeing each module first would add 5% to `check`."""
    atexit._run_exitfuncs()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):  # `click.echo` flushes, so a failed write has already set `status`.
            stream.flush()
    os._exit(status)
