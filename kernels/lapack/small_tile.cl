// Teams and their tiles, for small.cl. A tile holds one matrix in local memory, in the matrix's own
// layout: lines are PITCH elements apart and tiles TILE, which the host pads against bank conflicts.

#define TEAMS (GROUP / LANES)
#define ROWS ((SIZE + LANES - 1) / LANES)
#define LANE ((int)((uint)ITEM % LANES))
#define TEAM ((int)((uint)ITEM / LANES))

// The row that a lane keeps in a slot of its registers. The last slot's may lie beyond SIZE.
#define ROW_IN(slot) ((slot) * LANES + LANE)
#define WITHIN_TILE(row) (SIZE % LANES == 0 ? (row) : min(row, SIZE - 1))

// Through a line of this many elements, a lane passes a pivot row or an unknown to its team.
#define LINE (((SIZE + PACK_ELEMENTS - 1) / PACK_ELEMENTS | 1) * PACK_ELEMENTS)
#define LINES (PANEL ? PANEL : 1)

// Runs a statement for each `k` below SIZE. A compiler may decline to unroll so long a loop, and
// rows would then leave the registers.
#if ROLLED
#define EVERY_STEP(statement) ROLL for (int k = 0; k < SIZE; k++) statement
#else
#define STEP(number, statement) if (number < SIZE) { const int k = number; statement; }
#define TWO_STEPS(number, statement) STEP(number, statement) STEP(number + 1, statement)
#define EIGHT_STEPS(number, statement)                                                                        \
    TWO_STEPS(number, statement) TWO_STEPS(number + 2, statement) TWO_STEPS(number + 4, statement)            \
    TWO_STEPS(number + 6, statement)
#define EVERY_STEP(statement)                                                                                 \
    EIGHT_STEPS(0, statement) EIGHT_STEPS(8, statement) EIGHT_STEPS(16, statement) EIGHT_STEPS(24, statement)
#endif

// Every team of the group must call it.
INLINE void team_barrier(void) {
#if LANES > 1 && USE_PTX
    warp_barrier();
#elif LANES > 1
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

typedef struct {
    local Scalar *start;
    int row_step, column_step, is_conjugated;
} Tile;

#define AT(tile, row, column) (tile).start[(row) * (tile).row_step + (column) * (tile).column_step]

INLINE Tile tile_of(local Scalar *tiles, bool is_row_major, bool is_conjugated) {
    Tile tile = {tiles + TEAM * TILE, is_row_major ? PITCH : 1, is_row_major ? 1 : PITCH, is_conjugated};
    return tile;
}

INLINE Scalar entry(Tile tile, int row, int column) {
    return conjugate_if(tile.is_conjugated, AT(tile, row, column));
}

// The matrices of one group.
typedef struct {
    global Real *start;
    long stride, ld;
    int count, lines, line_length, mode;
} Matrices;

// Consecutive work-items take consecutive elements, whichever team they belong to. Whatever a tile
// has beyond its matrix is loaded as zero.
INLINE void copy_tiles(local Scalar *tiles, Matrices matrices, const bool stores) {
    uint item = opaque_item();
    UNROLL for (uint first = 0; first < TEAMS * SIZE * SIZE; first += GROUP) {
        uint element = first + item, team = element / (SIZE * SIZE);
        uint line = element / SIZE % SIZE, position = element % SIZE;
        bool exists = element < matrices.count * SIZE * SIZE;
        exists &= line < matrices.lines && position < matrices.line_length;
        exists &= !CHOLESKY || (matrices.mode & ROW_MAJOR ? position <= line : position >= line);
        global Real *there = matrices.mode & PACKED
                                 ? matrices.start + (long)item * PARTS + first * PARTS
                                 : matrices.start + (team * matrices.stride + line * matrices.ld + position) * PARTS;
        local Scalar *here = tiles + element + element / SIZE * (PITCH - SIZE) + team * (TILE - SIZE * PITCH);
        if (stores) {
            if (exists) store(there, *here);
        } else if (first + GROUP <= TEAMS * SIZE * SIZE || team < TEAMS) {
            *here = exists ? load(there) : ZERO;
        }
    }
}

// In local memory a pivot counts from 0, and this one stands for any that is out of range.
#define BAD_PIVOT UCHAR_MAX

INLINE void copy_pivots(local uchar *pivots, global long *ipiv, long stride, int count, int n, const bool stores) {
    UNROLL for (uint slot = 0; slot < ROWS; slot++) {
        uint element = slot * GROUP + get_local_id(0), team = element / SIZE, k = element % SIZE;
        bool exists = team < count && k < n;
        if (stores) {
            if (exists) ipiv[team * stride + k] = pivots[element] + 1;
        } else if (team < TEAMS) {
            ulong pivot = exists ? (ulong)ipiv[team * stride + k] - 1 : k;
            pivots[element] = !exists || pivot < n ? pivot : BAD_PIVOT;
        }
    }
}
