/* What the benchmark needs from compiled code: a timing loop, and the CPU's streaming read. */
#include <stdint.h>
#include <time.h>

/* Calls of any signature. On the platforms we run on, spare arguments are harmless, integers of 64 bits also serve
 * for 32, and floating-point numbers travel in registers of their own, a float in the low half of one. */
enum { REALS = 2, INTEGERS = 28 };
#define SEVEN(a, at) a[at], a[at + 1], a[at + 2], a[at + 3], a[at + 4], a[at + 5], a[at + 6]
#define SEVEN_TYPES int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t
typedef void short_function(double, double, SEVEN_TYPES, SEVEN_TYPES);
typedef void long_function(double, double, SEVEN_TYPES, SEVEN_TYPES, SEVEN_TYPES, SEVEN_TYPES);

struct call {
    void (*function)(void);
    int64_t times, integer_count;
    double reals[REALS];
    int64_t integers[INTEGERS], steps[INTEGERS];
};

static inline void invoke(const struct call *call, const int64_t *a) {
    const double *r = call->reals;
    if (call->integer_count <= INTEGERS / 2)
        ((short_function *)call->function)(r[0], r[1], SEVEN(a, 0), SEVEN(a, 7));
    else
        ((long_function *)call->function)(r[0], r[1], SEVEN(a, 0), SEVEN(a, 7), SEVEN(a, 14), SEVEN(a, 21));
}

static void loop(const struct call *call) {
    int64_t integers[INTEGERS];
    for (int at = 0; at < INTEGERS; at++) integers[at] = call->integers[at];
    for (int64_t time = 0; time < call->times; time++) {
        invoke(call, integers);
        for (int at = 0; at < INTEGERS; at++) integers[at] += call->steps[at];
    }
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

double seconds_per_run(const struct call *calls, int64_t count, int64_t runs) {
    int64_t start = nanoseconds();
    for (int64_t run = 0; run < runs; run++)
        for (const struct call *call = calls; call < calls + count; call++) {
            if (call->times == 1) invoke(call, call->integers);
            else loop(call);
        }
    return 1e-9 * (double)(nanoseconds() - start) / (double)runs;
}

enum { TASK_BYTES = 1 << 20, STREAM_BYTES = 16 << 10, LINE_BYTES = 64 };
typedef uint64_t line __attribute__((vector_size(LINE_BYTES / 2), aligned(1)));

/* CPUs differ in which pattern is fastest: one stream or four, with software prefetch or without. */
static inline __attribute__((always_inline)) uint64_t read_task(const char *task, int streams, int prefetches) {
    line seen[2] = {{0}, {0}};
    for (const char *block = task; block < task + TASK_BYTES; block += streams * STREAM_BYTES)
        for (int at = 0; at < STREAM_BYTES; at += LINE_BYTES)
            for (int stream = 0; stream < streams; stream++) {
                const line *halves = (const line *)(block + stream * STREAM_BYTES + at);
                if (prefetches) __builtin_prefetch((const char *)halves + STREAM_BYTES, 0, 2);
                seen[0] ^= halves[0];
                seen[1] ^= halves[1];
            }
    seen[0] ^= seen[1];
    return seen[0][0] ^ seen[0][1] ^ seen[0][2] ^ seen[0][3];
}

uint64_t stream_read(const char *data, int64_t bytes, int64_t threads, int64_t pattern) {
    uint64_t seen = 0;
#pragma omp parallel for schedule(dynamic) num_threads(threads) reduction(^ : seen)
    for (int64_t task = 0; task < bytes / TASK_BYTES; task++) {
        const char *start = data + task * TASK_BYTES;
        seen ^= pattern == 0 ? read_task(start, 1, 0) : pattern == 1 ? read_task(start, 1, 1) : read_task(start, 4, 0);
    }
    return seen;
}
