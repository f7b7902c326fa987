// What the kernels of small eigenproblems share. Follows householder.cl, givens.cl and scaling.cl.

#define EIGEN_OPERANDS                                                                                        \
    MATRICES(a), MATRICES(w), VECTORS(info), BUFFER(status), long first, long count, long order,              \
        long is_lower, long has_vectors

#define ROUNDOFF (EPSILON / 2)

// An element of a matrix of which one triangle is stored. Beyond the order, it is zero.
INLINE Scalar hermitian_element(View a, int n, bool is_lower, int row, int column) {
    bool is_mirrored = is_lower ? row < column : row > column;
    Scalar element = get(transposed_if(is_mirrored, a), min(row, n - 1), min(column, n - 1));
    if (row >= n || column >= n) element = ZERO;
    return row == column ? from_real(real_part(element)) : conjugate_if(is_mirrored, element);
}

// The power of two that brings a matrix's largest magnitude to the working exponent.
INLINE int working_shift(Bits largest) { return WORKING_EXPONENT + EXPONENT_BIAS - (int)(largest >> MANTISSA_BITS); }

// Whether one eigenvalue stands before another. Equal ones keep their order.
INLINE bool precedes(Real value, int index, Real other, int other_index) {
    return index < other_index ? value <= other : value < other;
}
