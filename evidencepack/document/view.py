"""The view model of the whole document."""

from collections.abc import Mapping
from dataclasses import dataclass

from evidencepack.document.blocks import Fact
from evidencepack.document.build_context import BuildContext
from evidencepack.document.numbering import Outline
from evidencepack.document.pack_index import PackIndex
from evidencepack.document.sections import (
    appendix,
    coverage,
    evaluations,
    history,
    intended_use,
    public_results,
    questions,
    reading_guide,
    regulatory_mapping,
    summary,
)


@dataclass(frozen=True, kw_only=True)
class DocumentView:
    index: PackIndex
    outline: Outline
    summary: summary.Summary
    questions: Mapping[str, tuple[Fact, ...]]
    intended_use: intended_use.IntendedUse
    coverage: coverage.RiskCoverage
    evaluations: tuple[evaluations.EvaluationView, ...]
    public_results: public_results.PublicResults
    reading_guide: reading_guide.ReadingGuide
    frameworks: tuple[regulatory_mapping.FrameworkView, ...]
    appendix: appendix.Appendix
    history: history.History


def build_document_view(context: BuildContext) -> DocumentView:
    """Build every section of the document for `context`, and number them."""
    index = PackIndex(context.checked)
    summary_view = summary.build_summary(index, context)
    evaluation_views = evaluations.build_evaluations(index)
    public_view = public_results.build_public_results(index)
    framework_views = regulatory_mapping.build_frameworks(index, context)
    entries = [
        *intended_use.ENTRIES,
        *coverage.ENTRIES,
        *evaluations.list_entries(index, evaluation_views),
        *public_view.entries,
        *reading_guide.ENTRIES,
        *regulatory_mapping.list_entries(framework_views),
        *appendix.ENTRIES,
        *history.ENTRIES,
    ]
    return DocumentView(
        index=index,
        outline=Outline(entries),
        summary=summary_view,
        questions=questions.build_questions(index, context),
        intended_use=intended_use.build_intended_use(index),
        coverage=coverage.build_risk_coverage(index),
        evaluations=evaluation_views,
        public_results=public_view,
        reading_guide=reading_guide.build_reading_guide(index),
        frameworks=framework_views,
        appendix=appendix.build_appendix(index, context, summary_view.matters + summary_view.public_notes),
        history=history.build_history(index, context),
    )
