"""How the engine is compiled, and the two machine operations that numba does not offer."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import numba
from llvmlite import ir
from numba.extending import intrinsic

from duelhall_server.games.gomoku.engine.layout import ENGINE, Engine
from duelhall_server.kit import jit

F = TypeVar("F", bound=Callable[..., Any])

_TYPES = {Engine: numba.from_dtype(ENGINE), int: numba.int64, bool: numba.boolean, None: numba.void}


def entry(function: F) -> F:
    """It lets go of the GIL, so that a timer can stop it."""
    return jit.entry(function, signature_or_function=_signature(function), nogil=True)


def inner(function: F) -> F:
    return jit.inner(function, signature_or_function=_signature(function))


def inlined(function: F) -> F:
    return jit.inlined(function, signature_or_function=_signature(function))


def _signature(function: Callable[..., Any]) -> Any:
    """From the annotations: left to infer, numba compiles again for each constant argument."""
    *arguments, result = (_TYPES[annotation] for annotation in function.__annotations__.values())
    return result(*arguments)


def _lowest_bit(_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 1))

    return numba.int64(numba.int64), generate


def _prefetch(_context: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        byte, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        address = builder.bitcast(context.make_array(row)(context, builder, arguments[0]).data, byte)
        function = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
        builder.call(function, [address, word(0), word(3), word(1)])  # to read, into every cache, as data
        return context.get_dummy_value()

    return numba.void(row), generate


if TYPE_CHECKING:

    def lowest_bit(bits: int) -> int:
        """The place of the lowest bit that is set."""

    def prefetch(row: Any) -> None:
        """Starts fetching it from memory, and does not wait."""
else:
    lowest_bit, prefetch = intrinsic(_lowest_bit), intrinsic(_prefetch)
