// What a reduction accumulates: a SUM, PRODUCT, TRUTH, EXTREME or WINNER (argmin and argmax).

// The bits of `finish`.
enum { IS_LAST = 1, DIVIDES = 2, TO_HALF = 4 };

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

// Pairwise, overwriting the batch.
INLINE Partial combine_batch(Partial *batch, bool seeks_max) {
    UNROLL for (int live = BATCH / 2; live > 0; live /= 2) {
        UNROLL for (int b = 0; b < BATCH / 2; b++) if (b < live) batch[b] = combine(batch[b], batch[b + live], seeks_max);
    }
    return batch[0];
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

// An item that changes no result. It stands for those past the edges.
INLINE Item neutral_item(long bits) {
    union { long words[2]; Item item; } neutral = {{bits, HAS_INDICES ? LONG_MAX : 0}};
    return neutral.item;
}

// Combines the partials of work-items whose numbers differ in the bits from `near` up to `far`, both powers
// of two. The result is in the first of them. Every work-item must call it.
INLINE Partial fold_team(Partial partial, uint near, uint far, local Partial *shared, bool seeks_max) {
    uint item = get_local_id(0), distance = near;
#if USE_PTX
    for (; distance < min(far, (uint)WARP); distance *= 2) {
        union { Partial partial; uint words[(sizeof(Partial) + 3) / 4]; } other = {partial};
        UNROLL for (int k = 0; k < (sizeof(Partial) + 3) / 4; k++) other.words[k] = exchange_xor(other.words[k], distance);
        partial = combine(partial, other.partial, seeks_max);
    }
#endif
    for (; distance < far; distance *= 2) {
        shared[item] = partial;
        barrier(CLK_LOCAL_MEM_FENCE);
        partial = combine(partial, shared[item ^ distance], seeks_max);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return partial;
}
