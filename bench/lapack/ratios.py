"""LAPACK's test ratios, before division by the precision. Each takes a routine's inputs, then its outputs."""

from typing import Any

import numpy as np

from ..foreign import Array

STRIP = 256


def adjoint(matrices: Array) -> Array:
    return matrices.conj().swapaxes(1, 2)


def norms(matrices: Array) -> Any:
    return np.abs(matrices).sum(1).max(1)


def size(a: Array) -> Any:
    """A random matrix's norm, judged by its first columns."""
    return norms(a[:, :, :STRIP])


def lower_times(a: Array, x: Array, diagonal: int = 0) -> Array:
    """np.tril(a, diagonal) @ x, without a copy of the triangle."""
    strips = [slice(top, top + STRIP) for top in range(0, a.shape[1], STRIP)]
    parts = [a[:, s, : s.start] @ x[:, : s.start] + np.tril(a[:, s, s], diagonal) @ x[:, s] for s in strips]
    return np.concatenate(parts, 1)


def upper_times(a: Array, x: Array, diagonal: int = 0) -> Array:
    return np.asarray(a @ x - lower_times(a, x, diagonal - 1))


def residual(a: Array, product: Array) -> Any:
    return norms(product - a) / norms(a) / max(a.shape[1:])


def orthogonality(q: Array) -> Any:
    return norms(adjoint(q) @ q - np.eye(q.shape[2])) / q.shape[1]


def reflect(factors: Array, tau: Array, x: Array) -> Array:
    """Q x, for the Q whose reflectors geqrf left."""
    x = x.astype(factors.dtype)
    for k in reversed(range(tau.shape[1])):
        v = factors[:, k:, k : k + 1].copy()
        v[:, 0] = 1
        x[:, k:] -= tau[:, k, None, None] * v * (adjoint(v) @ x[:, k:])
    return x


def probes(a: Array) -> Array:
    """A product with a few random vectors judges a factorization for far less than multiplying it out."""
    return np.random.default_rng(0).uniform(-1, 1, (len(a), a.shape[2], 2))


def probed(a: Array, x: Array, error: Array) -> Any:
    """`error` is that of a x."""
    return norms(error) / size(a) / norms(x) / max(a.shape[1:]) ** 0.5


def getrf(a: Array, factors: Array, ipiv: Array) -> Any:
    x, each = probes(a), np.arange(len(a))
    swapped, half = a @ x, upper_times(factors, x)
    for k, rows in enumerate(ipiv.astype(int).T - 1):
        swapped[each, k], swapped[each, rows] = swapped[each, rows], swapped[each, k]
    return probed(a, x, half + lower_times(factors, half, -1) - swapped)


def gesv(a: Array, b: Array, x: Array) -> Any:
    return norms(a @ x - b) / size(a) / norms(x)


def potrf(a: Array, factor: Array) -> Any:
    x = probes(a)
    expected = lower_times(a, x) + upper_times(adjoint(a), x, 1)
    return probed(a, x, lower_times(factor, upper_times(adjoint(factor), x)) - expected)


def trsm(a: Array, b: Array, x: Array) -> Any:
    v = probes(b)
    return probed(a, x @ v, lower_times(a, x @ v) - b @ v)


def syevd(a: Array, w: Array, v: Array) -> Any:
    return np.maximum(residual(a, v * w[:, None] @ adjoint(v)), orthogonality(v))


def gesvd(a: Array, u: Array, s: Array, vt: Array) -> Any:
    return np.max([residual(a, u * s[:, None] @ vt), orthogonality(u), orthogonality(adjoint(vt))], 0)


def geqrf(a: Array, factors: Array, tau: Array) -> Any:
    x = probes(a)
    # A reflector is unitary when 2 Re(tau) = |tau v|^2.
    lengths = 1 + (np.abs(np.tril(factors, -1)) ** 2).sum(1)[:, : tau.shape[1]]
    departure = np.abs(2 * tau.real - np.abs(tau) ** 2 * lengths).max(1) / a.shape[1]
    return np.maximum(probed(a, x, reflect(factors, tau, np.triu(factors) @ x) - a @ x), departure)


def orgqr(factors: Array, tau: Array, q: Array) -> Any:
    x = probes(q)
    padded = np.pad(x, [(0, 0), (0, q.shape[1] - q.shape[2]), (0, 0)])
    return np.maximum(probed(q, x, reflect(factors, tau, padded) - q @ x), orthogonality(q))


def gels(a: Array, b: Array, x: Array) -> Any:
    """The residual is orthogonal to A's columns."""
    x = x[:, : a.shape[2]]
    return norms(adjoint(a) @ (b - a @ x)) / norms(adjoint(a)) / (norms(a) * norms(x) + norms(b))
