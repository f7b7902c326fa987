// As `exchange_xor`, for a `Real` and a `Scalar`.

#if USE_PTX
INLINE Real exchange_real(Real value, uint mask) {
#if DOUBLE
    uint2 words = as_uint2(value);
    return as_double((uint2)(exchange_xor(words.x, mask), exchange_xor(words.y, mask)));
#else
    return as_float(exchange_xor(as_uint(value), mask));
#endif
}

INLINE Scalar exchange_scalar(Scalar value, uint mask) {
#if PARTS == 1
    return exchange_real(value, mask);
#else
    return (Scalar)(exchange_real(value.x, mask), exchange_real(value.y, mask));
#endif
}
#endif
