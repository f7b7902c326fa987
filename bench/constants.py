"""BLAS's type letters and CBLAS's enumerations, which qlin shares."""

from typing import Any

import numpy as np

DTYPES: dict[str, np.dtype[Any]] = {
    letter: np.dtype(code) for letter, code in zip("sdcz", "fdFD", strict=True)
}
ROW_MAJOR, COL_MAJOR = 101, 102
NO_TRANS, TRANS, CONJ_TRANS = 111, 112, 113
LOWER, NON_UNIT, LEFT = 122, 131, 141
MIB = 1 << 20
