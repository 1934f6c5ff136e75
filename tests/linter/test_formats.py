import io
import json
import zipfile

import pypdfium2
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
lazy from weasyprint import HTML

from evidencepack.linter.formats import office

CLAIM = "Marlin scored 82% on Arena-Hard."
OFFICE = 'xmlns:w="urn:w" xmlns:a="urn:a" xmlns:p="urn:p" xmlns:r="urn:r" xmlns:c="urn:c" xmlns:mc="urn:mc"'


def list_positions(findings):
    return [
        finding.location.position_label or (finding.location.line, finding.location.column)
        for finding in findings
        if finding.rule == "uncaveated-score"
    ]


def build_package(parts, links):
    """Return a zip of the XML `parts`. `links` has the type and the target of each entry of each relationships part."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, f"<root {OFFICE}>{xml}</root>")
        for name, targets in links.items():
            entries = (
                f'<R Id="r{n}" Type="urn:x/{kind}" Target="{target}"/>' for n, (kind, target) in enumerate(targets)
            )
            archive.writestr(name, f"<Relationships>{''.join(entries)}</Relationships>")
    return buffer.getvalue()


def build_paragraph(text, properties="", prefix="w"):
    run = f"<{prefix}:r><{prefix}:t>{text}</{prefix}:t></{prefix}:r>"
    return f"<{prefix}:p><{prefix}:pPr>{properties}</{prefix}:pPr>{run}</{prefix}:p>"


def build_table(*rows, prefix="w"):
    cells = (
        "".join(f"<{prefix}:tc>{build_paragraph(cell, prefix=prefix)}</{prefix}:tc>" for cell in row) for row in rows
    )
    return f"<{prefix}:tbl>{''.join(f'<{prefix}:tr>{row}</{prefix}:tr>' for row in cells)}</{prefix}:tbl>"


def build_docx(body, footer=""):
    styles = '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    styles += '<w:style w:styleId="Quelltext"><w:name w:val="Source Text"/></w:style>'
    return build_package(
        {"word/document.xml": body, "word/styles.xml": styles, "word/footer1.xml": footer},
        {
            "_rels/.rels": [("officeDocument", "word/document.xml")],
            "word/_rels/document.xml.rels": [("styles", "styles.xml"), ("footer", "footer1.xml")],
        },
    )


def build_shape(text, role="body"):
    return (
        f'<p:sp><p:nvSpPr><p:nvPr><p:ph type="{role}"/></p:nvPr></p:nvSpPr>{build_paragraph(text, prefix="a")}</p:sp>'
    )


def test_markdown_positions_count_characters(lint_text):
    (finding,) = lint_text("# Über\n\n> Größe &amp; *Maß*: Marlin scored\n> **82%** on Arena-Hard.\n")
    assert finding.location[1:5] == (4, 5, 4, 8)
    assert finding.location.excerpt == "> **82%** on Arena-Hard."


def test_table_location_spans_all_lines(lint_text):
    (finding,) = lint_text("Täxt\n\n| Model | MMLU |\n|---|---|\n| Marlin | 88.1 |\n| Larkspur | 86.0 |\n\nText\n")
    assert (finding.location.line, finding.location.end_line) == (3, 6)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_bom_and_crlf_do_not_change_positions(lint_text, encoding):
    assert list_positions(lint_text(f"# Memo\r\n\r\n{CLAIM}\r\n".encode(encoding))) == [(3, 15)]


def test_html_positions_skip_non_text(lint_text):
    text = f"""<!doctype html><style>p::after {{ content: "{CLAIM}" }}</style><script>if (a<b) "{CLAIM}"</script>
<h2>MMLU</h2><ul>
  <li>Marlin:&nbsp;<b>88.1</b><sup>2</sup>
  <li><code>score = 86.0</code>
</ul><h2>Other</h2><p title="{CLAIM}">Uptime was 99.9%.<p>Marlin
     scored   82&#37; on <a href="x?a=1&b=2">Arena-Hard</a>.<svg><text>{CLAIM}</text></svg>"""
    assert list_positions(lint_text(text, "memo.html")) == [(3, 23), (6, 15)]


def test_plain_text_layout_is_parsed(lint_text):
    text = """MMLU
====

* Marlin: 88.1
* Larkspur: 86.0

Others
======

Model       GSM8K   GPQA
-------     -----   ----
Marlin      95.0    59.4
Larkspur    93.2    51.0

Uptime was 99.9%.  Marlin scored
82% on Arena-Hard.
"""
    assert list_positions(lint_text(text, "memo.txt")) == [(4, 11), (5, 13), (10, 1), (16, 1)]


def test_rst_directives_and_tables_are_parsed(lint_text):
    text = f"""Run it::

    {CLAIM}

.. code-block:: text

   {CLAIM}

.. {CLAIM}

>>> print("MMLU")
MMLU: 88.1%

``MMLU: 88.1%`` is printed. Marlin scored **82%** on `Arena-Hard <https://example.org/1.5>`_.

.. note:: {CLAIM}

.. evidencepack: ignore uncaveated-score -- the vendor's advert

{CLAIM}

======  ====
Model   MMLU
======  ====
Marlin  88.1
======  ====

+--------+------+
| Model  | MMLU |
+========+======+
| Marlin | 88.1 |
+--------+------+

.. list-table:: GSM8K
   :header-rows: 1

   * - Model
     - Score
   * - Marlin
     - 95.0

.. csv-table::
   :header: "Model", "GPQA"

   "Marlin", 59.4
"""
    assert list_positions(lint_text(text, "memo.rst")) == [(14, 45), (16, 25), (22, 1), (28, 1), (34, 1), (42, 1)]


def test_notebook_markdown_and_outputs_are_read(lint_text):
    output = {"data": {"text/html": ["<table><tr><th>Model<th>GSM8K", "<tr><td>Marlin<td>95.0</table>"]}}
    cells = [
        {"cell_type": "markdown", "source": ["## MMLU"]},
        {"cell_type": "markdown", "source": "- Marlin: 88.1%"},
        {"cell_type": "code", "source": [f"print('{CLAIM}')"], "outputs": [{"text": [CLAIM]}]},
        {"cell_type": "code", "source": ["scores"], "outputs": [output]},
    ]
    assert list_positions(lint_text(json.dumps({"cells": cells}), "memo.ipynb")) == ["cell 2", "cell 4"]


def test_docx_body_boxes_and_footer_are_read(lint_text):
    box = f"<w:txbxContent>{build_paragraph(CLAIM)}</w:txbxContent>"
    body = (
        "<w:p><w:r><w:t>Marlin scored 8</w:t></w:r><w:ins><w:r><w:t>2% on Arena-Hard.</w:t></w:r></w:ins></w:p>"
        f"<w:p><w:del><w:r><w:delText>{CLAIM}</w:delText></w:r></w:del></w:p>"
        f"<w:sdt><w:p><w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r></w:p></w:sdt>"
        + build_table(("Model", "GSM8K"), ("Marlin", "95.0"))
        + build_paragraph(
            "MMLU, as everyone who follows the public leaderboards for language models knows it",
            '<w:pStyle w:val="berschrift1"/>',
        )
        + build_paragraph("Marlin: 88.1")
    )
    findings = lint_text(build_docx(body, build_paragraph(CLAIM)), "memo.docx")
    assert list_positions(findings) == ["paragraph 1", "paragraph 4", "table 1", "paragraph 6", "footer, paragraph 1"]


def test_docx_code_styles_are_skipped(lint_text):
    run = f'<w:p><w:r><w:rPr><w:rStyle w:val="Quelltext"/></w:rPr><w:t>{CLAIM}</w:t></w:r></w:p>'
    body = run + build_paragraph(CLAIM, '<w:pStyle w:val="Quelltext"/>') + build_paragraph(CLAIM)
    assert list_positions(lint_text(build_docx(body), "memo.docx")) == ["paragraph 3"]


def test_pptx_slides_notes_and_charts_are_read(lint_text):
    chart = (
        f"<c:title>{build_paragraph('GPQA scores', prefix='a')}</c:title><c:ser><c:tx><c:v>Accuracy</c:v></c:tx>"
        "<c:cat><c:pt idx='0'><c:v>Marlin</c:v></c:pt></c:cat>"
        "<c:val><c:pt idx='0'><c:v>59.4</c:v></c:pt></c:val></c:ser>"
    )
    order = "".join(f'<p:sldId id="25{n}" r:id="r{n}"/>' for n in (2, 0, 1))
    deck = build_package(
        {
            "ppt/deck.xml": f"<p:sldIdLst>{order}</p:sldIdLst>",
            "ppt/slides/c.xml": f"<p:grpSp>{build_shape('Marlin: 88.1%')}</p:grpSp>{build_shape('MMLU', 'title')}",
            "ppt/slides/a.xml": build_shape("Uptime: 99.9%"),
            "ppt/slides/b.xml": build_table(("Model", "GSM8K"), ("Marlin", "95.0"), prefix="a"),
            "ppt/notes.xml": build_shape(CLAIM),
            "ppt/chart.xml": chart,
        },
        {
            "_rels/.rels": [("officeDocument", "ppt/deck.xml")],
            "ppt/_rels/deck.xml.rels": [("slide", f"slides/{name}.xml") for name in "abc"],
            "ppt/slides/_rels/a.xml.rels": [("notesSlide", "../notes.xml")],
            "ppt/slides/_rels/b.xml.rels": [("chart", "/ppt/chart.xml")],
        },
    )
    assert list_positions(lint_text(deck, "deck.pptx")) == ["slide 1", "slide 2, notes", "slide 3", "slide 3"]


def test_pdf_items_with_labels_are_separate_paragraphs(lint_text):
    page = "<div>M1 Correctness was 88.3%.</div><div>M2 Arena-Hard is not controlled for length.</div>"
    assert lint_text(HTML(string=page).write_pdf(), "memo.pdf") == []


def test_pdf_headings_lists_and_tables_are_inferred(lint_text):
    page = f"""<h2>Summary</h2><p>{"Some words that fill the line. " * 3}{CLAIM}<p>Uptime was 99.9%.
        <h2 style="break-before: page">GSM8K</h2><p>Marlin reaches 95.0%.
        <h2>Others</h2><table style="width: 100%"><tr><td>Model<td>MMLU<td>Price<tr><td>Marlin Pro<td>88.1<td>2.50
        <tr><td>Larkspur 2<td>86.0<td>1.50</table>"""
    findings = lint_text(HTML(string=page).write_pdf(), "memo.pdf")
    assert list_positions(findings) == ["page 1", "page 2", "page 2"]
    assert findings[2].message.startswith("This table gives scores on MMLU")
    entries = "<h2>MMLU</h2>" + "".join(f'<div>•<span style="margin-left: 2em">{m}: 88.1%</span></div>' for m in "AB")
    assert (
        len(lint_text(HTML(string=entries + "<p>" + "Some words that fill the line. " * 3).write_pdf(), "list.pdf"))
        == 2
    )
    (warning,) = lint_text(HTML(string="<hr>").write_pdf(), "scan.pdf")
    assert (warning.rule, warning.severity) == ("unreadable-document", "warning")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("memo.md", b"\x81\x8d\xff"),
        ("memo.ipynb", b'{"cells": [1]}'),
        ("memo.ipynb", b"[" * 100_000),
        ("memo.docx", b"not a zip"),
        ("memo.docx", build_package({}, {})),
        ("memo.docx", build_docx("<a>" * 5000 + "</a>" * 5000)),
        ("deck.pptx", build_docx("<p:sldIdLst><p:sldId id='1'/></p:sldIdLst>")),
        ("memo.pdf", b"%PDF-1.7 and no more"),
        ("memo.odt", b"anything"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_corrupt_file_gets_one_finding(list_rule_ids, name, content):
    assert list_rule_ids(content, name) == ["unreadable-document"]


def test_uncompressed_size_is_limited(lint_text, monkeypatch):
    monkeypatch.setattr(office, "DOCUMENT_BYTES", 50_000)
    (finding,) = lint_text(build_docx(build_paragraph("a" * 60_000)), "memo.docx")
    assert finding.message.startswith("The uncompressed XML is over the limit")


@pytest.mark.parametrize("body", ["<w:p/>" * 600, "<w:p " + " ".join(f'a{n}=""' for n in range(600)) + "/>"])
def test_tags_and_attributes_are_limited(lint_text, monkeypatch, body):
    monkeypatch.setattr(office, "OFFICE_NODES", 500)
    (finding,) = lint_text(build_docx(body), "memo.docx")
    assert finding.message == "The file is over the limit of 500 XML tags and attributes."


def test_entities_are_not_expanded(lint_text):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("_rels/.rels", '<L><R Id="r" Type="urn:x/officeDocument" Target="body.xml"/></L>')
        archive.writestr("body.xml", '<!DOCTYPE d [<!ENTITY a "text">]><d><p><t>&a;</t></p></d>')
    assert [finding.rule for finding in lint_text(buffer.getvalue(), "memo.docx")] == ["unreadable-document"]


PIECES = [
    *("<table>", "</table>", "<tr>", "<td>", "</td>", "<li>", "</ul>", "<h2>", "<pre>", "<code>", "<br>", "<!--"),
    *("-->", "&amp;", "&", "<", "`", "```", "**", "[", "](", ")", "|", "#", ">"),
    *("<style>", "</style>", ".a{display:none}", "<p class=a>", "{", "}"),
    *("<td colspan=3 rowspan=2>", "<div hidden>", "<!-- evidencepack: ignore fitness-claim -- x -->", "\n|---|---|\n"),
    *(
        "\n",
        "\n\n",
        " ",
        "  ",
        "\t",
        "\n- ",
        "\n===\n",
        "::",
        "\n.. list-table::\n  * - ",
        "\u200b",
        "İ",
        "第一",
        "\x00",
    ),
    *("MMLU", "Arena-Hard", "Marlin", "Model", "82%", "88.1", "1,396", "#1", "$", "± 2", "[@arena-hard]", "[@", ". "),
    *(" scored ", " on ", " benchmark", " accurate", " so it is fit for use", " beats ", " by ", " v2.0", "²", "٣"),
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["md", "html", "txt", "rst"]), st.booleans())
def test_finding_locations_stay_within_file_for_any_markup(lint_text, pieces, suffix, pack):
    text = "Memo " + "".join(pieces)
    lines = text.split("\n")
    for location in (finding.location for finding in lint_text(text, f"memo.{suffix}", pack=pack)):
        assert 1 <= location.line <= location.end_line <= len(lines)
        assert 1 <= location.column <= len(lines[location.line - 1]) + 1


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_corrupt_package_is_read_or_reported(list_rule_ids, data):
    content = bytearray(build_docx(build_paragraph(CLAIM)))
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    assert set(list_rule_ids(bytes(content), "memo.docx")) <= {"uncaveated-score", "unreadable-document"}


CAVEATS = "Prompt set: v0.1. Judge: gpt-4. Judge bias: long answers. Task mismatch: we sort mail. Own eval: 90 letters."
HEADING = build_paragraph("Section", '<w:outlineLvl w:val="0"/>')


def build_run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def build_docx_with_part(body, relationship_type, xml):
    return build_package(
        {"word/document.xml": body, "word/part.xml": xml},
        {
            "_rels/.rels": [("officeDocument", "word/document.xml")],
            "word/_rels/document.xml.rels": [(relationship_type, "part.xml")],
        },
    )


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_docx_note_belongs_to_section_of_its_reference(lint_text, kind):
    mark = f'<w:bookmarkStart w:id="1" w:name="_Ref1"/><w:r><w:{kind}Reference w:id="2"/></w:r>'
    cross_reference = "<w:r><w:instrText> NOTEREF _Ref1 \\h</w:instrText></w:r>"
    body = HEADING.join(
        f"<w:p>{build_run(CLAIM)}{suffix}</w:p>" for suffix in (f'{mark}<w:bookmarkEnd w:id="1"/>', cross_reference, "")
    )
    content = build_docx_with_part(body, f"{kind}s", f'<w:{kind} w:id="2">{build_paragraph(CAVEATS)}</w:{kind}>')
    assert list_positions(lint_text(content, "memo.docx")) == ["paragraph 5"]


@pytest.mark.parametrize(
    ("name", "template", "line"),
    [
        ("a.rst", "A\n===\n\n{claim} [1]_\n\nB\n===\n\n{claim}\n\n.. [1] {caveats}\n", 9),
        ("a.rst", "A\n===\n\n{claim} [#]_\n\nB\n===\n\n{claim}\n\n.. [#]\n   {caveats}\n", 9),
        (
            "a.html",
            '<h2>A</h2>{claim}<a href="#fn1" id="fnref1">1</a>\n<h2>B</h2>{claim}'
            '<ol><li id="fn1"><p>{caveats}</p></li></ol>',
            2,
        ),
    ],
)
def test_footnote_belongs_to_section_of_its_reference(lint_text, name, template, line):
    (finding,) = lint_text(template.format(claim=CLAIM, caveats=CAVEATS), name)
    assert finding.location.line == line


def test_score_in_footnote_is_reported_once(lint_text):
    assert list_positions(lint_text(f"One[^a] and\n\ntwo[^a].\n\n[^a]: {CLAIM}")) == [(5, 21)]


@pytest.mark.parametrize(
    ("properties", "finding_count"),
    [("<w:vanish/>", 1), ('<w:rStyle w:val="Hidden"/>', 1), ('<w:vanish w:val="0"/>', 0)],
)
def test_docx_hidden_text_is_not_a_caveat(lint_text, properties, finding_count):
    body = f"<w:p>{build_run(CLAIM + ' ')}{build_run(CAVEATS, properties)}</w:p>"
    content = build_docx_with_part(body, "styles", '<w:style w:styleId="Hidden"><w:rPr><w:vanish/></w:rPr></w:style>')
    assert len(lint_text(content, "memo.docx")) == finding_count


def test_docx_deleted_paragraph_mark_joins_paragraphs(lint_text):
    body = build_paragraph("Marlin scored 8", "<w:rPr><w:del/></w:rPr>") + build_paragraph("2.3% on MMLU.")
    (finding,) = lint_text(build_docx(body), "memo.docx")
    assert finding.message.startswith("`82.3%` is a score on MMLU")


def test_docx_superscript_is_not_a_digit_of_the_score(lint_text):
    runs = build_run("On MMLU, Marlin scored 82.3") + build_run("2", '<w:vertAlign w:val="superscript"/>')
    (finding,) = lint_text(build_docx(f"<w:p>{runs}</w:p>"), "memo.docx")
    assert finding.message.startswith("`82.3` is")


def test_docx_smartart_is_read_at_its_anchor(lint_text):
    diagram = f"<d:ptLst><d:pt><d:t>{build_paragraph(CLAIM, prefix='a')}</d:t></d:pt></d:ptLst>"
    body = f'<w:p><w:r><d:relIds r:dm="r0"/></w:r></w:p>{HEADING}{build_paragraph(CAVEATS)}'
    assert list_positions(lint_text(build_docx_with_part(body, "diagramData", diagram), "memo.docx")) == ["a diagram"]


def test_chart_with_blank_point_keeps_values_under_their_categories(lint_text):
    def build_points(texts):
        return "".join(f'<c:pt idx="{index}"><c:v>{text}</c:v></c:pt>' for index, text in enumerate(texts) if text)

    categories, values = build_points(["HumanEval", "MMLU", "GPQA"]), build_points(["", "82.3", "51"])
    chart = f"<c:ser><c:tx><c:v>GPT-4</c:v></c:tx><c:cat>{categories}</c:cat><c:val>{values}</c:val></c:ser>"
    (finding,) = lint_text(build_docx_with_part('<w:p><c:chart r:id="r0"/></w:p>', "chart", chart), "memo.docx")
    assert finding.message.startswith("This table gives scores on MMLU and GPQA.")


def test_mkdocs_admonitions_and_tabs_are_text(lint_text):
    text = f"""!!! note "Why"

    {CLAIM}

    === "Tab"
        {CLAIM}

        ```
        {CLAIM}
        ```

??? tip "{CLAIM}"

Text.

    {CLAIM}
"""
    assert list_positions(lint_text(text)) == [(3, 19), (6, 23), (12, 24)]


def test_mdx_components_hold_text_and_comments_do_not(lint_text):
    text = f"""import Tabs from '@theme/Tabs';
export const note = "{CLAIM}";

<Tabs onChange={{(value) => value > 1}}>
    <TabItem label="{CLAIM}">

        {CLAIM}

    </TabItem>
</Tabs>

{{/* {CAVEATS} */}}

{{/* evidencepack: ignore uncaveated-score -- a quotation */}}
{CLAIM}
"""
    assert [finding.location[1:3] for finding in lint_text(text, "memo.mdx")] == [(7, 23)]


def test_pdf_table_with_wrapped_cells_stays_one_table(lint_text):
    notes = "A long remark that wraps over several lines of its narrow cell"
    page = f"""<table style="width: 60%; border-spacing: 8pt"><tr><td>Name of the model<td>Remarks<td>MMLU five shot
        <tr><td>Marlin Pro, hosted edition<td>{notes}<td>88.1<tr><td>Larkspur 2<td>{notes}<td>86.0</table>"""
    (finding,) = lint_text(HTML(string=page).write_pdf(), "memo.pdf")
    assert finding.message.startswith("This table gives scores on MMLU")


@pytest.mark.parametrize(
    ("style", "is_visible"),
    [
        ("color: white", False),
        ("color: #fcfcfc; background: white; text-decoration: underline", False),
        ("color: transparent", False),
        ("color: white; background: navy", True),
        ("color: white; background: linear-gradient(to right, black, orange)", True),
        ("color: #999", True),
    ],
)
@pytest.mark.parametrize("rotation", [0, 90])
def test_pdf_text_is_a_caveat_only_if_it_is_visible(lint_text, style, is_visible, rotation):
    page = f'<p style="color: white; background: black">{CLAIM}<p style="{style}">{CAVEATS}'
    with pypdfium2.PdfDocument(HTML(string=page).write_pdf()) as pdf:
        pdf[0].set_rotation(rotation)
        pdf.save(buffer := io.BytesIO())
    assert list_positions(lint_text(buffer.getvalue(), "memo.pdf")) == ([] if is_visible else ["page 1"])


def test_pdf_footnote_belongs_to_section_of_its_reference(lint_text):
    page = f"""<h2>A</h2><p>On Arena-Hard, Marlin scored 82.3<sup>1</sup> in the last run.<h2>B</h2>
        <p>Larkspur scored 61.0% on Arena-Hard.<p style="font-size: 9pt; margin-top: 5cm"><sup>1</sup> {CAVEATS}"""
    (finding,) = lint_text(HTML(string=page).write_pdf(), "memo.pdf")
    assert finding.message.startswith("`61.0%`")


@pytest.mark.parametrize("name", ["memo.html", "memo.md"])
@pytest.mark.parametrize(
    ("style", "is_hidden"),
    [
        ("<style>.fine{display:none}</style>", True),
        ("<STYLE>/* } */ h1, P.fine.small { color: red; visibility: hidden !important }</STYLE>", True),
        ("<style>#terms { font-size: 0 } p { font-size: 1em }</style>", True),
        ("<style>@import 'a.css'; a::after { content: '}' } .fine { display: none }</style>", True),
        pytest.param("<style>.fine { display: none } a" + "{" * 5000 + "</style>", True, id="deep-nesting"),
        ("<style>body .memo > .fine { opacity: 0 }</style>", True),
        ("<style>.sidebar .fine, .closed .fine { display: none }</style>", False),
        ("<style>.fine.other, span.fine, .fine::before, .fine-print { display: none }</style>", False),
        ("<style>.fine { opacity: 0.9 } .x { display: none }</style>", False),
        ("<style>.fine { display: none } .fine.active { display: block }</style>", False),
        ("<style>@media print { .fine { display: none } }</style>", False),
        ('<style media="print">.fine { display: none }</style>', False),
        ("<!-- <style>.fine { display: none }</style> -->", False),
    ],
)
def test_html_text_hidden_by_style_element_is_not_a_caveat(list_rule_ids, name, style, is_hidden):
    body = f"<div class=closed></div><div class=memo><p>{CLAIM}</p><p id=terms class='small fine'>{CAVEATS}</p></div>"
    assert list_rule_ids(f"{style}\n\n{body}", name) == ["uncaveated-score"] * is_hidden


@pytest.mark.parametrize(
    ("page", "is_visible"),
    [
        ("<style>.row{font-size:0} .col{font-size:14px}</style><div class=row><p class=col>CLAIM</p></div>", True),
        ("<style>ul{font-size:0} ul > li{font-size:1rem}</style><ul><li>CLAIM</ul>", True),
        ('<div style="font-size:0px"><div><p style="font-size:13px">CLAIM</p></div></div>', True),
        ("<style>.row{font-size:0} p{font-size:1.2em}</style><div class=row><p>CLAIM</p></div>", False),
        ('<div style="font-size:0; display:none"><p style="font-size:13px">CLAIM</p></div>', False),
        ("<style>.row{font-size:0; display:none} p{font-size:9pt}</style><div class=row><p>CLAIM</p></div>", False),
    ],
)
def test_html_child_with_its_own_font_size_is_read_in_a_container_of_size_zero(list_rule_ids, page, is_visible):
    assert list_rule_ids(page.replace("CLAIM", CLAIM), "memo.html") == ["uncaveated-score"] * is_visible


def test_html_page_hidden_while_loading_is_read(list_rule_ids):
    page = f"<style>body {{ opacity: 0 }}</style><body><p>{CLAIM}</p></body>"
    assert list_rule_ids(page, "memo.html") == ["uncaveated-score"]
