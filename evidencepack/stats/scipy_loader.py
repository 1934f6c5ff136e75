"""Import of scipy's special functions. A plain `import scipy.special` would nearly double the time of `check`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from importlib.util import LazyLoader, find_spec, module_from_spec
from typing import Any

_DEFERRED_PACKAGES = ("scipy", "scipy.linalg", "scipy.special")
"""Their `__init__` modules are most of the import time, and no ufunc needs them."""


@cache
def load_special_function(name: str) -> Any:
    """Return the ufunc `name` of scipy.special."""
    with _defer_scipy_imports():
        if len(sys._current_frames()) == 1:  # Another thread could import a package while it is empty.
            # The extension module is private, so another release of scipy may move it.
            with suppress(ImportError, AttributeError), _defer_package_initialization():
                return getattr(import_module("scipy.special._ufuncs"), name)
        return getattr(import_module("scipy").special, name)


@contextmanager
def _defer_scipy_imports() -> Iterator[None]:
    """Make the imports in scipy's private modules lazy. No ufunc needs the numpy.testing and f2py that they load."""
    mode, import_filter = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
    sys.set_lazy_imports_filter(lambda importer, *_: importer.startswith("scipy._") or mode == "all")
    sys.set_lazy_imports("all")
    try:
        yield
    finally:
        sys.set_lazy_imports(mode)
        sys.set_lazy_imports_filter(import_filter)


@contextmanager
def _defer_package_initialization() -> Iterator[None]:
    """Register an empty module for each of `_DEFERRED_PACKAGES`, through which its submodules can be imported.

    On exit each becomes a lazy module, which runs its `__init__` when the calling program first uses it.
    """
    registered = []
    try:
        for name in _DEFERRED_PACKAGES:  # `find_spec` would import a parent package that is not yet registered.
            if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
                module = sys.modules[name] = module_from_spec(spec)
                registered.append((LazyLoader(spec.loader), module))
                if "." in name:
                    setattr(sys.modules["scipy"], name.removeprefix("scipy."), module)
        yield
    finally:
        for loader, module in registered:
            loader.exec_module(module)
