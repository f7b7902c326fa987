// iamax for leaf_tree.cl. The zeros past the end lose every tie, by their index.

#define INPUTS 1

typedef struct {
    Bits key;
    int element;
} Lanes;

typedef struct {
    ulong key;
    long index;
} Partial;

INLINE Lanes start_lanes(void) {
    Lanes lanes = {0, 0};
    return lanes;
}

INLINE Partial nothing(void) {
    Partial partial = {0, LONG_MAX};
    return partial;
}

INLINE void accumulate(Lanes *lanes, Pack x, Pack unused, int element) {
    UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) {
        Bits key = key_of(x.reals + k * PARTS);
        lanes->element = key > lanes->key ? element + k : lanes->element;
        lanes->key = max(key, lanes->key);
    }
}

INLINE Partial fold_lanes(Lanes lanes, long first) {
    Partial partial = {lanes.key, first + lanes.element};
    return partial;
}

INLINE Partial combine(Partial left, Partial right) {
    bool right_wins = right.key > left.key || (right.key == left.key && right.index < left.index);
    Partial winner = {right_wins ? right.key : left.key, right_wins ? right.index : left.index};
    return winner;
}

INLINE void store_result(Partial partial, global char *result) { *(global long *)result = partial.index; }
