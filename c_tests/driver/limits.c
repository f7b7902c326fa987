/* Launches, without running them, the kernels that take the most local memory, work-items and arguments: each type at
 * each size that has a program of its own. The shim refuses any that is beyond the device. Decompositions must also
 * keep within their scratchpads. usage: limits DEVICE */
#include "stage.h"

static void *a, *b, *c, *ipiv, *info;

/* Any output fails the test, and all of it helps. */
#define TRY(call) if ((call) != QLIN_OK) printf("n = %d: %s\n", (int)n, qlin_last_error())
#define COLUMNS queue, QLIN_COL_MAJOR
#define DEFINE_LAUNCHES(p, one)                                                                                        \
    static void launch_##p(int64_t n, int64_t batch) {                                                                 \
        int64_t size = n * n;                                                                                          \
        TRY(qlin_##p##gesv_batch(COLUMNS, n, n, a, n, size, ipiv, n, b, n, size, c, batch, NULL));                     \
        TRY(qlin_##p##getri_batch(COLUMNS, n, a, n, size, ipiv, n, c, batch, NULL));                                   \
        TRY(qlin_##p##posv_batch(COLUMNS, QLIN_LOWER, n, 1, a, n, size, b, n, size, c, batch, NULL));                  \
        TRY(qlin_##p##gemm_batch(COLUMNS, QLIN_NO_TRANS, QLIN_TRANS, n, n, n, one, a, n, size, b, n, size, one, c, n,  \
                                 size, batch, NULL));                                                                  \
        TRY(qlin_##p##trsm_batch(COLUMNS, QLIN_LEFT, QLIN_LOWER, QLIN_NO_TRANS, QLIN_UNIT, n, n, one, a, n, size, b,   \
                                 n, size, batch, NULL));                                                               \
        TRY(qlin_##p##gemv(COLUMNS, QLIN_NO_TRANS, n, n, one, a, n, b, 1, one, c, 1, NULL));                           \
    }

DEFINE_LAUNCHES(s, 1)
DEFINE_LAUNCHES(d, 1)
DEFINE_LAUNCHES(c, &(qlin_complex_float){1})
DEFINE_LAUNCHES(z, &(qlin_complex_double){1})

/* With the scratchpad that it asks for, a call on a new queue must allocate nothing. */
#define TRY_WITH_SCRATCHPAD(routine, ...)                                                   \
    do {                                                                                    \
        void *scratchpad = lend_scratchpad(#routine, m, n, batch);                          \
        size_t buffers = shim.buffers_made;                                                 \
        TRY(qlin_##routine##_batch(COLUMNS, __VA_ARGS__, batch, NULL));                     \
        if (shim.buffers_made > buffers) printf("n = %d: " #routine " allocated\n", (int)n); \
        OK(qlin_free(scratchpad));                                                          \
    } while (0)

/* A workspace would hide scratch that does not fit, so this replaces the queue. */
static void *lend_scratchpad(const char *routine, int64_t m, int64_t n, int64_t batch) {
    size_t bytes;
    void *scratchpad;
    OK(qlin_queue_destroy(queue));
    queue = open_queue("opencl");
    OK(qlin_scratchpad_size(queue, routine, m, n, batch, &bytes));
    OK(qlin_alloc_scratchpad(queue, bytes, &scratchpad));
    OK(qlin_queue_set_scratchpad(queue, scratchpad, bytes));
    return scratchpad;
}

#define DEFINE_DECOMPOSITIONS(p, orgqr, syevd)                                                                         \
    static void decompose_##p(int64_t m, int64_t n, int64_t batch) {                                                   \
        int64_t size = m * n;                                                                                          \
        TRY_WITH_SCRATCHPAD(p##geqrf, m, n, a, m, size, b, n);                                                         \
        TRY_WITH_SCRATCHPAD(p##orgqr, m, n, n, a, m, size, b, n);                                                      \
        TRY_WITH_SCRATCHPAD(p##gels, QLIN_NO_TRANS, m, n, 1, a, m, size, b, m, m, info);                               \
        TRY_WITH_SCRATCHPAD(p##gesvd, QLIN_SVD_THIN, m, n, a, m, size, ipiv, n, b, m, size, c, n, n * n, info);        \
        if (m == n) TRY_WITH_SCRATCHPAD(p##syevd, true, QLIN_LOWER, n, a, n, size, b, n, info);                        \
    }

DEFINE_DECOMPOSITIONS(s, orgqr, syevd)
DEFINE_DECOMPOSITIONS(c, ungqr, heevd)
DEFINE_DECOMPOSITIONS(z, ungqr, heevd)

static void launch_tensor_kernels(qlin_dtype dtype, int64_t bytes) {
    enum { N = 600 };
    qlin_tensor *square = TENSOR(a, dtype, N, N), *line = TENSOR(b, dtype, N), *where = TENSOR(ipiv, QLIN_I64, N);
    OK(qlin_copy(queue, square, STRIDED_MATRIX(b, dtype, N, N, bytes, N * bytes), NULL));
    OK(qlin_index_add(queue, TENSOR(a, dtype, N), TENSORS(where), line, 0, NULL));
    for (int32_t axis = 0; axis < 2; axis++) {
        if (bytes == 16) OK(qlin_reduce(queue, QLIN_REDUCE_SUM, square, &axis, 1, line, NULL));
        else OK(qlin_reduce(queue, QLIN_REDUCE_ARGMAX, square, &axis, 1, where, NULL));
    }
}

int main(int argc, char **argv) {
    static const int64_t SHAPES[][2] = {{16, 256}, {24, 256}, {32, 1}, {64, 1}, {128, 1}, {256, 1}, {512, 1}};
    static const int64_t DECOMPOSED[][3] = {{4, 4, 256}, {24, 24, 64}, {64, 64, 9}, {9000, 3, 2}};
    CHECK(argc == 2 && choose_device(argv[1]));
    shim.skips_kernels = true;
    queue = open_queue("opencl");
    FOR(k, 5) OK(qlin_malloc_device(queue, 8 << 20, (void **[]){&a, &b, &c, &ipiv, &info}[k]));
    FOR(k, sizeof SHAPES / sizeof *SHAPES) {
        int64_t n = SHAPES[k][0], batch = SHAPES[k][1];
        launch_s(n, batch);
        if (shim.device.has_doubles) launch_d(n, batch), launch_z(n, batch);
        else launch_c(n, batch);
    }
    FOR(k, sizeof DECOMPOSED / sizeof *DECOMPOSED) {
        const int64_t *shape = DECOMPOSED[k];
        (shim.device.has_doubles ? decompose_z : decompose_c)(shape[0], shape[1], shape[2]);
        if (getenv("THOROUGH")) decompose_s(shape[0], shape[1], shape[2]);
    }
    launch_tensor_kernels(QLIN_I8, 1), launch_tensor_kernels(QLIN_F32, 4), launch_tensor_kernels(QLIN_I64, 8);
    if (shim.device.has_doubles) launch_tensor_kernels(QLIN_COMPLEX_F64, 16);
    OK(qlin_queue_destroy(queue));
    return 0;
}
