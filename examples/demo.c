/* Dot product, iamax and column totals on the default device: checked, and timed.
 * Run it with scripts/demo. QLIN_DEVICE picks another device. */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <qlin.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COLUMNS = 100, ROWS = 671088, N = ROWS * COLUMNS, REPEATS = 10 };

static void check(qlin_status status) {
    if (status != QLIN_OK) {
        fprintf(stderr, "%s\n", qlin_last_error());
        exit(1);
    }
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Sets `best` to the shortest time that `call` takes. */
#define TIME(best, call)                                   \
    for (int repeat = 0; repeat < REPEATS; repeat++) {     \
        double start = seconds();                          \
        check(call);                                       \
        double lap = seconds() - start;                    \
        best = repeat == 0 || lap < best ? lap : best;     \
    }

static int report(const char *name, double found, double expected, double tolerance, double bytes, double took) {
    int right = fabs(found - expected) <= tolerance * fabs(expected);
    printf("%-14s %14.1f  expected %14.1f  %-5s %8.1f GB/s\n", name, found, expected, right ? "ok" : "WRONG",
           bytes / took / 1e9);
    return right;
}

int main(void) {
    qlin_queue *queue;
    qlin_device_info device;
    check(qlin_queue_create(NULL, &queue));
    check(qlin_queue_get_device_info(queue, &device));
    printf("qlin %s on %s (%s), %d floats\n", qlin_version(), device.name, device.selector, N);

    size_t bytes = N * sizeof(float);
    float *host_x = malloc(bytes), *host_y = malloc(bytes);
    if (!host_x || !host_y) return 1;
    double exact_dot = 0, exact_totals[COLUMNS] = {0};
    int64_t peak = N / 3;
    uint32_t state = 1;
    for (int64_t i = 0; i < N; i++) {
        state = state * 1664525u + 1013904223u;
        host_x[i] = i == peak ? -2.0f : (float)(state >> 8) / (1 << 24);
        host_y[i] = (float)(state >> 16 & 0xff) / 256;
        exact_dot += (double)host_x[i] * host_y[i];
        exact_totals[i % COLUMNS] += host_x[i];
    }

    void *x, *y;
    check(qlin_malloc_device(queue, bytes, &x));
    check(qlin_malloc_device(queue, bytes, &y));
    check(qlin_memcpy(queue, x, host_x, bytes, NULL));
    check(qlin_memcpy(queue, y, host_y, bytes, NULL));

    /* The results are ordinary memory, so each call blocks until its result is there. */
    float dot, totals[COLUMNS];
    int64_t index;
    double took = 0;
    TIME(took, qlin_sdot(queue, N, x, 1, y, 1, &dot, NULL));
    int right = report("sdot", dot, exact_dot, 1e-6, 2.0 * (double)bytes, took);
    TIME(took, qlin_isamax(queue, N, x, 1, &index, NULL));
    right &= report("isamax", (double)index, (double)peak, 0, (double)bytes, took);
    TIME(took, qlin_columnwise_total_f32(queue, ROWS, COLUMNS, x, totals, NULL));
    int worst = 0;
    for (int column = 1; column < COLUMNS; column++)
        if (!(fabs(totals[column] - exact_totals[column]) <= fabs(totals[worst] - exact_totals[worst])) &&
            !isnan(totals[worst]))
            worst = column;
    right &= report("column totals", totals[worst], exact_totals[worst], 1e-6, (double)bytes, took);

    check(qlin_free(x));
    check(qlin_free(y));
    check(qlin_queue_destroy(queue));
    free(host_x);
    free(host_y);
    return !right;
}
