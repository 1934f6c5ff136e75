import pytest

from evidencepack.diagnostics.errors import CannotRun, InvalidInputError
from evidencepack.output.house_style import load_style
from evidencepack.output.html import build_outline, render_html
from evidencepack.output.style import Style
from tests.documents import extract_text

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1"><rect width="3" height="1"/></svg>'


def write_style(directory, files, paper=None):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)
    return load_style(directory, paper)


def test_style_sets_logo_accent_classification_and_paper(sample, tmp_path):
    settings = 'logo: logo.svg\naccent: "#0A5"\nclassification: Internal <only>\npaper: Letter'
    html = render_html(sample.context, write_style(tmp_path, {"style.yaml": settings, "logo.svg": LOGO}))
    for part in ('src="data:image/svg+xml;base64,', "#00aa55", "Internal &lt;only&gt;", "size: letter"):
        assert part in html


def test_paper_option_overrides_style(tmp_path):
    assert write_style(tmp_path, {"style.yaml": "paper: letter"}, "a4").paper == "a4"


def test_light_accent_is_darkened_for_text():
    assert Style(accent="#767676").ink == "#767676"
    assert Style(accent="#000000").tint == "#dbdbdb"
    assert max(bytes.fromhex(Style(accent="#ffffff").ink[1:])) <= 0x76


def test_template_is_replaced_or_added_by_name(sample, tmp_path):
    files = {
        "templates/sections/99-decision.html": '<h2 id="decision">Committee minute</h2><p>Minute number:</p>',
        "templates/sections/25-data.html": '<h2 id="data">Data protection</h2><p>{{ pack.id }} {{ see("evals") }}</p>',
    }
    contents, _, body = render_html(sample.context, write_style(tmp_path, files)).partition("</nav>")
    assert "§3 Data protection §4 Own evals" in extract_text(contents)
    assert "card-support-2026q4 §4" in extract_text(body)
    assert "Minute number" in body
    assert "Signature and date" not in body


@pytest.mark.parametrize("text", ["\n{{ pack.nothing }}", "\n{% if %}", '\n{% include "absent.html" %}', "\n{{ 1/0 }}"])
def test_template_error_has_file_and_line(sample, tmp_path, text):
    with pytest.raises(InvalidInputError) as error:
        render_html(sample.context, write_style(tmp_path, {"templates/sections/25-data.html": text}))
    assert error.value.location[:2] == (str(tmp_path / "templates/sections/25-data.html"), 2)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("accent: #17365d", "a bare # starts a comment"),
        ("accent: 'red; } body { display: none'", "Write a colour"),
        ("acent: '#123456'", "Did you mean `accent`?"),
        ("paper: a3", "`paper` cannot be `a3`"),
        ("logo: absent.png", "cannot be read"),
        ("logo: style.yaml", "not a PNG, JPEG or SVG"),
        ("logo: cut.svg", "not a PNG, JPEG or SVG"),
        (f"classification: {'x' * 41}", "40 characters"),
        ("- a list", "must be a mapping"),
    ],
)
def test_invalid_style_names_cause(tmp_path, settings, expected):
    with pytest.raises(InvalidInputError) as error:
        write_style(tmp_path, {"style.yaml": settings, "cut.svg": LOGO[:70]})
    assert expected in str(error.value)


def test_directory_without_style_is_refused(tmp_path):
    with pytest.raises(CannotRun, match=r"contains no style\.yaml"):
        load_style(tmp_path, None)


def test_house_section_uses_documented_macros_and_variables(varied, tmp_path):
    section = """<h2 id="data">Data protection</h2>
<table class="facts"><caption id="filing">Filing</caption>
{% call fact("Assessment") %}{{ pack.id }} {{ see("filing") }} {{ see("nothing") }}
{{ draft }} {{ style.paper }}{% endcall %}
</table><h3 id="detail">Detail</h3>
<p>{{ analysis.results|length > 0 }} {{ document.digest }}</p>{{ statement(pack.decision.rationale) }}"""
    files = {
        "templates/sections/25-data.html": section,
        "templates/summary/60-extra.html": '<p>Brief: {{ brief(pack.decision.rationale, 60, "data") }}</p>',
        "templates/questions/70-extra.html": '{% call fact("Who pays?") %}{{ shout("us") }}{% endcall %}',
        "templates/macros/50-house.html": "{% macro shout(text) %}{{ text|upper }}!{% endmacro %}",
        "templates/css/90-house.css": "h1 { color: teal; }",
    }
    style = write_style(tmp_path, files)
    html = render_html(varied.context, style)
    summary, _, body = map(extract_text, html.partition("</nav>"))
    assert "Brief: Marlin Pro scores […] on Arena-Hard [§5.1]" in summary
    assert "(in full: §3)" in summary
    assert "82.0" not in summary
    assert "Who pays? US!" in body
    assert "3 Data protection Table 3.A Filing Assessment card-support-2026q4 Table 3.A left out False a4" in body
    assert f"3.1 Detail True {varied.context.digest} Marlin Pro scores 82.0%" in body
    assert "Judge bias: It inflates" in body.partition("3.1 Detail")[2].partition("4 Own evals")[0]
    assert '<a class="ref" href="#filing">' in html
    assert "h1 { color: teal; }" in html
    assert build_outline(varied.context, style).numbers["eval-1"] == "4.1"


def test_house_parts_are_added_to_every_eval_and_figure(sample, tmp_path):
    files = {
        "templates/eval/50-x.html": '<table><caption id="x-{{ own.id }}">Sign-off of {{ own.id }}</caption></table>',
        "templates/figure/50-extra.html": "<p>Licence of {{ figure.id }}</p>",
    }
    text = extract_text(render_html(sample.context, write_style(tmp_path, files)))
    assert "Table 3.1.B Sign-off of answers" in text
    assert "Table 3.3.C Sign-off of serving" in text
    assert all(f"Licence of {figure.id}" in text for figure in sample.context.checked.pack.figures)


@pytest.mark.parametrize("template", ["", '<h2 id="reading">Guide</h2>'])
def test_emptied_section_is_left_out(sample, tmp_path, template):
    text = extract_text(
        render_html(sample.context, write_style(tmp_path, {"templates/sections/50-reading.html": template}))
    )
    assert "glossary" not in text
    assert "§5 Regulatory mapping" in text
