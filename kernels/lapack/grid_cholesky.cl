// potrf on a matrix that a square of SIDE by SIDE work-items keeps in registers, so it is read and written once.
//
// Rows and columns are dealt out in turn, which leaves every work-item a triangle of SLOTS by SLOTS elements and
// some work until the last step. A step costs one barrier, and a work-item reads only two lines of its slots for a
// whole triangle of products. The SIDE steps that share a slot are a loop, so the code stays short.
//
// The order is above (SLOTS - 1) * SIDE. What a work-item computes above the diagonal is never stored or used below.

// Neighbouring work-items take neighbouring elements.
#define LANE_ROW ((int)(IS_ROW_MAJOR ? (uint)ITEM / SIDE : (uint)ITEM % SIDE))
#define LANE_COLUMN ((int)(IS_ROW_MAJOR ? (uint)ITEM % SIDE : (uint)ITEM / SIDE))

#define FOR_SLOTS(slot, begin) UNROLL for (int slot = 0; slot < SLOTS; slot++) if (slot >= (begin))

// A line holds a column in local memory, as each lane's slots in packs.
#define PACKS ((SLOTS + PACK_ELEMENTS - 1) / PACK_ELEMENTS)
#define FOR_PACKS(at, slot) UNROLL for (int at = 0; at < PACKS; at++) if (at >= (slot) / PACK_ELEMENTS)
#define FOR_ELEMENTS(k, at) UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) if ((at) * PACK_ELEMENTS + k < SLOTS)

// These two move at least the slots from `slot` on.
INLINE void write_line(local PackVector *line, const Scalar *column, int slot) {
    FOR_PACKS(at, slot) {
        ScalarPack pack = {(PackVector)0};
        FOR_ELEMENTS(k, at) if (at * PACK_ELEMENTS + k >= slot) pack.elements[k] = column[at * PACK_ELEMENTS + k];
        line[at * SIDE] = pack.whole;
    }
}

INLINE void read_line(const local PackVector *line, Scalar *column, int slot) {
    FOR_PACKS(at, slot) {
        ScalarPack pack = {line[at * SIDE]};
        FOR_ELEMENTS(k, at) column[at * PACK_ELEMENTS + k] = pack.elements[k];
    }
}

// `own` starts at the work-item's first element.
INLINE void transfer_column(View own, int n, Scalar *column, int slot, const bool stores) {
#if USE_PTX
    // Or the compiler keeps every address of the loads in a register until the stores.
    if (stores) asm volatile("" : "+l"(own.start));
#endif
    FOR_SLOTS(r, slot) {
        bool exists = (r > slot || LANE_ROW >= LANE_COLUMN) && (r < SLOTS - 1 || r * SIDE + LANE_ROW < n);
        if (!stores) column[r] = exists ? get(own, r * SIDE, slot * SIDE) : ZERO;
        else if (exists) set(own, r * SIDE, slot * SIDE, column[r]);
    }
}

// Finishes the slot's column `turn`, and subtracts its products. `pivot` follows the diagonal element of the
// work-item's own column in the slot, so that those who finish a column need not wait for it.
INLINE void take_step(Scalar columns[SLOTS][SLOTS], Real *pivot, int slot, int turn, local PackVector *line) {
    if (LANE_COLUMN == turn) {
        Real root = cholesky_root(*pivot), reciprocal = normal_reciprocal(root);
        FOR_SLOTS(r, slot) columns[slot][r] *= reciprocal;
        write_line(line + LANE_ROW, columns[slot], slot);
        if (LANE_ROW == turn) columns[slot][slot] = from_real(root);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    Scalar beside[SLOTS], above[SLOTS];
    read_line(line + LANE_COLUMN, above, slot);
    read_line(line + LANE_ROW, beside, slot);
    *pivot = real_part(minus_product(from_real(*pivot), above[slot], conjugate_if(true, above[slot])));
    FOR_SLOTS(c, slot) if (c > slot || LANE_COLUMN > turn) {
        FOR_SLOTS(r, c) columns[c][r] = minus_product(columns[c][r], beside[r], conjugate_if(true, above[c]));
    }
}

KERNEL grid_cholesky(OPERANDS) {
    // Successive columns take turns with two lines, which saves a barrier.
    local PackVector lines[2][PACKS * SIDE];
    local Real pivots[SIDE];
    local int failed_at;

    long matrix = get_group_id(0);
    View a = view_of(SCALARS(a, matrix), IS_ROW_MAJOR ? a_row_step : 1, IS_ROW_MAJOR ? 1 : a_column_step);
    View own = from_element(a, LANE_ROW, LANE_COLUMN);
    bool is_on_diagonal = LANE_ROW == LANE_COLUMN;
    Scalar columns[SLOTS][SLOTS];
    FOR_SLOTS(slot, 0) transfer_column(own, n, columns[slot], slot, false);
    if (ITEM == 0) failed_at = INT_MAX;

    FOR_SLOTS(slot, 0) {
        if (is_on_diagonal) pivots[LANE_ROW] = real_part(columns[slot][slot]);
        barrier(CLK_LOCAL_MEM_FENCE);
        Real pivot = pivots[LANE_COLUMN];
        int turns = slot < SLOTS - 1 ? SIDE : n - slot * SIDE;
        ROLL for (int turn = 0; turn < turns; turn++) take_step(columns, &pivot, slot, turn, lines[turn % 2]);
        transfer_column(own, n, columns[slot], slot, true);
        bool has_failed = is_on_diagonal && LANE_ROW < turns && !(real_part(columns[slot][slot]) > 0);
        if (has_failed) atomic_min(&failed_at, slot * SIDE + LANE_ROW + 1);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ITEM == 0) DELIVER_INFO(matrix, failed_at < INT_MAX ? failed_at : 0);
}
