"""qlin for NumPy arrays, on any OpenCL GPU or the CPU.

Each function takes a Queue, a selector such as "gpu,cpu", or None for the default device. It releases the GIL
while qlin works.
"""

from ._core import (
    Error,
    Queue,
    __version__,
    columnwise_total,
    dot,
    eigh,
    eigvalsh,
    iamax,
    lstsq,
    put,
    qr,
    solve,
    svd,
    take,
)

__all__ = [
    "Error",
    "Queue",
    "__version__",
    "columnwise_total",
    "dot",
    "eigh",
    "eigvalsh",
    "iamax",
    "lstsq",
    "put",
    "qr",
    "solve",
    "svd",
    "take",
]
