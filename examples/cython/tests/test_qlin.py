"""Tests the installed package against NumPy, on the device that QLIN_DEVICE names."""

import importlib.metadata
import os
import sys
import threading
import time
import unittest
from pathlib import Path

import numpy as np
import qlin
from numpy.testing import assert_allclose, assert_array_equal

REALS = (np.float32, np.float64)
SCALARS = (*REALS, np.complex64, np.complex128)
DEVICE = os.environ.get("QLIN_DEVICE", "")
rng = np.random.default_rng(1)


def random(shape, dtype):
    values = rng.standard_normal(shape)
    return (values + 1j * rng.standard_normal(shape) if np.dtype(dtype).kind == "c" else values).astype(dtype)


def writable_layouts(a):
    """Arrays that equal `a`, each in memory of its own."""

    def filled(view):
        view[...] = a
        return view

    def field(padding):
        return np.zeros(a.shape, [("value", a.dtype), ("padding", f"V{padding}")])["value"]

    yield a.copy()
    yield a.copy("F")
    yield filled(np.zeros([2 * n for n in a.shape], a.dtype)[(slice(1, None, 2),) * a.ndim])
    yield filled(np.flip(np.zeros_like(a)))
    yield filled(np.zeros(a.nbytes + 1, np.uint8)[1:].view(a.dtype).reshape(a.shape))
    yield filled(field(1))
    # Aligned, but a complex number's stride is not a whole number of elements.
    yield filled(field(a.dtype.alignment))
    yield a.astype(a.dtype.newbyteorder())


def layouts(a):
    yield from writable_layouts(a)
    yield np.frombuffer(a.tobytes(), a.dtype).reshape(a.shape)


def assert_same(found, expected):
    assert_array_equal(found, expected, strict=True)


class Reductions(unittest.TestCase):
    def test_column_totals_have_the_same_bits_in_every_layout(self):
        for dtype in REALS:
            mat = random((1001, 7), dtype)
            totals = qlin.columnwise_total(mat)
            self.assertEqual(totals.dtype, dtype)
            assert_allclose(totals, mat.sum(0, np.longdouble), rtol=0, atol=200 * np.finfo(dtype).eps)
            for layout in layouts(mat):
                assert_same(qlin.columnwise_total(layout), totals)

    def test_column_totals_of_odd_matrices(self):
        assert_same(qlin.columnwise_total(np.ones((0, 3))), np.zeros(3))
        assert_same(qlin.columnwise_total(np.ones((3, 0))), np.zeros(0))
        assert_same(qlin.columnwise_total(np.broadcast_to([1.0, 2.0], (5, 2))), np.array([5.0, 10.0]))
        assert_same(qlin.columnwise_total([[1.0, 2.0], [3.0, 4.0]]), np.array([4.0, 6.0]))

    def test_dot_and_iamax_in_every_layout(self):
        for dtype in SCALARS:
            x, y = random(1001, dtype), random(1001, dtype)
            dot = qlin.dot(x, y)
            self.assertIs(type(dot), dtype)
            assert_allclose(dot, x.astype(np.clongdouble) @ y, rtol=0, atol=200 * np.finfo(dtype).eps)
            for layout in layouts(x):
                self.assertEqual(qlin.dot(layout, y), dot)
                self.assertEqual(qlin.iamax(layout), np.argmax(abs(x.real) + abs(x.imag)))
            for layout in layouts(y):
                self.assertEqual(qlin.dot(x, layout), dot)

    def test_dot_and_iamax_of_odd_vectors(self):
        self.assertEqual(qlin.dot(np.ones(0), np.ones(0)), 0)
        self.assertEqual(qlin.dot(np.broadcast_to(2.0, 3), [1.0, 2.0, 3.0]), 12)
        assert_same(qlin.dot(np.float64([2]), np.complex64([1j])), np.complex128(2j))
        self.assertEqual(qlin.iamax(np.ones(0)), -1)
        self.assertEqual(qlin.iamax(np.broadcast_to(2.0, 3)), 0)
        self.assertEqual(qlin.iamax(np.array([6.0, 1, -6, 2])[::-1]), 1)
        self.assertEqual(qlin.iamax([np.inf, np.nan, np.nan]), 1)

    def test_other_dtypes_and_shapes_are_refused(self):
        for dtype in (bool, np.int32, np.float16, np.longdouble, np.complex64, object, "U1", "m8[s]"):
            with self.assertRaisesRegex(TypeError, "mat has dtype .*, must be float32 or float64"):
                qlin.columnwise_total(np.zeros((2, 2), dtype))
        self.assertRaisesRegex(TypeError, "masked", qlin.columnwise_total, np.ma.masked_all((2, 2)))
        self.assertRaisesRegex(ValueError, r"shape \(3,\)", qlin.columnwise_total, np.ones(3))
        self.assertRaisesRegex(TypeError, "y has dtype int64", qlin.dot, [1.0], [1])
        self.assertRaisesRegex(ValueError, "x has 2 elements and y has 3", qlin.dot, np.ones(2), np.ones(3))
        self.assertRaisesRegex(ValueError, "1-dimensional", qlin.iamax, np.ones((2, 2)))


class Indexing(unittest.TestCase):
    def test_take_and_put_in_every_layout(self):
        a, indices = random((4, 5, 6), np.float32), np.array([[3, -1], [0, 3]])
        for axis in (None, 0, 1, -1):
            values = random(np.take(a, indices, axis).shape, a.dtype)
            expected = a.copy()
            if axis is None:
                expected.put(indices, values)
            else:
                expected[(slice(None),) * (axis % 3) + (indices,)] = values
            for layout in layouts(a):
                assert_same(qlin.take(layout, indices, axis), np.take(layout, indices, axis))
            for layout in layouts(indices):
                assert_same(qlin.take(a, layout, axis), np.take(a, indices, axis))
            for layout in writable_layouts(a):
                qlin.put(layout, indices, values, axis)
                assert_array_equal(layout, expected)
            for layout in layouts(values):
                found = a.copy()
                qlin.put(found, indices, layout, axis)
                assert_same(found, expected)

    def test_dtypes_and_modes(self):
        for dtype in (bool, np.int8, np.float16, np.complex128, np.longdouble, "U3", "S5", "M8[s]"):
            a = np.arange(5).astype(dtype)
            assert_same(qlin.take(a, [4, 0]), a[[4, 0]])
            qlin.put(a, [0, 1], a[3:])
            assert_same(a, np.array([3, 4, 2, 3, 4]).astype(dtype))
        a = np.arange(300)
        for dtype in np.typecodes["AllInteger"]:
            assert_same(qlin.take(a, np.array([127, 0], dtype)), a[[127, 0]])
        for mode in ("wrap", "clip"):
            assert_same(qlin.take(a, [-301, -1, 999], mode=mode), np.take(a, [-301, -1, 999], mode=mode))

    def test_flat_indices_do_not_touch_the_rest_of_a_strided_array(self):
        vast = np.broadcast_to(np.arange(7, dtype=np.int8), (1 << 50, 7))
        assert qlin.take(vast, [-1, 7 << 49, 10]).tolist() == [6, 0, 3]
        assert qlin.take(vast, np.uint8(9)) == 2
        assert qlin.take(vast, [-1, vast.size + 1], mode="wrap").tolist() == [6, 1]
        assert qlin.take(vast, [-1, vast.size + 1], mode="clip").tolist() == [0, 6]
        for index in (vast.size, -vast.size - 1, np.uint64(2**64 - 1)):
            self.assertRaises(IndexError, qlin.take, vast, index)

    def test_odd_selections(self):
        a = np.arange(4.0)
        assert_same(qlin.take(a, []), np.zeros(0))
        assert_same(qlin.take(a, 2), np.array(2.0))
        assert_same(qlin.take(np.array(7.0), [0, 0]), np.array([7.0, 7.0]))
        qlin.put(a, [], [])
        qlin.put(a, [1, 2, 3], a[:3])
        assert_same(a, np.array([0.0, 0, 1, 2]))
        qlin.put(a, [0, 2], 9)
        assert_same(a, np.array([9.0, 0, 9, 2]))
        transposed = a.reshape(2, 2).T
        qlin.put(transposed, [], [])
        qlin.put(transposed, 5, 7, mode="wrap")
        assert_same(a, np.array([9.0, 0, 7, 2]))

    def test_a_refused_put_changes_nothing(self):
        original = np.arange(6).reshape(2, 3)
        for a in writable_layouts(original):
            self.assertRaisesRegex(IndexError, "6", qlin.put, a, [0, 6], 9)
            self.assertRaises(IndexError, qlin.put, a, np.uint64([0, 2**64 - 1]), 9)
            self.assertRaises(ValueError, qlin.put, a, [0, 1, 2], [9, 9])
            self.assertRaises(OverflowError, qlin.put, a, [0], 2**70)
            assert_array_equal(a, original)
        windows = np.lib.stride_tricks.sliding_window_view(np.arange(4), 2, writeable=True)
        self.assertRaisesRegex(ValueError, "overlap", qlin.put, windows, [1], 9)
        self.assertRaisesRegex(ValueError, "read-only", qlin.put, np.frombuffer(bytes(8)), [0], 1)
        self.assertRaisesRegex(TypeError, "NumPy array", qlin.put, [1.0], [0], 1)

    def test_bad_selections_are_refused(self):
        a = np.ones((2, 3))
        self.assertRaises(IndexError, qlin.take, a, [2], 0)
        self.assertRaises(IndexError, qlin.take, np.ones(0), [0], mode="wrap")
        self.assertRaises(np.exceptions.AxisError, qlin.take, a, [0], 2)
        self.assertRaisesRegex(ValueError, "at most 32", qlin.take, np.ones((1,) * 40), [0], -1)
        self.assertRaisesRegex(ValueError, "mode", qlin.take, a, [0], mode="round")
        for indices in ([0.0], [True], [2**70]):
            self.assertRaisesRegex(TypeError, "integers", qlin.take, a, indices)
        for dtype in (object, np.dtypes.StringDType(), [("x", "f4")]):
            self.assertRaisesRegex(TypeError, "a has dtype", qlin.take, np.zeros(2, dtype), [0])


class Solves(unittest.TestCase):
    def test_every_dtype_and_layout(self):
        for dtype in SCALARS:
            a, b = random((5, 3, 3), dtype) + 9 * np.eye(3, dtype=dtype), random((5, 3, 1), dtype)
            x = qlin.solve(a, b)
            self.assertEqual(x.dtype, dtype)
            assert_allclose(a.astype(np.clongdouble) @ x, b, rtol=0, atol=20 * np.finfo(dtype).eps)
            for left, right in zip(layouts(a), layouts(b), strict=True):
                assert_same(qlin.solve(left, right), x)
                assert_array_equal(left, a)
                assert_array_equal(right, b)

    def test_shapes_are_numpys(self):
        for a_shape, b_shape in [
            ((3, 3), (3,)),
            ((4, 3, 3), (3,)),
            ((2, 1, 3, 3), (4, 3, 2)),
            ((0, 3, 3), (3, 1)),
            ((2, 3, 3), (3, 0)),
            ((2, 0, 0), (0,)),
        ]:
            a, b = random(a_shape, float) + 9 * np.eye(a_shape[-1]), random(b_shape, np.float32)
            assert_allclose(qlin.solve(a, b), np.linalg.solve(a, b), rtol=0, atol=1e-15, strict=True)

    def test_failures(self):
        singular = np.array([np.eye(3), np.ones((3, 3))])
        self.assertRaisesRegex(np.linalg.LinAlgError, "matrix 1", qlin.solve, singular, np.ones(3))
        for a_shape, b_shape in [
            ((3,), (3,)),
            ((2, 3), (2,)),
            ((3, 3), (2,)),
            ((3, 3), ()),
            ((2, 3, 3), (4, 3, 1)),
        ]:
            self.assertRaisesRegex(ValueError, "shape", qlin.solve, np.ones(a_shape), np.ones(b_shape))


def assert_near(found, expected):
    """Of one shape and dtype, and equal to within rounding, for small matrices that are well conditioned."""
    scale = max(1, abs(expected).max(initial=0))
    assert_allclose(found, expected, rtol=0, atol=100 * scale * np.finfo(expected.dtype).eps, strict=True)


def assert_orthonormal_columns(q):
    gram = q.mT.conj() @ q
    assert_near(gram, np.broadcast_to(np.eye(q.shape[-1], dtype=q.dtype), gram.shape))


def matrices():
    """Of every dtype, tall and wide, with and without batch axes, and empty along each axis."""
    for dtype in SCALARS:
        for shape in [(3, 3), (2, 3, 5, 3), (4, 2, 5), (0, 3, 3), (2, 0, 3), (2, 3, 0), (2, 0, 0)]:
            yield random(shape, dtype) + 5 * np.eye(*shape[-2:], dtype=dtype)


class Decompositions(unittest.TestCase):
    def test_eigenproblems(self):
        for a in matrices():
            a = a[..., : min(a.shape[-2:]), : min(a.shape[-2:])]
            for triangle in "LU":
                expected, vectors = np.linalg.eigh(a, triangle)
                w, v = qlin.eigh(a, triangle)
                assert_near(w, expected)
                assert_near(qlin.eigvalsh(a, triangle), expected)
                assert_orthonormal_columns(v)
                hermitian = vectors * expected[..., None, :] @ vectors.mT.conj()
                assert_near(v * w[..., None, :] @ v.mT.conj(), hermitian)

    def test_svd(self):
        for a in matrices():
            k = min(a.shape[-2:])
            assert_near(qlin.svd(a, compute_uv=False), np.linalg.svd(a, compute_uv=False))
            for is_full in (False, True):
                (u, s, vh), expected = qlin.svd(a, is_full), np.linalg.svd(a, is_full)
                self.assertEqual((u.shape, vh.shape), (expected.U.shape, expected.Vh.shape))
                assert_near(s, expected.S)
                assert_near(u[..., :k] * s[..., None, :] @ vh[..., :k, :], a)
                assert_orthonormal_columns(u)
                assert_orthonormal_columns(vh.mT)

    def test_qr_has_numpys_signs(self):
        for a in matrices():
            assert_near(qlin.qr(a, "r"), np.linalg.qr(a, "r"))
            for mode in ("reduced", "complete"):
                for found, expected in zip(qlin.qr(a, mode), np.linalg.qr(a, mode), strict=True):
                    assert_near(found, expected)

    def assert_least_squares(self, a, b, rcond=None):
        x, residuals, rank, s = qlin.lstsq(a, b, rcond)
        self.assertEqual(x.shape, a.shape[:-2] + a.shape[-1:] + b.shape[1:])
        for at in np.ndindex(a.shape[:-2]):
            expected = np.linalg.lstsq(a[at], b, rcond)
            assert_near(x[at], expected[0])
            if np.all(rank == a.shape[-1]):
                assert_near(residuals[at], expected[1])
            else:
                self.assertEqual(residuals[at].shape, (0,))
            self.assertEqual(rank[at], expected[2])
            assert_near(s[at], expected[3])

    def test_least_squares(self):
        for a in matrices():
            for columns in [(), (2,), (0,)]:
                self.assert_least_squares(a, random(a.shape[-2:-1] + columns, a.dtype))
        x, *_ = qlin.lstsq(np.ones((2, 1), np.float32), [[[1.0], [5]], [[2], [8]]])
        assert_near(x, np.array([[[3.0]], [[5]]]))

    def test_least_squares_of_deficient_rank(self):
        for dtype in SCALARS:
            a = random((4, 5, 3), dtype) + 5 * np.eye(5, 3, dtype=dtype)
            a[1, :, 2], a[2, :, 0], a[3] = 2 * a[1, :, 0], 0, 0
            for each in (a, a.mT, a[1]):
                self.assert_least_squares(each, random(each.shape[-2], dtype), 1e-5)
        for rcond in (None, -1, 0.5):
            self.assert_least_squares(np.diag([1, 0.1, 1e-17]), np.ones(3), rcond)

    def test_every_layout_gives_the_same_bits_and_is_left_alone(self):
        a = random((2, 3, 3), np.complex64)
        for function in (qlin.eigh, qlin.svd, qlin.qr, lambda a: qlin.lstsq(a, a)):
            results = function(a)
            for layout in layouts(a):
                for found, expected in zip(function(layout), results, strict=True):
                    assert_same(found, expected)
                assert_array_equal(layout, a)

    def test_failures(self):
        spectral = (qlin.eigh, qlin.eigvalsh, qlin.svd, lambda a: qlin.lstsq(a, np.ones(2)))
        for function in spectral:
            a = np.array([np.eye(2), np.diag([1, np.nan])])
            self.assertRaisesRegex(np.linalg.LinAlgError, "matrix 1", function, a)
        for function in (*spectral, qlin.qr):
            self.assertRaisesRegex(ValueError, r"shape \(2,\)", function, np.ones(2))
            self.assertRaisesRegex(TypeError, "a has dtype int64", function, np.eye(2, dtype=int))
        self.assertRaisesRegex(ValueError, r"must be \(\.\.\., n, n\)", qlin.eigh, np.ones((2, 3)))
        self.assertRaisesRegex(ValueError, r"b \(3,\)", qlin.lstsq, np.ones((2, 3)), np.ones(3))
        self.assertRaisesRegex(ValueError, "UPLO", qlin.eigh, np.eye(2), "cpu")
        self.assertRaisesRegex(ValueError, "mode", qlin.qr, np.eye(2), "raw")


class Queues(unittest.TestCase):
    def test_a_queue_a_selector_or_none(self):
        with qlin.Queue(DEVICE) as queue:
            self.assertTrue(queue.name)
            self.assertEqual(qlin.Queue(queue.selector).selector, qlin.Queue().selector)
            for device in (queue, queue.selector, None):
                assert_same(qlin.columnwise_total(np.ones((3, 2)), device), np.full(2, 3.0))
        queue.close()
        self.assertRaisesRegex(ValueError, "closed", qlin.iamax, [1.0], queue)

    def test_bad_devices_are_refused(self):
        self.assertRaisesRegex(ValueError, "abacus", qlin.Queue, "abacus")
        self.assertRaisesRegex(ValueError, "null", qlin.Queue, "cpu\0gpu")
        self.assertRaisesRegex(qlin.Error, "native:99", qlin.iamax, [1.0], "native:99")
        for device in (0, b"cpu"):
            self.assertRaisesRegex(TypeError, "selector", qlin.iamax, [1.0], device)

    def test_another_thread_runs_during_a_call_and_may_close_its_queue(self):
        # Threads now switch only when one gives up the GIL, which the worker does nowhere but in qlin.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        mat, a = np.ones((1000, 1000)), np.eye(3)
        x, indices = mat.ravel(), np.zeros(100_000, int)
        for call, expected in [
            (lambda queue: qlin.columnwise_total(mat, queue), 1000),
            (lambda queue: qlin.dot(x, x, queue), x.size),
            (lambda queue: qlin.iamax(x, queue), 0),
            (lambda queue: qlin.take(x, indices, queue=queue), 1),
            (lambda queue: qlin.put(x, indices, 1.0, queue=queue), None),
            (lambda queue: qlin.solve(a, x[:3], queue), 1),
            (lambda queue: qlin.eigvalsh(a, queue=queue), 1),
            (lambda queue: qlin.svd(a, compute_uv=False, queue=queue), 1),
            (lambda queue: qlin.qr(a, "r", queue=queue), a),
        ]:
            queue, outcomes = qlin.Queue(DEVICE), []
            worker = threading.Thread(target=self.call_until_closed, args=(call, queue, outcomes))
            worker.start()
            queue.close()
            worker.join()
            self.assertEqual(str(outcomes.pop()), "the queue is closed")
            assert_array_equal(outcomes.pop(), expected)

    @staticmethod
    def call_until_closed(call, queue, outcomes):
        # One more call follows the deadline, since the first may spend that long compiling kernels.
        deadline, is_late = time.monotonic() + 60, False
        try:
            while not is_late:
                is_late = time.monotonic() > deadline
                outcomes[:] = [call(queue)]
        except ValueError as error:
            outcomes.append(error)


class Package(unittest.TestCase):
    def test_it_runs_the_library_that_it_carries(self):
        maps = Path("/proc/self/maps").read_text().splitlines()
        folders = {Path(line.split(maxsplit=5)[-1]).parent for line in maps if "libqlin" in line}
        self.assertEqual(folders, {Path(qlin.__file__).resolve().parent})
        self.assertEqual(qlin.__version__, importlib.metadata.version("qlin"))


if __name__ == "__main__":
    unittest.main()
