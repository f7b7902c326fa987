// iamax for leaf_tree.cl. Magnitudes become unsigned keys, so one comparison ranks them, NaNs
// included. The zeros past the end lose every tie, by their index.

#define INPUTS 1
#define INFINITY_BITS as_bits((Real)INFINITY)

// Every NaN gets the same key, just above infinity's.
INLINE Bits magnitude_bits(Real value) { return min(as_bits(value) & ((Bits)-1 >> 1), INFINITY_BITS + 1); }

INLINE Bits key_of(const Real *parts) {
#if PARTS == 1
    return magnitude_bits(parts[0]);
#else
    Real re = fabs(parts[0]), im = fabs(parts[1]), sum = re + im;
    // On overflow: halve, then double in the exponent field, which has room to spare in the sign bit.
    Bits overflowed = magnitude_bits(re * (Real)0.5f + im * (Real)0.5f) + ((Bits)1 << MANTISSA_BITS);
    return sum < (Real)INFINITY ? as_bits(sum) : overflowed;
#endif
}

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
