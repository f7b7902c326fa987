// One dtype, with NumPy's meaning. The host defines KIND, IS_HALF, Stored (its type in memory),
// Value (its type in arithmetic) and Part (a complex number's parts; otherwise Value).
// With IS_PACKED they are vectors of floats, which can only be added.

#define BOOL 0
#define SIGNED 1
#define UNSIGNED 2
#define FLOAT 3
#define COMPLEX 4

INLINE float from_half(ushort bits) { return vload_half(0, (const half *)&bits); }

INLINE ushort to_half(float value) {
    ushort bits;
    vstore_half_rte(value, 0, (half *)&bits);
    return bits;
}

#if IS_HALF
#define value_of from_half
#define stored_of to_half
#elif KIND == BOOL
#define value_of(stored) ((Value)((stored) != 0))
#define stored_of(value) ((Stored)((value) != 0))
#else
#define value_of(stored) (stored)
#define stored_of(value) (value)
#endif

#if KIND == COMPLEX
INLINE bool equals(Value a, Value b) { return a.x == b.x && a.y == b.y; }
INLINE Value times(Value a, Value b) { return (Value)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
#elif !defined(IS_PACKED)
INLINE bool equals(Value a, Value b) { return a == b; }

// Whether `challenger` is the new minimum or maximum. NaN is both.
INLINE bool displaces(Value challenger, Value holder, bool seeks_max) {
    return (seeks_max ? challenger > holder : challenger < holder) || challenger != challenger;
}
#endif
