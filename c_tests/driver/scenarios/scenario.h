/* A scenario uses one family of routines and checks its results. Every test of drivers plays the same table of them.
 * The stage owns whatever a scenario allocates, and ends the scenario at the first call that fails. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "check.h"
#include <math.h>
#include <string.h>

enum {
    /* Too slow for Oclgrind. */
    LARGE = 1,
    NEEDS_DOUBLES = 2,
    /* It makes OpenCL calls of its own, which go to the shim. */
    NEEDS_SHIM = 4,
    /* It is there for the kernels that it reaches. Its driver calls are like another's, so none is made to fail. */
    VARIANT = 8,
    /* Oclgrind plays it on the narrow GPU, where small matrices reach the kernels for large ones. */
    NARROW = 16,
    /* It launches so many kernels that only a sample of its driver calls is made to fail. */
    MANY_LAUNCHES = 32,
};

struct scenario {
    const char *name;
    void (*play)(void);
    int traits;
};

/* The last has no name. */
extern const struct scenario SCENARIOS[];

/* The queue to play on. */
extern qlin_queue *queue;

/* Makes a qlin call. If it is refused for lack of memory it has written nothing, so it is made again. */
#define RUN(call) RUN_EXPECTING(QLIN_OK, call)
#define RUN_EXPECTING(status, call) \
    do before_call();               \
    while (!after_call((call), status, #call))

void before_call(void);
bool after_call(qlin_status status, qlin_status expected, const char *call);

enum place { DEVICE, PINNED, ORDINARY };

/* With a copy of `values`, unless they are NULL. */
void *array(enum place place, const void *values, size_t bytes);
#define ARRAY(place, type, ...) ((type *)array(place, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})))
#define BLANK(place, type, count) ((type *)array(place, NULL, sizeof(type) * (size_t)(count)))

/* Small integers, so that sums and products are exact. Each seed gives other ones. */
static inline float sample(int64_t index, int seed) {
    return (float)((uint32_t)(index + 7919 * seed) * 2654435761u >> 29) - 3;
}
float *samples(enum place place, size_t count, int seed);

/* An ordinary copy. */
void *fetch(const void *values, size_t bytes);
#define FETCH(type, values, count) ((type *)fetch(values, sizeof(type) * (size_t)(count)))

/* Frees an array before the scenario ends. */
void free_early(void *array);

/* Places for handles that the stage destroys. */
qlin_queue **queue_slot(void);
qlin_event **event_slot(void);
void **pointer_slot(void);

#define LIST(type, ...) ((const type[]){__VA_ARGS__})
#define COUNT(type, ...) ((int32_t)(sizeof LIST(type, __VA_ARGS__) / sizeof(type)))
#define TENSOR(data, dtype, ...) \
    (&(qlin_tensor){data, dtype, COUNT(int64_t, __VA_ARGS__), LIST(int64_t, __VA_ARGS__), NULL, 0})
#define STRIDED_MATRIX(data, dtype, rows, columns, down, across) \
    (&(qlin_tensor){data, dtype, 2, LIST(int64_t, rows, columns), LIST(int64_t, down, across), 0})
#define TENSORS(...) LIST(qlin_tensor *, __VA_ARGS__), COUNT(qlin_tensor *, __VA_ARGS__)

#endif
