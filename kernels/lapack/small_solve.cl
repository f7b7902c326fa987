// A team's substitutions with the factors in its tile, for small.cl.

// A system's two triangles. Right-hand sides are read in `order`, or, for a transposed system,
// solutions are written in it.
typedef struct {
    Tile lower, upper;
    local uchar *order;
    int n, is_transposed;
} System;

INLINE System system_of(local Scalar *tiles, local uchar *order, int n, int mode) {
    bool is_transposed = mode & TRANSPOSED, is_row_major = mode & ROW_MAJOR, is_conjugated = mode & CONJUGATED;
    Tile lower = tile_of(tiles, is_row_major != is_transposed, is_conjugated);
    Tile upper = CHOLESKY ? tile_of(tiles, !is_row_major, !is_conjugated) : lower;
    System system = {lower, upper, order, n, is_transposed};
    return system;
}

INLINE int row_to_read(System system, int k) { return CHOLESKY || system.is_transposed ? k : system.order[k]; }
INLINE int row_to_write(System system, int k) { return system.is_transposed ? system.order[k] : k; }

INLINE Scalar over_diagonal(System system, const bool is_upper, Scalar value, int k) {
    if (CHOLESKY) return value / real_part(AT(system.lower, k, k));
    return is_upper == system.is_transposed ? value : divide(value, entry(system.lower, k, k));
}

// Fills `order` from the swaps, and says whether they are all in range.
INLINE bool follow_pivots(const local uchar *pivots, local uchar *order) {
    int places[ROWS];
    bool are_valid = true;
    UNROLL for (int slot = 0; slot < ROWS; slot++) places[slot] = ROW_IN(slot);
    UNROLL for (int k = 0; k < SIZE; k++) {
        are_valid &= pivots[k] != BAD_PIVOT;
        int pivot = are_valid ? pivots[k] : k;
        UNROLL for (int slot = 0; slot < ROWS; slot++) places[slot] = after_swap(places[slot], k, pivot);
    }
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        if (ROW_IN(slot) < SIZE) order[places[slot]] = ROW_IN(slot);
    }
    return are_valid;
}

// The team shares one column, a lane keeping the elements of its own rows. Each unknown reaches the
// other lanes through `known`.
INLINE void substitute_together(System system, const bool is_upper, Scalar *x, local Scalar *known) {
    Tile triangle = is_upper ? system.upper : system.lower;
    UNROLL for (int turn = 0; turn < ROWS; turn++) {
        int own = is_upper ? ROWS - 1 - turn : turn, steps = own < ROWS - 1 ? LANES : SIZE - own * LANES;
        FEW_AT_ONCE for (int step = 0; step < steps; step++) {
            int lane = is_upper ? steps - 1 - step : step, k = own * LANES + lane;
            if (LANE == lane) known[k] = x[own];
            team_barrier();
            Scalar unknown = over_diagonal(system, is_upper, known[k], k);
            x[own] = LANE == lane ? unknown : x[own];
            UNROLL for (int slot = 0; slot < ROWS; slot++) {
                if (is_upper ? slot > own : slot < own) continue;
                Scalar updated = minus_product(x[slot], entry(triangle, WITHIN_TILE(ROW_IN(slot)), k), unknown);
                x[slot] = k < system.n && (is_upper ? ROW_IN(slot) < k : ROW_IN(slot) > k) ? updated : x[slot];
            }
        }
    }
    team_barrier();
}

// The right-hand sides that a lane holds at once.
#define OWN_COLUMNS (INVERSE ? ROWS : 1)

INLINE void substitute_one(System system, const bool is_upper, Scalar x[][SIZE], int k) {
    if (k >= system.n) return;
    UNROLL for (int c = 0; c < OWN_COLUMNS; c++) x[c][k] = over_diagonal(system, is_upper, x[c][k], k);
    UNROLL for (int i = 0; i < SIZE; i++) {
        if (is_upper ? i >= k : i <= k) continue;
        Scalar factor = entry(is_upper ? system.upper : system.lower, i, k);
        UNROLL for (int c = 0; c < OWN_COLUMNS; c++) x[c][i] = minus_product(x[c][i], factor, x[c][k]);
    }
}

// One lane solves for its own whole columns, and needs nothing from the others.
INLINE void substitute_alone(System system, Scalar x[][SIZE]) {
    EVERY_STEP(substitute_one(system, false, x, k));
    EVERY_STEP(substitute_one(system, true, x, SIZE - 1 - k));
}

// For a few right-hand sides. An idle team only keeps the others company at the barriers.
INLINE void solve_by_rows(System system, View b, Index nrhs, bool is_idle, bool has_failed, local Scalar *known) {
    is_idle |= ROLLED && nrhs == 0;
    FOR_TOGETHER(column, 0, nrhs, 1) {
        Scalar x[ROWS];
        UNROLL for (int slot = 0; slot < ROWS; slot++) {
            bool exists = !is_idle && ROW_IN(slot) < system.n;
            x[slot] = exists ? get(b, row_to_read(system, ROW_IN(slot)), column) : ZERO;
        }
        substitute_together(system, false, x, known);
        substitute_together(system, true, x, known);
        UNROLL for (int slot = 0; slot < ROWS; slot++) {
            if (is_idle || ROW_IN(slot) >= system.n) continue;
            set(b, row_to_write(system, ROW_IN(slot)), column, has_failed ? NOT_A_NUMBER : x[slot]);
        }
    }
}

INLINE void solve_by_columns(System system, View b, Index nrhs, bool is_idle, bool has_failed) {
    FOR_TOGETHER(first, 0, nrhs, LANES) {
        // Or the compiler reads the whole tile into registers before the loop.
        team_barrier();
        Index column = first + LANE;
        if (is_idle || column >= nrhs) continue;
        Scalar x[1][SIZE];
        UNROLL for (int k = 0; k < SIZE; k++) x[0][k] = k < system.n ? get(b, row_to_read(system, k), column) : ZERO;
        substitute_alone(system, x);
        UNROLL for (int k = 0; k < SIZE; k++) {
            if (k < system.n) set(b, row_to_write(system, k), column, has_failed ? NOT_A_NUMBER : x[0][k]);
        }
    }
}

// Replaces the factors by the inverse, and returns `info`. The system is the transposed one, whose
// solutions are the inverse's rows: that leaves the small residual on the left, as LAPACK does.
INLINE int invert(System system, Tile tile, bool is_idle) {
    int info = 0;
    Scalar rows[ROWS][SIZE];
    UNROLL for (int k = SIZE - 1; k >= 0; k--) {
        info = k < system.n && is_zero(AT(tile, k, k)) ? k + 1 : info;
        UNROLL for (int slot = 0; slot < ROWS; slot++) rows[slot][k] = from_real(k == ROW_IN(slot));
    }
    substitute_alone(system, rows);
    team_barrier();
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        if (is_idle || ROW_IN(slot) >= SIZE) continue;
        UNROLL for (int k = 0; k < SIZE; k++) {
            AT(tile, ROW_IN(slot), system.order[k]) = info ? NOT_A_NUMBER : rows[slot][k];
        }
    }
    return info;
}
