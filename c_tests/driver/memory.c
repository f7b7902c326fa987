/* Devices with little memory. usage: memory TEST */
#include "stage.h"

static void *allocate(size_t bytes) {
    void *memory;
    OK(qlin_malloc_device(queue, bytes, &memory));
    return memory;
}

static void check_refused(size_t bytes) {
    void *memory = &memory;
    CHECK(qlin_malloc_device(queue, bytes, &memory) == QLIN_ERROR_OUT_OF_MEMORY && !memory);
}

static void check_work_resumes(void) { CHECK(play(scenario_named("copies")->play) == QLIN_OK); }

static void begin(size_t usable_bytes) {
    shim.usable_bytes = usable_bytes;
    open_context();
    CHECK(play(open_queue_in_context) == QLIN_OK);
}

static void largest_buffer(void) {
    begin(0);
    check_refused(shim.device.largest_buffer + 1);
    OK(qlin_free(allocate(shim.device.largest_buffer)));
    close_context();
}

/* However the driver tells, and whether or not it has all the memory that it reports. */
static void exhaustion(void) {
    shim.device.memory_bytes = 64 * MIB;
    for (shim.shortage = SHORT_AT_CREATION; shim.shortage <= SHORT_IN_AN_EVENT; shim.shortage++) {
        for (size_t blocks = 4; blocks <= 8; blocks += 4) {
            void *held[8];
            begin(blocks * 8 * MIB);
            FOR(k, blocks) held[k] = allocate(8 * MIB);
            check_refused(MIB);
            if (blocks == 4) CHECK(qlin_malloc_host(queue, MIB, held + 4) == QLIN_ERROR_OUT_OF_MEMORY);
            OK(qlin_free(held[0]));
            check_work_resumes();
            held[0] = allocate(8 * MIB);
            FOR(k, blocks) OK(qlin_free(held[k]));
            close_context();
        }
    }
}

/* An overlapping copy takes a workspace of its own size. It is left pending. */
static void shift_up(char *x, size_t bytes) { OK(qlin_memcpy(queue, x + 1, x, bytes, NULL)); }

static void check_start(const char *x, const char *expected) {
    char *start;
    OK(qlin_malloc_host(queue, 4, (void **)&start));
    OK(qlin_memcpy(queue, start, x, 4, NULL));
    OK(qlin_queue_wait(queue));
    CHECK(memcmp(start, expected, 4) == 0);
    OK(qlin_free(start));
}

static void idle_memory(void) {
    static char ordinary[2 * MIB] = "abcd";
    void *pinned;
    begin(48 * MIB + 4096);
    char *x = allocate(16 * MIB);

    OK(qlin_memcpy(queue, x, ordinary, sizeof ordinary, NULL));
    CHECK(shim.bytes_in_use > 24 * MIB);
    OK(qlin_free(allocate(32 * MIB)));

    shift_up(x, 15 * MIB);
    OK(qlin_free(allocate(32 * MIB)));
    check_start(x, "aabc");

    OK(qlin_malloc_host(queue, 16 * MIB, &pinned));
    OK(qlin_free(pinned));
    OK(qlin_free(allocate(32 * MIB)));

    /* The pool of another context. */
    qlin_queue *other = open_queue("opencl");
    void *theirs;
    OK(qlin_malloc_device(other, 32 * MIB, &theirs));
    check_refused(MIB);
    OK(qlin_free(theirs));
    allocate(32 * MIB);
}

/* A call's own queue must make room for it too. */
static void growing_workspace(void) {
    static char ordinary[2 * MIB] = "abcd";
    begin(32 * MIB);
    char *x = allocate(16 * MIB);
    OK(qlin_memcpy(queue, x, ordinary, sizeof ordinary, NULL));
    shift_up(x, 8 * MIB);
    shift_up(x, 15 * MIB);
    check_start(x, "aaab");
    OK(qlin_memcpy(queue, ordinary, x, sizeof ordinary, NULL));
    CHECK(memcmp(ordinary, "aaabcd", 7) == 0);
    OK(qlin_free(x));
    close_context();
}

/* The sort's two arrays each fit the largest buffer, but not together. */
static void scratch_beyond_the_largest_buffer(void) {
    enum { PICKS = 100000 };
    shim.device.largest_buffer = MIB;
    begin(0);
    int32_t *indices = allocate(PICKS * sizeof *indices);
    float *sums = allocate(2 * sizeof *sums), one = 1, result[2];
    OK(qlin_memset(queue, indices, 0xff, PICKS * sizeof *indices, NULL));
    OK(qlin_memset(queue, sums, 0, sizeof result, NULL));
    qlin_tensor *where = TENSOR(indices, QLIN_I32, PICKS);
    OK(qlin_index_add(queue, TENSOR(sums, QLIN_F32, 2), TENSORS(where), TENSOR(&one, QLIN_F32, 1), 0, NULL));
    OK(qlin_memcpy(queue, result, sums, sizeof result, NULL));
    CHECK(result[0] == 0 && result[1] == PICKS);
}

/* A workspace that grew for each operand in turn would hold twice their size. */
static void host_operands_grow_the_workspace_once(void) {
    enum { N = 362 };
    static float a[N * N], b[N * N], c[N * N];
    begin(0);
    void *x = allocate(sizeof a);
    for (int i = 0; i < 4; i++) OK(qlin_memcpy(queue, x, a, sizeof a, NULL));
    OK(qlin_memcpy(queue, a, x, sizeof a, NULL));
    size_t before = shim.bytes_in_use;
    OK(qlin_sgemm(queue, QLIN_COL_MAJOR, QLIN_NO_TRANS, QLIN_NO_TRANS, N, N, N, 1, a, N, b, N, 0, c, N, NULL));
    CHECK(shim.bytes_in_use - before < 5 * sizeof a);
}

/* The widest type's tiles, in the least local memory. */
static void little_local_memory(void) {
    shim.device.has_doubles = true, shim.device.local_bytes = 16 << 10;
    begin(0);
    qlin_complex_double a[] = {1, 2, 3, 4, 5}, c = 0, one = 1;
    OK(qlin_zgemm(queue, QLIN_COL_MAJOR, QLIN_NO_TRANS, QLIN_NO_TRANS, 1, 1, 5, &one, a, 1, a, 5, &one, &c, 1, NULL));
    CHECK(c == 55);
}

static void larger_than_the_device(void) {
    enum { ROWS = 1 << 18, COLUMNS = 150 };
    shim.device.memory_bytes = 128 * MIB;
    begin(0);
    float *matrix = malloc(sizeof(float) * ROWS * COLUMNS), totals[COLUMNS];
    CHECK(matrix);
    FOR(i, ROWS * COLUMNS) matrix[i] = (float)(i % COLUMNS % 8);
    OK(qlin_columnwise_total_f32(queue, ROWS, COLUMNS, matrix, totals, NULL));
    FOR(column, COLUMNS) CHECK(totals[column] == (float)(ROWS * (column % 8)));
    free(matrix);
    close_context();
}

static void warm_calls_allocate_nothing(void) {
    begin(0);
    for (int round = 0; round < 4; round++) {
        size_t buffers = shim.buffers_made;
        void *x = allocate(16 * MIB);
        OK(qlin_memset(queue, x, 0, 16 * MIB, NULL));
        check_large_sum(queue);
        OK(qlin_free(x));
        CHECK((shim.buffers_made > buffers) == (round == 0));
    }
    close_context();
}

/* With the scratchpad that it asks for, a queue's first call allocates nothing. */
static void scratchpad(void) {
    enum { N = 70, BATCH = 9 };
    begin(0);
    qlin_queue *fresh;
    OK(qlin_queue_create_like(queue, &fresh));
    void *a = allocate(sizeof(float) * N * N * BATCH), *info = allocate(sizeof(int64_t) * BATCH), *pad;
    int64_t *ipiv;
    size_t bytes;
    OK(qlin_alloc_ipiv(queue, N * BATCH, &ipiv));
    OK(qlin_scratchpad_size(fresh, "sgetri_batch", N, N, BATCH, &bytes));
    OK(qlin_alloc_scratchpad(fresh, bytes, &pad));
    OK(qlin_queue_set_scratchpad(fresh, pad, bytes));
    OK(qlin_memset(queue, a, 0, sizeof(float) * N * N * BATCH, NULL));
    OK(qlin_sgetrf_batch(queue, QLIN_COL_MAJOR, N, N, a, N, N * N, ipiv, N, info, BATCH, NULL));
    OK(qlin_queue_wait(queue));
    size_t before = shim.buffers_made;
    OK(qlin_sgetri_batch(fresh, QLIN_COL_MAJOR, N, a, N, N * N, ipiv, N, info, BATCH, NULL));
    OK(qlin_queue_wait(fresh));
    CHECK(bytes > 0 && shim.buffers_made == before);
}

/* Pinned memory is valid on every queue, and so may outlive the last of its own context. */
static void pinned_memory_outlives_its_context(void) {
    qlin_queue *other = open_queue("opencl");
    char *pinned, *x, copy[4];
    begin(0);
    OK(qlin_malloc_host(queue, 4, (void **)&pinned));
    OK(qlin_queue_destroy(queue));
    OK(qlin_malloc_device(other, 4, (void **)&x));
    OK(qlin_memcpy(other, x, strcpy(pinned, "abc"), 4, NULL));
    OK(qlin_free(pinned));
    OK(qlin_memcpy(other, copy, x, 4, NULL));
    CHECK(strcmp(copy, "abc") == 0);
}

int main(int argc, char **argv) {
    choose_device("weak-cpu");
    DISPATCH(largest_buffer);
    DISPATCH(exhaustion);
    DISPATCH(idle_memory);
    DISPATCH(growing_workspace);
    DISPATCH(scratch_beyond_the_largest_buffer);
    DISPATCH(host_operands_grow_the_workspace_once);
    DISPATCH(little_local_memory);
    DISPATCH(larger_than_the_device);
    DISPATCH(warm_calls_allocate_nothing);
    DISPATCH(scratchpad);
    DISPATCH(pinned_memory_outlives_its_context);
    return 2;
}
