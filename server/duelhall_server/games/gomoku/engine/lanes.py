"""Vectors for compiled code: several numbers that one instruction works on. numba has none of its own.

They take + - * & >>, with a vector or a number on the right. No index is checked, and none may be negative.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, kind: Any, count: int) -> None:
        self.kind, self.count = kind, count
        super().__init__(f"Lanes({kind}, {count})")


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        element = manager.lookup(lanes.kind).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.count))


register_model(_Lanes)(_Model)


def _operation(typing: Callable[..., Any]) -> Any:
    return intrinsic(prefer_literal=True)(typing)


def _address(context: Any, builder: Any, signature: Any, values: Any, lanes: _Lanes) -> Any:
    (kind, index, *_), zero = signature.args, context.get_constant(types.intp, 0)
    given = zip(cgutils.unpack_tuple(builder, values[1]), index, strict=True)
    indexes = [context.cast(builder, value, its_kind, types.intp) for value, its_kind in given]
    indexes += [zero] * (kind.ndim - len(index))
    array = context.make_array(kind)(context, builder, values[0])
    first = cgutils.get_item_pointer(context, builder, kind, array, indexes)
    return builder.bitcast(first, context.get_value_type(lanes).as_pointer())


@_operation
def load(_: Any, array: Any, index: Any, count: Any) -> Any:
    """`count`, a constant, from `array[index]` on. The index is a tuple."""
    lanes = _Lanes(array.dtype, count.literal_value)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, lanes), align=1)

    return lanes(array, index, count), generate


def _writing(combine: Callable[[Any, Any, Any], Any]) -> Any:
    """Makes an operation of an array, an index and a vector, which combines it with what is there."""

    def typing(_: Any, array: Any, index: Any, lanes: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            address = _address(context, builder, signature, values, lanes)
            builder.store(combine(builder, builder.load(address, align=1), values[2]), address, align=1)
            return context.get_dummy_value()

        return (types.void(array, index, lanes), generate) if lanes.kind == array.dtype else None

    return _operation(typing)


@_operation
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Starts fetching `array[index]` from memory, and does not wait."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address, word = _address(context, builder, signature, values, _Lanes(types.int8, 1)), ir.IntType(32)
        byte = ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
        manner = word(0), word(3), word(1)  # to read, into every cache, as data
        builder.call(function, [builder.bitcast(address, byte), *manner])
        return context.get_dummy_value()

    return types.void(array, index), generate


def _pair(context: Any, builder: Any, signature: Any, values: Any) -> tuple[Any, Any]:
    """The two operands, with a number on the right copied into every lane."""
    (lanes, kind), (left, right) = signature.args, values
    if not isinstance(kind, _Lanes):
        number, first = context.cast(builder, right, kind, lanes.kind), ir.IntType(32)(0)
        right = _pick(builder, builder.insert_element(left, number, first), [0] * lanes.count)
    return left, right


def _pick(builder: Any, vector: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(places))(places))


def _is_real(vector: Any) -> bool:
    return not isinstance(vector.type.element, ir.IntType)


def _above(builder: Any, left: Any, right: Any) -> Any:
    return (builder.fcmp_ordered if _is_real(left) else builder.icmp_signed)(">", left, right)


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(_above(builder, left, right), left, right)


def _arithmetic(name: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, left, right: getattr(builder, "f" * _is_real(left) + name)(left, right)


def _define(function: Any, combine: Callable[[Any, Any, Any], Any]) -> None:
    def result(left: Any, right: Any) -> Any:
        fits = isinstance(left, _Lanes) and (right == left or isinstance(right, types.Number))
        return left if fits else None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return combine(builder, *_pair(context, builder, signature, values))

    type_callable(function)(lambda _: result)
    lower_builtin(function, _Lanes, types.Any)(generate)


def larger(left: Any, right: Any) -> Any:
    raise TypeError("only compiled code has vectors")


_define(larger, _larger)
for _function, _name in {"add": "add", "sub": "sub", "mul": "mul", "and_": "and_", "rshift": "ashr"}.items():
    _define(getattr(operator, _function), _arithmetic(_name))
store, add_to = _writing(lambda builder, old, new: new), _writing(_arithmetic("add"))


def _reduction(combine: Callable[[Any, Any, Any], Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = values[0]
        while half := vector.type.count // 2:
            halves = (_pick(builder, vector, list(range(start, start + half))) for start in (0, half))
            vector = combine(builder, *halves)
        return builder.extract_element(vector, ir.IntType(32)(0))

    return _operation(lambda _, lanes: (lanes.kind(lanes), generate))


total, greatest = _reduction(_arithmetic("add")), _reduction(_larger)  # of a power of two of lanes


@_operation
def widened(_: Any, lanes: Any) -> Any:
    """To int32."""
    wide = _Lanes(types.int32, lanes.count)
    return wide(lanes), lambda context, builder, _, values: builder.sext(
        values[0], context.get_value_type(wide)
    )


@_operation
def bits_above(_: Any, lanes: Any, limit: Any) -> Any:
    """A bit for each lane that is greater."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        above = _above(builder, *_pair(context, builder, signature, values))
        return builder.zext(builder.bitcast(above, ir.IntType(lanes.count)), ir.IntType(64))

    return types.int64(lanes, limit), generate
