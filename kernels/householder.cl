// LAPACK's reflectors: H = I - tau v v^H, where v starts with an implied 1, and H^H takes the column
// (first, rest) to (beta, 0, ...). Follows arithmetic.cl. To make one:
//
//     squares = the rest, summed by `plus_square`
//     unit = rescaling_for(first, squares)
//     if (unit != 1) squares = the rest times `unit`, summed by `plus_square`
//     reflector = reflector_of(first, squares, unit), and v's rest is `reflected_element` of the column's

// Between these limits, a sum of squares has lost nothing that matters to overflow or underflow. One of the
// two factors brings any other column, subnormal or huge, to where that is so.
#if DOUBLE
#define LEAST_SQUARES 0x1p-800
#define MOST_SQUARES 0x1p1000
#define SCALE_UP 0x1p700
#define SCALE_DOWN 0x1p-600
#else
#define LEAST_SQUARES 0x1p-84f
#define MOST_SQUARES 0x1p120f
#define SCALE_UP 0x1p101f
#define SCALE_DOWN 0x1p-80f
#endif

#if PARTS == 1
INLINE Real imaginary_part(Scalar value) { return 0; }
INLINE Real plus_plain_square(Real sum, Scalar value) { return fma(value, value, sum); }
#else
INLINE Real imaginary_part(Scalar value) { return value.y; }
INLINE Real plus_plain_square(Real sum, Scalar value) { return fma(value.y, value.y, fma(value.x, value.x, sum)); }
#endif

INLINE Scalar conjugate(Scalar value) { return conjugate_if(true, value); }

// A sum of squares must be zero only if every element is, however small their squares.
INLINE Real kept_from_zero(Real sum, bool has_nonzero) {
    Real least = power_of_two(1 - EXPONENT_BIAS);
    return sum < least && has_nonzero ? least : sum;
}

INLINE Real plus_square(Real sum, Scalar value) {
    return kept_from_zero(plus_plain_square(sum, value), !is_zero(value));
}

INLINE bool needs_no_reflector(Scalar first, Real squares) { return squares == 0 && imaginary_part(first) == 0; }

// The power of two by which to multiply the column: nearly always 1.
INLINE Real rescaling_for(Scalar first, Real squares) {
    Real total = plus_plain_square(squares, first);
    Real unit = total < LEAST_SQUARES ? SCALE_UP : total > MOST_SQUARES ? SCALE_DOWN : 1;
    return needs_no_reflector(first, squares) ? 1 : unit;
}

// 1 / sqrt of a normal number, to about two roundings. NVIDIA's own root branches for other numbers.
INLINE Real rough_reciprocal_root(Real value) {
    Real estimate;
#if USE_PTX && DOUBLE
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(value));
    Real error = fma(-value * estimate, estimate, (Real)1);
    estimate = fma(estimate * error, fma(error, (Real)0.375f, (Real)0.5f), estimate);
#elif USE_PTX
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(value));
#else
    estimate = rsqrt(value);
#endif
    return estimate;
}

// The square root of a normal number, and its reciprocal.
INLINE Real normal_root(Real value, Real *reciprocal) {
#if USE_PTX
    Real estimate = rough_reciprocal_root(value);
    Real root = value * estimate;
    root = fma(fma(-root, root, value), estimate * (Real)0.5f, root);
    *reciprocal = fma(estimate, fma(-root, estimate, (Real)1), estimate);
#else
    Real root = sqrt(value);
    *reciprocal = 1 / root;
#endif
    return root;
}

typedef struct {
    // v's rest is the column's, times `unit` and then `scale`.
    Scalar tau, scale;
    Real beta, unit;
} Reflector;

// `first` is as it stands in the column. `squares` are those of the rest times `unit`.
INLINE Reflector reflector_of(Scalar first, Real squares, Real unit) {
    Scalar top = first * unit;
    // A column that is scaled down had a rest, even if that has now vanished.
    bool is_identity = unit == 1 && needs_no_reflector(first, squares);
    Real inverse, norm = normal_root(plus_plain_square(squares, top), &inverse);
    Real signed_norm = copysign(norm, real_part(top)), real_tau = fma(fabs(real_part(top)), inverse, (Real)1);
#if PARTS == 1
    Scalar tau = real_tau, scale = normal_reciprocal(top + signed_norm);
#else
    Scalar tau = (Scalar)(real_tau, top.y * copysign(inverse, top.x)), gap = top + from_real(signed_norm);
    Scalar scale = conjugate(gap) * normal_reciprocal(plus_plain_square(0, gap));
#endif
    Real beta = -signed_norm * (unit == 1 ? 1 : unit > 1 ? 1 / SCALE_UP : 1 / SCALE_DOWN);
    Reflector reflector = {tau, scale, beta, unit};
    if (is_identity) reflector.tau = reflector.scale = ZERO, reflector.beta = real_part(first);
    return reflector;
}

INLINE Scalar reflected_element(Reflector reflector, Scalar element) {
    return multiply(element * reflector.unit, reflector.scale);
}
