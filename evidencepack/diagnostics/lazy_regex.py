"""Regular expressions that are compiled on first use, because compiling all of them would double the start-up time."""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        method: object = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, method)  # Later calls bypass __getattr__.
        return method


def compile_lazily(source: str, flags: int = 0) -> re.Pattern[str]:
    """Return a proxy that compiles `source` with `flags` when one of its methods is first called."""
    return cast("re.Pattern[str]", _LazyPattern(source, flags))
