"""Process-wide settings that shorten start-up. The Python API does not own the process, so it leaves them alone."""

import gc
import os
import re
import sys
from typing import Any

from evidencepack.diagnostics.lazy_regex import compile_lazily


def configure_process() -> None:
    """Apply the settings. Call this before numpy, pydantic or PyYAML is imported."""
    # A run is short and frees its data by reference count, so cycle collection and BLAS threads only cost time.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Skips a scan of every installed package.
    _defer_yaml_patterns()


def _defer_yaml_patterns() -> None:
    """Make PyYAML compile its patterns on first use. They are three quarters of its import, and libyaml needs few."""
    compile_eagerly = re.compile

    def compile_pattern(pattern: Any, flags: int = 0) -> re.Pattern[Any]:
        is_from_yaml = (sys._getframemodulename(1) or "").startswith("yaml.")
        return (compile_lazily if is_from_yaml else compile_eagerly)(pattern, flags)

    re.compile = compile_pattern
