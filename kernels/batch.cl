// A kernel's operands and its data errors.

// ROLLED is for CPUs' compilers, which copy all the code after a barrier that might be skipped. So
// there a loop with barriers takes at least one turn, and its body must allow for an empty one.
#define ROLL _Pragma("unroll 1")
#if ROLLED
#undef UNROLL
#define UNROLL ROLL
#define FEW_AT_ONCE ROLL
#define FOR_TOGETHER(i, begin, end, step) ROLL for (Index i = begin, more = 1; more; i += step, more = i < (end))
#else
#define FEW_AT_ONCE _Pragma("unroll 4")
#define FOR_TOGETHER(i, begin, end, step) ROLL for (Index i = begin; i < (end); i += step)
#endif

#ifndef PACKED_ROWS
#define PACKED_ROWS 0
#endif

#define ITEM ((int)get_local_id(0))
// For kernels whose long grids take several launches.
#define GROUP_NUMBER (first_group + (long)get_group_id(0))
#define EVERY_FENCE (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// ITEM, for a tile that is loaded and later stored. NVIDIA's compiler would keep every address in a register between.
INLINE uint opaque_item(void) {
    uint item = get_local_id(0);
#if USE_PTX
    asm volatile("" : "+r"(item));
    item %= GROUP;
#endif
    return item;
}

// Offsets within one matrix.
#if WIDE
typedef long Index;
#else
typedef int Index;
#endif

// The bits of a kernel's `mode`, as the host defines them.
#define TRANSPOSED 1
#define CONJUGATED 2
#define ROW_MAJOR 4
#define PACKED 8
#define BY_ROWS 16
#define BY_COLUMNS 32
#define INVERTS 64
#define CHECKS_DIAGONAL 128

// Steps and strides count elements. An output that the caller does not want has a negative stride.
#define VECTORS(name) BUFFER(name), long name##_stride
#define MATRICES(name) VECTORS(name), long name##_row_step, long name##_column_step
#define IS_WANTED(name) (name##_stride >= 0)
#define INTEGERS(name, matrix) (POINTER(long, name) + (matrix) * name##_stride)
#define SCALARS(name, matrix) (POINTER(Real, name) + (matrix) * name##_stride * PARTS)
#define VIEW(name, matrix) view_of(SCALARS(name, matrix), name##_row_step, name##_column_step)

// Every kernel takes the same arguments. `a` is m by n, and `b` is n by nrhs. `first` is the number
// of the launch's first matrix within the call, or negative where there are no status words.
#define OPERANDS                                                                                              \
    MATRICES(a), VECTORS(ipiv), MATRICES(b), VECTORS(info), BUFFER(status), long first, long count, long m,   \
        long n, long nrhs, long mode

typedef struct {
    global Real *start;
    Index row_step, column_step;
    // A bool would leave padding, which NVIDIA's compiler copies through memory.
    long is_conjugated;
} View;

INLINE View view_of(global Real *start, Index row_step, Index column_step) {
    View view = {start, row_step, column_step, false};
    return view;
}

INLINE global Real *address(View view, Index row, Index column) {
    return view.start + (row * view.row_step + column * view.column_step) * PARTS;
}

INLINE Scalar get(View view, Index row, Index column) {
    return conjugate_if(view.is_conjugated, load(address(view, row, column)));
}

// Only for views that are not conjugated.
INLINE void set(View view, Index row, Index column, Scalar value) { store(address(view, row, column), value); }

// `count` elements of a row from `column` on, of which those from `begin` to `end` are wanted.
// PACKED_ROWS promises that the matrix's rows, and the run, are made of whole aligned packs.
INLINE void get_run(Scalar *run, const int count, View view, Index row, Index column, Index begin, Index end) {
    UNROLL for (int at = 0; at < count; at += PACK_ELEMENTS) {
        ScalarPack pack;
#if PACKED_ROWS
        pack.whole = at >= begin && at < end ? *(const global PackVector *)address(view, row, column + at) : 0;
#else
        UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) {
            pack.elements[k] = at + k >= begin && at + k < end ? get(view, row, column + at + k) : ZERO;
        }
#endif
        UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) run[at + k] = pack.elements[k];
    }
}

INLINE void set_run(const Scalar *run, const int count, View view, Index row, Index column, Index begin, Index end) {
    UNROLL for (int at = 0; at < count; at += PACK_ELEMENTS) {
        ScalarPack pack;
        UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) pack.elements[k] = run[at + k];
        bool is_whole = PACKED_ROWS && at >= begin && at + PACK_ELEMENTS <= end;
        if (is_whole) *(global PackVector *)address(view, row, column + at) = pack.whole;
        UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) {
            if (!is_whole && at + k >= begin && at + k < end) set(view, row, column + at + k, run[at + k]);
        }
    }
}

// The first `wanted` elements of a view's first row, and then zeros. The address is stepped, or the
// compiler would keep every offset in a register of its own.
INLINE void get_line(Scalar *line, const int count, View view, int wanted) {
    UNROLL for (int k = 0; k < count; k++, view.start += view.column_step * PARTS) {
        line[k] = k < wanted ? get(view, 0, 0) : ZERO;
    }
}

INLINE void set_line(const Scalar *line, const int count, View view, int wanted) {
    UNROLL for (int k = 0; k < count; k++, view.start += view.column_step * PARTS) {
        if (k < wanted) set(view, 0, 0, line[k]);
    }
}

INLINE View from_element(View view, Index row, Index column) {
    view.start = address(view, row, column);
    return view;
}

INLINE View transposed_if(bool transposes, View view) {
    View other = {view.start, transposes ? view.column_step : view.row_step,
                  transposes ? view.row_step : view.column_step, view.is_conjugated};
    return other;
}

// A `rows` by `columns` matrix, seen from its last element.
INLINE View reversed_if(bool reverses, View view, Index rows, Index columns) {
    if (!reverses) return view;
    view = from_element(view, rows - 1, columns - 1);
    view.row_step = -view.row_step, view.column_step = -view.column_step;
    return view;
}

INLINE View conjugated_if(bool conjugates, View view) {
    view.is_conjugated ^= conjugates;
    return view;
}

INLINE bool is_row_major(View view) { return abs(view.row_step) > abs(view.column_step); }

// The status words. Each keeps the complement of the lowest number that is reported to it.
#define BAD_PIVOTS 0
#define FAILURE 1

INLINE void report(global ulong *status, int word, long first, long matrix) {
    if (first >= 0) atomic_max((global uint *)(status + word), ~(uint)min(first + matrix, (long)UINT_MAX - 1));
}

#define REPORT(word, matrix) report(POINTER(ulong, status), word, first, matrix)

// `failed_at` counts from 1, and is 0 for success.
#define DELIVER_INFO(matrix, failed_at)                                                                       \
    do {                                                                                                      \
        if (IS_WANTED(info)) *INTEGERS(info, matrix) = (failed_at);                                           \
        else if ((failed_at) > 0) REPORT(FAILURE, matrix);                                                    \
    } while (0)
