// A team's search for the pivot of step k, for small.cl.
//
// One word a row, its magnitude's leading bits above its number, nearly always names the pivot. The
// exact search is for near ties, zeros, infinities and NaNs.

// Row numbers are below this. A candidate's tag is its place times this, plus its number.
#define ROW_RANGE 32

typedef struct {
    int row, place, is_zero;
} Pivot;

// What lanes without shuffles show each other. `falling` is `rising` with the rows numbered
// backwards, so the greatest of each name the same row unless there is a tie.
#define BOARD_LANES (USE_PTX || LANES == 1 ? 4 : GROUP)
typedef struct __attribute__((aligned(16))) {
    uint rising[BOARD_LANES], falling[BOARD_LANES];
    Candidate candidates[BOARD_LANES];
} Board;

INLINE Candidate own_candidate(Scalar rows[ROWS][SIZE], const int *places, int k) {
    Candidate best;
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        Candidate next = candidate_if(places[slot] >= k, rows[slot][k], places[slot] * ROW_RANGE + ROW_IN(slot));
        best = slot == 0 ? next : better_of(best, next);
    }
    return best;
}

INLINE Pivot pivot_of(Candidate best) {
    Pivot pivot = {best.tag % ROW_RANGE, best.tag / ROW_RANGE, best.rank == 0};
    return pivot;
}

INLINE uint leading_bits(Real magnitude) { return as_bits(magnitude) >> 32 * DOUBLE & INT_MAX & -ROW_RANGE; }

INLINE uint word_of(Scalar value, int row) {
#if PARTS == 1
    return leading_bits(value) | row;
#else
    return leading_bits(fabs(value.x) + fabs(value.y)) | row;
#endif
}

INLINE bool is_extreme(uint word) { return word - ROW_RANGE >= leading_bits(INFINITY) - ROW_RANGE; }

INLINE Pivot find_pivot(Scalar rows[ROWS][SIZE], const int *places, int k, local Board *board) {
#if LANES == 1
    return pivot_of(own_candidate(rows, places, k));
#else
    uint words[ROWS], best = 0;
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        words[slot] = places[slot] >= k ? word_of(rows[slot][k], ROW_IN(slot)) : 0;
        best = max(best, words[slot]);
    }
#if USE_PTX
    best = max_of_lanes(best, LANES);
    bool is_in_doubt = is_extreme(best);
    UNROLL for (int slot = 0; slot < ROWS; slot++) is_in_doubt |= (words[slot] ^ best) - 1 < ROW_RANGE - 1;
    Pivot pivot = {best % ROW_RANGE, places[0], false};
    if (__builtin_expect(any_in_warp(is_in_doubt), false)) {
        return pivot_of(best_of_lanes(own_candidate(rows, places, k), LANES));
    }
    UNROLL for (int slot = 1; slot < ROWS; slot++) pivot.place = pivot.row == ROW_IN(slot) ? places[slot] : pivot.place;
    pivot.place = exchange_from(pivot.place, pivot.row, LANES);
    return pivot;
#else
    uint backwards = 0, first = TEAM * LANES;
    UNROLL for (int slot = 0; slot < ROWS; slot++) backwards = max(backwards, words[slot] ^ (ROW_RANGE - 1));
    board->rising[ITEM] = best, board->falling[ITEM] = backwards;
    board->candidates[ITEM] = own_candidate(rows, places, k);
    team_barrier();
    UNROLL for (int lane = 0; lane < LANES; lane++) {
        best = max(best, board->rising[first + lane]), backwards = max(backwards, board->falling[first + lane]);
    }
    Candidate winner = board->candidates[first + best % LANES];
    if (is_extreme(best) || (best ^ backwards) != ROW_RANGE - 1) {
        ROLL for (int lane = 0; lane < LANES; lane++) winner = better_of(winner, board->candidates[first + lane]);
    }
    return pivot_of(winner);
#endif
#endif
}
