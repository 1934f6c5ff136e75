"""`evidencepack import`."""

from typing import Any

import click

from evidencepack.cli.options import create_format_option
from evidencepack.cli.output import print_report_and_exit
lazy from evidencepack.api.import_ import import_results
lazy from evidencepack.importer.text_summary import format_import_summary


def _parse_pairs(_ctx: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    for value in values:
        if "=" not in value:
            raise click.BadParameter(f"{value!r} is not of the form {option.metavar}.")
    return {key: text for key, _, text in (value.partition("=") for value in values)}


@click.command("import")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--into", metavar="PACK", help="Add entries for what was found to this pack.")
@click.option("--select", multiple=True, callback=_parse_pairs, metavar="KEY=VALUE", help="Take only matching runs.")
@click.option("--metric", "metrics", multiple=True, metavar="NAME", help="Take only this metric.")
@click.option("--model", metavar="ID", help="The pack's id for the model that was run, if the file does not settle it.")
@click.option("--benchmark", "benchmarks", multiple=True, metavar="NAME", help="Take this benchmark from a table.")
@click.option(
    "--name", "names", multiple=True, callback=_parse_pairs, metavar="ID=LABEL", help="A model's label in a table."
)
@click.option("--unit", metavar="UNIT", help="The unit of published scores that give none.")
@click.option("--facts", metavar="FILE", help="Write the facts about published scores here, for several packs.")
@click.option("--extract", is_flag=True, help="Write per-case scores without prompts or outputs, and use those.")
@click.option("--keep", multiple=True, metavar="COLUMN", help="Keep this metadata column in the extract.")
@click.option("--period", metavar="PERIOD", help="The monitoring period of the runs, such as 2026-08.")
@click.option(
    "--update", is_flag=True, help="Point existing evals or figures at these files, and keep their statements."
)
@click.option("--eval", "evals", multiple=True, metavar="ID", help="With --update: the eval to point at the runs.")
@click.option("--model-version", metavar="VERSION", help="With --update: the version run, if the file does not say.")
@create_format_option()
def command(paths: tuple[str, ...], into: str | None, **options: Any) -> None:
    """Show the figures in a file of results or published scores, or add them to a pack.

    A PATH is a harness's output, a directory of it, a table of cases, a model card or a leaderboard. Give a TREC run
    together with its qrels.
    """
    report = import_results(*paths, into=into, **options)
    print_report_and_exit(report, format_import_summary(report, into))
