// The SVD of tall or square matrices of at most 64 rows, in one launch: Householder bidiagonalisation and
// implicit QR. That is a fraction of Jacobi's arithmetic, and U is orthonormal whatever the rank.
//
// A team of LANES work-items keeps a matrix in a tile of local memory. The first lanes of a group's teams
// are neighbours, so one warp runs all their serial QR sweeps. Where U and V do not fit in one tile, two
// groups take the same matrices through the same steps, and each makes one factor.
//
// A program for one exact shape has M, N, U_COLUMNS and IS_SPLIT. ORDER is the greatest n.

// Ties go by position, so any values give a permutation.
INLINE void sort_values(const local Real *d, int n, local uchar *order) {
    FOR_LANES(j, 0, n) {
        Bits own = as_bits(fabs(OWN(d, j)));
        int rank = 0;
        ELEMENTS for (int i = 0; i < n; i++) rank += as_bits(fabs(OWN(d, i))) + (i < j) > own;
        OWN(order, rank) = j;
    }
}

#define MATRICES_OF(name, rows, columns)                                                                      \
    {SCALARS(name, leader), name##_stride, name##_row_step, name##_column_step, present, rows, columns}

KERNEL small_svd(MATRICES(a), MATRICES(s), MATRICES(u), MATRICES(vt), VECTORS(info), BUFFER(status), long first,
                 long count, long m, long n, long u_columns, long is_split, long first_group) {
#ifdef M
    m = M, n = N, u_columns = U_COLUMNS, is_split = IS_SPLIT;
#endif
    local Scalar tiles[TILE * SPACING];
    local Real diagonals[(ORDER + 1) * SPACING], superdiagonals[(ORDER + 1) * SPACING];
    local Note all_notes[NOTE_SETS * 2 * ORDER * SPACING];
    local uchar orders[ORDER * SPACING];
    local State states[TEAMS];
    local int busy_turns[2];

    bool has_vectors = u_columns > 0, is_second = is_split && GROUP_NUMBER % 2;
    int v_row = has_vectors && !is_split ? m : 0, v_columns = has_vectors && is_second == is_split ? n : 0;
    Shape shape = {m, n, is_second ? 0 : u_columns, v_columns, v_row, (v_row > 0 ? m + n : m) | 1};
    long leader = (GROUP_NUMBER >> is_split) * TEAMS;
    int present = min(count - leader, (long)TEAMS);
    Tile tile = tile_of(tiles + TEAM, shape);
    local Note *notes = all_notes + TEAM;
    local State *state = states + TEAM;
    Chase chase = {diagonals + TEAM, superdiagonals + TEAM, 0, 0, 0, 0, 0};

    Matrices a = MATRICES_OF(a, m, n);
    FOR_ELEMENTS(number, a) {
        Element at = element_of(a, number);
        AT(tile_of(tiles + at.team, shape), at.row, at.column) = load(at.address);
    }
    if (TEAM >= present) {
        FOR_LANES(i, 0, m) ROLL for (int j = 0; j < n; j++) AT(tile, i, j) = ZERO;
    }
    if (LANE == 0) state->exponent = LEAST_EXPONENT;
    if (ITEM == 0) busy_turns[0] = busy_turns[1] = -1;
    barrier(CLK_LOCAL_MEM_FENCE);

    normalise(tile, shape, state);
    team_barrier();
    bidiagonalise(tile, shape, chase.d, chase.e, notes);
    if (has_vectors || ROLLED) {
        prepare_factors(tile, shape);
        team_barrier();
        form_factors(tile, shape, notes);
    }
    diagonalise(tile, shape, &chase, notes, state, busy_turns);
    sort_values(chase.d, n, orders + TEAM);
    barrier(CLK_LOCAL_MEM_FENCE);

    Matrices u = MATRICES_OF(u, m, u_columns), vt = MATRICES_OF(vt, n, n);
    if (shape.u_columns > 0) FOR_ELEMENTS(number, u) {
        Element at = element_of(u, number);
        int j = at.column < n ? OWN(orders + at.team, at.column) : at.column;
        Scalar value = AT(tile_of(tiles + at.team, shape), at.row, j);
        store(at.address, states[at.team].exponent == NOT_FINITE ? NOT_A_NUMBER : value);
    }
    if (shape.v_columns > 0) FOR_ELEMENTS(number, vt) {
        Element at = element_of(vt, number);
        int j = OWN(orders + at.team, at.row);
        Scalar value = AT(tile_of(tiles + at.team, shape), v_row + at.column, j);
        if (OWN(diagonals + at.team, j) < 0) value = -value;
        store(at.address, states[at.team].exponent == NOT_FINITE ? NOT_A_NUMBER : value);
    }
    if (is_second) return;
    FEW_AT_ONCE for (uint number = ITEM; number < present * (int)n; number += GROUP) {
        int team = number / (uint)n, i = number % (uint)n, exponent = states[team].exponent;
        Real value = fabs(OWN(diagonals + team, OWN(orders + team, i)));
        POINTER(Real, s)[(leader + team) * s_stride + i * s_row_step] =
            exponent == NOT_FINITE ? NAN : TIMES_TWO_TO(value, exponent - WORKING_EXPONENT);
    }
    if (LANE == 0 && TEAM < present) DELIVER_INFO(leader + TEAM, state->exponent == NOT_FINITE);
}
