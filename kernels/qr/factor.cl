// geqrf on matrices, or panels, that a team keeps in registers. A program for one exact shape has M and N.

INLINE void factor_step(Team team, Scalar *own, int k, int slot, global Real *taus, bool is_present) {
    Scalar tau = eliminate(team, own, k, slot);
    if (is_present && ITEM % LANES == 0) store(taus + k * PARTS, tau);
}

KERNEL qr_factor(MATRICES(a), MATRICES(tau), long count, long m, long n, long first_group) {
#ifdef M
    m = M, n = N;
#endif
    local PackVector room[ROOM_PACKS];
    Team team = {room, m, n};
    long leader = GROUP_NUMBER * TEAMS, matrix = leader + TEAM;
    Operand a = OPERAND(a, leader, m, n, FORM);

    Scalar own[SLOTS];
    transfer_one(team, own, a, false);
    EVERY_STEP(min(m, n), false, factor_step(team, own, k, slot, SCALARS(tau, matrix), matrix < count))
    transfer_one(team, own, a, true);
}
