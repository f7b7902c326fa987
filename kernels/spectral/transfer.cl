// Moves matrices of any size between the caller's memory and scratch, where they are scaled by a power of two
// so that their largest part is near 1. A group takes SPAN of a matrix's elements, in the order of their memory.

#define ELEMENTS long rows, long columns, long first_group
#define SHARES ((rows * columns + SPAN - 1) / SPAN)
#define MATRIX (GROUP_NUMBER / SHARES)
#define FIRST_ELEMENT (GROUP_NUMBER % SHARES * SPAN)
#define FOR_ELEMENTS(at)                                                                                      \
    FEW_AT_ONCE for (long at = FIRST_ELEMENT + ITEM, end = min(FIRST_ELEMENT + SPAN, rows * columns); at < end; \
                     at += GROUP)

typedef struct {
    long row, column;
} Place;

INLINE Place place_of(long at, View view, long rows, long columns) {
    long length = is_row_major(view) ? columns : rows, line = at / length, along = at - line * length;
    Place place = {is_row_major(view) ? line : along, is_row_major(view) ? along : line};
    return place;
}

// A peak is 0 for a matrix of zeros, and otherwise this much above the exponent of its largest part.
#define PEAK_BIAS (1 - LEAST_EXPONENT)
#define PEAK(matrix) (POINTER(int, peaks) + (matrix) * peaks_stride)

// The sum saturates, so NOT_FINITE stays.
INLINE int peak_of(Bits largest) { return add_sat(magnitude_exponent(largest), PEAK_BIAS); }

INLINE int scale_exponent(int peak) { return peak == 0 || peak == NOT_FINITE ? 0 : peak - PEAK_BIAS; }

// A Hermitian matrix is given by one triangle.
#define WHOLE 0
#define LOWER 1
#define UPPER 2

INLINE bool counts(long part, Place at) {
    return part == WHOLE || (part == LOWER ? at.row >= at.column : at.row <= at.column);
}

INLINE Scalar element_of(View view, long part, Place at) {
    bool mirrors = !counts(part, at);
    Scalar element = conjugate_if(mirrors, get(transposed_if(mirrors, view), at.row, at.column));
    return part != WHOLE && at.row == at.column ? from_real(real_part(element)) : element;
}

// `peaks` start as zeros.
KERNEL measure(MATRICES(a), MATRICES(peaks), long part, ELEMENTS) {
    local int group_peak;
    const View a = VIEW(a, MATRIX);
    Bits largest = 0;
    if (ITEM == 0) group_peak = 0;
    FOR_ELEMENTS(at) {
        Place place = place_of(at, a, rows, columns);
        Scalar element = counts(part, place) ? element_of(a, part, place) : ZERO;
        largest = larger_magnitude(largest, element);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (largest > 0) atomic_max(&group_peak, peak_of(largest));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ITEM == 0) atomic_max(PEAK(MATRIX), group_peak);
}

// A matrix that is not finite becomes zeros, on which no later step can go wrong. A whole one may stay in place.
KERNEL scale(MATRICES(a), MATRICES(to), MATRICES(peaks), long part, ELEMENTS) {
    const View a = VIEW(a, MATRIX), to = VIEW(to, MATRIX);
    const int peak = *PEAK(MATRIX);
    FOR_ELEMENTS(at) {
        Place place = place_of(at, to, rows, columns);
        Scalar element = TIMES_TWO_TO(element_of(a, part, place), -scale_exponent(peak));
        set(to, place.row, place.column, peak == NOT_FINITE ? ZERO : element);
    }
}

// R, from a QR factorization. If its matrix was not finite, neither is it.
KERNEL take_triangle(MATRICES(a), MATRICES(to), MATRICES(peaks), ELEMENTS) {
    const View a = VIEW(a, MATRIX), to = VIEW(to, MATRIX);
    const bool has_failed = *PEAK(MATRIX) == NOT_FINITE;
    FOR_ELEMENTS(at) {
        Place place = place_of(at, to, rows, columns);
        Scalar element = counts(UPPER, place) ? get(a, place.row, place.column) : ZERO;
        set(to, place.row, place.column, has_failed ? NOT_A_NUMBER : element);
    }
}

// A bidiagonal's values and vectors come in the reverse order, and after a null one.
INLINE long source_of(long index, long order, bool reverses) { return reverses ? order - index : index; }

// They may stay in place, unless they are reversed.
KERNEL deliver_values(MATRICES(values), MATRICES(to), MATRICES(peaks), VECTORS(info), BUFFER(status), long first,
                      long reverses, ELEMENTS) {
    const long matrix = MATRIX;
    const int peak = *PEAK(matrix);
    if (FIRST_ELEMENT == 0 && ITEM == 0) DELIVER_INFO(matrix, peak == NOT_FINITE);
    FOR_ELEMENTS(at) {
        Real value = POINTER(Real, values)[matrix * values_stride + source_of(at, rows, reverses) * values_row_step];
        value = peak == NOT_FINITE ? NAN : TIMES_TWO_TO(value, scale_exponent(peak));
        POINTER(Real, to)[matrix * to_stride + at * to_row_step] = value;
    }
}

// From a real basis, which is row-major.
KERNEL deliver_vectors(MATRICES(bases), MATRICES(to), MATRICES(peaks), long reverses, ELEMENTS) {
    const global Real *basis = POINTER(Real, bases) + MATRIX * bases_stride;
    const View to = VIEW(to, MATRIX);
    const bool has_failed = *PEAK(MATRIX) == NOT_FINITE;
    FOR_ELEMENTS(at) {
        Place place = place_of(at, to, rows, columns);
        Real element = basis[place.row * bases_row_step + source_of(place.column, columns, reverses)];
        set(to, place.row, place.column, has_failed ? NOT_A_NUMBER : from_real(element));
    }
}

// Surrounds the leading square of `u` with the identity's elements, or with NaN if it has failed.
KERNEL extend_vectors(MATRICES(u), MATRICES(peaks), long order, ELEMENTS) {
    const View u = VIEW(u, MATRIX);
    const bool has_failed = isnan(real_part(get(u, 0, 0)));
    FOR_ELEMENTS(at) {
        Place place = place_of(at, u, rows, columns);
        Scalar element = has_failed ? NOT_A_NUMBER : from_real(place.row == place.column);
        if (max(place.row, place.column) >= order) set(u, place.row, place.column, element);
    }
}
