# Batched LAPACK on C-contiguous arrays. Each function calls the routine of its matrices' dtype, without the GIL.

cdef c.qlin_layout ROWS = c.QLIN_ROW_MAJOR


@cython.internal
cdef class Batch:
    """The matrices in the last two axes of an array, which it keeps alive. Vectors are matrices of one column."""

    cdef View view
    cdef void *data
    cdef c.qlin_dtype dtype
    cdef int64_t rows, columns, ld, stride, count

    def __cinit__(self, array):
        self.view = View(array)
        self.data, self.dtype = self.view.tensor.data, self.view.tensor.dtype
        self.rows, self.columns = array.shape[-2:]
        self.ld, self.stride, self.count = max(self.columns, 1), self.rows * self.columns, math.prod(array.shape[:-2])


cdef gesv(Handle handle, Batch a, Batch b):
    with nogil:
        if a.dtype == c.QLIN_F32:
            status = c.qlin_sgesv_batch(
                handle.queue, ROWS, a.rows, b.columns, <float *>a.data, a.ld, a.stride, NULL, 0,
                <float *>b.data, b.ld, b.stride, NULL, a.count, NULL,
            )
        elif a.dtype == c.QLIN_F64:
            status = c.qlin_dgesv_batch(
                handle.queue, ROWS, a.rows, b.columns, <double *>a.data, a.ld, a.stride, NULL, 0,
                <double *>b.data, b.ld, b.stride, NULL, a.count, NULL,
            )
        elif a.dtype == c.QLIN_COMPLEX_F32:
            status = c.qlin_cgesv_batch(
                handle.queue, ROWS, a.rows, b.columns, <float complex *>a.data, a.ld, a.stride, NULL, 0,
                <float complex *>b.data, b.ld, b.stride, NULL, a.count, NULL,
            )
        else:
            status = c.qlin_zgesv_batch(
                handle.queue, ROWS, a.rows, b.columns, <double complex *>a.data, a.ld, a.stride, NULL, 0,
                <double complex *>b.data, b.ld, b.stride, NULL, a.count, NULL,
            )
    check(status)


cdef syevd(Handle handle, bint vectors, c.qlin_uplo uplo, Batch a, Batch w):
    with nogil:
        if a.dtype == c.QLIN_F32:
            status = c.qlin_ssyevd_batch(
                handle.queue, ROWS, vectors, uplo, a.rows, <float *>a.data, a.ld, a.stride,
                <float *>w.data, w.stride, NULL, a.count, NULL,
            )
        elif a.dtype == c.QLIN_F64:
            status = c.qlin_dsyevd_batch(
                handle.queue, ROWS, vectors, uplo, a.rows, <double *>a.data, a.ld, a.stride,
                <double *>w.data, w.stride, NULL, a.count, NULL,
            )
        elif a.dtype == c.QLIN_COMPLEX_F32:
            status = c.qlin_cheevd_batch(
                handle.queue, ROWS, vectors, uplo, a.rows, <float complex *>a.data, a.ld, a.stride,
                <float *>w.data, w.stride, NULL, a.count, NULL,
            )
        else:
            status = c.qlin_zheevd_batch(
                handle.queue, ROWS, vectors, uplo, a.rows, <double complex *>a.data, a.ld, a.stride,
                <double *>w.data, w.stride, NULL, a.count, NULL,
            )
    check(status)


cdef gesvd(Handle handle, c.qlin_svd_job job, Batch a, Batch s, Batch u, Batch vt):
    with nogil:
        if a.dtype == c.QLIN_F32:
            status = c.qlin_sgesvd_batch(
                handle.queue, ROWS, job, a.rows, a.columns, <float *>a.data, a.ld, a.stride,
                <float *>s.data, s.stride, <float *>u.data, u.ld, u.stride,
                <float *>vt.data, vt.ld, vt.stride, NULL, a.count, NULL,
            )
        elif a.dtype == c.QLIN_F64:
            status = c.qlin_dgesvd_batch(
                handle.queue, ROWS, job, a.rows, a.columns, <double *>a.data, a.ld, a.stride,
                <double *>s.data, s.stride, <double *>u.data, u.ld, u.stride,
                <double *>vt.data, vt.ld, vt.stride, NULL, a.count, NULL,
            )
        elif a.dtype == c.QLIN_COMPLEX_F32:
            status = c.qlin_cgesvd_batch(
                handle.queue, ROWS, job, a.rows, a.columns, <float complex *>a.data, a.ld, a.stride,
                <float *>s.data, s.stride, <float complex *>u.data, u.ld, u.stride,
                <float complex *>vt.data, vt.ld, vt.stride, NULL, a.count, NULL,
            )
        else:
            status = c.qlin_zgesvd_batch(
                handle.queue, ROWS, job, a.rows, a.columns, <double complex *>a.data, a.ld, a.stride,
                <double *>s.data, s.stride, <double complex *>u.data, u.ld, u.stride,
                <double complex *>vt.data, vt.ld, vt.stride, NULL, a.count, NULL,
            )
    check(status)


cdef geqrf(Handle handle, Batch a, Batch tau):
    with nogil:
        if a.dtype == c.QLIN_F32:
            status = c.qlin_sgeqrf_batch(
                handle.queue, ROWS, a.rows, a.columns, <float *>a.data, a.ld, a.stride,
                <float *>tau.data, tau.stride, a.count, NULL,
            )
        elif a.dtype == c.QLIN_F64:
            status = c.qlin_dgeqrf_batch(
                handle.queue, ROWS, a.rows, a.columns, <double *>a.data, a.ld, a.stride,
                <double *>tau.data, tau.stride, a.count, NULL,
            )
        elif a.dtype == c.QLIN_COMPLEX_F32:
            status = c.qlin_cgeqrf_batch(
                handle.queue, ROWS, a.rows, a.columns, <float complex *>a.data, a.ld, a.stride,
                <float complex *>tau.data, tau.stride, a.count, NULL,
            )
        else:
            status = c.qlin_zgeqrf_batch(
                handle.queue, ROWS, a.rows, a.columns, <double complex *>a.data, a.ld, a.stride,
                <double complex *>tau.data, tau.stride, a.count, NULL,
            )
    check(status)


cdef orgqr(Handle handle, Batch a, Batch tau):
    with nogil:
        if a.dtype == c.QLIN_F32:
            status = c.qlin_sorgqr_batch(
                handle.queue, ROWS, a.rows, a.columns, tau.rows, <float *>a.data, a.ld, a.stride,
                <float *>tau.data, tau.stride, a.count, NULL,
            )
        elif a.dtype == c.QLIN_F64:
            status = c.qlin_dorgqr_batch(
                handle.queue, ROWS, a.rows, a.columns, tau.rows, <double *>a.data, a.ld, a.stride,
                <double *>tau.data, tau.stride, a.count, NULL,
            )
        elif a.dtype == c.QLIN_COMPLEX_F32:
            status = c.qlin_cungqr_batch(
                handle.queue, ROWS, a.rows, a.columns, tau.rows, <float complex *>a.data, a.ld, a.stride,
                <float complex *>tau.data, tau.stride, a.count, NULL,
            )
        else:
            status = c.qlin_zungqr_batch(
                handle.queue, ROWS, a.rows, a.columns, tau.rows, <double complex *>a.data, a.ld, a.stride,
                <double complex *>tau.data, tau.stride, a.count, NULL,
            )
    check(status)


cdef gels(Handle handle, Batch a, Batch b, Batch info):
    with nogil:
        if a.dtype == c.QLIN_F32:
            status = c.qlin_sgels_batch(
                handle.queue, ROWS, c.QLIN_NO_TRANS, a.rows, a.columns, b.columns,
                <float *>a.data, a.ld, a.stride, <float *>b.data, b.ld, b.stride,
                <int64_t *>info.data, a.count, NULL,
            )
        elif a.dtype == c.QLIN_F64:
            status = c.qlin_dgels_batch(
                handle.queue, ROWS, c.QLIN_NO_TRANS, a.rows, a.columns, b.columns,
                <double *>a.data, a.ld, a.stride, <double *>b.data, b.ld, b.stride,
                <int64_t *>info.data, a.count, NULL,
            )
        elif a.dtype == c.QLIN_COMPLEX_F32:
            status = c.qlin_cgels_batch(
                handle.queue, ROWS, c.QLIN_NO_TRANS, a.rows, a.columns, b.columns,
                <float complex *>a.data, a.ld, a.stride, <float complex *>b.data, b.ld, b.stride,
                <int64_t *>info.data, a.count, NULL,
            )
        else:
            status = c.qlin_zgels_batch(
                handle.queue, ROWS, c.QLIN_NO_TRANS, a.rows, a.columns, b.columns,
                <double complex *>a.data, a.ld, a.stride, <double complex *>b.data, b.ld, b.stride,
                <int64_t *>info.data, a.count, NULL,
            )
    check(status)
