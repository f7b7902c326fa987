/* Vector reductions, column totals and reductions over axes. */
#include "scenario.h"

/* More than one group of the largest size takes, with a tail. */
enum { N = 33001 };

void reductions(void) {
    float *x = samples(DEVICE, N, 1), *results = BLANK(DEVICE, float, 3), dot = 0, sum = 0, squares = 0;
    int64_t index;
    RUN(qlin_sdot(queue, N - 1, x, 1, x + 1, 1, results, NULL));
    RUN(qlin_sasum(queue, N / 11, x, 11, results + 1, NULL));
    RUN(qlin_snrm2(queue, 999, x + N - 999, 1, results + 2, NULL));
    RUN(qlin_memset(queue, x + N - 2, 0x50, 4, NULL));
    RUN(qlin_isamax(queue, N, x, 1, &index, NULL));
    FOR(i, N - 1) dot += sample(i, 1) * sample(i + 1, 1);
    FOR(i, N / 11) sum += fabsf(sample(11 * i, 1));
    FOR(i, 999) squares += powf(sample(N - 1 - i, 1), 2);
    results = FETCH(float, results, 3);
    CHECK(results[0] == dot && results[1] == sum && fabsf(results[2] / sqrtf(squares) - 1) < 1e-6f && index == N - 2);
}

void doubles(void) {
    double *x = ARRAY(DEVICE, double, 3, 4, 12, -84), norm, totals[2];
    int64_t index;
    RUN(qlin_dnrm2(queue, 4, x, 1, &norm, NULL));
    RUN(qlin_izamax(queue, 2, (qlin_complex_double *)x, 1, &index, NULL));
    RUN(qlin_columnwise_total_f64(queue, 2, 2, x, totals, NULL));
    CHECK(norm == 85 && index == 1 && totals[0] == 15 && totals[1] == -80);
}

static void check_totals(const float *x, int64_t rows, int64_t columns) {
    float *sums = BLANK(ORDINARY, float, columns);
    RUN(qlin_columnwise_total_f32(queue, rows, columns, x, sums, NULL));
    FOR(i, rows * columns) sums[i % columns] -= sample(i, 2);
    FOR(column, columns) CHECK(sums[column] == 0);
}

static void check_winners(float *x, int64_t lines, int64_t length) {
    int64_t *winners = BLANK(DEVICE, int64_t, lines);
    RUN(qlin_reduce(queue, QLIN_REDUCE_ARGMAX, TENSOR(x, QLIN_F32, lines, length), LIST(int32_t, 1), 1,
                    TENSOR(winners, QLIN_I64, lines), NULL));
    winners = FETCH(int64_t, winners, lines);
    FOR(line, lines) {
        int64_t best = 0;
        FOR(i, length) if (sample(line * length + i, 2) > sample(line * length + best, 2)) best = i;
        CHECK(winners[line] == best);
    }
}

static void check_layers(float *x, int64_t layers, int64_t rows, int64_t columns) {
    float *sums = BLANK(ORDINARY, float, layers * columns);
    RUN(qlin_reduce(queue, QLIN_REDUCE_SUM, TENSOR(x, QLIN_F32, layers, rows, columns), LIST(int32_t, 1), 1,
                    TENSOR(sums, QLIN_F32, layers, columns), NULL));
    FOR(i, layers * rows * columns) sums[i / (rows * columns) * columns + i % columns] -= sample(i, 2);
    FOR(i, layers * columns) CHECK(sums[i] == 0);
}

/* Of short lines whose order in memory is not the index's. */
static void check_winner_of_all(float *x) {
    qlin_tensor turned = {x, QLIN_F32, 3, LIST(int64_t, 22, 25, 30), LIST(int64_t, 4 * 30, 4 * 22 * 30, 4), 0};
    int64_t winner;
    RUN(qlin_memset(queue, x + (7 * 22 + 3) * 30 + 11, 0x50, 4, NULL));
    RUN(qlin_reduce(queue, QLIN_REDUCE_ARGMAX, &turned, NULL, -1, TENSOR(&winner, QLIN_I64, 1, 1, 1), NULL));
    CHECK(winner == (3 * 25 + 7) * 30 + 11);
}

/* On a weak GPU, tiles take tensors of 16384 items or more, and teams those of a few thousand. */
void totals(void) {
    float *x = samples(DEVICE, 1103 * 15, 2);
    check_totals(x, 1103, 15);
    check_totals(x, 701, 3);
    check_layers(x, 687, 8, 3);
    check_winners(x, 5, 3301);
    check_winners(x, 1651, 10);
    check_winner_of_all(x);
}
