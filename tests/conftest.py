import shutil
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from hypothesis import settings

from evidencepack.cli import cli
from evidencepack.output.pdf import MissingPangoError, load_weasyprint
from tests.builds import build_pack, create_key, write_signers
from tests.packs import EditablePack

PANGO_MESSAGE = "A PDF needs the Pango library"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    for program in (program for mark in item.iter_markers("needs") for program in mark.args):
        if not shutil.which(program):
            pytest.skip(f"{program} is not on PATH")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Report a test as skipped if it failed because this machine cannot load Pango."""
    report = yield
    if report.failed and PANGO_MESSAGE in report.longreprtext + report.capstderr and not can_load_pango():
        report.outcome, report.longrepr = "skipped", (str(item.path), item.location[1], PANGO_MESSAGE)
    return report


@cache
def can_load_pango():
    with suppress(MissingPangoError):
        return bool(load_weasyprint())
    return False


@pytest.fixture
def pack(tmp_path):
    return EditablePack(tmp_path / "pack")


@pytest.fixture
def minimal_pack(tmp_path):
    return EditablePack(tmp_path / "minimal", "minimal")


@pytest.fixture
def build_directory(minimal_pack, tmp_path):
    return build_pack(minimal_pack, tmp_path / "out")


@pytest.fixture(scope="session")
def keys(tmp_path_factory):
    """Three SSH keys, and an allowed-signers file that lists all but `stranger`."""
    directory = tmp_path_factory.mktemp("keys")
    author, risk, stranger = (create_key(directory, name) for name in ("author", "risk", "stranger"))
    signers = write_signers(directory / "allowed_signers", author, risk)
    return SimpleNamespace(author=author, risk=risk, stranger=stranger, signers=signers)


@pytest.fixture
def run(monkeypatch):
    """Run the command line in this process. An exception that a user would not see still fails the test."""
    monkeypatch.setenv("EVIDENCEPACK_DEBUG", "1")

    def run_command(*words):
        result = CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)
        if PANGO_MESSAGE in result.stderr and not can_load_pango():
            pytest.skip(PANGO_MESSAGE)
        return result

    return run_command
