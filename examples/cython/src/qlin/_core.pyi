from typing import Any, Literal, SupportsIndex, TypeAlias, TypeVar, final, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Device: TypeAlias = Queue | str | None
_Mode: TypeAlias = Literal["raise", "wrap", "clip"]
_Triangle: TypeAlias = Literal["L", "U"]
_Array: TypeAlias = NDArray[Any]
_Reals: TypeAlias = NDArray[np.floating[Any]]
_Real = TypeVar("_Real", bound=np.float32 | np.float64)
_Scalar = TypeVar("_Scalar", bound=np.float32 | np.float64 | np.complex64 | np.complex128)
_Item = TypeVar("_Item", bound=np.generic)

__version__: str

class Error(RuntimeError): ...

@final
class Queue:
    def __new__(cls, selector: str | None = None) -> Queue: ...
    @property
    def name(self) -> str: ...
    @property
    def selector(self) -> str: ...
    def close(self) -> None: ...
    def __enter__(self) -> Queue: ...
    def __exit__(self, *exception: object) -> None: ...

@overload
def columnwise_total(mat: NDArray[_Real], queue: _Device = None) -> NDArray[_Real]: ...
@overload
def columnwise_total(mat: ArrayLike, queue: _Device = None) -> NDArray[Any]: ...
@overload
def dot(x: NDArray[_Scalar], y: NDArray[_Scalar], queue: _Device = None) -> _Scalar: ...
@overload
def dot(x: ArrayLike, y: ArrayLike, queue: _Device = None) -> Any: ...
def iamax(x: ArrayLike, queue: _Device = None) -> int: ...
@overload
def take(
    a: NDArray[_Item],
    indices: ArrayLike,
    axis: SupportsIndex | None = None,
    *,
    mode: _Mode = "raise",
    queue: _Device = None,
) -> NDArray[_Item]: ...
@overload
def take(
    a: ArrayLike,
    indices: ArrayLike,
    axis: SupportsIndex | None = None,
    *,
    mode: _Mode = "raise",
    queue: _Device = None,
) -> NDArray[Any]: ...
def put(
    a: NDArray[Any],
    indices: ArrayLike,
    values: ArrayLike,
    axis: SupportsIndex | None = None,
    *,
    mode: _Mode = "raise",
    queue: _Device = None,
) -> None: ...
@overload
def solve(a: NDArray[_Scalar], b: NDArray[_Scalar], queue: _Device = None) -> NDArray[_Scalar]: ...
@overload
def solve(a: ArrayLike, b: ArrayLike, queue: _Device = None) -> NDArray[Any]: ...
def eigh(a: ArrayLike, UPLO: _Triangle = "L", *, queue: _Device = None) -> tuple[_Reals, _Array]: ...
def eigvalsh(a: ArrayLike, UPLO: _Triangle = "L", *, queue: _Device = None) -> _Reals: ...
@overload
def svd(
    a: ArrayLike, full_matrices: bool = True, compute_uv: Literal[True] = True, *, queue: _Device = None
) -> tuple[_Array, _Reals, _Array]: ...
@overload
def svd(
    a: ArrayLike, full_matrices: bool, compute_uv: Literal[False], *, queue: _Device = None
) -> _Reals: ...
@overload
def svd(
    a: ArrayLike, full_matrices: bool = True, *, compute_uv: Literal[False], queue: _Device = None
) -> _Reals: ...
@overload
def qr(
    a: ArrayLike, mode: Literal["reduced", "complete"] = "reduced", *, queue: _Device = None
) -> tuple[_Array, _Array]: ...
@overload
def qr(a: ArrayLike, mode: Literal["r"], *, queue: _Device = None) -> _Array: ...
def lstsq(
    a: ArrayLike, b: ArrayLike, rcond: float | None = None, *, queue: _Device = None
) -> tuple[_Array, _Reals, Any, _Reals]: ...
