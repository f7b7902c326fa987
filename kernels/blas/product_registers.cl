// The portable product. An item keeps ROWS by COLUMNS sums in registers, and for each k adds the outer
// product of a few packs from local memory. Neighbouring items form blocks of LANES_DOWN by
// LANES_ACROSS whose packs interleave, so that a warp reads few packs, and adjacent ones.
//
// Local memory holds two slabs of each panel, k by k. While one is in use, the next is on its way,
// so a slab takes one barrier and nobody waits for global memory.

#define ITEMS_DOWN (TILE_ROWS / ROWS)
#define ITEMS_ACROSS (TILE_COLUMNS / COLUMNS)
#define LANES_DOWN (ITEMS_DOWN < 8 ? ITEMS_DOWN : 8)
#define LANES_ACROSS (ITEMS_ACROSS < 4 ? ITEMS_ACROSS : 4)
#define BLOCKS_DOWN (ITEMS_DOWN / LANES_DOWN)

// The padding spreads a transposing copy over the banks.
#define PITCH(size) ((size) + PACK_ELEMENTS)
#define SLAB(size) (DEPTH * PITCH(size))
#define STAGE (SLAB(TILE_ROWS) + SLAB(TILE_COLUMNS))

// The elements of a slab that one item copies.
#define SHARE(size) ((size) * DEPTH / GROUP)

// Even on a CPU.
#define ALWAYS_UNROLL _Pragma("unroll")

INLINE int interleaved(int index, int lanes) {
    return index / PACK_ELEMENTS * lanes * PACK_ELEMENTS + index % PACK_ELEMENTS;
}

INLINE int row_step(int row) { return interleaved(row, LANES_DOWN); }
INLINE int column_step(int column) { return interleaved(column, LANES_ACROSS); }

INLINE local Scalar *place_in(local Scalar *slab, Panel panel, Spot step) {
    slab += panel.own.depth * PITCH(panel.size) + panel.own.outer;
    return slab + step.depth * PITCH(panel.size) + step.outer;
}

// NVIDIA's GPUs can copy packs to local memory without registers, if they need no change on the way.
#define IS_COPIED(panel) (HAS(product, INPUTS_IN_PACKS) && !(panel).is_along_k && !(panel).is_conjugated)

// What lies past the matrix or past `depth` is zero.
INLINE void fetch(Product product, Panel *panel, ScalarPack *share, const int count, local Scalar *slab, int depth,
                  const bool is_whole) {
    UNROLL for (int at = 0; at < count; at += RUN) {
        Spot step = spot_of(product, *panel, 0, at);
        const global Real *from = panel->next + reals_to(*panel, step.outer, step.depth);
        bool exists = is_whole || is_in_panel(*panel, step, depth);
#if PTX_ARCHITECTURE >= 80
        if (IS_COPIED(*panel)) {
            START_COPY(place_in(slab, *panel, step), from, 16, "cg", exists);
            continue;
        }
#endif
        if (RUN > 1) share[at / PACK_ELEMENTS].whole = exists ? *(const global PackVector *)from : 0;
        else share[at / PACK_ELEMENTS].elements[at % PACK_ELEMENTS] = exists ? load(from) : ZERO;
    }
    panel->next += reals_to(*panel, 0, DEPTH);
}

INLINE void stash(Product product, Panel panel, const ScalarPack *share, const int count, local Scalar *slab) {
#if PTX_ARCHITECTURE >= 80
    if (IS_COPIED(panel)) {
        end_stage();
        WAIT_FOR_ALL_BUT(0);
        return;
    }
#endif
    UNROLL for (int at = 0; at < count; at += RUN) {
        local Scalar *to = place_in(slab, panel, spot_of(product, panel, 0, at));
        ScalarPack pack = share[at / PACK_ELEMENTS];
        UNROLL for (int k = 0; k < RUN; k++) {
            Scalar *element = &pack.elements[(at + k) % PACK_ELEMENTS];
            *element = conjugate_if(panel.is_conjugated, *element);
            if (RUN == 1 || panel.is_along_k) to[k * PITCH(panel.size)] = *element;
        }
        if (RUN > 1 && !panel.is_along_k) *(local PackVector *)to = pack.whole;
    }
}

// An item's elements of A and B for one k.
typedef struct {
    ScalarPack a[ROWS / PACK_ELEMENTS], b[COLUMNS / PACK_ELEMENTS];
} Factors;

INLINE void read_factors(Factors *factors, const local Scalar *stage, int row, int column, int k) {
    const local Scalar *a = stage + k * PITCH(TILE_ROWS) + row;
    const local Scalar *b = stage + SLAB(TILE_ROWS) + k * PITCH(TILE_COLUMNS) + column;
    ALWAYS_UNROLL for (int i = 0; i < ROWS; i += PACK_ELEMENTS) {
        factors->a[i / PACK_ELEMENTS].whole = *(const local PackVector *)(a + row_step(i));
    }
    ALWAYS_UNROLL for (int j = 0; j < COLUMNS; j += PACK_ELEMENTS) {
        factors->b[j / PACK_ELEMENTS].whole = *(const local PackVector *)(b + column_step(j));
    }
}

#define FACTOR(packs, at) (packs)[(at) / PACK_ELEMENTS].elements[(at) % PACK_ELEMENTS]

// Each multiply-add shares a factor with the last, which spares a read of the registers. So lines are
// taken forwards and backwards in turn, and complex numbers part by part.
INLINE void add_outer_product(Scalar sums[COLUMNS][ROWS], const Factors *factors) {
#if PARTS == 1
    ALWAYS_UNROLL for (int j = 0; j < COLUMNS; j++) {
        ALWAYS_UNROLL for (int turn = 0; turn < ROWS; turn++) {
            int i = j % 2 ? ROWS - 1 - turn : turn;
            sums[j][i] = plus_product(sums[j][i], FACTOR(factors->a, i), FACTOR(factors->b, j));
        }
    }
#else
    ALWAYS_UNROLL for (int at = 0; at < 2 * ROWS; at++) {
        ALWAYS_UNROLL for (int turn = 0; turn < 2 * COLUMNS; turn++) {
            int i = at % ROWS, place = i % 2 ? 2 * COLUMNS - 1 - turn : turn, j = place / 2;
            Scalar a = FACTOR(factors->a, i), b = FACTOR(factors->b, j), *sum = &sums[j][i];
            if (at < ROWS && place % 2 == 0) sum->x = fma(a.x, b.x, sum->x);
            if (at < ROWS && place % 2 == 1) sum->y = fma(a.x, b.y, sum->y);
            if (at >= ROWS && place % 2 == 0) sum->y = fma(a.y, b.x, sum->y);
            if (at >= ROWS && place % 2 == 1) sum->x = fma(-a.y, b.y, sum->x);
        }
    }
#endif
}

KERNEL product_registers(MEETING OPERANDS) {
    local PackVector room[2 * STAGE / PACK_ELEMENTS];
    local Scalar *stages = (local Scalar *)room;
    DECLARE_MEETING(meeting);
    Tile tile = tile_of(product, GROUP_NUMBER);
    if (is_outside_part(product, tile)) return;
    Panel a = panel_of_a(product, tile, MATRIX(a, tile.matrix)), b = panel_of_b(product, tile, MATRIX(b, tile.matrix));
    bool is_whole = !ROLLED && tile.rows == TILE_ROWS && tile.columns == TILE_COLUMNS;

    uint lane = (uint)ITEM % (LANES_DOWN * LANES_ACROSS), block = (uint)ITEM / (LANES_DOWN * LANES_ACROSS);
    int row = block % BLOCKS_DOWN * LANES_DOWN * ROWS + lane % LANES_DOWN * PACK_ELEMENTS;
    int column = block / BLOCKS_DOWN * LANES_ACROSS * COLUMNS + lane / LANES_DOWN * PACK_ELEMENTS;
    Scalar sums[COLUMNS][ROWS];
    UNROLL for (int j = 0; j < COLUMNS; j++) {
        UNROLL for (int i = 0; i < ROWS; i++) sums[j][i] = ZERO;
    }

    ScalarPack a_share[SHARE(TILE_ROWS) / PACK_ELEMENTS], b_share[SHARE(TILE_COLUMNS) / PACK_ELEMENTS];
#define FETCH(stage, depth, is_whole)                                                                         \
    fetch(product, &a, a_share, SHARE(TILE_ROWS), stages + (stage), depth, is_whole),                         \
        fetch(product, &b, b_share, SHARE(TILE_COLUMNS), stages + (stage) + SLAB(TILE_ROWS), depth, is_whole)
#define STASH(stage)                                                                                          \
    stash(product, a, a_share, SHARE(TILE_ROWS), stages + (stage)),                                           \
        stash(product, b, b_share, SHARE(TILE_COLUMNS), stages + (stage) + SLAB(TILE_ROWS))

    int stage = 0;
    long left = tile.depth;
    Factors factors[2];
    FETCH(stage, min(left, (long)DEPTH), false);
    STASH(stage);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_factors(&factors[0], stages, row, column, 0);
    _Pragma("unroll 1") do {
        left -= DEPTH;
        if (is_whole && left >= DEPTH) FETCH(STAGE - stage, DEPTH, true);
        else FETCH(STAGE - stage, min(left, (long)DEPTH), false);
        UNROLL for (int k = 1; k < DEPTH; k++) {
            read_factors(&factors[k % 2], stages + stage, row, column, k);
            add_outer_product(sums, &factors[1 - k % 2]);
        }
        stage = STAGE - stage;
        STASH(stage);
        barrier(CLK_LOCAL_MEM_FENCE);
        read_factors(&factors[0], stages + stage, row, column, 0);
        add_outer_product(sums, &factors[1]);
    } while (left > 0);
    update_tile(product, tile, meeting, MATRIX(c, tile.output), row, column, sums);
}
