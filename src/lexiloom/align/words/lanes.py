"""Sixteen floats as one value inside kernels, with `+`, `-`, `*` and `/`.

A sentence is too short for the compiler's own vectoriser to pay off, and it may not reorder sums. Here the order of
operations is fixed, so the results are the same on every processor, whatever the width of its registers.
Nothing checks bounds: arrays are flat and contiguous, with room for `WIDTH` items from the given place.
"""

import operator
from collections.abc import Callable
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


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    vector = ir.VectorType(context.get_data_type(signature.args[0].dtype), WIDTH)
    return builder.bitcast(builder.gep(data, [arguments[1]]), vector.as_pointer()), vector


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), order))


def _repeat(builder: Any, value: Any) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, WIDTH), None)
    return _shuffle(builder, builder.insert_element(empty, value, ir.IntType(32)(0)), [0] * WIDTH)


def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address, vector = _address(context, builder, signature, arguments)
    return builder.load(address, align=4, typ=vector)


@_intrinsic
def load(_: Any, array: Any, place: Any) -> Any:
    return _lanes(array, types.intp), _load


@_intrinsic
def store(_: Any, array: Any, place: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments)[0], align=4)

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


def _define(operation: Any, instruction: str) -> None:
    infer_global(operation)(type(instruction, (ConcreteTemplate,), {"cases": [_lanes(_lanes, _lanes)]}))
    lower_builtin(operation, _Lanes, _Lanes)(lambda _, builder, __, pair: getattr(builder, instruction)(*pair))


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
