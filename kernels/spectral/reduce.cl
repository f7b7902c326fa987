// Reduces a Hermitian matrix to a real tridiagonal one, or any square one to a real upper bidiagonal one.
//
// A step makes a reflector v from its pivot column, and its products p with the later columns. Their update
// waits for the next step, which applies it in the pass that makes its own products: so the matrix is read and
// written once a step. A bidiagonal's steps alternate between the matrix and its transpose.
//
// `shares` groups take a matrix's columns, COLUMNS at a time, and each makes the reflector for itself. They meet
// only between launches; a group that has a matrix to itself may take many steps in one. A column's sums are
// added in the same order either way.

// The work-items that share a column.
#define TEAM (GROUP / COLUMNS)
// The loads that a work-item issues together.
#define RUN (ROLLED ? 1 : 8)

// What the pending update has for one row or column.
typedef struct {
    Scalar v, q;
} Factors;

typedef struct {
    // Its columns are v and p.
    View vectors;
    // q = p - correction * conj(v).
    Real correction;
} Update;

INLINE Factors factors_at(Update update, int index) {
    Scalar v = get(update.vectors, index, 0);
    Factors factors = {v, get(update.vectors, index, 1) - update.correction * conjugate(v)};
    return factors;
}

// Two products that are rounded apart keep a matrix exactly Hermitian.
INLINE Scalar updated(Scalar element, Factors row, Factors column, bool is_hermitian) {
    if (!is_hermitian) return minus_product(element, column.v, row.q);
    return element - (conjugate(multiply(column.v, row.q)) + multiply(row.v, column.q));
}

INLINE Scalar updated_at(View a, Update update, int row, int column, bool is_hermitian) {
    return updated(get(a, row, column), factors_at(update, row), factors_at(update, column), is_hermitian);
}

// `sums` has room for GROUP + COLUMNS.
INLINE Real sum_of_group(Real mine, local Real *sums) {
    sums[ITEM] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ITEM < COLUMNS) {
        UNROLL for (int other = 1; other < TEAM; other++) mine += sums[ITEM + other * COLUMNS];
        sums[GROUP + ITEM] = mine;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    Real sum = 0;
    UNROLL for (int other = 0; other < COLUMNS; other++) sum += sums[GROUP + other];
    return sum;
}

typedef struct {
    Scalar v[CHUNK], q[CHUNK], reflector[CHUNK];
} Rows;

// Updates a member's share of a column's `length` rows, and returns their product with the reflector.
INLINE Scalar sweep(View a, int member, int length, const local Rows *rows, Factors column, bool is_hermitian) {
    global Real *element = address(a, member, 0);
    Index step = TEAM * a.row_step * PARTS;
    Scalar sum = ZERO;
    ROLL for (int first = member; first < length; first += RUN * TEAM, element += RUN * step) {
        Scalar run[RUN];
        UNROLL for (int k = 0; k < RUN; k++) run[k] = first + k * TEAM < length ? load(element + k * step) : ZERO;
        UNROLL for (int k = 0; k < RUN; k++) {
            int row = first + k * TEAM;
            if (row >= length) continue;
            Factors factors = {rows->v[row], rows->q[row]};
            Scalar value = updated(run[k], factors, column, is_hermitian);
            store(element + k * step, value);
            sum = plus_product(sum, conjugate(rows->reflector[row]), value);
        }
    }
    return sum;
}

// The columns of `band` are the diagonal and its neighbour, and those of `taus` belong to them. `vectors` has
// two columns for the even steps and two for the odd, and starts as zeros.
KERNEL reduce(MATRICES(matrices), MATRICES(reflectors), MATRICES(taus), MATRICES(band), MATRICES(vectors), long order,
              long hermitian, long first_step, long end_step, long shares, long first_group) {
    local Rows rows;
    local Real sums[GROUP + COLUMNS];
    local Scalar products[2][TEAM][COLUMNS + 1];
    const bool is_hermitian = ROLLED ? hermitian : KNOWN_HERMITIAN;
    const long matrix = GROUP_NUMBER / shares;
    const int n = order, share = GROUP_NUMBER % shares;
    int turn = 0;

    FOR_TOGETHER(step, first_step, end_step, 1) {
        const int pivot = is_hermitian ? step : step / 2, side = is_hermitian ? 1 : step % 2, top = pivot + side;
        const bool transposes = side && !is_hermitian;
        const View a = transposed_if(transposes, VIEW(matrices, matrix));
        const View next = from_element(VIEW(vectors, matrix), 0, step % 2 * 2);
        Update update = {from_element(VIEW(vectors, matrix), 0, 2 - step % 2 * 2), 0};

        if (ROLLED || is_hermitian) {
            Scalar tau = is_hermitian && pivot > 0 ? get(VIEW(taus, matrix), pivot - 1, 1) : ZERO, sum = ZERO;
            FEW_AT_ONCE for (int row = pivot + ITEM; row < n; row += GROUP) {
                sum = plus_product(sum, get(update.vectors, row, 0), get(update.vectors, row, 1));
            }
            update.correction = sum_of_group(real_part(multiply(tau, sum)), sums) / 2;
        }

        Scalar head = top < n ? updated_at(a, update, top, pivot, is_hermitian) : ZERO;
        Real squares = 0;
        FEW_AT_ONCE for (int row = top + 1 + ITEM; row < n; row += GROUP) {
            squares = plus_plain_square(squares, updated_at(a, update, row, pivot, is_hermitian));
        }
        squares = sum_of_group(squares, sums);
        // The matrix is scaled, so a column whose squares underflow does not matter.
        if (plus_plain_square(squares, head) < LEAST_SQUARES) head = from_real(real_part(head)), squares = 0;
        const Reflector reflector = reflector_of(head, squares, 1);
        if (share == 0 && ITEM == 0) {
            global Real *entries = POINTER(Real, band) + matrix * band_stride + pivot;
            if (is_hermitian) entries[0] = real_part(updated_at(a, update, pivot, pivot, true));
            entries[side * band_column_step] = reflector.beta;
            set(VIEW(taus, matrix), pivot, side, reflector.tau);
        }

        // Neighbouring work-items take neighbouring elements, from an aligned one on.
        const int member = transposes ? ITEM / COLUMNS : ITEM % TEAM, place = transposes ? ITEM % COLUMNS : ITEM / TEAM;
        const int first_row = top / TEAM * TEAM, first_column = ((pivot + 1) / COLUMNS + share) * COLUMNS;
        FOR_TOGETHER(chunk, first_row, n, CHUNK) {
            const int length = min(n - (int)chunk, CHUNK);
            FEW_AT_ONCE for (int at = ITEM; at < length; at += GROUP) {
                int row = chunk + at;
                Factors factors = {ZERO, ZERO};
                Scalar element = ZERO;
                if (row >= top) {
                    factors = factors_at(update, row);
                    element = reflected_element(reflector, updated_at(a, update, row, pivot, is_hermitian));
                }
                rows.v[at] = factors.v, rows.q[at] = factors.q;
                rows.reflector[at] = row == top ? from_real(1) : element;
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int at = ITEM; at < length && share == 0; at += GROUP) {
                if (chunk + at < top) continue;
                set(next, chunk + at, 0, rows.reflector[at]);
                set(transposed_if(transposes, VIEW(reflectors, matrix)), chunk + at, pivot, rows.reflector[at]);
            }
            FOR_TOGETHER(tile, first_column, n, shares * COLUMNS) {
                Scalar sum = ZERO;
                int column = tile + place;
                if (column > pivot && column < n) {
                    View part = from_element(a, chunk, column);
                    sum = sweep(part, member, length, &rows, factors_at(update, column), is_hermitian);
                }
                turn ^= 1;
                products[turn][member][place] = sum;
                barrier(CLK_LOCAL_MEM_FENCE);
                column = tile + ITEM;
                if (ITEM < COLUMNS && column > pivot && column < n) {
                    sum = ZERO;
                    UNROLL for (int other = 0; other < TEAM; other++) sum += products[turn][other][ITEM];
                    Scalar so_far = chunk > first_row ? get(next, column, 1) : ZERO;
                    set(next, column, 1, plus_product(so_far, conjugate(reflector.tau), sum));
                }
            }
            barrier(EVERY_FENCE);
        }
    }
}
