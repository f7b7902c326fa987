// Reduces one or two vectors in an order that depends on their length alone.
//
// A work-item takes a column of a leaf, so a row is one coalesced access, and accumulates it into its own
// lanes. The column is a pack wide, or in a short vector one element, which gives more work-items fewer loads
// to wait for. The work-items' partial results then fold pairwise by neighbours: within a group, and then
// level by level among the groups.
//
// An earlier file defines INPUTS (1 or 2), the types Lanes and Partial, and
//   start_lanes()                     lanes that have seen nothing
//   accumulate(lanes, x, y, element)  adds packs; `element` counts from the work-item's first
//   fold_lanes(lanes, first)          `first` is the index of the work-item's first element
//   nothing()                         the identity of combine
//   combine(left, right)
//   store_result(partial, result)

#define ROW_ELEMENTS (PACKS_PER_ROW * PACK_ELEMENTS)
#define LEAF_ELEMENTS (ROWS_PER_LEAF * ROW_ELEMENTS)
#define ELEMENT_BYTES ((long)sizeof(Real) * PARTS)
#define MOST_ROWS (BATCH * PACK_ELEMENTS)
// A bound that is constant only after inlining would be unrolled in part, and leave the batch in slow memory.
#define EACH_ROW UNROLL for (int b = 0; b < MOST_ROWS; b++) if (b < batch)

// How a work-item loads a row of its column. PACKS need dense and aligned vectors.
enum { ELEMENTS, GATHERED_PACKS, PACKS };

INLINE int width_of(const int loads) { return loads == ELEMENTS ? 1 : PACK_ELEMENTS; }

// Zeros stand for the elements beyond `count`.
INLINE Pack gather_pack(const global char *from, long pitch, int count) {
    Pack pack;
    UNROLL for (int k = 0; k < PACK_REALS; k++) {
        pack.reals[k] = k / PARTS < count ? ((const global Real *)(from + k / PARTS * pitch))[k % PARTS] : 0;
    }
    return pack;
}

INLINE Pack load_row(const global char *from, long pitch, bool exists, const int loads) {
    Pack pack = {{0}};
    if (exists) pack = loads == PACKS ? load_pack(from) : gather_pack(from, pitch, width_of(loads));
    return pack;
}

// The loads of BATCH packs' worth of each vector are in flight together.
INLINE Partial reduce_column(const global char *x, long x_pitch, const global char *y, long y_pitch, long first,
                             long count, const int loads) {
    const int width = width_of(loads), columns = ROW_ELEMENTS / width, batch = MOST_ROWS / width;
    ulong item = get_group_id(0) * (ulong)GROUP + get_local_id(0);
    long start = item / columns * LEAF_ELEMENTS + item % columns * width;
    int left = clamp(count - start, 0L, (long)LEAF_ELEMENTS), rows = (left + ROW_ELEMENTS - width) / ROW_ELEMENTS;
    long x_step = ROW_ELEMENTS * x_pitch, y_step = ROW_ELEMENTS * y_pitch;
    x += start * x_pitch;
    y += start * y_pitch;

    Lanes lanes = start_lanes();
    for (int done = 0; done < rows; done += batch) {
        Pack xs[MOST_ROWS], ys[MOST_ROWS];
        EACH_ROW {
            xs[b] = load_row(x + (done + b) * x_step, x_pitch, b < rows - done, loads);
            ys[b] = INPUTS == 2 ? load_row(y + (done + b) * y_step, y_pitch, b < rows - done, loads) : xs[b];
        }
        issue_loads();
        EACH_ROW accumulate(&lanes, xs[b], ys[b], (done + b) * ROW_ELEMENTS);
    }
    int ragged = left - rows * ROW_ELEMENTS;
    if (width > 1 && ragged > 0) {
        Pack last_x = gather_pack(x + rows * x_step, x_pitch, ragged);
        Pack last_y = gather_pack(y + rows * y_step, y_pitch, ragged);
        accumulate(&lanes, last_x, last_y, rows * ROW_ELEMENTS);
    }
    return fold_lanes(lanes, first + start);
}

#if USE_PTX
#define SHARED_PARTIALS (GROUP / WARP)
#define PARTIAL_WORDS (sizeof(Partial) / sizeof(uint))

typedef union {
    Partial partial;
    uint words[PARTIAL_WORDS];
} Words;

// The result is in lane 0.
INLINE Partial fold_warp(Partial partial, uint lanes) {
    UNROLL for (uint distance = 1; distance < lanes; distance *= 2) {
        Words other = {partial};
        UNROLL for (int k = 0; k < PARTIAL_WORDS; k++) other.words[k] = exchange_xor(other.words[k], distance);
        partial = combine(partial, other.partial);
    }
    return partial;
}

// The result is in work-item 0.
INLINE Partial fold_group(Partial partial, local Partial *shared) {
    uint item = get_local_id(0);
    partial = fold_warp(partial, WARP);
    if (item % WARP == 0) shared[item / WARP] = partial;
    barrier(CLK_LOCAL_MEM_FENCE);
    return item < WARP ? fold_warp(shared[item % SHARED_PARTIALS], SHARED_PARTIALS) : partial;
}

// Each level costs a fence and two waits for memory, so a work-item takes several siblings.
#define OWN_SIBLINGS 4
#define FAN_IN (GROUP * OWN_SIBLINGS)

// Carries a group's partial up the tree: of each FAN_IN siblings, the last to arrive folds them.
INLINE void climb(Partial partial, local Partial *shared, local uint *arrived, global Partial *level,
                  global uint *counters, global char *result) {
    uint item = get_local_id(0), node = get_group_id(0), nodes = get_num_groups(0);
    while (nodes > 1) {
        uint parent = node / FAN_IN, siblings = min((uint)FAN_IN, nodes - parent * FAN_IN);
        if (item == 0) level[node] = partial;
        if (!is_last_group(counters + parent, siblings, arrived)) return;
        Partial own[OWN_SIBLINGS];
        UNROLL for (int k = 0; k < OWN_SIBLINGS; k++) {
            own[k] = nothing();
            if (item * OWN_SIBLINGS + k < siblings) own[k] = level[parent * FAN_IN + item * OWN_SIBLINGS + k];
        }
        partial = fold_group(combine(combine(own[0], own[1]), combine(own[2], own[3])), shared);
        level += nodes;
        nodes = (nodes + FAN_IN - 1) / FAN_IN;
        counters += nodes;
        node = parent;
    }
    if (item == 0) store_result(partial, result);
}
#else
#define SHARED_PARTIALS GROUP

// The result is in work-item 0.
INLINE Partial fold_group(Partial partial, local Partial *shared) {
    uint item = get_local_id(0);
    for (uint distance = 1; distance < GROUP; distance *= 2) {
        if (item % (2 * distance) == distance) shared[item] = partial;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item % (2 * distance) == 0) partial = combine(partial, shared[item + distance]);
    }
    return partial;
}
#endif

// Elements `first` to `first + count`, which start at x and y.
typedef struct {
    long x_pitch, y_pitch, first, count, loads, finishes;
} Piece;

// Leaves a partial for each group, unless it `finishes`: that needs a single group, or PTX and zeroed counters.
KERNEL reduce_leaves(Piece piece, BUFFER(x), BUFFER(y), BUFFER(partials), BUFFER(counters), BUFFER(result)) {
    local Partial shared[SHARED_PARTIALS];
    const global char *x = POINTER(char, x), *y = INPUTS == 2 ? POINTER(char, y) : x;
    Partial partial;
    if (piece.loads == PACKS) {
        partial = reduce_column(x, ELEMENT_BYTES, y, ELEMENT_BYTES, piece.first, piece.count, PACKS);
    } else if (piece.loads == ELEMENTS || PACK_ELEMENTS == 1) {
        partial = reduce_column(x, piece.x_pitch, y, piece.y_pitch, piece.first, piece.count, ELEMENTS);
    } else {
        partial = reduce_column(x, piece.x_pitch, y, piece.y_pitch, piece.first, piece.count, GATHERED_PACKS);
    }
    partial = fold_group(partial, shared);
#if USE_PTX
    local uint arrived;
    if (piece.finishes) {
        climb(partial, shared, &arrived, POINTER(Partial, partials), POINTER(uint, counters), POINTER(char, result));
        return;
    }
#endif
    if (get_local_id(0) == 0) {
        if (piece.finishes) store_result(partial, POINTER(char, result));
        else POINTER(Partial, partials)[get_group_id(0)] = partial;
    }
}

// One level of the tree. A launch of a single group stores the result.
KERNEL fold_partials(BUFFER(partials), long count, BUFFER(next), BUFFER(result)) {
    local Partial shared[SHARED_PARTIALS];
    Partial partial = nothing();
    if (get_global_id(0) < count) partial = POINTER(Partial, partials)[get_global_id(0)];
    partial = fold_group(partial, shared);
    if (get_local_id(0) == 0) {
        if (get_num_groups(0) == 1) store_result(partial, POINTER(char, result));
        else POINTER(Partial, next)[get_group_id(0)] = partial;
    }
}
