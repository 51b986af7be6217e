"""How the engine is compiled, and the two machine operations that numba does not offer."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import numba
from llvmlite import ir
from numba.extending import intrinsic

from duelhall_server.games.gomoku.engine.layout import ENGINE, UNITS, Engine
from duelhall_server.kit.jit import jit

F = TypeVar("F", bound=Callable[..., Any])

_TYPES = {Engine: numba.from_dtype(ENGINE), int: numba.int64, bool: numba.boolean, None: numba.void}


def entry(function: F) -> F:
    """Compiles a function that Python calls. It lets go of the GIL, so that a timer can stop it."""
    return _compile(function, nogil=True)


def inner(function: F) -> F:
    """Compiles a function that only compiled code may call."""
    return _compile(function, no_cpython_wrapper=True)


def inlined(function: F) -> F:
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def _compile(function: F, **options: bool) -> F:
    # One signature, from the annotations: left to infer, numba compiles again for each constant argument.
    *arguments, result = (_TYPES[annotation] for annotation in function.__annotations__.values())
    options |= {"_nrt": False, "no_cfunc_wrapper": True}
    return jit(signature_or_function=result(*arguments), error_model="numpy", **options)(function)


def _lowest_bit(_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 1))

    return numba.int64(numba.int64), generate


def _add_difference(_context: Any, total: Any, plus: Any, minus: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.IntType(16), 2 * UNITS)
        rows = [
            builder.bitcast(context.make_array(kind)(context, builder, row).data, vector.as_pointer())
            for kind, row in zip(signature.args, arguments, strict=True)
        ]
        old, added, removed = (builder.load(row, align=2) for row in rows)
        builder.store(builder.add(old, builder.sub(added, removed)), rows[0], align=2)
        return context.get_dummy_value()

    return numba.void(total, plus, minus), generate


if TYPE_CHECKING:

    def lowest_bit(bits: int) -> int:
        """The place of the lowest bit that is set."""

    def add_difference(total: Any, plus: Any, minus: Any) -> None:
        """total += plus - minus, on rows of 2 * UNITS int16, as vector instructions."""
else:
    lowest_bit, add_difference = intrinsic(_lowest_bit), intrinsic(_add_difference)
