// Reduces a Hermitian matrix to a real tridiagonal one, or any square one to a real upper bidiagonal one.
//
// A step makes a reflector v from its pivot column, and v's products p with the later columns. Their update
// waits for the next step, which applies it in the pass that makes its own products: so the matrix is read and
// written once a step. A bidiagonal's steps alternate between the matrix and its transpose.
//
// A work-item takes square blocks, a pack wide, which load as well in either direction. A team goes down a
// column of blocks, and a group has TEAMS of them side by side. `shares` groups divide a matrix's columns, and each
// makes the reflector for itself. They meet only between launches; a group that has a matrix to itself may take many
// steps in one. A column's sums are added in the same order either way.
//
// Matrices and vectors are padded with zeros to whole packs. Finished rows and columns that share a block with
// others are still updated, but nothing comes of them.

#define WIDTH PACK_ELEMENTS
#define TEAM (GROUP / TEAMS)
#define FOR_PACK(k) _Pragma("unroll") for (int k = 0; k < WIDTH; k++)
#define FOR_SHARE(i, begin, end) ROLL for (int i = (begin) + ITEM; i < (end); i += GROUP)
// The blocks that a work-item loads together.
#define RUN (ROLLED ? 1 : 4 / WIDTH)

// What the pending update has for one row or column.
typedef struct {
    Scalar v, q;
} Factors;

// What a step leaves for the next, whose pivot column still lacks the update.
typedef struct {
    global Scalar *v, *p, *pivot;
} Vectors;

INLINE Vectors vectors_of(global Real *start, long length, int step) {
    global Scalar *own = (global Scalar *)start + (step & 1) * 3 * length;
    Vectors vectors = {own, own + length, own + 2 * length};
    return vectors;
}

INLINE Factors factors_at(Vectors pending, Real correction, int index) {
    Scalar v = pending.v[index];
    Factors factors = {v, pending.p[index] - correction * conjugate(v)};
    return factors;
}

// Two products that are rounded apart keep a matrix exactly Hermitian.
INLINE Scalar updated(Scalar element, Factors row, Factors column, bool is_hermitian) {
    if (!is_hermitian) return minus_product(element, column.v, row.q);
    return element - (conjugate(multiply(column.v, row.q)) + multiply(row.v, column.q));
}

INLINE Scalar pivot_element(Vectors pending, Real correction, int row, Factors pivot, bool is_hermitian) {
    return updated(pending.pivot[row], factors_at(pending, correction, row), pivot, is_hermitian);
}

// The work-items that each add up a share of the group's numbers.
#define ADDERS (GROUP >= 256 ? 16 : GROUP >= 8 ? 8 : GROUP)

INLINE Real sum_of_group(Real mine, local Real sums[GROUP + ADDERS]) {
    sums[ITEM] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ITEM < ADDERS) {
        UNROLL for (int other = ADDERS; other < GROUP; other += ADDERS) mine += sums[ITEM + other];
        sums[GROUP + ITEM] = mine;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    Real sum = 0;
    UNROLL for (int other = 0; other < ADDERS; other++) sum += sums[GROUP + other];
    return sum;
}

// CHUNK packs of rows at a time.
typedef struct {
    PackVector v[CHUNK], q[CHUNK], reflector[CHUNK];
} Rows;

// A column of blocks. It is counted in packs, and in 32 bits, or the compiler keeps an address for every load.
typedef struct {
    global PackVector *matrix;
    uint start, pitch;
    int blocks;
} Strip;

#define LINE(strip, offset, line) strip.matrix[strip.start + (offset) + (line) * strip.pitch]

// Updates a member's blocks of a strip, and returns their columns' products with the reflector.
INLINE PackVector sweep(Strip strip, int member, const local Rows *rows, const Factors *columns, bool stores,
                        bool is_hermitian, const bool transposes) {
    const uint step = transposes ? WIDTH * strip.pitch : 1;
    ScalarPack sums = {0};
    ROLL for (int first = member; first < strip.blocks; first += RUN * TEAM) {
        ScalarPack lines[RUN][WIDTH];
        UNROLL for (int turn = 0; turn < RUN; turn++) {
            int block = first + turn * TEAM;
            FOR_PACK(line) lines[turn][line].whole = block < strip.blocks ? LINE(strip, block * step, line) : 0;
        }
        UNROLL for (int turn = 0; turn < RUN; turn++) {
            int block = first + turn * TEAM;
            if (block >= strip.blocks) continue;
            ScalarPack v = {rows->v[block]}, q = {rows->q[block]}, reflector = {rows->reflector[block]};
            FOR_PACK(i) FOR_PACK(j) {
                Scalar *element = transposes ? &lines[turn][i].elements[j] : &lines[turn][j].elements[i];
                Factors row = {v.elements[i], q.elements[i]};
                *element = updated(*element, row, columns[j], is_hermitian);
                sums.elements[j] = plus_product(sums.elements[j], conjugate(reflector.elements[i]), *element);
            }
            FOR_PACK(line) if (stores) LINE(strip, block * step, line) = lines[turn][line].whole;
        }
    }
    return sums.whole;
}

// `matrices` and `reflectors` are column-major. The columns of `band` are the diagonal and its neighbour, and
// those of `taus` belong to them. `vectors` starts as zeros.
KERNEL reduce(MATRICES(matrices), MATRICES(reflectors), MATRICES(taus), MATRICES(band), MATRICES(vectors), long order,
              long hermitian, long first_step, long end_step, long shares, long first_group) {
    local Rows rows;
    local Real sums[GROUP + ADDERS];
    // Tiles take turns with the two halves, which saves a barrier.
    local PackVector products[2][TEAM][TEAMS + 1];
    const bool is_hermitian = ROLLED ? hermitian : KNOWN_HERMITIAN;
    const long matrix = GROUP_NUMBER / shares;
    const int share = GROUP_NUMBER % shares;
    const int n = order, packs = (n + WIDTH - 1) / WIDTH, pitch = matrices_column_step / WIDTH;
    global PackVector *const a = (global PackVector *)SCALARS(matrices, matrix);
    int parity = 0;

    FOR_TOGETHER(step, first_step, end_step, 1) {
        const int pivot = is_hermitian ? step : step / 2, side = is_hermitian ? 1 : step % 2, top = pivot + side;
        const bool transposes = side && !is_hermitian;
        const Vectors next = vectors_of(SCALARS(vectors, matrix), vectors_column_step, step);
        Vectors pending = vectors_of(SCALARS(vectors, matrix), vectors_column_step, step + 1);
        // The first step has no update, and so leaves the matrix alone.
        if (step == 0) pending.pivot = (global Scalar *)a;

        // A Hermitian update is by v and q = p - correction conj(v).
        Real correction = 0;
        if (ROLLED || is_hermitian) {
            Scalar tau = is_hermitian && pivot > 0 ? get(VIEW(taus, matrix), pivot - 1, 1) : ZERO, sum = ZERO;
            FOR_SHARE(row, pivot, n) sum = plus_product(sum, pending.v[row], pending.p[row]);
            correction = sum_of_group(real_part(multiply(tau, sum)), sums) / 2;
        }

        const Factors at_pivot = factors_at(pending, correction, pivot);
        Scalar head = top < n ? pivot_element(pending, correction, top, at_pivot, is_hermitian) : ZERO;
        Real squares = 0;
        FOR_SHARE(row, top + 1, n) {
            squares = plus_plain_square(squares, pivot_element(pending, correction, row, at_pivot, is_hermitian));
        }
        squares = sum_of_group(squares, sums);
        // The matrix is scaled, so a column whose squares underflow does not matter.
        if (plus_plain_square(squares, head) < LEAST_SQUARES) head = from_real(real_part(head)), squares = 0;
        const Reflector reflector = reflector_of(head, squares, 1);
        if (share == 0 && ITEM == 0) {
            global Real *entries = POINTER(Real, band) + matrix * band_stride + pivot;
            if (is_hermitian) entries[0] = real_part(pivot_element(pending, correction, pivot, at_pivot, true));
            entries[side * band_column_step] = reflector.beta;
            set(VIEW(taus, matrix), pivot, side, reflector.tau);
        }

        // Neighbouring work-items take neighbouring packs.
        const int member = transposes ? ITEM / TEAMS : ITEM % TEAM, team = transposes ? ITEM % TEAMS : ITEM / TEAM;
        const int first_chunk = top / WIDTH / SECTOR * SECTOR, first_tile = (pivot + 1) / WIDTH / SECTOR * SECTOR;
        FOR_TOGETHER(chunk, first_chunk, packs, CHUNK) {
            const int blocks = min(packs - (int)chunk, CHUNK);
            FOR_SHARE(at, 0, blocks * WIDTH) {
                const int row = chunk * WIDTH + at;
                const Factors factors = factors_at(pending, correction, row);
                Scalar v = reflected_element(reflector, updated(pending.pivot[row], factors, at_pivot, is_hermitian));
                v = row > top ? v : from_real(row == top);
                ((local Scalar *)rows.v)[at] = factors.v, ((local Scalar *)rows.q)[at] = factors.q;
                ((local Scalar *)rows.reflector)[at] = v;
                if (share == 0 && row >= top && row < n) {
                    next.v[row] = v;
                    set(transposed_if(transposes, VIEW(reflectors, matrix)), row, pivot, v);
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            FOR_TOGETHER(tile, first_tile + share * TEAMS, packs, shares * TEAMS) {
                const int pack = tile + team;
                PackVector sum = 0;
                if (pack < packs) {
                    Factors columns[WIDTH];
                    FOR_PACK(j) columns[j] = factors_at(pending, correction, pack * WIDTH + j);
                    const uint line = (transposes ? chunk : pack) * WIDTH;
                    const Strip strip = {a, line * pitch + (transposes ? pack : chunk), pitch, blocks};
                    sum = transposes ? sweep(strip, member, &rows, columns, true, false, true)
                                     : sweep(strip, member, &rows, columns, step > 0, is_hermitian, false);
                }
                parity ^= 1;
                products[parity][member][team] = sum;
                barrier(EVERY_FENCE);
                ROLL for (int at = ITEM; at < TEAMS * WIDTH; at += GROUP) {
                    const int column = tile * WIDTH + at;
                    if (column <= pivot || column >= n) continue;
                    // The top row is the next step's pivot column.
                    const bool is_first = chunk == first_chunk;
                    const View view = transposed_if(transposes, VIEW(matrices, matrix));
                    Scalar earlier = is_first ? get(view, top, column) : next.p[column], product = ZERO;
                    UNROLL for (int k = 0; k < TEAM; k++) product += ((local Scalar *)products[parity][k])[at];
                    next.p[column] = plus_product(is_first ? ZERO : earlier, conjugate(reflector.tau), product);
                    if (is_first) next.pivot[column] = conjugate_if(is_hermitian, earlier);
                }
            }
            barrier(EVERY_FENCE);
        }
    }
}
