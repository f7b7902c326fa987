// Reduces one or two vectors in an order that depends on their length alone.
//
// ITEMS_PER_LEAF work-items share a leaf. Each loads one pack of every row, so a row is one
// coalesced access, and accumulates it into its own lanes. The work-items' partial results then
// fold pairwise by neighbours: within a group, and then GROUP groups at a time.
//
// The file before this one defines INPUTS (1 or 2), the types Lanes and Partial, and
//   start_lanes()                     lanes that have seen nothing
//   accumulate(lanes, x, y, element)  adds packs; `element` counts from the work-item's first
//   fold_lanes(lanes, first)          `first` is the index of the work-item's first element
//   nothing()                         the identity of combine
//   combine(left, right)
//   store_result(partial, result)

#define ROW_ELEMENTS (ITEMS_PER_LEAF * PACK_ELEMENTS)
#define LEAF_ELEMENTS (ROWS_PER_LEAF * ROW_ELEMENTS)
// Rows whose loads are in flight together.
#define BATCH 8
#define STRIDED_BATCH (4 / INPUTS)

// Zeros stand for the elements past the end.
INLINE Pack gather_pack(const global char *vector, long pitch, long first, long count) {
    Pack pack;
    UNROLL for (int k = 0; k < PACK_REALS; k++) {
        long element = first + k / PARTS;
        pack.reals[k] = element < count ? ((const global Real *)(vector + element * pitch))[k % PARTS] : 0;
    }
    return pack;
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

// Carries a group's partial up the tree: of each GROUP siblings, the last to arrive folds them.
INLINE void climb(Partial partial, local Partial *shared, local uint *arrived, global Partial *level,
                  global uint *counters, global char *result) {
    uint item = get_local_id(0), node = get_group_id(0), nodes = get_num_groups(0);
    while (nodes > 1) {
        uint parent = node / GROUP, siblings = min((uint)GROUP, nodes - parent * GROUP);
        if (item == 0) {
            level[node] = partial;
            device_fence();
            *arrived = atomic_inc(counters + parent) + 1;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (*arrived != siblings) return;
        device_fence();
        if (item == 0) counters[parent] = 0;
        Words sibling = {nothing()};
        if (item < siblings) {
            volatile global uint *words = (volatile global uint *)(level + parent * GROUP + item);
            UNROLL for (int k = 0; k < PARTIAL_WORDS; k++) sibling.words[k] = words[k];
        }
        partial = fold_group(sibling.partial, shared);
        level += nodes;
        nodes = (nodes + GROUP - 1) / GROUP;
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

// Reduces elements `first` to `first + count`, which start at x and y. Leaves a partial for each
// group, unless it `finishes`: that needs a single group, or PTX and zeroed counters.
KERNEL reduce_leaves(BUFFER(x), long x_pitch, BUFFER(y), long y_pitch, long first, long count, BUFFER(partials),
                     BUFFER(counters), long finishes, BUFFER(result)) {
    local Partial shared[SHARED_PARTIALS];
    const global char *x = POINTER(char, x), *y = POINTER(char, y);
    long item = get_group_id(0) * (long)GROUP + get_local_id(0);
    long leaf_start = item / ITEMS_PER_LEAF * LEAF_ELEMENTS;
    long own_start = leaf_start + item % ITEMS_PER_LEAF * PACK_ELEMENTS;
    int leaf_elements = clamp(count - leaf_start, 0L, (long)LEAF_ELEMENTS);

    Lanes lanes = start_lanes();
    int done = 0;
    const long element_bytes = sizeof(Real) * PARTS;
    if (x_pitch == element_bytes && y_pitch == element_bytes && (x_offset | y_offset) % sizeof(Pack) == 0) {
        const global char *own_x = x + own_start * element_bytes, *own_y = y + own_start * element_bytes;
        for (; done + BATCH * ROW_ELEMENTS <= leaf_elements; done += BATCH * ROW_ELEMENTS) {
            Pack xs[BATCH], ys[BATCH];
            UNROLL for (int row = 0; row < BATCH; row++) {
                xs[row] = load_pack(own_x + (done + row * ROW_ELEMENTS) * element_bytes);
                ys[row] = INPUTS == 2 ? load_pack(own_y + (done + row * ROW_ELEMENTS) * element_bytes) : xs[row];
            }
            UNROLL for (int row = 0; row < BATCH; row++) accumulate(&lanes, xs[row], ys[row], done + row * ROW_ELEMENTS);
        }
    }
    for (; done < leaf_elements; done += STRIDED_BATCH * ROW_ELEMENTS) {
        Pack xs[STRIDED_BATCH], ys[STRIDED_BATCH];
        UNROLL for (int row = 0; row < STRIDED_BATCH; row++) {
            long element = own_start + done + row * ROW_ELEMENTS;
            xs[row] = gather_pack(x, x_pitch, element, count);
            ys[row] = INPUTS == 2 ? gather_pack(y, y_pitch, element, count) : xs[row];
        }
        UNROLL for (int row = 0; row < STRIDED_BATCH; row++) accumulate(&lanes, xs[row], ys[row], done + row * ROW_ELEMENTS);
    }

    Partial partial = fold_group(fold_lanes(lanes, first + own_start), shared);
#if USE_PTX
    local uint arrived;
    if (finishes) {
        climb(partial, shared, &arrived, POINTER(Partial, partials), POINTER(uint, counters), POINTER(char, result));
        return;
    }
#endif
    if (get_local_id(0) == 0) {
        if (finishes) store_result(partial, POINTER(char, result));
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
