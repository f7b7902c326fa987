// What a reduction accumulates: a SUM, PRODUCT, TRUTH, EXTREME or WINNER (argmin and argmax).
// SEEKS_MAX is a constant, or the name of the kernels' argument.

// The loop's operands. The last three count a tile's first layer, row and column.
enum { OUT, IN, INDEX, LAYER, ROW, COLUMN };
// The bits of `finish`.
enum { IS_LAST = 1, DIVIDES = 2, TO_HALF = 4 };

typedef struct {
    // A slot's number divided by `tile` is (number * reciprocal) >> 20.
    long len, tile, reciprocal, out_stride, in_stride, weight;
} Side;

#ifdef WINNER
typedef struct {
    Value value;
    long index;
} Partial;
#elif defined(EXTREME)
typedef Value Partial;
#elif defined(TRUTH)
typedef uchar Partial;
#else
typedef Total Partial;
#endif

#if HAS_INDICES
typedef Partial Item;
#else
typedef Stored Item;
#endif

typedef union {
    UNIT(PACK_BYTES) unit;
    Item lanes[LANES];
} Pack;

INLINE Partial lift(Item item) {
#if HAS_INDICES
    return item;
#elif defined(WINNER)
    Partial partial = {value_of(item), LONG_MAX};
    return partial;
#elif defined(TRUTH)
    return !equals(value_of(item), 0);
#else
    return value_of(item);
#endif
}

INLINE Partial combine(Partial left, Partial right, bool seeks_max) {
#if defined(WINNER)
    bool ties = left.value == right.value || (left.value != left.value && right.value != right.value);
    bool right_wins = ties ? right.index < left.index : displaces(right.value, left.value, seeks_max);
    Partial winner = {right_wins ? right.value : left.value, right_wins ? right.index : left.index};
    return winner;
#elif defined(EXTREME)
    return displaces(right, left, seeks_max) ? right : left;
#elif defined(TRUTH)
    return seeks_max ? left | right : left & right;
#elif defined(SUM)
    return left + right;
#elif KIND == COMPLEX
    return times(left, right);
#else
    return left * right;
#endif
}

INLINE void store(global char *out, Partial partial, long finish, long items) {
#if defined(WINNER)
    if (finish & IS_LAST) {
        *(global long *)out = partial.index;
        return;
    }
#elif defined(SUM) && KIND == COMPLEX
    if (finish & DIVIDES) partial /= (Part)items;
#elif defined(SUM)
    if (finish & DIVIDES) partial /= (Total)items;
#endif
#if KIND == FLOAT && ITEM_BYTES <= 4 && !defined(WINNER) && !defined(TRUTH)
    if (finish & TO_HALF) {
        *(global ushort *)out = to_half(partial);
        return;
    }
#endif
    *(global Partial *)out = partial;
}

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

// An item that changes no result. It stands for those past the edges.
INLINE Item neutral_item(long bits) {
    union { long words[2]; Item item; } neutral = {{bits, HAS_INDICES ? LONG_MAX : 0}};
    return neutral.item;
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
    UNROLL for (int live = BATCH / 2; live > 0; live /= 2) {
        UNROLL for (int b = 0; b < live; b++) tree[b] = combine(tree[b], tree[b + live], seeks_max);
    }
    *running = combine(*running, tree[0], seeks_max);
}

INLINE Partial partial_of(Running running, bool has_items, long first_index, long step_weight) { return running; }
#endif

#define REDUCE_ARGUMENTS                                                                                          \
    Loop loop, BUFFER(out), BUFFER(in), long index_base, long layer_base, long row_base, long column_base,        \
        Side layers, Side rows, Side columns, long steps, long loads_packs, long neutral_bits, long seeks_max,    \
        long finish, long items
