/* QR, least squares, eigenproblems and the SVD. The factors are multiplied back. */
#include "scenario.h"
#include <complex.h>

/* Floats or complex floats, with no gaps. */
struct matrices {
    bool is_complex;
    qlin_layout layout;
    int64_t rows, columns, batch;
    void *data;
};

#define REAL_ROWS(rows, columns, batch) ((struct matrices){false, QLIN_ROW_MAJOR, rows, columns, batch, NULL})
#define REAL_COLUMNS(rows, columns, batch) ((struct matrices){false, QLIN_COL_MAJOR, rows, columns, batch, NULL})
#define COMPLEX_ROWS(rows, columns, batch) ((struct matrices){true, QLIN_ROW_MAJOR, rows, columns, batch, NULL})
#define COMPLEX_COLUMNS(rows, columns, batch) ((struct matrices){true, QLIN_COL_MAJOR, rows, columns, batch, NULL})

/* Calls whichever routine suits `a`, on its batch. */
#define RUN_ON(a, for_reals, for_complex, ...)                                                       \
    RUN((a).is_complex ? qlin_##for_complex##_batch(queue, (a).layout, __VA_ARGS__, (a).batch, NULL) \
                       : qlin_##for_reals##_batch(queue, (a).layout, __VA_ARGS__, (a).batch, NULL))
#define OPERAND(a) (a).data, (a).layout == QLIN_ROW_MAJOR ? (a).columns : (a).rows, (a).rows * (a).columns
#define FOR_ELEMENTS(a, m, i, j) FOR(m, (a).batch) FOR(i, (a).rows) FOR(j, (a).columns)

static int64_t lesser(int64_t a, int64_t b) { return a < b ? a : b; }

static size_t bytes_of(struct matrices a) {
    return (size_t)(a.batch * a.rows * a.columns) * (a.is_complex ? sizeof(float complex) : sizeof(float));
}

static int64_t position(struct matrices a, int64_t m, int64_t i, int64_t j) {
    return m * a.rows * a.columns + (a.layout == QLIN_ROW_MAJOR ? i * a.columns + j : i + j * a.rows);
}

static float complex get(struct matrices a, int64_t m, int64_t i, int64_t j) {
    return a.is_complex ? ((float complex *)a.data)[position(a, m, i, j)] : ((float *)a.data)[position(a, m, i, j)];
}

static void set(struct matrices a, int64_t m, int64_t i, int64_t j, float complex value) {
    if (a.is_complex) ((float complex *)a.data)[position(a, m, i, j)] = value;
    else ((float *)a.data)[position(a, m, i, j)] = crealf(value);
}

static struct matrices blank(struct matrices like, int64_t rows, int64_t columns, enum place place) {
    like.rows = rows, like.columns = columns;
    like.data = array(place, NULL, bytes_of(like));
    return like;
}

/* In ordinary memory. The diagonal keeps them well conditioned. */
static struct matrices filled(struct matrices a, int seed) {
    a = blank(a, a.rows, a.columns, ORDINARY);
    FOR_ELEMENTS(a, m, i, j) {
        int64_t at = position(a, m, i, j);
        set(a, m, i, j, sample(at * at + m, seed) + I * sample(at * at, seed + 1) + (i == j ? 40 : 0));
    }
    return a;
}

static struct matrices placed(struct matrices a, enum place place) {
    return a.data = array(place, a.data, bytes_of(a)), a;
}

static struct matrices fetched(struct matrices a) { return a.data = fetch(a.data, bytes_of(a)), a; }

static bool is_near(float complex found, float complex expected) { return cabsf(found - expected) < 1e-3f; }

static void check_orthonormal_columns(struct matrices q) {
    FOR(m, q.batch) FOR(j, q.columns) FOR(k, j + 1) {
        float complex sum = 0;
        FOR(i, q.rows) sum += conjf(get(q, m, i, j)) * get(q, m, i, k);
        CHECK(cabsf(sum - (j == k)) < 1e-5f);
    }
}

static void check_qr(struct matrices shape, enum place place) {
    struct matrices original = filled(shape, 1), a = placed(original, place);
    int64_t n = a.columns;
    void *tau = blank(a, n, 1, place).data;
    RUN_ON(a, sgeqrf, cgeqrf, a.rows, n, OPERAND(a), tau, n);
    struct matrices r = fetched(a);
    RUN_ON(a, sorgqr, cungqr, a.rows, n, n, OPERAND(a), tau, n);
    struct matrices q = fetched(a);
    check_orthonormal_columns(q);
    FOR_ELEMENTS(a, m, i, j) {
        float complex sum = 0;
        FOR(k, j + 1) sum += get(q, m, i, k) * get(r, m, k, j);
        CHECK(is_near(sum, get(original, m, i, j)));
    }
}

static float complex product(struct matrices a, struct matrices x, int64_t m, int64_t i, int64_t j) {
    float complex sum = 0;
    FOR(k, a.columns) sum += get(a, m, i, k) * get(x, m, k, j);
    return sum;
}

/* The first system is small enough to be rescaled. */
static float unit(int64_t m) { return m == 0 ? 0x1p-115f : 1; }

/* The right-hand sides are some A X, so a tall system leaves no residual either. */
static void check_least_squares(struct matrices shape, enum place place) {
    enum { SIDES = 2 };
    struct matrices original = filled(shape, 1), a = placed(original, place);
    shape.rows = a.rows > a.columns ? a.rows : a.columns, shape.columns = SIDES;
    struct matrices x = filled(shape, 3), sides = filled(shape, 5);
    FOR(m, a.batch) FOR(i, a.rows) FOR(j, SIDES) set(sides, m, i, j, product(original, x, m, i, j) / 64 * unit(m));
    struct matrices b = placed(sides, place);
    RUN_ON(a, sgels, cgels, QLIN_NO_TRANS, a.rows, a.columns, SIDES, OPERAND(a), OPERAND(b), NULL);
    b = fetched(b);
    FOR(m, a.batch) FOR(i, a.rows) FOR(j, SIDES) {
        CHECK(is_near(product(original, b, m, i, j) / unit(m), get(sides, m, i, j) / unit(m)));
    }
}

/* The upper triangle is junk. */
static void check_eigenproblem(struct matrices shape, enum place place) {
    struct matrices original = filled(shape, 1), a = placed(original, place);
    int64_t n = a.rows, *info = BLANK(ORDINARY, int64_t, a.batch);
    float *w = BLANK(place, float, a.batch * n);
    RUN_ON(a, ssyevd, cheevd, true, QLIN_LOWER, n, OPERAND(a), w, n, info);
    struct matrices v = fetched(a);
    w = FETCH(float, w, a.batch * n);
    check_orthonormal_columns(v);
    FOR(m, a.batch) FOR(i, n) FOR(j, i + 1) {
        float complex sum = 0, expected = get(original, m, i, j);
        FOR(k, n) sum += get(v, m, i, k) * w[m * n + k] * conjf(get(v, m, j, k));
        CHECK(info[m] == 0 && w[m * n + j] <= w[m * n + i] && is_near(sum, i == j ? crealf(expected) : expected));
    }
}

static void check_svd(struct matrices shape, qlin_svd_job job, enum place place) {
    struct matrices original = filled(shape, 1), a = placed(original, place);
    int64_t k = lesser(a.rows, a.columns);
    struct matrices u = blank(a, a.rows, job == QLIN_SVD_FULL ? a.rows : k, place);
    struct matrices vt = blank(a, job == QLIN_SVD_FULL ? a.columns : k, a.columns, place);
    float *s = BLANK(place, float, a.batch * k);
    RUN_ON(a, sgesvd, cgesvd, job, a.rows, a.columns, OPERAND(a), s, k, OPERAND(u), OPERAND(vt), NULL);
    u = fetched(u), vt = fetched(vt), s = FETCH(float, s, a.batch * k);
    check_orthonormal_columns(u);
    FOR_ELEMENTS(a, m, i, j) {
        float complex sum = 0;
        FOR(l, k) sum += get(u, m, i, l) * s[m * k + l] * get(vt, m, l, j);
        CHECK(is_near(sum, get(original, m, i, j)));
    }
}

/* The last matrix has an Inf. Without vectors, the first one's values still add up to its trace or its norm. */
static void check_values_beside_a_failure(struct matrices shape) {
    struct matrices original = filled(shape, 1);
    int64_t n = original.rows, last = original.batch - 1, *info = BLANK(ORDINARY, int64_t, 2 * original.batch);
    set(original, last, 0, n - 1, INFINITY);
    struct matrices a = placed(original, DEVICE), none = {0};
    float *w = BLANK(ORDINARY, float, a.batch * n), *s = BLANK(ORDINARY, float, a.batch * n);
    RUN_ON(a, ssyevd, cheevd, false, QLIN_UPPER, n, OPERAND(a), w, n, info);
    RUN_ON(a, sgesvd, cgesvd, QLIN_SVD_VALUES, n, n, OPERAND(a), s, n, OPERAND(none), OPERAND(none), info + a.batch);
    CHECK(info[0] == 0 && info[last] == 1 && info[a.batch] == 0 && info[a.batch + last] == 1);
    double trace = 0, squares = 0;
    FOR(i, n) {
        CHECK(isnan(w[last * n + i]) && isnan(s[last * n + i]));
        trace += crealf(get(original, 0, i, i)) - w[i], squares -= s[i] * s[i];
        FOR(j, n) squares += pow(cabsf(get(original, 0, i, j)), 2);
    }
    CHECK(fabs(trace) < 1e-4 * (double)n && fabs(squares) < 1e-2 * (double)n);
}

void small_qr(void) { check_qr(REAL_ROWS(7, 4, 3), ORDINARY); }

void least_squares(void) {
    check_least_squares(REAL_COLUMNS(6, 3, 3), ORDINARY);
    check_least_squares(REAL_ROWS(3, 5, 2), DEVICE);
}

/* Too wide for a team of a narrow GPU. */
void qr_by_panels(void) { check_qr(REAL_COLUMNS(30, 17, 1), DEVICE); }

/* Its columns are too long for one, and take two bands. */
void tall_qr(void) { check_qr(REAL_COLUMNS(1030, 3, 1), DEVICE); }

void small_eigenproblems(void) {
    check_eigenproblem(REAL_COLUMNS(3, 3, 3), ORDINARY);
    check_eigenproblem(REAL_ROWS(9, 9, 2), DEVICE);
}

void small_svd(void) {
    check_svd(REAL_COLUMNS(3, 3, 3), QLIN_SVD_THIN, ORDINARY);
    check_svd(REAL_ROWS(4, 7, 2), QLIN_SVD_FULL, DEVICE);
}

/* It goes through QR. */
void tall_svd(void) { check_svd(REAL_COLUMNS(65, 2, 2), QLIN_SVD_THIN, DEVICE); }

void values_alone(void) {
    check_values_beside_a_failure(REAL_COLUMNS(3, 3, 2));
    check_values_beside_a_failure(REAL_ROWS(9, 9, 2));
}

void complex_decompositions(void) {
    check_qr(COMPLEX_COLUMNS(5, 3, 2), DEVICE);
    check_least_squares(COMPLEX_ROWS(2, 4, 1), DEVICE);
    check_eigenproblem(COMPLEX_ROWS(3, 3, 2), DEVICE);
    check_eigenproblem(COMPLEX_COLUMNS(9, 9, 1), DEVICE);
    check_svd(COMPLEX_COLUMNS(6, 3, 1), QLIN_SVD_THIN, DEVICE);
}

/* On a narrow GPU these take the kernels for any size, at a size that Oclgrind can afford. */
void divide_and_conquer(void) {
    check_eigenproblem(REAL_COLUMNS(11, 11, 1), DEVICE);
    check_svd(COMPLEX_ROWS(13, 13, 1), QLIN_SVD_THIN, DEVICE);
}

void large_eigenproblem(void) { check_eigenproblem(REAL_COLUMNS(65, 65, 1), ORDINARY); }

void large_svd(void) { check_svd(REAL_ROWS(65, 65, 1), QLIN_SVD_THIN, DEVICE); }
