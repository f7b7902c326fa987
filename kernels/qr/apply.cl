// C = Q C or Q^H C, where Q is a product of reflectors. A team keeps `width` whole columns of C in registers while
// the reflectors pass through local memory, LINES at a time. So C is read and written once, and the columns
// of one matrix spread over the device with no need to meet.

#define REFLECTOR_AT(turn) (is_adjoint ? (turn) : reflectors - 1 - (turn))

// Fills the lines with the reflectors from `first_turn` on, and the zeros and ones that they imply.
INLINE void stage_reflectors(Team team, Operand v, int first_turn, bool is_adjoint) {
    int reflectors = v.columns;
    uint column_packs = ROW_PACKS * DOWN;
    FEW_AT_ONCE for (uint at = ITEM; at < TEAMS * LINES * column_packs; at += GROUP) {
        uint number = at / (LINES * column_packs);
        uint line = v.form & IS_ROW_MAJOR ? at % LINES : at / column_packs % LINES;
        uint place = v.form & IS_ROW_MAJOR ? at / LINES % column_packs : at % column_packs;
        int k = REFLECTOR_AT(first_turn + (int)line);
        bool exists = number < v.count && first_turn + line < reflectors;
        ScalarPack pack;
        EACH_OF_PACK(i) {
            int row = (place / DOWN * PACK_ELEMENTS + i) * DOWN + place % DOWN;
            bool is_stored = exists && row > k && row < v.rows;
            pack.elements[i] = is_stored ? get(matrix_of(v, number), row, k) : from_real(row == k);
        }
        team.room[line * LINE_PACKS + number * TEAM_PACKS + place] = pack.whole;
    }
}

// With `is_conjugated`, Q is that of the conjugate matrix.
KERNEL qr_apply(MATRICES(c), MATRICES(v), MATRICES(tau), long count, long m, long n, long width, long reflectors,
                long is_adjoint, long is_conjugated, long first_group) {
    local PackVector room[ROOM_PACKS];
    long shares = (n + width - 1) / width, leader = GROUP_NUMBER / shares * TEAMS;
    long first_column = GROUP_NUMBER % shares * width;
    Team team = {room, m, min(width, n - first_column)};
    Operand c = OPERAND(c, leader, m, team.columns, FORM), v = OPERAND(v, leader, m, reflectors, OTHER_FORM);
    c.view = from_element(c.view, 0, first_column);
    v.view = conjugated_if(is_conjugated, v.view);
    const global Real *taus = SCALARS(tau, min(leader + TEAM, count - 1));

    Scalar own[SLOTS];
    transfer_one(team, own, c, false);
    FOR_TOGETHER(first_turn, 0, reflectors, LINES) {
        barrier(CLK_LOCAL_MEM_FENCE);
        stage_reflectors(team, v, first_turn, is_adjoint);
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_TOGETHER(line, 0, min(reflectors - first_turn, (long)LINES), 1) {
            Scalar column[ROW_SLOTS], tau = load(taus + REFLECTOR_AT(first_turn + line) * PARTS);
            read_line(team, line, column, 0, ROWS);
            reflect(team, own, column, conjugate_if(is_adjoint != is_conjugated, tau), 0, 0, 0);
        }
    }
    transfer_one(team, own, c, true);
}
