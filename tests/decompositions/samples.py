"""Hard matrices. Each batch holds one of every kind, so that each has unlike neighbours."""

import numpy as np


def widened(values):
    return values.astype(np.result_type(values, np.float64))


def adjoint(matrices):
    return matrices.conj().swapaxes(-1, -2)


def times_two_to(values, exponents):
    """Exact, even where the power itself is out of range."""
    if np.iscomplexobj(values):
        return np.ldexp(values.real, exponents) + 1j * np.ldexp(values.imag, exponents)
    return np.ldexp(values, exponents)


def normal(setting, *shape):
    parts = setting.rng.standard_normal((2, *shape))
    return parts[0] + 1j * parts[1] if setting.dtype.kind == "c" else parts[0]


def spectra(rng, k, eps):
    steps, signs = np.linspace(0, 1, k), rng.choice([-1, 1], k)
    return {
        "even": (1 + steps) * signs,
        "equal": np.ones(k),
        "repeated": rng.choice([-1.0, 1.0, 2.0], k),
        "clustered": 1 + eps * rng.integers(0, 8, k),
        "loosely clustered": 1 + np.sqrt(eps) * steps,
        "geometric": eps**steps * signs,
        "one large": np.where(steps == 0, 1, eps),
        "half the rank": (steps < 0.5) * (1 + steps),
    }


def batch(setting, m, n, is_hermitian=False, kinds=None, headroom=2):
    """The kinds' names and their matrices. The largest norm is 2^-headroom of the type's limit."""
    rng, limits, k = setting.rng, np.finfo(setting.dtype), min(m, n)
    eps = float(limits.eps)

    def finish(matrix):
        return (matrix + adjoint(matrix)) / 2 if is_hermitian else matrix

    def random():
        return finish(normal(setting, m, n))

    def with_values(values):
        left = np.linalg.qr(normal(setting, m, k))[0]
        right = left if is_hermitian else np.linalg.qr(normal(setting, n, k))[0]
        return finish(left * values @ adjoint(right))

    def scaled(exponent):
        return times_two_to(with_values(values["even"] / 2), exponent)

    def graded(rows, columns):
        rows, columns = (rows, rows) if is_hermitian else (rows, columns)
        return np.logspace(*rows, m, base=eps)[:, None] * random() * np.logspace(*columns, n, base=eps)

    def two_scales():
        is_small = np.logical_or.outer(np.arange(m) >= k // 2, np.arange(n) >= k // 2)
        return np.where(is_small, float(limits.tiny) ** rng.choice([0.5, 0.55, 1]), 1) * random()

    values = spectra(rng, k, eps)
    diagonals = [np.eye(m, n, offset) for offset in (-1, 0, 1)]
    makers = {"random": random} | {name: lambda v=v: with_values(v) for name, v in values.items()}
    makers |= {
        "zero": lambda: np.zeros((m, n)),
        "identity": lambda: diagonals[1],
        "diagonal": lambda: diagonals[1] * rng.integers(-2, 3, n),
        "ones": lambda: np.ones((m, n)),
        "shift": lambda: finish(diagonals[2]),
        "Wilkinson": lambda: diagonals[0] + diagonals[2] + diagonals[1] * abs(np.arange(n) - (n - 1) / 2),
        "sparse": lambda: finish(np.round(normal(setting, m, n)) * (rng.random((m, n)) < 1 / k)),
        "nearly diagonal": lambda: diagonals[1] + random() * eps**0.75,
        "graded down": lambda: graded((0, 1), (0, 1)),
        "graded up": lambda: graded((1, 0), (0, 0)),
        "graded to underflow": lambda: graded((0, limits.minexp / -limits.nmant / 2), (0, 4)),
        "two scales": two_scales,
        "huge": lambda: scaled(limits.maxexp - headroom),
        "huge ones": lambda: times_two_to(np.ones((m, n)) / np.sqrt(m * n), limits.maxexp - headroom),
        "squares overflow": lambda: scaled(limits.maxexp // 2 + 6),
        "squares underflow": lambda: scaled(limits.minexp // 2 - 6),
        "tiny": lambda: scaled(limits.minexp + limits.nmant),
        "subnormal": lambda: scaled(limits.minexp - 4),
    }
    names = [str(name) for name in rng.permutation(kinds or list(makers))]
    return names, np.array([makers[name]() for name in names]).astype(setting.dtype)


def spoiled(setting, matrices, is_lower=None):
    """A copy with a NaN or an Inf in every third matrix, within any triangle given, and which those are."""
    copy, is_spoiled = matrices.copy(), np.arange(len(matrices)) % 3 == 1
    for index in np.flatnonzero(is_spoiled):
        place = [setting.rng.integers(size) for size in matrices.shape[1:]]
        place = place if is_lower is None else sorted(place, reverse=is_lower)
        may_be_imaginary = setting.dtype.kind == "c" and place[0] != place[1]
        part = setting.pick([copy.real, copy.imag]) if may_be_imaginary else copy.real
        part[index, place[0], place[1]] = setting.pick([np.nan, np.inf, -np.inf])
    return copy, is_spoiled
