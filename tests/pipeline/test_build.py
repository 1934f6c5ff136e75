import gc
import hashlib
import json
import os
import re
import subprocess
import sys

import pypdfium2
import pytest
import yaml

import evidencepack
from evidencepack.output import pdf
from evidencepack.pipeline import build as build_stages
from evidencepack.pipeline import check as check_stages
from evidencepack.pipeline import snapshots
from tests.builds import build_pack, read_files
from tests.packs import SAMPLES, TODAY, EditablePack

HTML_ONLY = ("--to", "html", "--today", TODAY)


def test_build_writes_outputs_that_manifest_covers(run, pack, tmp_path):
    assert run("build", pack.file.parent, "--out", tmp_path / "out", "--today", TODAY).exit_code == 0
    files = read_files(tmp_path / "out")
    manifest = json.loads(files.pop("manifest.json"))
    assert files["pack.pdf"].startswith(b"%PDF-")
    assert sorted(files) == ["pack.html", "pack.json", "pack.pdf"]
    files |= {name: (pack.file.parent / name).read_bytes() for name in manifest["inputs"]}
    listed = {name: entry["sha256"] for name, entry in (manifest["inputs"] | manifest["outputs"]).items()}
    assert listed == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert len(manifest["inputs"]) == 7


@pytest.mark.parametrize("sample", sorted(path.parent.name for path in SAMPLES.glob("*/pack.yaml")))
def test_every_sample_builds(sample, tmp_path):
    built = evidencepack.build(SAMPLES / sample, out=tmp_path, to="html")
    assert sorted(path.name for path in built.written) == ["manifest.json", "pack.html", "pack.json"]
    assert json.loads((tmp_path / "pack.json").read_text("utf-8"))["results"]


def test_pack_json_has_results_and_caveats(run, pack, tmp_path):
    run("build", pack.file.parent, "--out", tmp_path, *HTML_ONLY)
    data = json.loads((tmp_path / "pack.json").read_text("utf-8"))
    expected = {
        "ref": "retriever.hit-at-5",
        "model": None,
        "value": 0.924,
        "n": 250,
        "method": "Wilson interval",
        "verdict": "met",
    }
    assert expected.items() <= data["results"][-1].items()
    assert all({"scores", "judge", "task_mismatch", "class"} <= figure.keys() for figure in data["pack"]["figures"])


def test_refusal_explains_error_and_keeps_earlier_build(run, pack, tmp_path):
    run("build", pack.file.parent, "--out", tmp_path / "out", *HTML_ONLY)
    earlier = read_files(tmp_path / "out")
    pack.substitute("pack.yaml", r"^    judge: \{kind: reference\}\n", "")
    refused = run("build", pack.file.parent, "--out", tmp_path / "out", *HTML_ONLY)
    assert refused.exit_code == 1
    for text in (
        "error[bare-score]: Figure `mmlu-pro` lacks `judge`.",
        "pack.yaml:",
        "- id: mmlu-pro",
        "= why:",
        "= help:",
    ):
        assert text in refused.stdout
    assert read_files(tmp_path / "out") == earlier


def test_api_raises_refused_on_error(pack, tmp_path):
    with pytest.raises(evidencepack.Refused, match="bare-score"):
        evidencepack.build(pack.edit(drop=["figures.0.judge"]).file.parent, out=tmp_path / "out", today=TODAY)
    assert not (tmp_path / "out").exists()
    assert pack.check().pack.figures[0].scores == ()


@pytest.mark.parametrize("edits", [{"figures.2.task_mismatch": None}, {"figures.2.unit": "fraction"}])
def test_draft_withholds_refused_score(run, pack, tmp_path, edits):
    quoting = {"figures.2.scores.0.value": 63.57, "decision.rationale": "It has 63.6% on MMLU-Pro [@mmlu-pro]."}
    out = tmp_path / "out"
    assert run("build", pack.edit(quoting | edits).file.parent, "--draft", "--out", out, *HTML_ONLY).exit_code == 1
    assert [path.name for path in out.glob("[!.]*")] == ["pack.draft.html"]
    draft = (out / "pack.draft.html").read_text("utf-8")
    assert ("63.57" in draft, "63.6%" in draft, "78.4" in draft) == (False, False, True)


@pytest.mark.parametrize("number_text", ["63,57 %", "0.6357", "63.57pc", "60-63.57%", "_63.57_", "得分63.57分"])
@pytest.mark.parametrize(
    "edits", [{"figures.2.class": None}, {"figures.2.class": "rumour"}, {"figures.2.rol": "context"}]
)
def test_draft_withholds_any_number_format_in_any_field(pack, tmp_path, number_text, edits):
    fields = ("figures.2.not_covered.0", "figures.2.source.url", "evals.0.dataset.sampling", "gaps.0.reason")
    pack.edit({"figures.2.scores.0.value": 63.57} | dict.fromkeys(fields, f"Near {number_text} of it") | edits)
    with pytest.raises(evidencepack.Refused):
        evidencepack.build(pack.file.parent, out=tmp_path, to="html", draft=True, today=TODAY)
    text = re.sub("<style.*?</style>|<[^>]*>", "", (tmp_path / "pack.draft.html").read_text("utf-8"), flags=re.S)
    assert "(withheld)" in text
    assert not re.search(r"63[.,]57|0\.6357", text)


def test_draft_needs_valid_required_values(run, pack, tmp_path):
    result = run(
        "build", pack.edit({"deployment.risk_tier": "grave"}).file.parent, "--draft", "--out", tmp_path / "out"
    )
    assert (result.exit_code, (tmp_path / "out").exists()) == (1, False)


def test_several_packs_each_get_subdirectory(run, pack, tmp_path):
    out = tmp_path / "out"
    assert run("build", pack.file.parent, SAMPLES / "minimal", "--out", out, *HTML_ONLY).exit_code == 0
    assert sorted(path.name for path in out.iterdir()) == ["card-support-2026q4", "ticket-routing"]
    assert run("build", pack.file.parent, SAMPLES / "card-support", "--out", out, *HTML_ONLY).exit_code == 2


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "nowhere"),
        ("check", "--bogus"),
        ("build", "nowhere"),
        ("check", "--today", "soon"),
        ("explain", "bare-scor"),
    ],
)
def test_usage_error_exits_2_with_json(run, arguments):
    result = run(*arguments, "--format", "json")
    assert result.exit_code == 2
    assert json.loads(result.stdout)["error"]["help"]


@pytest.mark.parametrize(
    ("arguments", "unloaded"),
    [
        (["--help"], {"numpy", "pydantic", "yaml"}),
        (["check", str(SAMPLES / "card-support")], {"weasyprint", "jinja2", "pyarrow", "xlsxwriter"}),
    ],
)
def test_command_imports_only_required_modules(arguments, unloaded):
    program = f"import sys, evidencepack.cli as c; c.cli({arguments}, standalone_mode=False); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "click" in modules
    assert not unloaded & set(modules)


def test_check_command_does_not_initialize_scipy_packages():
    program = "import atexit, sys, evidencepack.cli as c; atexit.register(lambda: print(*sys.modules)); c.main()"
    command = [sys.executable, "-c", program, "check", SAMPLES / "card-support", "--today", str(TODAY)]
    modules = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "scipy.special._ufuncs" in modules
    assert not {"scipy.version", "scipy.special._basic", "scipy.linalg._basic", "numpy.ma", "multiprocessing"} & modules
    assert not {"evidencepack.pairwise.ratings", "evidencepack.provenance.review_record"} & modules
    assert "evidencepack.harness.run" not in modules


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(("redirection", "expected_status"), [(">/dev/full", 2), (">&-", 0)])
def test_unwritable_standard_output_gives_no_traceback(minimal_pack, redirection, expected_status):
    command = [sys.executable, "-c", "from evidencepack.cli import main; main()", "check", minimal_pack.file]
    result = subprocess.run(
        ["sh", "-c", f'"$@" {redirection}', "sh", *command, "--today", str(TODAY)],
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        capture_output=True,
        text=True,
    )
    assert result.returncode == expected_status
    assert "Traceback" not in result.stderr


def test_pdf_build_leaves_only_template_cache_in_temporary_directory(minimal_pack, tmp_path):
    (temporary_directory := tmp_path / "temporary").mkdir()
    arguments = ["build", minimal_pack.file, "--out", tmp_path / "out", "--today", TODAY]
    command = [sys.executable, "-c", "from evidencepack.cli import main; main()", *map(str, arguments)]
    subprocess.run(command, env=os.environ | {"TMPDIR": str(temporary_directory)}, check=True)
    assert (tmp_path / "out/pack.pdf").is_file()
    assert [path for path in temporary_directory.iterdir() if not path.name.startswith("_jinja2-cache-")] == []


@pytest.mark.parametrize("is_enabled", [True, False])
def test_api_restores_garbage_collection_setting_after_error(is_enabled, tmp_path):
    (gc.enable if is_enabled else gc.disable)()
    try:
        with pytest.raises(evidencepack.CannotRun):
            evidencepack.export(tmp_path / "absent", out=tmp_path / "out")
        assert gc.isenabled() == is_enabled
    finally:
        gc.enable()


def test_month_is_not_printed_as_day(run, pack, tmp_path):
    run("build", pack.edit({"figures.2.prompt_set.date": "2024-05"}).file.parent, "--out", tmp_path, *HTML_ONLY)
    assert re.search(r"(?<!\d\xa0)May\xa02024", (tmp_path / "pack.html").read_text("utf-8"))
    assert '"date": "2024-05"' in (tmp_path / "pack.json").read_text("utf-8")


def test_parallel_build_matches_single_builds_and_reports_each_error(minimal_pack, pack, tmp_path):
    invalid = EditablePack(tmp_path / "invalid", "minimal").edit({"id": "invalid"}, drop=["figures.0.judge"])
    unparsable = EditablePack(tmp_path / "unparsable", "minimal").write("pack.yaml", "a: [")
    paths = [each.file for each in (minimal_pack, invalid, unparsable, pack)]
    with pytest.raises(evidencepack.Refused) as refusal:
        evidencepack.build(*paths, out=tmp_path / "all", to="html", today=TODAY)
    assert [error.rule for error in refusal.value.report.errors] == ["bare-score", "invalid-pack"]
    assert sorted(path.name for path in (tmp_path / "all").iterdir()) == ["card-support-2026q4", "ticket-routing"]
    assert read_files(tmp_path / "all/ticket-routing") == read_files(build_pack(minimal_pack, tmp_path / "single"))


@pytest.mark.parametrize("command", [evidencepack.build, evidencepack.export])
@pytest.mark.parametrize(
    ("stage", "name", "pattern", "replacement"),
    [("load_pack", "pack.yaml", "85%", "99%"), ("read_pack_inputs", "routing.csv", ",1$", ",0")],
)
def test_input_saved_during_run_is_refused(
    minimal_pack, tmp_path, monkeypatch, command, stage, name, pattern, replacement
):
    original = getattr(check_stages, stage)

    def run_stage_then_save(*arguments):
        result, status = original(*arguments), minimal_pack.file.with_name(name).stat()
        minimal_pack.substitute(name, pattern, replacement)
        os.utime(minimal_pack.file.with_name(name), ns=(status.st_atime_ns, status.st_mtime_ns))
        return result

    monkeypatch.setattr(check_stages, stage, run_stage_then_save)
    options = {"to": "html"} if command is evidencepack.build else {}
    with pytest.raises(evidencepack.CannotRun, match=f"{name} changed while the pack was being read"):
        command(minimal_pack.file, out=tmp_path / "out", today=TODAY, **options)
    assert not (tmp_path / "out").exists()


def test_since_does_not_analyze_current_pack_again(minimal_pack, build_directory, tmp_path, monkeypatch):
    monkeypatch.setattr(snapshots, "analyze_pack_inputs", None)
    build_pack(
        minimal_pack.substitute("routing.csv", ",1$", ",0", count=9), tmp_path / "again", since=str(build_directory)
    )
    assert json.loads((tmp_path / "again/pack.json").read_bytes())["changes"]["moves"][0]["new"]["value"] == 0.88


@pytest.mark.slow
def test_attached_pack_has_same_values_and_no_comments(minimal_pack, tmp_path):
    text = "# private\nnotice: | # private\n  Issue #12 is open.\n  # Not a comment\n# private"
    minimal_pack.substitute("pack.yaml", "^notice: .*", text).substitute("pack.yaml", "^(owner: .*)", r"\1  # private")
    directory = build_pack(minimal_pack, tmp_path / "out", to="pdf")
    with pypdfium2.PdfDocument(directory / "pack.pdf") as pdf:
        attachments = {each.get_name(): bytes(each.get_data()) for each in map(pdf.get_attachment, range(2))}
    assert yaml.load(attachments["pack.yaml"], yaml.BaseLoader) == yaml.load(
        minimal_pack.file.read_text(), yaml.BaseLoader
    )
    assert not any(b"private" in content for content in (*attachments.values(), *read_files(directory).values()))


def test_build_without_pango_writes_html_and_exits_2(minimal_pack, tmp_path, run, monkeypatch):
    def fail_to_load():
        raise pdf.MissingPangoError("A PDF needs the Pango library.", "Install it.")

    for module in (build_stages, pdf):
        monkeypatch.setattr(module, "load_weasyprint", fail_to_load)
    result = run("build", minimal_pack.file, "--out", tmp_path / "out", "--today", TODAY)
    assert result.exit_code == 2
    assert f"Wrote {tmp_path / 'out/pack.html'}, but no PDF. A PDF needs the Pango library." in result.stderr
    assert evidencepack.verify(tmp_path / "out", pack=minimal_pack.file).findings == ()


def test_draft_does_not_report_withheld_score_as_dropped(minimal_pack, build_directory, tmp_path):
    with pytest.raises(evidencepack.Refused):
        build_pack(
            minimal_pack.edit(drop=["figures.0.judge"]), tmp_path / "draft", draft=True, since=str(build_directory)
        )
    text = (tmp_path / "draft/pack.draft.html").read_text("utf-8")
    assert ("are not comparable" in text, "score was dropped" in text) == (True, False)
