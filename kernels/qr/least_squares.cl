// gels on a tall or square system that a team keeps in registers, with B as SIDES more columns of A. So the
// factorization itself forms Q^H B, and memory is read and written once.

// Finds the unknowns of row `k`, and takes them from the rows above. `info` ends at the first zero on the diagonal.
INLINE void substitute(Team team, Scalar *own, int k, int slot, int n, int *info) {
    Scalar column[ROW_SLOTS], row[COLUMN_SLOTS + 1];
    int first_side = n / ACROSS, bottom = bottom_of(slot);
    broadcast_column(team, own, column, k, slot, 0, bottom);
    FOR_SLOTS(c, first_side, COLUMNS + 1, COLUMNS + 1) {
        row[c] = NOTHING;
        FOR_ROWS(r, top_of(slot), bottom) if (ROW_IN(r) == k) row[c] = c < COLUMNS ? OWN(r, c) : column[r];
    }
    sum_down(team, row, first_side, COLUMNS + 1, COLUMNS + 1);
    Real diagonal = real_part(row[COLUMNS]);
    if (diagonal == 0) *info = k + 1;
    FOR_COLUMNS(c, first_side) {
        Scalar unknown = row[c] / diagonal;
        FOR_ROWS(r, 0, bottom) {
            bool is_above = r < top_of(slot) || ROW_IN(r) < k;
            Scalar updated = is_above ? minus_product(OWN(r, c), column[r], unknown) : unknown;
            OWN(r, c) = COLUMN_IN(c) >= n && (is_above || ROW_IN(r) == k) ? updated : OWN(r, c);
        }
    }
}

INLINE void adjust_sides(Team team, Scalar *own, int n, bool conjugates, bool has_failed) {
    FOR_COLUMNS(c, n / ACROSS) FOR_ROWS(r, 0, ROWS) {
        Scalar adjusted = has_failed ? NOT_A_NUMBER : conjugate_if(conjugates, OWN(r, c));
        OWN(r, c) = COLUMN_IN(c) >= n ? adjusted : OWN(r, c);
    }
}

// The largest of A and of B. Whatever the team's shape, the room of its lines or its sums holds what passes here.
INLINE uint2 largest_exponents(Team team, const Scalar *own, int n) {
    const int joined = SHUFFLED_OF(LANES);
    uint2 largest = 0;
    FOR_COLUMNS(c, 0) {
        uint exponent = 0;
        FOR_ROWS(r, 0, ROWS) exponent = larger_exponent(exponent, OWN(r, c));
        largest = max(largest, COLUMN_IN(c) < n ? (uint2)(exponent, 0) : (uint2)(0, exponent));
    }
#if USE_PTX
    UNROLL for (int mask = 1; mask < joined; mask *= 2) {
        largest = max(largest, (uint2)(exchange_xor(largest.x, mask), exchange_xor(largest.y, mask)));
    }
#endif
#if LANES > SHUFFLED_OF(LANES)
    const int parts = LANES / joined;
    local uint2 *posted = (local uint2 *)team.room + TEAM * parts;
    if (ITEM % joined == 0) posted[ITEM % LANES / joined] = largest;
    barrier(CLK_LOCAL_MEM_FENCE);
    FEW_AT_ONCE for (int part = 0; part < parts; part++) largest = max(largest, posted[part]);
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
    return largest;
}

INLINE void rescale(Team team, Scalar *own, int n, int2 shifts, const bool is_solved) {
    if (!shifts_any(shifts)) return;
    FOR_COLUMNS(c, 0) FOR_ROWS(r, 0, ROWS) {
        OWN(r, c) *= rescaling_of(shifts, is_solved, COLUMN_IN(c) >= n, ROW_IN(r) <= min(COLUMN_IN(c), n - 1));
    }
}

KERNEL qr_least_squares(MATRICES(a), MATRICES(b), VECTORS(info), BUFFER(status), long first, long count, long m,
                        long n, long nrhs, long is_conjugated, long first_group) {
#ifdef M
    m = M, n = N, nrhs = SIDES;
#endif
    local PackVector room[ROOM_PACKS];
    Team team = {room, m, n + nrhs};
    long leader = GROUP_NUMBER * TEAMS, matrix = leader + TEAM;
    Operand a = OPERAND(a, leader, m, n, FORM), b = OPERAND(b, leader, m, nrhs, OTHER_FORM);

    Scalar own[SLOTS];
    int failed_at = 0;
    transfer(team, own, a, b, false);
    int2 shifts = shifts_for(largest_exponents(team, own, n));
    rescale(team, own, n, shifts, false);
    // conj(A) X = B where A conj(X) = conj(B).
    adjust_sides(team, own, n, is_conjugated, false);
    EVERY_STEP(n, false, eliminate(team, own, k, slot))
    team_barrier();
    EVERY_STEP(n, true, substitute(team, own, k, slot, n, &failed_at))
    rescale(team, own, n, shifts, true);
    adjust_sides(team, own, n, is_conjugated, failed_at > 0);
    transfer(team, own, a, b, true);
    if (matrix < count && ITEM % LANES == 0) DELIVER_INFO(matrix, failed_at);
}
