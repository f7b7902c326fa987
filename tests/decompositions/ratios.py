"""LAPACK's test ratios: errors in units of the precision, the size and the matrix's norm."""

import numpy as np

from ..against_numpy.harness import as_bytes
from .samples import adjoint, times_two_to, widened

# The stricter of LAPACK's own thresholds.
THRESHOLD = 30


def norms(matrices):
    return abs(matrices).sum(1).max(1, initial=0)


class Scale:
    """Brings each matrix of a batch near 1, exactly, so that the checks themselves cannot overflow."""

    def __init__(self, matrices):
        self.exponents = -np.frexp(abs(widened(matrices)).max((1, 2), initial=0))[1]
        # Below this, numbers are spaced no finer.
        self.floor = np.ldexp(float(np.finfo(matrices.dtype).tiny), self.exponents)
        self.matrices = self(matrices)
        self.norms = np.maximum(norms(self.matrices), self.floor)

    def __call__(self, values):
        return times_two_to(widened(values), self.exponents.reshape(-1, *[1] * (values.ndim - 1)))


class Judge:
    def __init__(self, setting, kinds, size):
        self.kinds, self.unit = np.array(kinds), size * float(np.finfo(setting.dtype).eps)

    def holds(self, what, truths):
        assert np.all(truths), f"{what}: {self.kinds[~truths].tolist()}"

    def is_small(self, what, errors, scales=1):
        ratios = (norms(errors) if errors.ndim == 3 else abs(errors).max(1)) / scales / self.unit
        self.holds(f"{what}, with ratios up to {ratios.max():.3g}", ratios < THRESHOLD)

    def is_orthonormal(self, what, columns):
        columns = widened(columns)
        self.is_small(f"{what}'s orthogonality", adjoint(columns) @ columns - np.eye(columns.shape[2]))


def same_bits(what, firsts, seconds):
    for index, (first, second) in enumerate(zip(firsts, seconds, strict=True)):
        assert np.array_equal(as_bytes(first), as_bytes(second)), f"{what} changes output {index}"


def is_independent(setting, run, inputs, outputs):
    """Of position and neighbours, and up to order 32 of the batch's size. `run` maps inputs to outputs."""
    count, *shape = inputs[0].shape
    choices = {"another position": setting.rng.permutation(count)}
    if max(shape) <= 32:
        many = 100 + 40_000 // max(shape) ** 2
        choices |= {"being alone": [count // 2], "a larger batch": setting.rng.integers(count, size=many)}
    setting.drops_batch_suffix = True
    if setting.device.is_gpu and max(shape) <= 64:
        copies_agree(setting, run, inputs)
    for what, chosen in choices.items():
        same_bits(what, run(*(batch[chosen] for batch in inputs)), [batch[chosen] for batch in outputs])


def copies_agree(setting, run, inputs):
    """Only a long batch gives a GPU's groups all the matrices that they can hold."""
    count, *shape = inputs[0].shape
    chosen = np.r_[:count, setting.rng.integers(count, size=(1 << 15) // max(shape))]
    outputs = run(*(batch[chosen] for batch in inputs))
    same_bits("a place in a long batch", outputs, [batch[chosen] for batch in outputs])
