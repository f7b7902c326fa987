"""Empty operands, refused arguments, lent scratch, long batches on the host, and the number of threads."""

import ctypes
import os
import shutil
import tempfile
from unittest import mock

import numpy as np

from ..against_numpy.harness import INVALID_ARGUMENT, OK, Device
from . import qr, samples, spectral
from .operands import Operand
from .ratios import same_bits


def empty(setting):
    def zeros(*shape):
        return np.zeros(shape, setting.dtype)

    assert spectral.syevd(setting, True, spectral.LOWER, zeros(3, 0, 0))[-1].tolist() == [0, 0, 0]
    assert spectral.syevd(setting, True, spectral.LOWER, zeros(0, 4, 4))[-1].size == 0
    for m, n in [(5, 0), (0, 5)]:
        _, u, vt, info = spectral.gesvd(setting, spectral.FULL, zeros(2, m, n))
        assert np.all(u == np.eye(m)) and np.all(vt == np.eye(n)) and not info.any()
        assert qr.geqrf(setting, zeros(2, m, n))[1].shape == (2, 0)
        # With no equations the least X is 0. With no unknowns all of B is the residual.
        _, b, info = qr.gels(setting, qr.NO_TRANS, zeros(2, m, n), zeros(2, 5, 3) + 1)
        assert np.all(b == (n == 0)) and not info.any()
    a, _, info = qr.gels(setting, qr.NO_TRANS, zeros(2, 4, 3) + 1, zeros(2, 4, 0))
    assert np.all(a == 1) and not info.any()
    assert np.all(qr.orgqr(setting, zeros(2, 4, 3) + np.nan, zeros(2, 0))[0] == np.eye(4, 3))


def refused(setting):
    def kept(*shape, dtype=setting.dtype):
        return Operand(setting, np.ones((2, *shape), dtype), is_written=False)

    def values():
        return kept(3, dtype=setting.real)

    def overlapping():
        a = kept(3, 3)
        return spectral.THIN, 3, 3, a, values(), tuple(a.arguments(is_batch=True)), kept(3, 3), 0

    for routine, arguments, words in [
        ("syevd", (True, 0, 3, kept(3, 3), values(), 0), "uplo is 0"),
        ("syevd", (True, spectral.LOWER, -1, kept(3, 3), values(), 0), "n is -1"),
        ("syevd", (False, spectral.LOWER, 3, kept(3, 3), (0, 3), 0), "w is NULL"),
        ("gesvd", (3, 3, 3, kept(3, 3), values(), kept(3, 3), kept(3, 3), 0), "job is 3"),
        ("gesvd", (spectral.THIN, 3, 3, kept(3, 3), values(), (0, 3, 9), kept(3, 3), 0), "u is NULL"),
        ("gesvd", (spectral.FULL, 3, 3, kept(3, 3), values(), kept(3, 3), (0, 2, 9), 0), "ldvt is 2"),
        ("gesvd", overlapping(), "u overlaps a"),
        ("geqrf", (3, 3, kept(3, 3), (0, -1)), "stride_tau is -1"),
        ("orgqr", (2, 3, 2, kept(2, 3), kept(2)), "n is 3"),
        ("orgqr", (3, 2, 3, kept(3, 2), kept(3)), "k is 3"),
        ("gels", (0, 3, 3, 1, kept(3, 3), kept(3, 1), 0), "trans is 0"),
        ("gels", (qr.NO_TRANS, 3, 3, -2, kept(3, 3), kept(3, 1), 0), "nrhs is -2"),
    ]:
        status, _ = setting.status(routine, *arguments)
        assert status == INVALID_ARGUMENT and words in setting.message, (words, status, setting.message)


def every_routine(setting, count, m, n):
    """Each routine's name, the sizes that its scratch follows from, and a call on the same random data."""
    a, b = (samples.normal(setting, count, m, columns).astype(setting.dtype) for columns in (n, 5))
    tau = np.full((count, n), 1 / m, setting.dtype)
    return [
        ("syevd", (n, n), lambda: spectral.syevd(setting, True, spectral.UPPER, a[:, :n])),
        ("syevd", (n, n), lambda: spectral.syevd(setting, False, spectral.LOWER, a[:, :n])),
        ("gesvd", (m, n), lambda: spectral.gesvd(setting, spectral.FULL, a)),
        ("gesvd", (n, m), lambda: spectral.gesvd(setting, spectral.THIN, a.swapaxes(1, 2))),
        ("geqrf", (m, n), lambda: qr.geqrf(setting, a)),
        ("orgqr", (m, n), lambda: qr.orgqr(setting, a, tau)),
        ("gels", (m, n), lambda: qr.gels(setting, qr.NO_TRANS, a, b)),
    ]


def lent_scratch(setting):
    """A scratchpad of the stated size, full of NaN, changes no result and is not overrun."""
    device, setting.memories = setting.device, ["device"]
    for count, m, n in [(9, 4, 3), (5, 47, 33), (3, 100, 70)]:
        for routine, shape, run in every_routine(setting, count, m, n):
            expected, size, pad = run(), ctypes.c_size_t(), ctypes.c_void_p()
            name, sizes = f"{setting.name(routine)}_batch".encode(), map(ctypes.c_int64, (*shape, count))
            assert device.c.qlin_scratchpad_size(device.queue, name, *sizes, ctypes.byref(size)) == OK
            after = np.zeros(size.value + 256, np.uint8)
            padded = ctypes.c_size_t(after.size)
            assert device.c.qlin_alloc_scratchpad(device.queue, padded, ctypes.byref(pad)) == OK
            device.run("memset", pad, 255, padded)
            assert device.c.qlin_queue_set_scratchpad(device.queue, pad, size) == OK
            same_bits(f"{routine}'s scratchpad", run(), expected)
            device.run("memcpy", after.ctypes.data, pad, after.size)
            assert np.all(after[size.value :] == 255) and device.c.qlin_free(pad) == OK
            # A native call takes all its scratch from one place. c_tests/driver counts OpenCL's buffers.
            assert np.any(after != 255) or not device.is_native, f"{routine} bypassed its scratchpad"


def from_the_host(setting):
    for _, _, run in every_routine(setting, (3 << 20) // (9 * setting.dtype.itemsize), 4, 3):
        setting.memories = ["device"]
        expected = run()
        setting.memories = ["ordinary"]
        same_bits("ordinary memory", run(), expected)


def any_threads(setting):
    """On the native CPU. A library counts its threads once, so each count gets a copy of its own."""
    shapes = [(1, 300, 260), (1, 1100, 50), (21, 70, 66), (50, 40, 33), (5000, 4, 3)]
    calls = [call for shape in shapes for call in every_routine(setting, *shape)]
    library, expected = setting.device.c._name, None
    for threads in ("1", "3", "8"):
        with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, QLIN_NUM_THREADS=threads):
            setting.device = Device(shutil.copy(library, folder), "cpu")
            results = [run() for _, _, run in calls]
        expected = expected or results
        for (routine, shape, _), found, first in zip(calls, results, expected, strict=True):
            same_bits(f"{routine} of {shape} on {threads} threads", found, first)
