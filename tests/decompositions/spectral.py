"""syevd, heevd and gesvd."""

from functools import partial

import numpy as np

from . import samples
from .operands import NUMERICAL, Operand
from .ratios import Judge, Scale, is_independent, same_bits
from .samples import adjoint, widened

UPPER, LOWER = 121, 122
VALUES, THIN, FULL = range(3)
ABSENT = (0, 0, 0)


def syevd_arguments(setting, has_vectors, uplo, matrices):
    """With junk wherever the routine must not look."""
    count, n, _ = matrices.shape
    stored, is_other = matrices.copy(), np.tri(n, k=-1, dtype=bool)
    stored[:, is_other if uplo == UPPER else is_other.T] = setting.pick([np.nan, np.inf, 3e38])
    if setting.dtype.kind == "c":
        stored.imag[:, range(n), range(n)] = setting.pick([np.nan, 7])
    a = Operand(setting, stored, is_written=has_vectors)
    return has_vectors, uplo, n, a, setting.output(count, n, dtype=setting.real)


def syevd(setting, has_vectors, uplo, matrices):
    arguments = syevd_arguments(setting, has_vectors, uplo, matrices)
    a, w, info = setting.call("syevd", *arguments, setting.info(len(matrices)))
    return [a, w, info] if has_vectors else [w, info]


def gesvd_arguments(setting, job, matrices):
    count, m, n = matrices.shape
    left, right = (m, n) if job == FULL else [min(m, n)] * 2
    s = setting.output(count, min(m, n), dtype=setting.real)
    if job == VALUES:
        return job, m, n, Operand(setting, matrices), s, ABSENT, ABSENT
    u, vt = setting.output(count, m, left), setting.output(count, right, n)
    return job, m, n, Operand(setting, matrices), s, u, vt


def gesvd(setting, job, matrices):
    return setting.call("gesvd", *gesvd_arguments(setting, job, matrices), setting.info(len(matrices)))[1:]


def eigenproblem(setting, m, n, kinds):
    kinds, matrices = samples.batch(setting, m, n, is_hermitian=True, kinds=kinds)
    judge, scale = Judge(setting, kinds, n), Scale(matrices)
    expected = np.linalg.eigvalsh(scale.matrices)
    for has_vectors, uplo in zip([True, False], setting.rng.permutation([UPPER, LOWER]), strict=True):
        run = partial(syevd, setting, has_vectors, uplo)
        *vectors, w, info = outputs = run(matrices)
        judge.holds("info", info == 0)
        judge.holds("the order", (w[:, 1:] >= w[:, :-1]).all(1))
        judge.is_small("the eigenvalues", scale(w) - expected, scale.norms)
        for v in map(widened, vectors):
            judge.is_small("the residual", v * scale(w)[:, None] @ adjoint(v) - scale.matrices, scale.norms)
            judge.is_orthonormal("V", v)
        if len(kinds) > 2:
            spoiled = samples.spoiled(setting, matrices, is_lower=bool(uplo == LOWER))
            fails_alone(run, *spoiled, outputs)
            reports_first(setting, "syevd", syevd_arguments(setting, has_vectors, uplo, spoiled[0]))
            is_independent(setting, run, [matrices], outputs)


def svd(setting, m, n, kinds):
    kinds, matrices = samples.batch(setting, m, n, kinds=kinds)
    judge, scale, k = Judge(setting, kinds, max(m, n)), Scale(matrices), min(m, n)
    expected = np.linalg.svd(scale.matrices, compute_uv=False)
    jobs = (
        [VALUES, THIN, FULL]
        if m != n and max(m, n) <= 600
        else [VALUES, setting.pick([THIN, FULL][: 1 + (m == n)])]
    )
    for job in jobs:
        run = partial(gesvd, setting, job)
        s, *vectors, info = outputs = run(matrices)
        judge.holds("info", info == 0)
        judge.holds("the order", (s[:, 1:] <= s[:, :-1]).all(1) & ~np.signbit(s).any(1))
        judge.is_small("the singular values", scale(s) - expected, scale.norms)
        if vectors:
            u, vt = map(widened, vectors)
            product = u[:, :, :k] * scale(s)[:, None] @ vt[:, :k]
            judge.is_small("the residual", product - scale.matrices, scale.norms)
            judge.is_orthonormal("U", u)
            judge.is_orthonormal("V", adjoint(vt))
        if len(kinds) > 2:
            spoiled = samples.spoiled(setting, matrices)
            fails_alone(run, *spoiled, outputs)
            reports_first(setting, "gesvd", gesvd_arguments(setting, job, spoiled[0]))
            is_independent(setting, run, [matrices], outputs)


def fails_alone(run, spoiled, is_spoiled, clean_outputs):
    *results, info = outputs = run(spoiled)
    assert np.all(info[is_spoiled] == 1), info
    assert all(np.isnan(result[is_spoiled]).all() for result in results), "a failed matrix has a number"
    same_bits(
        "a failed neighbour", *([batch[~is_spoiled] for batch in run] for run in (outputs, clean_outputs))
    )


def reports_first(setting, routine, arguments):
    status, _ = setting.status(routine, *arguments, 0)
    assert status == NUMERICAL and "matrix 1 " in setting.message, (status, setting.message)
