import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import evidencepack
from evidencepack.linter import batch, runner
from tests.packs import SAMPLES, EditablePack

CLAIM = "Marlin scored 82% on Arena-Hard.\n"
CITED = "Marlin has an 82% win rate on Arena-Hard [@arena-hard].\n"
TODAY = ("--today", "2027-01-07")
BASELINED_TEXT = """\
# Memo

Marlin scored **82%** on Arena-Hard,[^1] so it is fit for use.

## MMLU

- Marlin: 88.1

| Model | GSM8K |
|---|---|
| Marlin | 95.0<sup>2</sup> |

[^1]: Larkspur has 71% on GPQA.
"""
BASELINE_0_1_0 = [
    "fitness-claim d82cb7502ca976c5",
    "uncaveated-score 9bdfa443d2f11870",
    "uncaveated-score a90218485faeedd0",
    "uncaveated-score c72919e4ff2951ca",
    "uncaveated-score d82cb7502ca976c5",
]
"""The fingerprints that release 0.1.0 wrote for `BASELINED_TEXT`."""


@pytest.fixture
def write_files(tmp_path, monkeypatch):
    """Write files into a git work tree, which is the current directory."""
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)

    def write_all(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())

    return write_all


@pytest.fixture
def run_lint(run):
    """Return a function that runs `lint`, and returns its exit code and the file and rule of each finding."""

    def run_command(*arguments):
        result = run("lint", *arguments, *TODAY, "--format", "json")
        return result.exit_code, [(item["file"], item["rule"]) for item in json.loads(result.stdout)["findings"]]

    return run_command


def expect_uncaveated(*files):
    return 1, [(file, "uncaveated-score") for file in files]


def test_directory_search_respects_gitignore(write_files, run_lint):
    ignores = {
        ".gitignore": "build/\n*.txt\n",
        "docs/.gitignore": "/draft.md\n!keep.txt\n",
        ".git/info/exclude": "x.md",
    }
    names = "a.md x.md build/a.md docs/draft.md docs/keep.txt docs/b.txt docs/old/draft.MD node_modules/a.md a.py"
    write_files(ignores | dict.fromkeys(names.split(), CLAIM))
    assert run_lint() == expect_uncaveated("a.md", "docs/keep.txt", "docs/old/draft.MD")
    assert run_lint("docs") == expect_uncaveated("docs/keep.txt", "docs/old/draft.MD")
    assert run_lint("build/a.md", "./build/a.md") == expect_uncaveated("build/a.md")


@pytest.mark.parametrize(("name", "header"), [("evidencepack.toml", ""), ("pyproject.toml", "[tool.evidencepack]")])
def test_settings_select_files_and_add_benchmarks(write_files, run_lint, name, header):
    settings = f'{header}\ninclude = ["docs/"]\nexclude = ["old/"]\nbenchmarks = ["Ledger Sums"]\n'
    write_files({name: settings, "a.md": CLAIM, "docs/old/a.md": CLAIM, "docs/a.md": "Marlin: 71.4 on ledger-sums."})
    assert run_lint() == run_lint("docs") == expect_uncaveated("docs/a.md")
    assert run_lint("a.md") == expect_uncaveated("a.md")
    assert run_lint("a.md", "docs/old/a.md", "--force-exclude") == (0, [])


@pytest.mark.parametrize(
    ("settings", "expected"),
    [("exclud = []", "Did you mean `exclude`?"), ("exclude = 1", "wrong type"), ("a = [", "TOML")],
)
def test_invalid_settings_exit_2(write_files, run, settings, expected):
    write_files({"evidencepack.toml": settings, "a.md": CLAIM})
    result = run("lint")
    assert (result.exit_code, expected in result.stderr) == (2, True)


@pytest.mark.parametrize("path", [".", "a.py", "missing.md"])
def test_empty_selection_exits_2(write_files, run_lint, path):
    write_files({"a.py": CLAIM})
    assert run_lint(path) == (2, [])


def test_unreadable_file_does_not_stop_run(write_files, run_lint):
    write_files({"a.docx": b"damaged", "c.md": CLAIM})
    Path("b.md").symlink_to("nowhere")
    unreadable = [("a.docx", "unreadable-document"), ("b.md", "unreadable-document")]
    assert run_lint() == (1, [*unreadable, ("c.md", "uncaveated-score")])


def test_unused_suppression_fails_only_strict_run(write_files, run_lint):
    write_files({"a.md": "<!-- evidencepack: ignore uncaveated-score -- an advert -->\nText."})
    assert (run_lint()[0], run_lint("--strict")[0]) == (0, 1)


def test_baseline_matches_moved_and_rewrapped_lines(write_files, run_lint, monkeypatch):
    write_files({"evidencepack.toml": 'baseline = "lint.json"', "docs/a.md": CLAIM, "b.md": CLAIM})
    assert run_lint()[0] == 2
    assert run_lint("--update-baseline") == (0, [])
    write_files({"docs/a.md": "# Title\n\nText. " + CLAIM.replace(" on ", "\non ")})
    assert run_lint() == (0, [])
    assert run_lint("b.md", "--update-baseline") == (0, [])
    monkeypatch.chdir("docs")
    assert run_lint() == (0, [])
    for changed in (CLAIM * 2, CLAIM.replace("82", "89")):
        write_files({"a.md": changed})
        assert run_lint() == expect_uncaveated("a.md")


def test_baseline_skips_unreadable_file_and_rejects_other_content(write_files, run_lint):
    write_files({"a.pdf": b"damaged", "b.md": CLAIM})
    assert run_lint("--baseline", "lint.json", "--update-baseline") == (1, [("a.pdf", "unreadable-document")])
    assert run_lint("--baseline", "b.md", "--update-baseline")[0] == 2
    assert Path("b.md").read_text() == CLAIM


def test_pack_resolves_citations_to_valid_figures(write_files, run_lint, pack):
    write_files({"a.md": CITED + "Larkspur stayed grounded in 94% of cases [@answers.grounded].\n"})
    assert run_lint("a.md") == expect_uncaveated("a.md")
    assert run_lint("a.md", "--pack", pack.file) == (0, [])
    write_files({"evidencepack.toml": 'pack = "pack"'})
    assert run_lint("a.md") == (0, [])
    pack.edit({"figures.0.jugde": "a mistyped key", "evals.0.results.0.file": "missing.csv"})
    assert run_lint("a.md") == (1, [("a.md", "uncaveated-score"), ("a.md", "citation-mismatch")])


def test_command_and_function_have_one_default_process_count(write_files, run_lint, monkeypatch):
    write_files({"a.md": CLAIM})
    process_counts = []

    def record_process_count(function, items, process_count):
        process_counts.append(process_count)
        return map(function, items)

    monkeypatch.setattr(batch, "MIN_PARALLEL_BYTES", 0)
    monkeypatch.setattr(batch, "map_in_subprocesses", record_process_count)
    monkeypatch.setattr("evidencepack.api.lint.count_usable_processes", lambda limit: 3)
    run_lint("a.md")
    evidencepack.lint("a.md")
    evidencepack.lint("a.md", jobs=1)
    assert process_counts == [3, 3, 1]


def test_parallel_run_gives_same_findings(write_files, run_lint, pack, monkeypatch):
    write_files({f"docs/{number}.md": CLAIM * number + CITED for number in range(4)})
    serial = run_lint("docs", "--pack", pack.file, "--jobs", 1)
    monkeypatch.setattr(batch, "MIN_PARALLEL_BYTES", 0)
    assert run_lint("docs", "--pack", pack.file, "--jobs", 2) == serial
    assert len(serial[1]) == 6


def test_failure_in_one_file_does_not_affect_its_batch(write_files, run_lint, monkeypatch):
    """Files fail in the first and in the second stage. Long and empty files follow, so that they share a batch."""
    write_files({"a.md": CLAIM, "b.ipynb": "{", "c.md": "Failure.", "d.md": CLAIM, "e.md": "Text.\n" * 99, "f.md": ""})
    create_context = runner.LintContext

    def create_context_or_fail(blocks, *arguments):
        if blocks and blocks[0].text == "Failure.":
            raise KeyError
        return create_context(blocks, *arguments)

    monkeypatch.delenv("EVIDENCEPACK_DEBUG", raising=False)
    monkeypatch.setattr(runner, "LintContext", create_context_or_fail)
    assert run_lint()[1] == [
        ("a.md", "uncaveated-score"),
        ("b.ipynb", "unreadable-document"),
        ("c.md", "unreadable-document"),
        ("d.md", "uncaveated-score"),
    ]


def test_numpy_and_pydantic_are_not_imported_without_pack(write_files):
    write_files({"a.md": CLAIM, "b.html": CLAIM})
    program = (
        "import sys; from evidencepack.cli import cli; cli(['lint'], standalone_mode=False);"
        "print(sorted({'numpy', 'pydantic', 'weasyprint', 'pyromark'} & set(sys.modules)))"
    )
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert output.splitlines()[-2:] == ["Found 2 errors, 0 warnings in 2 files.", "['pyromark']"]


@pytest.mark.parametrize("sample", sorted(path.parent.name for path in SAMPLES.glob("*/pack.yaml")))
def test_built_documents_lint_clean(run, run_lint, tmp_path, sample):
    only_html = ("--to", "html") if sample != "minimal" else ()  # a PDF takes seconds; the next test has a full one
    assert run("build", SAMPLES / sample, "--out", tmp_path, *only_html, *TODAY).exit_code == 0
    assert run_lint(tmp_path) == run_lint(tmp_path, "--pack", SAMPLES / sample) == (0, [])


def test_built_document_fails_without_its_caveats(run, run_lint, pack, tmp_path):
    pack.edit({"decision.rationale": CITED + "Larkspur stayed grounded in 94% of cases [@answers.grounded]."})
    assert run("build", pack.file, "--out", tmp_path / "out", *TODAY).exit_code == 0
    assert run_lint(tmp_path / "out") == (0, [])
    page = tmp_path / "out/pack.html"
    page.write_text(re.sub("(?i)task mismatch|own eval", "", page.read_text("utf-8")), "utf-8")
    assert run_lint(page)[0] == 1


def test_baseline_of_release_0_1_0_still_matches(write_files, run_lint):
    write_files({"a.md": BASELINED_TEXT, "lint.json": json.dumps({"version": 1, "files": {"a.md": BASELINE_0_1_0}})})
    assert len(run_lint("a.md")[1]) == len(BASELINE_0_1_0)
    assert run_lint("a.md", "--baseline", "lint.json") == (0, [])


def test_concurrent_baseline_updates_are_merged(write_files, run_lint, monkeypatch):
    write_files({"a.md": CLAIM, "b.md": CLAIM})
    lint_batch = batch.lint_batch

    def lint_during_other_update(paths, **options):
        if paths[0].name == "a.md":
            evidencepack.lint("b.md", baseline="lint.json", update_baseline=True)
        return lint_batch(paths, **options)

    monkeypatch.setattr(batch, "lint_batch", lint_during_other_update)
    evidencepack.lint("a.md", baseline="lint.json", update_baseline=True)
    assert list(json.loads(Path("lint.json").read_text())["files"]) == ["a.md", "b.md"]


def test_jobs_work_in_script_without_main_guard(write_files):
    script = "import evidencepack\nprint(len(evidencepack.lint('docs', jobs=2).findings))\n"
    write_files({"run.py": script} | {f"docs/{index}.md": CLAIM + "\nText." * 60_000 for index in range(3)})
    assert subprocess.run([sys.executable, "run.py"], capture_output=True, text=True, check=True).stdout == "3\n"


def test_internal_error_in_one_file_does_not_stop_run(write_files, run_lint, monkeypatch):
    write_files({"a.html": CLAIM, "b.md": CLAIM})
    monkeypatch.delenv("EVIDENCEPACK_DEBUG", raising=False)
    monkeypatch.setattr("evidencepack.linter.formats.html.read_document", lambda path: 1 / 0)
    assert run_lint() == (1, [("a.html", "unreadable-document"), ("b.md", "uncaveated-score")])


def test_fix_adds_citations_and_needs_pack(write_files, run_lint):
    write_files({"a.md": CLAIM})
    assert run_lint("--fix") == (2, [])
    assert run_lint("--fix", "--pack", SAMPLES / "card-support") == (0, [])
    assert Path("a.md").read_text() == "Marlin scored 82% on Arena-Hard [@arena-hard].\n"


def test_repeated_pack_resolves_all_and_rejects_ambiguous_ref(write_files, run_lint):
    packs = ("--pack", SAMPLES / "card-support", "--pack", SAMPLES / "minimal")
    internal = "Larkspur was grounded in 94.0% [@answers.grounded]. Marlin routed 92.5% [@routing.correct].\n"
    write_files({"a.md": internal + CITED.replace("@", "@card-support-2026q4:"), "b.md": CITED})
    assert run_lint("a.md", *packs) == (0, [])
    assert run_lint("b.md", *packs) == (1, [("b.md", "unknown-reference")])


def test_cited_slice_is_checked_against_pack(write_files, run_lint, pack):
    (german,) = (item for item in pack.find_result("answers.grounded", "marlin").slices if item.label == "de")
    template = "On {} German tickets Marlin was grounded in {:.1%} of cases [@answers.grounded]."
    write_files({"a.md": template.format(german.estimate.n, german.estimate.value), "b.md": template.format(300, 0.82)})
    assert run_lint("a.md", "b.md", "--pack", pack.file) == (1, [("b.md", "citation-mismatch")])


def test_saved_source_of_pack_is_checked_only_if_named(tmp_path):
    pack = EditablePack(tmp_path / "pack", "complaints").directory
    (card,) = (pack / "sources").glob("*.md")
    (memo := tmp_path / "memo.md").write_text("No scores.")
    assert evidencepack.lint(tmp_path, pack=pack).files == (str(memo),)
    assert evidencepack.lint(card, pack=pack, force_exclude=True).files == ()
    assert evidencepack.lint(card, pack=pack, fix=True).fixed == 0
    assert evidencepack.lint(card, pack=pack).errors
