"""`evidencepack lint`"""

from datetime import date
from pathlib import Path

import click

from evidencepack.cli.options import FINDING_FORMATS, create_format_option, strict_option, today_option
from evidencepack.cli.output import print_report_and_exit
from evidencepack.diagnostics.text_formatting import format_count
lazy from evidencepack.api.lint import lint

_PATH = click.Path(path_type=Path, readable=False)
_WORD_FIX_NOTE = (
    "`--fix` does not edit Word files: type each citation, such as [@arena-hard], after its number. "
    "`evidencepack cite` then turns them into footnotes."
)


@click.command("lint")
@click.argument("paths", nargs=-1, type=_PATH, metavar="[PATH]...")
@click.option(
    "--pack",
    "packs",
    type=_PATH,
    multiple=True,
    metavar="PACK",
    help="Check citations such as [@arena-hard] against this pack. Repeatable.",
)
@click.option("--fix", is_flag=True, help="In text files, cite each bare number that matches one item of the pack.")
@click.option("--baseline", type=_PATH, metavar="FILE", help="Report only the findings that are not in this file.")
@click.option("--update-baseline", is_flag=True, help="Accept the current findings into the baseline file.")
@click.option("--force-exclude", is_flag=True, help="Apply `include` and `exclude` to named files too.")
@click.option("--jobs", type=click.IntRange(min=1), help="Processes for a large batch. Default: one per core, up to 8.")
@strict_option
@today_option
@create_format_option(*FINDING_FORMATS)
def command(
    paths: tuple[Path, ...],
    packs: tuple[Path, ...],
    fix: bool,
    baseline: Path | None,
    update_baseline: bool,
    force_exclude: bool,
    jobs: int | None,
    strict: bool,
    today: date | None,
) -> None:
    """Find uncaveated benchmark scores in documents.

    Reads Markdown, HTML, reStructuredText, plain text, notebooks, docx, pptx and PDF. Images are not checked.
    With no PATH, it searches the current directory.

    A score passes with a citation, or with this block in its section. Caveats in running English are recognised on a
    best-effort basis. The two judge lines are needed only for a benchmark that a model or people judge.

    \b
      - Prompt set: <version or date>
      - Judge: <who or what judged the answers>
      - Judge bias: <what the judge favours>
      - Task mismatch: <how its task differs from yours>
      - Own eval: <what you tested, and where the results are>
    """
    report = lint(
        *paths,
        pack=packs,
        fix=fix,
        baseline=baseline,
        update_baseline=update_baseline,
        force_exclude=force_exclude,
        jobs=jobs,
        strict=strict,
        today=today,
    )
    notes = [f"Added {format_count(report.fixed, 'citation')}."] if fix else []
    if fix and any(finding.location.file.lower().endswith(".docx") for finding in report.errors):
        notes.append(_WORD_FIX_NOTE)
    notes += [f"The baseline accepts {format_count(report.baselined, 'finding')}."] if report.baselined else []
    print_report_and_exit(report, " ".join(notes))
