"""NumPy and PyTorch as peers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..foreign import Array, in_turn
from ..machine import Machine
from .operands import Method, Operands, Problem, Solver, in_pattern_order


def numpy_geqrf(a: Array) -> list[Array]:
    transposed, tau = np.linalg.qr(a, "raw")
    return [transposed.swapaxes(1, 2), tau]


def numpy_orgqr(factors: Array, tau: Array) -> Any:
    """The second half of numpy.linalg.qr."""
    return vars(np.linalg)["_umath_linalg"].qr_reduced(factors, tau)


def numpy_gels(a: Array, b: Array) -> Array:
    """lstsq takes no batch, and this is faster than forming Q."""
    n = a.shape[2]
    r: Any = np.linalg.qr(np.concatenate([a, b], 2), "r")
    return np.linalg.solve(r[:, :n, :n], r[:, :n, n:])


NUMPY: dict[str, Callable[..., Any]] = {
    "gesv": np.linalg.solve,
    "potrf": np.linalg.cholesky,
    "syevd": np.linalg.eigh,
    "gesvd": partial(np.linalg.svd, full_matrices=False),
    "geqrf": numpy_geqrf,
    "orgqr": numpy_orgqr,
    "gels": numpy_gels,
}


def torch_functions(torch: Any) -> dict[str, Callable[..., Any]]:
    return {
        "syevd": torch.linalg.eigh,
        "gesvd": partial(torch.linalg.svd, full_matrices=False),
        "geqrf": torch.geqrf,
        "orgqr": torch.linalg.householder_product,
        "gels": lambda a, b: torch.linalg.lstsq(a, b).solution,
    }


def repeated_on_gpu(on: Operands, pattern: Array) -> Any:
    """Matrices are column-major, which saves PyTorch a transpose."""
    torch: Any = on.machine.torch
    chosen = torch.arange(on.count, device="cuda") % on.distinct
    tensor = torch.from_numpy(pattern).cuda()[chosen]
    return tensor.mT.contiguous().mT if pattern.ndim == 3 else tensor


def on_host(on: Operands, outputs: Sequence[Any]) -> list[Array]:
    ends = [output[-on.distinct :] for output in outputs]
    return [
        in_pattern_order(end.resolve_conj().cpu().numpy() if on.machine.torch else end, on.count)
        for end in ends
    ]


def solver(function: Callable[..., Any], on: Operands, *patterns: Array) -> Solver:
    torch, found = on.machine.torch, list[Any]()
    inputs = [repeated_on_gpu(on, a) if torch else np.resize(a, (on.count, *a.shape[1:])) for a in patterns]

    def work() -> None:
        result = function(*inputs)
        found[:] = result if isinstance(result, (tuple, list)) else [result]

    return Solver(in_turn(work, on.machine.waiter(torch)) if torch else work, partial(on_host, on, found))


def magma_getrf(on: Operands, original: Array) -> Solver:
    """In place, so that PyTorch copies nothing."""
    torch: Any = on.machine.torch
    fresh, wait = repeated_on_gpu(on, original), on.machine.waiter(torch)
    a, prefer = fresh.clone(), torch.backends.cuda.preferred_linalg_library
    ipiv, info = (torch.empty(a.shape[:axes], dtype=torch.int32, device="cuda") for axes in (2, 1))
    on.restorers += [partial(a.copy_, fresh), wait]
    factor = partial(torch.linalg.lu_factor_ex, a, out=(a, ipiv, info))
    run = in_turn(partial(prefer, "magma"), factor, partial(prefer, "default"), wait)
    return Solver(run, partial(on_host, on, [a, ipiv]))


def methods(machine: Machine, problem: Problem) -> Iterator[tuple[str, Method]]:
    if machine.numpy and problem.routine in NUMPY:
        yield "NumPy", partial(solver, NUMPY[problem.routine])
    if torch := machine.torch:
        if function := torch_functions(torch).get(problem.routine):
            yield "PyTorch", partial(solver, function)
        if problem.routine == "getrf" and problem.batch > 1 and torch.cuda.has_magma:
            yield "MAGMA", magma_getrf
