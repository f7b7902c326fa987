// Divide and conquer, for a real tridiagonal's eigenvectors or a bidiagonal's singular vectors. Level by level,
// from single columns up, pairs of solved blocks merge. Every stage of a merge gives a work-item one column, for
// which it reads all the block's; so no stage needs a barrier.
//
// In its halves' bases, a block is D + z z^T, or else D with z^T for a row. D's values are rounded to poles, and
// the columns that share a pole form a cluster. A reflection leaves the cluster's part of z to its first column,
// the leader, and makes the others solutions as they stand. Each leader has a root of the secular equation. The
// vectors are those of the z for which the computed roots are exact, and so they are orthogonal.
//
// A bidiagonal gets a last column of zeros, so that every block has one row fewer than it has columns. A block's
// first vector spans its null space, and stands on the left for the row that the next merge adds. In that merge
// the first half's is the hinge, which pairs with the new row, and the second half's stays null.

#define REALS(name, matrix) (POINTER(Real, name) + (matrix) * name##_stride)
#define FOR_COLUMNS(j, block) MANY_AT_ONCE for (int j = block.begin; j < block.end; j++)
#define NULL_VALUE -1

// `bases` and `mixers` are row-major, and have `sides` matrices for each problem: the right vectors, then the left.
#define STAGE                                                                                                 \
    MATRICES(band), MATRICES(values), MATRICES(notes), MATRICES(bases), MATRICES(mixers), long count, long size, \
        long is_svd, long sides, long level, long first_group

// Finds the work-item's `matrix`, `column` and `block`, or returns.
#define TAKE_COLUMN(matrices)                                                                                 \
    const long item = GROUP_NUMBER * GROUP + ITEM, matrix = item / size;                                      \
    if (matrix >= (matrices)) return;                                                                         \
    const int column = item - matrix * size;                                                                  \
    const Block block = block_of(column, size, level)

// At the lowest level, a half may be empty.
typedef struct {
    int begin, middle, end;
} Block;

INLINE Block block_of(long column, long size, long level) {
    long number = (((column + 1) << level) - 1) / size;
    Block block = {number * size >> level, (2 * number + 1) * size >> (level + 1), (number + 1) * size >> level};
    return block;
}

// What the stages hand on about each column. All but `values` are scaled.
typedef struct {
    // A share is of the cluster's part of z, as a unit vector. Only a leader has weight.
    global Real *poles, *shares, *weights, *leaders, *units;
    global Real *origins, *offsets, *values;
    global Real *fitted, *ranks;
} Notes;

INLINE Notes notes_at(global Real *at, long step) {
    Notes notes = {at,            at + step,     at + 2 * step, at + 3 * step, at + 4 * step,
                   at + 5 * step, at + 6 * step, at + 7 * step, at + 8 * step, at + 9 * step};
    return notes;
}

#define NOTES(matrix) notes_at(REALS(notes, matrix), notes_column_step)

KERNEL plant(STAGE) {
    TAKE_COLUMN(count);
    const global Real *diagonal = REALS(band, matrix), *beside = diagonal + band_column_step;
    Real value = 0;
    if (!is_svd) value = diagonal[column] - fabs(beside[column]) - (column > 0 ? fabs(beside[column - 1]) : 0);
    REALS(values, matrix)[column] = value;
    for (int side = 0; side < sides; side++) REALS(bases, matrix * sides + side)[column * (bases_row_step + 1)] = 1;
}

// z is the first half's last row of vectors and the second half's first, each times a factor.
typedef struct {
    const global Real *last_row, *first_row;
    Real first_factor, second_factor;
    int middle, hinge;
} Coupling;

INLINE Real exact_coupling(Coupling z, int column) {
    bool is_first = column < z.middle;
    return (is_first ? z.last_row : z.first_row)[column] * (is_first ? z.first_factor : z.second_factor);
}

// The hinge always has weight.
INLINE Real coupling(Coupling z, int column) {
    Real exact = exact_coupling(z, column);
    return fabs(exact) > GRAIN ? exact : column == z.hinge ? copysign(GRAIN, exact) : 0;
}

INLINE Real pole_of(Real scaled) { return rint(scaled * (1 / GRAIN)) * GRAIN; }

KERNEL form_clusters(STAGE) {
    TAKE_COLUMN(count);
    const global Real *diagonal = REALS(band, matrix), *old = REALS(values, matrix);
    const global Real *basis = REALS(bases, matrix * sides);
    const int last = max(block.middle - 1, block.begin), first = min(block.middle, block.end - 1);
    Coupling z = {basis + last * bases_row_step, basis + first * bases_row_step, 0, 0, block.middle, -1};
    Real norm = fmax(fmax(fabs(old[block.begin]), fabs(old[last])), fmax(fabs(old[first]), fabs(old[block.end - 1])));
    if (last < first) {
        Real beside = diagonal[band_column_step + last], root = sqrt(fabs(beside));
        z.first_factor = is_svd ? diagonal[last] : root, z.second_factor = is_svd ? beside : copysign(root, beside);
        z.hinge = is_svd ? block.begin : -1;
        norm = fmax(norm, fabs(is_svd ? z.first_factor : beside) + fabs(beside));
    }
    int exponent = max((int)(as_bits(norm) >> MANTISSA_BITS), MANTISSA_BITS) + 1 - EXPONENT_BIAS;
    if (!is_svd) exponent += exponent & 1;
    const Real scale = power_of_two(-exponent), z_scale = is_svd ? scale : power_of_two(-exponent / 2);
    const Real hinge_value = fabs(exact_coupling(z, block.begin));
    z.first_factor *= z_scale, z.second_factor *= z_scale;

    const Real pole = pole_of(old[column] * scale), own = coupling(z, column);
    Real weight = 0;
    int leader = column;
    FOR_COLUMNS(j, block) {
        Real part = coupling(z, j) * (pole_of(old[j] * scale) == pole);
        weight = fma(part, part, weight), leader = part != 0 ? min(leader, j) : leader;
    }
    const Notes notes = NOTES(matrix);
    notes.poles[column] = pole, notes.leaders[column] = leader, notes.units[column] = power_of_two(exponent);
    notes.shares[column] = own != 0 ? own / sqrt(weight) : 0;
    notes.weights[column] = own != 0 && leader == column ? weight : 0;
    notes.values[column] = column == z.hinge ? hinge_value : is_svd && column == first ? NULL_VALUE : old[column];
}

KERNEL find_roots(STAGE) {
    TAKE_COLUMN(count);
    const Notes notes = NOTES(matrix);
    const Equation equation = {notes.poles, notes.weights, block.begin, block.end, is_svd};
    const Real pole = notes.poles[column], weight = notes.weights[column];
    Root root = {0, 0};
    if (weight > 0) root = root_above(equation, pole);
    notes.origins[column] = root.origin, notes.offsets[column] = root.offset;
    // A hinge that was lent its weight keeps its own value, so that a zero stays one.
    if (weight > (is_svd && pole == 0 ? GRAIN * GRAIN : 0)) {
        Real value = is_svd ? sqrt(fma(root.origin, root.origin, root.offset)) : root.origin + root.offset;
        notes.values[column] = value * notes.units[column];
    }
}

// Fits z to the roots, and sorts the values.
KERNEL fit_roots(STAGE) {
    TAKE_COLUMN(count);
    const Notes notes = NOTES(matrix);
    const Real pole = notes.poles[column], share = notes.shares[column], value = notes.values[column];
    Real weight = 1;
    int rank = block.begin;
    FOR_COLUMNS(j, block) {
        Real to_root = notes.offsets[j] - gap(is_svd, pole, notes.origins[j]);
        Real to_pole = gap(is_svd, notes.poles[j], pole);
        Real ratio = to_root * normal_reciprocal(to_pole != 0 ? to_pole : 1), other = notes.values[j];
        weight *= notes.weights[j] > 0 ? ratio : 1;
        rank += j < column ? other <= value : other < value;
    }
    notes.fitted[column] = share != 0 ? share * sqrt(weight) : 0, notes.ranks[column] = rank;
    REALS(values, matrix)[rank] = is_svd ? fmax(value, 0) : value;
}

// A root's vector, of any length. A right one is scaled by the offset, or its squares might overflow.
INLINE Real root_element(Notes notes, Root root, bool is_svd, bool is_left, int row, int hinge) {
    Real fitted = notes.fitted[row], pole = notes.poles[row];
    Real ratio = fitted * normal_reciprocal(fitted != 0 ? gap(is_svd, pole, root.origin) - root.offset : 1);
    return !is_left ? ratio * fabs(root.offset) : row == hinge ? -1 : ratio * pole;
}

// The merged block's vectors, in its halves' bases.
KERNEL form_mixers(STAGE) {
    TAKE_COLUMN(count * sides);
    const Notes notes = NOTES(matrix / sides);
    const bool is_left = matrix % sides;
    global Real *vector = REALS(mixers, matrix) + (int)notes.ranks[column];
    const Root root = {notes.origins[column], notes.offsets[column]};
    const Real pole = notes.poles[column];
    if (notes.weights[column] > 0) {
        Real squares = 0;
        FOR_COLUMNS(row, block) {
            Real element = root_element(notes, root, is_svd, is_left, row, block.begin);
            squares = fma(element, element, squares);
        }
        const Real scale = 1 / sqrt(squares);
        FOR_COLUMNS(row, block) {
            vector[row * mixers_row_step] = scale * root_element(notes, root, is_svd, is_left, row, block.begin);
        }
        return;
    }
    // A column of the cluster's reflection. Rows of zeros need none.
    const int leader = notes.leaders[column];
    const Real lead = notes.shares[leader], factor = is_left && pole == 0 ? 0 : notes.shares[column] / (1 + fabs(lead));
    FOR_COLUMNS(row, block) {
        Real normal = notes.shares[row] + (row == leader ? copysign((Real)1, lead) : 0);
        vector[row * mixers_row_step] = (row == column) - (notes.poles[row] == pole ? normal * factor : 0);
    }
}

// The halves' bases times the mixer, for blocks that are too many and too small for a matrix product each.
// A work-item makes one element; `width` is that of the widest block.
KERNEL apply_mixers(MATRICES(bases), MATRICES(mixers), MATRICES(merged), long count, long size, long level, long width,
                    long first_group) {
    const long item = GROUP_NUMBER * GROUP + ITEM, line = item / width;
    const long matrix = line / size, row = line - matrix * size;
    const Block block = block_of(row, size, level);
    const int column = block.begin + item - line * width;
    if (matrix >= count || column >= block.end) return;
    const int begin = row < block.middle ? block.begin : block.middle;
    const int end = row < block.middle ? block.middle : block.end;
    const global Real *left = REALS(bases, matrix) + row * bases_row_step, *right = REALS(mixers, matrix) + column;
    Real sum = 0;
    FEW_AT_ONCE for (int k = begin; k < end; k++) sum = fma(left[k], right[k * mixers_row_step], sum);
    REALS(merged, matrix)[row * merged_row_step + column] = sum;
}
