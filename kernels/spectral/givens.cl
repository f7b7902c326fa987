// Real plane rotations, for QR iterations whose speed is the latency of one rotation after another.
// Follows householder.cl.

// Bring a matrix's largest element to two to this power. Then, up to order 64, its norm's fourth power
// is in range, and every bulge that carries a shift is far above LEAST_BULGE.
#define WORKING_EXPONENT 22

// Added to each bulge as it is made, by a fused multiply-add and so at no cost, this keeps `givens` from
// dividing by zero. Its odd digits keep a product from cancelling it.
#if DOUBLE
#define LEAST_BULGE 0x1.6a09e667f3bcdp-400
#define EPSILON DBL_EPSILON
typedef double2 Rotation;
#else
#define LEAST_BULGE 0x1.6a09e6p-55f
#define EPSILON FLT_EPSILON
typedef float2 Rotation;
#endif

#define COSINE(rotation) (rotation).x
#define SINE(rotation) (rotation).y

// Of a normal number, to about one rounding.
INLINE Real reciprocal_root(Real value) {
    Real estimate = rough_reciprocal_root(value);
    // There it has been refined already.
    if (USE_PTX && DOUBLE) return estimate;
    return fma(estimate * (Real)0.5f, fma(-value * estimate, estimate, (Real)1), estimate);
}

// The rotation that takes (f, g) to (length, 0). `inverse` is the length's.
typedef struct {
    Rotation rotation;
    Real length, inverse;
} Givens;

// The sum of the squares must be a normal number.
INLINE Givens givens(Real f, Real g) {
    Real squares = fma(f, f, g * g), inverse = reciprocal_root(squares);
    Givens made = {(Rotation)(f * inverse, g * inverse), squares * inverse, inverse};
    return made;
}

// The two elements of a rotated pair (a, b).
INLINE Scalar rotated_first(Rotation by, Scalar a, Scalar b) { return fma((Scalar)COSINE(by), a, SINE(by) * b); }
INLINE Scalar rotated_second(Rotation by, Scalar a, Scalar b) { return fma((Scalar)-SINE(by), a, COSINE(by) * b); }
