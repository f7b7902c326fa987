# numpy.linalg's functions, for any batch axes. LAPACK overwrites its operands, so it is given copies.

include "lapack.pxi"

cdef dict TRIANGLES = {"L": c.QLIN_LOWER, "U": c.QLIN_UPPER}


cdef copy_of_matrices(a, bint square=False):
    a = floating(a, "a", SCALARS)
    if a.ndim < 2 or (square and a.shape[-2] != a.shape[-1]):
        raise ValueError(f"a has shape {a.shape}, must be (..., {'n' if square else 'm'}, n)")
    return np.array(a, a.dtype.type, order="C")


cdef tuple systems(a, b, bint square):
    """Views of `a` and of the right-hand sides as matrices, with one batch shape; and their common dtype."""
    columns = b[:, None] if b.ndim == 1 else b
    if min(a.ndim, columns.ndim) < 2 or a.shape[-2] != columns.shape[-2] or (square and a.shape[-2] != a.shape[-1]):
        m = "n" if square else "m"
        raise ValueError(f"a has shape {a.shape} and b {b.shape}, must be (..., {m}, n) and (..., {m}, k) or ({m},)")
    batch_shape = np.broadcast_shapes(a.shape[:-2], columns.shape[:-2])
    dtype = np.result_type(a.dtype.type, b.dtype.type)
    return *[np.broadcast_to(each, batch_shape + each.shape[-2:]) for each in (a, columns)], dtype


def solve(a, b, queue=None):
    """Solves a x = b for each matrix of `a`, as numpy.linalg.solve does. `b` is one vector, or matrices."""
    a, b = floating(a, "a", SCALARS), floating(b, "b", SCALARS)
    a, columns, dtype = systems(a, b, square=True)
    cdef Handle handle = handle_of(queue)
    x = np.array(columns, dtype, order="C")
    if x.size:
        gesv(handle, Batch(np.array(a, dtype, order="C")), Batch(x))
    return x[..., 0] if b.ndim == 1 else x


cdef tuple eigen(a, triangle, bint vectors, queue):
    a = copy_of_matrices(a, square=True)
    if triangle not in TRIANGLES:
        raise ValueError(f"UPLO is {triangle!r}, must be 'L' or 'U'")
    w = np.empty(a.shape[:-1], a.real.dtype)
    syevd(handle_of(queue), vectors, TRIANGLES[triangle], Batch(a), Batch(w[..., None]))
    return w, a


def eigh(a, UPLO="L", *, queue=None):
    """The ascending eigenvalues of each symmetric or Hermitian matrix, and its eigenvectors as columns.

    Only the lower triangle counts, or with "U" the upper.
    """
    return eigen(a, UPLO, True, queue)


def eigvalsh(a, UPLO="L", *, queue=None):
    """The eigenvalues that eigh gives, without the vectors."""
    return eigen(a, UPLO, False, queue)[0]


cdef tuple singular(Handle handle, a, c.qlin_svd_job job):
    """Destroys `a`."""
    *batch_shape, m, n = a.shape
    k = min(m, n)
    left, right = {c.QLIN_SVD_VALUES: (0, 0), c.QLIN_SVD_THIN: (k, k), c.QLIN_SVD_FULL: (m, n)}[job]
    u, vh = np.empty((*batch_shape, m, left), a.dtype), np.empty((*batch_shape, right, n), a.dtype)
    s = np.empty((*batch_shape, k), a.real.dtype)
    gesvd(handle, job, Batch(a), Batch(s[..., None]), Batch(u), Batch(vh))
    return u, s, vh


def svd(a, full_matrices=True, compute_uv=True, *, queue=None):
    """u, s and vh of each matrix, as numpy.linalg.svd gives; without `compute_uv`, s alone. s descends."""
    a = copy_of_matrices(a)
    if not compute_uv:
        return singular(handle_of(queue), a, c.QLIN_SVD_VALUES)[1]
    return singular(handle_of(queue), a, c.QLIN_SVD_FULL if full_matrices else c.QLIN_SVD_THIN)


def qr(a, mode="reduced", *, queue=None):
    """q and r of each matrix, as numpy.linalg.qr gives. The mode "complete" makes q square, and "r" gives r alone."""
    a = copy_of_matrices(a)
    if mode not in ("reduced", "complete", "r"):
        raise ValueError(f"mode is {mode!r}, must be 'reduced', 'complete' or 'r'")
    cdef Handle handle = handle_of(queue)
    *batch_shape, m, n = a.shape
    k = min(m, n)
    tau = Batch(np.empty((*batch_shape, k, 1), a.dtype))
    geqrf(handle, Batch(a), tau)
    width = m if mode == "complete" else k
    r = np.triu(a[..., :width, :])
    if mode == "r":
        return r
    q = np.zeros((*batch_shape, m, width), a.dtype)
    q[..., :k] = a[..., :k]
    orgqr(handle, Batch(q), tau)
    return q, r


def lstsq(a, b, rcond=None, *, queue=None):
    """x, residuals, rank and s of each system, as numpy.linalg.lstsq gives for one. `b` is one vector, or matrices.

    Singular values up to `rcond` times the largest count as zero. `residuals` is empty unless every matrix is tall
    and of full rank.
    """
    a, b = floating(a, "a", SCALARS), floating(b, "b", SCALARS)
    a, columns, dtype = systems(a, b, square=False)
    cdef Handle handle = handle_of(queue)
    *batch_shape, m, n = a.shape
    s = singular(handle, np.array(a, dtype, order="C"), c.QLIN_SVD_VALUES)[1]
    eps = np.finfo(dtype).eps
    counts = s > s[..., :1] * (eps * max(m, n) if rcond is None else eps if rcond < 0 else rcond)

    sides, info = np.zeros((*batch_shape, max(m, n), columns.shape[-1]), dtype), np.empty(batch_shape, np.int64)
    sides[..., :m, :] = columns
    gels(handle, Batch(np.array(a, dtype, order="C")), Batch(sides), Batch(info[..., None, None]))
    x = sides[..., :n, :].copy()

    # gels needs full rank. The other matrices get the pseudo-inverse, from their singular vectors.
    deficient = ~counts.all(-1) | (info != 0)
    if deficient.any():
        u, values, vh = singular(handle, np.array(a[deficient], dtype, order="C"), c.QLIN_SVD_THIN)
        divisors = np.where(counts[deficient], values, np.inf)
        x[deficient] = vh.mT.conj() @ (u.mT.conj() @ columns[deficient] / divisors[..., None])
    has_residuals = m > n and not deficient.any()
    residuals = np.sum(abs(sides[..., n:, :]) ** 2, -2) if has_residuals else np.empty((*batch_shape, 0), s.dtype)
    return x[..., 0] if b.ndim == 1 else x, residuals, counts.sum(-1), s
