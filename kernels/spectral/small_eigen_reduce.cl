// A team's Householder reduction of a matrix in local memory to real tridiagonal form, for
// small_eigen_teams.cl. Each lane owns one column, and passes over it once a step. What the whole team needs
// to know, such as a norm, each lane sums for itself, which takes no more barriers and no shuffles.

// Columns and vectors are padded with zeros to whole chunks.
#define CHUNK 4
#define IN_CHUNK(k) UNROLL for (int k = 0; k < CHUNK; k++)

// Runs a statement on the `run` elements from `at`, until `length` are done. All of a run is loaded before any is
// stored, so that the latencies overlap.
#define LONGEST_RUN (2 * CHUNK)
#define IN_RUNS(length, statement)                                                                            \
    do {                                                                                                      \
        int at = 0;                                                                                           \
        ROLL for (; at + CHUNK < (length); at += LONGEST_RUN) { const int run = LONGEST_RUN; statement; }     \
        if (at < (length)) { const int run = CHUNK; statement; }                                              \
    } while (0)
#define IN_RUN(k) UNROLL for (int k = 0; k < LONGEST_RUN; k++) if (k < run)

typedef Scalar Run[LONGEST_RUN];

INLINE void load_run(Scalar *to, const local Scalar *from, const int run) {
    UNROLL for (int at = 0; at < LONGEST_RUN; at += PACK_ELEMENTS) {
        if (at >= run) continue;
        ScalarPack pack = {*(const local PackVector *)(from + at)};
        UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) to[at + k] = pack.elements[k];
    }
}

INLINE void store_run(local Scalar *to, const Scalar *from, const int run) {
    UNROLL for (int at = 0; at < LONGEST_RUN; at += CHUNK) {
        if (at < run) publish(to + at, from + at, 0, CHUNK);
    }
}

// Several sums side by side, which do not wait for each other.
typedef struct {
    Scalar parts[CHUNK];
} Sum;

#define EMPTY_SUM {{ZERO, ZERO, ZERO, ZERO}}

INLINE Scalar total_of(Sum sum) { return (sum.parts[0] + sum.parts[1]) + (sum.parts[2] + sum.parts[3]); }

INLINE void add_run(Sum *sum, const local Scalar *from, const int run) {
    Run terms;
    load_run(terms, from, run);
    IN_RUN(k) sum->parts[k % CHUNK] += terms[k];
}

// Adds conj(left) times right.
INLINE void add_products(Sum *sum, const Scalar *left, const Scalar *right, const int run) {
    IN_RUN(k) sum->parts[k % CHUNK] = plus_product(sum->parts[k % CHUNK], conjugate(left[k]), right[k]);
}

INLINE void subtract_multiple(Scalar *own, const local Scalar *vector, Scalar factor, const int run) {
    Run elements;
    load_run(elements, vector, run);
    IN_RUN(k) own[k] = minus_product(own[k], elements[k], factor);
}

typedef Rotation RealPair;

typedef struct {
    // The team has `width` lanes. A work-item that has no matrix has a `lane` beyond them.
    int n, width, pitch, lane;
    local Scalar *tile, *column;
    // WORK_VECTORS vectors of `width` elements, which each stage uses in its own way.
    local Scalar *work;
    // `width` elements, and a chunk for single numbers.
    local Scalar *taus, *notes;
    // Each column's diagonal element and the one above it, and a chunk of spare pairs.
    local RealPair *tridiagonal;
} Team;

#define WORK_VECTORS 4
#define WORK_VECTOR(team, number) ((team).work + (number) * (team).width)

// One step's update is A - w v^H - v w^H. The next step's reflector folds `x` into a pivot.
typedef struct {
    local Scalar *v, *w, *x;
    Scalar own_v, own_w;
    // The lane's element of A x, and the squares of `x`.
    Sum product;
    Real squares[2];
} Step;

INLINE void update_and_multiply(Step *step, local Scalar *column, int at, const int run) {
    Run own, x;
    load_run(own, column + at, run), load_run(x, step->x + at, run);
    subtract_multiple(own, step->w + at, conjugate(step->own_v), run);
    subtract_multiple(own, step->v + at, conjugate(step->own_w), run);
    add_products(&step->product, own, x, run);
    IN_RUN(k) step->squares[k % 2] = plus_plain_square(step->squares[k % 2], x[k]);
    store_run(column + at, own, run);
}

// The matrix is scaled, so a column too small to square is negligible.
INLINE Reflector reflector_or_identity(Scalar pivot, Real squares) {
    bool is_negligible = plus_plain_square(squares, pivot) < LEAST_SQUARES;
    return reflector_of(is_negligible ? ZERO : pivot, is_negligible ? 0 : squares, 1);
}

// From the last column back, so that what remains is always a leading block. Column k is left with its
// reflector's whole vector. Each step updates row k alone, and leaves the rest to the next step's pass.
INLINE void tridiagonalise(Team team) {
    local Scalar *v = WORK_VECTOR(team, 0), *w = WORK_VECTOR(team, 1), *x = WORK_VECTOR(team, 2);
    local Scalar *terms = WORK_VECTOR(team, 3), *pivot = &team.notes[0], *last_product = &team.notes[1];
    int lane = team.lane;
    Scalar own_v = ZERO, own_w = ZERO, in_last_row = lane < team.n ? conjugate(team.column[team.n - 1]) : ZERO;
    FOR_TOGETHER(done, 0, team.n, 1) {
        int k = team.n - 1 - done;
        if (lane < team.width) v[lane] = own_v, w[lane] = own_w, x[lane] = lane < k - 1 ? in_last_row : ZERO;
        if (lane == k - 1) *pivot = in_last_row;
        if (lane == k) team.tridiagonal[k].x = real_part(in_last_row);
        barrier(CLK_LOCAL_MEM_FENCE);

        Step step = {v, w, x, own_v, own_w, EMPTY_SUM, {0, 0}};
        Real term = 0;
        own_v = own_w = ZERO;
        if (lane < k) {
            Scalar first = *pivot, own_x = in_last_row;
            IN_RUNS(k, update_and_multiply(&step, team.column, at, run));
            in_last_row = conjugate(team.column[k - 1]);
            Reflector reflector = reflector_or_identity(first, step.squares[0] + step.squares[1]);
            own_v = lane == k - 1 ? from_real(1) : multiply(own_x, reflector.scale);
            own_w = multiply(reflector.tau, plus_product(in_last_row, total_of(step.product), reflector.scale));
            term = real_part(multiply(conjugate(multiply(reflector.tau, own_v)), own_w)) * (Real)0.5f;
            if (lane == k - 1) {
                *last_product = own_w, team.taus[k] = reflector.tau, team.tridiagonal[k].y = reflector.beta;
            }
        }
        if (lane < team.width) team.tile[k * team.pitch + lane] = own_v, terms[lane] = from_real(term);
        barrier(CLK_LOCAL_MEM_FENCE);

        if (lane < k) {
            Scalar last_w = *last_product;
            Sum sum = EMPTY_SUM;
            IN_RUNS(k, add_run(&sum, terms + at, run));
            Scalar correction = from_real(real_part(total_of(sum)));
            own_w = minus_product(own_w, correction, own_v), last_w -= correction;
            in_last_row = minus_product(in_last_row, own_v, conjugate(last_w)) - own_w;
        }
    }
    if (lane == 0) team.tridiagonal[0].y = 0;
}

// Applies one reflector to the column, and takes the product with the next.
INLINE void reflect_and_multiply(Sum *product, local Scalar *column, Scalar factor, const local Scalar *v,
                                 const local Scalar *next_v, const int run) {
    Run own, next;
    load_run(own, column, run), load_run(next, next_v, run);
    subtract_multiple(own, v, factor, run);
    add_products(product, next, own, run);
    store_run(column, own, run);
}

// Replaces the reflectors by their product, a growing leading block at a time. Just ahead of the block,
// each vector moves out to the work vectors, and leaves a column of the identity.
INLINE void multiply_reflectors(Team team, bool is_wanted) {
    int lane = team.lane;
    // A column of the identity meets a vector's final 1.
    Scalar product = from_real(1);
    if (lane == 0) team.column[0] = from_real(1);
    FOR_TOGETHER(done, 0, is_wanted ? team.n : 0, 1) {
        int k = done;
        local Scalar *v = WORK_VECTOR(team, k % WORK_VECTORS), *next_v = WORK_VECTOR(team, (k + 1) % WORK_VECTORS);
        if (lane < team.width && k + 1 < team.n) {
            local Scalar *element = team.tile + (k + 1) * team.pitch + lane;
            next_v[lane] = *element, *element = from_real(lane == k + 1);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < k) {
            Scalar factor = multiply(team.taus[k], product);
            Sum sum = EMPTY_SUM;
            IN_RUNS(k, reflect_and_multiply(&sum, team.column + at, factor, v + at, next_v + at, run));
            product = total_of(sum);
        }
    }
}
