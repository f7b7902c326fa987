// The prelude's exchanges between a warp's lanes, for a `Scalar`.

#if USE_PTX
// In place of a width, says that `partner` is a mask and not a lane.
#define BY_MASK 0

INLINE uint exchange_word(uint word, uint partner, const uint width) {
    return width == BY_MASK ? exchange_xor(word, partner) : exchange_from(word, partner, width);
}

INLINE Real exchange_words(Real value, uint partner, const uint width) {
#if DOUBLE
    uint2 words = as_uint2(value);
    return as_double((uint2)(exchange_word(words.x, partner, width), exchange_word(words.y, partner, width)));
#else
    return as_float(exchange_word(as_uint(value), partner, width));
#endif
}

// As `exchange_from`.
INLINE Scalar scalar_from(Scalar value, uint lane, const uint width) {
#if PARTS == 1
    return exchange_words(value, lane, width);
#else
    return (Scalar)(exchange_words(value.x, lane, width), exchange_words(value.y, lane, width));
#endif
}

// As `exchange_xor`.
INLINE Scalar exchange_scalar(Scalar value, uint mask) { return scalar_from(value, mask, BY_MASK); }
#endif
