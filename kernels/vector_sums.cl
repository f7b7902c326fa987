// DOT, ASUM or NRM2 for leaf_tree.cl, accumulated in the real type Sum. The native back end does
// the same operations in the same order.

#if defined(DOT)
#define INPUTS 2
#define LANE_SUMS 1
#define SUMS PARTS
#elif defined(ASUM)
#define INPUTS 1
#define LANE_SUMS 1
#define SUMS 1
#else
// A second pass would cost a launch, so the squares are summed at three scales at once.
#define INPUTS 1
#define LANE_SUMS 3
#define SUMS 3
enum { PLAIN, SCALED_UP, SCALED_DOWN };
#define NORM_SCALE as_real((Bits)NORM_SCALE_BITS)
// A power of two's reciprocal mirrors its exponent about that of 1.
#define INVERSE_NORM_SCALE as_real(2 * as_bits((Real)1) - (Bits)NORM_SCALE_BITS)
#endif

typedef struct {
    Sum sums[PACK_REALS][LANE_SUMS];
} Lanes;

typedef struct {
    Sum sums[SUMS];
} Partial;

INLINE Lanes start_lanes(void) {
    Lanes lanes = {{{0}}};
    return lanes;
}

INLINE Partial nothing(void) {
    Partial partial = {{0}};
    return partial;
}

INLINE void accumulate(Lanes *lanes, Pack x, Pack y, int element) {
    UNROLL for (int k = 0; k < PACK_REALS; k++) {
        Sum *sums = lanes->sums[k];
#if defined(DOT) && PARTS == 2
        Real x_imaginary = k % 2 == CONJUGATE_X ? -x.reals[k | 1] : x.reals[k | 1];
        sums[0] = fma(x_imaginary, y.reals[k ^ 1], fma(x.reals[k & ~1], y.reals[k], sums[0]));
#elif defined(DOT)
        sums[0] = fma((Sum)x.reals[k], (Sum)y.reals[k], sums[0]);
#elif defined(ASUM)
        sums[0] += fabs(x.reals[k]);
#else
        Real up = x.reals[k] * NORM_SCALE, down = x.reals[k] * INVERSE_NORM_SCALE;
        sums[PLAIN] = fma(x.reals[k], x.reals[k], sums[PLAIN]);
        sums[SCALED_UP] = fma(up, up, sums[SCALED_UP]);
        sums[SCALED_DOWN] = fma(down, down, sums[SCALED_DOWN]);
#endif
    }
}

INLINE Partial combine(Partial left, Partial right) {
    UNROLL for (int k = 0; k < SUMS; k++) left.sums[k] += right.sums[k];
    return left;
}

INLINE Partial fold_lanes(Lanes lanes, long first) {
    // A complex dot's partial spans two lanes; any other's is one lane's sums.
    enum { LANES_EACH = SUMS / LANE_SUMS, COUNT = PACK_REALS / LANES_EACH };
    Partial partials[COUNT];
    UNROLL for (int p = 0; p < COUNT; p++) {
        UNROLL for (int k = 0; k < SUMS; k++) partials[p].sums[k] = lanes.sums[p * LANES_EACH + k / LANE_SUMS][k % LANE_SUMS];
    }
    UNROLL for (int distance = 1; distance < COUNT; distance *= 2) {
        UNROLL for (int p = 0; p < COUNT; p += 2 * distance) partials[p] = combine(partials[p], partials[p + distance]);
    }
    return partials[0];
}

INLINE void store_result(Partial partial, global char *result) {
    global Sum *out = (global Sum *)result;
#ifdef NRM2
    Real plain = partial.sums[PLAIN];
    if (isinf(plain)) *out = sqrt(partial.sums[SCALED_DOWN]) * NORM_SCALE;
    else if (plain < as_real((Bits)TINY_SQUARES_BITS)) *out = sqrt(partial.sums[SCALED_UP]) * INVERSE_NORM_SCALE;
    else *out = sqrt(plain);
#else
    // Adding zero turns -0 into +0.
    UNROLL for (int k = 0; k < SUMS; k++) out[k] = partial.sums[k] + 0;
#endif
}
