// The element type, from DOUBLE and PARTS (2 for complex), and the 16-byte pack it is loaded in.

#if DOUBLE
typedef double Real;
typedef ulong Bits;
#define PACK_REALS 2
#define MANTISSA_BITS 52
#define as_real as_double
#define as_bits as_ulong
typedef double2 PackVector;
#else
typedef float Real;
typedef uint Bits;
#define PACK_REALS 4
#define MANTISSA_BITS 23
#define as_real as_float
#define as_bits as_uint
typedef float4 PackVector;
#endif

#define PACK_ELEMENTS (PACK_REALS / PARTS)

typedef struct {
    Real reals[PACK_REALS];
} Pack;

// `from` is aligned to 16 bytes.
INLINE Pack load_pack(const global void *from) {
    PackVector loaded = *(const global PackVector *)from;
#if DOUBLE
    Pack pack = {{loaded.s0, loaded.s1}};
#else
    Pack pack = {{loaded.s0, loaded.s1, loaded.s2, loaded.s3}};
#endif
    return pack;
}

#define INFINITY_BITS as_bits((Real)INFINITY)

// Every NaN gets the same key, just above infinity's.
INLINE Bits magnitude_bits(Real value) { return min(as_bits(value) & ((Bits)-1 >> 1), INFINITY_BITS + 1); }

// |re| + |im| as an unsigned key, so that one comparison ranks elements, NaNs included.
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
