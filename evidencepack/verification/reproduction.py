"""Reproduction of a build from its pack, to check that the outputs follow from the inputs."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import msgspec

from evidencepack.diagnostics.errors import CannotRun, InvalidInputError
from evidencepack.diagnostics.findings import Finding, KeyPath, Location
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.document.build_context import BuildContext
from evidencepack.exporter.pack_json import read_pack_json, render_pack_json
from evidencepack.fileio.digests import digest_bytes, digest_file
from evidencepack.fileio.paths import StrPath
from evidencepack.fileio.versions import UnsupportedVersionError
from evidencepack.history.changes import parse_changes
from evidencepack.output.house_style import load_style
from evidencepack.output.rules import undrawable_text
from evidencepack.output.style import Paper, Style
from evidencepack.pack.file_aliases import FileAliases
from evidencepack.pack.loader import load_pack
from evidencepack.pack.traversal import format_key_path
from evidencepack.pipeline.check import validate_pack
from evidencepack.pipeline.documents import apply_file_aliases
from evidencepack.pipeline.rendering import add_findings, render_outputs, render_pack_source
from evidencepack.provenance.filed_review import LoadedReviews
from evidencepack.provenance.git_records import CriterionHistory
from evidencepack.provenance.manifest import (
    PACK_HTML,
    PACK_JSON,
    PACK_PDF,
    REVIEW_PAGE,
    WORKBOOK,
    Manifest,
    describe_current_tool,
)
from evidencepack.provenance.review_loader import load_reviews
from evidencepack.provenance.review_paths import REVIEWS_DIRECTORY
from evidencepack.validation.checked_pack import CheckedPack
from evidencepack.verification.integrity import check_input_files
from evidencepack.verification.json_comparison import find_first_difference
from evidencepack.verification.release_comparison import find_result_differences
from evidencepack.verification.rules import altered_file, changed_result, not_reproduced, partly_reproduced
lazy from evidencepack.pipeline.review_kit import render_review_kit
lazy from evidencepack.verification.pdf_contents import has_same_pdf_content

_DISTRUST_HINT = "Do not rely on this build: build the pack again, and compare the two."


def validate_as_built(pack_file: Path, manifest: Manifest) -> tuple[CheckedPack | None, list[Finding]]:
    """Validate `pack_file` with the date, policy, reviews and git history that `manifest` records.

    The findings describe how its files differ from the build's inputs. The pack is None if any is an error.
    """
    try:
        loaded = load_pack(pack_file)
    except InvalidInputError:
        message = f"{pack_file.name} was altered, and can no longer be parsed."
        hint = "Run `evidencepack check` for the reason."
        return None, [altered_file.RULE.create_finding(message, hint, Location(str(pack_file)))]
    reviews = tuple(
        review._replace(files=tuple(file for file in review.files if file.name in manifest.reviews))
        for review in load_reviews(pack_file.parent / REVIEWS_DIRECTORY).filed
        if review.path.name in manifest.reviews
    )
    settings, is_same_tool = manifest.settings, manifest.tool == describe_current_tool()
    checked = validate_pack(
        loaded,
        LoadedReviews(reviews),
        manifest.policy,
        settings.judged_as_of,
        get_history=lambda: CriterionHistory(manifest.git.criteria, manifest.git.replaced_criteria),
        strict=settings.strict and is_same_tool,  # Another release may have had fewer warnings.
        gate=settings.gate and is_same_tool,
    )
    findings = list(check_input_files(pack_file, manifest, checked.inputs))
    return None if any(finding.severity == "error" for finding in findings) else checked, findings


def check_reproduced_outputs(
    directory: Path, manifest: Manifest, checked: CheckedPack, style: StrPath | None
) -> Iterator[Finding]:
    """Yield nothing if every output in `directory` is what `checked` renders to. All files must match `manifest`."""
    path = directory / PACK_JSON
    try:
        stored = read_pack_json(path)
        is_same_tool = manifest.tool == describe_current_tool()
        context = _create_context(manifest, checked, stored if is_same_tool else {})
    except UnsupportedVersionError:
        raise
    except InvalidInputError as error:
        yield not_reproduced.RULE.create_finding(error.message, _DISTRUST_HINT, Location(str(path)))
        return
    recomputed = msgspec.json.decode(render_pack_json(context))
    if not is_same_tool:
        yield from _check_other_release(path, stored, recomputed, checked, manifest)
    elif checked.errors:
        message = f"The pack violates `{checked.errors[0].rule}`, so it cannot have produced this build."
        yield not_reproduced.RULE.create_finding(message, _DISTRUST_HINT, Location(str(checked.path)))
    elif key_path := find_first_difference(stored, recomputed):
        yield _create_difference_finding(path, key_path)
    else:
        yield from _check_documents(directory, manifest, context, load_style(style, None))


def _create_context(manifest: Manifest, checked: CheckedPack, stored: Mapping[str, Any]) -> BuildContext:
    """Take what the inputs cannot supply from the build: the git state, the changes and the missing glyphs."""
    try:
        changes = parse_changes(stored.get("changes"))
        glyph_findings = [
            undrawable_text.RULE.create_finding(str(each["message"]), str(each["help"]), Location(str(checked.path)))
            for each in stored.get("findings", ())
            if each["rule"] == undrawable_text.RULE.id
        ]
    except ValueError, LookupError, TypeError:
        changes, glyph_findings = None, []  # The comparison of pack.json then reports the difference.
    context = BuildContext(
        checked=apply_file_aliases(checked),
        digest=manifest.pack.digest,
        inputs={name: digest.sha256 for name, digest in manifest.inputs.items()},
        tool_version=manifest.tool.version,
        git=manifest.git,
        changes=changes,
    )
    return add_findings(context, glyph_findings)


def _check_other_release(
    path: Path, stored: Mapping[str, Any], recomputed: Mapping[str, Any], checked: CheckedPack, manifest: Manifest
) -> Iterator[Finding]:
    location, loaded = Location(str(path)), load_pack(checked.path)
    version, aliases = manifest.tool.version, FileAliases(checked.inputs if manifest.pack.has_aliases else ())
    expected_pack = aliases.replace_in_pack(loaded.pack).model_dump(mode="json", exclude_defaults=True)
    try:
        differences = list(find_result_differences(stored, recomputed, loaded.pack))
        stored_pack = _remove_derived_fields(stored["pack"]) if not loaded.errors else {}
    except ValueError, LookupError, TypeError, AttributeError:
        yield _create_difference_finding(path, ("results",))
        return
    if key_path := find_first_difference(
        {"pack_digest": stored.get("pack_digest"), "pack": stored_pack},
        {"pack_digest": recomputed["pack_digest"], "pack": expected_pack},
        allow_new_keys=True,
    ):
        yield _create_difference_finding(path, key_path)
        return
    is_same_version = version == describe_current_tool().version
    if unexplained := [each for each in differences if is_same_version or not each.is_explicable]:
        yield from (
            not_reproduced.RULE.create_finding(each.description, _DISTRUST_HINT, location) for each in unexplained
        )
        return
    hint = f"Release {quote_value(version)} used another method. Build again, and show the reviewer what changed."
    yield from (changed_result.RULE.create_finding(each.description, hint, location) for each in differences)
    message = "Another release or commit of evidencepack made this build, so only its results were reproduced."
    hint = f"To cover the HTML and the PDF, add `--signers`, or verify with that release ({quote_value(version)})."
    yield partly_reproduced.RULE.create_finding(message, hint, location)


def _remove_derived_fields(pack: dict[str, Any]) -> dict[str, Any]:
    """Remove the scores of figures that have a log, among which release 0.1.0 stored the ones that it computed."""
    figures = [
        {field: value for field, value in figure.items() if field != "scores" or "log" not in figure}
        for figure in pack.get("figures", ())
    ]
    return pack | {"figures": figures} if figures else pack


def _create_difference_finding(path: Path, key_path: KeyPath) -> Finding:
    message = f"{quote_value(format_key_path(key_path))} in {path.name} is not what the pack's files produce."
    return not_reproduced.RULE.create_finding(message, _DISTRUST_HINT, Location(str(path)))


def _check_documents(directory: Path, manifest: Manifest, context: BuildContext, style: Style) -> Iterator[Finding]:
    html_file = directory / PACK_HTML
    for paper in dict.fromkeys((style.paper, *get_args(Paper))):
        style = style._replace(paper=paper)
        html = render_outputs(context, style, with_pdf=False).files[PACK_HTML]
        if PACK_HTML in manifest.outputs and _has_same_content(html_file, html):
            break
    else:
        yield _create_output_finding(html_file, "If it was built with `--style`, pass the same style to `verify`.")
        return
    if PACK_PDF in manifest.outputs:
        yield from _check_pdf(directory / PACK_PDF, context, style)
    if manifest.outputs.keys() & {REVIEW_PAGE, WORKBOOK}:
        documents = {name: (directory / name).read_bytes() for name in manifest.outputs if name.startswith("pack.")}
        for name, content in render_review_kit(context, style, documents | {PACK_HTML: html}).items():
            if name not in manifest.outputs or not _has_same_content(directory / name, content):
                yield _create_output_finding(
                    directory / name, "If it was built with other library versions, install those."
                )


def _has_same_content(path: Path, content: bytes) -> bool:
    """Compare a workbook by its members, whose compressed bytes depend on the zlib build, and other files by digest."""
    if path.name != WORKBOOK:
        return digest_file(path).compare_with(digest_bytes(content)) != "altered"
    try:
        with zipfile.ZipFile(path) as stored, zipfile.ZipFile(io.BytesIO(content)) as rendered:
            sizes = [[(member.filename, member.file_size) for member in each.infolist()] for each in (stored, rendered)]
            return sizes[0] == sizes[1] and all(stored.read(name) == rendered.read(name) for name, _ in sizes[1])
    except zipfile.BadZipFile, zlib.error:
        return False


def _check_pdf(path: Path, context: BuildContext, style: Style) -> Iterator[Finding]:
    # Rendering adds the warning on missing glyphs again, if this machine lacks them too.
    findings = tuple(finding for finding in context.checked.findings if finding.rule != undrawable_text.RULE.id)
    context, location = replace(context, checked=replace(context.checked, findings=findings)), Location(str(path))
    try:
        rendered = render_outputs(context, style, with_pdf=True).files[PACK_PDF]
    except CannotRun as error:
        yield partly_reproduced.RULE.create_finding(
            f"{PACK_PDF} was not reproduced. {error.message}", error.help, location
        )
        return
    if (stored := path.read_bytes()) == rendered:
        return
    attachments = [render_pack_source(context.checked.inputs), path.with_name(PACK_JSON).read_bytes()]
    if has_same_pdf_content(stored, rendered, attachments):
        message = f"{PACK_PDF} has the text that the pack's files produce, but not the same bytes."
        hint = "Another machine may have built it. `--signers` covers every byte."
        yield partly_reproduced.RULE.create_finding(message, hint, location)
    else:
        yield _create_output_finding(path, "If it was built with fonts that this machine lacks, install them.")


def _create_output_finding(path: Path, remedy: str) -> Finding:
    message = f"{path.name} is not what the pack's files produce."
    hint = f"{remedy} Otherwise, {_DISTRUST_HINT[0].lower()}{_DISTRUST_HINT[1:]}"
    return not_reproduced.RULE.create_finding(message, hint, Location(str(path)))
