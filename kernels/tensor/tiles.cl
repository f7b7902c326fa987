// What the kernels that reduce one axis, tile by tile, have in common. SEEKS_MAX is a constant, or the
// name of their argument.

// The loop's operands. The last three count a tile's first layer, row and column.
enum { OUT, IN, INDEX, LAYER, ROW, COLUMN };

typedef struct {
    // A slot's number divided by `tile` is (number * reciprocal) >> 20.
    long len, tile, reciprocal, out_stride, in_stride, weight;
} Side;

INLINE uint over(uint number, const Side *side) { return number * (uint)side->reciprocal >> 20; }

typedef union {
    UNIT(PACK_BYTES) unit;
    Item lanes[LANES];
} Pack;

// An item whose whole cache line will be wanted, by this warp or its neighbour.
INLINE Item load_with_line(const global char *from) {
#if PTX_ARCHITECTURE >= 75 && (ITEM_BYTES == 4 || ITEM_BYTES == 8)
    union { uint word; ulong words; Item item; } loaded;
#if ITEM_BYTES == 4
    asm volatile("ld.global.nc.L2::128B.b32 %0, [%1];" : "=r"(loaded.word) : "l"(from));
#else
    asm volatile("ld.global.nc.L2::128B.b64 %0, [%1];" : "=l"(loaded.words) : "l"(from));
#endif
    return loaded.item;
#else
    return *(const global Item *)from;
#endif
}

// One lane's result so far. It takes batches of items whose indices rise.
#if defined(WINNER) && !HAS_INDICES
typedef struct {
    Value value;
    int step;
} Running;

INLINE Running start_running(Item neutral) {
    Running running = {value_of(neutral), 0};
    return running;
}

INLINE void advance(Running *running, const Pack *batch, int lane, int step, bool seeks_max) {
    UNROLL for (int b = 0; b < BATCH; b++) {
        Value value = value_of(batch[b].lanes[lane]);
        bool wins = !(seeks_max ? value <= running->value : value >= running->value) && running->value == running->value;
        running->value = wins ? value : running->value;
        running->step = wins ? step + b : running->step;
    }
}

INLINE Partial partial_of(Running running, bool has_items, long first_index, long step_weight) {
    Partial partial = {running.value, has_items ? first_index + running.step * step_weight : LONG_MAX};
    return partial;
}
#else
typedef Partial Running;

INLINE Running start_running(Item neutral) { return lift(neutral); }

INLINE void advance(Running *running, const Pack *batch, int lane, int step, bool seeks_max) {
    Partial tree[BATCH];
    UNROLL for (int b = 0; b < BATCH; b++) tree[b] = lift(batch[b].lanes[lane]);
    *running = combine(*running, combine_batch(tree, seeks_max), seeks_max);
}

INLINE Partial partial_of(Running running, bool has_items, long first_index, long step_weight) { return running; }
#endif

#define REDUCE_ARGUMENTS                                                                                          \
    Loop loop, BUFFER(out), BUFFER(in), long index_base, long layer_base, long row_base, long column_base,        \
        Side layers, Side rows, Side columns, long steps, long loads_packs, long neutral_bits, long seeks_max,    \
        long finish, long items
