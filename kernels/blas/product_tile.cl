// A group's tile of C, TILE_ROWS by TILE_COLUMNS, and the panels of A and B that it is made from. A
// panel passes through local memory in slabs DEPTH deep. Each item sums ROWS by COLUMNS elements.
// All these sizes are powers of two.

// Tiles are numbered down bands this many tiles high, so that those in work together share panels.
#define BAND 16

#if TILE_ROWS * DEPTH < GROUP * PACK_ELEMENTS || TILE_COLUMNS * DEPTH < GROUP * PACK_ELEMENTS
#error "a slab must have a pack for every item to copy"
#endif

typedef struct {
    // The number of its A and B, and of its C. They differ where each slice has a C.
    long matrix, output;
    // Its number through the batch, and its slice's.
    uint number, slice;
    long row, column;
    // As far as the matrix goes.
    int rows, columns;
    long first_k, depth;
} Tile;

INLINE Tile tile_of(Product product, ulong number) {
    ulong down = (ulong)(product.m + TILE_ROWS - 1) / TILE_ROWS;
    ulong across = (ulong)(product.n + TILE_COLUMNS - 1) / TILE_COLUMNS;
    ulong output = number / (down * across), in_matrix = number - output * down * across;
    ulong band = in_matrix / (BAND * across), in_band = in_matrix - band * BAND * across;
    ulong height = min(down - band * BAND, (ulong)BAND), column = in_band / height;
    Tile tile;
    tile.matrix = output / product.slices;
    tile.output = JOINS ? tile.matrix : output;
    tile.number = tile.matrix * down * across + in_matrix;
    tile.slice = output - tile.matrix * product.slices;
    tile.row = (band * BAND + in_band - column * height) * TILE_ROWS;
    tile.column = column * TILE_COLUMNS;
    tile.rows = min(product.m - tile.row, (long)TILE_ROWS);
    tile.columns = min(product.n - tile.column, (long)TILE_COLUMNS);
    tile.first_k = tile.slice * product.slice_depth;
    tile.depth = min(product.k - tile.first_k, product.slice_depth);
    return tile;
}

// How far the tile's first element is below the diagonal, or at least enough to clear it.
INLINE int tile_below(Tile tile) { return clamp(tile.row - tile.column, -(long)TILE_ROWS, (long)TILE_COLUMNS); }

INLINE bool is_outside_part(Product product, Tile tile) {
    return !is_in_part(product, tile_below(tile) + TILE_ROWS - 1) &&
           !is_in_part(product, tile_below(tile) - TILE_COLUMNS + 1);
}

// An element of a slab. `outer` is a row of A or a column of B.
typedef struct {
    int outer, depth;
} Spot;

// The items copy a slab in its order in memory, RUN elements at a time.
#define RUN (HAS(product, INPUTS_IN_PACKS) ? PACK_ELEMENTS : 1)

typedef struct {
    // The item's first element of the next slab, and its place there.
    const global Real *next;
    Spot own;
    long ld;
    // The outer extent of a whole tile, and of this one.
    int size, extent;
    int is_along_k, is_conjugated;
} Panel;

// The most neighbouring items that copy single floats of one line. Each takes several, which share an address.
#define WIDTH_ALONG_K 8
#define WIDTH_ACROSS_K 32

// Where the `at`th element that an item copies lies: at the sum of its spots for `item` 0 and for `at` 0.
INLINE Spot spot_of(Product product, Panel panel, uint item, uint at) {
    uint length = panel.is_along_k ? DEPTH : panel.size, width = min(length / RUN, (uint)GROUP);
    if (RUN == 1 && PACK_ELEMENTS == 4) width = min(width, (uint)(panel.is_along_k ? WIDTH_ALONG_K : WIDTH_ACROSS_K));
    uint share = length / width;
    int line = item / width + at / share * (GROUP / width), in_line = item % width * RUN + at % share * width;
    Spot along_k = {line, in_line}, across_k = {in_line, line};
    return panel.is_along_k ? along_k : across_k;
}

INLINE long reals_to(Panel panel, long outer, long depth) {
    return (panel.is_along_k ? outer * panel.ld + depth : depth * panel.ld + outer) * PARTS;
}

INLINE Panel opened(Product product, Panel panel, long outer, long depth) {
    panel.own = spot_of(product, panel, ITEM, 0);
    panel.next += reals_to(panel, outer + panel.own.outer, depth + panel.own.depth);
    return panel;
}

INLINE Panel panel_of_a(Product product, Tile tile, const global Real *a) {
    Panel panel = {a, {0, 0}, product.a.ld, TILE_ROWS, tile.rows, HAS(product, A_ALONG_K), HAS(product, A_CONJUGATED)};
    return opened(product, panel, tile.row, tile.first_k);
}

INLINE Panel panel_of_b(Product product, Tile tile, const global Real *b) {
    Panel panel = {
        b, {0, 0}, product.b.ld, TILE_COLUMNS, tile.columns, HAS(product, B_ALONG_K), HAS(product, B_CONJUGATED),
    };
    return opened(product, panel, tile.column, tile.first_k);
}

#if PTX_ARCHITECTURE >= 80
// Copies 8 or 16 bytes to local memory, or writes as many zeros without reading.
#define START_COPY(to, from, bytes, cache, exists)                                                            \
    asm volatile("cp.async." cache ".shared.global.L2::128B [%0], [%1], " #bytes ", %2;"                      \
                 :                                                                                            \
                 : "r"((uint)(size_t)(to)), "l"((ulong)(from)), "r"((exists) ? bytes : 0)                     \
                 : "memory")

INLINE void end_stage(void) { asm volatile("cp.async.commit_group;" ::: "memory"); }

#define WAIT_FOR_ALL_BUT(stages) asm volatile("cp.async.wait_group %0;" ::"n"(stages) : "memory")
#endif

// Whether the element this far from the item's first exists, in a slab of the given depth.
INLINE bool is_in_panel(Panel panel, Spot step, int depth) {
    return step.outer < panel.extent - panel.own.outer && step.depth < depth - panel.own.depth;
}

// The kernel's own layout: where an item's sums lie, from its first. Rows come in whole packs.
INLINE int row_step(int row);
INLINE int column_step(int column);

// An item reads this many elements of C before it writes any, so that the reads overlap.
#define READ_AT_ONCE (PARTS == 1 ? 32 : 8 * PACK_ELEMENTS)
#define COLUMNS_AT_ONCE (ROWS * COLUMNS < READ_AT_ONCE ? COLUMNS : READ_AT_ONCE / ROWS)

// The rows of a column that are written, and its diagonal's, counted from the item's first.
typedef struct {
    int begin, end, diagonal;
} Span;

INLINE Span span_of(Product product, Tile tile, int row, int column, const bool may_be_cut) {
    Span span = {0, column < tile.columns ? tile.rows - row : 0, column - row - tile_below(tile)};
    if (may_be_cut && HAS(product, LOWER)) span.begin = span.diagonal;
    if (may_be_cut && HAS(product, UPPER)) span.end = min(span.end, span.diagonal + 1);
    return span;
}

INLINE bool is_in_span(Span span, int row) { return row >= span.begin & row < span.end; }

// A tile that the diagonal cuts is never updated in packs.
INLINE void update_in_runs(Product product, Tile tile, global Real *first, int row, int column,
                           Scalar sums[COLUMNS][ROWS], const bool in_packs) {
    const int run = in_packs ? PACK_ELEMENTS : 1;
    UNROLL for (int left = 0; left < COLUMNS; left += COLUMNS_AT_ONCE) {
        ScalarPack values[COLUMNS_AT_ONCE][ROWS / PACK_ELEMENTS];
        UNROLL for (int j = left; j < left + COLUMNS_AT_ONCE; j++) {
            Span span = span_of(product, tile, row, column + column_step(j), !in_packs);
            if (!HAS(product, READS_C)) span.end = 0;
            UNROLL for (int i = 0; i < ROWS; i += run) {
                const global Real *from = first + (row_step(i) + column_step(j) * product.c.ld) * PARTS;
                ScalarPack *pack = &values[j - left][i / PACK_ELEMENTS];
                bool is_read = is_in_span(span, row_step(i));
                if (in_packs) pack->whole = is_read ? *(const global PackVector *)from : 0;
                else pack->elements[i % PACK_ELEMENTS] = is_read ? load(from) : ZERO;
            }
        }
#if USE_PTX
        // Or the assembler would put off each read until its use.
        warp_barrier();
#endif
        UNROLL for (int j = left; j < left + COLUMNS_AT_ONCE; j++) {
            Span span = span_of(product, tile, row, column + column_step(j), !in_packs);
            UNROLL for (int i = 0; i < ROWS; i += run) {
                global Real *to = first + (row_step(i) + column_step(j) * product.c.ld) * PARTS;
                ScalarPack *pack = &values[j - left][i / PACK_ELEMENTS];
                UNROLL for (int at = i; at < i + run; at++) {
                    Scalar *value = &pack->elements[at % PACK_ELEMENTS];
                    *value = updated(product, sums[j][at], *value, !in_packs && row_step(i) == span.diagonal);
                }
                if (!is_in_span(span, row_step(i))) continue;
                if (in_packs) *(global PackVector *)to = pack->whole;
                else store(to, pack->elements[i % PACK_ELEMENTS]);
            }
        }
    }
}

// The item's first sum is for `row` and `column` of the tile.
INLINE void update_tile(Product product, Tile tile, Meeting meeting, global Real *c, int row, int column,
                        Scalar sums[COLUMNS][ROWS]) {
#if JOINS
    meeting.whole = tile.number, meeting.part = tile.slice, meeting.count = product.slices;
    if (!join(meeting, own_team(0, false), (Scalar *)sums)) return;
#endif
    global Real *first = c + (tile.row + row + (tile.column + column) * product.c.ld) * PARTS;
    bool is_cut = (HAS(product, LOWER) || HAS(product, UPPER)) && tile_below(tile) > -TILE_ROWS &&
                  tile_below(tile) < TILE_COLUMNS;
    if (HAS(product, C_IN_PACKS) && !is_cut) update_in_runs(product, tile, first, row, column, sums, true);
    else update_in_runs(product, tile, first, row, column, sums, false);
}
