"""After a model's version changes, its earlier public scores are not presented as the current version's."""

import pytest
import yaml

from evidencepack import import_results
from tests.importer.helpers import answer_prompts

JUDGEMENTS = ("role", "task_mismatch", "alongside", "judge")


def move_figure(pack, layout):
    """Rewrite the only figure of `pack` as a plain figure, as a group, or as a group that includes a facts file."""
    (figure,) = yaml.safe_load(pack.file.read_text("utf-8"))["figures"]
    if layout == "group":
        pack.edit({"sources": [{"source": figure.pop("source"), "figures": [figure]}]}, drop=["figures"])
    elif layout == "facts":
        judgements = {key: figure.pop(key) for key in JUDGEMENTS}
        figure["scores"][0]["model"] = "Marlin Pro"
        pack.write("facts.yaml", yaml.safe_dump({"figures": [figure]}))
        pack.edit({"sources": [{"include": "facts.yaml", **judgements}]}, drop=["figures"])


@pytest.mark.parametrize("layout", ["figure", "group", "facts"])
def test_update_withholds_scores_of_previous_version(minimal_pack, layout):
    move_figure(minimal_pack, layout)
    assert minimal_pack.list_rule_ids() == []
    for version in ("marlin-pro-2", "marlin-pro-3"):
        table = minimal_pack.directory / f"{version}.csv"
        table.write_bytes((minimal_pack.directory / "routing.csv").read_bytes())
        import_results(table, into=minimal_pack.file, update=True, model_version=version)
        answer_prompts(minimal_pack.file)
    report = minimal_pack.check()
    (error,) = report.errors
    assert (error.rule, error.target, report.pack.figures[0].scores) == ("outdated-score", "arena-hard", ())
    assert "is for `marlin-pro-2026-06-11`, and the pack's version is `marlin-pro-3`" in error.message


def test_source_older_than_the_version_is_stale_unless_it_states_the_version(minimal_pack):
    (finding,) = minimal_pack.edit({"models.0.version": "marlin-pro-2026-10-06"}).check().findings
    assert (finding.rule, "before the pack's version of Marlin Pro" in finding.message) == ("stale-evidence", True)
    minimal_pack.edit({"figures.0.source.model_versions": {"marlin": "marlin-pro-2026-10-06"}})
    assert minimal_pack.list_rule_ids() == []
