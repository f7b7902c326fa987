// A team's Householder reduction of a matrix in local memory to real tridiagonal form, for
// small_eigen_qr.cl. Each lane owns one column. What the whole team needs to know, such as a norm, each
// lane sums for itself, which takes no more barriers and no shuffles.

// Columns and vectors are padded with zeros to whole chunks, which are loaded before any is stored so that
// their latencies overlap.
#define CHUNK 4
#define IN_CHUNK(k) UNROLL for (int k = 0; k < CHUNK; k++)
#if ROLLED
#define SOME_AT_ONCE ROLL
#else
#define SOME_AT_ONCE _Pragma("unroll 2")
#endif

typedef struct {
    Scalar at[CHUNK];
} Chunk;

INLINE Chunk load_chunk(const local Scalar *from) {
    Chunk chunk;
    UNROLL for (int at = 0; at < CHUNK; at += PACK_ELEMENTS) {
        ScalarPack pack = {*(const local PackVector *)(from + at)};
        UNROLL for (int k = 0; k < PACK_ELEMENTS; k++) chunk.at[at + k] = pack.elements[k];
    }
    return chunk;
}

INLINE void store_chunk(local Scalar *to, Chunk chunk) { publish(to, chunk.at, 0, CHUNK); }

INLINE Scalar total_of(Chunk chunk) { return (chunk.at[0] + chunk.at[1]) + (chunk.at[2] + chunk.at[3]); }

typedef Rotation RealPair;

typedef struct {
    // The team has `width` lanes. A work-item that has no matrix has a `lane` beyond them.
    int n, width, pitch, lane;
    local Scalar *tile, *column;
    // WORK_VECTORS vectors of `width` elements, which each stage uses in its own way.
    local Scalar *work;
    local Scalar *taus;
    // Each column's diagonal element, and the one above it; and then a spare pair.
    local RealPair *tridiagonal;
} Team;

#define WORK_VECTORS 4
#define WORK_VECTOR(team, number) ((team).work + (number) * (team).width)

// The sum of conj(left) times right, over `length` elements and the rest of their last chunk.
INLINE Scalar inner_product(const local Scalar *left, const local Scalar *right, int length) {
    Chunk sums = {{ZERO, ZERO, ZERO, ZERO}};
    SOME_AT_ONCE for (int at = 0; at < length; at += CHUNK) {
        Chunk lefts = load_chunk(left + at), rights = load_chunk(right + at);
        IN_CHUNK(k) sums.at[k] = plus_product(sums.at[k], conjugate(lefts.at[k]), rights.at[k]);
    }
    return total_of(sums);
}

// The reflector that folds `x` into `pivot`, and the lane's element of A x.
INLINE Reflector reflect(Team team, const local Scalar *x, int length, Scalar pivot, Scalar *product) {
    Chunk sums = {{ZERO, ZERO, ZERO, ZERO}};
    Real squares[2] = {0, 0};
    SOME_AT_ONCE for (int at = 0; at < length; at += CHUNK) {
        Chunk own = load_chunk(team.column + at), xs = load_chunk(x + at);
        IN_CHUNK(k) {
            sums.at[k] = plus_product(sums.at[k], conjugate(own.at[k]), xs.at[k]);
            squares[k % 2] = plus_plain_square(squares[k % 2], xs.at[k]);
        }
    }
    *product = total_of(sums);
    Real rest = squares[0] + squares[1];
    // The matrix is scaled, so a column too small to square is negligible.
    bool is_negligible = plus_plain_square(rest, pivot) < LEAST_SQUARES;
    return reflector_of(is_negligible ? ZERO : pivot, is_negligible ? 0 : rest, 1);
}

// A becomes A - p v^H - v p^H + (the sum of the terms) v v^H.
INLINE void update_column(Team team, const local Scalar *v, const local Scalar *p, const local Scalar *terms,
                          int length) {
    Chunk sums = {{ZERO, ZERO, ZERO, ZERO}};
    SOME_AT_ONCE for (int at = 0; at < length; at += CHUNK) {
        Chunk some = load_chunk(terms + at);
        IN_CHUNK(k) sums.at[k] += some.at[k];
    }
    Scalar of_p = conjugate(v[team.lane]), of_v = conjugate(p[team.lane]) - of_p * real_part(total_of(sums));
    ROLL for (int at = 0; at < length; at += CHUNK) {
        Chunk own = load_chunk(team.column + at), vs = load_chunk(v + at), ps = load_chunk(p + at);
        IN_CHUNK(k) own.at[k] = minus_product(minus_product(own.at[k], ps.at[k], of_p), vs.at[k], of_v);
        store_chunk(team.column + at, own);
    }
}

// From the last column back, so that what remains is always a leading block. Column k is left with its
// reflector's whole vector.
INLINE void tridiagonalise(Team team) {
    local Scalar *x = WORK_VECTOR(team, 0), *v = WORK_VECTOR(team, 1), *p = WORK_VECTOR(team, 2);
    local Scalar *terms = WORK_VECTOR(team, 3);
    // Column 0 has no reflector.
    local Scalar *pivot = &team.taus[0];
    int lane = team.lane;
    FOR_TOGETHER(done, 1, team.n, 1) {
        int k = team.n - done;
        if (lane < team.width) {
            Scalar element = conjugate(team.column[k]);
            x[lane] = lane < k - 1 ? element : ZERO;
            if (lane == k - 1) *pivot = element;
            if (lane == k) team.tridiagonal[k].x = real_part(element);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        Scalar own_v = ZERO, own_p = ZERO;
        Real term = 0;
        if (lane < k) {
            Scalar product;
            Reflector reflector = reflect(team, x, k - 1, *pivot, &product);
            own_v = lane == k - 1 ? from_real(1) : multiply(x[lane], reflector.scale);
            own_p = multiply(reflector.tau, plus_product(conjugate(team.column[k - 1]), product, reflector.scale));
            term = real_part(multiply(conjugate(multiply(reflector.tau, own_v)), own_p));
            if (lane == 0) team.taus[k] = reflector.tau, team.tridiagonal[k].y = reflector.beta;
        }
        if (lane < team.width) {
            team.tile[k * team.pitch + lane] = v[lane] = own_v, p[lane] = own_p, terms[lane] = from_real(term);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < k) update_column(team, v, p, terms, k);
    }
    if (lane == 0) team.tridiagonal[0] = (RealPair)(real_part(team.column[0]), 0);
}

INLINE void make_unit_column(Team team) {
    Chunk zeros = {{ZERO, ZERO, ZERO, ZERO}};
    ROLL for (int at = 0; at < team.lane; at += CHUNK) store_chunk(team.column + at, zeros);
    team.column[team.lane] = from_real(1);
}

// Replaces the reflectors by their product, a growing leading block at a time.
INLINE void multiply_reflectors(Team team, bool is_wanted) {
    // The other columns hold vectors, which are zero from the diagonal down.
    if (team.lane < team.width) team.tile[team.lane] = ZERO;
    FOR_TOGETHER(k, 1, is_wanted ? team.n + 1 : 1, 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (team.lane == k - 1) make_unit_column(team);
        if (team.lane < k && k < team.n) {
            const local Scalar *v = team.tile + k * team.pitch;
            Scalar factor = multiply(team.taus[k], inner_product(v, team.column, k));
            ROLL for (int at = 0; at < k; at += CHUNK) {
                Chunk own = load_chunk(team.column + at), vs = load_chunk(v + at);
                IN_CHUNK(i) own.at[i] = minus_product(own.at[i], vs.at[i], factor);
                store_chunk(team.column + at, own);
            }
        }
    }
}
