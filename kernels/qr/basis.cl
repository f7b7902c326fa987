// orgqr on matrices, or panels, that a team keeps in registers. From the last reflector to the first, each
// leaves its column to the identity's, and is applied to that column and the later ones.

INLINE void basis_step(Team team, Scalar *own, int k, int slot, const global Real *taus, int reflectors) {
    Scalar v[ROW_SLOTS], tau = k < reflectors ? load(taus + k * PARTS) : ZERO;
    int top = top_of(slot);
    broadcast_column(team, own, v, k, slot, top, ROWS);
    FOR_ROWS(r, top, ROWS) {
        bool is_on_diagonal = r < bottom_of(slot) && ROW_IN(r) == k;
        if (is_on_diagonal) v[r] = from_real(1);
        OWN(r, slot) = LANE_COLUMN == k % ACROSS ? from_real(is_on_diagonal) : OWN(r, slot);
    }
    reflect(team, own, v, tau, top, slot, k);
}

KERNEL qr_basis(MATRICES(a), MATRICES(tau), long count, long m, long n, long reflectors, long first_group) {
#ifdef M
    m = M, n = N;
#endif
    local PackVector room[ROOM_PACKS];
    Team team = {room, m, n};
    long leader = GROUP_NUMBER * TEAMS;
    const global Real *taus = SCALARS(tau, min(leader + TEAM, count - 1));
    Operand a = OPERAND(a, leader, m, n, FORM);

    Scalar own[SLOTS];
    transfer_one(team, own, a, false);
    FOR_COLUMNS(c, 0) FOR_ROWS(r, 0, ROWS) {
        bool is_below = r >= bottom_of(c) || (r >= top_of(c) && ROW_IN(r) > COLUMN_IN(c));
        if (!is_below || COLUMN_IN(c) >= (int)reflectors) OWN(r, c) = ZERO;
    }
    EVERY_STEP(n, true, basis_step(team, own, k, slot, taus, reflectors))
    transfer_one(team, own, a, true);
}
