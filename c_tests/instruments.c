/* Counters and event times, on the default device. They are the whole process's, hence a process. */
#define _POSIX_C_SOURCE 200809L
#include "check.h"
#include <string.h>
#include <time.h>

enum { N = 10 };

static bool counted(const char *routine, int64_t calls, int64_t elements, int64_t flops, int64_t bytes) {
    qlin_counters found;
    OK(qlin_counters_read(routine, &found));
    return found.calls == calls && found.elements == elements && found.flops == flops && found.bytes == bytes;
}

static void counters_follow_the_arguments(qlin_queue *queue) {
    float x[2 * N] = {0}, result[2];
    qlin_complex_float *z = (qlin_complex_float *)x;
    int64_t index;
    OK(qlin_sdot(queue, N, x, 1, x, 1, result, NULL));
    CHECK(counted(NULL, 0, 0, 0, 0));

    OK(qlin_instrument(QLIN_INSTRUMENT_COUNTERS));
    for (int64_t n = 0; n <= N; n += N) {
        OK(qlin_sdot(queue, n, x, 1, x, 1, result, NULL));
        OK(qlin_cdotc(queue, n, z, 1, z, 1, (qlin_complex_float *)result, NULL));
        OK(qlin_isamax(queue, n, x, 1, &index, NULL));
        OK(qlin_icamax(queue, n, z, 1, &index, NULL));
    }
    CHECK(qlin_sdot(queue, -1, x, 1, x, 1, result, NULL) == QLIN_ERROR_INVALID_ARGUMENT);
    CHECK(counted("sdot", 2, N, 2 * N - 1, 8 * N + 2 * 4));
    CHECK(counted("qlin_cdotc", 2, N, 8 * N - 2, 16 * N + 2 * 8));
    CHECK(counted("isamax", 2, N, N - 1, 4 * N + 2 * 8));
    CHECK(counted("icamax", 2, N, 2 * (N - 1), 8 * N + 2 * 8));
    CHECK(counted(NULL, 8, 4 * N, 13 * N - 6, 36 * N + 56));

    OK(qlin_counters_reset());
    OK(qlin_instrument(0));
    OK(qlin_sdot(queue, N, x, 1, x, 1, result, NULL));
    CHECK(counted(NULL, 0, 0, 0, 0));
    qlin_counters unused;
    CHECK(qlin_counters_read("sdott", &unused) == QLIN_ERROR_INVALID_ARGUMENT);
    CHECK(qlin_instrument(4) == QLIN_ERROR_INVALID_ARGUMENT);
    CHECK(!qlin_operation_name(-1) && !qlin_operation_name(INT64_MAX));
    for (int64_t i = 0; qlin_operation_name(i); i++) CHECK(counted(qlin_operation_name(i), 0, 0, 0, 0));
}

/* Costs do not depend on the device, so the native one spares the compiles. */
static void each_family_has_a_cost(qlin_queue *cpu) {
    double a[2][3][3] = {{{1}, {0, 1}, {0, 0, 1}}, {{1}, {0, 1}, {0, 0, 1}}}, b[2][3] = {{0}}, totals[3];
    int64_t rows[] = {1, 1, 0, 1};
    bool mask[] = {true, false};
    double taken[4][3];
    const qlin_tensor src = {b, QLIN_F64, 2, (int64_t[]){2, 3}, NULL, 0};
    const qlin_tensor dst = {taken, QLIN_F64, 2, (int64_t[]){4, 3}, NULL, 0};
    const qlin_tensor row = {totals, QLIN_F64, 1, (int64_t[]){3}, NULL, 0};
    const qlin_tensor *index = &(qlin_tensor){rows, QLIN_I64, 1, (int64_t[]){4}, NULL, 0};
    const qlin_tensor *where = &(qlin_tensor){mask, QLIN_BOOL, 1, (int64_t[]){2}, NULL, 0};
    OK(qlin_instrument(QLIN_INSTRUMENT_COUNTERS));
    OK(qlin_memcpy(cpu, totals, b, 24, NULL));
    CHECK(counted("memcpy", 1, 24, 0, 48));
    OK(qlin_columnwise_total_f64(cpu, 6, 3, **a, totals, NULL));
    CHECK(counted("columnwise_total_f64", 1, 18, 15, 8 * 21));
    OK(qlin_index_get(cpu, &src, &index, 1, &dst, 0, NULL));
    CHECK(counted("index_get", 1, 12, 0, 8 * (2 * 12 + 4)));
    OK(qlin_index_add(cpu, &src, &where, 1, &row, 0, NULL));
    CHECK(counted("index_add", 1, 3, 3, 8 * 9 + 2));
    OK(qlin_map(cpu, QLIN_MAP_ADD, (const qlin_tensor *[]){&dst, &row}, 2, &dst, NULL));
    CHECK(counted("map", 1, 12, 12, 8 * 27));
    OK(qlin_dgesv_batch(cpu, QLIN_COL_MAJOR, 3, 1, **a, 3, 9, NULL, 0, *b, 3, 3, NULL, 2, NULL));
    CHECK(counted("dgesv_batch", 1, 18, 2 * (2 * 27 / 3 + 2 * 9), 2 * 8 * 24));
    OK(qlin_dgemm(cpu, QLIN_ROW_MAJOR, QLIN_NO_TRANS, QLIN_NO_TRANS, 2, 3, 3, 1, *b, 3, **a, 3, 0, *taken, 3, NULL));
    CHECK(counted("dgemm", 1, 6, 2 * 18, 8 * (6 + 9 + 6)));
    OK(qlin_instrument(0));
}

/* Two matrices of 6 by 3, or of order 3. The flops are the leading terms of the textbook counts. */
static void each_decomposition_has_a_cost(qlin_queue *cpu) {
    enum { M = 6, K = 3, SIZE = M * K, QR = 2 * M * K * K - 2 * K * K * K / 3 };
    double a[2][K][M] = {{{1}, {0, 1}, {0, 0, 1}}, {{1}, {0, 1}, {0, 0, 1}}}, b[2][M] = {{0}};
    double values[2][K], u[2][K][M], vt[2][K][K];
    const qlin_layout columns = QLIN_COL_MAJOR;
    OK(qlin_instrument(QLIN_INSTRUMENT_COUNTERS));
    OK(qlin_dgeqrf_batch(cpu, columns, M, K, **a, M, SIZE, *values, K, 2, NULL));
    CHECK(counted("dgeqrf_batch", 1, 2 * SIZE, 2 * QR, 2 * 8 * 2 * SIZE));
    OK(qlin_dorgqr_batch(cpu, columns, M, K, K, **a, M, SIZE, *values, K, 2, NULL));
    CHECK(counted("dorgqr_batch", 1, 2 * SIZE, 2 * QR, 2 * 8 * 2 * SIZE));
    OK(qlin_dgels_batch(cpu, columns, QLIN_NO_TRANS, M, K, 1, **a, M, SIZE, *b, M, M, NULL, 2, NULL));
    CHECK(counted("dgels_batch", 1, 2 * SIZE, 2 * (QR + 4 * M * K - K * K), 2 * 8 * 2 * (SIZE + M)));
    OK(qlin_dsyevd_batch(cpu, columns, true, QLIN_LOWER, K, **a, M, SIZE, *values, K, NULL, 2, NULL));
    CHECK(counted("dsyevd_batch", 1, 2 * K * K, 2 * 9 * K * K * K, 2 * 8 * (K * (K + 1) / 2 + K * K + K)));
    OK(qlin_dsyevd(cpu, columns, false, QLIN_LOWER, K, **a, M, *values, NULL, NULL));
    CHECK(counted("dsyevd", 1, K * K, 4 * K * K * K / 3, 8 * (K * (K + 1) / 2 + K)));
    OK(qlin_dgesvd(cpu, columns, QLIN_SVD_THIN, M, K, **a, M, *values, **u, M, **vt, K, NULL, NULL));
    CHECK(counted("dgesvd", 1, SIZE, 14 * M * K * K + 8 * K * K * K, 8 * (2 * SIZE + K * K + K)));
    OK(qlin_instrument(0));
}

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static void events_have_times(qlin_queue *untimed) {
    /* The two clocks are matched once, to within the time that one enqueue takes. */
    const int64_t bytes = 32 << 20, clock_error = 50000000;
    int64_t start[3], end[3];
    qlin_event *events[3];
    void *x;
    OK(qlin_instrument(QLIN_INSTRUMENT_TIMES));
    OK(qlin_queue_barrier(untimed, &(qlin_deps){.done = events}));
    CHECK(qlin_event_times(*events, start, end) == QLIN_ERROR_INVALID_ARGUMENT);
    CHECK(strstr(qlin_last_error(), "QLIN_INSTRUMENT_TIMES"));
    CHECK(qlin_event_times(NULL, start, end) == QLIN_ERROR_INVALID_ARGUMENT);
    OK(qlin_event_destroy(*events));

    qlin_queue *first = open_queue(NULL), *second = open_queue(NULL);
    char byte;
    OK(qlin_malloc_device(first, bytes, &x));
    int64_t before = now();
    OK(qlin_memset(first, x, 1, bytes, &(qlin_deps){.done = &events[0]}));
    OK(qlin_memset(second, x, 2, bytes, &(qlin_deps){events, 1, &events[1]}));
    OK(qlin_memcpy(second, &byte, x, 1, &(qlin_deps){.done = &events[2]}));
    OK(qlin_queue_destroy(first));
    OK(qlin_queue_destroy(second));
    for (int i = 0; i < 3; i++) {
        OK(qlin_event_times(events[i], &start[i], &end[i]));
        CHECK(start[i] < end[i] && (i == 0 || end[i - 1] <= start[i]));
        OK(qlin_event_destroy(events[i]));
    }
    CHECK(byte == 2 && before - clock_error < start[0] && end[2] < now() + clock_error);
    CHECK(counted("memset", 0, 0, 0, 0));
    OK(qlin_free(x));
}

int main(void) {
    qlin_queue *queue = open_queue(NULL), *cpu = open_queue("cpu");
    counters_follow_the_arguments(queue);
    each_family_has_a_cost(cpu);
    each_decomposition_has_a_cost(cpu);
    events_have_times(queue);
    OK(qlin_queue_destroy(queue));
    OK(qlin_queue_destroy(cpu));
    return 0;
}
