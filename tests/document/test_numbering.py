import yaml

import evidencepack
from evidencepack.document.numbering import Entry, Level, Outline
from tests.builds import build_pack, record_review
from tests.documents import RenderedDocument, create_metric
from tests.packs import TODAY


def test_outline_letters_tables_within_each_subsection():
    levels = [Level.SECTION, Level.TABLE, Level.SUBSECTION, *[Level.TABLE] * 27, Level.SUBTABLE, Level.PASSAGE]
    labels = Outline([Entry(level, str(position)) for position, level in enumerate(levels)]).labels
    printed = [labels[str(position)].replace("\u00a0", " ") for position in (0, 1, 2, 3, 29, 30, 31)]
    assert printed == ["§1", "Table 1.A", "§1.1", "Table 1.1.A", "Table 1.1.AA", "Table 1.1.AA1", "§1.1"]


def test_numbers_survive_reviews_changes_and_new_tables(sample, pack, tmp_path):
    record_review(build_pack(pack, tmp_path / "out"), pack, "return", findings=["Test safety."])
    pack.edit(
        {
            "deployment.limitations": [{"limitation": "It reads no images.", "control": "An agent opens them."}],
            "evals.0.metrics.1": create_metric("second", column="grounded", at_least="80%"),
            "figures.0.role": "context",
        },
        drop=["evals.0.slice_columns"],
    )
    revised = RenderedDocument(pack, since=str(tmp_path / "out"))
    assert not evidencepack.check(pack.file, today=TODAY).errors

    def index_labels(document):
        labels, anchors = document.view.outline.labels, document.view.index.anchors
        fixed = {anchor: label for anchor, label in labels.items() if not anchor.startswith("metric-")}
        return fixed | {item: labels[anchor] for item, anchor in anchors.items()}

    assert index_labels(sample).items() <= index_labels(revised).items()


def test_section_numbers_do_not_depend_on_optional_blocks(sample, pack):
    bare = RenderedDocument(pack.edit(drop=["figures", "frameworks"]))
    for document in (sample, bare):
        sections = [heading for heading in document.view.outline.headings if heading.level == Level.SECTION]
        assert [heading.anchor for heading in sections][2:5] == ["evals", "figures", "reading"]
        assert "9 The reviewer’s decision" in document.get_section("decision")


def test_reviewed_items_keep_numbers_when_others_are_inserted_or_removed(pack, tmp_path):
    def index_labels(document):
        return {item: document.view.outline.labels[anchor] for item, anchor in document.view.index.anchors.items()}

    data = yaml.safe_load(pack.file.read_text("utf-8"))
    first_evaluation, first_figure = data["evals"][0], data["figures"][0]
    added_metric = create_metric("added", column="grounded", at_least="80%")
    pack.edit(
        {
            "evals": [first_evaluation | {"id": "removed"}, *data["evals"]],
            "evals.1.metrics": [added_metric | {"id": "removed"}, *first_evaluation["metrics"]],
            "figures": [first_figure | {"id": "removed-figure"}, *data["figures"]],
        }
    )
    before = index_labels(RenderedDocument(pack))
    record_review(build_pack(pack, tmp_path / "out"), pack, "approve")
    pack.edit({"evals.0.id": "added", "evals.1.metrics.0.id": "added", "figures.0.id": "added-figure"})
    revised = RenderedDocument(pack)
    after = index_labels(revised)
    assert {item: label for item, label in after.items() if "added" not in item} == {
        item: label for item, label in before.items() if "removed" not in item
    }
    assert {label for item, label in after.items() if "added" in item}.isdisjoint(before.values())
    assert revised.view.evaluations[-1].evaluation.id == "added"


def test_house_style_keeps_number_of_removed_eval_unused(minimal_pack, tmp_path):
    (sections := tmp_path / "house/templates/sections").mkdir(parents=True)
    (sections / "90-data.html").write_text('<h2 id="data">Data protection</h2><p>Filed.</p>')
    (evaluation,) = yaml.safe_load(minimal_pack.file.read_text("utf-8"))["evals"]
    minimal_pack.edit({"evals": [evaluation | {"id": "pilot"}, evaluation]})
    record_review(build_pack(minimal_pack, tmp_path / "out"), minimal_pack, "approve")
    directory = build_pack(minimal_pack.edit({"evals": [evaluation]}), tmp_path / "new", style=tmp_path / "house")
    html = (directory / "pack.html").read_text("utf-8")
    assert ("Table\u00a03.2.A" in html, "Table\u00a03.1.A" in html) == (True, False)
    assert evidencepack.verify(directory, pack=minimal_pack.file, style=tmp_path / "house").is_reproduced
