// gels multiplies A, and B, by a power of two if its largest finite element is within the type's precision of either
// limit. Going down flushes small elements, so it goes no further than it must. Follows scaling.cl.
// In a pair of exponents or of shifts, x is A's and y is B's.

#define LEAST_IN_RANGE (MANTISSA_BITS + 1)
#define MOST_IN_RANGE (2 * EXPONENT_BIAS - LEAST_IN_RANGE)
#define SHIFT_UP (2 * MANTISSA_BITS)

// Exponents are biased, as they are stored.
INLINE uint larger_exponent(uint exponent, Scalar element) {
    Bits magnitude = larger_magnitude(0, element);
    return magnitude < INFINITY_BITS ? max(exponent, (uint)(magnitude >> MANTISSA_BITS)) : exponent;
}

INLINE int shift_for(int exponent) { return exponent < LEAST_IN_RANGE ? SHIFT_UP : min(MOST_IN_RANGE - exponent, 0); }

INLINE int2 shifts_for(uint2 exponents) { return (int2)(shift_for(exponents.x), shift_for(exponents.y)); }

INLINE bool shifts_any(int2 shifts) { return shifts.x != 0 || shifts.y != 0; }

// For an element of A or of B. Once the system is solved, the upper ones are R's or X's, and the lower ones are the
// reflectors' or the residual's.
INLINE Real rescaling_of(int2 shifts, bool is_solved, bool is_side, bool is_upper) {
    if (!is_solved) return power_of_two(is_side ? shifts.y : shifts.x);
    int shift = is_upper ? shifts.x : 0;
    return power_of_two(is_side ? shift - shifts.y : -shift);
}
