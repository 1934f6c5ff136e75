import json
import os
import subprocess
import sys

import pypdfium2
import pytest
import yaml
from PIL import Image

import evidencepack
from evidencepack.output.house_style import load_style
from evidencepack.output.pdf import lay_out_pages, render_pdf
from evidencepack.output.style import Style
from tests.documents import ARABIC, RenderedDocument, format_csv
from tests.packs import TODAY


def test_full_sample_has_at_most_ten_pages_with_running_footer(sample):
    assert len(sample.pages) <= 10
    for number, page in enumerate(sample.pages, 1):
        assert f"Page {number} of {len(sample.pages)}" in page
        assert "every result is synthetic" in page
    assert "\u200b" not in "".join(sample.pages)
    assert sample.render_findings == ()


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_minimal_sample_has_at_most_five_pages_and_summary_alone_on_first(minimal_pack, paper):
    pages = RenderedDocument(minimal_pack, Style(paper=paper)).pages
    assert len(pages) <= 5
    assert "Matters for the reviewer" in pages[0]
    assert "Contents" not in pages[0]


def test_contents_and_bookmarks_give_true_pages(sample):
    with pypdfium2.PdfDocument(sample.files["pdf"]) as pdf:
        bookmarks = {mark.get_title(): mark.get_dest().get_index() + 1 for mark in pdf.get_toc()}
    numbered = {title: page for title, page in bookmarks.items() if title[0].isdigit()}
    assert len(numbered) > 15
    for title, page in numbered.items():
        assert f"§{title} p. {page}" in sample.pages[1]
        assert title in sample.pages[page - 1]


def test_public_score_shares_page_with_its_caveats(sample):
    (page,) = (page for page in sample.pages if "78.4%" in page)
    for part in ("4.1 Arena-Hard-Auto", "Judge bias", "Task mismatch", "Own eval", "Rank agreement"):
        assert part in page


@pytest.mark.parametrize("shortlist_count", [3, 9])
def test_nine_public_results_take_at_most_three_pages(pack, shortlist_count, tmp_path):
    first = yaml.safe_load(pack.file.read_text("utf-8"))["figures"][0]
    figures = [
        first
        | {
            "id": f"board-{number}",
            "benchmark": f"{name}Bench",
            "role": "shortlist" if number < shortlist_count else "context",
            "task_mismatch": {
                "distance": "far",
                "statement": f"{first['task_mismatch']['statement']} It is on {name}.",
            },
        }
        for number, name in enumerate(["Law", "Tax", "Loan", "Code", "Poem", "Chess", "Map", "Farm", "Film"])
    ]
    document = RenderedDocument(pack.edit({"figures": figures}))
    pages = lay_out_pages(document.html).pages

    def locate_anchor(anchor):
        return next(i + page.anchors[anchor][1] / page.height for i, page in enumerate(pages) if anchor in page.anchors)

    assert locate_anchor("reading") - locate_anchor("figures") <= 3
    (tmp_path / "pack.pdf").write_bytes(document.files["pdf"])
    assert evidencepack.lint(tmp_path / "pack.pdf").findings == ()


def test_pdf_attaches_pack_and_json(sample):
    with pypdfium2.PdfDocument(sample.files["pdf"]) as pdf:
        attached = {each.get_name(): bytes(each.get_data()) for each in map(pdf.get_attachment, (0, 1))}
    assert attached["pack.json"] == sample.files["json"]
    assert yaml.safe_load(attached["pack.yaml"]) == yaml.safe_load(sample.pack.file.read_bytes())


@pytest.mark.parametrize("name", ["sample", "complaints", "varied"])
def test_pdf_passes_lint(request, name, tmp_path):
    (tmp_path / "pack.pdf").write_bytes(request.getfixturevalue(name).files["pdf"])
    assert evidencepack.lint(tmp_path / "pack.pdf").findings == ()


@pytest.mark.slow
def test_pdf_bytes_do_not_depend_on_process_directory_or_time_zone(sample, tmp_path):
    command = [sys.executable, "-c", "from evidencepack.cli import main; main()", "build", sample.pack.file]
    environment = os.environ | {"TZ": "Asia/Tokyo", "PYTHONHASHSEED": "7", "LC_ALL": "C"}
    subprocess.run([*command, "--today", str(TODAY)], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "out/pack.pdf").read_bytes() == sample.files["pdf"]


def test_draft_is_marked_on_every_page_and_has_no_attachment(minimal_pack):
    draft = RenderedDocument(minimal_pack.edit(drop=["figures.0.judge"]))
    assert all("DRAFT" in page.replace(" ", "") and "Draft, not for review" in page for page in draft.pages)
    with pypdfium2.PdfDocument(draft.files["pdf"]) as pdf:
        assert pdf.count_attachments() == 0


def test_missing_glyph_gives_warning_and_code_point(minimal_pack):
    document = RenderedDocument(minimal_pack.edit({"owner": "Desk \U0010fffd team"}))
    assert "Desk [U+10FFFD] team" in document.pages[0]
    assert "No font here has 1 character (U+10FFFD)" in document.pages[0]
    assert "\U0010fffd" in document.files["html"].decode()
    assert [finding.rule for finding in document.render_findings] == ["undrawable-text"]
    assert json.loads(document.files["json"])["findings"][0]["rule"] == "undrawable-text"


def test_line_that_barely_fits_is_not_broken_after_first_word():
    lines = "".join(
        f'<p style="width:{width}px">There is no set of prompts. <b>Source</b>' for width in range(120, 260)
    )
    boxes = [box for page in lay_out_pages(f"<body>{lines}").pages for box in page._page_box.descendants()]
    assert "There" not in {box.text.strip() for box in boxes if hasattr(box, "text")}


def test_render_pdf_does_not_embed_linked_file(tmp_path):
    (tmp_path / "marker.txt").write_text("marker")
    html = f'<html lang="en"><link rel="attachment" href="{(tmp_path / "marker.txt").as_uri()}"><p>Text'
    assert b"/Filespec" not in render_pdf(html, [], TODAY).content


@pytest.mark.slow
def test_missing_pango_names_package_and_allows_html(minimal_pack, tmp_path):
    script = (
        "import cffi\n"
        "def refuse(*_): raise OSError('cannot load library')\n"
        "cffi.FFI.dlopen = refuse\n"
        "from evidencepack.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "build", minimal_pack.file, "--out", tmp_path / "out"]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "install" in refused.stderr or "pacman" in refused.stderr
    assert (tmp_path / "out/pack.html").exists()
    assert not (tmp_path / "out/pack.pdf").exists()
    assert subprocess.run([*command, "--to", "html"], capture_output=True).returncode == 0


@pytest.mark.slow
@pytest.mark.needs("verapdf")
def test_pdf_conforms_to_pdf_a_and_pdf_ua(sample, varied, complaints, minimal_pack, tmp_path):
    Image.new("RGBA", (90, 30), (200, 0, 0, 128)).save(tmp_path / "logo.png")
    (tmp_path / "style.yaml").write_text("{logo: logo.png, classification: Internal, paper: letter}")
    minimal_pack.edit(
        {"deployment.task": f"**Bold [@arena-hard]**\n\n- {ARABIC}\n  - \U0010fffd"}, drop=["figures.0.judge"]
    )
    minimal_pack.edit({"figures.0.task_mismatch.statement": "A long statement runs over a page.\n\n" * 70})
    documents = {
        "sample": sample,
        "varied": varied,
        "complaints": complaints,
        "draft": RenderedDocument(minimal_pack, load_style(tmp_path, None)),
    }
    paths = [tmp_path / f"{name}.pdf" for name in documents]
    for path, document in zip(paths, documents.values(), strict=True):
        path.write_bytes(document.files["pdf"])
    for flavour in ("3a", "ua1"):
        report = subprocess.run(["verapdf", "-f", flavour, "--format", "text", "-v", *paths], capture_output=True)
        assert report.stdout.count(b"PASS ") == len(paths), report.stdout


def test_contents_follow_summary_that_runs_on_to_second_page(minimal_pack):
    gaps = [{"topic": f"risk-{number}", "reason": f"Suite {number} is not ready."} for number in range(30)]
    minimal_pack.edit({f"gaps.{index}": gap for index, gap in enumerate(gaps, 5)})
    second_page = RenderedDocument(minimal_pack).pages[1]
    assert "Outside the evals" in second_page
    assert "Contents" in second_page


def test_scale_keeps_its_position_in_repeated_table_header(minimal_pack):
    columns = [f"group{number}" for number in range(6)]
    rows = [(index, int(index % 10 > 0), *[f"team{index % 11}"] * len(columns)) for index in range(220)]
    minimal_pack.write("routing.csv", format_csv(",".join(["ticket", "correct", *columns]), rows))
    minimal_pack.edit({"evals.0.dataset.cases": len(rows), "evals.0.slice_columns": columns})
    positions = []
    with pypdfium2.PdfDocument(RenderedDocument(minimal_pack).files["pdf"]) as pdf:
        for text_page in (page.get_textpage() for page in pdf):
            if heading := text_page.search("Measured on").get_next():
                label_index, _ = text_page.search("100%", index=heading[0]).get_next()
                positions.append(round(text_page.get_charbox(label_index)[0], 1))
    assert len(positions) > 1
    assert len(set(positions)) == 1
