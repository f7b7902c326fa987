"""Advanced indexing of rows of floats, with 64-bit indices. A quarter of the rows are selected."""

import operator
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from .data import Data
from .machine import Machine
from .measure import Case, Cases
from .views import View, libraries, ours, pointers, theirs

WIDTHS = [1, 3, 16, 128]
UNIQUE = 4
HOT_SHARE = 16
"""A hot index gets this share of the positions, since peers add them one after another."""


def cases(machine: Machine) -> Cases:
    for width in WIDTHS:
        yield f"get, width {width}", partial(get, machine, width, 1)
        yield f"set, last wins, width {width}", partial(update, machine, "set", width, 1)
        yield f"add, uniform indices, width {width}", partial(update, machine, "add", width, 1)
        yield f"set, unique, width {width}", partial(update, machine, "unique", width, 1)
        yield f"add, one hot index, width {width}", partial(update, machine, "hot", width, 1)
    yield "get, two index tensors", partial(get, machine, 1, 2)
    yield "set, last wins, two index tensors", partial(update, machine, "set", 1, 2)
    yield "set, a scalar, width 128", partial(fill_rows, machine, 128)
    yield "get, a mask", partial(masked, machine, False)
    yield "set, a mask", partial(masked, machine, True)
    for name, memory in [("device", machine.memory), ("ordinary", None)][machine.is_native :]:
        for size, rows in [("1024", 1024), ("all", machine.operand_bytes // 4)]:
            yield (
                f"set, 16 of {size} rows in {name} memory",
                partial(sparse_set, machine, rows, memory is None),
            )


def row_count(machine: Machine, width: int) -> int:
    """A power of two, within a GPU's operand or half of the CPU's."""
    floats = machine.operand_bytes // (4 if machine.is_gpu else 8)
    return 1 << (floats // width).bit_length() - 1


@lru_cache(maxsize=1)
def random_indices(rows: int, count: int, kind: str, tensors: int) -> tuple[np.ndarray[Any, Any], list[View]]:
    """The rows that are selected, and the index tensors that select them."""
    if kind == "unique":
        # Multiplying by an odd number and folding the high bits down both permute the rows.
        mixed = np.arange(count, dtype=np.uint32)
        for _ in range(3):
            mixed *= np.uint32(0x9E3779B1)
            mixed &= np.uint32(rows - 1)
            mixed ^= mixed >> rows.bit_length() // 2
        flat = mixed.astype(np.int64)
    else:
        flat = np.full(count, 1) if kind == "hot" else np.random.default_rng(2).integers(rows, size=count)
    parts = (
        [flat >> rows.bit_length() // 2, flat & (1 << rows.bit_length() // 2) - 1] if tensors == 2 else [flat]
    )
    return flat, [View(Data(part)) for part in parts]


def shapes(rows: int, width: int, tensors: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Of the indexed tensor, and of a row."""
    row, columns = (width,) * (width > 1), 1 << rows.bit_length() // 2
    return ((rows // columns, columns) if tensors == 2 else (rows, *row)), row


def get(machine: Machine, width: int, tensors: int) -> Case:
    rows = row_count(machine, width)
    (flat, indices), (shape, row) = (
        random_indices(rows, rows // 4, "uniform", tensors),
        shapes(rows, width, tensors),
    )
    src, out = View.shaped(machine.random(np.float32), *shape), View.shaped(machine.scratch, len(flat), *row)
    arguments = src.for_qlin(machine), pointers(machine, indices), tensors, out.for_qlin(machine), 0
    contenders = [ours(machine, out, "index_get", *arguments)]
    for name, module in libraries(machine):
        source, key, target = src.of(module), tuple(index.of(module) for index in indices), out.of(module)
        if tensors > 1 or module is machine.torch:
            contenders.append(theirs(machine, out, name, module, partial(operator.getitem, source, key)))
        if tensors == 1 and module is machine.torch:
            select = partial(module.index_select, source, 0, key[0], out=target)
            contenders.append(theirs(machine, out, f"{name} index_select", module, select))
        elif tensors == 1:
            # NumPy's default mode copies through a buffer.
            take = partial(module.take, source, key[0], 0, target, *["wrap"] * (module is np))
            contenders.append(theirs(machine, out, f"{name} take", module, take))
    return Case(contenders, src.host.reshape(rows, *row)[flat[: out.checked_rows]])


def deterministically(torch: Any, work: Callable[[], object]) -> None:
    torch.use_deterministic_algorithms(True)
    torch.utils.deterministic.fill_uninitialized_memory = False
    work()
    torch.use_deterministic_algorithms(False)


def update(machine: Machine, kind: str, width: int, tensors: int) -> Case:
    rows, adds = row_count(machine, width), kind in ("add", "hot")
    count = rows // 4 // (HOT_SHARE if kind == "hot" else 1)
    flat, indices = random_indices(rows, count, kind if kind in ("unique", "hot") else "uniform", tensors)
    shape, row = shapes(rows, width, tensors)
    dst, values = View.shaped(machine.scratch, *shape), View.shaped(machine.random(np.float32), count, *row)
    arguments = dst.for_qlin(machine), pointers(machine, indices), tensors, values.for_qlin(machine)
    contenders = [
        ours(machine, dst, "index_add" if adds else "index_set", *arguments, UNIQUE * (kind == "unique"))
    ]
    for name, module in libraries(machine):
        target, key, source = dst.of(module), tuple(index.of(module) for index in indices), values.of(module)
        work: Callable[[], Any] = partial(
            module.add.at if adds and module is np else operator.setitem, target, key, source
        )
        if module is machine.torch and kind != "unique":
            name, work = (
                f"{name} deterministic",
                partial(deterministically, module, partial(target.index_put_, key, source, adds)),
            )
        if module is not machine.cupy or kind == "unique":
            contenders.append(theirs(machine, dst, name, module, work))

    expected = np.zeros(dst.host[: dst.checked_rows].shape)
    checked = expected.reshape(-1, *row)
    positions = np.flatnonzero(flat < len(checked))
    if kind == "hot":
        checked[1] = values.host.sum(0, np.float64)
    elif adds:
        np.add.at(checked, flat[positions], values.host[positions])
    else:
        checked[flat[positions]] = values.host[positions]
    return Case(contenders, expected, 0 if not adds else 1e-5 * (count**0.5 if kind == "hot" else 1))


def fill_rows(machine: Machine, width: int) -> Case:
    rows = row_count(machine, width)
    flat, indices = random_indices(rows, rows // 4, "uniform", 1)
    dst, scalar = View.shaped(machine.scratch, rows, width), View.shaped(machine.random(np.float32))
    arguments = dst.for_qlin(machine), pointers(machine, indices), 1, scalar.for_qlin(machine), 0
    contenders = [ours(machine, dst, "index_set", *arguments)]
    for name, module in libraries(machine):
        work = partial(operator.setitem, dst.of(module), indices[0].of(module), scalar.of(module))
        contenders.append(theirs(machine, dst, name, module, work))
    expected = np.zeros((dst.checked_rows, width), np.float32)
    expected[flat[flat < len(expected)]] = scalar.host
    return Case(contenders, expected)


def masked(machine: Machine, sets: bool) -> Case:
    rows = row_count(machine, 1)
    mask = View(Data(machine.random(np.float32).host[:rows] > 0.5))
    count = int(np.count_nonzero(mask.host))
    lengths = (rows, count) if sets else (count, rows)
    out, src = View.shaped(machine.scratch, lengths[0]), View.shaped(machine.random(np.float32), lengths[1])
    indexed, values = (out, src) if sets else (src, out)
    arguments = indexed.for_qlin(machine), pointers(machine, [mask]), 1, values.for_qlin(machine), 0
    contenders = [ours(machine, out, "index_set" if sets else "index_get", *arguments)]
    for name, module in libraries(machine):
        operands = indexed.of(module), mask.of(module), *[values.of(module)] * sets
        contenders.append(
            theirs(
                machine, out, name, module, partial(operator.setitem if sets else operator.getitem, *operands)
            )
        )
    if not sets:
        return Case(
            contenders, src.host[: rows // 8][mask.host[: rows // 8]][: out.checked_rows], keeps_alive=mask
        )
    expected, window = np.zeros(out.checked_rows, np.float32), mask.host[: out.checked_rows]
    expected[window] = src.host[: np.count_nonzero(window)]
    return Case(contenders, expected, keeps_alive=mask)


def sparse_set(machine: Machine, rows: int, is_ordinary: bool) -> Case:
    """The time should not depend on the number of rows."""
    dst, values = View.shaped(machine.scratch, rows), View.shaped(machine.random(np.float32), 16)
    indices = View(Data(np.arange(16) * (rows // 16)))
    target = dst.for_qlin(machine)
    if is_ordinary:
        target.contents.data = dst.data.address(None)
    contender = ours(
        machine, dst, "index_set", target, pointers(machine, [indices]), 1, values.for_qlin(machine), 0
    )
    expected = np.zeros(dst.checked_rows, np.float32)
    expected[0] = values.host[0]
    if is_ordinary:
        contender.result, expected = lambda: dst.host[indices.host], values.host
    return Case([contender], expected, keeps_alive=indices)
