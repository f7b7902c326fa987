/* QR, least squares, eigenvalues and the SVD. tests/decompositions judges their accuracy; here, a few columns are
 * multiplied back, and no gap may change. This file is compiled once for each type. */
#include "operands.h"

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define FOR_SOME_COLUMNS(j, n) for (int64_t j = (n) - 1; j >= 0; j -= 1 + (n) / 3)

/* The full factor of a longer side would take too long. */
enum { LONGEST_FULL_SIDE = 100 };

/* What the library has made of an operand. It is to be freed. */
static struct operand received(const struct round *r, struct operand a) {
    struct operand found = a;
    CHECK((found.ours = malloc(a.bytes)));
    OK(qlin_memcpy(r->queue, found.ours, a.theirs, a.bytes, NULL));
    T *elsewhere = malloc(a.bytes);
    CHECK(elsewhere);
    a.ours = memcpy(elsewhere, a.ours, a.bytes);
    FOR_ELEMENTS(a, b, i, j) AT(a, b, i, j) = AT(found, b, i, j);
    CHECK(memcmp(a.ours, found.ours, a.bytes) == 0);
    free(elsewhere);
    return found;
}

/* `length` values for each matrix of the batch, with no gaps. */
struct reals {
    Real *ours, *theirs;
    size_t bytes;
};

static struct reals reals(const struct round *r, int64_t length) {
    struct reals values = {.bytes = (size_t)(length * r->batch) * sizeof(Real)};
    CHECK((values.ours = calloc(1, values.bytes)));
    values.theirs = place(r, values.ours, values.bytes);
    return values;
}

static void take_back(const struct round *r, struct reals values) {
    OK(qlin_memcpy(r->queue, values.ours, values.theirs, values.bytes, NULL));
    release(r, values.theirs, values.bytes);
}

/* Rounding grows with the largest value, and so with the sizes. */
static bool is_near(T found, T expected, double largest) { return fabs(found - expected) <= TOLERANCE * largest; }

static void check_qr(struct round *r) {
    const int64_t m = r->m, n = r->n, k = LESSER(m, n);
    struct round no_gaps = {.queue = r->queue, .placement = r->placement, .layout = QLIN_ROW_MAJOR};
    struct operand a = matrices(r, m, n, r->batch), tau = matrices(&no_gaps, 1, k, r->batch);
    OK(ROUTINE(geqrf_batch)(r->queue, r->layout, m, n, BATCH(a), tau.theirs, tau.stride, r->batch, NULL));
    struct operand triangle = received(r, a);
    OK(PICK(qlin_sorgqr_batch, qlin_dorgqr_batch, qlin_cungqr_batch, qlin_zungqr_batch)(
        r->queue, r->layout, m, k, k, BATCH(a), tau.theirs, tau.stride, r->batch, NULL));
    struct operand q = received(r, a);
    FOR(b, r->batch) FOR(i, m) FOR_SOME_COLUMNS(j, n) {
        T sum = 0;
        FOR(l, LESSER(j + 1, k)) sum += AT(q, b, i, l) * AT(triangle, b, l, j);
        CHECK(is_near(sum, AT(a, b, i, j), sqrt(m)));
    }
    free(triangle.ours), free(q.ours);
    DISCARD(r, a, tau);
}

/* Element i of column j of op(A) X. */
static T applied(struct operand a, qlin_transpose trans, struct operand x, int64_t b, int64_t i, int64_t j) {
    T sum = 0;
    if (trans == QLIN_NO_TRANS) FOR(l, a.columns) sum += AT(a, b, i, l) * AT(x, b, l, j);
    else FOR(l, a.rows) sum += CONJ(AT(a, b, l, i)) * AT(x, b, l, j);
    return sum;
}

/* The right-hand sides are some op(A) X, so a tall system leaves no residual either. */
static void check_least_squares(struct round *r, qlin_transpose trans) {
    const int64_t m = r->m, n = r->n, k = LESSER(m, n), longer = m + n - k, rows = trans == QLIN_NO_TRANS ? m : n;
    struct operand a = matrices(r, m, n, r->batch);
    struct operand x = matrices(r, longer, r->k, r->batch), sides = matrices(r, longer, r->k, r->batch);
    FOR(b, r->batch) FOR(i, k) AT(a, b, i, i) = (T)(4 * k);
    FOR(b, r->batch) FOR(i, rows) FOR_SOME_COLUMNS(j, r->k) AT(sides, b, i, j) = applied(a, trans, x, b, i, j);
    send(r, a), send(r, sides);
    OK(ROUTINE(gels_batch)(r->queue, r->layout, trans, m, n, r->k, BATCH(a), BATCH(sides), NULL, r->batch, NULL));
    struct operand solution = received(r, sides);
    FOR(b, r->batch) FOR(i, rows) FOR_SOME_COLUMNS(j, r->k)
        CHECK(is_near(applied(a, trans, solution, b, i, j), AT(sides, b, i, j), 4 * k + sqrt(longer)));
    free(solution.ours), free(received(r, a).ours);
    DISCARD(r, a, x, sides);
}

static void check_eigenproblem(struct round *r) {
    const int64_t n = LESSER(r->m, r->n);
    struct operand a = matrices(r, n, n, r->batch);
    FOR_ELEMENTS(a, b, i, j) if (j <= i) AT(a, b, i, j) = i == j ? creal(AT(a, b, i, i)) : CONJ(AT(a, b, j, i));
    send(r, a);
    struct reals w[2];
    FOR(has_vectors, 2) {
        w[has_vectors] = reals(r, n);
        OK(PICK(qlin_ssyevd_batch, qlin_dsyevd_batch, qlin_cheevd_batch, qlin_zheevd_batch)(
            r->queue, r->layout, has_vectors, QLIN_UPPER, n, BATCH(a), w[has_vectors].theirs, n, NULL, r->batch, NULL));
        take_back(r, w[has_vectors]);
        CHECK(has_vectors || agree(r, a, 0));
    }
    struct operand v = received(r, a);
    FOR(b, r->batch) FOR(i, n) FOR_SOME_COLUMNS(j, n) {
        T sum = 0;
        FOR(l, n) sum += AT(v, b, i, l) * w[1].ours[b * n + l] * CONJ(AT(v, b, j, l));
        CHECK(is_near(sum, AT(a, b, i, j), sqrt(n)));
        CHECK(is_near(w[0].ours[b * n + i], w[1].ours[b * n + i], 4 * sqrt(n)));
    }
    free(v.ours), free(w[0].ours), free(w[1].ours);
    DISCARD(r, a);
}

static void check_svd(struct round *r, qlin_svd_job job) {
    const int64_t m = r->m, n = r->n, k = LESSER(m, n);
    struct operand a = matrices(r, m, n, r->batch);
    struct operand u = matrices(r, m, job == QLIN_SVD_FULL ? m : k, r->batch);
    struct operand vt = matrices(r, job == QLIN_SVD_FULL ? n : k, n, r->batch);
    struct reals s = reals(r, k);
    OK(ROUTINE(gesvd_batch)(r->queue, r->layout, job, m, n, BATCH(a), s.theirs, k, BATCH(u), BATCH(vt), NULL, r->batch,
                            NULL));
    take_back(r, s);
    struct operand left = received(r, u), right = received(r, vt);
    FOR(b, job == QLIN_SVD_VALUES ? 0 : r->batch) FOR(i, m) FOR_SOME_COLUMNS(j, n) {
        T sum = 0;
        FOR(l, k) sum += AT(left, b, i, l) * s.ours[b * k + l] * AT(right, b, l, j);
        CHECK(is_near(sum, AT(a, b, i, j), s.ours[b * k]));
    }
    /* The values' squares add up to the elements'. */
    FOR(b, r->batch) {
        double squares = 0, found = 0;
        FOR(i, m) FOR(j, n) squares += creal(AT(a, b, i, j) * CONJ(AT(a, b, i, j)));
        FOR(l, k) found += s.ours[b * k + l] * s.ours[b * k + l];
        CHECK(fabs(found - squares) <= TOLERANCE * squares);
    }
    free(left.ours), free(right.ours), free(s.ours), free(received(r, a).ours);
    DISCARD(r, a, u, vt);
}

void JOIN(check_decompositions_, TYPE, )(struct round *r) {
    check_qr(r);
    check_least_squares(r, QLIN_NO_TRANS);
    check_least_squares(r, QLIN_CONJ_TRANS);
    check_eigenproblem(r);
    check_svd(r, QLIN_SVD_VALUES);
    check_svd(r, QLIN_SVD_THIN);
    if (r->m <= LONGEST_FULL_SIDE && r->n <= LONGEST_FULL_SIDE) check_svd(r, QLIN_SVD_FULL);
}
