// Eigenproblems of order at most SIZE, by cyclic Jacobi.
//
// A work-item keeps one matrix's upper triangle and its eigenvectors in registers, so it waits for no
// other. Results leave through local memory, which sorts them and lets the group write in order.

#define MOST_SWEEPS 30

// Odd, against bank conflicts.
#define STAGED_VECTORS (SIZE * SIZE | 1)
#define STAGED_VALUES (SIZE | 1)

typedef struct {
    Real diagonal[SIZE];
    Scalar upper[SIZE][SIZE], vectors[SIZE][SIZE];
} Problem;

#define ABOVE_THE_DIAGONAL(row, column)                                                                       \
    UNROLL for (int row = 0; row < SIZE; row++)                                                               \
        UNROLL for (int column = 0; column < SIZE; column++)                                                  \
            if (row < column)

INLINE void rotate_pair(Scalar *left, Scalar *right, Real cosine, Scalar sine) {
    Scalar old_left = *left;
    *left = minus_product(old_left * cosine, conjugate(sine), *right);
    *right = plus_product(*right * cosine, sine, old_left);
}

// Makes element (p, q) zero. `square` is that of its modulus.
INLINE void annihilate(Problem *problem, const int p, const int q, Real square) {
    Real half_gap = (problem->diagonal[q] - problem->diagonal[p]) * (Real)0.5f;
    Real radius_squared = fma(half_gap, half_gap, square), radius = radius_squared * reciprocal_root(radius_squared);
    Real adjacent = fabs(half_gap) + radius, inverse = reciprocal_root(fma(adjacent, adjacent, square));
    Real cosine = adjacent * inverse, change = copysign(square * inverse * (2 * radius * inverse), half_gap);
    Scalar sine = problem->upper[p][q] * copysign(inverse, half_gap);

    problem->diagonal[p] -= change, problem->diagonal[q] += change, problem->upper[p][q] = ZERO;
    UNROLL for (int k = 0; k < SIZE; k++) {
        if (VECTORS_WANTED) rotate_pair(&problem->vectors[k][p], &problem->vectors[k][q], cosine, sine);
        if (k == p || k == q) continue;
        Scalar *with_p = &problem->upper[k < p ? k : p][k < p ? p : k];
        Scalar *with_q = &problem->upper[k < q ? k : q][k < q ? q : k];
        Scalar left = conjugate_if(k > p, *with_p), right = conjugate_if(k > q, *with_q);
        rotate_pair(&left, &right, cosine, sine);
        *with_p = conjugate_if(k > p, left), *with_q = conjugate_if(k > q, right);
    }
}

// Returns whether it converged: whether a whole sweep found no square above `negligible`.
INLINE bool diagonalise(Problem *problem, Real negligible) {
    bool has_rotated = true;
    ROLL for (int sweep = 0; sweep < MOST_SWEEPS && has_rotated; sweep++) {
        has_rotated = false;
        ABOVE_THE_DIAGONAL(p, q) {
            Real square = plus_plain_square(0, problem->upper[p][q]);
            if (square > negligible) annihilate(problem, p, q, square), has_rotated = true;
        }
    }
    return !has_rotated;
}

// Leaves the eigenvalues in the diagonal, in no order. Returns whether it succeeded.
INLINE bool solve(Problem *problem, View a, int n, bool is_lower) {
    Bits largest = 0;
    a = transposed_if(is_lower, a);
    UNROLL for (int k = 0; k < SIZE; k++) {
        problem->diagonal[k] = real_part(hermitian_element(a, n, false, k, k));
        largest = larger_magnitude(largest, from_real(problem->diagonal[k]));
        UNROLL for (int row = 0; row < SIZE; row++) problem->vectors[row][k] = from_real(row == k);
    }
    ABOVE_THE_DIAGONAL(row, column) {
        problem->upper[row][column] = conjugate_if(is_lower, hermitian_element(a, n, false, row, column));
        largest = larger_magnitude(largest, problem->upper[row][column]);
    }
    if (largest >= INFINITY_BITS) return false;

    int shift = working_shift(largest);
    UNROLL for (int k = 0; k < SIZE; k++) problem->diagonal[k] = TIMES_TWO_TO(problem->diagonal[k], shift);
    ABOVE_THE_DIAGONAL(row, column) problem->upper[row][column] = TIMES_TWO_TO(problem->upper[row][column], shift);
    Real negligible = TIMES_TWO_TO(as_real(largest), shift) * ROUNDOFF * (Real)0.5f;
    bool has_converged = diagonalise(problem, negligible * negligible);
    UNROLL for (int k = 0; k < SIZE; k++) problem->diagonal[k] = TIMES_TWO_TO(problem->diagonal[k], -shift);
    return has_converged;
}

// In ascending order, and in the layout of the output.
INLINE void stage(local Real *values, local Scalar *vectors, const Problem *problem, int n, bool by_rows,
                  bool has_failed) {
    UNROLL for (int k = 0; k < SIZE; k++) {
        int rank = 0;
        UNROLL for (int other = 0; other < SIZE; other++) {
            rank += other != k && other < n && precedes(problem->diagonal[other], other, problem->diagonal[k], k);
        }
        if (has_failed || k >= n) rank = k;
        values[rank] = has_failed ? (Real)NAN : problem->diagonal[k];
        UNROLL for (int row = 0; row < SIZE * VECTORS_WANTED; row++) {
            int place = by_rows ? row * SIZE + rank : rank * SIZE + row;
            vectors[place] = has_failed ? NOT_A_NUMBER : problem->vectors[row][k];
        }
    }
}

KERNEL jacobi(EIGEN_OPERANDS, long first_group) {
    local Real values[GROUP * STAGED_VALUES];
    local Scalar vectors[VECTORS_WANTED ? GROUP * STAGED_VECTORS : GROUP];
    long leader = GROUP_NUMBER * GROUP;
    int n = ROLLED ? order : SIZE, present = min(count - leader, (long)GROUP);
    bool by_rows = a_row_step > a_column_step;

    if (ITEM < present) {
        Problem problem;
        bool has_failed = !solve(&problem, VIEW(a, leader + ITEM), n, is_lower);
        local Scalar *own_vectors = vectors + ITEM * STAGED_VECTORS * VECTORS_WANTED;
        stage(values + ITEM * STAGED_VALUES, own_vectors, &problem, n, by_rows, has_failed);
        DELIVER_INFO(leader + ITEM, has_failed);
    }
    barrier(EVERY_FENCE);

    UNROLL for (uint turn = 0; turn < SIZE; turn++) {
        uint element = turn * GROUP + ITEM, matrix = element / SIZE, k = element % SIZE;
        if (matrix < present && k < n) {
            POINTER(Real, w)[(leader + matrix) * w_stride + k] = values[matrix * STAGED_VALUES + k];
        }
    }
    if (!VECTORS_WANTED || !has_vectors) return;
    global Real *start = SCALARS(a, leader);
    long ld = max(a_row_step, a_column_step);
    FEW_AT_ONCE for (uint element = ITEM; element < present * SIZE * SIZE; element += GROUP) {
        uint matrix = element / (SIZE * SIZE), place = element % (SIZE * SIZE);
        uint line = place / SIZE, position = place % SIZE;
        if (line < n && position < n) {
            store(start + (matrix * a_stride + line * ld + position) * PARTS, vectors[matrix * STAGED_VECTORS + place]);
        }
    }
}
