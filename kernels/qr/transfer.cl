// Moves the teams' matrices between global memory and their registers. A matrix may be two operands side by side,
// of which the right one has SIDES columns.
//
// Where neighbouring lanes have neighbouring elements, they go to global memory themselves. Otherwise the group
// passes TILE_SLOTS of their rows at a time through a tile for each team, so that global memory is still read and
// written in order. The host pads TILE_ROW_STEP, TILE_COLUMN_STEP and TILE against bank conflicts.

// The bits of an operand's `form`, as the host defines them. A program knows them, unless they are 0.
#define IS_ROW_MAJOR 1
#define IS_COLUMN_MAJOR 2
#define IS_DENSE 4

// One operand's matrices for a group: `count` of them, from `view` on.
typedef struct {
    View view;
    long stride;
    int count, rows, columns, form;
} Operand;

INLINE Operand operand_of(View view, long stride, long count, int rows, int columns, const int form) {
    if (form & IS_ROW_MAJOR) view.column_step = 1;
    if (form & IS_COLUMN_MAJOR) view.row_step = 1;
    Operand operand = {view, stride, min(count, (long)TEAMS), rows, columns, form};
    return operand;
}

INLINE View matrix_of(Operand operand, int number) {
    operand.view.start += number * operand.stride * PARTS;
    return operand.view;
}

#define OPERAND(name, leader, rows, columns, form)                                                            \
    operand_of(VIEW(name, leader), name##_stride, count - (leader), rows, columns, form)

#if TILE_SLOTS
#define TILE_ROWS (TILE_SLOTS * DOWN < MOST_M ? TILE_SLOTS * DOWN : MOST_M)

// Consecutive work-items take consecutive elements, whichever team they belong to.
INLINE void copy_tiles(local Scalar *tiles, Operand operand, int first_row, const uint width, const bool stores) {
    if (width == 0) return;
    bool by_rows = operand.form & IS_ROW_MAJOR;
    uint length = by_rows ? width : TILE_ROWS, lines = by_rows ? TILE_ROWS : width, area = lines * length;
    int along = by_rows ? TILE_COLUMN_STEP : TILE_ROW_STEP, pitch = by_rows ? TILE_ROW_STEP : TILE_COLUMN_STEP;
    uint item = opaque_item();
    UNROLL for (uint first = 0; first < TEAMS * area; first += GROUP) {
        uint element = first + item, number = element / area, line = element / length;
        uint row = first_row + (by_rows ? line % lines : element % length);
        uint column = by_rows ? element % length : line % lines;
        bool is_in_order = operand.form & IS_DENSE && TILE_ROWS == MOST_M;
        bool is_within = is_in_order || (row < operand.rows && column < operand.columns);
        bool exists = element < operand.count * area && is_within;
        global Real *there = is_in_order ? operand.view.start + (long)item * PARTS + first * PARTS
                                         : address(matrix_of(operand, number), row, column);
        // In this form, padding that is 0 costs nothing.
        int offset = element * along + line * (pitch - length * along) + number * (TILE - lines * pitch);
        local Scalar *here = tiles + offset;
        if (stores) {
            if (exists) store(there, *here);
        } else if (first + GROUP <= TEAMS * area || number < TEAMS) {
            *here = exists ? load(there) : ZERO;
        }
    }
}

INLINE void transfer(Team team, Scalar *own, Operand left, Operand right, const bool stores) {
    local Scalar *tiles = (local Scalar *)team.room;
    local Scalar *mine = tiles + TEAM * TILE + LANE_ROW * TILE_ROW_STEP + LANE_COLUMN * TILE_COLUMN_STEP;
    UNROLL for (int top = 0; top < ROWS; top += TILE_SLOTS) {
        if (stores || top > 0) barrier(CLK_LOCAL_MEM_FENCE);
        if (!stores) {
            copy_tiles(tiles, left, top * DOWN, MOST_N - SIDES, false);
            copy_tiles(tiles + (MOST_N - SIDES) * TILE_COLUMN_STEP, right, top * DOWN, SIDES, false);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        FOR_COLUMNS(c, 0) FOR_ROWS(r, top, top + TILE_SLOTS) {
            bool exists = ROW_IN(r) < MOST_M && COLUMN_IN(c) < MOST_N;
            local Scalar *here = mine + (r - top) * DOWN * TILE_ROW_STEP + c * ACROSS * TILE_COLUMN_STEP;
            if (!stores) OWN(r, c) = exists ? *here : ZERO;
            else if (exists) *here = OWN(r, c);
        }
        if (stores) {
            barrier(CLK_LOCAL_MEM_FENCE);
            copy_tiles(tiles, left, top * DOWN, MOST_N - SIDES, true);
            copy_tiles(tiles + (MOST_N - SIDES) * TILE_COLUMN_STEP, right, top * DOWN, SIDES, true);
        }
    }
    if (!stores) barrier(CLK_LOCAL_MEM_FENCE);
}
#else
INLINE void transfer(Team team, Scalar *own, Operand left, Operand right, const bool stores) {
    FOR_COLUMNS(c, 0) {
        int column = COLUMN_IN(c);
        bool exists = TEAM < left.count && column < left.columns + right.columns;
        int wanted = exists ? (uint)(left.rows + DOWN - 1 - LANE_ROW) / DOWN : 0;
        View view = from_element(matrix_of(left, TEAM), LANE_ROW, column);
        if (SIDES && column >= left.columns) {
            view = from_element(matrix_of(right, TEAM), LANE_ROW, column - left.columns);
        }
#if USE_PTX
        // Or the compiler keeps every address of the load in a register until the store.
        asm volatile("" : "+l"(view.start));
#endif
        FOR_ROWS(r, 0, ROWS) {
            if (!stores) OWN(r, c) = r < wanted ? load(view.start) : ZERO;
            else if (r < wanted) store(view.start, OWN(r, c));
            view.start += DOWN * view.row_step * PARTS;
        }
    }
}
#endif

// As `transfer`, for a matrix that is one operand. Slots beyond the matrix are loaded as zeros.
INLINE void transfer_one(Team team, Scalar *own, Operand operand, const bool stores) {
    Operand none = operand;
    none.columns = 0;
    transfer(team, own, operand, none, stores);
}
