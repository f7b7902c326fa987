/* Arrays that the test and the library each have a copy of. Compile with -DTYPE=s, d, c or z. */
#ifndef OPERANDS_H
#define OPERANDS_H

#include "families.h"
#include <string.h>
#include <tgmath.h>

#define PASTE(a, b, c) a##b##c
#define JOIN(a, b, c) PASTE(a, b, c)
#define ROUTINE(name) JOIN(qlin_, TYPE, name)
/* The one of four that belongs to this type. */
#define PICK JOIN(PICK_, TYPE, )
#define PICK_s(s, d, c, z) s
#define PICK_d(s, d, c, z) d
#define PICK_c(s, d, c, z) c
#define PICK_z(s, d, c, z) z

typedef PICK(float, double, qlin_complex_float, qlin_complex_double) T;
typedef PICK(float, double, float, double) Real;
#define SCALAR(value) PICK(value, value, &(T){value}, &(T){value})
#define CONJ(value) PICK(value, value, conj(value), conj(value))
/* For results that are not small integers. */
#define TOLERANCE PICK(1e-4, 1e-12, 1e-4, 1e-12)

/* A batch of matrices. A vector is one row. */
struct operand {
    T *ours, *theirs;
    int64_t rows, columns, count, row_step, column_step, ld, stride;
    size_t bytes;
};

#define AT(a, b, i, j) (a).ours[(b) * (a).stride + (i) * (a).row_step + (j) * (a).column_step]
#define BATCH(a) (a).theirs, (a).ld, (a).stride
#define FOR_ELEMENTS(a, b, i, j) FOR(b, (a).count) FOR(i, (a).rows) FOR(j, (a).columns)

static inline int64_t random_below(struct round *round, int64_t limit) {
    round->seed = round->seed * 1664525u + 1013904223u;
    return (round->seed >> 8) % limit;
}

/* Small integers, so that sums and products are exact in any order. */
static inline struct operand filled(struct round *round, struct operand a) {
    int64_t extent = (a.rows - 1) * a.row_step + (a.columns - 1) * a.column_step + 1;
    a.stride = extent + round->gap;
    a.bytes = (size_t)((a.count - 1) * a.stride + extent) * sizeof(T);
    Real *parts = malloc(a.bytes);
    CHECK(parts);
    for (size_t i = 0; i < a.bytes / sizeof(Real); i++) parts[i] = (Real)(random_below(round, 5) - 2);
    a.ours = (T *)parts;
    a.theirs = place(round, a.ours, a.bytes);
    return a;
}

static inline struct operand matrices(struct round *round, int64_t rows, int64_t columns, int64_t count) {
    bool by_rows = round->layout == QLIN_ROW_MAJOR;
    int64_t ld = (by_rows ? columns : rows) + round->gap;
    return filled(round, (struct operand){.rows = rows, .columns = columns, .count = count, .ld = ld,
                                          .row_step = by_rows ? ld : 1, .column_step = by_rows ? 1 : ld});
}

/* `ld` is the increment. */
static inline struct operand vectors(struct round *round, int64_t length, int64_t count) {
    int64_t step = 1 + round->gap;
    return filled(round, (struct operand){.rows = 1, .columns = length, .count = count, .ld = step,
                                          .column_step = step});
}

static inline void send(const struct round *round, struct operand a) {
    OK(qlin_memcpy(round->queue, a.theirs, a.ours, a.bytes, NULL));
}

/* Gaps included. */
static inline bool agree(const struct round *round, struct operand a, double tolerance) {
    T *found = malloc(a.bytes);
    CHECK(found);
    OK(qlin_memcpy(round->queue, found, a.theirs, a.bytes, NULL));
    bool is_close = true;
    for (size_t i = 0; i < a.bytes / sizeof(T); i++)
        is_close &= found[i] == a.ours[i] || fabs(found[i] - a.ours[i]) <= tolerance;
    free(found);
    return is_close;
}

static inline void discard(const struct round *round, size_t count, const struct operand *operands) {
    for (size_t i = 0; i < count; i++) {
        release(round, operands[i].theirs, operands[i].bytes);
        free(operands[i].ours);
    }
}

#define DISCARD(round, ...) \
    discard(round, sizeof((struct operand[]){__VA_ARGS__}) / sizeof(struct operand), (struct operand[]){__VA_ARGS__})

void JOIN(check_decompositions_, TYPE, )(struct round *round);

#endif
