// The determinant from LU factors, a work-item to a matrix: its sign goes to `b`, and the logarithm
// of its magnitude to `info`, which here holds reals. The product keeps its exponent apart, so it
// cannot overflow, and takes one logarithm.

KERNEL determinant(OPERANDS) {
    long matrix = get_global_id(0);
    if (matrix >= count) return;
    View a = VIEW(a, matrix);
    const global long *ipiv = INTEGERS(ipiv, matrix);

    Scalar sign = from_real(1);
    Real mantissa = 1;
    long exponent = 0;
    bool has_zero = false, has_nan = false, has_bad_pivots = false;
    for (Index k = 0; k < n; k++) {
        Scalar value = get(a, k, k);
        has_bad_pivots |= (ulong)ipiv[k] - 1 >= n;
        has_zero |= is_zero(value);
        has_nan |= rank_of(value) > rank_of(from_real(INFINITY));
        int shift;
#if PARTS == 1
        Real magnitude = frexp(fabs(value), &shift);
        sign = value < 0 ? -sign : sign;
#else
        shift = exponent_of(value);
        value *= power_of_two(-shift);
        Real magnitude = hypot(value.x, value.y);
        sign = multiply(sign, value / magnitude);
#endif
        sign = ipiv[k] == k + 1 ? sign : -sign;
        exponent += shift;
        mantissa = frexp(mantissa * magnitude, &shift);
        exponent += shift;
    }
#if PARTS == 2
    sign /= hypot(sign.x, sign.y);
#endif
    // A mantissa round 1, so that a determinant near 1 loses nothing to cancellation.
    if (mantissa < (Real)0.75f) mantissa *= 2, exponent--;
#if DOUBLE
    Real logarithm = fma((Real)exponent, M_LN2, log(mantissa));
#else
    Real logarithm = fma((Real)exponent, M_LN2_F, log(mantissa));
#endif
    if (has_zero) sign = ZERO, logarithm = -INFINITY;
    if (has_nan || has_bad_pivots) sign = NOT_A_NUMBER, logarithm = NAN;
    if (has_bad_pivots) REPORT(BAD_PIVOTS, matrix);
    store(SCALARS(b, matrix), sign);
    POINTER(Real, info)[matrix * info_stride] = logarithm;
}
