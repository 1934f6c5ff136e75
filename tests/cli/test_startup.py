import subprocess
import sys

PREAMBLE = "import re, sys; from evidencepack.cli.startup import configure_process; configure_process()\n"


def run_configured(source):
    command = [sys.executable, "-W", "error", "-c", PREAMBLE + source]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr


def test_yaml_patterns_are_deferred_and_still_match():
    run_configured("""
import datetime, yaml
assert not isinstance(yaml.reader.Reader.NON_PRINTABLE, re.Pattern)
assert isinstance(re.compile("a", flags=re.I), re.Pattern)
for loader in (yaml.SafeLoader, yaml.CSafeLoader):
    assert yaml.load("[1, 1.5, no, ~, 2026-01-02, a]", loader) == [1, 1.5, False, None, datetime.date(2026, 1, 2), "a"]
assert yaml.safe_dump(["1.10", "no"]) == "- '1.10'\\n- 'no'\\n"
try:
    yaml.safe_load("\\x01")
except yaml.reader.ReaderError:
    sys.exit(0)
sys.exit("The control character was accepted.")
""")
