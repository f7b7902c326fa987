/* BLAS, on small integers, so that results are exact. Matrices are column-major. */
#include "scenario.h"
#include <complex.h>

static void check_product(enum place place, qlin_transpose transa, int64_t m, int64_t n, int64_t k, int64_t batch) {
    bool is_turned = transa == QLIN_TRANS;
    float *a = k ? samples(DEVICE, m * k * batch, 1) : NULL, *b = k ? samples(place, k * n, 2) : NULL;
    float *c = samples(place, m * n * batch, 3);
    RUN(qlin_sgemm_batch(queue, QLIN_COL_MAJOR, transa, QLIN_NO_TRANS, m, n, k, 2, a, is_turned ? k : m, m * k, b,
                         k ? k : 1, 0, -1, c, m, m * n, batch, NULL));
    c = FETCH(float, c, m * n * batch);
    FOR(at, batch) FOR(j, n) FOR(i, m) {
        float sum = 0;
        FOR(p, k) sum += sample(at * m * k + (is_turned ? i * k + p : i + p * m), 1) * sample(p + j * k, 2);
        CHECK(c[(at * n + j) * m + i] == 2 * sum - sample((at * n + j) * m + i, 3));
    }
}

/* Ragged tiles; too little for tiles; no depth; and a long batch of tiny matrices. */
void products(void) {
    check_product(ORDINARY, QLIN_NO_TRANS, 61, 31, 47, 1);
    check_product(DEVICE, QLIN_NO_TRANS, 35, 9, 9, 1);
    check_product(DEVICE, QLIN_TRANS, 3, 2, 70, 2);
    check_product(DEVICE, QLIN_NO_TRANS, 3, 5, 0, 1);
    check_product(DEVICE, QLIN_TRANS, 3, 2, 2, 257);
}

/* It is cut into slices, whose sums go through scratch. */
void deep_product(void) { check_product(DEVICE, QLIN_TRANS, 4, 4, 2400, 1); }

void vector_updates(void) {
    enum { N = 1027 };
    float *x = samples(DEVICE, N, 1), *y = samples(DEVICE, N, 2), *z = samples(ORDINARY, 2 * N, 3);
    RUN(qlin_saxpy(queue, N, 2, x, 1, y, 1, NULL));
    RUN(qlin_sswap(queue, N, y, -1, z, 2, NULL));
    y = FETCH(float, y, N);
    FOR(i, N) CHECK(z[2 * (N - 1 - i)] == 2 * sample(i, 1) + sample(i, 2) && y[i] == sample(2 * (N - 1 - i), 3));
}

static void check_vector_product(enum place place, qlin_transpose trans, int64_t m, int64_t n) {
    int64_t rows = trans == QLIN_TRANS ? n : m, depth = m * n / rows;
    float *a = samples(place, m * n, 4), *x = samples(DEVICE, depth, 5), *y = samples(place, rows, 6);
    RUN(qlin_sgemv(queue, QLIN_COL_MAJOR, trans, m, n, 2, a, m, x, 1, -1, y, 1, NULL));
    y = FETCH(float, y, rows);
    FOR(i, rows) {
        float sum = 0;
        FOR(k, depth) sum += sample(trans == QLIN_TRANS ? k + i * m : i + k * m, 4) * sample(k, 5);
        CHECK(y[i] == 2 * sum - sample(i, 6));
    }
}

/* Packs down the rows; packs along a depth that is cut into bands; and no packs. */
void vector_products(void) {
    check_vector_product(DEVICE, QLIN_NO_TRANS, 36, 9);
    check_vector_product(DEVICE, QLIN_TRANS, 4100, 2);
    check_vector_product(ORDINARY, QLIN_NO_TRANS, 7, 5);
}

void outer_products(void) {
    enum { M = 37, N = 11 };
    float *x = samples(DEVICE, M, 7), *y = samples(ORDINARY, N, 8), *a = samples(PINNED, M * N, 9);
    RUN(qlin_sger(queue, QLIN_COL_MAJOR, M, N, 2, x, 1, y, 1, a, M, NULL));
    FOR(i, M * N) CHECK(a[i] == sample(i, 9) + 2 * sample(i % M, 7) * sample(i / M, 8));
}

/* The diagonal is 2, and the other triangle NaN. */
static void check_solve(enum place place, int64_t n, int64_t sides) {
    float *a = BLANK(ORDINARY, float, n * n), *b = samples(ORDINARY, n * sides, 0);
    FOR(i, n) FOR(k, i + 1) a[i + k * n] = i == k ? 2 : sample(i * n + k, 1);
    FOR(i, n) FOR(j, sides) {
        b[i + j * n] = 0;
        FOR(k, i + 1) b[i + j * n] += a[i + k * n] * sample(k + j * n, 2);
    }
    a = array(place, a, sizeof(float) * n * n), b = array(place, b, sizeof(float) * n * sides);
    RUN(qlin_strsm(queue, QLIN_COL_MAJOR, QLIN_LEFT, QLIN_LOWER, QLIN_NO_TRANS, QLIN_NON_UNIT, n, sides, -1, a, n, b, n,
                   NULL));
    b = FETCH(float, b, n * sides);
    FOR(i, n * sides) CHECK(b[i] == -sample(i, 2));
}

void triangular_solves(void) {
    check_solve(ORDINARY, 7, 5);
    check_solve(DEVICE, 67, 2);
}

void complex_types(void) {
    typedef qlin_complex_float Complex;
    Complex *a = ARRAY(DEVICE, Complex, 1, 2 * I, I, 2), *x = ARRAY(DEVICE, Complex, 1 + I, 3), dot, one = 1, zero = 0;
    Complex *b = BLANK(DEVICE, Complex, 2);
    RUN(qlin_cgemm(queue, QLIN_COL_MAJOR, QLIN_NO_TRANS, QLIN_NO_TRANS, 2, 1, 2, &one, a, 2, x, 2, &zero, b, 2, NULL));
    RUN(qlin_cdotc(queue, 2, x, 1, b, 1, &dot, NULL));
    RUN(qlin_cgesv(queue, QLIN_COL_MAJOR, 2, 1, a, 2, NULL, b, 2, NULL, NULL));
    b = FETCH(Complex, b, 2);
    CHECK(dot == 17 + 9 * I && b[0] == 1 + I && b[1] == 3);
}
