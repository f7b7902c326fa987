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
