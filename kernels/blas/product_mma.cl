// Doubles on NVIDIA's tensor cores. A warp sums 4 ROWS by 8 COLUMNS elements in blocks of 8 by 8, four
// k to a step. It forms the transpose, B' A', because then a lane's two sums in a block are adjacent in C.
//
// Local memory holds STAGES slabs of each panel, which arrive by asynchronous copies. A slab's last
// factors are in registers before its barrier, so its stage is refilled at once.

#define BLOCK 8
#define STEP 4
#define WARPS_DOWN (TILE_ROWS / (ROWS * BLOCK / 2))
#define STAGE (DEPTH * (TILE_ROWS + TILE_COLUMNS))

#define CACHE_LINE_BYTES 128
// The elements that cover every bank once.
#define BANKS (CACHE_LINE_BYTES / (uint)sizeof(Scalar))

INLINE int row_step(int row) { return row / 2 * BLOCK + row % 2; }
INLINE int column_step(int column) { return column * BLOCK; }

// A slab keeps its panel's order. Padding it against bank conflicts would break the copies into more
// requests, so its elements are permuted within each cache line instead.
INLINE uint place_of(Panel panel, uint outer, uint depth) {
    if (!panel.is_along_k) return (depth * panel.size + outer) ^ depth % STEP * (BANKS / STEP);
    return (outer * DEPTH + depth) ^ outer * DEPTH / BANKS % (DEPTH / STEP) * STEP;
}

// The element at the sum of two spots that have no bit in common, of which the second is constant.
INLINE local Scalar *element_at(local Scalar *slab, uint own_place, uint step_place) {
    return slab + (own_place ^ step_place % BANKS) + step_place / BANKS * BANKS;
}

// One step of two blocks side by side. The whole warp must call it.
INLINE void multiply_blocks(double4 *sums, double a, double left, double right) {
    double s0 = sums->s0, s1 = sums->s1, s2 = sums->s2, s3 = sums->s3;
#if PTX_ARCHITECTURE >= 90
    asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                 : "+d"(s0), "+d"(s1), "+d"(s2), "+d"(s3)
                 : "d"(left), "d"(right), "d"(a));
#else
#define MMA "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
    asm volatile(MMA : "+d"(s0), "+d"(s1) : "d"(left), "d"(a));
    asm volatile(MMA : "+d"(s2), "+d"(s3) : "d"(right), "d"(a));
#endif
    *sums = (double4)(s0, s1, s2, s3);
}

// What lies past the matrix or past `depth` is zero.
INLINE void start_slab(Product product, Panel *panel, const int size, local Scalar *slab, int depth) {
    uint own = place_of(*panel, panel->own.outer, panel->own.depth);
    UNROLL for (int at = 0; at < size * DEPTH / GROUP; at += RUN) {
        Spot step = spot_of(product, *panel, 0, at);
        const global Real *from = panel->next + reals_to(*panel, step.outer, step.depth);
        local Real *to = (local Real *)element_at(slab, own, place_of(*panel, step.outer, step.depth));
        bool exists = is_in_panel(*panel, step, depth);
        if (HAS(product, INPUTS_IN_PACKS)) START_COPY(to, from, 16, "cg", exists);
        else UNROLL for (int part = 0; part < PARTS; part++) START_COPY(to + part, from + part, 8, "ca", exists);
    }
    panel->next += reals_to(*panel, 0, DEPTH);
}

// `left` is the depth that no stage has been given yet.
INLINE void start_stage(Product product, Panel *a, Panel *b, local Scalar *stage, long *left) {
    if (*left > 0) {
        start_slab(product, a, TILE_ROWS, stage, min(*left, (long)DEPTH));
        start_slab(product, b, TILE_COLUMNS, stage + DEPTH * TILE_ROWS, min(*left, (long)DEPTH));
    }
    end_stage();
    *left -= DEPTH;
}

// A lane's elements of A and B for one step: one for each block.
typedef struct {
    Scalar a[ROWS / 2], b[COLUMNS];
} Factors;

// `own` has the places of the lane's first elements.
INLINE void read_factors(Factors *factors, Panel a, Panel b, local Scalar *stage, uint2 own, int depth) {
    UNROLL for (int i = 0; i < ROWS / 2; i++) factors->a[i] = *element_at(stage, own.x, place_of(a, i * BLOCK, depth));
    UNROLL for (int j = 0; j < COLUMNS; j++) factors->b[j] = *element_at(stage, own.y, place_of(b, j * BLOCK, depth));
}

typedef double4 Blocks[PARTS][COLUMNS / 2][ROWS / 2];

// A complex step is four real ones.
INLINE void add_step(Product product, Blocks sums, const Factors *factors) {
    UNROLL for (int turn = 0; turn < PARTS * PARTS; turn++) {
        UNROLL for (int j = 0; j < COLUMNS / 2; j++) {
            UNROLL for (int i = 0; i < ROWS / 2; i++) {
                Scalar a = factors->a[i], left = factors->b[2 * j], right = factors->b[2 * j + 1];
#if PARTS == 1
                multiply_blocks(&sums[0][j][i], a, left, right);
#else
                a = conjugate_if(HAS(product, A_CONJUGATED), a);
                left = conjugate_if(HAS(product, B_CONJUGATED), left);
                right = conjugate_if(HAS(product, B_CONJUGATED), right);
                if (turn == 0) multiply_blocks(&sums[0][j][i], a.x, left.x, right.x);
                if (turn == 1) multiply_blocks(&sums[1][j][i], a.x, left.y, right.y);
                if (turn == 2) multiply_blocks(&sums[0][j][i], -a.y, left.y, right.y);
                if (turn == 3) multiply_blocks(&sums[1][j][i], a.y, left.x, right.x);
#endif
            }
        }
    }
}

INLINE double sum_in(double4 blocks, int row, int column) {
    double2 pair = column % 2 ? blocks.hi : blocks.lo;
    return row % 2 ? pair.y : pair.x;
}

KERNEL product_mma(MEETING OPERANDS) {
    local Scalar stages[STAGES * STAGE] __attribute__((aligned(CACHE_LINE_BYTES)));
    DECLARE_MEETING(meeting);
    Tile tile = tile_of(product, GROUP_NUMBER);
    if (is_outside_part(product, tile)) return;
    Panel a = panel_of_a(product, tile, MATRIX(a, tile.matrix)), b = panel_of_b(product, tile, MATRIX(b, tile.matrix));
    long unstarted = tile.depth;
    UNROLL for (int at = 0; at < STAGES; at++) start_stage(product, &a, &b, stages + at * STAGE, &unstarted);

    uint warp = (uint)ITEM / WARP, in_block = (uint)ITEM % WARP / STEP, in_step = (uint)ITEM % STEP;
    int row = warp % WARPS_DOWN * row_step(ROWS), column = warp / WARPS_DOWN * column_step(COLUMNS);
    uint2 own = (uint2)(place_of(a, row + in_block, in_step),
                        DEPTH * TILE_ROWS + place_of(b, column + in_block, in_step));
    Blocks blocks = {0};
    Factors now, next;
    int stage = 0;
    WAIT_FOR_ALL_BUT(STAGES - 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_factors(&now, a, b, stages, own, 0);
    _Pragma("unroll 1") do {
        UNROLL for (int depth = STEP; depth < DEPTH; depth += STEP) {
            read_factors(&next, a, b, stages + stage, own, depth);
            add_step(product, blocks, &now);
            now = next;
        }
        local Scalar *spent = stages + stage;
        stage = stage == (STAGES - 1) * STAGE ? 0 : stage + STAGE;
        WAIT_FOR_ALL_BUT(STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);
        start_stage(product, &a, &b, spent, &unstarted);
        read_factors(&next, a, b, stages + stage, own, 0);
        add_step(product, blocks, &now);
        now = next;
    } while (unstarted > -STAGES * DEPTH);

    Scalar sums[COLUMNS][ROWS];
    UNROLL for (int j = 0; j < COLUMNS; j++) {
        UNROLL for (int i = 0; i < ROWS; i++) {
            sums[j][i] = from_real(sum_in(blocks[0][j / 2][i / 2], i, j));
#if PARTS == 2
            sums[j][i].y = sum_in(blocks[1][j / 2][i / 2], i, j);
#endif
        }
    }
    update_tile(product, tile, meeting, MATRIX(c, tile.output), row + 2 * in_step, column + in_block, sums);
}
