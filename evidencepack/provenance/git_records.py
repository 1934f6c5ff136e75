"""The facts that git holds about a pack. A value of None is unknown, and `unknown` gives the reason."""

from dataclasses import dataclass
from datetime import date
from typing import Any


@dataclass(frozen=True)
class CriterionOrigin:
    """The commit in which a criterion took its current value."""

    ref: str
    commit: str | None = None
    committed_on: date | None = None
    unknown: str | None = None
    precedes_results: bool = False
    """Whether that commit is dated before the run, or is dated the same day and lacks the eval's results."""


@dataclass(frozen=True)
class CommittedCriterion:
    """A criterion that git shows in force on or after its eval's run date, and that has changed since."""

    ref: str
    commit: str
    definition: dict[str, Any]


@dataclass(frozen=True)
class CriterionHistory:
    origins: tuple[CriterionOrigin, ...] = ()
    replaced: tuple[CommittedCriterion, ...] = ()

    def precedes_results(self, ref: str) -> bool:
        """Return True if git shows that the criterion of `ref` was committed before its results."""
        return any(origin.ref == ref and origin.precedes_results for origin in self.origins)


@dataclass(frozen=True, kw_only=True)
class GitState:
    commit: str | None = None
    unknown: str | None = None
    remote: str | None = None
    """The host and path of `origin`, without credentials."""
    modified: tuple[str, ...] = ()
    """The names of the inputs that differ from the commit."""
    untracked: tuple[str, ...] = ()
    criteria: tuple[CriterionOrigin, ...] = ()
    replaced_criteria: tuple[CommittedCriterion, ...] = ()


def serialize_git_state(state: GitState) -> dict[str, object]:
    """Return `state` as the `git` object of manifest.json and pack.json."""
    return {
        "commit": state.commit,
        "unknown": state.unknown,
        "remote": state.remote,
        "modified": list(state.modified),
        "untracked": list(state.untracked),
        "criteria": [
            {
                "ref": origin.ref,
                "commit": origin.commit,
                "committed_on": origin.committed_on and origin.committed_on.isoformat(),
                "unknown": origin.unknown,
                "precedes_results": origin.precedes_results,
            }
            for origin in state.criteria
        ],
        "replaced_criteria": [
            {"ref": criterion.ref, "commit": criterion.commit, "definition": criterion.definition}
            for criterion in state.replaced_criteria
        ],
    }
