! qlin for Fortran 2018. Compile this file with your program, `use qlin`, and link with -lqlin.
! SPDX-License-Identifier: MIT OR Apache-2.0
! Generated from src/ffi and codegen/fortran; do not edit.

! Everything in qlin.h and qlin_opencl.h, which document it. Handles and an operation's arrays are
! addresses; an absent optional argument is NULL.
module qlin_c
    use, intrinsic :: iso_c_binding, only: c_bool, c_char, c_double, c_double_complex, c_float, &
            c_float_complex, c_int, c_int32_t, c_int64_t, c_null_ptr, c_ptr, c_size_t
    implicit none
    private :: c_bool, c_char, c_double, c_double_complex, c_float, &
            c_float_complex, c_int, c_int32_t, c_int64_t, c_null_ptr, c_ptr, c_size_t

    ! C's QLIN_VERSION, which Fortran could not tell from the function qlin_version.
    character(*), parameter :: QLIN_MODULE_VERSION = '0.4.1'

    ! qlin_status
    ! What a call returns. `qlin_last_error` has the details of a failure.
    integer(c_int32_t), parameter :: QLIN_OK = 0
    integer(c_int32_t), parameter :: QLIN_ERROR_INVALID_ARGUMENT = 1
    ! An operand reaches outside its allocation, or has been freed.
    integer(c_int32_t), parameter :: QLIN_ERROR_OUT_OF_BOUNDS = 2
    ! An index in the data is out of range.
    integer(c_int32_t), parameter :: QLIN_ERROR_INDEX_OUT_OF_RANGE = 3
    ! An operand is another device's memory.
    integer(c_int32_t), parameter :: QLIN_ERROR_WRONG_DEVICE = 4
    integer(c_int32_t), parameter :: QLIN_ERROR_OUT_OF_MEMORY = 5
    ! No device matches the selector.
    integer(c_int32_t), parameter :: QLIN_ERROR_NO_DEVICE = 6
    ! The device lacks a feature, such as double precision.
    integer(c_int32_t), parameter :: QLIN_ERROR_UNSUPPORTED = 7
    ! The data has no answer, as with a singular matrix.
    integer(c_int32_t), parameter :: QLIN_ERROR_NUMERICAL = 8
    ! The driver or the device failed.
    integer(c_int32_t), parameter :: QLIN_ERROR_DEVICE = 9
    ! A fault in qlin.
    integer(c_int32_t), parameter :: QLIN_ERROR_INTERNAL = 10

    ! qlin_memory
    ! What a pointer points into.
    ! A live allocation of `qlin_malloc_device`.
    integer(c_int32_t), parameter :: QLIN_MEMORY_DEVICE = 0
    ! A live allocation of `qlin_malloc_host`.
    integer(c_int32_t), parameter :: QLIN_MEMORY_HOST = 1
    ! Anything else: ordinary memory, freed memory or NULL.
    integer(c_int32_t), parameter :: QLIN_MEMORY_UNKNOWN = 2

    ! qlin_backend
    ! What runs a device's work: qlin's own CPU code, or an OpenCL driver.
    integer(c_int32_t), parameter :: QLIN_BACKEND_NATIVE = 0
    integer(c_int32_t), parameter :: QLIN_BACKEND_OPENCL = 1

    ! qlin_device_type
    integer(c_int32_t), parameter :: QLIN_DEVICE_CPU = 0
    integer(c_int32_t), parameter :: QLIN_DEVICE_GPU = 1
    integer(c_int32_t), parameter :: QLIN_DEVICE_ACCELERATOR = 2

    ! qlin_layout
    ! Whether a matrix's rows or its columns are contiguous. This and the next four enums carry CBLAS's values.
    integer(c_int32_t), parameter :: QLIN_ROW_MAJOR = 101
    integer(c_int32_t), parameter :: QLIN_COL_MAJOR = 102

    ! qlin_transpose
    ! Whether op(A) is A, A^T or A^H.
    integer(c_int32_t), parameter :: QLIN_NO_TRANS = 111
    integer(c_int32_t), parameter :: QLIN_TRANS = 112
    integer(c_int32_t), parameter :: QLIN_CONJ_TRANS = 113

    ! qlin_uplo
    ! The triangle of a matrix that counts.
    integer(c_int32_t), parameter :: QLIN_UPPER = 121
    integer(c_int32_t), parameter :: QLIN_LOWER = 122

    ! qlin_diag
    ! Whether a triangular matrix's diagonal is as stored, or taken to be ones.
    integer(c_int32_t), parameter :: QLIN_NON_UNIT = 131
    integer(c_int32_t), parameter :: QLIN_UNIT = 132

    ! qlin_side
    ! The side of X on which the triangular matrix stands.
    integer(c_int32_t), parameter :: QLIN_LEFT = 141
    integer(c_int32_t), parameter :: QLIN_RIGHT = 142

    ! qlin_svd_job
    ! Which singular vectors of an m by n matrix to find.
    ! None: `u` and `vt` are ignored, with their leading dimensions and strides.
    integer(c_int32_t), parameter :: QLIN_SVD_VALUES = 0
    ! U is m by min(m, n), and VT is min(m, n) by n.
    integer(c_int32_t), parameter :: QLIN_SVD_THIN = 1
    ! U is m by m, and VT is n by n.
    integer(c_int32_t), parameter :: QLIN_SVD_FULL = 2

    ! An operation's dependencies and its event. Pass NULL for neither.
    type, bind(c) :: qlin_deps
        ! Start once these have ended. They may be of any queue or device; NULLs are skipped.
        type(c_ptr) :: after = c_null_ptr
        integer(c_size_t) :: n_after = 0
        ! If not NULL, receives the event of the whole operation, or NULL if the call fails.
        type(c_ptr) :: done = c_null_ptr
    end type

    ! A device's properties. The strings last as long as the process.
    type, bind(c) :: qlin_device_info
        type(c_ptr) :: name = c_null_ptr
        ! Selects exactly this device, in every process on this machine.
        type(c_ptr) :: selector = c_null_ptr
        ! The OpenCL platform and driver version, or the native instruction set.
        type(c_ptr) :: driver = c_null_ptr
        integer(c_int32_t) :: backend
        integer(c_int32_t) :: type
        logical(c_bool) :: has_doubles
        integer(c_size_t) :: memory_bytes = 0
        integer(c_size_t) :: max_allocation_bytes = 0
        ! Threads, on the native CPU.
        integer(c_int64_t) :: compute_units
    end type

    ! Count each operation's calls and work, for `qlin_counters_read`.
    integer(c_int32_t), parameter :: QLIN_INSTRUMENT_COUNTERS = 1

    ! Queues that are created from now on time their events, for `qlin_event_times`.
    integer(c_int32_t), parameter :: QLIN_INSTRUMENT_TIMES = 2

    ! Totals over calls. They follow from the arguments, so every device gives the same. None is
    ! negative, and each stops at `INT64_MAX`.
    type, bind(c) :: qlin_counters
        integer(c_int64_t) :: calls
        ! The lengths of vectors, and the sizes of matrices, tensors and selections.
        integer(c_int64_t) :: elements
        ! Real additions and multiplications; a division or a comparison counts as one of them.
        integer(c_int64_t) :: flops
        ! With each input read once, and each output written once.
        integer(c_int64_t) :: bytes
    end type

    ! The most axes that a tensor may have.
    integer(c_int32_t), parameter :: QLIN_MAX_NDIM = 32

    ! As `n_axes` of `qlin_reduce`: every axis.
    integer(c_int32_t), parameter :: QLIN_ALL_AXES = -1

    ! An indexing flag: an index is taken modulo the axis's size.
    integer(c_int32_t), parameter :: QLIN_INDEX_WRAP = 1

    ! An indexing flag: an index is limited to 0 .. size - 1, so a negative one means 0.
    integer(c_int32_t), parameter :: QLIN_INDEX_CLIP = 2

    ! An indexing flag: a promise that no element is selected twice, which makes set and add faster. If it
    ! is false, only the duplicated elements are unspecified.
    integer(c_int32_t), parameter :: QLIN_INDEX_UNIQUE = 4

    ! qlin_dtype
    ! The type of a tensor's elements.
    ! One byte; any non-zero value is true.
    integer(c_int32_t), parameter :: QLIN_BOOL = 0
    integer(c_int32_t), parameter :: QLIN_I8 = 1
    integer(c_int32_t), parameter :: QLIN_I16 = 2
    integer(c_int32_t), parameter :: QLIN_I32 = 3
    integer(c_int32_t), parameter :: QLIN_I64 = 4
    integer(c_int32_t), parameter :: QLIN_U8 = 5
    integer(c_int32_t), parameter :: QLIN_U16 = 6
    integer(c_int32_t), parameter :: QLIN_U32 = 7
    integer(c_int32_t), parameter :: QLIN_U64 = 8
    integer(c_int32_t), parameter :: QLIN_F16 = 9
    integer(c_int32_t), parameter :: QLIN_F32 = 10
    integer(c_int32_t), parameter :: QLIN_F64 = 11
    integer(c_int32_t), parameter :: QLIN_COMPLEX_F32 = 12
    integer(c_int32_t), parameter :: QLIN_COMPLEX_F64 = 13
    ! Opaque records of `item_size` bytes, which can be indexed and copied.
    integer(c_int32_t), parameter :: QLIN_BYTES = 14

    ! A strided view of device, pinned or ordinary memory. The struct, its shape and its strides are
    ! host memory, and are read before the call returns.
    type, bind(c) :: qlin_tensor
        ! The element at index 0, ..., 0.
        type(c_ptr) :: data = c_null_ptr
        integer(c_int32_t) :: dtype
        ! From 0 to `QLIN_MAX_NDIM`.
        integer(c_int32_t) :: ndim
        type(c_ptr) :: shape = c_null_ptr
        ! In bytes, of any sign or alignment; an input's may be 0. NULL means C-contiguous.
        type(c_ptr) :: strides = c_null_ptr
        ! Read only for `QLIN_BYTES`.
        integer(c_size_t) :: item_size = 0
    end type

    ! qlin_reduce_op
    ! What `qlin_reduce` finds. The result's dtype is NumPy's. NaN is the minimum and the maximum, and
    ! the first of equals wins.
    ! Booleans and signed integers give `QLIN_I64`, and unsigned ones `QLIN_U64`.
    integer(c_int32_t), parameter :: QLIN_REDUCE_SUM = 0
    ! The dtype is the sum's.
    integer(c_int32_t), parameter :: QLIN_REDUCE_PROD = 1
    ! Booleans and integers give `QLIN_F64`.
    integer(c_int32_t), parameter :: QLIN_REDUCE_MEAN = 2
    integer(c_int32_t), parameter :: QLIN_REDUCE_MIN = 3
    integer(c_int32_t), parameter :: QLIN_REDUCE_MAX = 4
    ! Gives `QLIN_I64`: the index among the reduced axes, flattened in C order.
    integer(c_int32_t), parameter :: QLIN_REDUCE_ARGMIN = 5
    ! Likewise.
    integer(c_int32_t), parameter :: QLIN_REDUCE_ARGMAX = 6
    ! Gives `QLIN_BOOL`.
    integer(c_int32_t), parameter :: QLIN_REDUCE_ANY = 7
    ! Likewise.
    integer(c_int32_t), parameter :: QLIN_REDUCE_ALL = 8

    ! qlin_map_op
    ! The inputs are called a, b and c, in order. Integers wrap. On booleans, add and max are OR, and
    ! multiply and min are AND.
    integer(c_int32_t), parameter :: QLIN_MAP_ADD = 0
    integer(c_int32_t), parameter :: QLIN_MAP_SUBTRACT = 1
    integer(c_int32_t), parameter :: QLIN_MAP_MULTIPLY = 2
    ! Of floats or complex numbers.
    integer(c_int32_t), parameter :: QLIN_MAP_DIVIDE = 3
    ! a * b + c, with one rounding for `QLIN_F32` and `QLIN_F64`.
    integer(c_int32_t), parameter :: QLIN_MAP_FMA = 4
    ! NaN if either is.
    integer(c_int32_t), parameter :: QLIN_MAP_MIN = 5
    ! Likewise.
    integer(c_int32_t), parameter :: QLIN_MAP_MAX = 6
    integer(c_int32_t), parameter :: QLIN_MAP_NEGATE = 7
    ! Of a complex number, it is real.
    integer(c_int32_t), parameter :: QLIN_MAP_ABS = 8
    ! Of floats or complex numbers.
    integer(c_int32_t), parameter :: QLIN_MAP_SQRT = 9
    ! The magnitude of a with the sign of b, of floats.
    integer(c_int32_t), parameter :: QLIN_MAP_COPYSIGN = 10
    ! This and the five other comparisons give `QLIN_BOOL`.
    integer(c_int32_t), parameter :: QLIN_MAP_EQUAL = 11
    integer(c_int32_t), parameter :: QLIN_MAP_NOT_EQUAL = 12
    integer(c_int32_t), parameter :: QLIN_MAP_LESS = 13
    integer(c_int32_t), parameter :: QLIN_MAP_LESS_EQUAL = 14
    integer(c_int32_t), parameter :: QLIN_MAP_GREATER = 15
    integer(c_int32_t), parameter :: QLIN_MAP_GREATER_EQUAL = 16
    ! a ? b : c, where a alone is `QLIN_BOOL`.
    integer(c_int32_t), parameter :: QLIN_MAP_WHERE = 17

    interface
        function qlin_spotrf(queue, layout, uplo, n, a, lda, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_spotrf
        end function

        function qlin_dpotrf(queue, layout, uplo, n, a, lda, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dpotrf
        end function

        function qlin_cpotrf(queue, layout, uplo, n, a, lda, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cpotrf
        end function

        function qlin_zpotrf(queue, layout, uplo, n, a, lda, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zpotrf
        end function

        function qlin_spotrf_batch(queue, layout, uplo, n, a, lda, stride_a, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_spotrf_batch
        end function

        function qlin_dpotrf_batch(queue, layout, uplo, n, a, lda, stride_a, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dpotrf_batch
        end function

        function qlin_cpotrf_batch(queue, layout, uplo, n, a, lda, stride_a, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cpotrf_batch
        end function

        function qlin_zpotrf_batch(queue, layout, uplo, n, a, lda, stride_a, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zpotrf_batch
        end function

        function qlin_spotrs(queue, layout, uplo, n, nrhs, a, lda, b, ldb, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_spotrs
        end function

        function qlin_dpotrs(queue, layout, uplo, n, nrhs, a, lda, b, ldb, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dpotrs
        end function

        function qlin_cpotrs(queue, layout, uplo, n, nrhs, a, lda, b, ldb, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cpotrs
        end function

        function qlin_zpotrs(queue, layout, uplo, n, nrhs, a, lda, b, ldb, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zpotrs
        end function

        function qlin_spotrs_batch(queue, layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_spotrs_batch
        end function

        function qlin_dpotrs_batch(queue, layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dpotrs_batch
        end function

        function qlin_cpotrs_batch(queue, layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cpotrs_batch
        end function

        function qlin_zpotrs_batch(queue, layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zpotrs_batch
        end function

        function qlin_sposv(queue, layout, uplo, n, nrhs, a, lda, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sposv
        end function

        function qlin_dposv(queue, layout, uplo, n, nrhs, a, lda, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dposv
        end function

        function qlin_cposv(queue, layout, uplo, n, nrhs, a, lda, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cposv
        end function

        function qlin_zposv(queue, layout, uplo, n, nrhs, a, lda, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zposv
        end function

        function qlin_sposv_batch(queue, layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sposv_batch
        end function

        function qlin_dposv_batch(queue, layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dposv_batch
        end function

        function qlin_cposv_batch(queue, layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cposv_batch
        end function

        function qlin_zposv_batch(queue, layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zposv_batch
        end function

        function qlin_device_count(count) bind(c)
            import
            integer(c_int64_t), intent(out) :: count
            integer(c_int32_t) :: qlin_device_count
        end function

        function qlin_device_get_info(index, info) bind(c)
            import
            integer(c_int64_t), value :: index
            type(qlin_device_info), intent(out) :: info
            integer(c_int32_t) :: qlin_device_get_info
        end function

        function qlin_queue_get_device_info(queue, info) bind(c)
            import
            type(c_ptr), value :: queue
            type(qlin_device_info), intent(out) :: info
            integer(c_int32_t) :: qlin_queue_get_device_info
        end function

        function qlin_why_no_gpu(reason) bind(c)
            import
            type(c_ptr), intent(out) :: reason
            integer(c_int32_t) :: qlin_why_no_gpu
        end function

        function qlin_instrument(flags) bind(c)
            import
            integer(c_int32_t), value :: flags
            integer(c_int32_t) :: qlin_instrument
        end function

        function qlin_operation_name(index) bind(c)
            import
            integer(c_int64_t), value :: index
            type(c_ptr) :: qlin_operation_name
        end function

        function qlin_counters_read(routine, counters) bind(c)
            import
            character(kind=c_char), intent(in), optional :: routine(*)
            type(qlin_counters), intent(out) :: counters
            integer(c_int32_t) :: qlin_counters_read
        end function

        function qlin_counters_reset() bind(c)
            import
            integer(c_int32_t) :: qlin_counters_reset
        end function

        function qlin_event_times(event, start_ns, end_ns) bind(c)
            import
            type(c_ptr), value :: event
            integer(c_int64_t), intent(out) :: start_ns, end_ns
            integer(c_int32_t) :: qlin_event_times
        end function

        function qlin_version() bind(c)
            import
            type(c_ptr) :: qlin_version
        end function

        function qlin_status_string(status) bind(c)
            import
            integer(c_int32_t), value :: status
            type(c_ptr) :: qlin_status_string
        end function

        function qlin_last_error() bind(c)
            import
            type(c_ptr) :: qlin_last_error
        end function

        function qlin_sgetrf(queue, layout, m, n, a, lda, ipiv, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgetrf
        end function

        function qlin_dgetrf(queue, layout, m, n, a, lda, ipiv, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgetrf
        end function

        function qlin_cgetrf(queue, layout, m, n, a, lda, ipiv, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgetrf
        end function

        function qlin_zgetrf(queue, layout, m, n, a, lda, ipiv, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgetrf
        end function

        function qlin_sgetrf_batch(queue, layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgetrf_batch
        end function

        function qlin_dgetrf_batch(queue, layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgetrf_batch
        end function

        function qlin_cgetrf_batch(queue, layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgetrf_batch
        end function

        function qlin_zgetrf_batch(queue, layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgetrf_batch
        end function

        function qlin_sgetrs(queue, layout, trans, n, nrhs, a, lda, ipiv, b, ldb, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgetrs
        end function

        function qlin_dgetrs(queue, layout, trans, n, nrhs, a, lda, ipiv, b, ldb, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgetrs
        end function

        function qlin_cgetrs(queue, layout, trans, n, nrhs, a, lda, ipiv, b, ldb, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgetrs
        end function

        function qlin_zgetrs(queue, layout, trans, n, nrhs, a, lda, ipiv, b, ldb, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgetrs
        end function

        function qlin_sgetrs_batch(queue, layout, trans, n, nrhs, a, lda, stride_a, ipiv, &
                stride_ipiv, b, ldb, stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgetrs_batch
        end function

        function qlin_dgetrs_batch(queue, layout, trans, n, nrhs, a, lda, stride_a, ipiv, &
                stride_ipiv, b, ldb, stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgetrs_batch
        end function

        function qlin_cgetrs_batch(queue, layout, trans, n, nrhs, a, lda, stride_a, ipiv, &
                stride_ipiv, b, ldb, stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgetrs_batch
        end function

        function qlin_zgetrs_batch(queue, layout, trans, n, nrhs, a, lda, stride_a, ipiv, &
                stride_ipiv, b, ldb, stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgetrs_batch
        end function

        function qlin_sgesv(queue, layout, n, nrhs, a, lda, ipiv, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgesv
        end function

        function qlin_dgesv(queue, layout, n, nrhs, a, lda, ipiv, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgesv
        end function

        function qlin_cgesv(queue, layout, n, nrhs, a, lda, ipiv, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgesv
        end function

        function qlin_zgesv(queue, layout, n, nrhs, a, lda, ipiv, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgesv
        end function

        function qlin_sgesv_batch(queue, layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, &
                ldb, stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgesv_batch
        end function

        function qlin_dgesv_batch(queue, layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, &
                ldb, stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgesv_batch
        end function

        function qlin_cgesv_batch(queue, layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, &
                ldb, stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgesv_batch
        end function

        function qlin_zgesv_batch(queue, layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, &
                ldb, stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgesv_batch
        end function

        function qlin_sgetri(queue, layout, n, a, lda, ipiv, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgetri
        end function

        function qlin_dgetri(queue, layout, n, a, lda, ipiv, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgetri
        end function

        function qlin_cgetri(queue, layout, n, a, lda, ipiv, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgetri
        end function

        function qlin_zgetri(queue, layout, n, a, lda, ipiv, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgetri
        end function

        function qlin_sgetri_batch(queue, layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgetri_batch
        end function

        function qlin_dgetri_batch(queue, layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgetri_batch
        end function

        function qlin_cgetri_batch(queue, layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgetri_batch
        end function

        function qlin_zgetri_batch(queue, layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgetri_batch
        end function

        function qlin_sgedet(queue, layout, n, a, lda, ipiv, sign, log_abs, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, sign, log_abs
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgedet
        end function

        function qlin_dgedet(queue, layout, n, a, lda, ipiv, sign, log_abs, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, sign, log_abs
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgedet
        end function

        function qlin_cgedet(queue, layout, n, a, lda, ipiv, sign, log_abs, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, sign, log_abs
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgedet
        end function

        function qlin_zgedet(queue, layout, n, a, lda, ipiv, sign, log_abs, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: ipiv, sign, log_abs
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgedet
        end function

        function qlin_sgedet_batch(queue, layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, &
                log_abs, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: sign, log_abs
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgedet_batch
        end function

        function qlin_dgedet_batch(queue, layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, &
                log_abs, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: sign, log_abs
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgedet_batch
        end function

        function qlin_cgedet_batch(queue, layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, &
                log_abs, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: sign, log_abs
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgedet_batch
        end function

        function qlin_zgedet_batch(queue, layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, &
                log_abs, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: ipiv
            integer(c_int64_t), value :: stride_ipiv
            type(c_ptr), value :: sign, log_abs
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgedet_batch
        end function

        function qlin_sgemv(queue, layout, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n
            real(c_float), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            real(c_float), value :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgemv
        end function

        function qlin_dgemv(queue, layout, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n
            real(c_double), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            real(c_double), value :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgemv
        end function

        function qlin_cgemv(queue, layout, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            complex(c_float_complex), intent(in) :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgemv
        end function

        function qlin_zgemv(queue, layout, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            complex(c_double_complex), intent(in) :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgemv
        end function

        function qlin_sgemv_batch(queue, layout, trans, m, n, alpha, a, lda, stride_a, x, incx, &
                stride_x, beta, y, incy, stride_y, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n
            real(c_float), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx, stride_x
            real(c_float), value :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy, stride_y, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgemv_batch
        end function

        function qlin_dgemv_batch(queue, layout, trans, m, n, alpha, a, lda, stride_a, x, incx, &
                stride_x, beta, y, incy, stride_y, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n
            real(c_double), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx, stride_x
            real(c_double), value :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy, stride_y, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgemv_batch
        end function

        function qlin_cgemv_batch(queue, layout, trans, m, n, alpha, a, lda, stride_a, x, incx, &
                stride_x, beta, y, incy, stride_y, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx, stride_x
            complex(c_float_complex), intent(in) :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy, stride_y, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgemv_batch
        end function

        function qlin_zgemv_batch(queue, layout, trans, m, n, alpha, a, lda, stride_a, x, incx, &
                stride_x, beta, y, incy, stride_y, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx, stride_x
            complex(c_double_complex), intent(in) :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy, stride_y, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgemv_batch
        end function

        function qlin_sger(queue, layout, m, n, alpha, x, incx, y, incy, a, lda, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            real(c_float), value :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sger
        end function

        function qlin_dger(queue, layout, m, n, alpha, x, incx, y, incy, a, lda, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            real(c_double), value :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dger
        end function

        function qlin_cgeru(queue, layout, m, n, alpha, x, incx, y, incy, a, lda, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgeru
        end function

        function qlin_zgeru(queue, layout, m, n, alpha, x, incx, y, incy, a, lda, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgeru
        end function

        function qlin_cgerc(queue, layout, m, n, alpha, x, incx, y, incy, a, lda, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgerc
        end function

        function qlin_zgerc(queue, layout, m, n, alpha, x, incx, y, incy, a, lda, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgerc
        end function

        function qlin_malloc_device(queue, bytes, ptr) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_size_t), value :: bytes
            type(c_ptr), intent(out) :: ptr
            integer(c_int32_t) :: qlin_malloc_device
        end function

        function qlin_malloc_host(queue, bytes, ptr) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_size_t), value :: bytes
            type(c_ptr), intent(out) :: ptr
            integer(c_int32_t) :: qlin_malloc_host
        end function

        function qlin_free(ptr) bind(c)
            import
            type(c_ptr), value :: ptr
            integer(c_int32_t) :: qlin_free
        end function

        function qlin_pointer_type(ptr, type) bind(c)
            import
            type(c_ptr), value :: ptr
            integer(c_int32_t), intent(out) :: type
            integer(c_int32_t) :: qlin_pointer_type
        end function

        function qlin_memcpy(queue, dst, src, bytes, deps) bind(c)
            import
            type(c_ptr), value :: queue, dst, src
            integer(c_size_t), value :: bytes
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_memcpy
        end function

        function qlin_memcpy_2d(queue, dst, dst_pitch, src, src_pitch, width, height, deps) bind(c)
            import
            type(c_ptr), value :: queue, dst
            integer(c_size_t), value :: dst_pitch
            type(c_ptr), value :: src
            integer(c_size_t), value :: src_pitch, width, height
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_memcpy_2d
        end function

        function qlin_memset(queue, dst, value, bytes, deps) bind(c)
            import
            type(c_ptr), value :: queue, dst
            integer(c_int), value :: value
            integer(c_size_t), value :: bytes
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_memset
        end function

        function qlin_queue_from_opencl(native, queue) bind(c)
            import
            type(c_ptr), value :: native
            type(c_ptr), intent(out) :: queue
            integer(c_int32_t) :: qlin_queue_from_opencl
        end function

        function qlin_queue_get_opencl(queue, native) bind(c)
            import
            type(c_ptr), value :: queue
            type(c_ptr), intent(out) :: native
            integer(c_int32_t) :: qlin_queue_get_opencl
        end function

        function qlin_import_opencl(queue, buffer, ptr) bind(c)
            import
            type(c_ptr), value :: queue, buffer
            type(c_ptr), intent(out) :: ptr
            integer(c_int32_t) :: qlin_import_opencl
        end function

        function qlin_pointer_get_opencl(ptr, buffer, offset) bind(c)
            import
            type(c_ptr), value :: ptr
            type(c_ptr), intent(out) :: buffer
            integer(c_size_t), intent(out) :: offset
            integer(c_int32_t) :: qlin_pointer_get_opencl
        end function

        function qlin_sgemm(queue, layout, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, &
                c, ldc, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, transa, transb
            integer(c_int64_t), value :: m, n, k
            real(c_float), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            real(c_float), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgemm
        end function

        function qlin_dgemm(queue, layout, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, &
                c, ldc, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, transa, transb
            integer(c_int64_t), value :: m, n, k
            real(c_double), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            real(c_double), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgemm
        end function

        function qlin_cgemm(queue, layout, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, &
                c, ldc, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, transa, transb
            integer(c_int64_t), value :: m, n, k
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            complex(c_float_complex), intent(in) :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgemm
        end function

        function qlin_zgemm(queue, layout, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, &
                c, ldc, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, transa, transb
            integer(c_int64_t), value :: m, n, k
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            complex(c_double_complex), intent(in) :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgemm
        end function

        function qlin_sgemm_batch(queue, layout, transa, transb, m, n, k, alpha, a, lda, stride_a, &
                b, ldb, stride_b, beta, c, ldc, stride_c, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, transa, transb
            integer(c_int64_t), value :: m, n, k
            real(c_float), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            real(c_float), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc, stride_c, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgemm_batch
        end function

        function qlin_dgemm_batch(queue, layout, transa, transb, m, n, k, alpha, a, lda, stride_a, &
                b, ldb, stride_b, beta, c, ldc, stride_c, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, transa, transb
            integer(c_int64_t), value :: m, n, k
            real(c_double), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            real(c_double), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc, stride_c, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgemm_batch
        end function

        function qlin_cgemm_batch(queue, layout, transa, transb, m, n, k, alpha, a, lda, stride_a, &
                b, ldb, stride_b, beta, c, ldc, stride_c, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, transa, transb
            integer(c_int64_t), value :: m, n, k
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            complex(c_float_complex), intent(in) :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc, stride_c, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgemm_batch
        end function

        function qlin_zgemm_batch(queue, layout, transa, transb, m, n, k, alpha, a, lda, stride_a, &
                b, ldb, stride_b, beta, c, ldc, stride_c, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, transa, transb
            integer(c_int64_t), value :: m, n, k
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            complex(c_double_complex), intent(in) :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc, stride_c, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgemm_batch
        end function

        function qlin_ssyrk(queue, layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            real(c_float), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            real(c_float), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_ssyrk
        end function

        function qlin_dsyrk(queue, layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            real(c_double), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            real(c_double), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dsyrk
        end function

        function qlin_csyrk(queue, layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            complex(c_float_complex), intent(in) :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_csyrk
        end function

        function qlin_zsyrk(queue, layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            complex(c_double_complex), intent(in) :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zsyrk
        end function

        function qlin_ssyrk_batch(queue, layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, &
                c, ldc, stride_c, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            real(c_float), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            real(c_float), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc, stride_c, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_ssyrk_batch
        end function

        function qlin_dsyrk_batch(queue, layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, &
                c, ldc, stride_c, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            real(c_double), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            real(c_double), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc, stride_c, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dsyrk_batch
        end function

        function qlin_csyrk_batch(queue, layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, &
                c, ldc, stride_c, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            complex(c_float_complex), intent(in) :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc, stride_c, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_csyrk_batch
        end function

        function qlin_zsyrk_batch(queue, layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, &
                c, ldc, stride_c, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            complex(c_double_complex), intent(in) :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc, stride_c, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zsyrk_batch
        end function

        function qlin_cherk(queue, layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            real(c_float), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            real(c_float), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cherk
        end function

        function qlin_zherk(queue, layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            real(c_double), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            real(c_double), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zherk
        end function

        function qlin_cherk_batch(queue, layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, &
                c, ldc, stride_c, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            real(c_float), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            real(c_float), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc, stride_c, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cherk_batch
        end function

        function qlin_zherk_batch(queue, layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, &
                c, ldc, stride_c, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, uplo, trans
            integer(c_int64_t), value :: n, k
            real(c_double), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            real(c_double), value :: beta
            type(c_ptr), value :: c
            integer(c_int64_t), value :: ldc, stride_c, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zherk_batch
        end function

        function qlin_strsm(queue, layout, side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, side, uplo, transa, diag
            integer(c_int64_t), value :: m, n
            real(c_float), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_strsm
        end function

        function qlin_dtrsm(queue, layout, side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, side, uplo, transa, diag
            integer(c_int64_t), value :: m, n
            real(c_double), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dtrsm
        end function

        function qlin_ctrsm(queue, layout, side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, side, uplo, transa, diag
            integer(c_int64_t), value :: m, n
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_ctrsm
        end function

        function qlin_ztrsm(queue, layout, side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, side, uplo, transa, diag
            integer(c_int64_t), value :: m, n
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_ztrsm
        end function

        function qlin_strsm_batch(queue, layout, side, uplo, transa, diag, m, n, alpha, a, lda, &
                stride_a, b, ldb, stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, side, uplo, transa, diag
            integer(c_int64_t), value :: m, n
            real(c_float), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_strsm_batch
        end function

        function qlin_dtrsm_batch(queue, layout, side, uplo, transa, diag, m, n, alpha, a, lda, &
                stride_a, b, ldb, stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, side, uplo, transa, diag
            integer(c_int64_t), value :: m, n
            real(c_double), value :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dtrsm_batch
        end function

        function qlin_ctrsm_batch(queue, layout, side, uplo, transa, diag, m, n, alpha, a, lda, &
                stride_a, b, ldb, stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, side, uplo, transa, diag
            integer(c_int64_t), value :: m, n
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_ctrsm_batch
        end function

        function qlin_ztrsm_batch(queue, layout, side, uplo, transa, diag, m, n, alpha, a, lda, &
                stride_a, b, ldb, stride_b, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, side, uplo, transa, diag
            integer(c_int64_t), value :: m, n
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_ztrsm_batch
        end function

        function qlin_sgeqrf(queue, layout, m, n, a, lda, tau, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: tau
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgeqrf
        end function

        function qlin_dgeqrf(queue, layout, m, n, a, lda, tau, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: tau
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgeqrf
        end function

        function qlin_cgeqrf(queue, layout, m, n, a, lda, tau, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: tau
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgeqrf
        end function

        function qlin_zgeqrf(queue, layout, m, n, a, lda, tau, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: tau
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgeqrf
        end function

        function qlin_sgeqrf_batch(queue, layout, m, n, a, lda, stride_a, tau, stride_tau, batch, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: tau
            integer(c_int64_t), value :: stride_tau, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgeqrf_batch
        end function

        function qlin_dgeqrf_batch(queue, layout, m, n, a, lda, stride_a, tau, stride_tau, batch, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: tau
            integer(c_int64_t), value :: stride_tau, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgeqrf_batch
        end function

        function qlin_cgeqrf_batch(queue, layout, m, n, a, lda, stride_a, tau, stride_tau, batch, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: tau
            integer(c_int64_t), value :: stride_tau, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgeqrf_batch
        end function

        function qlin_zgeqrf_batch(queue, layout, m, n, a, lda, stride_a, tau, stride_tau, batch, &
                deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: tau
            integer(c_int64_t), value :: stride_tau, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgeqrf_batch
        end function

        function qlin_sorgqr(queue, layout, m, n, k, a, lda, tau, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n, k
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: tau
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sorgqr
        end function

        function qlin_dorgqr(queue, layout, m, n, k, a, lda, tau, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n, k
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: tau
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dorgqr
        end function

        function qlin_cungqr(queue, layout, m, n, k, a, lda, tau, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n, k
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: tau
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cungqr
        end function

        function qlin_zungqr(queue, layout, m, n, k, a, lda, tau, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n, k
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: tau
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zungqr
        end function

        function qlin_sorgqr_batch(queue, layout, m, n, k, a, lda, stride_a, tau, stride_tau, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n, k
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: tau
            integer(c_int64_t), value :: stride_tau, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sorgqr_batch
        end function

        function qlin_dorgqr_batch(queue, layout, m, n, k, a, lda, stride_a, tau, stride_tau, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n, k
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: tau
            integer(c_int64_t), value :: stride_tau, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dorgqr_batch
        end function

        function qlin_cungqr_batch(queue, layout, m, n, k, a, lda, stride_a, tau, stride_tau, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n, k
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: tau
            integer(c_int64_t), value :: stride_tau, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cungqr_batch
        end function

        function qlin_zungqr_batch(queue, layout, m, n, k, a, lda, stride_a, tau, stride_tau, &
                batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            integer(c_int64_t), value :: m, n, k
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: tau
            integer(c_int64_t), value :: stride_tau, batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zungqr_batch
        end function

        function qlin_sgels(queue, layout, trans, m, n, nrhs, a, lda, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgels
        end function

        function qlin_dgels(queue, layout, trans, m, n, nrhs, a, lda, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgels
        end function

        function qlin_cgels(queue, layout, trans, m, n, nrhs, a, lda, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgels
        end function

        function qlin_zgels(queue, layout, trans, m, n, nrhs, a, lda, b, ldb, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgels
        end function

        function qlin_sgels_batch(queue, layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgels_batch
        end function

        function qlin_dgels_batch(queue, layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgels_batch
        end function

        function qlin_cgels_batch(queue, layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgels_batch
        end function

        function qlin_zgels_batch(queue, layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, &
                stride_b, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, trans
            integer(c_int64_t), value :: m, n, nrhs
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: b
            integer(c_int64_t), value :: ldb, stride_b
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgels_batch
        end function

        function qlin_queue_create(selector, queue) bind(c)
            import
            character(kind=c_char), intent(in), optional :: selector(*)
            type(c_ptr), intent(out) :: queue
            integer(c_int32_t) :: qlin_queue_create
        end function

        function qlin_queue_create_like(other, queue) bind(c)
            import
            type(c_ptr), value :: other
            type(c_ptr), intent(out) :: queue
            integer(c_int32_t) :: qlin_queue_create_like
        end function

        function qlin_queue_barrier(queue, deps) bind(c)
            import
            type(c_ptr), value :: queue
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_queue_barrier
        end function

        function qlin_queue_wait(queue) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t) :: qlin_queue_wait
        end function

        function qlin_queue_destroy(queue) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t) :: qlin_queue_destroy
        end function

        function qlin_event_wait(event) bind(c)
            import
            type(c_ptr), value :: event
            integer(c_int32_t) :: qlin_event_wait
        end function

        function qlin_event_query(event, done) bind(c)
            import
            type(c_ptr), value :: event
            logical(c_bool), intent(out) :: done
            integer(c_int32_t) :: qlin_event_query
        end function

        function qlin_event_destroy(event) bind(c)
            import
            type(c_ptr), value :: event
            integer(c_int32_t) :: qlin_event_destroy
        end function

        function qlin_alloc_ipiv(queue, n, ipiv) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), intent(out) :: ipiv
            integer(c_int32_t) :: qlin_alloc_ipiv
        end function

        function qlin_alloc_ipiv_batch(queue, n, n_linear_streams, ipiv, stride) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n, n_linear_streams
            type(c_ptr), intent(out) :: ipiv
            integer(c_int64_t), intent(out) :: stride
            integer(c_int32_t) :: qlin_alloc_ipiv_batch
        end function

        function qlin_alloc_scratchpad(queue, bytes, scratchpad) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_size_t), value :: bytes
            type(c_ptr), intent(out) :: scratchpad
            integer(c_int32_t) :: qlin_alloc_scratchpad
        end function

        function qlin_alloc_scratchpad_batch(queue, bytes, n_linear_streams, scratchpad, stride) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_size_t), value :: bytes
            integer(c_int64_t), value :: n_linear_streams
            type(c_ptr), intent(out) :: scratchpad
            integer(c_size_t), intent(out) :: stride
            integer(c_int32_t) :: qlin_alloc_scratchpad_batch
        end function

        function qlin_scratchpad_size(queue, routine, m, n, batch, bytes) bind(c)
            import
            type(c_ptr), value :: queue
            character(kind=c_char), intent(in), optional :: routine(*)
            integer(c_int64_t), value :: m, n, batch
            integer(c_size_t), intent(out) :: bytes
            integer(c_int32_t) :: qlin_scratchpad_size
        end function

        function qlin_queue_set_scratchpad(queue, scratchpad, bytes) bind(c)
            import
            type(c_ptr), value :: queue, scratchpad
            integer(c_size_t), value :: bytes
            integer(c_int32_t) :: qlin_queue_set_scratchpad
        end function

        function qlin_round_up_mult(value, mult, result) bind(c)
            import
            integer(c_int64_t), value :: value, mult
            integer(c_int64_t), intent(out) :: result
            integer(c_int32_t) :: qlin_round_up_mult
        end function

        function qlin_check_zeros_shape(ndim, shape, is_empty) bind(c)
            import
            integer(c_int32_t), value :: ndim
            integer(c_int64_t), intent(in) :: shape(*)
            logical(c_bool), intent(out) :: is_empty
            integer(c_int32_t) :: qlin_check_zeros_shape
        end function

        function qlin_ssyevd(queue, layout, vectors, uplo, n, a, lda, w, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            logical(c_bool), value :: vectors
            integer(c_int32_t), value :: uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: w, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_ssyevd
        end function

        function qlin_dsyevd(queue, layout, vectors, uplo, n, a, lda, w, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            logical(c_bool), value :: vectors
            integer(c_int32_t), value :: uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: w, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dsyevd
        end function

        function qlin_cheevd(queue, layout, vectors, uplo, n, a, lda, w, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            logical(c_bool), value :: vectors
            integer(c_int32_t), value :: uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: w, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cheevd
        end function

        function qlin_zheevd(queue, layout, vectors, uplo, n, a, lda, w, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            logical(c_bool), value :: vectors
            integer(c_int32_t), value :: uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: w, info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zheevd
        end function

        function qlin_ssyevd_batch(queue, layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, &
                info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            logical(c_bool), value :: vectors
            integer(c_int32_t), value :: uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: w
            integer(c_int64_t), value :: stride_w
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_ssyevd_batch
        end function

        function qlin_dsyevd_batch(queue, layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, &
                info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            logical(c_bool), value :: vectors
            integer(c_int32_t), value :: uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: w
            integer(c_int64_t), value :: stride_w
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dsyevd_batch
        end function

        function qlin_cheevd_batch(queue, layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, &
                info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            logical(c_bool), value :: vectors
            integer(c_int32_t), value :: uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: w
            integer(c_int64_t), value :: stride_w
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cheevd_batch
        end function

        function qlin_zheevd_batch(queue, layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, &
                info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout
            logical(c_bool), value :: vectors
            integer(c_int32_t), value :: uplo
            integer(c_int64_t), value :: n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: w
            integer(c_int64_t), value :: stride_w
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zheevd_batch
        end function

        function qlin_sgesvd(queue, layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, job
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: s, u
            integer(c_int64_t), value :: ldu
            type(c_ptr), value :: vt
            integer(c_int64_t), value :: ldvt
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgesvd
        end function

        function qlin_dgesvd(queue, layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, job
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: s, u
            integer(c_int64_t), value :: ldu
            type(c_ptr), value :: vt
            integer(c_int64_t), value :: ldvt
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgesvd
        end function

        function qlin_cgesvd(queue, layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, job
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: s, u
            integer(c_int64_t), value :: ldu
            type(c_ptr), value :: vt
            integer(c_int64_t), value :: ldvt
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgesvd
        end function

        function qlin_zgesvd(queue, layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, job
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda
            type(c_ptr), value :: s, u
            integer(c_int64_t), value :: ldu
            type(c_ptr), value :: vt
            integer(c_int64_t), value :: ldvt
            type(c_ptr), value :: info
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgesvd
        end function

        function qlin_sgesvd_batch(queue, layout, job, m, n, a, lda, stride_a, s, stride_s, u, &
                ldu, stride_u, vt, ldvt, stride_vt, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, job
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: s
            integer(c_int64_t), value :: stride_s
            type(c_ptr), value :: u
            integer(c_int64_t), value :: ldu, stride_u
            type(c_ptr), value :: vt
            integer(c_int64_t), value :: ldvt, stride_vt
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sgesvd_batch
        end function

        function qlin_dgesvd_batch(queue, layout, job, m, n, a, lda, stride_a, s, stride_s, u, &
                ldu, stride_u, vt, ldvt, stride_vt, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, job
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: s
            integer(c_int64_t), value :: stride_s
            type(c_ptr), value :: u
            integer(c_int64_t), value :: ldu, stride_u
            type(c_ptr), value :: vt
            integer(c_int64_t), value :: ldvt, stride_vt
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dgesvd_batch
        end function

        function qlin_cgesvd_batch(queue, layout, job, m, n, a, lda, stride_a, s, stride_s, u, &
                ldu, stride_u, vt, ldvt, stride_vt, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, job
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: s
            integer(c_int64_t), value :: stride_s
            type(c_ptr), value :: u
            integer(c_int64_t), value :: ldu, stride_u
            type(c_ptr), value :: vt
            integer(c_int64_t), value :: ldvt, stride_vt
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cgesvd_batch
        end function

        function qlin_zgesvd_batch(queue, layout, job, m, n, a, lda, stride_a, s, stride_s, u, &
                ldu, stride_u, vt, ldvt, stride_vt, info, batch, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: layout, job
            integer(c_int64_t), value :: m, n
            type(c_ptr), value :: a
            integer(c_int64_t), value :: lda, stride_a
            type(c_ptr), value :: s
            integer(c_int64_t), value :: stride_s
            type(c_ptr), value :: u
            integer(c_int64_t), value :: ldu, stride_u
            type(c_ptr), value :: vt
            integer(c_int64_t), value :: ldvt, stride_vt
            type(c_ptr), value :: info
            integer(c_int64_t), value :: batch
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zgesvd_batch
        end function

        function qlin_index_shape(queue, src, indices, n_indices, ndim, shape, deps) bind(c)
            import
            type(c_ptr), value :: queue
            type(qlin_tensor), intent(in), optional :: src
            type(c_ptr), intent(in) :: indices(*)
            integer(c_int32_t), value :: n_indices
            type(c_ptr), value :: ndim, shape
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_index_shape
        end function

        function qlin_index_get(queue, src, indices, n_indices, dst, flags, deps) bind(c)
            import
            type(c_ptr), value :: queue
            type(qlin_tensor), intent(in), optional :: src
            type(c_ptr), intent(in) :: indices(*)
            integer(c_int32_t), value :: n_indices
            type(qlin_tensor), intent(in), optional :: dst
            integer(c_int32_t), value :: flags
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_index_get
        end function

        function qlin_index_set(queue, dst, indices, n_indices, values, flags, deps) bind(c)
            import
            type(c_ptr), value :: queue
            type(qlin_tensor), intent(in), optional :: dst
            type(c_ptr), intent(in) :: indices(*)
            integer(c_int32_t), value :: n_indices
            type(qlin_tensor), intent(in), optional :: values
            integer(c_int32_t), value :: flags
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_index_set
        end function

        function qlin_index_add(queue, dst, indices, n_indices, values, flags, deps) bind(c)
            import
            type(c_ptr), value :: queue
            type(qlin_tensor), intent(in), optional :: dst
            type(c_ptr), intent(in) :: indices(*)
            integer(c_int32_t), value :: n_indices
            type(qlin_tensor), intent(in), optional :: values
            integer(c_int32_t), value :: flags
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_index_add
        end function

        function qlin_nonzero(queue, src, indices, count, deps) bind(c)
            import
            type(c_ptr), value :: queue
            type(qlin_tensor), intent(in), optional :: src, indices
            type(c_ptr), value :: count
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_nonzero
        end function

        function qlin_copy(queue, dst, src, deps) bind(c)
            import
            type(c_ptr), value :: queue
            type(qlin_tensor), intent(in), optional :: dst, src
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_copy
        end function

        function qlin_reduce(queue, op, src, axes, n_axes, dst, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: op
            type(qlin_tensor), intent(in), optional :: src
            type(c_ptr), value :: axes
            integer(c_int32_t), value :: n_axes
            type(qlin_tensor), intent(in), optional :: dst
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_reduce
        end function

        function qlin_map(queue, op, inputs, n_inputs, dst, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int32_t), value :: op
            type(c_ptr), intent(in) :: inputs(*)
            integer(c_int32_t), value :: n_inputs
            type(qlin_tensor), intent(in), optional :: dst
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_map
        end function

        function qlin_columnwise_total_f32(queue, n_rows, n_cols, matrix, totals, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n_rows, n_cols
            type(c_ptr), value :: matrix, totals
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_columnwise_total_f32
        end function

        function qlin_columnwise_total_f64(queue, n_rows, n_cols, matrix, totals, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n_rows, n_cols
            type(c_ptr), value :: matrix, totals
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_columnwise_total_f64
        end function

        function qlin_saxpy(queue, n, alpha, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            real(c_float), value :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_saxpy
        end function

        function qlin_daxpy(queue, n, alpha, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            real(c_double), value :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_daxpy
        end function

        function qlin_caxpy(queue, n, alpha, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_caxpy
        end function

        function qlin_zaxpy(queue, n, alpha, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zaxpy
        end function

        function qlin_saxpby(queue, n, alpha, x, incx, beta, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            real(c_float), value :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            real(c_float), value :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_saxpby
        end function

        function qlin_daxpby(queue, n, alpha, x, incx, beta, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            real(c_double), value :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            real(c_double), value :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_daxpby
        end function

        function qlin_caxpby(queue, n, alpha, x, incx, beta, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            complex(c_float_complex), intent(in) :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_caxpby
        end function

        function qlin_zaxpby(queue, n, alpha, x, incx, beta, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            complex(c_double_complex), intent(in) :: beta
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zaxpby
        end function

        function qlin_sscal(queue, n, alpha, x, incx, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            real(c_float), value :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sscal
        end function

        function qlin_dscal(queue, n, alpha, x, incx, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            real(c_double), value :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dscal
        end function

        function qlin_cscal(queue, n, alpha, x, incx, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            complex(c_float_complex), intent(in) :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cscal
        end function

        function qlin_zscal(queue, n, alpha, x, incx, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            complex(c_double_complex), intent(in) :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zscal
        end function

        function qlin_csscal(queue, n, alpha, x, incx, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            real(c_float), value :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_csscal
        end function

        function qlin_zdscal(queue, n, alpha, x, incx, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            real(c_double), value :: alpha
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zdscal
        end function

        function qlin_scopy(queue, n, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_scopy
        end function

        function qlin_dcopy(queue, n, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dcopy
        end function

        function qlin_ccopy(queue, n, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_ccopy
        end function

        function qlin_zcopy(queue, n, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zcopy
        end function

        function qlin_sswap(queue, n, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sswap
        end function

        function qlin_dswap(queue, n, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dswap
        end function

        function qlin_cswap(queue, n, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cswap
        end function

        function qlin_zswap(queue, n, x, incx, y, incy, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zswap
        end function

        function qlin_srot(queue, n, x, incx, y, incy, c, s, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            real(c_float), value :: c, s
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_srot
        end function

        function qlin_drot(queue, n, x, incx, y, incy, c, s, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            real(c_double), value :: c, s
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_drot
        end function

        function qlin_csrot(queue, n, x, incx, y, incy, c, s, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            real(c_float), value :: c, s
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_csrot
        end function

        function qlin_zdrot(queue, n, x, incx, y, incy, c, s, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            real(c_double), value :: c, s
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zdrot
        end function

        function qlin_sdot(queue, n, x, incx, y, incy, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sdot
        end function

        function qlin_ddot(queue, n, x, incx, y, incy, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_ddot
        end function

        function qlin_cdotu(queue, n, x, incx, y, incy, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cdotu
        end function

        function qlin_zdotu(queue, n, x, incx, y, incy, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zdotu
        end function

        function qlin_cdotc(queue, n, x, incx, y, incy, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_cdotc
        end function

        function qlin_zdotc(queue, n, x, incx, y, incy, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_zdotc
        end function

        function qlin_dsdot(queue, n, x, incx, y, incy, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: y
            integer(c_int64_t), value :: incy
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dsdot
        end function

        function qlin_isamax(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_isamax
        end function

        function qlin_idamax(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_idamax
        end function

        function qlin_icamax(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_icamax
        end function

        function qlin_izamax(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_izamax
        end function

        function qlin_idamax_z(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_idamax_z
        end function

        function qlin_snrm2(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_snrm2
        end function

        function qlin_dnrm2(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dnrm2
        end function

        function qlin_scnrm2(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_scnrm2
        end function

        function qlin_dznrm2(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dznrm2
        end function

        function qlin_sasum(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_sasum
        end function

        function qlin_dasum(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dasum
        end function

        function qlin_scasum(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_scasum
        end function

        function qlin_dzasum(queue, n, x, incx, result, deps) bind(c)
            import
            type(c_ptr), value :: queue
            integer(c_int64_t), value :: n
            type(c_ptr), value :: x
            integer(c_int64_t), value :: incx
            type(c_ptr), value :: result
            type(qlin_deps), intent(in), optional :: deps
            integer(c_int32_t) :: qlin_dzasum
        end function
    end interface
end module

! Queues, events, and what every call does: pass the events, and report a failure.
module qlin_calls
    use, intrinsic :: iso_c_binding
    use qlin_c, queue_create => qlin_queue_create, queue_create_like => qlin_queue_create_like, &
            queue_wait => qlin_queue_wait, queue_destroy => qlin_queue_destroy, &
            event_wait => qlin_event_wait, event_query => qlin_event_query, event_destroy => qlin_event_destroy
    implicit none
    private
    public :: qlin_string, qlin_check, qlin_queue_create, qlin_queue_create_like, qlin_queue_wait, &
            qlin_queue_destroy, qlin_event_wait, qlin_event_query, qlin_event_destroy

    ! Copies of a queue or an event share one handle, which is destroyed once.
    type, public :: qlin_queue
        type(c_ptr) :: handle = c_null_ptr
        ! C takes NULL for the default device. A queue that was never created must not end up there.
        logical, private :: is_default = .false.
    end type

    ! One with no handle has ended.
    type, public :: qlin_event
        type(c_ptr) :: handle = c_null_ptr
    end type

    ! The default device. Its calls block, so there is nothing to wait for or destroy.
    type(qlin_queue), parameter, public :: qlin_default_queue = qlin_queue(c_null_ptr, .true.)

    ! One call on its way to C. It keeps the first refusal, and C is called only if there is none.
    type, public :: pending_call
        integer(c_int32_t) :: status = QLIN_OK
        character(32), private :: routine
        character(:), allocatable, private :: refusal
        type(c_ptr), allocatable, private :: after(:)
        type(c_ptr), private :: done = c_null_ptr
    contains
        procedure, non_overridable :: begin, refuse, deps, finish
    end type

    ! Generic names, because gfortran confuses a procedure with a C function of the same name.
    interface qlin_queue_create
        module procedure queue_create_f
    end interface
    interface qlin_queue_create_like
        module procedure queue_create_like_f
    end interface
    interface qlin_queue_wait
        module procedure queue_wait_f
    end interface
    interface qlin_queue_destroy
        module procedure queue_destroy_f
    end interface
    interface qlin_event_wait
        module procedure event_wait_f
    end interface
    interface qlin_event_query
        module procedure event_query_f
    end interface
    interface qlin_event_destroy
        module procedure event_destroy_f
    end interface

    interface
        pure function strlen(text) bind(c)
            import
            type(c_ptr), value :: text
            integer(c_size_t) :: strlen
        end function
    end interface

contains

    pure integer function string_length(address)
        type(c_ptr), intent(in) :: address

        string_length = 0
        if (c_associated(address)) string_length = int(strlen(address))
    end function

    ! A C string, such as qlin_last_error() or a device's name. NULL gives ''. No function here has a result
    ! of deferred length: gfortran keeps that length in a static variable, which threads would share.
    function qlin_string(address) result(text)
        type(c_ptr), intent(in) :: address
        character(string_length(address)) :: text
        character(kind=c_char), pointer :: characters(:)

        if (len(text) == 0) return
        call c_f_pointer(address, characters, [len(text)])
        text = transfer(characters, text)
    end function

    ! Reports the status of a C function that this thread has just called.
    subroutine qlin_check(status, stat, errmsg)
        integer(c_int32_t), intent(in) :: status
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(c_ptr) :: message

        if (present(stat)) stat = status
        if (status == QLIN_OK) return
        message = qlin_last_error()
        call report(qlin_string(message), present(stat), errmsg)
    end subroutine

    subroutine report(message, has_stat, errmsg)
        character(*), intent(in) :: message
        logical, intent(in) :: has_stat
        character(*), intent(inout), optional :: errmsg

        if (.not. has_stat) error stop message
        if (present(errmsg)) errmsg = message
    end subroutine

    ! On the first device that a selector such as 'gpu:1,cpu' matches. Without one, on the device that
    ! QLIN_DEVICE names, or else the best.
    subroutine queue_create_f(queue, selector, stat, errmsg)
        type(qlin_queue), intent(out) :: queue
        character(*), intent(in), optional :: selector
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        if (present(selector)) then
            call qlin_check(queue_create(trim(selector) // c_null_char, queue%handle), stat, errmsg)
        else
            call qlin_check(queue_create(queue=queue%handle), stat, errmsg)
        end if
    end subroutine

    ! On the device of `other`, sharing its memory and compiled kernels.
    subroutine queue_create_like_f(other, queue, stat, errmsg)
        type(qlin_queue), intent(in) :: other
        type(qlin_queue), intent(inout) :: queue
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(pending_call) :: job

        call job%begin('qlin_queue_create_like', other)
        if (job%status == QLIN_OK) job%status = queue_create_like(other%handle, queue%handle)
        call job%finish(stat=stat, errmsg=errmsg)
    end subroutine

    subroutine queue_wait_f(queue, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call qlin_check(queue_wait(queue%handle), stat, errmsg)
    end subroutine

    ! Waits, and destroys the queue even if that fails.
    subroutine queue_destroy_f(queue, stat, errmsg)
        type(qlin_queue), intent(inout) :: queue
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call qlin_check(queue_destroy(queue%handle), stat, errmsg)
        queue%handle = c_null_ptr
    end subroutine

    subroutine event_wait_f(event, stat, errmsg)
        type(qlin_event), intent(in) :: event
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call qlin_check(event_wait(event%handle), stat, errmsg)
    end subroutine

    subroutine event_query_f(event, has_ended, stat, errmsg)
        type(qlin_event), intent(in) :: event
        logical, intent(out) :: has_ended
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        logical(c_bool) :: done
        integer(c_int32_t) :: status

        status = event_query(event%handle, done)
        has_ended = .false.
        if (status == QLIN_OK) has_ended = done
        call qlin_check(status, stat, errmsg)
    end subroutine

    ! Does not wait, and cannot fail.
    impure elemental subroutine event_destroy_f(event)
        type(qlin_event), intent(inout) :: event

        call qlin_check(event_destroy(event%handle))
        event%handle = c_null_ptr
    end subroutine

    subroutine begin(job, routine, queue, after)
        class(pending_call), intent(inout) :: job
        character(*), intent(in) :: routine
        type(qlin_queue), intent(in) :: queue
        type(qlin_event), intent(in), optional :: after(:)

        job%routine = routine
        if (present(after)) job%after = after%handle
        if (.not. (c_associated(queue%handle) .or. queue%is_default)) then
            call job%refuse('the queue has not been created, or has been destroyed')
        end if
    end subroutine

    subroutine refuse(job, reason)
        class(pending_call), intent(inout) :: job
        character(*), intent(in) :: reason

        if (job%status /= QLIN_OK) return
        job%status = QLIN_ERROR_INVALID_ARGUMENT
        job%refusal = trim(job%routine) // ': ' // reason
    end subroutine

    ! An event costs a marker on the device, so one is asked for only if the caller wants it.
    type(qlin_deps) function deps(job, done)
        class(pending_call), target, intent(in) :: job
        type(qlin_event), intent(in), optional :: done

        deps = qlin_deps()
        if (present(done)) deps%done = c_loc(job%done)
        if (allocated(job%after)) deps%n_after = size(job%after)
        if (deps%n_after > 0) deps%after = c_loc(job%after)
    end function

    subroutine finish(job, done, stat, errmsg)
        class(pending_call), intent(in) :: job
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        if (present(done)) done%handle = job%done
        if (allocated(job%refusal)) then
            if (present(stat)) stat = job%status
            call report(job%refusal, present(stat), errmsg)
        else
            call qlin_check(job%status, stat, errmsg)
        end if
    end subroutine
end module

! Where an array's elements lie, from its descriptor alone. None is read, so they may be on a device.
module qlin_descriptors
    use, intrinsic :: iso_c_binding
    implicit none
    private
    public :: locate_elements, element_length, shape_text

    integer, parameter, public :: max_rank = 15

    ! What every compiler's C descriptor starts with.
    type, bind(c) :: descriptor_head
        type(c_ptr) :: base_addr
        integer(c_size_t) :: elem_len
    end type

    ! C receives an array of assumed rank as the address of its descriptor.
    interface
        function cfi_address(array, subscripts) bind(c, name='CFI_address')
            import
            type(*), intent(in) :: array(..)
            integer(c_ptrdiff_t), intent(in) :: subscripts(*)
            type(c_ptr) :: cfi_address
        end function

        subroutine copy_head(head, array, bytes) bind(c, name='memmove')
            import
            type(descriptor_head), intent(out) :: head
            type(*), intent(in) :: array(..)
            integer(c_size_t), value :: bytes
        end subroutine
    end interface

contains

    ! The first element of an array that has one, and the strides in bytes. A step that is never taken is 0.
    subroutine locate_elements(array, first, strides)
        type(*), target, intent(in) :: array(..)
        integer(c_intptr_t), intent(out) :: first
        integer(c_int64_t), intent(out) :: strides(:)
        integer(c_ptrdiff_t) :: subscripts(max_rank)
        integer :: k

        subscripts = 0
        strides = 0
        first = transfer(cfi_address(array, subscripts), first)
        do k = 1, rank(array)
            if (size(array, k, c_int64_t) == 1) cycle
            subscripts(k) = 1
            strides(k) = transfer(cfi_address(array, subscripts), first) - first
            subscripts(k) = 0
        end do
    end subroutine

    ! In bytes.
    integer(c_size_t) function element_length(array)
        type(*), intent(in) :: array(..)
        type(descriptor_head) :: head

        call copy_head(head, array, c_sizeof(head))
        element_length = head%elem_len
    end function

    ! As in '(3, 4)', padded with blanks.
    function shape_text(extents) result(text)
        integer(c_int64_t), intent(in) :: extents(:)
        character(22*size(extents) + 2) :: text

        write (text, '(*(i0, :, ", "))') extents
        text = '(' // trim(text) // ')'
    end function
end module

! Turns an array's descriptor into the pointer, leading dimension, increment and stride that C takes.
module qlin_operands
    use, intrinsic :: iso_c_binding
    use qlin_c, only: QLIN_NO_TRANS, QLIN_OK, QLIN_SVD_VALUES, QLIN_SVD_THIN, QLIN_SVD_FULL
    use qlin_calls, only: qlin_queue, qlin_event, pending_call
    use qlin_descriptors
    implicit none
    private

    ! What C takes for one member of a batch. Only as_vector has an increment. Right-hand sides are a
    ! matrix, or a vector if they have one dimension less than the call's first array.
    integer, parameter, public :: as_value = 0, as_packed_vector = 1, as_vector = 2, as_matrix = 3, &
            as_right_hand_sides = 4
    logical, parameter, public :: input = .false., output = .true.

    type, public :: operand
        type(c_ptr) :: first = c_null_ptr
        ! The leading dimension or increment, and the distance between members of the batch.
        integer(c_int64_t) :: step = 1, stride = 0
        character(16), private :: name
        logical, private :: is_present = .false., is_output = .false., is_batch = .false.
        ! Of one member.
        integer, private :: rank = 0
        integer(c_int64_t), private :: extents(2) = 1
    contains
        procedure, non_overridable :: extent
    end type

    type, public, extends(pending_call) :: array_call
        integer(c_int64_t) :: batch = 1
        logical, private :: may_batch = .false., is_batch = .false.
        character(16), private :: batch_source
        integer, private :: first_rank = -1
    contains
        procedure, non_overridable :: start, describe, svd_job, expect, is_ready_single, is_ready_batch
    end type

contains

    subroutine start(job, routine, queue, after, may_batch)
        class(array_call), intent(inout) :: job
        character(*), intent(in) :: routine
        type(qlin_queue), intent(in) :: queue
        type(qlin_event), intent(in), optional :: after(:)
        logical, intent(in), optional :: may_batch

        call job%begin(routine, queue, after)
        if (present(may_batch)) job%may_batch = may_batch
    end subroutine

    subroutine describe(job, it, name, array, element_bytes, form, is_output)
        class(array_call), intent(inout) :: job
        type(operand), intent(out) :: it
        character(*), intent(in) :: name
        type(*), target, intent(in), optional :: array(..)
        integer, intent(in) :: element_bytes, form
        logical, intent(in) :: is_output
        integer, parameter :: ranks(as_value:as_right_hand_sides) = [0, 1, 1, 2, 2]
        integer(c_int64_t) :: extents(3)
        character(64) :: ranks_text

        if (.not. present(array) .or. job%status /= QLIN_OK) return
        it%name = name
        it%is_present = .true.
        it%is_output = is_output
        it%rank = ranks(form)
        if (job%first_rank < 0) job%first_rank = rank(array)
        if (form == as_right_hand_sides .and. rank(array) < job%first_rank) it%rank = 1
        it%is_batch = job%may_batch .and. rank(array) == it%rank + 1
        if (rank(array) /= it%rank .and. .not. it%is_batch) then
            write (ranks_text, '(" has rank ", i0, ", must have ", i0)') rank(array), it%rank
            if (job%may_batch) ranks_text = trim(ranks_text) // ', or one more for a batch'
            call job%refuse(name // trim(ranks_text))
            return
        end if

        extents = 1
        extents(:rank(array)) = shape(array, c_int64_t)
        if (any(extents < 0)) call job%refuse(name // ' is an assumed-size array; pass a section of it')
        it%extents(:it%rank) = extents(:it%rank)
        if (it%is_batch) call join_batch(job, name, extents(it%rank + 1))
        if (form >= as_matrix) it%step = max(extents(1), 1_c_int64_t)
        if (all(extents > 0)) call locate(job, it, array, element_bytes, form)
    end subroutine

    subroutine join_batch(job, name, members)
        type(array_call), intent(inout) :: job
        character(*), intent(in) :: name
        integer(c_int64_t), intent(in) :: members

        if (.not. job%is_batch) then
            job%is_batch = .true.
            job%batch = members
            job%batch_source = name
        else if (members /= job%batch) then
            call job%refuse(name // ' is a batch of ' // trim(number_text(members)) // ', but ' &
                    // trim(job%batch_source) // ' is one of ' // trim(number_text(job%batch)))
        end if
    end subroutine

    ! Finds the pointer and steps of an array that has elements, if C can express them.
    subroutine locate(job, it, array, element_bytes, form)
        type(array_call), intent(inout) :: job
        type(operand), intent(inout) :: it
        type(*), target, intent(in) :: array(..)
        integer, intent(in) :: element_bytes, form
        integer(c_int64_t) :: strides(3)
        integer(c_intptr_t) :: lowest

        call locate_elements(array, lowest, strides)
        if (any(mod(strides, int(element_bytes, c_int64_t)) /= 0)) call refuse_section('step by whole elements')
        ! BLAS takes a reversed vector by its last element.
        if (form == as_vector) lowest = lowest + min(strides(1), 0_c_int64_t)*(it%extents(1) - 1)
        it%first = transfer(lowest, it%first)
        strides = strides/element_bytes

        if (it%extents(1) > 1) then
            if (form == as_vector) then
                it%step = strides(1)
            else if (strides(1) /= 1) then
                call refuse_section('have stride 1 in its first dimension')
            end if
        end if
        if (it%extents(2) > 1) then
            it%step = strides(2)
            if (it%step < it%extents(1)) call refuse_section('have its columns in ascending order')
        end if
        if (it%is_batch .and. job%batch > 1) then
            it%stride = strides(it%rank + 1)
            if (form == as_value .and. it%stride /= 1) call refuse_section('have stride 1')
            if (it%stride < 0) call refuse_section('have its batch in ascending order')
        end if
    contains
        subroutine refuse_section(need)
            character(*), intent(in) :: need

            call job%refuse('the section ' // trim(it%name) // ' must ' // need)
        end subroutine
    end subroutine

    ! The extent along one axis of a member, after the transpose if there is one.
    integer(c_int64_t) function extent(it, axis, transposed)
        class(operand), intent(in) :: it
        integer, intent(in) :: axis
        integer(c_int32_t), intent(in), optional :: transposed

        extent = it%extents(merge(3 - axis, axis, is_transpose(transposed)))
    end function

    ! The singular vectors that u and vt have room for. Thin factors are both square only if they are full.
    integer(c_int32_t) function svd_job(job, u, vt)
        class(array_call), intent(inout) :: job
        type(operand), intent(in) :: u, vt

        if (u%is_present .neqv. vt%is_present) call job%refuse('u and vt must be given together')
        svd_job = QLIN_SVD_THIN
        if (u%extents(1) == u%extents(2) .and. vt%extents(1) == vt%extents(2)) svd_job = QLIN_SVD_FULL
        if (.not. u%is_present) svd_job = QLIN_SVD_VALUES
    end function

    ! Checks a member's shape, once every array has been described.
    subroutine expect(job, it, rows, columns, transposed)
        class(array_call), intent(inout) :: job
        type(operand), intent(inout) :: it
        integer(c_int64_t), intent(in), optional :: rows, columns
        integer(c_int32_t), intent(in), optional :: transposed
        integer(c_int64_t) :: extents(2)
        character(32) :: subject

        extents = 1
        if (present(rows)) extents(1) = rows
        if (present(columns)) extents(2) = columns
        if (is_transpose(transposed)) extents = [extents(2), extents(1)]
        if (.not. it%is_present) then
            it%step = max(extents(1), 1_c_int64_t)
        else if (any(it%extents /= extents)) then
            subject = trim(it%name) // ' has'
            if (it%is_batch) subject = trim(it%name) // '''s members have'
            call job%refuse(trim(subject) // ' the shape ' // trim(shape_text(it%extents(:it%rank))) &
                    // ', must have ' // trim(shape_text(extents(:it%rank))))
        else if (it%is_output .and. .not. it%is_batch .and. job%batch /= 1) then
            call job%refuse(trim(it%name) // ' is an output, so it needs a last dimension for the batch of ' &
                    // trim(number_text(job%batch)))
        end if
    end subroutine

    logical function is_ready_single(job)
        class(array_call), intent(in) :: job

        is_ready_single = job%status == QLIN_OK .and. .not. job%is_batch
    end function

    logical function is_ready_batch(job)
        class(array_call), intent(in) :: job

        is_ready_batch = job%status == QLIN_OK .and. job%is_batch
    end function

    logical function is_transpose(option)
        integer(c_int32_t), intent(in), optional :: option

        is_transpose = .false.
        if (present(option)) is_transpose = option /= QLIN_NO_TRANS
    end function

    character(20) function number_text(number)
        integer(c_int64_t), intent(in) :: number

        write (number_text, '(i0)') number
    end function
end module

! Turns an array's descriptor into a qlin_tensor with the dimensions in reverse.
module qlin_views
    use, intrinsic :: iso_c_binding
    use qlin_c
    use qlin_calls, only: pending_call
    use qlin_descriptors
    implicit none
    private
    public :: view_array, view_indices, reverse_first_axis

    integer, parameter :: n_index_arguments = 4, no_dtype = -1

    ! A tensor with its own shape and strides. It points into itself, so it is never copied.
    type, public :: view
        type(qlin_tensor) :: tensor
        integer(c_int64_t) :: shape(max_rank), strides(max_rank)
    end type

    ! The indices of one call. Entries are in C's order, and NULL for a whole dimension.
    type, public :: selection
        type(view) :: views(n_index_arguments)
        type(c_ptr) :: entries(max_rank)
        integer(c_int32_t) :: count = 0
    end type

contains

    subroutine view_array(job, it, name, array)
        type(pending_call), intent(inout) :: job
        type(view), target, intent(out) :: it
        character(*), intent(in) :: name
        class(*), target, intent(in) :: array(..)
        integer :: n

        n = rank(array)
        it%tensor = qlin_tensor(dtype=dtype_of(array), ndim=n, shape=c_loc(it%shape), strides=c_loc(it%strides))
        if (it%tensor%dtype == no_dtype) then
            call job%refuse(name // ' has a type or kind that qlin lacks')
            return
        end if
        ! For points%x or z%im, gfortran 12 describes the whole elements, and the component's offset is lost.
        if (element_length(array) /= storage_size(array)/8) then
            call job%refuse(name // ' is a component of an array; copy it to an array of its own')
        end if
        call locate(it, array)
        if (any(it%shape(:n) < 0)) call job%refuse(name // ' is an assumed-size array; pass a section of it')
    end subroutine

    subroutine locate(it, array)
        type(view), intent(inout) :: it
        type(*), target, intent(in) :: array(..)
        integer(c_int64_t) :: extents(max_rank), strides(max_rank)
        integer(c_intptr_t) :: first
        integer :: n

        n = rank(array)
        extents(:n) = shape(array, c_int64_t)
        strides = 0
        if (all(extents(:n) > 0)) then
            call locate_elements(array, first, strides)
            it%tensor%data = transfer(first, c_null_ptr)
        else
            it%tensor%strides = c_null_ptr
        end if
        it%shape(:n) = extents(n:1:-1)
        it%strides(:n) = strides(n:1:-1)
    end subroutine

    ! A default logical is read by its first byte, which holds its value on a little-endian host.
    integer(c_int32_t) function dtype_of(array)
        class(*), intent(in) :: array(..)

        dtype_of = no_dtype
        if (is_like(.true.)) dtype_of = QLIN_BOOL
        if (is_like(.true._c_bool)) dtype_of = QLIN_BOOL
        if (is_like(0_c_int8_t)) dtype_of = QLIN_I8
        if (is_like(0_c_int16_t)) dtype_of = QLIN_I16
        if (is_like(0_c_int32_t)) dtype_of = QLIN_I32
        if (is_like(0_c_int64_t)) dtype_of = QLIN_I64
        if (is_like(0.0_c_float)) dtype_of = QLIN_F32
        if (is_like(0.0_c_double)) dtype_of = QLIN_F64
        if (is_like((0.0_c_float, 0))) dtype_of = QLIN_COMPLEX_F32
        if (is_like((0.0_c_double, 0))) dtype_of = QLIN_COMPLEX_F64
    contains
        logical function is_like(sample)
            class(*), intent(in) :: sample

            is_like = same_type_as(array, sample)
        end function
    end function

    subroutine reverse_first_axis(it)
        type(view), intent(inout) :: it

        if (.not. c_associated(it%tensor%data)) return
        it%tensor%data = transfer(transfer(it%tensor%data, 0_c_intptr_t) + (it%shape(1) - 1)*it%strides(1), c_null_ptr)
        it%strides(1) = -it%strides(1)
    end subroutine

    ! Index k applies from dimension k of an array of rank `n`.
    subroutine view_indices(job, picks, n, i1, i2, i3, i4)
        type(pending_call), intent(inout) :: job
        type(selection), target, intent(out) :: picks
        integer, intent(in) :: n
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        type(c_ptr) :: entries(max_rank)
        integer :: covered

        entries = c_null_ptr
        covered = 0
        if (present(i1)) call append(1, 'i1', i1)
        if (present(i2)) call append(2, 'i2', i2)
        if (present(i3)) call append(3, 'i3', i3)
        if (present(i4)) call append(4, 'i4', i4)
        picks%count = picks%count + n - covered
        picks%entries(:picks%count) = entries(picks%count:1:-1)
    contains
        subroutine append(k, name, index)
            integer, intent(in) :: k
            character(*), intent(in) :: name
            class(*), target, intent(in) :: index(..)
            integer :: last

            call view_array(job, picks%views(k), name, index)
            last = k
            if (picks%views(k)%tensor%dtype == QLIN_BOOL) last = k + rank(index) - 1
            if (last < k) call job%refuse(name // ' is a logical scalar; a mask must be an array')
            if (k <= covered) call job%refuse(name // ' is given, but an earlier mask covers its dimension')
            if (last > n) call job%refuse(name // ' reaches beyond the dimensions of the indexed array')
            if (job%status /= QLIN_OK) return
            picks%count = picks%count + k - covered
            entries(picks%count) = c_loc(picks%views(k)%tensor)
            covered = last
        end subroutine
    end subroutine
end module

! The tensor routines, on arrays and sections of any type, rank and strides. C sees the dimensions in
! reverse, so its "C order" is array element order, and broadcasting aligns the first dimensions.
module qlin_tensors
    use, intrinsic :: iso_c_binding
    use qlin_c, c_copy => qlin_copy, c_map => qlin_map, c_reduce => qlin_reduce, c_nonzero => qlin_nonzero, &
            c_index_shape => qlin_index_shape, c_index_get => qlin_index_get, c_index_set => qlin_index_set, &
            c_index_add => qlin_index_add
    use qlin_calls, only: qlin_queue, qlin_event, pending_call
    use qlin_descriptors, only: max_rank
    use qlin_views
    implicit none
    private
    public :: qlin_copy, qlin_map, qlin_reduce, qlin_columnwise_total, qlin_nonzero, qlin_index_shape, &
            qlin_index_get, qlin_index_set, qlin_index_add

    ! An output's type selects a specific, which calls the one routine below. Given points%x as class(*),
    ! some versions of gfortran would pass a copy and drop what is written to it.
    interface qlin_copy
        module procedure copy_bool, copy_i8, copy_i16, copy_i32, copy_i64, copy_f32, copy_f64, copy_c32, &
                copy_c64
    end interface
    interface qlin_map
        module procedure map_bool, map_i8, map_i16, map_i32, map_i64, map_f32, map_f64, map_c32, map_c64
    end interface
    interface qlin_reduce
        module procedure reduce_bool, reduce_i8, reduce_i16, reduce_i32, reduce_i64, reduce_f32, &
                reduce_f64, reduce_c32, reduce_c64
    end interface
    interface qlin_nonzero
        module procedure nonzero_f
    end interface
    interface qlin_index_shape
        module procedure index_shape_f
    end interface
    interface qlin_index_get
        module procedure index_get_bool, index_get_i8, index_get_i16, index_get_i32, index_get_i64, &
                index_get_f32, index_get_f64, index_get_c32, index_get_c64
    end interface
    interface qlin_index_set
        module procedure index_set_bool, index_set_i8, index_set_i16, index_set_i32, index_set_i64, &
                index_set_f32, index_set_f64, index_set_c32, index_set_c64
    end interface
    interface qlin_index_add
        module procedure index_add_bool, index_add_i8, index_add_i16, index_add_i32, index_add_i64, &
                index_add_f32, index_add_f64, index_add_c32, index_add_c64
    end interface
    ! totals = sum(matrix, dim=1). C's function of this name would sum a Fortran matrix's rows.
    interface qlin_columnwise_total
        module procedure columnwise_total_bool, columnwise_total_i8, columnwise_total_i16, &
                columnwise_total_i32, columnwise_total_i64, columnwise_total_f32, columnwise_total_f64, &
                columnwise_total_c32, columnwise_total_c64
    end interface

contains

    ! dst = src, broadcasting and converting. This is how arrays reach a device and come back.
    subroutine copy_f(queue, dst, src, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: src(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(pending_call), target :: job
        type(view), target :: dst_, src_

        call job%begin('qlin_copy', queue, after)
        call view_array(job, dst_, 'dst', dst)
        call view_array(job, src_, 'src', src)
        if (job%status == QLIN_OK) job%status = c_copy(queue%handle, dst_%tensor, src_%tensor, job%deps(done))
        call job%finish(done, stat, errmsg)
    end subroutine

    ! dst = op(a, b, c), element by element, for a QLIN_MAP_ op and as many inputs as it takes.
    subroutine map_f(queue, op, dst, a, b, c, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: a(..)
        class(*), target, intent(in), optional :: b(..), c(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(pending_call), target :: job
        type(view), target :: dst_, a_, b_, c_

        call job%begin('qlin_map', queue, after)
        call view_array(job, dst_, 'dst', dst)
        call view_array(job, a_, 'a', a)
        if (present(b)) call view_array(job, b_, 'b', b)
        if (present(c)) call view_array(job, c_, 'c', c)
        if (present(c) .and. .not. present(b)) call job%refuse('c is given without b')
        if (job%status == QLIN_OK) job%status = c_map(queue%handle, op, &
                [c_loc(a_%tensor), c_loc(b_%tensor), c_loc(c_%tensor)], &
                count([.true., present(b), present(c)], kind=c_int32_t), dst_%tensor, job%deps(done))
        call job%finish(done, stat, errmsg)
    end subroutine

    ! Reduces src by a QLIN_REDUCE_ op over the dimensions `dims`, which count from 1, or over all. argmin
    ! and argmax count from 0, in array element order.
    subroutine reduce_f(queue, op, src, dst, dims, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(in) :: src(..)
        class(*), target, intent(inout) :: dst(..)
        integer, intent(in), optional :: dims(:)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(pending_call), target :: job
        type(view), target :: src_, dst_
        integer(c_int32_t), target :: axes(max_rank)
        integer(c_int32_t) :: n_axes

        call job%begin('qlin_reduce', queue, after)
        call view_array(job, src_, 'src', src)
        call view_array(job, dst_, 'dst', dst)
        n_axes = QLIN_ALL_AXES
        if (present(dims)) then
            n_axes = size(dims)
            if (n_axes > rank(src) .or. any(dims < 1 .or. dims > rank(src))) then
                call job%refuse('dims must be different dimensions of src, counting from 1')
            else
                axes(:n_axes) = rank(src) - dims
            end if
        end if
        if (job%status == QLIN_OK) job%status = c_reduce(queue%handle, op, src_%tensor, c_loc(axes), n_axes, &
                dst_%tensor, job%deps(done))
        call job%finish(done, stat, errmsg)
    end subroutine

    ! Counts the non-zero elements of src, and lists them in array element order: indices(k, d) is the
    ! k-th one's subscript in dimension d, counting from 0. For a vector, indices may be one too.
    subroutine nonzero_f(queue, src, count, indices, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        integer(c_int64_t), target, intent(inout) :: count
        integer(c_int64_t), target, intent(inout), optional :: indices(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(pending_call), target :: job
        type(view), target :: src_, indices_
        type(qlin_tensor), pointer :: listed

        call job%begin('qlin_nonzero', queue, after)
        call view_array(job, src_, 'src', src)
        listed => null()
        if (present(indices)) then
            call view_array(job, indices_, 'indices', indices)
            ! C lists the last dimension's subscripts first.
            if (rank(indices) == 2) call reverse_first_axis(indices_)
            listed => indices_%tensor
        end if
        if (job%status == QLIN_OK) job%status = c_nonzero(queue%handle, src_%tensor, listed, c_loc(count), &
                job%deps(done))
        call job%finish(done, stat, errmsg)
    end subroutine

    ! dst = src(i1, i2, i3, i4), with NumPy's meaning. An index is an integer array that counts from 0, or a
    ! logical mask over as many dimensions as it has. One that is absent is a whole dimension.
    subroutine index_get_f(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        class(*), target, intent(inout) :: dst(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(pending_call), target :: job
        type(view), target :: src_, dst_
        type(selection), target :: picks

        call job%begin('qlin_index_get', queue, after)
        call view_array(job, src_, 'src', src)
        call view_array(job, dst_, 'dst', dst)
        call view_indices(job, picks, rank(src), i1, i2, i3, i4)
        if (job%status == QLIN_OK) job%status = c_index_get(queue%handle, src_%tensor, picks%entries, &
                picks%count, dst_%tensor, flags_or_none(flags), job%deps(done))
        call job%finish(done, stat, errmsg)
    end subroutine

    ! The shape of qlin_index_get's dst. It blocks.
    subroutine index_shape_f(queue, src, extents, i1, i2, i3, i4, after, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        integer(c_int64_t), allocatable, intent(out) :: extents(:)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        type(qlin_event), intent(in), optional :: after(:)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(pending_call), target :: job
        type(view), target :: src_
        type(selection), target :: picks
        integer(c_int32_t), target :: ndim
        integer(c_int64_t), target :: reversed(QLIN_MAX_NDIM)

        call job%begin('qlin_index_shape', queue, after)
        call view_array(job, src_, 'src', src)
        call view_indices(job, picks, rank(src), i1, i2, i3, i4)
        if (job%status == QLIN_OK) job%status = c_index_shape(queue%handle, src_%tensor, picks%entries, &
                picks%count, c_loc(ndim), c_loc(reversed), job%deps())
        if (job%status == QLIN_OK) allocate (extents, source=reversed(ndim:1:-1))
        call job%finish(stat=stat, errmsg=errmsg)
    end subroutine

    ! dst(i1, i2, i3, i4) = values, as in qlin_index_get, where the last of duplicates wins; or adds them all.
    subroutine index_update_f(adds, queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        logical, intent(in) :: adds
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(pending_call), target :: job
        type(view), target :: dst_, values_
        type(selection), target :: picks

        call job%begin(merge('qlin_index_add', 'qlin_index_set', adds), queue, after)
        call view_array(job, dst_, 'dst', dst)
        call view_array(job, values_, 'values', values)
        call view_indices(job, picks, rank(dst), i1, i2, i3, i4)
        if (job%status == QLIN_OK .and. adds) then
            job%status = c_index_add(queue%handle, dst_%tensor, picks%entries, picks%count, values_%tensor, &
                    flags_or_none(flags), job%deps(done))
        else if (job%status == QLIN_OK) then
            job%status = c_index_set(queue%handle, dst_%tensor, picks%entries, picks%count, values_%tensor, &
                    flags_or_none(flags), job%deps(done))
        end if
        call job%finish(done, stat, errmsg)
    end subroutine

    integer(c_int32_t) function flags_or_none(flags)
        integer(c_int32_t), intent(in), optional :: flags

        flags_or_none = 0
        if (present(flags)) flags_or_none = flags
    end function

    subroutine copy_bool(queue, dst, src, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: src(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call copy_f(queue, dst, src, after, done, stat, errmsg)
    end subroutine

    subroutine map_bool(queue, op, dst, a, b, c, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        logical(c_bool), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: a(..)
        class(*), target, intent(in), optional :: b(..), c(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call map_f(queue, op, dst, a, b, c, after, done, stat, errmsg)
    end subroutine

    subroutine reduce_bool(queue, op, src, dst, dims, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(in) :: src(..)
        logical(c_bool), target, intent(inout) :: dst(..)
        integer, intent(in), optional :: dims(:)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, op, src, dst, dims, after, done, stat, errmsg)
    end subroutine

    subroutine index_get_bool(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        logical(c_bool), target, intent(inout) :: dst(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_get_f(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_set_bool(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.false., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_add_bool(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.true., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine columnwise_total_bool(queue, matrix, totals, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: matrix(..)
        logical(c_bool), target, intent(inout) :: totals(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, QLIN_REDUCE_SUM, matrix, totals, [1], after, done, stat, errmsg)
    end subroutine

    subroutine copy_i8(queue, dst, src, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: src(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call copy_f(queue, dst, src, after, done, stat, errmsg)
    end subroutine

    subroutine map_i8(queue, op, dst, a, b, c, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        integer(c_int8_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: a(..)
        class(*), target, intent(in), optional :: b(..), c(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call map_f(queue, op, dst, a, b, c, after, done, stat, errmsg)
    end subroutine

    subroutine reduce_i8(queue, op, src, dst, dims, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(in) :: src(..)
        integer(c_int8_t), target, intent(inout) :: dst(..)
        integer, intent(in), optional :: dims(:)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, op, src, dst, dims, after, done, stat, errmsg)
    end subroutine

    subroutine index_get_i8(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        integer(c_int8_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_get_f(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_set_i8(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.false., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_add_i8(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.true., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine columnwise_total_i8(queue, matrix, totals, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: matrix(..)
        integer(c_int8_t), target, intent(inout) :: totals(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, QLIN_REDUCE_SUM, matrix, totals, [1], after, done, stat, errmsg)
    end subroutine

    subroutine copy_i16(queue, dst, src, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: src(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call copy_f(queue, dst, src, after, done, stat, errmsg)
    end subroutine

    subroutine map_i16(queue, op, dst, a, b, c, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        integer(c_int16_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: a(..)
        class(*), target, intent(in), optional :: b(..), c(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call map_f(queue, op, dst, a, b, c, after, done, stat, errmsg)
    end subroutine

    subroutine reduce_i16(queue, op, src, dst, dims, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(in) :: src(..)
        integer(c_int16_t), target, intent(inout) :: dst(..)
        integer, intent(in), optional :: dims(:)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, op, src, dst, dims, after, done, stat, errmsg)
    end subroutine

    subroutine index_get_i16(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        integer(c_int16_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_get_f(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_set_i16(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.false., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_add_i16(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.true., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine columnwise_total_i16(queue, matrix, totals, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: matrix(..)
        integer(c_int16_t), target, intent(inout) :: totals(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, QLIN_REDUCE_SUM, matrix, totals, [1], after, done, stat, errmsg)
    end subroutine

    subroutine copy_i32(queue, dst, src, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: src(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call copy_f(queue, dst, src, after, done, stat, errmsg)
    end subroutine

    subroutine map_i32(queue, op, dst, a, b, c, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        integer(c_int32_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: a(..)
        class(*), target, intent(in), optional :: b(..), c(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call map_f(queue, op, dst, a, b, c, after, done, stat, errmsg)
    end subroutine

    subroutine reduce_i32(queue, op, src, dst, dims, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(in) :: src(..)
        integer(c_int32_t), target, intent(inout) :: dst(..)
        integer, intent(in), optional :: dims(:)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, op, src, dst, dims, after, done, stat, errmsg)
    end subroutine

    subroutine index_get_i32(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        integer(c_int32_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_get_f(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_set_i32(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.false., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_add_i32(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.true., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine columnwise_total_i32(queue, matrix, totals, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: matrix(..)
        integer(c_int32_t), target, intent(inout) :: totals(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, QLIN_REDUCE_SUM, matrix, totals, [1], after, done, stat, errmsg)
    end subroutine

    subroutine copy_i64(queue, dst, src, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: src(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call copy_f(queue, dst, src, after, done, stat, errmsg)
    end subroutine

    subroutine map_i64(queue, op, dst, a, b, c, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        integer(c_int64_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: a(..)
        class(*), target, intent(in), optional :: b(..), c(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call map_f(queue, op, dst, a, b, c, after, done, stat, errmsg)
    end subroutine

    subroutine reduce_i64(queue, op, src, dst, dims, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(in) :: src(..)
        integer(c_int64_t), target, intent(inout) :: dst(..)
        integer, intent(in), optional :: dims(:)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, op, src, dst, dims, after, done, stat, errmsg)
    end subroutine

    subroutine index_get_i64(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        integer(c_int64_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_get_f(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_set_i64(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.false., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_add_i64(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.true., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine columnwise_total_i64(queue, matrix, totals, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: matrix(..)
        integer(c_int64_t), target, intent(inout) :: totals(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, QLIN_REDUCE_SUM, matrix, totals, [1], after, done, stat, errmsg)
    end subroutine

    subroutine copy_f32(queue, dst, src, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: src(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call copy_f(queue, dst, src, after, done, stat, errmsg)
    end subroutine

    subroutine map_f32(queue, op, dst, a, b, c, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        real(c_float), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: a(..)
        class(*), target, intent(in), optional :: b(..), c(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call map_f(queue, op, dst, a, b, c, after, done, stat, errmsg)
    end subroutine

    subroutine reduce_f32(queue, op, src, dst, dims, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(in) :: src(..)
        real(c_float), target, intent(inout) :: dst(..)
        integer, intent(in), optional :: dims(:)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, op, src, dst, dims, after, done, stat, errmsg)
    end subroutine

    subroutine index_get_f32(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        real(c_float), target, intent(inout) :: dst(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_get_f(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_set_f32(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.false., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_add_f32(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.true., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine columnwise_total_f32(queue, matrix, totals, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: matrix(..)
        real(c_float), target, intent(inout) :: totals(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, QLIN_REDUCE_SUM, matrix, totals, [1], after, done, stat, errmsg)
    end subroutine

    subroutine copy_f64(queue, dst, src, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: src(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call copy_f(queue, dst, src, after, done, stat, errmsg)
    end subroutine

    subroutine map_f64(queue, op, dst, a, b, c, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        real(c_double), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: a(..)
        class(*), target, intent(in), optional :: b(..), c(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call map_f(queue, op, dst, a, b, c, after, done, stat, errmsg)
    end subroutine

    subroutine reduce_f64(queue, op, src, dst, dims, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(in) :: src(..)
        real(c_double), target, intent(inout) :: dst(..)
        integer, intent(in), optional :: dims(:)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, op, src, dst, dims, after, done, stat, errmsg)
    end subroutine

    subroutine index_get_f64(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        real(c_double), target, intent(inout) :: dst(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_get_f(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_set_f64(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.false., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_add_f64(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.true., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine columnwise_total_f64(queue, matrix, totals, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: matrix(..)
        real(c_double), target, intent(inout) :: totals(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, QLIN_REDUCE_SUM, matrix, totals, [1], after, done, stat, errmsg)
    end subroutine

    subroutine copy_c32(queue, dst, src, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: src(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call copy_f(queue, dst, src, after, done, stat, errmsg)
    end subroutine

    subroutine map_c32(queue, op, dst, a, b, c, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        complex(c_float_complex), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: a(..)
        class(*), target, intent(in), optional :: b(..), c(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call map_f(queue, op, dst, a, b, c, after, done, stat, errmsg)
    end subroutine

    subroutine reduce_c32(queue, op, src, dst, dims, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(in) :: src(..)
        complex(c_float_complex), target, intent(inout) :: dst(..)
        integer, intent(in), optional :: dims(:)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, op, src, dst, dims, after, done, stat, errmsg)
    end subroutine

    subroutine index_get_c32(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        complex(c_float_complex), target, intent(inout) :: dst(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_get_f(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_set_c32(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.false., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_add_c32(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.true., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine columnwise_total_c32(queue, matrix, totals, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: matrix(..)
        complex(c_float_complex), target, intent(inout) :: totals(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, QLIN_REDUCE_SUM, matrix, totals, [1], after, done, stat, errmsg)
    end subroutine

    subroutine copy_c64(queue, dst, src, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: src(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call copy_f(queue, dst, src, after, done, stat, errmsg)
    end subroutine

    subroutine map_c64(queue, op, dst, a, b, c, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        complex(c_double_complex), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: a(..)
        class(*), target, intent(in), optional :: b(..), c(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call map_f(queue, op, dst, a, b, c, after, done, stat, errmsg)
    end subroutine

    subroutine reduce_c64(queue, op, src, dst, dims, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), intent(in) :: op
        class(*), target, intent(in) :: src(..)
        complex(c_double_complex), target, intent(inout) :: dst(..)
        integer, intent(in), optional :: dims(:)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, op, src, dst, dims, after, done, stat, errmsg)
    end subroutine

    subroutine index_get_c64(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: src(..)
        complex(c_double_complex), target, intent(inout) :: dst(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_get_f(queue, src, dst, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_set_c64(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.false., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine index_add_c64(queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), target, intent(inout) :: dst(..)
        class(*), target, intent(in) :: values(..)
        class(*), target, intent(in), optional :: i1(..), i2(..), i3(..), i4(..)
        integer(c_int32_t), intent(in), optional :: flags
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call index_update_f(.true., queue, dst, values, i1, i2, i3, i4, flags, after, done, stat, errmsg)
    end subroutine

    subroutine columnwise_total_c64(queue, matrix, totals, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        class(*), target, intent(in) :: matrix(..)
        complex(c_double_complex), target, intent(inout) :: totals(..)
        type(qlin_event), intent(in), optional :: after(:)
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg

        call reduce_f(queue, QLIN_REDUCE_SUM, matrix, totals, [1], after, done, stat, errmsg)
    end subroutine
end module

! Device and pinned arrays: ordinary Fortran pointers, so that sections and inquiries work on them.
module qlin_storage
    use, intrinsic :: iso_c_binding
    use qlin_c, only: QLIN_OK, qlin_free, qlin_malloc_device, qlin_malloc_host
    use qlin_calls, only: qlin_check, qlin_queue, pending_call
    use qlin_descriptors, only: shape_text
    implicit none
    private
    public :: qlin_allocate, qlin_deallocate

    ! Points `array` at uninitialised memory on the queue's device, which the host must not read or
    ! write; or, if `pinned`, at pinned host memory. A scalar needs no extents.
    interface qlin_allocate
        module procedure allocate_bool_0, allocate_bool_1, allocate_bool_2, allocate_bool_3, &
                allocate_bool_4, allocate_bool_5, allocate_bool_6, allocate_bool_7, allocate_i8_0, &
                allocate_i8_1, allocate_i8_2, allocate_i8_3, allocate_i8_4, allocate_i8_5, allocate_i8_6, &
                allocate_i8_7, allocate_i16_0, allocate_i16_1, allocate_i16_2, allocate_i16_3, &
                allocate_i16_4, allocate_i16_5, allocate_i16_6, allocate_i16_7, allocate_i32_0, &
                allocate_i32_1, allocate_i32_2, allocate_i32_3, allocate_i32_4, allocate_i32_5, &
                allocate_i32_6, allocate_i32_7, allocate_i64_0, allocate_i64_1, allocate_i64_2, &
                allocate_i64_3, allocate_i64_4, allocate_i64_5, allocate_i64_6, allocate_i64_7, &
                allocate_f32_0, allocate_f32_1, allocate_f32_2, allocate_f32_3, allocate_f32_4, &
                allocate_f32_5, allocate_f32_6, allocate_f32_7, allocate_f64_0, allocate_f64_1, &
                allocate_f64_2, allocate_f64_3, allocate_f64_4, allocate_f64_5, allocate_f64_6, &
                allocate_f64_7, allocate_c32_0, allocate_c32_1, allocate_c32_2, allocate_c32_3, &
                allocate_c32_4, allocate_c32_5, allocate_c32_6, allocate_c32_7, allocate_c64_0, &
                allocate_c64_1, allocate_c64_2, allocate_c64_3, allocate_c64_4, allocate_c64_5, &
                allocate_c64_6, allocate_c64_7
    end interface

    ! Frees and nullifies an array of qlin_allocate's at once; pending work keeps the memory alive.
    ! A null pointer is ignored.
    interface qlin_deallocate
        module procedure deallocate_bool, deallocate_i8, deallocate_i16, deallocate_i32, deallocate_i64, &
                deallocate_f32, deallocate_f64, deallocate_c32, deallocate_c64
    end interface

contains

    ! Gives NULL on failure.
    subroutine reserve(queue, memory, counts, extents, element_bits, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        type(c_ptr), intent(out) :: memory
        integer(c_int64_t), intent(out) :: counts(:)
        class(*), intent(in), optional :: extents(:)
        integer, intent(in) :: element_bits
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(pending_call) :: job
        integer(c_size_t) :: bytes
        logical :: is_pinned
        integer :: k

        memory = c_null_ptr
        call job%begin('qlin_allocate', queue)
        call read_extents(job, counts, extents)
        ! An empty array has one element's memory, so that its pointer is associated.
        bytes = element_bits/8
        do k = 1, merge(size(counts), 0, all(counts > 0))
            if (counts(k) > huge(bytes)/bytes) call job%refuse('too many elements: ' // trim(shape_text(counts)))
            if (job%status == QLIN_OK) bytes = bytes*counts(k)
        end do
        is_pinned = .false.
        if (present(pinned)) is_pinned = pinned
        if (job%status == QLIN_OK .and. is_pinned) then
            job%status = qlin_malloc_host(queue%handle, bytes, memory)
        else if (job%status == QLIN_OK) then
            job%status = qlin_malloc_device(queue%handle, bytes, memory)
        end if
        call job%finish(stat=stat, errmsg=errmsg)
    end subroutine

    subroutine read_extents(job, counts, extents)
        type(pending_call), intent(inout) :: job
        integer(c_int64_t), intent(out) :: counts(:)
        class(*), intent(in), optional :: extents(:)
        integer :: given

        counts = 0
        given = 0
        if (present(extents)) given = size(extents)
        if (given /= size(counts)) call job%refuse('extents must have one entry for each dimension of the array')
        if (job%status /= QLIN_OK .or. given == 0) return
        select type (extents)
        type is (integer(c_int32_t))
            counts = extents
        type is (integer(c_int64_t))
            counts = extents
        class default
            call job%refuse('extents must be integers of 32 or 64 bits')
        end select
        if (any(counts < 0)) call job%refuse('an extent is negative: ' // trim(shape_text(counts)))
    end subroutine

    subroutine allocate_bool_0(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), pointer, intent(inout) :: array
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(0)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array)
    end subroutine

    subroutine allocate_bool_1(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), pointer, intent(inout) :: array(:)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(1)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_bool_2(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), pointer, intent(inout) :: array(:, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(2)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_bool_3(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), pointer, intent(inout) :: array(:, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(3)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_bool_4(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), pointer, intent(inout) :: array(:, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(4)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_bool_5(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), pointer, intent(inout) :: array(:, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(5)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_bool_6(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), pointer, intent(inout) :: array(:, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(6)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_bool_7(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        logical(c_bool), pointer, intent(inout) :: array(:, :, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(7)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine deallocate_bool(array, stat, errmsg)
        logical(c_bool), pointer, intent(inout) :: array(..)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: status

        status = QLIN_OK
        if (associated(array)) status = qlin_free(c_loc(array))
        call qlin_check(status, stat, errmsg)
        if (status /= QLIN_OK) return
        select rank (array)
        rank (0); nullify (array)
        rank (1); nullify (array)
        rank (2); nullify (array)
        rank (3); nullify (array)
        rank (4); nullify (array)
        rank (5); nullify (array)
        rank (6); nullify (array)
        rank (7); nullify (array)
        end select
    end subroutine

    subroutine allocate_i8_0(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), pointer, intent(inout) :: array
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(0)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array)
    end subroutine

    subroutine allocate_i8_1(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), pointer, intent(inout) :: array(:)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(1)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i8_2(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), pointer, intent(inout) :: array(:, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(2)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i8_3(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), pointer, intent(inout) :: array(:, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(3)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i8_4(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), pointer, intent(inout) :: array(:, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(4)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i8_5(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), pointer, intent(inout) :: array(:, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(5)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i8_6(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), pointer, intent(inout) :: array(:, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(6)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i8_7(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int8_t), pointer, intent(inout) :: array(:, :, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(7)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine deallocate_i8(array, stat, errmsg)
        integer(c_int8_t), pointer, intent(inout) :: array(..)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: status

        status = QLIN_OK
        if (associated(array)) status = qlin_free(c_loc(array))
        call qlin_check(status, stat, errmsg)
        if (status /= QLIN_OK) return
        select rank (array)
        rank (0); nullify (array)
        rank (1); nullify (array)
        rank (2); nullify (array)
        rank (3); nullify (array)
        rank (4); nullify (array)
        rank (5); nullify (array)
        rank (6); nullify (array)
        rank (7); nullify (array)
        end select
    end subroutine

    subroutine allocate_i16_0(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), pointer, intent(inout) :: array
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(0)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array)
    end subroutine

    subroutine allocate_i16_1(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), pointer, intent(inout) :: array(:)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(1)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i16_2(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), pointer, intent(inout) :: array(:, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(2)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i16_3(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), pointer, intent(inout) :: array(:, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(3)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i16_4(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), pointer, intent(inout) :: array(:, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(4)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i16_5(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), pointer, intent(inout) :: array(:, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(5)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i16_6(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), pointer, intent(inout) :: array(:, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(6)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i16_7(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int16_t), pointer, intent(inout) :: array(:, :, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(7)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine deallocate_i16(array, stat, errmsg)
        integer(c_int16_t), pointer, intent(inout) :: array(..)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: status

        status = QLIN_OK
        if (associated(array)) status = qlin_free(c_loc(array))
        call qlin_check(status, stat, errmsg)
        if (status /= QLIN_OK) return
        select rank (array)
        rank (0); nullify (array)
        rank (1); nullify (array)
        rank (2); nullify (array)
        rank (3); nullify (array)
        rank (4); nullify (array)
        rank (5); nullify (array)
        rank (6); nullify (array)
        rank (7); nullify (array)
        end select
    end subroutine

    subroutine allocate_i32_0(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), pointer, intent(inout) :: array
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(0)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array)
    end subroutine

    subroutine allocate_i32_1(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), pointer, intent(inout) :: array(:)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(1)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i32_2(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), pointer, intent(inout) :: array(:, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(2)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i32_3(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), pointer, intent(inout) :: array(:, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(3)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i32_4(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), pointer, intent(inout) :: array(:, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(4)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i32_5(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), pointer, intent(inout) :: array(:, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(5)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i32_6(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), pointer, intent(inout) :: array(:, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(6)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i32_7(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int32_t), pointer, intent(inout) :: array(:, :, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(7)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine deallocate_i32(array, stat, errmsg)
        integer(c_int32_t), pointer, intent(inout) :: array(..)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: status

        status = QLIN_OK
        if (associated(array)) status = qlin_free(c_loc(array))
        call qlin_check(status, stat, errmsg)
        if (status /= QLIN_OK) return
        select rank (array)
        rank (0); nullify (array)
        rank (1); nullify (array)
        rank (2); nullify (array)
        rank (3); nullify (array)
        rank (4); nullify (array)
        rank (5); nullify (array)
        rank (6); nullify (array)
        rank (7); nullify (array)
        end select
    end subroutine

    subroutine allocate_i64_0(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), pointer, intent(inout) :: array
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(0)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array)
    end subroutine

    subroutine allocate_i64_1(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), pointer, intent(inout) :: array(:)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(1)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i64_2(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), pointer, intent(inout) :: array(:, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(2)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i64_3(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), pointer, intent(inout) :: array(:, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(3)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i64_4(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), pointer, intent(inout) :: array(:, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(4)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i64_5(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), pointer, intent(inout) :: array(:, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(5)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i64_6(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), pointer, intent(inout) :: array(:, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(6)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_i64_7(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        integer(c_int64_t), pointer, intent(inout) :: array(:, :, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(7)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine deallocate_i64(array, stat, errmsg)
        integer(c_int64_t), pointer, intent(inout) :: array(..)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: status

        status = QLIN_OK
        if (associated(array)) status = qlin_free(c_loc(array))
        call qlin_check(status, stat, errmsg)
        if (status /= QLIN_OK) return
        select rank (array)
        rank (0); nullify (array)
        rank (1); nullify (array)
        rank (2); nullify (array)
        rank (3); nullify (array)
        rank (4); nullify (array)
        rank (5); nullify (array)
        rank (6); nullify (array)
        rank (7); nullify (array)
        end select
    end subroutine

    subroutine allocate_f32_0(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), pointer, intent(inout) :: array
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(0)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array)
    end subroutine

    subroutine allocate_f32_1(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), pointer, intent(inout) :: array(:)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(1)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f32_2(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), pointer, intent(inout) :: array(:, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(2)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f32_3(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), pointer, intent(inout) :: array(:, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(3)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f32_4(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), pointer, intent(inout) :: array(:, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(4)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f32_5(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), pointer, intent(inout) :: array(:, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(5)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f32_6(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), pointer, intent(inout) :: array(:, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(6)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f32_7(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), pointer, intent(inout) :: array(:, :, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(7)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine deallocate_f32(array, stat, errmsg)
        real(c_float), pointer, intent(inout) :: array(..)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: status

        status = QLIN_OK
        if (associated(array)) status = qlin_free(c_loc(array))
        call qlin_check(status, stat, errmsg)
        if (status /= QLIN_OK) return
        select rank (array)
        rank (0); nullify (array)
        rank (1); nullify (array)
        rank (2); nullify (array)
        rank (3); nullify (array)
        rank (4); nullify (array)
        rank (5); nullify (array)
        rank (6); nullify (array)
        rank (7); nullify (array)
        end select
    end subroutine

    subroutine allocate_f64_0(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), pointer, intent(inout) :: array
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(0)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array)
    end subroutine

    subroutine allocate_f64_1(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), pointer, intent(inout) :: array(:)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(1)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f64_2(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), pointer, intent(inout) :: array(:, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(2)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f64_3(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), pointer, intent(inout) :: array(:, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(3)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f64_4(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), pointer, intent(inout) :: array(:, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(4)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f64_5(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), pointer, intent(inout) :: array(:, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(5)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f64_6(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), pointer, intent(inout) :: array(:, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(6)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_f64_7(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), pointer, intent(inout) :: array(:, :, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(7)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine deallocate_f64(array, stat, errmsg)
        real(c_double), pointer, intent(inout) :: array(..)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: status

        status = QLIN_OK
        if (associated(array)) status = qlin_free(c_loc(array))
        call qlin_check(status, stat, errmsg)
        if (status /= QLIN_OK) return
        select rank (array)
        rank (0); nullify (array)
        rank (1); nullify (array)
        rank (2); nullify (array)
        rank (3); nullify (array)
        rank (4); nullify (array)
        rank (5); nullify (array)
        rank (6); nullify (array)
        rank (7); nullify (array)
        end select
    end subroutine

    subroutine allocate_c32_0(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), pointer, intent(inout) :: array
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(0)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array)
    end subroutine

    subroutine allocate_c32_1(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), pointer, intent(inout) :: array(:)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(1)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c32_2(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), pointer, intent(inout) :: array(:, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(2)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c32_3(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), pointer, intent(inout) :: array(:, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(3)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c32_4(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), pointer, intent(inout) :: array(:, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(4)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c32_5(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), pointer, intent(inout) :: array(:, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(5)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c32_6(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), pointer, intent(inout) :: array(:, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(6)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c32_7(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), pointer, intent(inout) :: array(:, :, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(7)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine deallocate_c32(array, stat, errmsg)
        complex(c_float_complex), pointer, intent(inout) :: array(..)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: status

        status = QLIN_OK
        if (associated(array)) status = qlin_free(c_loc(array))
        call qlin_check(status, stat, errmsg)
        if (status /= QLIN_OK) return
        select rank (array)
        rank (0); nullify (array)
        rank (1); nullify (array)
        rank (2); nullify (array)
        rank (3); nullify (array)
        rank (4); nullify (array)
        rank (5); nullify (array)
        rank (6); nullify (array)
        rank (7); nullify (array)
        end select
    end subroutine

    subroutine allocate_c64_0(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), pointer, intent(inout) :: array
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(0)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array)
    end subroutine

    subroutine allocate_c64_1(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), pointer, intent(inout) :: array(:)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(1)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c64_2(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), pointer, intent(inout) :: array(:, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(2)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c64_3(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), pointer, intent(inout) :: array(:, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(3)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c64_4(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), pointer, intent(inout) :: array(:, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(4)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c64_5(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), pointer, intent(inout) :: array(:, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(5)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c64_6(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), pointer, intent(inout) :: array(:, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(6)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine allocate_c64_7(queue, array, extents, pinned, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), pointer, intent(inout) :: array(:, :, :, :, :, :, :)
        class(*), intent(in), optional :: extents(:)
        logical, intent(in), optional :: pinned
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int64_t) :: counts(7)
        type(c_ptr) :: memory

        call reserve(queue, memory, counts, extents, storage_size(array), pinned, stat, errmsg)
        if (c_associated(memory)) call c_f_pointer(memory, array, counts)
    end subroutine

    subroutine deallocate_c64(array, stat, errmsg)
        complex(c_double_complex), pointer, intent(inout) :: array(..)
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: status

        status = QLIN_OK
        if (associated(array)) status = qlin_free(c_loc(array))
        call qlin_check(status, stat, errmsg)
        if (status /= QLIN_OK) return
        select rank (array)
        rank (0); nullify (array)
        rank (1); nullify (array)
        rank (2); nullify (array)
        rank (3); nullify (array)
        rank (4); nullify (array)
        rank (5); nullify (array)
        rank (6); nullify (array)
        rank (7); nullify (array)
        end select
    end subroutine
end module

! Generic procedures on arrays and sections, above everything in qlin_c. Where one of them has taken a
! C function's name, that function has `_c` after it.
!
! Required arguments come first, then the optional ones, each in C's order; then after, done, stat and
! errmsg. One more dimension, the last, makes a batch. Without stat, a failure stops the program.
! Pivots and info count from 1; every other index counts from 0.
module qlin
    use, intrinsic :: iso_c_binding, only: c_bool, c_double, c_double_complex, c_float, c_float_complex, &
            c_int32_t, c_int64_t
    use qlin_c, qlin_queue_create_c => qlin_queue_create, &
            qlin_queue_create_like_c => qlin_queue_create_like, qlin_queue_barrier_c => qlin_queue_barrier, &
            qlin_queue_wait_c => qlin_queue_wait, qlin_queue_destroy_c => qlin_queue_destroy, &
            qlin_event_wait_c => qlin_event_wait, qlin_event_query_c => qlin_event_query, &
            qlin_event_destroy_c => qlin_event_destroy, qlin_index_shape_c => qlin_index_shape, &
            qlin_index_get_c => qlin_index_get, qlin_index_set_c => qlin_index_set, &
            qlin_index_add_c => qlin_index_add, qlin_nonzero_c => qlin_nonzero, qlin_copy_c => qlin_copy, &
            qlin_reduce_c => qlin_reduce, qlin_map_c => qlin_map
    use qlin_calls, only: qlin_queue, qlin_event, qlin_default_queue, qlin_string, qlin_check, &
            qlin_queue_create, qlin_queue_create_like, qlin_queue_wait, qlin_queue_destroy, &
            qlin_event_wait, qlin_event_query, qlin_event_destroy
    use qlin_operands
    use qlin_storage
    use qlin_tensors
    implicit none
    private :: c_bool, c_double, c_double_complex, c_float, c_float_complex, c_int32_t, c_int64_t
    private :: array_call, operand, input, output
    private :: as_value, as_packed_vector, as_vector, as_matrix, as_right_hand_sides

    ! Factors a symmetric or Hermitian positive definite matrix as L L^H or U^H U, in the triangle that `uplo`
    ! names. The other is ignored and never written. `*info` is 0, or the order of the first leading minor
    ! that is not positive; with `info` NULL, such a minor is `QLIN_ERROR_NUMERICAL`.
    interface qlin_potrf
        module procedure spotrf, dpotrf, cpotrf, zpotrf
    end interface
    private :: spotrf, dpotrf, cpotrf, zpotrf

    ! Solves A X = B from `qlin_spotrf`'s factor, leaving X in `b`.
    interface qlin_potrs
        module procedure spotrs, dpotrs, cpotrs, zpotrs
    end interface
    private :: spotrs, dpotrs, cpotrs, zpotrs

    ! Solves A X = B: `qlin_spotrf`, then `qlin_spotrs`. The factor replaces A's triangle, and X replaces
    ! `b`; it is NaN if A is not positive definite.
    interface qlin_posv
        module procedure sposv, dposv, cposv, zposv
    end interface
    private :: sposv, dposv, cposv, zposv

    ! Factors an m by n matrix as P L U in place. `ipiv` receives min(m, n) row swaps, 1-based. `*info`
    ! is 0, or the 1-based position of the first zero on U's diagonal; with `info` NULL, such a zero
    ! is `QLIN_ERROR_NUMERICAL`.
    interface qlin_getrf
        module procedure sgetrf, dgetrf, cgetrf, zgetrf
    end interface
    private :: sgetrf, dgetrf, cgetrf, zgetrf

    ! Solves op(A) X = B from `qlin_sgetrf`'s factors, leaving X in `b`. A pivot outside 1 to n is
    ! `QLIN_ERROR_INDEX_OUT_OF_RANGE`, and that matrix's `b` is untouched.
    interface qlin_getrs
        module procedure sgetrs, dgetrs, cgetrs, zgetrs
    end interface
    private :: sgetrs, dgetrs, cgetrs, zgetrs

    ! Solves A X = B: `qlin_sgetrf`, then `qlin_sgetrs`. The factors replace `a`, and X replaces `b`; it is
    ! NaN if A is singular. `ipiv` may be NULL.
    interface qlin_gesv
        module procedure sgesv, dgesv, cgesv, zgesv
    end interface
    private :: sgesv, dgesv, cgesv, zgesv

    ! Replaces `qlin_sgetrf`'s factors by the inverse. `*info` is as there, and a singular matrix's inverse is
    ! NaN. A pivot outside 1 to n is `QLIN_ERROR_INDEX_OUT_OF_RANGE`: that matrix is untouched, and its `info`
    ! is -1.
    interface qlin_getri
        module procedure sgetri, dgetri, cgetri, zgetri
    end interface
    private :: sgetri, dgetri, cgetri, zgetri

    ! The determinant from `qlin_sgetrf`'s factors, as sign * exp(log_abs). The sign has magnitude 1; a
    ! singular matrix gives 0 and -Inf. A pivot outside 1 to n is `QLIN_ERROR_INDEX_OUT_OF_RANGE`,
    ! and gives NaN.
    interface qlin_gedet
        module procedure sgedet, dgedet, cgedet, zgedet
    end interface
    private :: sgedet, dgedet, cgedet, zgedet

    ! y = alpha op(A) x + beta y, where A is `m` by `n`. With beta = 0, y is not read; with alpha = 0, A
    ! and x are not. An empty x still scales y. Increments are as in `qlin_saxpy`.
    interface qlin_gemv
        module procedure sgemv, dgemv, cgemv, zgemv
    end interface
    private :: sgemv, dgemv, cgemv, zgemv

    ! A = alpha x y^T + A, where A is `m` by `n`. With alpha = 0, x and y are not read and A is untouched.
    ! Increments are as in `qlin_saxpy`.
    interface qlin_ger
        module procedure sger, dger, cgeru, zgeru
    end interface
    private :: sger, dger, cgeru, zgeru

    ! A = alpha x y^H + A, under the rules of `qlin_sger`.
    interface qlin_gerc
        module procedure cgerc, zgerc
    end interface
    private :: cgerc, zgerc

    ! C = alpha op(A) op(B) + beta C, where C is `m` by `n` and op(A) has `k` columns. With beta = 0, C is
    ! not read; with alpha = 0, A and B are not. With beta = 1 and nothing to add, C is untouched.
    interface qlin_gemm
        module procedure sgemm, dgemm, cgemm, zgemm
    end interface
    private :: sgemm, dgemm, cgemm, zgemm

    ! C = alpha op(A) op(A)^T + beta C, where op(A) is `n` by `k`, under the rules of `qlin_sgemm`. Only
    ! the triangle of C that `uplo` names is read and written. Complex types refuse `QLIN_CONJ_TRANS`.
    interface qlin_syrk
        module procedure ssyrk, dsyrk, csyrk, zsyrk
    end interface
    private :: ssyrk, dsyrk, csyrk, zsyrk

    ! C = alpha op(A) op(A)^H + beta C, as `qlin_csyrk`. `trans` is `QLIN_NO_TRANS` or `QLIN_CONJ_TRANS`.
    ! The diagonal's imaginary parts are ignored, and become 0 unless C is untouched.
    interface qlin_herk
        module procedure cherk, zherk
    end interface
    private :: cherk, zherk

    ! Solves op(A) X = alpha B for `QLIN_LEFT`, or X op(A) = alpha B for `QLIN_RIGHT`, leaving X in the `m` by
    ! `n` matrix `b`. A is the triangle that `uplo` names. The other triangle and a unit diagonal may be read,
    ! but their values are not used. With alpha = 0, neither A nor B is read. A zero on the diagonal is no
    ! error: it gives Inf or NaN.
    interface qlin_trsm
        module procedure strsm, dtrsm, ctrsm, ztrsm
    end interface
    private :: strsm, dtrsm, ctrsm, ztrsm

    ! Factors an m by n matrix as Q R in place. R takes the diagonal and what is above it. Q is kept as
    ! min(m, n) reflectors, below the diagonal and in `tau`, exactly as in LAPACK.
    interface qlin_geqrf
        module procedure sgeqrf, dgeqrf, cgeqrf, zgeqrf
    end interface
    private :: sgeqrf, dgeqrf, cgeqrf, zgeqrf

    ! Replaces `a` with the first n columns of the Q whose k reflectors `qlin_sgeqrf` left in its first
    ! columns and in `tau`. It needs m >= n >= k.
    interface qlin_orgqr
        module procedure sorgqr, dorgqr
    end interface
    private :: sorgqr, dorgqr

    ! Replaces `a` with the first n columns of the Q whose k reflectors `qlin_sgeqrf` left in its first
    ! columns and in `tau`. It needs m >= n >= k.
    interface qlin_ungqr
        module procedure sorgqr, dorgqr, cungqr, zungqr
    end interface
    private :: cungqr, zungqr

    ! Solves op(A) X = B for an m by n A of full rank: by least squares if op(A) is tall, and with the least
    ! norm if it is wide. `b` has max(m, n) rows: B is the leading ones on entry, and X on return. If op(A) is
    ! tall, the rest of each column then has the norm of its residual. `a` receives its QR factors, or LQ if
    ! m < n.
    !
    ! `*info` is 0, or the 1-based position of the first zero on the triangular factor's diagonal; X is then
    ! NaN, and with `info` NULL that is `QLIN_ERROR_NUMERICAL`. As in LAPACK, only an exact zero counts: if the
    ! rank is in doubt, use `qlin_sgesvd`.
    interface qlin_gels
        module procedure sgels, dgels, cgels, zgels
    end interface
    private :: sgels, dgels, cgels, zgels

    ! An operation with no work. With `deps->after`, the queue's later work waits for those events;
    ! `deps->done` receives an event for its work so far.
    interface qlin_queue_barrier
        module procedure queue_barrier
    end interface
    private :: queue_barrier

    ! Finds the eigenvalues of a symmetric or Hermitian matrix, of which only the triangle that `uplo` names
    ! counts. `w` receives them in ascending order. With `vectors`, orthonormal eigenvectors replace the
    ! columns of `a`; without, `a` is unchanged. `*info` is 0, or 1 if the matrix has a NaN or an Inf or did
    ! not converge; the results are then NaN, and with `info` NULL that is `QLIN_ERROR_NUMERICAL`.
    interface qlin_syevd
        module procedure ssyevd, dsyevd
    end interface
    private :: ssyevd, dsyevd

    ! Finds the eigenvalues of a symmetric or Hermitian matrix, of which only the triangle that `uplo` names
    ! counts. `w` receives them in ascending order. With `vectors`, orthonormal eigenvectors replace the
    ! columns of `a`; without, `a` is unchanged. `*info` is 0, or 1 if the matrix has a NaN or an Inf or did
    ! not converge; the results are then NaN, and with `info` NULL that is `QLIN_ERROR_NUMERICAL`.
    interface qlin_heevd
        module procedure ssyevd, dsyevd, cheevd, zheevd
    end interface
    private :: cheevd, zheevd

    ! Factors an m by n matrix as U diag(s) VT, and destroys `a`. `s` receives the min(m, n) singular values in
    ! descending order. U's columns and VT's rows are orthonormal, and `job` says how many there are; VT is
    ! V^H. `*info` is as for `qlin_ssyevd`.
    interface qlin_gesvd
        module procedure sgesvd, dgesvd, cgesvd, zgesvd
    end interface
    private :: sgesvd, dgesvd, cgesvd, zgesvd

    ! y = alpha x + y. With alpha = 0, x is not read and y is untouched. With a negative increment, the
    ! pointer is the vector's lowest address. An input's increment may be 0.
    interface qlin_axpy
        module procedure saxpy, daxpy, caxpy, zaxpy
    end interface
    private :: saxpy, daxpy, caxpy, zaxpy

    ! y = alpha x + beta y, under the rules of `qlin_saxpy`. With beta = 0, y is not read.
    interface qlin_axpby
        module procedure saxpby, daxpby, caxpby, zaxpby
    end interface
    private :: saxpby, daxpby, caxpby, zaxpby

    ! x = alpha x. Even alpha = 0 multiplies, so a NaN stays one. `incx` is positive.
    interface qlin_scal
        module procedure sscal, dscal, cscal, zscal, csscal, zdscal
    end interface
    private :: sscal, dscal, cscal, zscal, csscal, zdscal

    ! y = x, bit for bit. Increments are as in `qlin_saxpy`, so `incx` = 0 fills y.
    interface qlin_copy_vector
        module procedure scopy, dcopy, ccopy, zcopy
    end interface
    private :: scopy, dcopy, ccopy, zcopy

    ! Exchanges x and y, bit for bit. Increments may be negative.
    interface qlin_swap
        module procedure sswap, dswap, cswap, zswap
    end interface
    private :: sswap, dswap, cswap, zswap

    ! A plane rotation: (x, y) = (c x + s y, c y - s x). Increments may be negative.
    interface qlin_rot
        module procedure srot, drot, csrot, zdrot
    end interface
    private :: srot, drot, csrot, zdrot

    ! The sum of x[i] * y[i], with neither conjugated; 0 for n = 0. Increments may be 0 or negative: with a
    ! negative one, the pointer is the vector's lowest address. The bits are the same on every device.
    interface qlin_dot
        module procedure sdot, ddot, cdotu, zdotu, dsdot
    end interface
    private :: sdot, ddot, cdotu, zdotu, dsdot

    ! The sum of conj(x[i]) * y[i], under the rules of `qlin_sdot`.
    interface qlin_dotc
        module procedure cdotc, zdotc
    end interface
    private :: cdotc, zdotc

    ! The 0-based index of the first NaN, or else of the first element of the largest magnitude; -1
    ! for n = 0. A complex magnitude is |re| + |im|, ranked rightly even where that overflows. `incx`
    ! is positive. `qlin_idamax_z` is another name for `qlin_izamax`.
    interface qlin_iamax
        module procedure isamax, idamax, icamax, izamax
    end interface
    private :: isamax, idamax, icamax, izamax

    ! The Euclidean norm, without overflow or underflow where the result is representable. `incx` is
    ! positive. The bits are the same on every device.
    interface qlin_nrm2
        module procedure snrm2, dnrm2, scnrm2, dznrm2
    end interface
    private :: snrm2, dnrm2, scnrm2, dznrm2

    ! The sum of |re| + |im|. `incx` is positive. The bits are the same on every device.
    interface qlin_asum
        module procedure sasum, dasum, scasum, dzasum
    end interface
    private :: sasum, dasum, scasum, dzasum

contains

    subroutine spotrf(queue, a, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: a
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_potrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_spotrf_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, a_%first, a_%step, a_%stride, info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_spotrf(queue%handle, QLIN_COL_MAJOR, uplo_, &
                n, a_%first, a_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dpotrf(queue, a, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: a
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_potrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_dpotrf_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, a_%first, a_%step, a_%stride, info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dpotrf(queue%handle, QLIN_COL_MAJOR, uplo_, &
                n, a_%first, a_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cpotrf(queue, a, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: a
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_potrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_cpotrf_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, a_%first, a_%step, a_%stride, info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cpotrf(queue%handle, QLIN_COL_MAJOR, uplo_, &
                n, a_%first, a_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zpotrf(queue, a, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: a
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_potrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_zpotrf_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, a_%first, a_%step, a_%stride, info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zpotrf(queue%handle, QLIN_COL_MAJOR, uplo_, &
                n, a_%first, a_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine spotrs(queue, a, b, uplo, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: a
        real(c_float), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: uplo
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, b_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_potrs', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, input)
        call request%describe(b_, 'b', b, 4, as_right_hand_sides, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(b_, n, nrhs)
        if (request%is_ready_batch()) request%status = qlin_spotrs_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_spotrs(queue%handle, QLIN_COL_MAJOR, uplo_, &
                n, nrhs, a_%first, a_%step, b_%first, b_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dpotrs(queue, a, b, uplo, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: a
        real(c_double), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: uplo
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, b_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_potrs', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(b_, 'b', b, 8, as_right_hand_sides, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(b_, n, nrhs)
        if (request%is_ready_batch()) request%status = qlin_dpotrs_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dpotrs(queue%handle, QLIN_COL_MAJOR, uplo_, &
                n, nrhs, a_%first, a_%step, b_%first, b_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cpotrs(queue, a, b, uplo, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: a
        complex(c_float_complex), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: uplo
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, b_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_potrs', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(b_, 'b', b, 8, as_right_hand_sides, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(b_, n, nrhs)
        if (request%is_ready_batch()) request%status = qlin_cpotrs_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cpotrs(queue%handle, QLIN_COL_MAJOR, uplo_, &
                n, nrhs, a_%first, a_%step, b_%first, b_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zpotrs(queue, a, b, uplo, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: a
        complex(c_double_complex), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: uplo
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, b_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_potrs', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, input)
        call request%describe(b_, 'b', b, 16, as_right_hand_sides, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(b_, n, nrhs)
        if (request%is_ready_batch()) request%status = qlin_zpotrs_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zpotrs(queue%handle, QLIN_COL_MAJOR, uplo_, &
                n, nrhs, a_%first, a_%step, b_%first, b_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sposv(queue, a, b, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: a, b
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, b_, info_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_posv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        call request%describe(b_, 'b', b, 4, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(b_, n, nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_sposv_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, info_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sposv(queue%handle, QLIN_COL_MAJOR, uplo_, n, &
                nrhs, a_%first, a_%step, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dposv(queue, a, b, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: a, b
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, b_, info_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_posv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(b_, 'b', b, 8, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(b_, n, nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_dposv_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, info_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dposv(queue%handle, QLIN_COL_MAJOR, uplo_, n, &
                nrhs, a_%first, a_%step, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cposv(queue, a, b, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: a, b
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, b_, info_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_posv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(b_, 'b', b, 8, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(b_, n, nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_cposv_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, info_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cposv(queue%handle, QLIN_COL_MAJOR, uplo_, n, &
                nrhs, a_%first, a_%step, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zposv(queue, a, b, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: a, b
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        type(operand) :: a_, b_, info_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_posv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        call request%describe(b_, 'b', b, 16, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(b_, n, nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_zposv_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, info_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zposv(queue%handle, QLIN_COL_MAJOR, uplo_, n, &
                nrhs, a_%first, a_%step, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sgetrf(queue, a, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: a
        integer(c_int64_t), dimension(..), target, intent(inout) :: ipiv
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, info_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_getrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(ipiv_, min(m, n))
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_sgetrf_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sgetrf(queue%handle, QLIN_COL_MAJOR, m, n, &
                a_%first, a_%step, ipiv_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dgetrf(queue, a, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: a
        integer(c_int64_t), dimension(..), target, intent(inout) :: ipiv
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, info_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_getrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(ipiv_, min(m, n))
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_dgetrf_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dgetrf(queue%handle, QLIN_COL_MAJOR, m, n, &
                a_%first, a_%step, ipiv_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgetrf(queue, a, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: a
        integer(c_int64_t), dimension(..), target, intent(inout) :: ipiv
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, info_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_getrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(ipiv_, min(m, n))
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_cgetrf_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cgetrf(queue%handle, QLIN_COL_MAJOR, m, n, &
                a_%first, a_%step, ipiv_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgetrf(queue, a, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: a
        integer(c_int64_t), dimension(..), target, intent(inout) :: ipiv
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, info_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_getrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(ipiv_, min(m, n))
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_zgetrf_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zgetrf(queue%handle, QLIN_COL_MAJOR, m, n, &
                a_%first, a_%step, ipiv_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sgetrs(queue, a, ipiv, b, trans, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        real(c_float), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: trans
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: trans_
        type(operand) :: a_, ipiv_, b_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_getrs', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, input)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(b_, 'b', b, 4, as_right_hand_sides, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(b_, n, nrhs)
        if (request%is_ready_batch()) request%status = qlin_sgetrs_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, n, nrhs, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, b_%first, &
                b_%step, b_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sgetrs(queue%handle, QLIN_COL_MAJOR, trans_, &
                n, nrhs, a_%first, a_%step, ipiv_%first, b_%first, b_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dgetrs(queue, a, ipiv, b, trans, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        real(c_double), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: trans
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: trans_
        type(operand) :: a_, ipiv_, b_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_getrs', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(b_, 'b', b, 8, as_right_hand_sides, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(b_, n, nrhs)
        if (request%is_ready_batch()) request%status = qlin_dgetrs_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, n, nrhs, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, b_%first, &
                b_%step, b_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dgetrs(queue%handle, QLIN_COL_MAJOR, trans_, &
                n, nrhs, a_%first, a_%step, ipiv_%first, b_%first, b_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgetrs(queue, a, ipiv, b, trans, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        complex(c_float_complex), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: trans
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: trans_
        type(operand) :: a_, ipiv_, b_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_getrs', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(b_, 'b', b, 8, as_right_hand_sides, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(b_, n, nrhs)
        if (request%is_ready_batch()) request%status = qlin_cgetrs_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, n, nrhs, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, b_%first, &
                b_%step, b_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cgetrs(queue%handle, QLIN_COL_MAJOR, trans_, &
                n, nrhs, a_%first, a_%step, ipiv_%first, b_%first, b_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgetrs(queue, a, ipiv, b, trans, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        complex(c_double_complex), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: trans
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: trans_
        type(operand) :: a_, ipiv_, b_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_getrs', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, input)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(b_, 'b', b, 16, as_right_hand_sides, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(b_, n, nrhs)
        if (request%is_ready_batch()) request%status = qlin_zgetrs_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, n, nrhs, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, b_%first, &
                b_%step, b_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zgetrs(queue%handle, QLIN_COL_MAJOR, trans_, &
                n, nrhs, a_%first, a_%step, ipiv_%first, b_%first, b_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sgesv(queue, a, b, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: a, b
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: ipiv, info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, b_, info_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_gesv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, output)
        call request%describe(b_, 'b', b, 4, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(b_, n, nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_sgesv_batch(queue%handle, QLIN_COL_MAJOR, n, &
                nrhs, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, b_%first, b_%step, &
                b_%stride, info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sgesv(queue%handle, QLIN_COL_MAJOR, n, nrhs, &
                a_%first, a_%step, ipiv_%first, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dgesv(queue, a, b, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: a, b
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: ipiv, info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, b_, info_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_gesv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, output)
        call request%describe(b_, 'b', b, 8, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(b_, n, nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_dgesv_batch(queue%handle, QLIN_COL_MAJOR, n, &
                nrhs, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, b_%first, b_%step, &
                b_%stride, info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dgesv(queue%handle, QLIN_COL_MAJOR, n, nrhs, &
                a_%first, a_%step, ipiv_%first, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgesv(queue, a, b, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: a, b
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: ipiv, info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, b_, info_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_gesv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, output)
        call request%describe(b_, 'b', b, 8, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(b_, n, nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_cgesv_batch(queue%handle, QLIN_COL_MAJOR, n, &
                nrhs, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, b_%first, b_%step, &
                b_%stride, info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cgesv(queue%handle, QLIN_COL_MAJOR, n, nrhs, &
                a_%first, a_%step, ipiv_%first, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgesv(queue, a, b, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: a, b
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: ipiv, info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, b_, info_
        integer(c_int64_t) :: n, nrhs
        type(array_call), target :: request

        call request%start('qlin_gesv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, output)
        call request%describe(b_, 'b', b, 16, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        n = a_%extent(1)
        nrhs = b_%extent(2)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(b_, n, nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_zgesv_batch(queue%handle, QLIN_COL_MAJOR, n, &
                nrhs, a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, b_%first, b_%step, &
                b_%stride, info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zgesv(queue%handle, QLIN_COL_MAJOR, n, nrhs, &
                a_%first, a_%step, ipiv_%first, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sgetri(queue, a, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_getri', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(info_, 'info', info, 8, as_value, output)
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_sgetri_batch(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sgetri(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, ipiv_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dgetri(queue, a, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_getri', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(info_, 'info', info, 8, as_value, output)
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_dgetri_batch(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dgetri(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, ipiv_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgetri(queue, a, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_getri', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(info_, 'info', info, 8, as_value, output)
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_cgetri_batch(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cgetri(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, ipiv_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgetri(queue, a, ipiv, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_getri', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(info_, 'info', info, 8, as_value, output)
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_zgetri_batch(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zgetri(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, ipiv_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sgedet(queue, a, ipiv, sign, log_abs, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        real(c_float), dimension(..), target, intent(inout) :: sign, log_abs
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, sign_, log_abs_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_gedet', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, input)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(sign_, 'sign', sign, 4, as_value, output)
        call request%describe(log_abs_, 'log_abs', log_abs, 4, as_value, output)
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(sign_)
        call request%expect(log_abs_)
        if (request%is_ready_batch()) request%status = qlin_sgedet_batch(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, sign_%first, log_abs_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sgedet(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, ipiv_%first, sign_%first, log_abs_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dgedet(queue, a, ipiv, sign, log_abs, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        real(c_double), dimension(..), target, intent(inout) :: sign, log_abs
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, sign_, log_abs_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_gedet', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(sign_, 'sign', sign, 8, as_value, output)
        call request%describe(log_abs_, 'log_abs', log_abs, 8, as_value, output)
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(sign_)
        call request%expect(log_abs_)
        if (request%is_ready_batch()) request%status = qlin_dgedet_batch(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, sign_%first, log_abs_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dgedet(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, ipiv_%first, sign_%first, log_abs_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgedet(queue, a, ipiv, sign, log_abs, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        complex(c_float_complex), dimension(..), target, intent(inout) :: sign
        real(c_float), dimension(..), target, intent(inout) :: log_abs
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, sign_, log_abs_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_gedet', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(sign_, 'sign', sign, 8, as_value, output)
        call request%describe(log_abs_, 'log_abs', log_abs, 4, as_value, output)
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(sign_)
        call request%expect(log_abs_)
        if (request%is_ready_batch()) request%status = qlin_cgedet_batch(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, sign_%first, log_abs_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cgedet(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, ipiv_%first, sign_%first, log_abs_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgedet(queue, a, ipiv, sign, log_abs, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: a
        integer(c_int64_t), dimension(..), target, intent(in) :: ipiv
        complex(c_double_complex), dimension(..), target, intent(inout) :: sign
        real(c_double), dimension(..), target, intent(inout) :: log_abs
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, ipiv_, sign_, log_abs_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_gedet', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, input)
        call request%describe(ipiv_, 'ipiv', ipiv, 8, as_packed_vector, input)
        call request%describe(sign_, 'sign', sign, 16, as_value, output)
        call request%describe(log_abs_, 'log_abs', log_abs, 8, as_value, output)
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(ipiv_, n)
        call request%expect(sign_)
        call request%expect(log_abs_)
        if (request%is_ready_batch()) request%status = qlin_zgedet_batch(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, a_%stride, ipiv_%first, ipiv_%stride, sign_%first, log_abs_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zgedet(queue%handle, QLIN_COL_MAJOR, n, &
                a_%first, a_%step, ipiv_%first, sign_%first, log_abs_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sgemv(queue, a, x, y, trans, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: a, x
        real(c_float), dimension(..), target, intent(inout) :: y
        integer(c_int32_t), intent(in), optional :: trans
        real(c_float), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: trans_
        real(c_float) :: alpha_, beta_
        type(operand) :: a_, x_, y_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_gemv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, input)
        call request%describe(x_, 'x', x, 4, as_vector, input)
        call request%describe(y_, 'y', y, 4, as_vector, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(x_, merge(n, m, trans_ == QLIN_NO_TRANS))
        call request%expect(y_, merge(m, n, trans_ == QLIN_NO_TRANS))
        if (request%is_ready_batch()) request%status = qlin_sgemv_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, m, n, alpha_, a_%first, a_%step, a_%stride, x_%first, x_%step, x_%stride, beta_, &
                y_%first, y_%step, y_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sgemv(queue%handle, QLIN_COL_MAJOR, trans_, &
                m, n, alpha_, a_%first, a_%step, x_%first, x_%step, beta_, y_%first, y_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dgemv(queue, a, x, y, trans, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: a, x
        real(c_double), dimension(..), target, intent(inout) :: y
        integer(c_int32_t), intent(in), optional :: trans
        real(c_double), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: trans_
        real(c_double) :: alpha_, beta_
        type(operand) :: a_, x_, y_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_gemv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(x_, merge(n, m, trans_ == QLIN_NO_TRANS))
        call request%expect(y_, merge(m, n, trans_ == QLIN_NO_TRANS))
        if (request%is_ready_batch()) request%status = qlin_dgemv_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, m, n, alpha_, a_%first, a_%step, a_%stride, x_%first, x_%step, x_%stride, beta_, &
                y_%first, y_%step, y_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dgemv(queue%handle, QLIN_COL_MAJOR, trans_, &
                m, n, alpha_, a_%first, a_%step, x_%first, x_%step, beta_, y_%first, y_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgemv(queue, a, x, y, trans, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: a, x
        complex(c_float_complex), dimension(..), target, intent(inout) :: y
        integer(c_int32_t), intent(in), optional :: trans
        complex(c_float_complex), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_float_complex) :: alpha_, beta_
        integer(c_int32_t) :: trans_
        type(operand) :: a_, x_, y_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_gemv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(x_, merge(n, m, trans_ == QLIN_NO_TRANS))
        call request%expect(y_, merge(m, n, trans_ == QLIN_NO_TRANS))
        if (request%is_ready_batch()) request%status = qlin_cgemv_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, m, n, alpha_, a_%first, a_%step, a_%stride, x_%first, x_%step, x_%stride, beta_, &
                y_%first, y_%step, y_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cgemv(queue%handle, QLIN_COL_MAJOR, trans_, &
                m, n, alpha_, a_%first, a_%step, x_%first, x_%step, beta_, y_%first, y_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgemv(queue, a, x, y, trans, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: a, x
        complex(c_double_complex), dimension(..), target, intent(inout) :: y
        integer(c_int32_t), intent(in), optional :: trans
        complex(c_double_complex), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_double_complex) :: alpha_, beta_
        integer(c_int32_t) :: trans_
        type(operand) :: a_, x_, y_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_gemv', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, input)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(y_, 'y', y, 16, as_vector, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(x_, merge(n, m, trans_ == QLIN_NO_TRANS))
        call request%expect(y_, merge(m, n, trans_ == QLIN_NO_TRANS))
        if (request%is_ready_batch()) request%status = qlin_zgemv_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, m, n, alpha_, a_%first, a_%step, a_%stride, x_%first, x_%step, x_%stride, beta_, &
                y_%first, y_%step, y_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zgemv(queue%handle, QLIN_COL_MAJOR, trans_, &
                m, n, alpha_, a_%first, a_%step, x_%first, x_%step, beta_, y_%first, y_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sger(queue, x, y, a, alpha, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: x, y
        real(c_float), dimension(..), target, intent(inout) :: a
        real(c_float), intent(in), optional :: alpha
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_float) :: alpha_
        type(operand) :: x_, y_, a_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_ger', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, input)
        call request%describe(y_, 'y', y, 4, as_vector, input)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        m = x_%extent(1)
        n = y_%extent(1)
        call request%expect(x_, m)
        call request%expect(y_, n)
        call request%expect(a_, m, n)
        if (request%is_ready_single()) request%status = qlin_sger(queue%handle, QLIN_COL_MAJOR, m, n, &
                alpha_, x_%first, x_%step, y_%first, y_%step, a_%first, a_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dger(queue, x, y, a, alpha, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: x, y
        real(c_double), dimension(..), target, intent(inout) :: a
        real(c_double), intent(in), optional :: alpha
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_double) :: alpha_
        type(operand) :: x_, y_, a_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_ger', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, input)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        m = x_%extent(1)
        n = y_%extent(1)
        call request%expect(x_, m)
        call request%expect(y_, n)
        call request%expect(a_, m, n)
        if (request%is_ready_single()) request%status = qlin_dger(queue%handle, QLIN_COL_MAJOR, m, n, &
                alpha_, x_%first, x_%step, y_%first, y_%step, a_%first, a_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgeru(queue, x, y, a, alpha, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: x, y
        complex(c_float_complex), dimension(..), target, intent(inout) :: a
        complex(c_float_complex), intent(in), optional :: alpha
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_float_complex) :: alpha_
        type(operand) :: x_, y_, a_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_ger', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, input)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        m = x_%extent(1)
        n = y_%extent(1)
        call request%expect(x_, m)
        call request%expect(y_, n)
        call request%expect(a_, m, n)
        if (request%is_ready_single()) request%status = qlin_cgeru(queue%handle, QLIN_COL_MAJOR, m, n, &
                alpha_, x_%first, x_%step, y_%first, y_%step, a_%first, a_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgeru(queue, x, y, a, alpha, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: x, y
        complex(c_double_complex), dimension(..), target, intent(inout) :: a
        complex(c_double_complex), intent(in), optional :: alpha
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_double_complex) :: alpha_
        type(operand) :: x_, y_, a_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_ger', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(y_, 'y', y, 16, as_vector, input)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        m = x_%extent(1)
        n = y_%extent(1)
        call request%expect(x_, m)
        call request%expect(y_, n)
        call request%expect(a_, m, n)
        if (request%is_ready_single()) request%status = qlin_zgeru(queue%handle, QLIN_COL_MAJOR, m, n, &
                alpha_, x_%first, x_%step, y_%first, y_%step, a_%first, a_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgerc(queue, x, y, a, alpha, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: x, y
        complex(c_float_complex), dimension(..), target, intent(inout) :: a
        complex(c_float_complex), intent(in), optional :: alpha
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_float_complex) :: alpha_
        type(operand) :: x_, y_, a_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_gerc', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, input)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        m = x_%extent(1)
        n = y_%extent(1)
        call request%expect(x_, m)
        call request%expect(y_, n)
        call request%expect(a_, m, n)
        if (request%is_ready_single()) request%status = qlin_cgerc(queue%handle, QLIN_COL_MAJOR, m, n, &
                alpha_, x_%first, x_%step, y_%first, y_%step, a_%first, a_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgerc(queue, x, y, a, alpha, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: x, y
        complex(c_double_complex), dimension(..), target, intent(inout) :: a
        complex(c_double_complex), intent(in), optional :: alpha
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_double_complex) :: alpha_
        type(operand) :: x_, y_, a_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_gerc', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(y_, 'y', y, 16, as_vector, input)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        m = x_%extent(1)
        n = y_%extent(1)
        call request%expect(x_, m)
        call request%expect(y_, n)
        call request%expect(a_, m, n)
        if (request%is_ready_single()) request%status = qlin_zgerc(queue%handle, QLIN_COL_MAJOR, m, n, &
                alpha_, x_%first, x_%step, y_%first, y_%step, a_%first, a_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sgemm(queue, a, b, c, transa, transb, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: a, b
        real(c_float), dimension(..), target, intent(inout) :: c
        integer(c_int32_t), intent(in), optional :: transa, transb
        real(c_float), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: transa_, transb_
        real(c_float) :: alpha_, beta_
        type(operand) :: a_, b_, c_
        integer(c_int64_t) :: m, n, k
        type(array_call), target :: request

        call request%start('qlin_gemm', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, input)
        call request%describe(b_, 'b', b, 4, as_matrix, input)
        call request%describe(c_, 'c', c, 4, as_matrix, output)
        transa_ = QLIN_NO_TRANS
        if (present(transa)) transa_ = transa
        transb_ = QLIN_NO_TRANS
        if (present(transb)) transb_ = transb
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        m = a_%extent(1, transa_)
        n = b_%extent(2, transb_)
        k = a_%extent(2, transa_)
        call request%expect(a_, m, k, transposed=transa_)
        call request%expect(b_, k, n, transposed=transb_)
        call request%expect(c_, m, n)
        if (request%is_ready_batch()) request%status = qlin_sgemm_batch(queue%handle, QLIN_COL_MAJOR, &
                transa_, transb_, m, n, k, alpha_, a_%first, a_%step, a_%stride, b_%first, b_%step, &
                b_%stride, beta_, c_%first, c_%step, c_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sgemm(queue%handle, QLIN_COL_MAJOR, transa_, &
                transb_, m, n, k, alpha_, a_%first, a_%step, b_%first, b_%step, beta_, c_%first, c_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dgemm(queue, a, b, c, transa, transb, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: a, b
        real(c_double), dimension(..), target, intent(inout) :: c
        integer(c_int32_t), intent(in), optional :: transa, transb
        real(c_double), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: transa_, transb_
        real(c_double) :: alpha_, beta_
        type(operand) :: a_, b_, c_
        integer(c_int64_t) :: m, n, k
        type(array_call), target :: request

        call request%start('qlin_gemm', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(b_, 'b', b, 8, as_matrix, input)
        call request%describe(c_, 'c', c, 8, as_matrix, output)
        transa_ = QLIN_NO_TRANS
        if (present(transa)) transa_ = transa
        transb_ = QLIN_NO_TRANS
        if (present(transb)) transb_ = transb
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        m = a_%extent(1, transa_)
        n = b_%extent(2, transb_)
        k = a_%extent(2, transa_)
        call request%expect(a_, m, k, transposed=transa_)
        call request%expect(b_, k, n, transposed=transb_)
        call request%expect(c_, m, n)
        if (request%is_ready_batch()) request%status = qlin_dgemm_batch(queue%handle, QLIN_COL_MAJOR, &
                transa_, transb_, m, n, k, alpha_, a_%first, a_%step, a_%stride, b_%first, b_%step, &
                b_%stride, beta_, c_%first, c_%step, c_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dgemm(queue%handle, QLIN_COL_MAJOR, transa_, &
                transb_, m, n, k, alpha_, a_%first, a_%step, b_%first, b_%step, beta_, c_%first, c_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgemm(queue, a, b, c, transa, transb, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: a, b
        complex(c_float_complex), dimension(..), target, intent(inout) :: c
        integer(c_int32_t), intent(in), optional :: transa, transb
        complex(c_float_complex), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_float_complex) :: alpha_, beta_
        integer(c_int32_t) :: transa_, transb_
        type(operand) :: a_, b_, c_
        integer(c_int64_t) :: m, n, k
        type(array_call), target :: request

        call request%start('qlin_gemm', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(b_, 'b', b, 8, as_matrix, input)
        call request%describe(c_, 'c', c, 8, as_matrix, output)
        transa_ = QLIN_NO_TRANS
        if (present(transa)) transa_ = transa
        transb_ = QLIN_NO_TRANS
        if (present(transb)) transb_ = transb
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        m = a_%extent(1, transa_)
        n = b_%extent(2, transb_)
        k = a_%extent(2, transa_)
        call request%expect(a_, m, k, transposed=transa_)
        call request%expect(b_, k, n, transposed=transb_)
        call request%expect(c_, m, n)
        if (request%is_ready_batch()) request%status = qlin_cgemm_batch(queue%handle, QLIN_COL_MAJOR, &
                transa_, transb_, m, n, k, alpha_, a_%first, a_%step, a_%stride, b_%first, b_%step, &
                b_%stride, beta_, c_%first, c_%step, c_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cgemm(queue%handle, QLIN_COL_MAJOR, transa_, &
                transb_, m, n, k, alpha_, a_%first, a_%step, b_%first, b_%step, beta_, c_%first, c_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgemm(queue, a, b, c, transa, transb, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: a, b
        complex(c_double_complex), dimension(..), target, intent(inout) :: c
        integer(c_int32_t), intent(in), optional :: transa, transb
        complex(c_double_complex), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_double_complex) :: alpha_, beta_
        integer(c_int32_t) :: transa_, transb_
        type(operand) :: a_, b_, c_
        integer(c_int64_t) :: m, n, k
        type(array_call), target :: request

        call request%start('qlin_gemm', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, input)
        call request%describe(b_, 'b', b, 16, as_matrix, input)
        call request%describe(c_, 'c', c, 16, as_matrix, output)
        transa_ = QLIN_NO_TRANS
        if (present(transa)) transa_ = transa
        transb_ = QLIN_NO_TRANS
        if (present(transb)) transb_ = transb
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        m = a_%extent(1, transa_)
        n = b_%extent(2, transb_)
        k = a_%extent(2, transa_)
        call request%expect(a_, m, k, transposed=transa_)
        call request%expect(b_, k, n, transposed=transb_)
        call request%expect(c_, m, n)
        if (request%is_ready_batch()) request%status = qlin_zgemm_batch(queue%handle, QLIN_COL_MAJOR, &
                transa_, transb_, m, n, k, alpha_, a_%first, a_%step, a_%stride, b_%first, b_%step, &
                b_%stride, beta_, c_%first, c_%step, c_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zgemm(queue%handle, QLIN_COL_MAJOR, transa_, &
                transb_, m, n, k, alpha_, a_%first, a_%step, b_%first, b_%step, beta_, c_%first, c_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine ssyrk(queue, a, c, uplo, trans, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: a
        real(c_float), dimension(..), target, intent(inout) :: c
        integer(c_int32_t), intent(in), optional :: uplo, trans
        real(c_float), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_, trans_
        real(c_float) :: alpha_, beta_
        type(operand) :: a_, c_
        integer(c_int64_t) :: n, k
        type(array_call), target :: request

        call request%start('qlin_syrk', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, input)
        call request%describe(c_, 'c', c, 4, as_matrix, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        n = a_%extent(1, trans_)
        k = a_%extent(2, trans_)
        call request%expect(a_, n, k, transposed=trans_)
        call request%expect(c_, n, n)
        if (request%is_ready_batch()) request%status = qlin_ssyrk_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, trans_, n, k, alpha_, a_%first, a_%step, a_%stride, beta_, c_%first, c_%step, &
                c_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_ssyrk(queue%handle, QLIN_COL_MAJOR, uplo_, &
                trans_, n, k, alpha_, a_%first, a_%step, beta_, c_%first, c_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dsyrk(queue, a, c, uplo, trans, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: a
        real(c_double), dimension(..), target, intent(inout) :: c
        integer(c_int32_t), intent(in), optional :: uplo, trans
        real(c_double), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_, trans_
        real(c_double) :: alpha_, beta_
        type(operand) :: a_, c_
        integer(c_int64_t) :: n, k
        type(array_call), target :: request

        call request%start('qlin_syrk', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(c_, 'c', c, 8, as_matrix, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        n = a_%extent(1, trans_)
        k = a_%extent(2, trans_)
        call request%expect(a_, n, k, transposed=trans_)
        call request%expect(c_, n, n)
        if (request%is_ready_batch()) request%status = qlin_dsyrk_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, trans_, n, k, alpha_, a_%first, a_%step, a_%stride, beta_, c_%first, c_%step, &
                c_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dsyrk(queue%handle, QLIN_COL_MAJOR, uplo_, &
                trans_, n, k, alpha_, a_%first, a_%step, beta_, c_%first, c_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine csyrk(queue, a, c, uplo, trans, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: a
        complex(c_float_complex), dimension(..), target, intent(inout) :: c
        integer(c_int32_t), intent(in), optional :: uplo, trans
        complex(c_float_complex), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_float_complex) :: alpha_, beta_
        integer(c_int32_t) :: uplo_, trans_
        type(operand) :: a_, c_
        integer(c_int64_t) :: n, k
        type(array_call), target :: request

        call request%start('qlin_syrk', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(c_, 'c', c, 8, as_matrix, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        n = a_%extent(1, trans_)
        k = a_%extent(2, trans_)
        call request%expect(a_, n, k, transposed=trans_)
        call request%expect(c_, n, n)
        if (request%is_ready_batch()) request%status = qlin_csyrk_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, trans_, n, k, alpha_, a_%first, a_%step, a_%stride, beta_, c_%first, c_%step, &
                c_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_csyrk(queue%handle, QLIN_COL_MAJOR, uplo_, &
                trans_, n, k, alpha_, a_%first, a_%step, beta_, c_%first, c_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zsyrk(queue, a, c, uplo, trans, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: a
        complex(c_double_complex), dimension(..), target, intent(inout) :: c
        integer(c_int32_t), intent(in), optional :: uplo, trans
        complex(c_double_complex), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_double_complex) :: alpha_, beta_
        integer(c_int32_t) :: uplo_, trans_
        type(operand) :: a_, c_
        integer(c_int64_t) :: n, k
        type(array_call), target :: request

        call request%start('qlin_syrk', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, input)
        call request%describe(c_, 'c', c, 16, as_matrix, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        n = a_%extent(1, trans_)
        k = a_%extent(2, trans_)
        call request%expect(a_, n, k, transposed=trans_)
        call request%expect(c_, n, n)
        if (request%is_ready_batch()) request%status = qlin_zsyrk_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, trans_, n, k, alpha_, a_%first, a_%step, a_%stride, beta_, c_%first, c_%step, &
                c_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zsyrk(queue%handle, QLIN_COL_MAJOR, uplo_, &
                trans_, n, k, alpha_, a_%first, a_%step, beta_, c_%first, c_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cherk(queue, a, c, uplo, trans, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: a
        complex(c_float_complex), dimension(..), target, intent(inout) :: c
        integer(c_int32_t), intent(in), optional :: uplo, trans
        real(c_float), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_, trans_
        real(c_float) :: alpha_, beta_
        type(operand) :: a_, c_
        integer(c_int64_t) :: n, k
        type(array_call), target :: request

        call request%start('qlin_herk', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(c_, 'c', c, 8, as_matrix, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        n = a_%extent(1, trans_)
        k = a_%extent(2, trans_)
        call request%expect(a_, n, k, transposed=trans_)
        call request%expect(c_, n, n)
        if (request%is_ready_batch()) request%status = qlin_cherk_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, trans_, n, k, alpha_, a_%first, a_%step, a_%stride, beta_, c_%first, c_%step, &
                c_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cherk(queue%handle, QLIN_COL_MAJOR, uplo_, &
                trans_, n, k, alpha_, a_%first, a_%step, beta_, c_%first, c_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zherk(queue, a, c, uplo, trans, alpha, beta, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: a
        complex(c_double_complex), dimension(..), target, intent(inout) :: c
        integer(c_int32_t), intent(in), optional :: uplo, trans
        real(c_double), intent(in), optional :: alpha, beta
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_, trans_
        real(c_double) :: alpha_, beta_
        type(operand) :: a_, c_
        integer(c_int64_t) :: n, k
        type(array_call), target :: request

        call request%start('qlin_herk', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, input)
        call request%describe(c_, 'c', c, 16, as_matrix, output)
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        beta_ = 0
        if (present(beta)) beta_ = beta
        n = a_%extent(1, trans_)
        k = a_%extent(2, trans_)
        call request%expect(a_, n, k, transposed=trans_)
        call request%expect(c_, n, n)
        if (request%is_ready_batch()) request%status = qlin_zherk_batch(queue%handle, QLIN_COL_MAJOR, &
                uplo_, trans_, n, k, alpha_, a_%first, a_%step, a_%stride, beta_, c_%first, c_%step, &
                c_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zherk(queue%handle, QLIN_COL_MAJOR, uplo_, &
                trans_, n, k, alpha_, a_%first, a_%step, beta_, c_%first, c_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine strsm(queue, a, b, side, uplo, transa, diag, alpha, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: a
        real(c_float), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: side, uplo, transa, diag
        real(c_float), intent(in), optional :: alpha
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: side_, uplo_, transa_, diag_
        real(c_float) :: alpha_
        type(operand) :: a_, b_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_trsm', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, input)
        call request%describe(b_, 'b', b, 4, as_matrix, output)
        side_ = QLIN_LEFT
        if (present(side)) side_ = side
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        transa_ = QLIN_NO_TRANS
        if (present(transa)) transa_ = transa
        diag_ = QLIN_NON_UNIT
        if (present(diag)) diag_ = diag
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        m = b_%extent(1)
        n = b_%extent(2)
        call request%expect(a_, merge(m, n, side_ == QLIN_LEFT), merge(m, n, side_ == QLIN_LEFT))
        call request%expect(b_, m, n)
        if (request%is_ready_batch()) request%status = qlin_strsm_batch(queue%handle, QLIN_COL_MAJOR, &
                side_, uplo_, transa_, diag_, m, n, alpha_, a_%first, a_%step, a_%stride, b_%first, &
                b_%step, b_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_strsm(queue%handle, QLIN_COL_MAJOR, side_, &
                uplo_, transa_, diag_, m, n, alpha_, a_%first, a_%step, b_%first, b_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dtrsm(queue, a, b, side, uplo, transa, diag, alpha, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: a
        real(c_double), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: side, uplo, transa, diag
        real(c_double), intent(in), optional :: alpha
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: side_, uplo_, transa_, diag_
        real(c_double) :: alpha_
        type(operand) :: a_, b_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_trsm', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(b_, 'b', b, 8, as_matrix, output)
        side_ = QLIN_LEFT
        if (present(side)) side_ = side
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        transa_ = QLIN_NO_TRANS
        if (present(transa)) transa_ = transa
        diag_ = QLIN_NON_UNIT
        if (present(diag)) diag_ = diag
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        m = b_%extent(1)
        n = b_%extent(2)
        call request%expect(a_, merge(m, n, side_ == QLIN_LEFT), merge(m, n, side_ == QLIN_LEFT))
        call request%expect(b_, m, n)
        if (request%is_ready_batch()) request%status = qlin_dtrsm_batch(queue%handle, QLIN_COL_MAJOR, &
                side_, uplo_, transa_, diag_, m, n, alpha_, a_%first, a_%step, a_%stride, b_%first, &
                b_%step, b_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dtrsm(queue%handle, QLIN_COL_MAJOR, side_, &
                uplo_, transa_, diag_, m, n, alpha_, a_%first, a_%step, b_%first, b_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine ctrsm(queue, a, b, side, uplo, transa, diag, alpha, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: a
        complex(c_float_complex), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: side, uplo, transa, diag
        complex(c_float_complex), intent(in), optional :: alpha
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_float_complex) :: alpha_
        integer(c_int32_t) :: side_, uplo_, transa_, diag_
        type(operand) :: a_, b_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_trsm', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, input)
        call request%describe(b_, 'b', b, 8, as_matrix, output)
        side_ = QLIN_LEFT
        if (present(side)) side_ = side
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        transa_ = QLIN_NO_TRANS
        if (present(transa)) transa_ = transa
        diag_ = QLIN_NON_UNIT
        if (present(diag)) diag_ = diag
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        m = b_%extent(1)
        n = b_%extent(2)
        call request%expect(a_, merge(m, n, side_ == QLIN_LEFT), merge(m, n, side_ == QLIN_LEFT))
        call request%expect(b_, m, n)
        if (request%is_ready_batch()) request%status = qlin_ctrsm_batch(queue%handle, QLIN_COL_MAJOR, &
                side_, uplo_, transa_, diag_, m, n, alpha_, a_%first, a_%step, a_%stride, b_%first, &
                b_%step, b_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_ctrsm(queue%handle, QLIN_COL_MAJOR, side_, &
                uplo_, transa_, diag_, m, n, alpha_, a_%first, a_%step, b_%first, b_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine ztrsm(queue, a, b, side, uplo, transa, diag, alpha, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: a
        complex(c_double_complex), dimension(..), target, intent(inout) :: b
        integer(c_int32_t), intent(in), optional :: side, uplo, transa, diag
        complex(c_double_complex), intent(in), optional :: alpha
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_double_complex) :: alpha_
        integer(c_int32_t) :: side_, uplo_, transa_, diag_
        type(operand) :: a_, b_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_trsm', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, input)
        call request%describe(b_, 'b', b, 16, as_matrix, output)
        side_ = QLIN_LEFT
        if (present(side)) side_ = side
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        transa_ = QLIN_NO_TRANS
        if (present(transa)) transa_ = transa
        diag_ = QLIN_NON_UNIT
        if (present(diag)) diag_ = diag
        alpha_ = 1
        if (present(alpha)) alpha_ = alpha
        m = b_%extent(1)
        n = b_%extent(2)
        call request%expect(a_, merge(m, n, side_ == QLIN_LEFT), merge(m, n, side_ == QLIN_LEFT))
        call request%expect(b_, m, n)
        if (request%is_ready_batch()) request%status = qlin_ztrsm_batch(queue%handle, QLIN_COL_MAJOR, &
                side_, uplo_, transa_, diag_, m, n, alpha_, a_%first, a_%step, a_%stride, b_%first, &
                b_%step, b_%stride, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_ztrsm(queue%handle, QLIN_COL_MAJOR, side_, &
                uplo_, transa_, diag_, m, n, alpha_, a_%first, a_%step, b_%first, b_%step, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sgeqrf(queue, a, tau, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: a, tau
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, tau_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_geqrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        call request%describe(tau_, 'tau', tau, 4, as_packed_vector, output)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(tau_, min(m, n))
        if (request%is_ready_batch()) request%status = qlin_sgeqrf_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, a_%first, a_%step, a_%stride, tau_%first, tau_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sgeqrf(queue%handle, QLIN_COL_MAJOR, m, n, &
                a_%first, a_%step, tau_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dgeqrf(queue, a, tau, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: a, tau
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, tau_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_geqrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(tau_, 'tau', tau, 8, as_packed_vector, output)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(tau_, min(m, n))
        if (request%is_ready_batch()) request%status = qlin_dgeqrf_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, a_%first, a_%step, a_%stride, tau_%first, tau_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dgeqrf(queue%handle, QLIN_COL_MAJOR, m, n, &
                a_%first, a_%step, tau_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgeqrf(queue, a, tau, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: a, tau
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, tau_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_geqrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(tau_, 'tau', tau, 8, as_packed_vector, output)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(tau_, min(m, n))
        if (request%is_ready_batch()) request%status = qlin_cgeqrf_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, a_%first, a_%step, a_%stride, tau_%first, tau_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cgeqrf(queue%handle, QLIN_COL_MAJOR, m, n, &
                a_%first, a_%step, tau_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgeqrf(queue, a, tau, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: a, tau
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, tau_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_geqrf', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        call request%describe(tau_, 'tau', tau, 16, as_packed_vector, output)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(tau_, min(m, n))
        if (request%is_ready_batch()) request%status = qlin_zgeqrf_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, a_%first, a_%step, a_%stride, tau_%first, tau_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zgeqrf(queue%handle, QLIN_COL_MAJOR, m, n, &
                a_%first, a_%step, tau_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sorgqr(queue, a, tau, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: a
        real(c_float), dimension(..), target, intent(in) :: tau
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, tau_
        integer(c_int64_t) :: m, n, k
        type(array_call), target :: request

        call request%start('qlin_orgqr', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        call request%describe(tau_, 'tau', tau, 4, as_packed_vector, input)
        m = a_%extent(1)
        n = a_%extent(2)
        k = tau_%extent(1)
        call request%expect(a_, m, n)
        call request%expect(tau_, k)
        if (request%is_ready_batch()) request%status = qlin_sorgqr_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, k, a_%first, a_%step, a_%stride, tau_%first, tau_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sorgqr(queue%handle, QLIN_COL_MAJOR, m, n, k, &
                a_%first, a_%step, tau_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dorgqr(queue, a, tau, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: a
        real(c_double), dimension(..), target, intent(in) :: tau
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, tau_
        integer(c_int64_t) :: m, n, k
        type(array_call), target :: request

        call request%start('qlin_orgqr', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(tau_, 'tau', tau, 8, as_packed_vector, input)
        m = a_%extent(1)
        n = a_%extent(2)
        k = tau_%extent(1)
        call request%expect(a_, m, n)
        call request%expect(tau_, k)
        if (request%is_ready_batch()) request%status = qlin_dorgqr_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, k, a_%first, a_%step, a_%stride, tau_%first, tau_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dorgqr(queue%handle, QLIN_COL_MAJOR, m, n, k, &
                a_%first, a_%step, tau_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cungqr(queue, a, tau, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: a
        complex(c_float_complex), dimension(..), target, intent(in) :: tau
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, tau_
        integer(c_int64_t) :: m, n, k
        type(array_call), target :: request

        call request%start('qlin_ungqr', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(tau_, 'tau', tau, 8, as_packed_vector, input)
        m = a_%extent(1)
        n = a_%extent(2)
        k = tau_%extent(1)
        call request%expect(a_, m, n)
        call request%expect(tau_, k)
        if (request%is_ready_batch()) request%status = qlin_cungqr_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, k, a_%first, a_%step, a_%stride, tau_%first, tau_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cungqr(queue%handle, QLIN_COL_MAJOR, m, n, k, &
                a_%first, a_%step, tau_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zungqr(queue, a, tau, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: a
        complex(c_double_complex), dimension(..), target, intent(in) :: tau
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: a_, tau_
        integer(c_int64_t) :: m, n, k
        type(array_call), target :: request

        call request%start('qlin_ungqr', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        call request%describe(tau_, 'tau', tau, 16, as_packed_vector, input)
        m = a_%extent(1)
        n = a_%extent(2)
        k = tau_%extent(1)
        call request%expect(a_, m, n)
        call request%expect(tau_, k)
        if (request%is_ready_batch()) request%status = qlin_zungqr_batch(queue%handle, QLIN_COL_MAJOR, m, &
                n, k, a_%first, a_%step, a_%stride, tau_%first, tau_%stride, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zungqr(queue%handle, QLIN_COL_MAJOR, m, n, k, &
                a_%first, a_%step, tau_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sgels(queue, a, b, trans, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: a, b
        integer(c_int32_t), intent(in), optional :: trans
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: trans_
        type(operand) :: a_, b_, info_
        integer(c_int64_t) :: m, n, nrhs
        type(array_call), target :: request

        call request%start('qlin_gels', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        call request%describe(b_, 'b', b, 4, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        m = a_%extent(1)
        n = a_%extent(2)
        nrhs = b_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(b_, max(m, n), nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_sgels_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, m, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, &
                info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sgels(queue%handle, QLIN_COL_MAJOR, trans_, &
                m, n, nrhs, a_%first, a_%step, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dgels(queue, a, b, trans, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: a, b
        integer(c_int32_t), intent(in), optional :: trans
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: trans_
        type(operand) :: a_, b_, info_
        integer(c_int64_t) :: m, n, nrhs
        type(array_call), target :: request

        call request%start('qlin_gels', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(b_, 'b', b, 8, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        m = a_%extent(1)
        n = a_%extent(2)
        nrhs = b_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(b_, max(m, n), nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_dgels_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, m, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, &
                info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dgels(queue%handle, QLIN_COL_MAJOR, trans_, &
                m, n, nrhs, a_%first, a_%step, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgels(queue, a, b, trans, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: a, b
        integer(c_int32_t), intent(in), optional :: trans
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: trans_
        type(operand) :: a_, b_, info_
        integer(c_int64_t) :: m, n, nrhs
        type(array_call), target :: request

        call request%start('qlin_gels', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(b_, 'b', b, 8, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        m = a_%extent(1)
        n = a_%extent(2)
        nrhs = b_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(b_, max(m, n), nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_cgels_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, m, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, &
                info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cgels(queue%handle, QLIN_COL_MAJOR, trans_, &
                m, n, nrhs, a_%first, a_%step, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgels(queue, a, b, trans, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: a, b
        integer(c_int32_t), intent(in), optional :: trans
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: trans_
        type(operand) :: a_, b_, info_
        integer(c_int64_t) :: m, n, nrhs
        type(array_call), target :: request

        call request%start('qlin_gels', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        call request%describe(b_, 'b', b, 16, as_right_hand_sides, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        trans_ = QLIN_NO_TRANS
        if (present(trans)) trans_ = trans
        m = a_%extent(1)
        n = a_%extent(2)
        nrhs = b_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(b_, max(m, n), nrhs)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_zgels_batch(queue%handle, QLIN_COL_MAJOR, &
                trans_, m, n, nrhs, a_%first, a_%step, a_%stride, b_%first, b_%step, b_%stride, &
                info_%first, request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zgels(queue%handle, QLIN_COL_MAJOR, trans_, &
                m, n, nrhs, a_%first, a_%step, b_%first, b_%step, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine queue_barrier(queue, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(array_call), target :: request

        call request%start('qlin_queue_barrier', queue, after)
        if (request%is_ready_single()) request%status = qlin_queue_barrier_c(queue%handle, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine ssyevd(queue, a, w, vectors, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: a, w
        logical, intent(in), optional :: vectors
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        logical(c_bool) :: vectors_
        type(operand) :: a_, w_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_syevd', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        call request%describe(w_, 'w', w, 4, as_packed_vector, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        vectors_ = .false.
        if (present(vectors)) vectors_ = vectors
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(w_, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_ssyevd_batch(queue%handle, QLIN_COL_MAJOR, &
                vectors_, uplo_, n, a_%first, a_%step, a_%stride, w_%first, w_%stride, info_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_ssyevd(queue%handle, QLIN_COL_MAJOR, &
                vectors_, uplo_, n, a_%first, a_%step, w_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dsyevd(queue, a, w, vectors, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: a, w
        logical, intent(in), optional :: vectors
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        logical(c_bool) :: vectors_
        type(operand) :: a_, w_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_syevd', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(w_, 'w', w, 8, as_packed_vector, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        vectors_ = .false.
        if (present(vectors)) vectors_ = vectors
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(w_, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_dsyevd_batch(queue%handle, QLIN_COL_MAJOR, &
                vectors_, uplo_, n, a_%first, a_%step, a_%stride, w_%first, w_%stride, info_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dsyevd(queue%handle, QLIN_COL_MAJOR, &
                vectors_, uplo_, n, a_%first, a_%step, w_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cheevd(queue, a, w, vectors, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: a
        real(c_float), dimension(..), target, intent(inout) :: w
        logical, intent(in), optional :: vectors
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        logical(c_bool) :: vectors_
        type(operand) :: a_, w_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_heevd', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(w_, 'w', w, 4, as_packed_vector, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        vectors_ = .false.
        if (present(vectors)) vectors_ = vectors
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(w_, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_cheevd_batch(queue%handle, QLIN_COL_MAJOR, &
                vectors_, uplo_, n, a_%first, a_%step, a_%stride, w_%first, w_%stride, info_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cheevd(queue%handle, QLIN_COL_MAJOR, &
                vectors_, uplo_, n, a_%first, a_%step, w_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zheevd(queue, a, w, vectors, uplo, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: a
        real(c_double), dimension(..), target, intent(inout) :: w
        logical, intent(in), optional :: vectors
        integer(c_int32_t), intent(in), optional :: uplo
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: uplo_
        logical(c_bool) :: vectors_
        type(operand) :: a_, w_, info_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_heevd', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        call request%describe(w_, 'w', w, 8, as_packed_vector, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        vectors_ = .false.
        if (present(vectors)) vectors_ = vectors
        uplo_ = QLIN_UPPER
        if (present(uplo)) uplo_ = uplo
        n = a_%extent(1)
        call request%expect(a_, n, n)
        call request%expect(w_, n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_zheevd_batch(queue%handle, QLIN_COL_MAJOR, &
                vectors_, uplo_, n, a_%first, a_%step, a_%stride, w_%first, w_%stride, info_%first, &
                request%batch, request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zheevd(queue%handle, QLIN_COL_MAJOR, &
                vectors_, uplo_, n, a_%first, a_%step, w_%first, info_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sgesvd(queue, a, s, u, vt, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: a, s
        real(c_float), dimension(..), target, intent(inout), optional :: u, vt
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: job_
        type(operand) :: a_, s_, u_, vt_, info_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_gesvd', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 4, as_matrix, output)
        call request%describe(s_, 's', s, 4, as_packed_vector, output)
        call request%describe(u_, 'u', u, 4, as_matrix, output)
        call request%describe(vt_, 'vt', vt, 4, as_matrix, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        job_ = request%svd_job(u_, vt_)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(s_, min(m, n))
        call request%expect(u_, m, merge(m, min(m, n), job_ == QLIN_SVD_FULL))
        call request%expect(vt_, merge(n, min(m, n), job_ == QLIN_SVD_FULL), n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_sgesvd_batch(queue%handle, QLIN_COL_MAJOR, &
                job_, m, n, a_%first, a_%step, a_%stride, s_%first, s_%stride, u_%first, u_%step, &
                u_%stride, vt_%first, vt_%step, vt_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_sgesvd(queue%handle, QLIN_COL_MAJOR, job_, m, &
                n, a_%first, a_%step, s_%first, u_%first, u_%step, vt_%first, vt_%step, info_%first, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dgesvd(queue, a, s, u, vt, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: a, s
        real(c_double), dimension(..), target, intent(inout), optional :: u, vt
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: job_
        type(operand) :: a_, s_, u_, vt_, info_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_gesvd', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(s_, 's', s, 8, as_packed_vector, output)
        call request%describe(u_, 'u', u, 8, as_matrix, output)
        call request%describe(vt_, 'vt', vt, 8, as_matrix, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        job_ = request%svd_job(u_, vt_)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(s_, min(m, n))
        call request%expect(u_, m, merge(m, min(m, n), job_ == QLIN_SVD_FULL))
        call request%expect(vt_, merge(n, min(m, n), job_ == QLIN_SVD_FULL), n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_dgesvd_batch(queue%handle, QLIN_COL_MAJOR, &
                job_, m, n, a_%first, a_%step, a_%stride, s_%first, s_%stride, u_%first, u_%step, &
                u_%stride, vt_%first, vt_%step, vt_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_dgesvd(queue%handle, QLIN_COL_MAJOR, job_, m, &
                n, a_%first, a_%step, s_%first, u_%first, u_%step, vt_%first, vt_%step, info_%first, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cgesvd(queue, a, s, u, vt, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: a
        real(c_float), dimension(..), target, intent(inout) :: s
        complex(c_float_complex), dimension(..), target, intent(inout), optional :: u, vt
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: job_
        type(operand) :: a_, s_, u_, vt_, info_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_gesvd', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 8, as_matrix, output)
        call request%describe(s_, 's', s, 4, as_packed_vector, output)
        call request%describe(u_, 'u', u, 8, as_matrix, output)
        call request%describe(vt_, 'vt', vt, 8, as_matrix, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        job_ = request%svd_job(u_, vt_)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(s_, min(m, n))
        call request%expect(u_, m, merge(m, min(m, n), job_ == QLIN_SVD_FULL))
        call request%expect(vt_, merge(n, min(m, n), job_ == QLIN_SVD_FULL), n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_cgesvd_batch(queue%handle, QLIN_COL_MAJOR, &
                job_, m, n, a_%first, a_%step, a_%stride, s_%first, s_%stride, u_%first, u_%step, &
                u_%stride, vt_%first, vt_%step, vt_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_cgesvd(queue%handle, QLIN_COL_MAJOR, job_, m, &
                n, a_%first, a_%step, s_%first, u_%first, u_%step, vt_%first, vt_%step, info_%first, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zgesvd(queue, a, s, u, vt, info, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: a
        real(c_double), dimension(..), target, intent(inout) :: s
        complex(c_double_complex), dimension(..), target, intent(inout), optional :: u, vt
        integer(c_int64_t), dimension(..), target, intent(inout), optional :: info
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        integer(c_int32_t) :: job_
        type(operand) :: a_, s_, u_, vt_, info_
        integer(c_int64_t) :: m, n
        type(array_call), target :: request

        call request%start('qlin_gesvd', queue, after, may_batch=.true.)
        call request%describe(a_, 'a', a, 16, as_matrix, output)
        call request%describe(s_, 's', s, 8, as_packed_vector, output)
        call request%describe(u_, 'u', u, 16, as_matrix, output)
        call request%describe(vt_, 'vt', vt, 16, as_matrix, output)
        call request%describe(info_, 'info', info, 8, as_value, output)
        job_ = request%svd_job(u_, vt_)
        m = a_%extent(1)
        n = a_%extent(2)
        call request%expect(a_, m, n)
        call request%expect(s_, min(m, n))
        call request%expect(u_, m, merge(m, min(m, n), job_ == QLIN_SVD_FULL))
        call request%expect(vt_, merge(n, min(m, n), job_ == QLIN_SVD_FULL), n)
        call request%expect(info_)
        if (request%is_ready_batch()) request%status = qlin_zgesvd_batch(queue%handle, QLIN_COL_MAJOR, &
                job_, m, n, a_%first, a_%step, a_%stride, s_%first, s_%stride, u_%first, u_%step, &
                u_%stride, vt_%first, vt_%step, vt_%stride, info_%first, request%batch, &
                request%deps(done))
        if (request%is_ready_single()) request%status = qlin_zgesvd(queue%handle, QLIN_COL_MAJOR, job_, m, &
                n, a_%first, a_%step, s_%first, u_%first, u_%step, vt_%first, vt_%step, info_%first, &
                request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine saxpy(queue, alpha, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), intent(in) :: alpha
        real(c_float), dimension(..), target, intent(in) :: x
        real(c_float), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_float) :: alpha_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_axpy', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, input)
        call request%describe(y_, 'y', y, 4, as_vector, output)
        alpha_ = alpha
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_saxpy(queue%handle, n, alpha_, x_%first, &
                x_%step, y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine daxpy(queue, alpha, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), intent(in) :: alpha
        real(c_double), dimension(..), target, intent(in) :: x
        real(c_double), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_double) :: alpha_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_axpy', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        alpha_ = alpha
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_daxpy(queue%handle, n, alpha_, x_%first, &
                x_%step, y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine caxpy(queue, alpha, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), intent(in) :: alpha
        complex(c_float_complex), dimension(..), target, intent(in) :: x
        complex(c_float_complex), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_float_complex) :: alpha_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_axpy', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        alpha_ = alpha
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_caxpy(queue%handle, n, alpha_, x_%first, &
                x_%step, y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zaxpy(queue, alpha, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), intent(in) :: alpha
        complex(c_double_complex), dimension(..), target, intent(in) :: x
        complex(c_double_complex), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_double_complex) :: alpha_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_axpy', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(y_, 'y', y, 16, as_vector, output)
        alpha_ = alpha
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_zaxpy(queue%handle, n, alpha_, x_%first, &
                x_%step, y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine saxpby(queue, alpha, x, beta, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), intent(in) :: alpha
        real(c_float), dimension(..), target, intent(in) :: x
        real(c_float), intent(in) :: beta
        real(c_float), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_float) :: alpha_, beta_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_axpby', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, input)
        call request%describe(y_, 'y', y, 4, as_vector, output)
        alpha_ = alpha
        beta_ = beta
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_saxpby(queue%handle, n, alpha_, x_%first, &
                x_%step, beta_, y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine daxpby(queue, alpha, x, beta, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), intent(in) :: alpha
        real(c_double), dimension(..), target, intent(in) :: x
        real(c_double), intent(in) :: beta
        real(c_double), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_double) :: alpha_, beta_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_axpby', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        alpha_ = alpha
        beta_ = beta
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_daxpby(queue%handle, n, alpha_, x_%first, &
                x_%step, beta_, y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine caxpby(queue, alpha, x, beta, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), intent(in) :: alpha
        complex(c_float_complex), dimension(..), target, intent(in) :: x
        complex(c_float_complex), intent(in) :: beta
        complex(c_float_complex), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_float_complex) :: alpha_, beta_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_axpby', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        alpha_ = alpha
        beta_ = beta
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_caxpby(queue%handle, n, alpha_, x_%first, &
                x_%step, beta_, y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zaxpby(queue, alpha, x, beta, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), intent(in) :: alpha
        complex(c_double_complex), dimension(..), target, intent(in) :: x
        complex(c_double_complex), intent(in) :: beta
        complex(c_double_complex), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_double_complex) :: alpha_, beta_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_axpby', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(y_, 'y', y, 16, as_vector, output)
        alpha_ = alpha
        beta_ = beta
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_zaxpby(queue%handle, n, alpha_, x_%first, &
                x_%step, beta_, y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sscal(queue, alpha, x, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), intent(in) :: alpha
        real(c_float), dimension(..), target, intent(inout) :: x
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_float) :: alpha_
        type(operand) :: x_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_scal', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, output)
        alpha_ = alpha
        n = x_%extent(1)
        call request%expect(x_, n)
        if (request%is_ready_single()) request%status = qlin_sscal(queue%handle, n, alpha_, x_%first, &
                x_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dscal(queue, alpha, x, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), intent(in) :: alpha
        real(c_double), dimension(..), target, intent(inout) :: x
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_double) :: alpha_
        type(operand) :: x_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_scal', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, output)
        alpha_ = alpha
        n = x_%extent(1)
        call request%expect(x_, n)
        if (request%is_ready_single()) request%status = qlin_dscal(queue%handle, n, alpha_, x_%first, &
                x_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cscal(queue, alpha, x, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), intent(in) :: alpha
        complex(c_float_complex), dimension(..), target, intent(inout) :: x
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_float_complex) :: alpha_
        type(operand) :: x_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_scal', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, output)
        alpha_ = alpha
        n = x_%extent(1)
        call request%expect(x_, n)
        if (request%is_ready_single()) request%status = qlin_cscal(queue%handle, n, alpha_, x_%first, &
                x_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zscal(queue, alpha, x, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), intent(in) :: alpha
        complex(c_double_complex), dimension(..), target, intent(inout) :: x
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        complex(c_double_complex) :: alpha_
        type(operand) :: x_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_scal', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, output)
        alpha_ = alpha
        n = x_%extent(1)
        call request%expect(x_, n)
        if (request%is_ready_single()) request%status = qlin_zscal(queue%handle, n, alpha_, x_%first, &
                x_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine csscal(queue, alpha, x, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), intent(in) :: alpha
        complex(c_float_complex), dimension(..), target, intent(inout) :: x
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_float) :: alpha_
        type(operand) :: x_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_scal', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, output)
        alpha_ = alpha
        n = x_%extent(1)
        call request%expect(x_, n)
        if (request%is_ready_single()) request%status = qlin_csscal(queue%handle, n, alpha_, x_%first, &
                x_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zdscal(queue, alpha, x, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), intent(in) :: alpha
        complex(c_double_complex), dimension(..), target, intent(inout) :: x
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_double) :: alpha_
        type(operand) :: x_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_scal', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, output)
        alpha_ = alpha
        n = x_%extent(1)
        call request%expect(x_, n)
        if (request%is_ready_single()) request%status = qlin_zdscal(queue%handle, n, alpha_, x_%first, &
                x_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine scopy(queue, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: x
        real(c_float), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_copy_vector', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, input)
        call request%describe(y_, 'y', y, 4, as_vector, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_scopy(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dcopy(queue, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: x
        real(c_double), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_copy_vector', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_dcopy(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine ccopy(queue, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: x
        complex(c_float_complex), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_copy_vector', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_ccopy(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zcopy(queue, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: x
        complex(c_double_complex), dimension(..), target, intent(inout) :: y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_copy_vector', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(y_, 'y', y, 16, as_vector, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_zcopy(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sswap(queue, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: x, y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_swap', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, output)
        call request%describe(y_, 'y', y, 4, as_vector, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_sswap(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dswap(queue, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: x, y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_swap', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, output)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_dswap(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cswap(queue, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: x, y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_swap', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, output)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_cswap(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zswap(queue, x, y, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: x, y
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_swap', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, output)
        call request%describe(y_, 'y', y, 16, as_vector, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_zswap(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine srot(queue, x, y, c, s, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(inout) :: x, y
        real(c_float), intent(in) :: c, s
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_float) :: c_, s_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_rot', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, output)
        call request%describe(y_, 'y', y, 4, as_vector, output)
        c_ = c
        s_ = s
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_srot(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, c_, s_, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine drot(queue, x, y, c, s, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(inout) :: x, y
        real(c_double), intent(in) :: c, s
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_double) :: c_, s_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_rot', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, output)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        c_ = c
        s_ = s
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_drot(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, c_, s_, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine csrot(queue, x, y, c, s, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(inout) :: x, y
        real(c_float), intent(in) :: c, s
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_float) :: c_, s_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_rot', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, output)
        call request%describe(y_, 'y', y, 8, as_vector, output)
        c_ = c
        s_ = s
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_csrot(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, c_, s_, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zdrot(queue, x, y, c, s, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(inout) :: x, y
        real(c_double), intent(in) :: c, s
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        real(c_double) :: c_, s_
        type(operand) :: x_, y_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_rot', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, output)
        call request%describe(y_, 'y', y, 16, as_vector, output)
        c_ = c
        s_ = s
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        if (request%is_ready_single()) request%status = qlin_zdrot(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, c_, s_, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sdot(queue, x, y, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: x, y
        real(c_float), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_dot', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, input)
        call request%describe(y_, 'y', y, 4, as_vector, input)
        call request%describe(result_, 'result', result, 4, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_sdot(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine ddot(queue, x, y, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: x, y
        real(c_double), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_dot', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_ddot(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cdotu(queue, x, y, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: x, y
        complex(c_float_complex), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_dot', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_cdotu(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zdotu(queue, x, y, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: x, y
        complex(c_double_complex), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_dot', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(y_, 'y', y, 16, as_vector, input)
        call request%describe(result_, 'result', result, 16, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_zdotu(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dsdot(queue, x, y, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: x, y
        real(c_double), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_dot', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, input)
        call request%describe(y_, 'y', y, 4, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_dsdot(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine cdotc(queue, x, y, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: x, y
        complex(c_float_complex), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_dotc', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(y_, 'y', y, 8, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_cdotc(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine zdotc(queue, x, y, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: x, y
        complex(c_double_complex), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, y_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_dotc', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(y_, 'y', y, 16, as_vector, input)
        call request%describe(result_, 'result', result, 16, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(y_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_zdotc(queue%handle, n, x_%first, x_%step, &
                y_%first, y_%step, result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine isamax(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: x
        integer(c_int64_t), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_iamax', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_isamax(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine idamax(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: x
        integer(c_int64_t), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_iamax', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_idamax(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine icamax(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: x
        integer(c_int64_t), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_iamax', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_icamax(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine izamax(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: x
        integer(c_int64_t), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_iamax', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_izamax(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine snrm2(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: x
        real(c_float), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_nrm2', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, input)
        call request%describe(result_, 'result', result, 4, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_snrm2(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dnrm2(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: x
        real(c_double), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_nrm2', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_dnrm2(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine scnrm2(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: x
        real(c_float), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_nrm2', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(result_, 'result', result, 4, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_scnrm2(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dznrm2(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: x
        real(c_double), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_nrm2', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_dznrm2(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine sasum(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_float), dimension(..), target, intent(in) :: x
        real(c_float), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_asum', queue, after)
        call request%describe(x_, 'x', x, 4, as_vector, input)
        call request%describe(result_, 'result', result, 4, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_sasum(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dasum(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        real(c_double), dimension(..), target, intent(in) :: x
        real(c_double), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_asum', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_dasum(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine scasum(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_float_complex), dimension(..), target, intent(in) :: x
        real(c_float), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_asum', queue, after)
        call request%describe(x_, 'x', x, 8, as_vector, input)
        call request%describe(result_, 'result', result, 4, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_scasum(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine

    subroutine dzasum(queue, x, result, after, done, stat, errmsg)
        type(qlin_queue), intent(in) :: queue
        complex(c_double_complex), dimension(..), target, intent(in) :: x
        real(c_double), dimension(..), target, intent(inout) :: result
        type(qlin_event), dimension(:), intent(in), optional :: after
        type(qlin_event), intent(inout), optional :: done
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(operand) :: x_, result_
        integer(c_int64_t) :: n
        type(array_call), target :: request

        call request%start('qlin_asum', queue, after)
        call request%describe(x_, 'x', x, 16, as_vector, input)
        call request%describe(result_, 'result', result, 8, as_value, output)
        n = x_%extent(1)
        call request%expect(x_, n)
        call request%expect(result_)
        if (request%is_ready_single()) request%status = qlin_dzasum(queue%handle, n, x_%first, x_%step, &
                result_%first, request%deps(done))
        call request%finish(done, stat, errmsg)
    end subroutine
end module
