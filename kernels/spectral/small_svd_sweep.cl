// Implicit QR on a bidiagonal matrix, for small_svd.cl. One lane chases each bulge and notes the rotations,
// and then every lane takes its rows of U and V through them.

// Two or three are usual.
#define MOST_SWEEPS_A_VALUE 30

#if ROLLED || IS_TINY
#define CHASE_STEPS ROLL
#else
#define CHASE_STEPS _Pragma("unroll 2")
#endif

// The diagonal is `d`. It and the superdiagonal `e` go on with zeros to n + 1 elements.
typedef struct {
    local Real *d, *e;
    // Elements up to this size count as zero.
    Real tolerance;
    // The lowest block that is not yet diagonal. When there is none, `last` is 0.
    int first, last;
    // A row where a zero was seen on the diagonal. It is above the block only if the block has none.
    int zero_row;
    int sweeps_left;
} Chase;

INLINE bool is_negligible(const Chase *chase, Real value) { return fabs(value) <= chase->tolerance; }

// A shifted sweep keeps track of its block's first row and its zeros, which spares most searches.
INLINE void find_block(Chase *chase, bool is_tracked) {
    int last = chase->last;
    while (last > 0 && is_negligible(chase, OWN(chase->e, last - 1))) last--;
    chase->last = last;
    if (!is_tracked || chase->first >= last) {
        int first = last;
        chase->zero_row = -1;
        for (; first > 0 && !is_negligible(chase, OWN(chase->e, first - 1)); first--) {
            if (is_negligible(chase, OWN(chase->d, first - 1))) chase->zero_row = first - 1;
        }
        chase->first = first;
    }
    if (is_negligible(chase, OWN(chase->d, last))) chase->zero_row = last;
}

INLINE void begin_chase(Chase *chase, int n) {
    Real norm = 0;
    ELEMENTS for (int i = 0; i < n; i++) norm = fmax(norm, fabs(OWN(chase->d, i)) + fabs(OWN(chase->e, i)));
    chase->tolerance = EPSILON * norm;
    chase->last = n - 1, chase->sweeps_left = MOST_SWEEPS_A_VALUE * n;
    find_block(chase, false);
}

// The square of `top`, less Wilkinson's shift for B B^T. Differences are taken before squares, which keeps
// the digits that tell a cluster's values apart.
INLINE Real shifted_square(const Chase *chase, Real top) {
    Real above = OWN(chase->d, chase->last - 1), beside = OWN(chase->e, chase->last - 1);
    Real bottom = OWN(chase->d, chase->last), coupling = beside * bottom;
    Real gap = fma(above - bottom, above + bottom, beside * beside) * (Real)0.5f;
    Real divisor = gap + copysign(givens(gap, coupling).length, gap);
    return fma(coupling * coupling, normal_reciprocal(divisor), (top - bottom) * (top + bottom));
}

// The rotation that clears the bulge `g` against `f` also acts on (diagonal, beside) and on (0, next). The
// first elements of those are the next (f, g). Its inverse is their last factor, being the last to arrive.
typedef struct {
    Real f, g, diagonal, beside;
} Bulge;

INLINE Givens push_bulge(Bulge *bulge, Real next) {
    Bulge old = *bulge;
    Givens made = givens(old.f, old.g);
    bulge->f = fma(old.f, old.diagonal, old.g * old.beside) * made.inverse;
    bulge->g = fma(old.g * next, made.inverse, LEAST_BULGE);
    bulge->diagonal = fma(-SINE(made.rotation), old.diagonal, COSINE(made.rotation) * old.beside);
    bulge->beside = COSINE(made.rotation) * next;
    return made;
}

INLINE void shifted_sweep(Chase *chase, local Note *notes) {
    local Real *d = chase->d, *e = chase->e;
    int first = chase->first, last = chase->last;
    Real top = OWN(d, first), beside = OWN(e, first), next_d = OWN(d, first + 1), next_e = OWN(e, first + 1);
    Bulge bulge = {shifted_square(chase, top), top * beside, top, beside};
    CHASE_STEPS for (int i = first; i < last; i++) {
        // Loaded a step early, so that no rotation waits for them.
        Real later_d = OWN(d, i + 2), later_e = OWN(e, i + 2);
        Givens right = push_bulge(&bulge, next_d), left = push_bulge(&bulge, next_e);
        if (i > first) OWN(e, i - 1) = right.length;
        OWN(d, i) = left.length;
        NOTE(notes, LEFT, i).rotation = left.rotation, NOTE(notes, RIGHT, i).rotation = right.rotation;
        if (is_negligible(chase, right.length)) chase->first = i;
        if (is_negligible(chase, left.length)) chase->zero_row = i;
        next_d = later_d, next_e = later_e;
    }
    OWN(e, last - 1) = bulge.f, OWN(d, last) = bulge.diagonal;
}

INLINE Real diagonal_or_zero(const Chase *chase, int i) {
    return is_negligible(chase, OWN(chase->d, i)) ? 0 : OWN(chase->d, i);
}

// Demmel and Kahan's sweep subtracts nothing, so it takes a zero on the diagonal exactly to the bottom.
INLINE void unshifted_sweep(const Chase *chase, local Note *notes) {
    Real pending = diagonal_or_zero(chase, chase->first);
    Rotation left_before = (Rotation)(1, 0);
    ROLL for (int i = chase->first; i < chase->last; i++) {
        Real next = diagonal_or_zero(chase, i + 1);
        Givens right = givens(pending, OWN(chase->e, i));
        Givens left = givens(COSINE(left_before) * right.length, fma(SINE(right.rotation), next, LEAST_BULGE));
        if (i > chase->first) OWN(chase->e, i - 1) = SINE(left_before) * right.length;
        OWN(chase->d, i) = left.length;
        pending = COSINE(right.rotation) * next, left_before = left.rotation;
        NOTE(notes, LEFT, i).rotation = left.rotation, NOTE(notes, RIGHT, i).rotation = right.rotation;
    }
    OWN(chase->e, chase->last - 1) = SINE(left_before) * pending;
    OWN(chase->d, chase->last) = COSINE(left_before) * pending;
}

INLINE void sweep(Chase *chase, local Note *notes, local State *state) {
    bool has_zero = chase->zero_row >= chase->first;
    if (has_zero) unshifted_sweep(chase, notes);
    else shifted_sweep(chase, notes);
    find_block(chase, !has_zero);
    if (--chase->sweeps_left == 0 && chase->last > 0) state->exponent = NOT_FINITE, chase->last = 0;
}

// `rows` is the tile's transpose. `carried` is the row's element in column i, and then in column i + count:
// the quarter turns that fill a short run leave it as it is.
INLINE void rotate_run(Tile rows, int row, int i, const local Note *notes, Scalar *carried, int count) {
    Scalar run[RUN];
    Rotation rotations[RUN];
    read_run(run, rows, i + 1, row, count);
    UNROLL for (int r = 0; r < RUN; r++) {
        rotations[r] = r < count ? NOTE(notes, 0, i + r).rotation : (Rotation)(0, -1);
    }
    UNROLL for (int r = 0; r < RUN; r++) {
        Scalar next = run[r];
        run[r] = rotated_first(rotations[r], *carried, next);
        *carried = rotated_second(rotations[r], *carried, next);
    }
    write_run(run, rows, i, row, count);
}

// The warp that chases leaves the rotating to the others, if there are any.
#define CHASING_ITEMS 32
#define CHASING_LANES ((CHASING_ITEMS + TEAMS - 1) / TEAMS)
#define FIRST_ROTATOR (CHASING_LANES < LANES ? CHASING_LANES : 0)

INLINE void rotate_factors(Tile a, Shape shape, const local Note *notes, int first, int last) {
    if (first >= last || LANE < FIRST_ROTATOR) return;
    int u_rows = shape.u_columns > 0 ? shape.m : 0;
    ROLL for (int row = LANE - FIRST_ROTATOR; row < u_rows + shape.v_columns; row += LANES - FIRST_ROTATOR) {
        const local Note *own = &NOTE(notes, row >= u_rows, 0);
        Scalar carried = AT(a, row, first);
        IN_RUNS(i, first, last, rotate_run(transposed(a), row, i, own, &carried, count));
        AT(a, row, last) = carried;
    }
}

// A matrix that has converged takes no more sweeps, so its bits do not depend on its neighbours.
//
// `busy_turns` has the group's latest even and odd turns in which some team swept.
INLINE void diagonalise(Tile a, Shape shape, Chase *chase, local Note *notes, local State *state,
                        local int *busy_turns) {
    bool has_vectors = shape.u_columns + shape.v_columns > 0, is_busy;
    if (LANE == 0) begin_chase(chase, shape.n);
    int turn = 0;
    do {
        int made = turn & (NOTE_SETS - 1), applied = NOTE_SETS - 1 - made;
        if (LANE == 0) {
            state->first[made] = chase->first, state->last[made] = chase->last;
            if (LANES > 1 && chase->last > 0) atomic_xchg(&busy_turns[turn & 1], turn);
            while (chase->last > 0) {
                sweep(chase, NOTE_SET(notes, made), state);
                if (has_vectors) break;
            }
        }
        if (turn >= NOTE_SETS - 1) {
            rotate_factors(a, shape, NOTE_SET(notes, applied), state->first[applied], state->last[applied]);
        }
        team_barrier();
        is_busy = LANES > 1 ? busy_turns[turn & 1] == turn : chase->last > 0;
        turn++;
    } while (is_busy);
}
