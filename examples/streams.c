/* Spreads batches of linear systems over several linear streams, and joins them by events.
 * A linear stream is a queue with its own slices of pivots and scratchpad, so that no stream waits
 * for another. QLIN_DEVICE picks the device.
 *
 *     cc -Iinclude examples/streams.c -Ltarget/release -lqlin -lm -o streams
 *     LD_LIBRARY_PATH=target/release ./streams
 */
#include <math.h>
#include <qlin.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 70, STREAMS = 3, BATCH = 16, BATCHES = 8, SYSTEMS = BATCH * BATCHES };

static void check(qlin_status status) {
    if (status != QLIN_OK) {
        fprintf(stderr, "%s\n", qlin_last_error());
        exit(1);
    }
}

static float solution(int system, int row) { return (float)((system + row) % 7 - 3); }

/* Column-major matrices whose largest elements are off the diagonal, so that rows must be swapped. */
static void make_systems(float *a, float *b) {
    uint32_t state = 1;
    for (int system = 0; system < SYSTEMS; system++)
        for (int row = 0; row < N; row++) {
            b[system * N + row] = 0;
            for (int column = 0; column < N; column++) {
                state = state * 1664525u + 1013904223u;
                float value = column == (row + system) % N ? N : (float)(state >> 24) / 256 - 0.5f;
                a[(system * N + column) * N + row] = value;
                b[system * N + row] += value * solution(system, column);
            }
        }
}

int main(void) {
    qlin_queue *main_queue, *streams[STREAMS];
    check(qlin_queue_create(NULL, &main_queue));

    /* One allocation holds every stream's pivots, and another every stream's scratchpad. */
    int64_t *ipiv, ipiv_stride;
    void *scratchpads;
    size_t scratchpad_bytes, scratchpad_stride;
    check(qlin_alloc_ipiv_batch(main_queue, N * BATCH, STREAMS, &ipiv, &ipiv_stride));
    check(qlin_scratchpad_size(main_queue, "sgesv_batch", N, 1, BATCH, &scratchpad_bytes));
    check(qlin_alloc_scratchpad_batch(main_queue, scratchpad_bytes, STREAMS, &scratchpads, &scratchpad_stride));
    for (int s = 0; s < STREAMS; s++) {
        check(qlin_queue_create_like(main_queue, &streams[s]));
        if (scratchpads)
            check(qlin_queue_set_scratchpad(streams[s], (char *)scratchpads + s * scratchpad_stride, scratchpad_bytes));
    }

    /* Pinned memory lets the copies return early. */
    size_t b_bytes = sizeof(float) * SYSTEMS * N, a_bytes = b_bytes * N;
    void *host_a, *host_b, *a, *b;
    check(qlin_malloc_host(main_queue, a_bytes, &host_a));
    check(qlin_malloc_host(main_queue, b_bytes, &host_b));
    check(qlin_malloc_device(main_queue, a_bytes, &a));
    check(qlin_malloc_device(main_queue, b_bytes, &b));
    make_systems(host_a, host_b);

    qlin_event *uploaded, *solved[BATCHES];
    check(qlin_memcpy(main_queue, a, host_a, a_bytes, NULL));
    check(qlin_memcpy(main_queue, b, host_b, b_bytes, &(qlin_deps){.done = &uploaded}));
    for (int batch = 0; batch < BATCHES; batch++) {
        /* A stream is in order, so its batches can share its pivots. With no `info`, a singular
         * matrix would be the error of the wait below. */
        int s = batch % STREAMS, first = batch * BATCH;
        qlin_deps deps = {.after = &uploaded, .n_after = 1, .done = &solved[batch]};
        check(qlin_sgesv_batch(streams[s], QLIN_COL_MAJOR, N, 1, (float *)a + first * N * N, N, N * N,
                               ipiv + s * ipiv_stride, N, (float *)b + first * N, N, N, NULL, BATCH, &deps));
    }
    check(qlin_memcpy(main_queue, host_b, b, b_bytes, &(qlin_deps){.after = solved, .n_after = BATCHES}));
    check(qlin_queue_wait(main_queue));

    int wrong = 0;
    for (int i = 0; i < SYSTEMS * N; i++) wrong += !(fabsf(((float *)host_b)[i] - solution(i / N, i % N)) < 1e-4f);
    printf("%d systems of order %d on %d streams: %d wrong elements\n", SYSTEMS, N, STREAMS, wrong);

    check(qlin_event_destroy(uploaded));
    for (int batch = 0; batch < BATCHES; batch++) check(qlin_event_destroy(solved[batch]));
    for (int s = 0; s < STREAMS; s++) check(qlin_queue_destroy(streams[s]));
    void *allocations[] = {ipiv, scratchpads, host_a, host_b, a, b};
    for (size_t i = 0; i < sizeof allocations / sizeof *allocations; i++) check(qlin_free(allocations[i]));
    check(qlin_queue_destroy(main_queue));
    return wrong != 0;
}
