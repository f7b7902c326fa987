// The steps of a Householder QR factorization, on a team's registers.

// Sets v's slots on and above row `k` to zero, and returns that row's element in the lane that has it.
INLINE Scalar take_top(Team team, Scalar *v, int k, int slot) {
    Scalar top = NOTHING;
    FOR_ROWS(r, top_of(slot), bottom_of(slot)) {
        if (ROW_IN(r) == k) top = v[r];
        if (ROW_IN(r) <= k) v[r] = ZERO;
    }
    return top;
}

INLINE Real squares_of(Team team, const Scalar *v, int slot) {
    Real sum = 0;
    bool has_nonzero = false;
    FOR_ROWS(r, top_of(slot), ROWS) sum = plus_plain_square(sum, v[r]), has_nonzero |= !is_zero(v[r]);
    return kept_from_zero(sum, has_nonzero);
}

// Whether to sum a column's squares again. That changes nothing for a team that has no need, so it joins
// the others of its warp, or of its group where the sum has barriers.
INLINE bool must_rescale(Real unit) {
#if DOWN == 1 || (USE_PTX && DOWN >= WARP)
    return unit != 1;
#elif USE_PTX
    return any_in_warp(unit != 1);
#else
    return true;
#endif
}

// Makes column `k` its reflector, applies that to the later columns, and returns its tau.
INLINE Scalar eliminate(Team team, Scalar *own, int k, int slot) {
    Scalar v[ROW_SLOTS], sums[2];
    int top = top_of(slot);
    broadcast_column(team, own, v, k, slot, top, ROWS);
    sums[0] = take_top(team, v, k, slot);
    sums[1] = from_real(squares_of(team, v, slot));
    sum_down(team, sums, 0, 2, 2);
    Real unit = rescaling_for(sums[0], real_part(sums[1]));
    if (must_rescale(unit)) {
        FOR_ROWS(r, top, ROWS) v[r] *= unit;
        sums[1] = from_real(squares_of(team, v, slot));
        sum_down(team, sums, 1, 2, 2);
    }
    Reflector reflector = reflector_of(sums[0], real_part(sums[1]), unit);

    bool owns_column = LANE_COLUMN == k % ACROSS;
    FOR_ROWS(r, top, ROWS) {
        bool is_below = r >= bottom_of(slot) || ROW_IN(r) > k, is_on_diagonal = !is_below && ROW_IN(r) == k;
        v[r] = is_on_diagonal ? from_real(1) : multiply(v[r], reflector.scale);
        Scalar kept = is_below ? v[r] : is_on_diagonal ? from_real(reflector.beta) : OWN(r, slot);
        OWN(r, slot) = owns_column ? kept : OWN(r, slot);
    }
    reflect(team, own, v, conjugate(reflector.tau), top, ACROSS == 1 ? slot + 1 : slot, k + 1);
    return reflector.tau;
}
