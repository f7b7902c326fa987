"""LAPACK's test ratios, before division by the precision. Each takes a routine's inputs, then its outputs."""

from typing import Any

import numpy as np

from ..foreign import Array


def adjoint(matrices: Array) -> Array:
    return matrices.conj().swapaxes(1, 2)


def norms(matrices: Array) -> Any:
    return np.abs(matrices).sum(1).max(1)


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


def probed(a: Array, x: Array, found: Array) -> Any:
    """`found` should be a x."""
    return norms(found - a @ x) / norms(a) / norms(x) / max(a.shape[1:]) ** 0.5


def syevd(a: Array, w: Array, v: Array) -> Any:
    return np.maximum(residual(a, v * w[:, None] @ adjoint(v)), orthogonality(v))


def gesvd(a: Array, u: Array, s: Array, vt: Array) -> Any:
    return np.max([residual(a, u * s[:, None] @ vt), orthogonality(u), orthogonality(adjoint(vt))], 0)


def geqrf(a: Array, factors: Array, tau: Array) -> Any:
    x = probes(a)
    # A reflector is unitary when 2 Re(tau) = |tau v|^2.
    lengths = 1 + (np.abs(np.tril(factors, -1)) ** 2).sum(1)[:, : tau.shape[1]]
    departure = np.abs(2 * tau.real - np.abs(tau) ** 2 * lengths).max(1) / a.shape[1]
    return np.maximum(probed(a, x, reflect(factors, tau, np.triu(factors) @ x)), departure)


def orgqr(factors: Array, tau: Array, q: Array) -> Any:
    x = probes(q)
    padded = np.pad(x, [(0, 0), (0, q.shape[1] - q.shape[2]), (0, 0)])
    return np.maximum(probed(q, x, reflect(factors, tau, padded)), orthogonality(q))


def gels(a: Array, b: Array, x: Array) -> Any:
    """The residual is orthogonal to A's columns."""
    x = x[:, : a.shape[2]]
    return norms(adjoint(a) @ (b - a @ x)) / norms(adjoint(a)) / (norms(a) * norms(x) + norms(b))
