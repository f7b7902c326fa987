// A team of DOWN by ACROSS lanes keeps a matrix of at most MOST_M by MOST_N in registers. Rows and columns are
// dealt out in turn, so that every lane has work until the last step. A lane's share is ROWS by COLUMNS slots.
//
// A reflector costs one broadcast across the team and one sum down it. The ACROSS steps that share a slot
// are a loop, so the unrolled code grows with COLUMNS and not with the matrix.

#define LANES (DOWN * ACROSS)
#define TEAMS (GROUP / LANES)
#define TEAM ((int)((uint)ITEM / LANES % TEAMS))
#define LANE_ROW ((int)((uint)ITEM % DOWN))
#define LANE_COLUMN ((int)((uint)ITEM / DOWN % ACROSS))
#define ROW_IN(slot) ((slot) * DOWN + LANE_ROW)
#define COLUMN_IN(slot) ((slot) * ACROSS + LANE_COLUMN)

#define ROWS ((MOST_M + DOWN - 1) / DOWN)
#define COLUMNS ((MOST_N + ACROSS - 1) / ACROSS)
#define OWN(row_slot, column_slot) own[(column_slot) * ROWS + (row_slot)]

typedef struct {
    // The group's local memory, of ROOM_PACKS. It holds first tiles, then lines and sums, then tiles again.
    local PackVector *room;
    int rows, columns;
} Team;

#if ROLLED
// One program serves every shape within the host's ROW_SLOTS, COLUMN_SLOTS and SLOTS.
#define MOST_M team.rows
#define MOST_N team.columns
#define FOR_SLOTS(slot, begin, end, all) ROLL for (int slot = begin; slot < (end); slot++)
#define EVERY_STEP(steps, is_backwards, statement)                                                            \
    FOR_TOGETHER(turn, 0, steps, 1) {                                                                         \
        int k = is_backwards ? (steps) - 1 - turn : turn, slot = k / ACROSS;                                  \
        statement;                                                                                            \
    }
#else
#define ROW_SLOTS ROWS
#define COLUMN_SLOTS COLUMNS
#define SLOTS (ROWS * COLUMNS)
#define FOR_SLOTS(slot, begin, end, all)                                                                      \
    UNROLL for (int slot = 0; slot < (all); slot++) if (slot >= (begin) && slot < (end))
#define ONE_SLOT(number, steps, is_backwards, statement)                                                      \
    if (number < COLUMNS) {                                                                                   \
        const int slot = is_backwards ? COLUMNS - 1 - (number) : number;                                      \
        int turns = min((int)(steps) - slot * ACROSS, ACROSS);                                                \
        ROLL for (int turn = 0; turn < turns; turn++) {                                                       \
            int k = slot * ACROSS + (uint)(is_backwards ? turns - 1 - turn : turn) % ACROSS;                  \
            statement;                                                                                        \
        }                                                                                                     \
    }
#define FOUR_SLOTS(number, steps, is_backwards, statement)                                                    \
    ONE_SLOT(number, steps, is_backwards, statement) ONE_SLOT(number + 1, steps, is_backwards, statement)     \
    ONE_SLOT(number + 2, steps, is_backwards, statement) ONE_SLOT(number + 3, steps, is_backwards, statement)
// Runs a statement for each column `k` below `steps`, which lies in the constant `slot`. A compiler may
// decline to unroll so long a loop, and the matrix would then leave the registers.
#define EVERY_STEP(steps, is_backwards, statement)                                                            \
    FOUR_SLOTS(0, steps, is_backwards, statement) FOUR_SLOTS(4, steps, is_backwards, statement)               \
    FOUR_SLOTS(8, steps, is_backwards, statement) FOUR_SLOTS(12, steps, is_backwards, statement)
#endif

#define WITHIN_ROWS(end) ((end) < ROWS ? (end) : ROWS)
#define FOR_ROWS(slot, begin, end) FOR_SLOTS(slot, begin, WITHIN_ROWS(end), ROWS)
#define FOR_COLUMNS(slot, begin) FOR_SLOTS(slot, begin, COLUMNS, COLUMNS)

// The diagonal crosses a slot of columns in the row slots from `top_of` up to `bottom_of`.
INLINE int top_of(int slot) { return slot * ACROSS / DOWN; }
INLINE int bottom_of(int slot) { return (slot * ACROSS + ACROSS - 1) / DOWN + 1; }

// A line holds a column in local memory, as each lane's slots in packs. There are LINES for each team,
// padded against bank conflicts.
#define PACKS_OF(slots) (((slots) + PACK_ELEMENTS - 1) / PACK_ELEMENTS)
#define ROW_PACKS PACKS_OF(ROWS)
#define TEAM_PACKS ((ROW_PACKS | (TEAMS > 1)) * DOWN)
#define LINE_PACKS (TEAMS * TEAM_PACKS + 1)
#define EACH_OF_PACK(k) _Pragma("unroll") for (int k = 0; k < PACK_ELEMENTS; k++)

INLINE local PackVector *line_of(Team team, int number) {
    return team.room + number * LINE_PACKS + TEAM * TEAM_PACKS + LANE_ROW;
}

// These two move at least the slots from `begin` up to `end`.
INLINE void write_line(Team team, int number, const Scalar *column, int begin, int end) {
    FOR_SLOTS(at, begin / PACK_ELEMENTS, PACKS_OF(WITHIN_ROWS(end)), ROW_PACKS) {
        ScalarPack pack;
        EACH_OF_PACK(k) pack.elements[k] = at * PACK_ELEMENTS + k < ROWS ? column[at * PACK_ELEMENTS + k] : ZERO;
        line_of(team, number)[at * DOWN] = pack.whole;
    }
}

INLINE void read_line(Team team, int number, Scalar *column, int begin, int end) {
    FOR_SLOTS(at, begin / PACK_ELEMENTS, PACKS_OF(WITHIN_ROWS(end)), ROW_PACKS) {
        ScalarPack pack;
        pack.whole = line_of(team, number)[at * DOWN];
        EACH_OF_PACK(k) if (at * PACK_ELEMENTS + k < ROWS) column[at * PACK_ELEMENTS + k] = pack.elements[k];
    }
}

// Every team of the group must call it, as they must all that follows.
INLINE void team_barrier(void) {
#if USE_PTX && LANES <= WARP
    warp_barrier();
#else
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// Gives each lane its rows of column `k`. Successive columns take turns with two lines, which saves a barrier.
INLINE void broadcast_column(Team team, const Scalar *own, Scalar *column, int k, int slot, int begin, int end) {
#if ACROSS == 1
    FOR_ROWS(r, begin, end) column[r] = OWN(r, slot);
#else
    if (LANE_COLUMN == k % ACROSS) write_line(team, k & 1, &OWN(0, slot), begin, end);
    team_barrier();
    read_line(team, k & 1, column, begin, end);
#endif
}

// Lanes combine their values by shuffles as far as those reach, and then through local memory.
#if USE_PTX
#define SHUFFLED_OF(lanes) ((lanes) < WARP ? (lanes) : WARP)
#else
#define SHUFFLED_OF(lanes) 1
#endif
#define SHUFFLED_LANES SHUFFLED_OF(DOWN)
#define PARTIAL_SUMS (DOWN / SHUFFLED_LANES)

// Adding this changes nothing, not even a zero's sign.
#define NOTHING ((Scalar)((Real)-0.0f))

// Replaces values `begin` up to `end`, of `all`, with their sums over the lanes that have the same columns.
INLINE void sum_down(Team team, Scalar *values, int begin, int end, const int all) {
#if USE_PTX
    UNROLL for (int mask = 1; mask < SHUFFLED_LANES; mask *= 2) {
        FOR_SLOTS(i, begin, end, all) values[i] += exchange_scalar(values[i], mask);
    }
#endif
#if PARTIAL_SUMS > 1
    const int pitch = GROUP / SHUFFLED_LANES;
    local Scalar *sums = (local Scalar *)(team.room + LINES * LINE_PACKS) + (uint)ITEM / DOWN * PARTIAL_SUMS;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (LANE_ROW % SHUFFLED_LANES == 0) {
        FOR_SLOTS(i, begin, end, all) sums[i * pitch + LANE_ROW / SHUFFLED_LANES] = values[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_SLOTS(i, begin, end, all) values[i] = NOTHING;
    FEW_AT_ONCE for (int part = 0; part < PARTIAL_SUMS; part++) {
        FOR_SLOTS(i, begin, end, all) values[i] += sums[i * pitch + part];
    }
#endif
}

// Multiplies the columns from `first_column` on, which is in `slot` or starts the next, by I - tau v v^H.
// v is zero above the row slot `top`.
INLINE void reflect(Team team, Scalar *own, const Scalar *v, Scalar tau, int top, int slot, int first_column) {
    Scalar sums[COLUMN_SLOTS];
    FOR_COLUMNS(c, slot) {
        Scalar sum = ZERO;
        FOR_ROWS(r, top, ROWS) sum = plus_product(sum, conjugate(v[r]), OWN(r, c));
        sums[c] = sum;
    }
    sum_down(team, sums, slot, COLUMNS, COLUMNS);
    FOR_COLUMNS(c, slot) {
        // A weight of zero would not keep a NaN out of a finished column.
        bool is_finished = ACROSS > 1 && c == slot && COLUMN_IN(c) < first_column;
        Scalar weight = multiply(tau, sums[c]);
        FOR_ROWS(r, top, ROWS) OWN(r, c) = is_finished ? OWN(r, c) : minus_product(OWN(r, c), v[r], weight);
    }
}
