// Scales a real or a complex number exactly. The power may be out of range, as it is for a subnormal matrix.
#define TIMES_TWO_TO(value, exponent) \
    ((value) * power_of_two((exponent) / 2) * power_of_two((exponent) - (exponent) / 2))

// Magnitudes are compared as bits, among which a NaN's are the greatest.
INLINE Bits larger_magnitude(Bits magnitude, Scalar element) {
    return max(magnitude, max(as_bits(fabs(real_part(element))), as_bits(fabs(imaginary_part(element)))));
}

#define LEAST_EXPONENT (-EXPONENT_BIAS - MANTISSA_BITS)
#define NOT_FINITE INT_MAX

// Zero has the least, and so has a subnormal on a device that flushes them.
INLINE int magnitude_exponent(Bits magnitude) {
    return magnitude >= INFINITY_BITS ? NOT_FINITE : max(ilogb(as_real(magnitude)), LEAST_EXPONENT);
}
