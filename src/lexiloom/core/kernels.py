"""The one way to compile a loop.

Numba's cache misses edits to a callee in another file, so kernels that call each other share a module.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: its results differ between processors, and workers on several machines must agree to the bit.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Packer(caching.CompileResultCacheImpl):  # type: ignore[misc]
    def reduce(self, compiled: object) -> object:
        """Leave out the globals of Numba's own functions. Machine code never reads them, and they import SciPy."""
        *rest, environments = super().reduce(compiled)
        return *rest, tuple(one for one in environments if not one.globals["__name__"].startswith("numba."))


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Loads machine code without first importing all that a compiler needs, which takes a quarter of a second."""

    _impl_class = _Packer

    def load_overload(self, signature: object, context: object) -> object:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def kernel(function: Function, **options: bool) -> Function:
    """Compile `function` on first use, release the interpreter lock while it runs, and cache it on disk."""
    # Numba unpickles a stale cache index before it notices, and fails if a type has gone since. It names the index
    # after the function, so each state of the source gets its own.
    function.__qualname__ += f"_{Path(function.__code__.co_filename).stat().st_mtime_ns:x}"
    compiled = numba.njit(**_OPTIONS, **options)(function)
    with suppress(RuntimeError):  # neither the install nor the user's cache folder is writable
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def borrowing_kernel(function: Function) -> Function:
    """A kernel that makes no arrays, so it need not count references. That pays where it hands many to subkernels."""
    return kernel(function, _nrt=False)


def subkernel(function: Function) -> Function:
    """Compile a function that only kernels call. Leaving out its Python entry point halves the compile time."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


class _Announcer(event.Listener):  # type: ignore[misc]
    """Explain the pause of a first run."""

    announced = False

    def on_start(self, _: object) -> None:
        if not self.announced:
            self.announced = True
            logging.getLogger("lexiloom").info("Compiling for this machine. This happens once.")

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _Announcer())
