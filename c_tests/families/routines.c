/* Each routine beside a plain loop. This file is compiled once for each type. */
#include "operands.h"

static void check_reductions(struct round *r) {
    const int64_t n = r->m * r->n, peak = random_below(r, n);
    struct operand x = vectors(r, n, 1), y = vectors(r, n, 1);
    AT(x, 0, 0, peak) = -9;
    send(r, x);
    T dot = 0, found;
    Real sum = 0, squares = 0, found_sum, found_norm;
    FOR(i, n) {
        T value = AT(x, 0, 0, i);
        dot += value * AT(y, 0, 0, n - 1 - i);
        sum += fabs(creal(value)) + fabs(cimag(value));
        squares += creal(value * CONJ(value));
    }
    int64_t index;
    OK(PICK(qlin_sdot, qlin_ddot, qlin_cdotu, qlin_zdotu)(r->queue, n, x.theirs, x.ld, y.theirs, -y.ld, &found, NULL));
    OK(PICK(qlin_sasum, qlin_dasum, qlin_scasum, qlin_dzasum)(r->queue, n, x.theirs, x.ld, &found_sum, NULL));
    OK(PICK(qlin_snrm2, qlin_dnrm2, qlin_scnrm2, qlin_dznrm2)(r->queue, n, x.theirs, x.ld, &found_norm, NULL));
    OK(JOIN(qlin_i, TYPE, amax)(r->queue, n, x.theirs, x.ld, &index, NULL));
    CHECK(found == dot && found_sum == sum && fabs(found_norm / sqrt(squares) - 1) < TOLERANCE && index == peak);
    DISCARD(r, x, y);
}

static void check_level_1(struct round *r) {
    const int64_t n = r->m * r->n;
    struct operand x = vectors(r, n, 1), y = vectors(r, n, 1);
    OK(ROUTINE(axpy)(r->queue, n, SCALAR(2), x.theirs, x.ld, y.theirs, y.ld, NULL));
    OK(ROUTINE(scal)(r->queue, n, SCALAR(3), x.theirs, x.ld, NULL));
    OK(ROUTINE(swap)(r->queue, n, x.theirs, x.ld, y.theirs, y.ld, NULL));
    OK(PICK(qlin_srot, qlin_drot, qlin_csrot, qlin_zdrot)(r->queue, n, x.theirs, x.ld, y.theirs, y.ld, 2, 1, NULL));
    FOR(i, n) {
        T new_x = 2 * AT(x, 0, 0, i) + AT(y, 0, 0, i), new_y = 3 * AT(x, 0, 0, i);
        AT(x, 0, 0, i) = 2 * new_x + new_y;
        AT(y, 0, 0, i) = 2 * new_y - new_x;
    }
    CHECK(agree(r, x, 0) && agree(r, y, 0));
    OK(ROUTINE(copy)(r->queue, n, x.theirs, -x.ld, y.theirs, y.ld, NULL));
    FOR(i, n) AT(y, 0, 0, i) = AT(x, 0, 0, n - 1 - i);
    CHECK(agree(r, y, 0));
    DISCARD(r, x, y);
}

static void check_level_2(struct round *r) {
    struct operand a = matrices(r, r->m, r->n, r->batch);
    struct operand x = vectors(r, r->n, r->batch), y = vectors(r, r->m, r->batch);
    OK(ROUTINE(gemv_batch)(r->queue, r->layout, QLIN_NO_TRANS, r->m, r->n, SCALAR(2), a.theirs, a.ld, a.stride,
                           x.theirs, x.ld, x.stride, SCALAR(1), y.theirs, y.ld, y.stride, r->batch, NULL));
    FOR_ELEMENTS(a, b, i, j) AT(y, b, 0, i) += 2 * AT(a, b, i, j) * AT(x, b, 0, j);
    OK(PICK(qlin_sger, qlin_dger, qlin_cgeru, qlin_zgeru)(r->queue, r->layout, r->m, r->n, SCALAR(1), y.theirs, y.ld,
                                                          x.theirs, x.ld, a.theirs, a.ld, NULL));
    FOR(i, r->m) FOR(j, r->n) AT(a, 0, i, j) += AT(y, 0, 0, i) * AT(x, 0, 0, j);
    CHECK(agree(r, y, 0) && agree(r, a, 0));
    DISCARD(r, a, x, y);
}

static void check_products(struct round *r) {
    struct operand a = matrices(r, r->m, r->k, r->batch), x = matrices(r, r->k, r->n, r->batch);
    struct operand c = matrices(r, r->m, r->n, r->batch), square = matrices(r, r->k, r->k, r->batch);
    OK(ROUTINE(gemm_batch)(r->queue, r->layout, QLIN_NO_TRANS, QLIN_NO_TRANS, r->m, r->n, r->k, SCALAR(2), a.theirs,
                           a.ld, a.stride, x.theirs, x.ld, x.stride, SCALAR(1), c.theirs, c.ld, c.stride, r->batch,
                           NULL));
    FOR_ELEMENTS(c, b, i, j) FOR(l, r->k) AT(c, b, i, j) += 2 * AT(a, b, i, l) * AT(x, b, l, j);
    OK(ROUTINE(syrk_batch)(r->queue, r->layout, QLIN_LOWER, QLIN_TRANS, r->k, r->m, SCALAR(1), a.theirs, a.ld,
                           a.stride, SCALAR(1), square.theirs, square.ld, square.stride, r->batch, NULL));
    FOR_ELEMENTS(square, b, i, j) FOR(l, j <= i ? r->m : 0) AT(square, b, i, j) += AT(a, b, l, i) * AT(a, b, l, j);
    CHECK(agree(r, c, 0) && agree(r, square, 0));
    DISCARD(r, a, x, c, square);
}

/* Hermitian, and positive definite because the diagonal dominates. */
static struct operand well_conditioned(struct round *r) {
    struct operand a = matrices(r, r->m, r->m, r->batch);
    FOR_ELEMENTS(a, b, i, j) if (j <= i) AT(a, b, i, j) = i == j ? (T)(4 * r->m) : CONJ(AT(a, b, j, i));
    send(r, a);
    return a;
}

/* Gives the library A X, where our copy keeps X. */
static void pose(struct round *r, struct operand a, struct operand x) {
    struct operand product = x;
    CHECK((product.ours = malloc(x.bytes)));
    memcpy(product.ours, x.ours, x.bytes);
    FOR_ELEMENTS(x, b, i, j) {
        AT(product, b, i, j) = 0;
        FOR(l, r->m) AT(product, b, i, j) += AT(a, b, i, l) * AT(x, b, l, j);
    }
    send(r, product);
    free(product.ours);
}

static void check_solvers(struct round *r) {
    const int64_t n = r->m, batch = r->batch;
    struct operand a = well_conditioned(r), x = matrices(r, n, r->k, batch);
    struct operand signs = matrices(&(struct round){.queue = r->queue, .placement = r->placement}, batch, 1, 1);
    int64_t *zeros = calloc((size_t)(n * batch), sizeof *zeros);
    Real *logs = calloc((size_t)batch, sizeof *logs);
    CHECK(zeros && logs);
    int64_t *ipiv = place(r, zeros, (size_t)(n * batch) * sizeof *ipiv);
    int64_t *info = place(r, zeros, (size_t)batch * sizeof *info);

    pose(r, a, x);
    OK(ROUTINE(posv_batch)(r->queue, r->layout, QLIN_LOWER, n, r->k, BATCH(a), BATCH(x), info, batch, NULL));
    CHECK(agree(r, x, TOLERANCE));
    pose(r, a, x);
    OK(ROUTINE(potrs_batch)(r->queue, r->layout, QLIN_LOWER, n, r->k, BATCH(a), BATCH(x), batch, NULL));
    CHECK(agree(r, x, TOLERANCE));
    pose(r, a, x);
    for (qlin_transpose trans = QLIN_NO_TRANS; trans <= QLIN_CONJ_TRANS; trans += QLIN_CONJ_TRANS - QLIN_NO_TRANS)
        OK(ROUTINE(trsm_batch)(r->queue, r->layout, QLIN_LEFT, QLIN_LOWER, trans, QLIN_NON_UNIT, n, r->k, SCALAR(1),
                               BATCH(a), BATCH(x), batch, NULL));
    CHECK(agree(r, x, TOLERANCE));

    /* Exchanging the first row and the last makes LU pivot, and the determinant negative. */
    FOR(b, batch) FOR(j, n) {
        T first = AT(a, b, 0, j);
        AT(a, b, 0, j) = AT(a, b, n - 1, j);
        AT(a, b, n - 1, j) = first;
    }
    send(r, a);
    pose(r, a, x);
    OK(ROUTINE(gesv_batch)(r->queue, r->layout, n, r->k, BATCH(a), ipiv, n, BATCH(x), info, batch, NULL));
    CHECK(agree(r, x, TOLERANCE));
    send(r, a);
    pose(r, a, x);
    OK(ROUTINE(getrf_batch)(r->queue, r->layout, n, n, BATCH(a), ipiv, n, info, batch, NULL));
    OK(ROUTINE(getrs_batch)(r->queue, r->layout, QLIN_NO_TRANS, n, r->k, BATCH(a), ipiv, n, BATCH(x), batch, NULL));
    OK(ROUTINE(gedet_batch)(r->queue, r->layout, n, BATCH(a), ipiv, n, signs.theirs, logs, batch, NULL));
    FOR(b, batch) signs.ours[b] = n > 1 ? -1 : 1;
    CHECK(agree(r, x, TOLERANCE) && agree(r, signs, TOLERANCE));

    /* X = inverse(A) (A X). */
    pose(r, a, x);
    OK(ROUTINE(getri_batch)(r->queue, r->layout, n, BATCH(a), ipiv, n, info, batch, NULL));
    struct operand solution = matrices(r, n, r->k, batch);
    OK(ROUTINE(gemm_batch)(r->queue, r->layout, QLIN_NO_TRANS, QLIN_NO_TRANS, n, r->k, n, SCALAR(1), BATCH(a), BATCH(x),
                           SCALAR(0), BATCH(solution), batch, NULL));
    FOR_ELEMENTS(x, b, i, j) AT(solution, b, i, j) = AT(x, b, i, j);
    CHECK(agree(r, solution, TOLERANCE));
    OK(qlin_memcpy(r->queue, zeros, info, (size_t)batch * sizeof *info, NULL));
    FOR(b, batch) CHECK(zeros[b] == 0);

    release(r, ipiv, (size_t)(n * batch) * sizeof *ipiv);
    release(r, info, (size_t)batch * sizeof *info);
    free(zeros);
    free(logs);
    DISCARD(r, a, x, signs, solution);
}

#define DTYPE PICK(QLIN_F32, QLIN_F64, QLIN_COMPLEX_F32, QLIN_COMPLEX_F64)
#define TENSOR(a)                                                                   \
    (&(qlin_tensor){(a).theirs, DTYPE, 2, (int64_t[]){(a).rows, (a).columns},       \
                    (int64_t[]){(a).row_step * (int64_t)sizeof(T), (a).column_step * (int64_t)sizeof(T)}, 0})

static void check_tensors(struct round *r) {
    struct operand a = matrices(r, r->m, r->n, 1), c = matrices(r, r->m, r->n, 1), row = vectors(r, r->n, 1);
    struct operand flipped = matrices(r, r->n, r->m, 1), view = flipped;
    view.rows = r->m, view.columns = r->n, view.row_step = flipped.column_step, view.column_step = flipped.row_step;
    OK(qlin_copy(r->queue, TENSOR(view), TENSOR(a), NULL));
    OK(qlin_map(r->queue, QLIN_MAP_ADD, (const qlin_tensor *[]){TENSOR(a), TENSOR(row)}, 2, TENSOR(c), NULL));
    FOR_ELEMENTS(a, b, i, j) AT(view, b, i, j) = AT(a, b, i, j), AT(c, b, i, j) = AT(a, b, i, j) + AT(row, b, 0, j);
    OK(qlin_reduce(r->queue, QLIN_REDUCE_SUM, TENSOR(a), (int32_t[]){0}, 1, TENSOR(row), NULL));
    FOR_ELEMENTS(a, b, i, j) AT(row, b, 0, j) = AT(a, b, i, j) + (i ? AT(row, b, 0, j) : 0);
    CHECK(agree(r, flipped, 0) && agree(r, c, 0) && agree(r, row, 0));

    int64_t count, nonzeros = 0;
    OK(qlin_nonzero(r->queue, TENSOR(a), NULL, &count, NULL));
    FOR_ELEMENTS(a, b, i, j) nonzeros += AT(a, b, i, j) != 0;
    CHECK(count == nonzeros);
    DISCARD(r, a, c, row, flipped);
}

static void check_indexing(struct round *r) {
    struct operand table = matrices(r, r->m, r->n, 1), picked = matrices(r, r->k, r->n, 1), row = vectors(r, r->n, 1);
    int64_t *picks = malloc((size_t)r->k * sizeof *picks);
    bool *is_chosen = malloc((size_t)r->m);
    CHECK(picks && is_chosen);
    FOR(i, r->k) picks[i] = i ? random_below(r, r->m) : r->m - 1;
    FOR(i, r->m) is_chosen[i] = i % 3 == 0;
    const qlin_tensor indices = {place(r, picks, (size_t)r->k * sizeof *picks), QLIN_I64, 1, &r->k, NULL, 0};
    const qlin_tensor mask = {place(r, is_chosen, (size_t)r->m), QLIN_BOOL, 1, &r->m, NULL, 0};

    OK(qlin_index_get(r->queue, TENSOR(table), (const qlin_tensor *[]){&indices}, 1, TENSOR(picked), 0, NULL));
    FOR_ELEMENTS(picked, b, i, j) AT(picked, b, i, j) = AT(table, b, picks[i], j);
    OK(qlin_index_set(r->queue, TENSOR(table), (const qlin_tensor *[]){&mask}, 1, TENSOR(row), 0, NULL));
    FOR_ELEMENTS(table, b, i, j) if (is_chosen[i]) AT(table, b, i, j) = AT(row, b, 0, j);
    OK(qlin_index_add(r->queue, TENSOR(table), (const qlin_tensor *[]){&indices}, 1, TENSOR(picked), 0, NULL));
    FOR_ELEMENTS(picked, b, i, j) AT(table, b, picks[i], j) += AT(picked, b, i, j);
    CHECK(agree(r, picked, 0) && agree(r, table, 0));

    release(r, indices.data, (size_t)r->k * sizeof *picks);
    release(r, mask.data, (size_t)r->m);
    free(picks);
    free(is_chosen);
    DISCARD(r, table, picked, row);
}

static void check_bytes(struct round *r) {
    struct operand x = vectors(r, r->m * r->n, 1), y = vectors(r, r->m * r->n, 1);
    size_t pitch = (size_t)x.ld * sizeof(T);
    OK(qlin_memset(r->queue, y.theirs, 0, y.bytes, NULL));
    OK(qlin_memcpy_2d(r->queue, y.theirs, pitch, x.theirs, pitch, sizeof(T), (size_t)x.columns, NULL));
    memset(y.ours, 0, y.bytes);
    FOR(i, x.columns) AT(y, 0, 0, i) = AT(x, 0, 0, i);
    CHECK(agree(r, y, 0));
    DISCARD(r, x, y);
}

void JOIN(check_families_, TYPE, )(struct round round) {
    check_bytes(&round);
    check_reductions(&round);
    check_tensors(&round);
    check_indexing(&round);
    check_level_1(&round);
    check_level_2(&round);
    check_products(&round);
    check_solvers(&round);
    JOIN(check_decompositions_, TYPE, )(&round);
}
