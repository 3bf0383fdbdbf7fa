"""Sixteen floats as one value inside kernels, with `+`, `-`, `*` and `/`.

A sentence is too short for the compiler's own vectoriser to pay off, and it may not reorder sums. Here the order of
operations is fixed, so the results are the same on every processor, whatever the width of its registers.
Nothing checks bounds: arrays are flat and contiguous, with room for `WIDTH` items from the given place.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

Lanes = Any
WIDTH = 16
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_intrinsic: Callable[[Any], Callable[..., Any]] = extending.intrinsic


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_lanes = _Lanes("Lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _item(context: Any, builder: Any, kind: Any, array: Any, place: Any) -> Any:
    return builder.gep(context.make_array(kind)(context, builder, array).data, [place])


def _widen(builder: Any, item: Any) -> Any:
    return builder.bitcast(item, ir.VectorType(item.type.pointee, WIDTH).as_pointer())


def _read(builder: Any, item: Any) -> Any:
    return builder.load(_widen(builder, item), align=1)


def _shuffle(builder: Any, vector: Any, order: Iterable[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), list(order)))


def _repeat(builder: Any, value: Any) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, WIDTH), None)
    return _shuffle(builder, builder.insert_element(empty, value, ir.IntType(32)(0)), [0] * WIDTH)


def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _read(builder, _item(context, builder, signature.args[0], *arguments[:2]))


@_intrinsic
def load(_: Any, array: Any, place: Any) -> Any:
    """Read floats or signed integers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = _load(context, builder, signature, arguments)
        return (builder.sitofp if isinstance(array.dtype, types.Integer) else builder.fptrunc)(vector, _VECTOR)

    return _lanes(array, types.intp), generate


@_intrinsic
def store(_: Any, array: Any, place: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        item = _item(context, builder, signature.args[0], *arguments[:2])
        builder.store(arguments[2], _widen(builder, item), align=4)

    return types.void(array, types.intp, _lanes), generate


@_intrinsic
def repeat(_: Any, number: Any) -> Any:
    return _lanes(types.float32), lambda context, builder, signature, arguments: _repeat(builder, arguments[0])


@_intrinsic
def total(_: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0]
        for step in (8, 4, 2, 1):
            vector = builder.fadd(vector, _shuffle(builder, vector, [lane ^ step for lane in range(WIDTH)]))
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float32(_lanes), generate


@_intrinsic
def rectify(_: Any, value: Any) -> Any:
    """Replace negative numbers by zero."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zero = ir.Constant(_VECTOR, None)
        return builder.select(builder.fcmp_ordered(">", arguments[0], zero), arguments[0], zero)

    return _lanes(_lanes), generate


@_intrinsic
def shared_bits(_: Any, array: Any, place: Any, bits: Any) -> Any:
    """Count the bits that each of sixteen 64-bit numbers has in common with `bits`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        both = builder.and_(_load(context, builder, signature, arguments), _repeat(builder, arguments[2]))
        kind = ir.FunctionType(both.type, [both.type])
        count = cgutils.get_or_insert_function(builder.module, kind, f"llvm.ctpop.v{WIDTH}i64")
        return builder.sitofp(builder.trunc(builder.call(count, [both]), ir.VectorType(ir.IntType(32), WIDTH)), _VECTOR)

    return _lanes(array, types.intp, types.int64), generate


@_intrinsic
def look_up(_: Any, entries: Any, first: Any, mask: Any, columns: Any, place: Any) -> Any:
    """Read sixteen columns, from `columns[place]` on, in the row of `Rows` that starts at `entries[first]`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide, narrow = ir.IntType(64), ir.IntType(32)
        row = builder.bitcast(_item(context, builder, signature.args[0], *arguments[:2]), wide.as_pointer())
        wanted = _item(context, builder, signature.args[3], *arguments[3:])
        found = ir.Constant(ir.VectorType(wide, WIDTH), None)
        for lane in range(WIDTH):  # on many processors, this beats the instruction that gathers
            column = builder.zext(builder.load(builder.gep(wanted, [narrow(lane)])), wide)
            entry = builder.load(builder.gep(row, [builder.and_(column, arguments[2])]), align=4)
            found = builder.insert_element(found, entry, narrow(lane))
        halves = builder.bitcast(found, ir.VectorType(narrow, 2 * WIDTH))
        keys, values = (_shuffle(builder, halves, range(half, 2 * WIDTH, 2)) for half in (0, 1))
        hits = builder.icmp_signed("==", keys, _read(builder, wanted))
        return builder.select(hits, builder.bitcast(values, _VECTOR), ir.Constant(_VECTOR, None))

    return _lanes(entries, types.intp, types.intp, columns, types.intp), generate


def _define(operation: Any, instruction: str) -> None:
    infer_global(operation)(type(instruction, (ConcreteTemplate,), {"cases": [_lanes(_lanes, _lanes)]}))
    lower_builtin(operation, _Lanes, _Lanes)(lambda _, builder, __, pair: getattr(builder, instruction)(*pair))


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
