/* Assertions for the C tests. Each prints its place and exits. */
#ifndef CHECK_H
#define CHECK_H

#include <qlin.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                                       \
    do {                                                                                       \
        if (!(condition)) {                                                                    \
            printf("%s:%d: %s (%s)\n", __FILE__, __LINE__, #condition, qlin_last_error());     \
            exit(1);                                                                           \
        }                                                                                      \
    } while (0)

#define OK(call) CHECK((call) == QLIN_OK)
#define CL(call) CHECK((call) == CL_SUCCESS)

#define FOR(index, count) for (int64_t index = 0; index < (int64_t)(count); index++)
#define MIB ((int64_t)1 << 20)

/* What the documentation asks of a calling thread. */
enum { STACK_BYTES = 128 << 10 };

static inline qlin_queue *open_queue(const char *selector) {
    qlin_queue *queue;
    OK(qlin_queue_create(selector, &queue));
    return queue;
}

/* Large enough to use the thread pool, and to stream in chunks. */
static inline void check_large_sum(qlin_queue *queue) {
    const int64_t n = 5 << 20;
    float *x = (float *)malloc(n * sizeof *x), sum = 0;
    CHECK(x);
    for (int64_t i = 0; i < n; i++) x[i] = -1;
    OK(qlin_sasum(queue, n, x, 1, &sum, NULL));
    CHECK(sum == (float)n);
    free(x);
}

#endif
