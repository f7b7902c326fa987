// What is left to write around the reflectors' own kernels. `items` consecutive work-items share a matrix, and take
// its elements in their order in memory.

#define MATRIX_NUMBER ((GROUP_NUMBER * GROUP + ITEM) / items)
#define FIRST_ELEMENT ((GROUP_NUMBER * GROUP + ITEM) % items)

// Writes all of an m by n matrix but what is below the diagonal of its first `kept_columns`.
INLINE void fill(View view, long m, long n, long kept_columns, Scalar diagonal, Scalar other, long element,
                 long items) {
    bool by_rows = is_row_major(view);
    long length = by_rows ? n : m;
    for (; element < m * n; element += items) {
        long line = element / length, place = element % length;
        long row = by_rows ? line : place, column = by_rows ? place : line;
        if (column >= kept_columns || row <= column) set(view, row, column, row == column ? diagonal : other);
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
