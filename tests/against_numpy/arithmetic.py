"""copy, map and reduce."""

import ctypes
import math

import numpy as np

from .harness import INVALID_ARGUMENT, NUMBERS, RECORDS, canonical, tensors

REDUCTIONS = ["sum", "prod", "mean", "min", "max", "argmin", "argmax", "any", "all"]


def halves(values):
    """Their products are exact in a long double."""
    scaled = values.astype(np.longdouble) * (2**37 + 1)
    high = scaled - (scaled - values)
    return high, values - high


def fma(a, b, c):
    if a.dtype.kind != "f":
        return a * b + c
    (a_high, a_low), (b_high, b_low), product = halves(a), halves(b), a.astype(np.longdouble) * b
    # What the product's rounding lost shows where `c` cancels it.
    lost = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low
    return np.where(np.abs(lost) > 0, product + c + lost, product + c).astype(a.dtype)


# In the header's order: the function, its number of inputs, and the kinds of dtype that it takes.
MAPS = [
    (np.add, 2, "biufc"),
    (np.subtract, 2, "iufc"),
    (np.multiply, 2, "biufc"),
    (np.divide, 2, "fc"),
    (fma, 3, "iufc"),
    (np.minimum, 2, "biuf"),
    (np.maximum, 2, "biuf"),
    (np.negative, 1, "iufc"),
    (np.abs, 1, "biufc"),
    (np.sqrt, 1, "fc"),
    (np.copysign, 2, "f"),
    (np.equal, 2, "biufc"),
    (np.not_equal, 2, "biufc"),
    (np.less, 2, "biuf"),
    (np.less_equal, 2, "biuf"),
    (np.greater, 2, "biuf"),
    (np.greater_equal, 2, "biuf"),
    (np.where, 3, "biufc"),
]


def converted(values, dtype):
    """NumPy leaves floats beyond an integer type undefined; qlin saturates."""
    if dtype.kind not in "iu" or values.dtype.kind not in "fc":
        return values.astype(dtype)
    limits, real = np.iinfo(dtype), values.real.astype(np.longdouble)
    return np.clip(
        np.where(np.isnan(real), 0, real), np.longdouble(limits.min), np.longdouble(limits.max)
    ).astype(dtype)


def copy(world):
    converts = world.chance(0.5)
    dtype = world.dtype(NUMBERS if converts else NUMBERS + RECORDS)
    src_dtype = world.dtype(NUMBERS) if converts else dtype
    dst = world.view(dtype, world.shape(max(dtype.itemsize, src_dtype.itemsize)))
    src = world.filled(src_dtype, world.broadcastable(dst.array.shape), may_repeat=True, may_alias=dst)
    if src_dtype.kind in "fc" and world.chance(0.5):
        src.array[...] = src.array * src_dtype.type(world.pick([100, 6e4]))
    world.share()
    world.device.run("copy", dst.tensor(), src.tensor())
    if src_dtype == dtype:
        return world.check(dst, src.array.copy())
    world.check(dst, converted(canonical(src.array), dtype), 0)


def map_(world):
    code = int(world.rng.integers(len(MAPS)))
    function, count, kinds = MAPS[code]
    dtype = world.dtype([dtype for dtype in NUMBERS if dtype.kind in kinds or world.chance(0.03)])
    shape = world.shape(dtype.itemsize)
    # Whether a complex product overflows on the way depends on how it is fused.
    special = dtype.kind != "c" or function not in (np.multiply, np.divide, fma)
    dtypes = [np.dtype(bool), dtype, dtype] if function is np.where else [dtype] * count
    inputs = [world.filled(own, world.broadcastable(shape), special, may_repeat=True) for own in dtypes]
    if dtype.kind not in kinds:
        dst = world.view(dtype, shape)
        world.share()
        assert world.device.status("map", code, tensors(inputs), count, dst.tensor()) == INVALID_ARGUMENT
        return world.check()

    arrays = [canonical(view.array) for view in inputs]
    expected, target = np.asarray(function(*arrays)), world.pick(inputs)
    is_writable = 0 not in target.array.strides and (target.array.shape, target.array.dtype) == (
        shape,
        expected.dtype,
    )
    dst = target if is_writable and world.chance(0.3) else world.view(expected.dtype, shape, may_alias=target)
    world.notes.append(function.__name__)
    world.share()
    world.device.run("map", code, tensors(inputs), count, dst.tensor())

    tolerance = 0
    if function is fma and dtype.kind == "f":
        # The reference rounds twice.
        tolerance = np.abs(np.spacing(expected)).astype(float)
    elif dtype.kind == "c" and function in (np.multiply, np.divide, fma, np.abs, np.sqrt):
        scale = (
            np.abs(arrays[0] * arrays[1]) + np.abs(arrays[2])
            if function is fma
            else np.abs(expected.astype(complex))
        )
        tolerance = 4 * float(np.finfo(dtype).eps) * np.where(np.isfinite(scale), scale, 0) + float(
            np.finfo(dtype).smallest_subnormal
        )
    world.check(dst, expected, tolerance)


def reduce(world):
    name = world.pick(REDUCTIONS + ["sum"])
    # Each pair of op and dtype is a program, so a slow compiler gets a share of the dtypes for each op.
    dtype = world.dtype(NUMBERS[REDUCTIONS.index(name) % 7 :: 7] if world.device.compiles_slowly else NUMBERS)
    if world.device.is_native and world.chance(0.3):
        # The CPU has loops of its own for lines of these.
        dtype = np.dtype(world.pick(["f4", "f8"]))
    accumulates = name in ("sum", "prod", "mean")
    src = world.filled(dtype, world.shape(dtype.itemsize), special=not accumulates, may_repeat=True)
    shape = src.array.shape
    is_all = world.chance(0.2)
    axes = [int(axis) for axis in world.rng.permutation(len(shape)) if is_all or world.chance(0.55)]
    kept = [axis for axis in range(len(shape)) if axis not in axes]
    items = math.prod(shape[axis] for axis in axes)
    if name == "prod" and dtype.kind in "fc":
        src.array[...] = np.exp(src.array / (items + 1))
    elif name == "prod" and dtype.kind != "b":
        src.array[...] |= 1

    # With the reduced axes flattened into the last, NumPy's argmin covers any set of them.
    lines = (
        canonical(src.array).transpose(kept + sorted(axes)).reshape([shape[axis] for axis in kept] + [items])
    )
    is_refused = name[-3:] in ("min", "max") and (items == 0 or dtype.kind == "c")
    result_dtype = getattr(np, name)(np.ones(1, dtype)).dtype
    result_shape = (
        tuple(1 if axis in axes else size for axis, size in enumerate(shape))
        if world.chance(0.3)
        else lines.shape[:-1]
    )
    dst = world.view(result_dtype, result_shape, may_alias=src)
    world.notes.append(f"{name} over {axes}")
    world.share()
    named = (ctypes.c_int32 * len(axes))(*(axis - len(shape) * world.chance(0.3) for axis in axes))
    arguments = (
        REDUCTIONS.index(name),
        src.tensor(),
        *((None, -1) if is_all else (named, len(axes))),
        dst.tensor(),
    )
    if is_refused:
        assert world.device.status("reduce", *arguments) == INVALID_ARGUMENT
        return world.check()
    world.device.run("reduce", *arguments)

    if not accumulates or result_dtype.kind not in "fc":
        return world.check(dst, np.reshape(getattr(np, name)(lines, -1), result_shape), 0)
    lines = lines.astype(np.clongdouble if dtype.kind == "c" else np.longdouble)
    exact, limits = getattr(np, name)(lines, -1), np.finfo(result_dtype)
    # Halves are accumulated as floats. A sum's error grows with log(n), and a product's with n.
    inner = float(min(limits.eps, np.finfo("f4").eps))
    growth = (
        2 * items * np.abs(exact)
        if name == "prod"
        else (2 + math.log2(items + 1)) * getattr(np, name)(np.abs(lines), -1)
    )
    tolerance = inner * growth + float(limits.eps) * np.abs(exact) + float(limits.smallest_subnormal)
    world.check(
        dst, np.reshape(exact, result_shape).astype(result_dtype), np.reshape(tolerance, result_shape)
    )
