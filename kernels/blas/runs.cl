// What the kernels of levels 1 and 2 share. They load elements in runs: whole packs where the host has
// found the operands aligned, and otherwise single elements. All their steps and strides count bytes.

#define ELEMENT_BYTES ((long)sizeof(Scalar))

// A work-item of level 2 takes ROWS by DEPTH elements of a matrix at a time, so that their loads are
// in flight together. The host defines both, as multiples of a pack.

INLINE Scalar value_of(Coefficient coefficient) {
#if PARTS == 1
    return as_real((Bits)coefficient.re);
#else
    return (Scalar)(as_real((Bits)coefficient.re), as_real((Bits)coefficient.im));
#endif
}

// Gives zeros for a run that does not exist.
INLINE void load_run(Scalar *to, const global char *from, bool exists, const bool is_pack) {
    if (is_pack) {
        ScalarPack pack = {0};
        if (exists) pack.whole = *(const global PackVector *)from;
        UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) to[k] = pack.elements[k];
    } else {
        *to = exists ? load((const global Real *)from) : ZERO;
    }
}

INLINE void store_run(global char *to, const Scalar *from, const bool is_pack) {
    if (is_pack) {
        ScalarPack pack;
        UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) pack.elements[k] = from[k];
        *(global PackVector *)to = pack.whole;
    } else {
        store((global Real *)to, *from);
    }
}
