# cython: language_level=3, auto_pickle=False, autotestdict=False
"""Checks NumPy arrays, and hands them to qlin as ordinary memory: every call blocks, and returns its own errors."""

cimport cython
cimport qlin as c
from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, int64_t, uint32_t

import math

import numpy as np

__version__ = c.qlin_version().decode()


class Error(RuntimeError):
    """A device is missing, lacks a feature or has failed."""


cdef dict EXCEPTIONS = {
    c.QLIN_ERROR_INVALID_ARGUMENT: ValueError,
    c.QLIN_ERROR_INDEX_OUT_OF_RANGE: IndexError,
    c.QLIN_ERROR_OUT_OF_MEMORY: MemoryError,
    c.QLIN_ERROR_NUMERICAL: np.linalg.LinAlgError,
}
cdef dict MODES = {"raise": 0, "wrap": c.QLIN_INDEX_WRAP, "clip": c.QLIN_INDEX_CLIP}
cdef dict DTYPES = {
    np.dtype("i1"): c.QLIN_I8, np.dtype("i2"): c.QLIN_I16, np.dtype("i4"): c.QLIN_I32, np.dtype("i8"): c.QLIN_I64,
    np.dtype("u1"): c.QLIN_U8, np.dtype("u2"): c.QLIN_U16, np.dtype("u4"): c.QLIN_U32, np.dtype("u8"): c.QLIN_U64,
    np.dtype("f4"): c.QLIN_F32, np.dtype("f8"): c.QLIN_F64,
    np.dtype("c8"): c.QLIN_COMPLEX_F32, np.dtype("c16"): c.QLIN_COMPLEX_F64,
}
# A dtype's `type` has no byte order, so converting to it gives the native one.
cdef tuple REALS = (np.float32, np.float64)
cdef tuple SCALARS = REALS + (np.complex64, np.complex128)


cdef check(c.qlin_status status):
    if status != c.QLIN_OK:
        raise EXCEPTIONS.get(status, Error)(c.qlin_last_error().decode(errors="replace"))


@cython.internal
cdef class Handle:
    """Owns a qlin_queue. Each call holds a reference, so no other thread can destroy the queue under it."""

    cdef c.qlin_queue *queue

    def __dealloc__(self):
        if self.queue:
            c.qlin_queue_destroy(self.queue)


cdef Handle open_handle(selector):
    if not isinstance(selector, str):
        raise TypeError(f"a device is named by a selector string, not by {type(selector).__name__}")
    if "\0" in selector:
        raise ValueError("the selector holds a null character")
    cdef bytes encoded = selector.encode()
    cdef const char *text = encoded
    cdef Handle handle = Handle()
    with nogil:
        status = c.qlin_queue_create(text, &handle.queue)
    check(status)
    return handle


@cython.final
cdef class Queue:
    """Queue(selector=None): a queue on one device, which keeps its buffers between calls. Threads may share it."""

    cdef Handle handle
    cdef readonly str name
    """The device's name."""
    cdef readonly str selector
    """A selector of exactly this device."""

    def __cinit__(self, selector=None):
        cdef c.qlin_device_info device
        self.handle = open_handle("" if selector is None else selector)
        check(c.qlin_queue_get_device_info(self.handle.queue, &device))
        self.name = device.name.decode(errors="replace")
        self.selector = device.selector.decode()

    def close(self):
        """Refuses new calls, and frees the queue once those in progress have ended."""
        self.handle = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def __repr__(self):
        return f"Queue({self.selector!r})"


cdef Handle handle_of(queue):
    if queue is None:
        return Handle()
    if not isinstance(queue, Queue):
        return open_handle(queue)
    cdef Handle handle = (<Queue>queue).handle
    if handle is None:
        raise ValueError("the queue is closed")
    return handle


@cython.internal
cdef class View:
    """An array as a qlin_tensor, which it keeps alive. Without `typed`, its elements are opaque."""

    cdef Py_buffer buffer
    cdef c.qlin_tensor tensor

    def __cinit__(self, array, bint typed=True):
        PyObject_GetBuffer(array, &self.buffer, PyBUF_STRIDES)
        self.tensor.data = self.buffer.buf
        self.tensor.dtype = DTYPES[array.dtype] if typed else c.QLIN_BYTES
        self.tensor.ndim = self.buffer.ndim
        self.tensor.shape = <int64_t *>self.buffer.shape
        self.tensor.strides = <int64_t *>self.buffer.strides
        self.tensor.item_size = self.buffer.itemsize

    def __dealloc__(self):
        PyBuffer_Release(&self.buffer)


cdef as_array(value, str name, dtype=None):
    if isinstance(value, np.ma.MaskedArray):
        raise TypeError(f"{name} is a masked array, whose mask would be ignored")
    return np.asarray(value, dtype)


cdef floating(value, str name, tuple dtypes, ndim=None):
    array = as_array(value, name)
    if array.dtype.type not in dtypes:
        allowed = " or ".join([dtype.__name__ for dtype in dtypes])
        raise TypeError(f"{name} has dtype {array.dtype}, must be {allowed}")
    if ndim is not None and array.ndim != ndim:
        raise ValueError(f"{name} has shape {array.shape}, must be {ndim}-dimensional")
    return array


cdef tuple vector(x, dtype, bint forwards=False):
    """A view that starts at the lowest address, and BLAS's increment. It is of a copy if BLAS has no such view."""
    x = np.asarray(x, dtype)
    increment, remainder = divmod(x.strides[0], x.itemsize)
    if remainder or not x.flags.aligned or x.size < 2 or (forwards and increment < 1):
        x, increment = x.copy(), 1
    return View(x[::-1] if increment < 0 else x), increment


def columnwise_total(mat, queue=None):
    """The total of each column of a float32 or float64 matrix. Every layout gives the same bits."""
    mat = floating(mat, "mat", REALS, 2)
    cdef Handle handle = handle_of(queue)
    totals = np.empty(mat.shape[1], mat.dtype.type)
    cdef View src = View(np.require(mat, totals.dtype, "CA")), dst = View(totals)
    cdef int64_t rows = mat.shape[0], columns = mat.shape[1]
    cdef void *data = src.tensor.data
    cdef void *out = dst.tensor.data
    with nogil:
        if dst.tensor.dtype == c.QLIN_F32:
            status = c.qlin_columnwise_total_f32(handle.queue, rows, columns, <float *>data, <float *>out, NULL)
        else:
            status = c.qlin_columnwise_total_f64(handle.queue, rows, columns, <double *>data, <double *>out, NULL)
    check(status)
    return totals


def dot(x, y, queue=None):
    """The dot product of two vectors. As in numpy.dot, neither is conjugated."""
    x, y = floating(x, "x", SCALARS, 1), floating(y, "y", SCALARS, 1)
    if x.size != y.size:
        raise ValueError(f"x has {x.size} elements and y has {y.size}")
    cdef Handle handle = handle_of(queue)
    result = np.empty((), np.result_type(x.dtype.type, y.dtype.type))
    cdef View left, right, dst = View(result)
    cdef int64_t n = x.size, incx, incy
    left, incx = vector(x, result.dtype)
    right, incy = vector(y, result.dtype)
    cdef void *p = left.tensor.data
    cdef void *q = right.tensor.data
    cdef void *out = dst.tensor.data
    with nogil:
        if dst.tensor.dtype == c.QLIN_F32:
            status = c.qlin_sdot(handle.queue, n, <float *>p, incx, <float *>q, incy, <float *>out, NULL)
        elif dst.tensor.dtype == c.QLIN_F64:
            status = c.qlin_ddot(handle.queue, n, <double *>p, incx, <double *>q, incy, <double *>out, NULL)
        elif dst.tensor.dtype == c.QLIN_COMPLEX_F32:
            status = c.qlin_cdotu(
                handle.queue, n, <float complex *>p, incx, <float complex *>q, incy, <float complex *>out, NULL
            )
        else:
            status = c.qlin_zdotu(
                handle.queue, n, <double complex *>p, incx, <double complex *>q, incy, <double complex *>out, NULL
            )
    check(status)
    return result[()]


def iamax(x, queue=None):
    """The index of a vector's first NaN, or else of its first largest |re| + |im|; -1 if it is empty."""
    x = floating(x, "x", SCALARS, 1)
    cdef Handle handle = handle_of(queue)
    cdef View src
    cdef int64_t n = x.size, incx, index = -1
    src, incx = vector(x, x.dtype.type, forwards=True)
    cdef void *data = src.tensor.data
    with nogil:
        if src.tensor.dtype == c.QLIN_F32:
            status = c.qlin_isamax(handle.queue, n, <float *>data, incx, &index, NULL)
        elif src.tensor.dtype == c.QLIN_F64:
            status = c.qlin_idamax(handle.queue, n, <double *>data, incx, &index, NULL)
        elif src.tensor.dtype == c.QLIN_COMPLEX_F32:
            status = c.qlin_icamax(handle.queue, n, <float complex *>data, incx, &index, NULL)
        else:
            status = c.qlin_izamax(handle.queue, n, <double complex *>data, incx, &index, NULL)
    check(status)
    return index


cdef indexable(a):
    a = as_array(a, "a")
    # Objects need counting, and a record's gaps may be another view's fields.
    if a.dtype.kind not in "biufcmMSU":
        raise TypeError(f"a has dtype {a.dtype}, must hold booleans, numbers, times or fixed-width strings")
    if a.ndim > c.QLIN_MAX_NDIM:
        raise ValueError(f"a has {a.ndim} axes, must have at most {c.QLIN_MAX_NDIM}")
    return a


cdef integers(indices):
    indices = as_array(indices, "indices")
    if indices.size == 0:
        return indices.astype(np.intp)
    if indices.dtype.kind not in "iu":
        raise TypeError(f"indices has dtype {indices.dtype}, must hold integers")
    return np.asarray(indices, indices.dtype.type)


cdef tuple unravel(a, indices, mode):
    """An index for each axis, from indices into the flattened array."""
    indices = indices.astype(np.uint64 if indices.dtype.kind == "u" else np.int64)
    outside = indices[(indices < -a.size) | (indices >= a.size)]
    if mode == "raise" and outside.size:
        raise IndexError(f"index {outside[0]} is out of range for {a.size} elements")
    positions = np.clip(indices, 0, a.size - 1) if mode == "clip" else indices % a.size
    return np.unravel_index(positions.astype(np.intp), a.shape)


@cython.internal
cdef class Selection:
    """a[:, ..., :, indices], with `indices` at `axis`. None flattens `a`."""

    cdef tuple shape
    cdef View indexed
    cdef list views
    cdef const c.qlin_tensor *axes[c.QLIN_MAX_NDIM]
    cdef int32_t n_axes
    cdef uint32_t flags

    def __cinit__(self, a, indices, axis, mode):
        if mode not in MODES:
            raise ValueError(f"mode is {mode!r}, must be 'raise', 'wrap' or 'clip'")
        self.flags = MODES[mode]
        indices = [integers(indices)]
        if axis is None and a.ndim > 1 and not a.flags.c_contiguous:
            # Flattening would make a copy.
            indices, axis = [np.asarray(index) for index in unravel(a, indices[0], mode)], 0
        elif axis is None:
            a, axis = a.reshape(-1), 0
        axis = np.lib.array_utils.normalize_axis_index(axis, a.ndim)
        self.indexed = View(a, typed=False)
        self.views = [View(index) for index in indices]
        self.n_axes = axis
        for view in self.views:
            self.axes[self.n_axes] = &(<View>view).tensor
            self.n_axes += 1
        self.shape = a.shape[:axis] + indices[0].shape + a.shape[self.n_axes:]


def take(a, indices, axis=None, *, mode="raise", queue=None):
    """A new array of the elements at `indices` along `axis`, or of the flattened array, as numpy.take gives."""
    a = indexable(a)
    cdef Selection at = Selection(a, indices, axis, mode)
    cdef Handle handle = handle_of(queue)
    taken = np.empty(at.shape, a.dtype)
    cdef View dst = View(taken, typed=False)
    with nogil:
        status = c.qlin_index_get(handle.queue, &at.indexed.tensor, at.axes, at.n_axes, &dst.tensor, at.flags, NULL)
    check(status)
    return taken


def put(a, indices, values, axis=None, *, mode="raise", queue=None):
    """Sets the elements that take would give. `values` broadcast to them, and the last of duplicates wins.

    After an error, `a` is unchanged.
    """
    if not isinstance(a, np.ndarray):
        raise TypeError(f"a is a {type(a).__name__}, must be a NumPy array")
    a = indexable(a)
    if not a.flags.writeable:
        raise ValueError("a is read-only")
    cdef Handle handle = handle_of(queue)
    cdef Selection at = Selection(a, indices, axis, mode)
    cdef View src = View(as_array(values, "values", a.dtype), typed=False)
    with nogil:
        status = c.qlin_index_set(handle.queue, &at.indexed.tensor, at.axes, at.n_axes, &src.tensor, at.flags, NULL)
    check(status)


include "linalg.pxi"
