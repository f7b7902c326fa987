// What is left to do around the reflectors' own kernels. `items` consecutive work-items share a matrix, and take
// its elements in their order in memory.

#define MATRIX_NUMBER ((GROUP_NUMBER * GROUP + ITEM) / items)
#define FIRST_ELEMENT ((GROUP_NUMBER * GROUP + ITEM) % items)
#define FOR_ELEMENTS(element, m, n) for (long element = first_element; element < (m) * (n); element += items)

// The row and the column of an element of an m by n matrix.
INLINE long2 position_of(long element, View view, long m, long n) {
    long length = is_row_major(view) ? n : m, line = element / length, place = element - line * length;
    return is_row_major(view) ? (long2)(line, place) : (long2)(place, line);
}

// Writes all of an m by n matrix but what is below the diagonal of its first `kept_columns`.
INLINE void fill(View view, long m, long n, long kept_columns, Scalar diagonal, Scalar other, long first_element,
                 long items) {
    FOR_ELEMENTS(element, m, n) {
        long2 at = position_of(element, view, m, n);
        if (at.y >= kept_columns || at.x <= at.y) set(view, at.x, at.y, at.x == at.y ? diagonal : other);
    }
}

// Leaves the reflectors, among zeros and a diagonal of `diagonal`.
KERNEL qr_clear(MATRICES(a), long count, long m, long n, long reflectors, long diagonal, long items, long first_group) {
    if (MATRIX_NUMBER >= count) return;
    fill(VIEW(a, MATRIX_NUMBER), m, n, reflectors, from_real(diagonal), ZERO, FIRST_ELEMENT, items);
}

// Looks for a zero on the diagonal of R, which is n by n, and if there is one fills B with NaN.
KERNEL qr_verdict(MATRICES(a), MATRICES(b), VECTORS(info), BUFFER(status), long first, long count, long m, long n,
                  long nrhs, long items, long first_group) {
    long matrix = MATRIX_NUMBER, failed_at = 0;
    if (matrix >= count) return;
    FEW_AT_ONCE for (long k = n - 1; k >= 0; k--) failed_at = is_zero(get(VIEW(a, matrix), k, k)) ? k + 1 : failed_at;
    if (failed_at > 0) fill(VIEW(b, matrix), m, nrhs, 0, NOT_A_NUMBER, NOT_A_NUMBER, FIRST_ELEMENT, items);
    if (FIRST_ELEMENT == 0) DELIVER_INFO(matrix, failed_at);
}

// A is m by n, and B is `b_rows` by nrhs. Each matrix has a pair of `exponents`.
#define SYSTEM MATRICES(a), MATRICES(b), MATRICES(exponents), long count, long m, long n, long b_rows, long nrhs
#define EXPONENTS(matrix) (POINTER(uint, exponents) + (matrix) * exponents_stride)

INLINE uint largest_exponent(View view, long m, long n, long first_element, long items) {
    uint largest = 0;
    FEW_AT_ONCE FOR_ELEMENTS(element, m, n) {
        long2 at = position_of(element, view, m, n);
        largest = larger_exponent(largest, get(view, at.x, at.y));
    }
    return largest;
}

// `exponents` start as zeros.
KERNEL qr_measure(SYSTEM, long items, long first_group) {
    long matrix = MATRIX_NUMBER;
    if (matrix >= count) return;
    atomic_max(EXPONENTS(matrix), largest_exponent(VIEW(a, matrix), m, n, FIRST_ELEMENT, items));
    atomic_max(EXPONENTS(matrix) + 1, largest_exponent(VIEW(b, matrix), b_rows, nrhs, FIRST_ELEMENT, items));
}

// Brings a system into range, or takes one that is solved back. X has `unknowns` rows, and until then none.
KERNEL qr_rescale(SYSTEM, long unknowns, long items, long first_group) {
    long matrix = MATRIX_NUMBER, first_element = FIRST_ELEMENT;
    if (matrix >= count) return;
    int2 shifts = shifts_for((uint2)(EXPONENTS(matrix)[0], EXPONENTS(matrix)[1]));
    if (!shifts_any(shifts)) return;
    View a = VIEW(a, matrix), b = VIEW(b, matrix);
    FOR_ELEMENTS(element, m, n) {
        long2 at = position_of(element, a, m, n);
        set(a, at.x, at.y, get(a, at.x, at.y) * rescaling_of(shifts, unknowns > 0, false, at.x <= at.y));
    }
    FOR_ELEMENTS(element, b_rows, nrhs) {
        long2 at = position_of(element, b, b_rows, nrhs);
        set(b, at.x, at.y, get(b, at.x, at.y) * rescaling_of(shifts, unknowns > 0, true, at.x < unknowns));
    }
}
