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

// For read-only data whose whole cache line will be wanted, by this warp or its neighbour.
INLINE Real load_with_line(const global Real *from) {
    Real value;
#if PTX_ARCHITECTURE >= 75 && DOUBLE
    asm volatile("ld.global.nc.L2::128B.f64 %0, [%1];" : "=d"(value) : "l"(from));
#elif PTX_ARCHITECTURE >= 75
    asm volatile("ld.global.nc.L2::128B.f32 %0, [%1];" : "=f"(value) : "l"(from));
#else
    value = *from;
#endif
    return value;
}
