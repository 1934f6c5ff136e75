import json
import re
from datetime import date
from zipfile import ZipFile

import docx
import pytest

import evidencepack
from tests.packs import SAMPLES

PACK, TODAY = SAMPLES / "card-support", date(2027, 1, 7)
CLAIM = "Marlin has an 82.0% win rate on Arena-Hard [@arena-hard]."


def cite_text(directory, text, pack=PACK):
    """Cite the Markdown `text`, and return the text of the copy."""
    (directory / "memo.md").write_bytes(text.encode())
    evidencepack.cite(directory / "memo.md", pack=pack, out=directory / "final.md", today=TODAY)
    return (directory / "final.md").read_bytes().decode()


def list_findings(path, **options):
    return [finding.rule for finding in evidencepack.lint(path, today=TODAY, **options).findings]


def test_note_has_caveats_and_pack_digest(tmp_path):
    body, note = cite_text(tmp_path, CLAIM + "\n").strip().split("\n\n")
    assert body == "Marlin has an 82.0% win rate on Arena-Hard[^1]."
    evidencepack.export(PACK, out=tmp_path / "export", to="markdown", today=TODAY)
    digest = re.search(r"[0-9a-f]{64}", note)[0]
    assert digest in (tmp_path / "export/pack.evaluation.md").read_text("utf-8")
    assert all(text in note for text in ("gpt-4-1106-preview", "v0.1", "long, confident answers", "open-ended"))
    assert (tmp_path / "memo.md").read_text() == CLAIM + "\n"


def test_copy_passes_without_pack_in_every_section(tmp_path):
    table = "| Model | Arena-Hard [@arena-hard] |\n|---|---|\n| Larkspur | 78.4 |"
    mixed = (
        "Marlin leads on Arena-Hard [@arena-hard], but Larkspur scored 94.0% [@answers.grounded], so it is fit for use."
    )
    internal = "## MMLU\n\nLarkspur: 97.5% [@refusals.handed-over]"
    text = cite_text(tmp_path, f"## A\n\n{CLAIM}\n\n## B\n\n{table}\n\n## C\n\n{mixed}\n\n{internal}\n")
    assert re.findall(r"\[\^(\d)\](?!:)", text) == ["1", "1", "1", "2", "3"]
    assert list_findings(tmp_path / "final.md") == list_findings(tmp_path / "final.md", pack=PACK) == []


def test_edited_copy_is_checked_against_pack(tmp_path):
    (tmp_path / "final.md").write_text(cite_text(tmp_path, CLAIM).replace("an 82.0%", "an 89.0%"), "utf-8")
    assert list_findings(tmp_path / "final.md", pack=PACK) == ["citation-mismatch"]


def test_code_existing_footnotes_and_line_endings_are_kept(tmp_path):
    unchanged = (
        "Größe `[@arena]` [@someone](https://example.org)[^1]\r\n\r\n```\r\n[@arena]\r\n```\r\n\r\n[^1]: Mine.\r\n\r\n"
    )
    text = cite_text(tmp_path, f"{unchanged}{CLAIM}\r\n")
    assert text.startswith(f"{unchanged}Marlin has an 82.0% win rate on Arena-Hard[^2].\r\n\r\n[^2]: ")
    assert text.count("\n") == text.count("\r\n")


def test_pack_text_stays_text_in_note(tmp_path, pack):
    pack.edit({"figures.0.task_mismatch.statement": "It has <script>x</script> and [links](https://example.org)."})
    assert r"\<script\>x\</script\> and \[links\](" in cite_text(tmp_path, CLAIM, pack.file)


@pytest.mark.parametrize("text", ["Marlin scored 82% on Arena-Hard.", CLAIM.replace("82.0", "89.0")])
def test_failing_memo_is_refused(tmp_path, text):
    with pytest.raises(evidencepack.Refused):
        cite_text(tmp_path, text)
    assert not (tmp_path / "final.md").exists()


def test_pack_with_errors_is_refused(tmp_path, pack):
    with pytest.raises(evidencepack.Refused):
        cite_text(tmp_path, CLAIM, pack.edit(drop=["figures.1.judge"]).file)


@pytest.mark.parametrize("output_name", ["memo.md", "link.md", "final.docx", "."])
def test_invalid_output_path_exits_2(tmp_path, run, output_name):
    (tmp_path / "memo.md").write_text(CLAIM)
    (tmp_path / "link.md").symlink_to("memo.md")
    assert run("cite", tmp_path / "memo.md", "--pack", PACK, "--out", tmp_path / output_name).exit_code == 2
    assert (tmp_path / "memo.md").read_text() == CLAIM


def test_different_existing_output_is_backed_up(tmp_path, run):
    (tmp_path / "memo.md").write_text(CLAIM)
    (tmp_path / "final.md").write_text("Annotated.")
    arguments = ("cite", tmp_path / "memo.md", "--pack", PACK, "--out", tmp_path / "final.md", "--format", "json")
    first, second = (json.loads(run(*arguments, "--today", TODAY).stdout) for _ in range(2))
    assert (first["notes"], first["backup"], second["backup"]) == (1, str(tmp_path / "final.md.~1~"), None)
    assert (tmp_path / "final.md.~1~").read_text() == "Annotated."


def test_word_copy_has_footnotes_and_keeps_formatting(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Marlin has an ")
    paragraph.add_run("82.0%").bold = True
    paragraph.add_run(" win rate on Arena-Hard [@are")
    paragraph.add_run("na-hard], which shortlists it.").italic = True
    document.add_heading("Recommendation", 1)
    document.add_paragraph(
        "Marlin's 82.0% [@arena-hard] does not decide; Larkspur was grounded in 94.0% [@answers.grounded]."
    )
    document.sections[0].header.paragraphs[0].text = CLAIM
    document.save(source := tmp_path / "memo.docx")
    report = evidencepack.cite(source, pack=PACK, out=(output := tmp_path / "final.docx"), today=TODAY)
    copy = docx.Document(output)
    runs = [(run.text, run.bold, run.italic) for run in copy.paragraphs[0].runs if run.text]
    assert runs[1:] == [
        ("82.0%", True, None),
        (" win rate on Arena-Hard", None, None),
        (", which shortlists it.", None, True),
    ]
    assert "gpt-4-1106-preview" in copy.sections[0].header.paragraphs[0].text
    with ZipFile(source) as before, ZipFile(output) as after:
        assert after.read("word/footnotes.xml").count(b"of evidence pack") == report.notes == 2
        assert after.read("word/document.xml").count(b"NOTEREF") == 1
        assert after.read("word/settings.xml") == before.read("word/settings.xml")
    assert [style.name for style in copy.styles] == [*(style.name for style in document.styles), "footnote reference"]
    assert copy.styles["footnote reference"].font.superscript
    assert list_findings(output) == []

    copy.add_paragraph("Marlin is rated 1396 on Chatbot Arena [@arena].")
    copy.save(source)
    evidencepack.cite(source, pack=PACK, out=output, today=TODAY)
    with ZipFile(output) as archive:
        assert re.findall(r'<w:footnote w:id="(\d)"', archive.read("word/footnotes.xml").decode()) == ["1", "2", "3"]
        assert archive.read("word/styles.xml").count(b'"footnote reference"') == 1


def test_note_gives_quantity_that_decided_verdict(tmp_path):
    pack = SAMPLES / "complaints"
    memo = "We tested it [@summaries.faithful; @summaries.versus-previous; @summaries.critical].\n"
    by_slice, difference, count = re.findall(r"(?m)^\[\^\d\]: .*", cite_text(tmp_path, memo, pack))
    assert "slice: language “Welsh”, 95.3%" in by_slice
    assert re.search(r" minus .*?points, 95% interval", difference)
    assert re.search(r"met \(\d+ failures?\)", count)
    assert list_findings(tmp_path / "final.md") == list_findings(tmp_path / "final.md", pack=pack) == []


def test_qualified_ref_selects_note_of_its_pack(tmp_path, pack):
    pack.edit({"id": "other-pack", "figures.0.task_mismatch.statement": "Our second team sorts letters."})
    packs = [PACK, pack.file]
    memo = "\n\n".join(CLAIM.replace("[@", f"[@{pack_id}:") for pack_id in ("card-support-2026q4", "other-pack"))
    first, second = re.findall(r"(?m)^\[\^\d\]: .*", cite_text(tmp_path, memo, packs))
    assert ("sorts letters" in first, "sorts letters" in second) == (False, True)
    assert list_findings(tmp_path / "final.md") == list_findings(tmp_path / "final.md", pack=packs) == []

    document = docx.Document()
    document.add_paragraph(memo.replace("\n\n", " "))
    document.save(tmp_path / "memo.docx")
    assert evidencepack.cite(tmp_path / "memo.docx", pack=packs, out=tmp_path / "final.docx", today=TODAY).notes == 2
    with pytest.raises(evidencepack.CannotRun, match="in several packs"):
        cite_text(tmp_path, CLAIM, packs)


def test_note_omits_warnings_about_other_metrics(tmp_path, pack):
    pack.edit({"evals.2.metrics.0.criterion.set_on": "2026-12-10"})
    late_ref, other_ref = (ref for ref in pack.check().pack.index_metrics_by_ref() if ref.startswith("serving."))
    text = cite_text(tmp_path, f"We tested it [@{late_ref}; @{other_ref}].\n", pack.file)
    assert ["Warnings:" in note for note in re.findall(r"(?m)^\[\^\d\]: .*", text)] == [True, False]


def test_note_states_verdict_once_and_keeps_other_warnings(tmp_path, pack):
    pack.edit({"evals.0.metrics.0.criterion.at_least": "93%", "evals.0.conditions.attempts": 8})
    note = cite_text(tmp_path, "We tested it [@answers.grounded].\n", pack.file)
    assert note.count("inconclusive") == 1
    assert all(text in note for text in ("attempts: 8", "Dataset:", "Not covered:", "Graded by"))


def test_fix_on_word_memo_names_cite(tmp_path, run):
    document = docx.Document()
    document.add_paragraph("Marlin has an 82.0% win rate on Arena-Hard.")
    document.save(tmp_path / "memo.docx")
    result = run("lint", tmp_path / "memo.docx", "--pack", PACK, "--fix", "--today", TODAY)
    assert result.exit_code == 1
    assert "`evidencepack cite`" in result.output
