// A team's local memory, for small_svd.cl, and its traffic with global memory.
//
// The teams of a group are interleaved, in their work-items and in every array: an element of one team
// lies beside the same element of the next, and SPACING from its own next. So neither rows nor columns
// meet in a bank, and the lanes that a shrinking matrix leaves idle make up whole warps.

#define TEAMS (GROUP / LANES)
#define TEAM (ITEM % TEAMS)
#define LANE (LANES == 1 ? 0 : ITEM / TEAMS)
#define FOR_LANES(i, begin, end) STEPS for (int i = (begin) + LANE; i < (end); i += LANES)
#define OWN(array, index) (array)[(index) * SPACING]

// A matrix that one lane takes alone is so small that every loop of known length is unrolled.
#if IS_TINY
#define STEPS UNROLL
#define ELEMENTS UNROLL
#else
#define STEPS ROLL
#define ELEMENTS FEW_AT_ONCE
#endif

// At least one step.
#if ROLLED
#define EVERY_STEP(k, count) FOR_TOGETHER(k, 0, count, 1)
#else
#define EVERY_STEP(k, count) STEPS for (int k = 0; k < (count); k++)
#endif

// Every team of the group must call it.
INLINE void team_barrier(void) {
    if (LANES > 1) barrier(CLK_LOCAL_MEM_FENCE);
}

// The tile is column-major, and first holds A. Then it holds the first `u_columns` of U, or the n columns
// of V, or both with V below U. A factor that this group does not make has no columns.
typedef struct {
    int m, n, u_columns, v_columns, v_row, pitch;
} Shape;

typedef struct {
    local Scalar *start;
    int row_step, column_step;
} Tile;

#define AT(tile, row, column) (tile).start[(row) * (tile).row_step + (column) * (tile).column_step]

INLINE Tile tile_of(local Scalar *start, Shape shape) {
    Tile tile = {start, SPACING, shape.pitch * SPACING};
    return tile;
}

INLINE Tile transposed(Tile tile) {
    Tile other = {tile.start, tile.column_step, tile.row_step};
    return other;
}

INLINE Tile from_row(Tile tile, int row) {
    tile.start += row * tile.row_step;
    return tile;
}

// A lane loads a run of up to RUN elements before it stores any. A compiler would not, since it cannot tell
// that they differ, and each load's latency would then add to the last's. `statement` sees `count`.
#define RUN (ROLLED || IS_TINY ? 2 : ORDER > 32 ? 8 : 4)
#define IN_RUNS(i, begin, end, statement)                                                                     \
    do {                                                                                                      \
        int i = begin, count = RUN;                                                                           \
        STEPS for (; i + RUN <= (end); i += RUN) statement;                                                   \
        count = (end) - i;                                                                                    \
        if (count > 0) statement;                                                                             \
    } while (0)

// Down a column, and then zeros.
INLINE void read_run(Scalar *run, Tile tile, int row, int column, int count) {
    UNROLL for (int r = 0; r < RUN; r++) run[r] = r < count ? AT(tile, row + r, column) : ZERO;
}

INLINE void write_run(const Scalar *run, Tile tile, int row, int column, int count) {
    UNROLL for (int r = 0; r < RUN; r++) {
        if (r < count) AT(tile, row + r, column) = run[r];
    }
}

// Step k has a note for each side: first of its reflector, and then of a rotation. A team has two sets,
// so that it can apply one sweep while it makes the next.
#define NOTE_SETS (LANES > 1 ? 2 : 1)
#define LEFT 0
#define RIGHT 1
#define NOTE(notes, side, k) OWN(notes, 2 * (k) + (side))
#define NOTE_SET(notes, set) (&NOTE(notes, 0, (set) * ORDER))

typedef union {
    struct {
        Scalar tau, scale;
    } reflector;
    Rotation rotation;
} Note;

typedef struct {
    // Of the largest element; NOT_FINITE also marks a matrix that has not converged.
    int exponent;
    // The columns that the sweep in each set of notes has rotated.
    int first[NOTE_SETS], last[NOTE_SETS];
} State;

// Brings the largest element to the working exponent. A matrix with a NaN or an Inf becomes zero.
INLINE void normalise(Tile a, Shape shape, local State *state) {
    Bits largest = 0;
    FOR_LANES(i, 0, shape.m) {
        ELEMENTS for (int j = 0; j < shape.n; j++) largest = larger_magnitude(largest, AT(a, i, j));
    }
    int exponent = magnitude_exponent(largest);
    if (LANES > 1) atomic_max(&state->exponent, exponent);
    else state->exponent = exponent;
    team_barrier();

    bool has_failed = state->exponent == NOT_FINITE;
    int shift = has_failed ? 0 : WORKING_EXPONENT - state->exponent;
    FOR_LANES(i, 0, shape.m) {
        ELEMENTS for (int j = 0; j < shape.n; j++) AT(a, i, j) = has_failed ? ZERO : TIMES_TWO_TO(AT(a, i, j), shift);
    }
}

// The matrices of one operand and one group.
typedef struct {
    global Real *start;
    long stride, row_step, column_step;
    int count, rows, columns;
} Matrices;

typedef struct {
    global Real *address;
    int team, row, column;
} Element;

// Consecutive work-items take consecutive elements in global memory, whichever team they belong to.
#define FOR_ELEMENTS(number, matrices)                                                                        \
    FEW_AT_ONCE for (uint number = ITEM; number < (matrices).count * (matrices).rows * (matrices).columns;    \
                     number += GROUP)

INLINE Element element_of(Matrices matrices, uint number) {
    uint size = matrices.rows * matrices.columns, team = number / size, place = number % size;
    bool is_row_major = matrices.row_step > matrices.column_step;
    uint row = is_row_major ? place / matrices.columns : place % matrices.rows;
    uint column = is_row_major ? place % matrices.columns : place / matrices.rows;
    long offset = team * matrices.stride + row * matrices.row_step + column * matrices.column_step;
    Element element = {matrices.start + offset * PARTS, team, row, column};
    return element;
}
