// Arithmetic on a `Scalar`, real or complex. ALIGNED says that complex operands lie on a multiple
// of their whole size, which C does not promise.

#if DOUBLE
#define EXPONENT_BIAS 1023
#else
#define EXPONENT_BIAS 127
#endif

INLINE Real power_of_two(int exponent) { return as_real((Bits)(exponent + EXPONENT_BIAS) << MANTISSA_BITS); }

#if PARTS == 1
typedef Real Scalar;

INLINE Scalar load(const global Real *from) { return *from; }
INLINE void store(global Real *to, Scalar value) { *to = value; }
INLINE Scalar from_real(Real value) { return value; }
INLINE Real real_part(Scalar value) { return value; }
INLINE bool is_zero(Scalar value) { return value == 0; }
INLINE Bits rank_of(Scalar value) { return key_of(&value); }
INLINE Scalar conjugate_if(bool conjugates, Scalar value) { return value; }
INLINE Scalar multiply(Scalar a, Scalar b) { return a * b; }
INLINE Scalar minus_product(Scalar c, Scalar a, Scalar b) { return fma(-a, b, c); }
#else
#if DOUBLE
typedef double2 Scalar;
#else
typedef float2 Scalar;
#endif

#if ALIGNED
INLINE Scalar load(const global Real *from) { return *(const global Scalar *)from; }
INLINE void store(global Real *to, Scalar value) { *(global Scalar *)to = value; }
#else
INLINE Scalar load(const global Real *from) { return (Scalar)(from[0], from[1]); }
INLINE void store(global Real *to, Scalar value) { to[0] = value.x, to[1] = value.y; }
#endif

INLINE Scalar from_real(Real value) { return (Scalar)(value, 0); }
INLINE Real real_part(Scalar value) { return value.x; }
INLINE bool is_zero(Scalar value) { return value.x == 0 && value.y == 0; }

INLINE Bits rank_of(Scalar value) {
    Real parts[2] = {value.x, value.y};
    return key_of(parts);
}

INLINE Scalar conjugate_if(bool conjugates, Scalar value) {
    return (Scalar)(value.x, conjugates ? -value.y : value.y);
}

INLINE Scalar multiply(Scalar a, Scalar b) {
    return (Scalar)(fma(a.x, b.x, -(a.y * b.y)), fma(a.x, b.y, a.y * b.x));
}

INLINE Scalar minus_product(Scalar c, Scalar a, Scalar b) {
    return (Scalar)(fma(a.y, b.y, fma(-a.x, b.x, c.x)), fma(-a.y, b.x, fma(-a.x, b.y, c.y)));
}

// Dividing by two to this power leaves parts whose squares neither overflow nor both vanish.
INLINE int exponent_of(Scalar value) {
    int biased = max(as_bits(fabs(value.x)), as_bits(fabs(value.y))) >> MANTISSA_BITS;
    return min(biased - EXPONENT_BIAS, EXPONENT_BIAS - 1);
}
#endif

#define ZERO ((Scalar)0)
#define NOT_A_NUMBER ((Scalar)((Real)NAN))

INLINE Scalar plus_product(Scalar c, Scalar a, Scalar b) { return minus_product(c, -a, b); }

// A number from the host, as each part's bits.
typedef struct {
    long re, im;
} Coefficient;

// A real coefficient scales each part alone, so that an Inf or NaN stays in its own.
INLINE Scalar scaled(Coefficient by, Scalar value) {
    Real re = as_real((Bits)by.re);
#if PARTS == 2
    Real im = as_real((Bits)by.im);
    if (im != 0) return multiply((Scalar)(re, im), value);
#endif
    return re * value;
}

typedef union {
    PackVector whole;
    Scalar elements[PACK_ELEMENTS];
} ScalarPack;

// Writes elements `first` to `end` of an array, and perhaps a few before, in whole packs.
INLINE void publish(local Scalar *to, const Scalar *from, int first, const int end) {
    UNROLL for (int at = 0; at < end; at += PACK_ELEMENTS) {
        ScalarPack pack;
        UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) pack.elements[k] = from[at + k < end ? at + k : at];
        if (at + PACK_ELEMENTS > first) *(local PackVector *)(to + at) = pack.whole;
    }
}

// 1 / value, where neither is subnormal. NVIDIA's own division branches for those that are.
INLINE Real normal_reciprocal(Real value) {
#if USE_PTX
    Real estimate;
#if DOUBLE
    asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(value));
    Real error = fma(-value, estimate, (Real)1), closer = fma(estimate, fma(error, error, error), estimate);
#else
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(value));
    Real closer = estimate;
#endif
    Real rounded = fma(closer, fma(-value, closer, (Real)1), closer);
    return rounded == rounded ? rounded : estimate;
#else
    return 1 / value;
#endif
}

// A reciprocal in two factors, since a tiny number's own would overflow.
typedef struct {
    Real scale;
    Scalar rest;
} Reciprocal;

INLINE Reciprocal reciprocal_of(Scalar value) {
    Reciprocal reciprocal;
#if PARTS == 1
    reciprocal.scale = fabs(value) < power_of_two(MANTISSA_BITS) ? power_of_two(MANTISSA_BITS) : (Real)0.25f;
    reciprocal.rest = normal_reciprocal(value * reciprocal.scale);
#else
    // Scaling up stops short of a modulus of 1, so that a dividend overflows only if its quotient does.
    int exponent = exponent_of(value);
    reciprocal.scale = power_of_two(exponent < 0 ? max(-exponent - 2, 0) : -exponent);
    value *= reciprocal.scale;
    Real square = fma(value.x, value.x, value.y * value.y);
    reciprocal.rest = square == (Real)INFINITY ? ZERO : conjugate_if(true, value) * normal_reciprocal(square);
#endif
    return reciprocal;
}

// As `reciprocal_of`, for dividends of any size: a real is scaled only if it must be.
INLINE Reciprocal reciprocal_for_any(Scalar value) {
#if PARTS == 1
    if (fabs(value) > power_of_two(1 - EXPONENT_BIAS) && fabs(value) < power_of_two(EXPONENT_BIAS - 1)) {
        Reciprocal plain = {1, normal_reciprocal(value)};
        return plain;
    }
#endif
    return reciprocal_of(value);
}

// With `reciprocal_of`, a real `value` must be no larger than the divisor.
INLINE Scalar times_reciprocal(Scalar value, Reciprocal reciprocal) {
    return multiply(value * reciprocal.scale, reciprocal.rest);
}

// A zero pivot leaves its column as it is.
INLINE Reciprocal pivot_reciprocal(Scalar pivot) { return reciprocal_of(is_zero(pivot) ? from_real(1) : pivot); }

INLINE Scalar divide(Scalar a, Scalar b) {
#if PARTS == 1
    return a / b;
#else
    return times_reciprocal(a, reciprocal_of(b));
#endif
}

// A Cholesky pivot that fails stays on the diagonal, where a later solve can see it.
INLINE Real cholesky_root(Real pivot) { return pivot > 0 ? sqrt(pivot) : pivot; }
