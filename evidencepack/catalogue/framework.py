"""The framework catalogue: clauses of model-risk frameworks, and the kinds of evidence that bear on each."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from evidencepack.catalogue.benchmark import Status, freeze_lists, normalize_benchmark_name


class Clause(NamedTuple):
    id: str
    text: str
    """The project's paraphrase, never the issuer's words."""
    evidence: tuple[str, ...]
    """Kinds of evidence that bear on it, or `risk:TOPIC`. This is the project's reading, not the issuer's."""


class Framework(NamedTuple):
    id: str
    name: str
    aliases: tuple[str, ...]
    standing: str
    """Whom it binds, and from when."""
    as_of: str
    source: str
    status: Status
    """How the clauses were read."""
    clauses: tuple[Clause, ...]
    by_analogy: bool = False
    """Whether it leaves generative AI out of its scope."""


def load_frameworks() -> frozendict[str, Framework]:
    """Return every framework by its id."""
    return frozendict((framework_id, _read_framework(path)) for framework_id, path in _list_files().items())


def find_framework(name: str) -> Framework | None:
    """Return the framework that has `name` as its id, name or alias, ignoring case and punctuation."""
    if path := _list_files().get(name):
        return _read_framework(path)
    key = normalize_benchmark_name(name)
    for framework in load_frameworks().values():
        if key in map(normalize_benchmark_name, (framework.id, framework.name, *framework.aliases)):
            return framework
    return None


@cache
def _list_files() -> frozendict[str, Path]:
    return frozendict((path.stem, path) for path in sorted((Path(__file__).parent / "frameworks").glob("*.yaml")))


@cache
def _read_framework(path: Path) -> Framework:
    fields = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    fields["clauses"] = [Clause(**freeze_lists(item)) for item in fields["clauses"]]
    return Framework(id=path.stem, **freeze_lists(fields))
