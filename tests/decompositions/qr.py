"""geqrf, orgqr, ungqr and gels."""

from functools import partial

import numpy as np

from . import samples
from .operands import NUMERICAL, Operand
from .ratios import Judge, Scale, is_independent, norms, same_bits
from .samples import adjoint, times_two_to, widened

NO_TRANS, TRANS, CONJ_TRANS = 111, 112, 113
# A reflection passes through values of up to twice a column's norm, as in LAPACK.
HEADROOM = 2
WELL_CONDITIONED = [
    "even",
    "equal",
    "identity",
    "huge",
    "squares overflow",
    "squares underflow",
    "tiny",
    "subnormal",
]


def geqrf(setting, matrices):
    count, m, n = matrices.shape
    return setting.call("geqrf", m, n, Operand(setting, matrices), setting.output(count, min(m, n)))


def orgqr(setting, reflectors, tau):
    operands = Operand(setting, reflectors), Operand(setting, tau, is_written=False)
    return setting.call("orgqr", *reflectors.shape[1:], tau.shape[1], *operands)[:1]


def gels_arguments(setting, trans, matrices, sides):
    return trans, *matrices.shape[1:], sides.shape[2], Operand(setting, matrices), Operand(setting, sides)


def gels(setting, trans, matrices, sides):
    return setting.call("gels", *gels_arguments(setting, trans, matrices, sides), setting.info(len(sides)))


def product_of(reflectors, tau, columns):
    """The leading columns of Q, by LAPACK's definition of its storage."""
    count, m, _ = reflectors.shape
    q = np.tile(np.eye(m, columns, dtype=widened(tau).dtype), (count, 1, 1))
    for j in reversed(range(tau.shape[1])):
        v = widened(reflectors[:, j:, j, None])
        v[:, 0] = 1
        q[:, j:, j:] -= tau[:, j, None, None] * v * (adjoint(v) @ q[:, j:, j:])
    return q


def factorization(setting, m, n, kinds):
    kinds, matrices = samples.batch(setting, m, n, kinds=kinds, headroom=HEADROOM)
    judge, scale, k = Judge(setting, kinds, max(m, n)), Scale(matrices), min(m, n)
    factors, tau = outputs = geqrf(setting, matrices)
    q, diagonal = product_of(factors, tau, k), np.diagonal(factors, axis1=1, axis2=2)
    judge.is_small("the residual", q @ scale(np.triu(factors[:, :k])) - scale.matrices, scale.norms)
    judge.is_orthonormal("the reflectors' product", q)
    judge.holds("a real diagonal", (diagonal.imag == 0).all(1))

    # Rounding decides no sign in the first column, nor in any of a diagonal matrix.
    lapacks, lapacks_tau = np.linalg.qr(scale.matrices, "raw")
    is_settled = np.isin(kinds, ["zero", "identity", "diagonal"])[:, None]
    is_settled = is_settled | np.isin(kinds, ["random", "ones"])[:, None] & (np.arange(k) == 0)
    differences = scale(diagonal) - np.diagonal(lapacks, axis1=1, axis2=2)
    judge.is_small("LAPACK's diagonal", differences * is_settled, scale.norms)
    judge.is_small("LAPACK's tau", (tau - lapacks_tau) * is_settled)

    widths = [(k, k), (min(m, k + 40), k), (k, k // 2)]
    for columns, used in dict.fromkeys(widths if len(kinds) > 2 else widths[:1]):
        reflectors = np.full((len(kinds), m, columns), np.nan, setting.dtype)
        reflectors[:, :, :used] = np.where(np.tri(m, used, -1), factors[:, :, :used], np.nan)
        inputs = [reflectors, tau[:, :used]]
        basis = orgqr(setting, *inputs)
        expected = q if columns == used == k else product_of(*inputs, columns)
        judge.is_small(f"{columns} columns from {used} reflectors", basis[0] - expected)
    if len(kinds) > 2:
        spoiled, is_spoiled = samples.spoiled(setting, matrices)
        results = geqrf(setting, spoiled)
        assert not np.isfinite(np.triu(results[0][is_spoiled])).all((1, 2)).any(), (
            "R has lost a NaN or an Inf"
        )
        for own, found, clean in zip(spoiled, results[0], factors, strict=True):
            finished = np.isfinite(own).all(0).cumprod().sum()
            same_bits("the columns before a NaN", [found[:, :finished]], [clean[:, :finished]])
        same_bits("a NaN nearby", *([batch[~is_spoiled] for batch in run] for run in (results, outputs)))
        is_independent(setting, partial(geqrf, setting), [matrices], outputs)
        is_independent(setting, partial(orgqr, setting), inputs, basis)


def special_columns(setting):
    """Negative zeros have a sign, and a NaN counts wherever it is."""
    for m in (4, 300):
        columns = np.zeros((3, m, 1), setting.dtype)
        columns[:, :3, 0] = [-0.0, 3, 4], [0, 3, 4], [1, 5, np.nan]
        factors, tau = geqrf(setting, columns)
        assert np.array_equal(np.round(factors[:, 0, 0].real), [5, -5, np.nan], equal_nan=True), factors[:, 0]
        assert np.isnan(tau[2]).all()


def sides_beside_a_nan(setting):
    limits, n = np.finfo(setting.dtype), 3
    for trans in (NO_TRANS, CONJ_TRANS):
        sides = np.zeros((4, n, 2), setting.dtype)
        sides[:, :, 0] = np.array([limits.max / 2**40, limits.tiny * 101.3] * 2)[:, None] * [1, 2, 3]
        sides[:, 0, 1] = np.nan, np.nan, np.inf, np.inf
        _, solutions, _ = gels(setting, trans, np.tile(np.eye(n, dtype=setting.dtype), (4, 1, 1)), sides)
        assert np.array_equal(solutions[:, :, 0], sides[:, :, 0]), solutions[:, :, 0]
        assert not np.isfinite(solutions[:, 0, 1]).any()


def least_squares(setting, m, n, kinds):
    is_brief = kinds is not None and len(kinds) <= 2
    kinds = ["even"] if is_brief else [*WELL_CONDITIONED, "random", "loosely clustered"]
    kinds, matrices = samples.batch(setting, m, n, kinds=kinds, headroom=HEADROOM + 2)
    counts = setting.rng.permutation([1, 3, setting.pick([1, 2, 37])])
    for trans, nrhs in zip([NO_TRANS, CONJ_TRANS, TRANS][: 3 - is_brief], counts, strict=False):
        solves(setting, trans, nrhs, kinds, matrices)


def solves(setting, trans, nrhs, kinds, matrices):
    count, m, n = matrices.shape
    judge, scale = Judge(setting, kinds, max(m, n, nrhs)), Scale(matrices)
    a = scale.matrices
    system = {NO_TRANS: a, TRANS: a.swapaxes(1, 2), CONJ_TRANS: adjoint(a)}[trans]
    _, equations, unknowns = system.shape
    sides = np.full((count, max(m, n), nrhs), np.nan, setting.dtype)
    unscaled = samples.normal(setting, count, equations, nrhs) / np.sqrt(equations)
    sides[:, :equations] = times_two_to(unscaled, -scale.exponents[:, None, None])
    run = partial(gels, setting, trans)
    factors, solutions, info = outputs = run(matrices, sides)
    judge.holds("info", info == 0)

    b, x = scale(sides[:, :equations]), widened(solutions[:, :unknowns])
    coarseness = np.maximum(1, scale.floor)
    residual, sizes = b - system @ x, (norms(system) * norms(x) + norms(b)) * coarseness
    if equations > unknowns:
        judge.is_small("the normal equations", adjoint(system) @ residual, norms(adjoint(system)) * sizes)
        lengths = [np.linalg.norm(part, axis=1) for part in (residual, scale(solutions[:, unknowns:]))]
        judge.is_small("the residual's length", lengths[0] - lengths[1], sizes)
    else:
        judge.is_small("the residual", residual, sizes)
        rows = np.linalg.qr(adjoint(system))[0]
        outside = (x - rows @ (adjoint(rows) @ x)) * np.isin(kinds, WELL_CONDITIONED)[:, None, None]
        judge.is_small("the least norm", outside, norms(x) * coarseness)
    tall, triangle = (a, factors[:, :n]) if m >= n else (adjoint(a), adjoint(factors)[:, :m])
    r = scale(np.triu(triangle))
    judge.is_small("the factor", adjoint(r) @ r - adjoint(tall) @ tall, norms(tall) ** 2 * coarseness)
    if count > 2:
        is_independent(setting, run, [matrices, sides], outputs)
        fails_alone(setting, trans, matrices, sides, outputs)
        solves_at_any_scale(setting, trans, system[kinds.index("even")], sides.shape)


def solves_at_any_scale(setting, trans, system, shape):
    """`system` is well conditioned. A case gives the exponents of its even columns, its odd ones, and B."""
    limits, (equations, unknowns) = np.finfo(setting.dtype), system.shape
    top, low, deep = limits.maxexp, limits.minexp + 40, limits.minexp - limits.nmant + 12
    cases = [(a, a, b) for a, b in [(top, top), (top, top - 40), (top - 40, top), (0, 0)]]
    cases += [(a, a, b) for a, b in [(deep, deep), (deep, low), (low, deep)]]
    if equations > unknowns or equations == unknowns and trans == NO_TRANS:
        cases += [(top - 28, 28 - top, 0), (top, -top * 5 // 8, 10)]
    exponents = np.array(cases)[:, None]
    of_a, of_b = exponents[:, :, np.arange(unknowns) % 2], exponents[:, :, 2:]

    def rounded(values, exponents):
        """With a largest part just below each power of two, and what the type makes of them, scaled back."""
        largest = max(abs(values.real).max(), abs(values.imag).max())
        values = times_two_to(values * 0.99 / largest, exponents).astype(setting.dtype)
        return values, times_two_to(widened(values), -exponents)

    sides = np.full((len(cases), *shape[1:]), np.nan, setting.dtype)
    sides[:, :equations], b = rounded(samples.normal(setting, equations, shape[2]), of_b)
    matrices, a = rounded(system, of_a)
    matrices = {NO_TRANS: matrices, TRANS: matrices.swapaxes(1, 2), CONJ_TRANS: adjoint(matrices)}[trans]
    _, solutions, info = gels(setting, trans, matrices, sides)
    if equations > unknowns:
        expected = np.linalg.solve(adjoint(a) @ a, adjoint(a) @ b)
    else:
        expected = adjoint(a) @ np.linalg.solve(a @ adjoint(a), b)
    x = times_two_to(widened(solutions[:, :unknowns]), of_a.swapaxes(1, 2) - of_b)
    judge = Judge(setting, [f"exponents {case}" for case in cases], max(shape[1:]))
    judge.holds("info", info == 0)
    judge.is_small("the solution", x - expected, norms(expected) + norms(b) / norms(a))


def fails_alone(setting, trans, matrices, sides, clean_outputs):
    """Matrices 1 and 4 lose a line, and matrix 6 is zero."""
    matrices, expected = matrices.copy(), np.zeros(len(matrices), int)
    tall = matrices if matrices.shape[1] >= matrices.shape[2] else matrices.swapaxes(1, 2)
    tall[6], expected[6] = 0, 1
    for index in (1, 4):
        tall[index] = samples.normal(setting, *tall.shape[1:])
        expected[index] = 1 + setting.rng.integers(tall.shape[2])
        tall[index, :, expected[index] - 1] = 0
    _, solutions, info = outputs = gels(setting, trans, matrices, sides)
    assert np.array_equal(info, expected), (info, expected)
    assert np.isnan(solutions[expected > 0]).all(), "a failed matrix has a solution"
    same_bits(
        "a failed neighbour", *([batch[info == 0] for batch in run] for run in (outputs, clean_outputs))
    )
    status, _ = setting.status("gels", *gels_arguments(setting, trans, matrices, sides), 0)
    assert status == NUMERICAL and "matrix 1 " in setting.message, (status, setting.message)
