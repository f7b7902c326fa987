// The roots of a secular equation, 1 + sum of weight / gap(pole, root) = 0, where the weights add up to at most 1.
//
// A root is held as the nearer of the poles on either side, and its gap from that. Its gap from any pole is then
// accurate in every digit, however close the two are.

#define EPSILON power_of_two(-MANTISSA_BITS)
// Poles are multiples of this, and weights are zero or at least its square. So nothing overflows or underflows.
#define GRAIN (EPSILON / 8)
#define LEAST_OFFSET (GRAIN * GRAIN * GRAIN * GRAIN / 16)
// After this many steps, every other one halves the range of the root's bits. So the search always ends.
#define BOLD_STEPS 32
#define MOST_STEPS (BOLD_STEPS + 16 * (int)sizeof(Real))

#if ROLLED
#define MANY_AT_ONCE ROLL
#else
#define MANY_AT_ONCE _Pragma("unroll 8")
#endif

typedef struct {
    const global Real *poles, *weights;
    int begin, end, is_svd;
} Equation;

typedef struct {
    Real origin, offset;
} Root;

// Singular values are compared by their squares.
INLINE Real gap(bool is_svd, Real a, Real b) { return (a - b) * (is_svd ? a + b : 1); }

// The function, mirrored so that it rises from the origin. Two poles, at the ends of the root's interval and with
// the weights `behind` and `ahead`, would give it the same slope.
typedef struct {
    Real value, magnitude, behind, ahead;
} Sample;

INLINE Sample sample_at(Equation equation, Real origin, Real direction, Real width, Real x) {
    Sample sample = {direction, 1, 0, 0};
    MANY_AT_ONCE for (int j = equation.begin; j < equation.end; j++) {
        Real weight = equation.weights[j], pole = direction * gap(equation.is_svd, equation.poles[j], origin);
        Real inverse = normal_reciprocal(weight > 0 ? pole - x : 1), term = weight * inverse;
        Real ratio = (pole > 0 ? width - x : x) * inverse, moved = weight * ratio * ratio;
        sample.value += term, sample.magnitude += fabs(term);
        sample.behind += pole > 0 ? 0 : moved, sample.ahead += pole > 0 ? moved : 0;
    }
    return sample;
}

// The root of the function that has only those two poles and a constant.
INLINE Real estimate_from(Sample sample, Real width, Real x) {
    Real level = sample.value + sample.behind / x - sample.ahead / (width - x);
    Real linear = fma(level, width, sample.ahead + sample.behind);
    Real skew = fma(level, width, sample.ahead - sample.behind);
    Real root = sqrt(fma(skew, skew, 4 * sample.behind * sample.ahead));
    return linear > 0 ? 2 * sample.behind * width / (linear + root) : (linear - root) / (2 * level);
}

// The root just above a pole that has weight.
INLINE Root root_above(Equation equation, Real pole) {
    Real next = INFINITY, total = 0;
    MANY_AT_ONCE for (int j = equation.begin; j < equation.end; j++) {
        Real weight = equation.weights[j], other = equation.poles[j];
        next = weight > 0 && other > pole ? min(next, other) : next;
        total += weight;
    }
    // The last root is within the total weight of its pole.
    Real width = next < INFINITY ? gap(equation.is_svd, next, pole) : 2 * total;
    Real origin = pole, direction = 1, x = width / 2, low = LEAST_OFFSET, high = x;
    ROLL for (int step = 0; step < MOST_STEPS; step++) {
        Sample sample = sample_at(equation, origin, direction, width, x);
        if (step == 0 && sample.value < 0 && next < INFINITY) {
            Sample mirrored = {-sample.value, sample.magnitude, sample.ahead, sample.behind};
            origin = next, direction = -1, sample = mirrored;
        }
        Real error = fabs(sample.value) / (EPSILON * sample.magnitude);
        low = sample.value < 0 ? x : low, high = sample.value < 0 ? high : x;
        if (error < 1 || as_bits(high) - as_bits(low) <= 1) break;
        Real estimate = estimate_from(sample, width, x);
        bool is_inside = estimate > low && estimate < high;
        // Rounding may keep the error from getting any smaller.
        if (error < 8) {
            x = is_inside ? estimate : x;
            break;
        }
        x = is_inside && (step < BOLD_STEPS || step % 2) ? estimate : as_real((as_bits(low) + as_bits(high)) / 2);
    }
    Root root = {origin, direction * x};
    return root;
}
