"""Render the ballot: one offline page for blind side-by-side voting."""

from collections.abc import Sequence

from evidencepack.fileio.offline_page import render_offline_page
from evidencepack.fileio.parallel import count_usable_processes, map_in_subprocesses
from evidencepack.pairwise.answer_markdown import render_answer
from evidencepack.pairwise.blinding import BallotPrompt

_MIN_CHARACTERS_PER_PROCESS = 100_000


def get_export_prefix(prompts: Sequence[BallotPrompt]) -> str:
    """Return the start of the name of every file that is exported from the ballot of `prompts`."""
    return f"votes-{prompts[0].answers[0].id[1:7]}-"


def render_ballot(prompts: Sequence[BallotPrompt], title: str, guidance: str) -> str:
    """Return the HTML of a ballot on `prompts`, with the heading `title` and the author's `guidance`."""
    texts = [answer.text for prompt in prompts for answer in prompt.answers]
    process_count = min(count_usable_processes(), sum(map(len, texts)) // _MIN_CHARACTERS_PER_PROCESS)
    html_by_text = dict(zip(texts, map_in_subprocesses(render_answer, texts, process_count), strict=True))
    data = {
        "id": prompts[0].answers[0].id,
        "export_prefix": get_export_prefix(prompts),
        "prompts": [
            {
                "text": prompt.text,
                "answers": [
                    {"id": answer.id, "text": answer.text, "html": html_by_text[answer.text]}
                    for answer in prompt.answers
                ],
            }
            for prompt in prompts
        ],
    }
    return render_offline_page("ballot", data, title=title, guidance=guidance)
