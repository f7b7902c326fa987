// A = U B VT with B real and upper bidiagonal, for small_svd.cl. A lane takes a whole column through a
// reflector, so lanes never add up each other's sums.
//
// A reflector's rest stays as it was in its column, and its note has the `scale` that makes it v's.

// Of the rows below the head: column k's squares, and its product with column j.
typedef struct {
    Scalar product;
    Real squares;
} Sums;

INLINE void add_run(Sums *sums, Tile tile, int i, int k, int j, int count) {
    Scalar rest[RUN], own[RUN];
    read_run(rest, tile, i, k, count), read_run(own, tile, i, j, count);
    UNROLL for (int r = 0; r < RUN; r++) {
        sums->squares = plus_plain_square(sums->squares, rest[r]);
        sums->product = plus_product(sums->product, conjugate(rest[r]), own[r]);
    }
}

INLINE void subtract_run(Tile tile, int i, int k, int j, Scalar multiple, int count) {
    Scalar rest[RUN], own[RUN];
    read_run(rest, tile, i, k, count), read_run(own, tile, i, j, count);
    UNROLL for (int r = 0; r < RUN; r++) own[r] = minus_product(own[r], rest[r], multiple);
    write_run(own, tile, i, j, count);
}

// Applies I - tau v v^H to column j, which has `first` at the head and that `product` with column k.
INLINE void reflect(Tile tile, int head, int rows, int k, Scalar tau, Scalar scale, int j, Scalar first,
                    Scalar product) {
    Scalar weight = multiply(tau, plus_product(first, conjugate(scale), product));
    AT(tile, head, j) = first - weight;
    IN_RUNS(i, head + 1, rows, subtract_run(tile, i, k, j, multiply(scale, weight), count));
}

// Reduces column k to a real `beta` in row `head`, and reflects the later columns alike. Each lane works
// the reflector out for itself, which takes no longer than waiting for it.
INLINE void reduce_column(Tile tile, int head, int rows, int k, int columns, local Real *beta, local Note *note) {
    FOR_LANES(j, k, columns) {
        Scalar top = AT(tile, head, k), first = AT(tile, head, j);
        Sums sums = {ZERO, 0};
        IN_RUNS(i, head + 1, rows, add_run(&sums, tile, i, k, j, count));
        // Beside the working exponent, such a column is nothing.
        if (plus_plain_square(sums.squares, top) < LEAST_SQUARES) sums.squares = 0, top = from_real(real_part(top));
        Reflector made = reflector_of(top, sums.squares, 1);
        if (j == k) *beta = made.beta, note->reflector.tau = made.tau, note->reflector.scale = made.scale;
        else reflect(tile, head, rows, k, conjugate(made.tau), made.scale, j, first, sums.product);
    }
}

// Rows are reduced as the columns of the plain transpose, so it is VT's transpose that their reflectors
// make, and nothing is conjugated later. Row k's counts as step k + 1, where its head is.
INLINE void bidiagonalise(Tile a, Shape shape, local Real *d, local Real *e, local Note *notes) {
    if (LANE == 0) {
        NOTE(notes, RIGHT, 0).reflector.tau = ZERO, NOTE(notes, RIGHT, 0).reflector.scale = ZERO;
        OWN(e, shape.n - 1) = OWN(e, shape.n) = OWN(d, shape.n) = 0;
    }
    EVERY_STEP(k, shape.n) {
        reduce_column(a, k, shape.m, k, shape.n, &OWN(d, k), &NOTE(notes, LEFT, k));
        team_barrier();
        if (k + 1 < shape.n) {
            reduce_column(transposed(a), k + 1, shape.n, k, shape.m, &OWN(e, k), &NOTE(notes, RIGHT, k + 1));
        }
        team_barrier();
    }
}

// Lays V's reflectors out as U's are, and starts U's extra columns as the identity's. V may take A's
// place, since this reads above the diagonal and writes below it.
INLINE void prepare_factors(Tile a, Shape shape) {
    FOR_LANES(i, 1, shape.v_columns) {
        AT(a, shape.v_row + i, 0) = ZERO;
        ELEMENTS for (int k = 1; k < i; k++) AT(a, shape.v_row + i, k) = AT(a, k - 1, i);
    }
    FOR_LANES(j, shape.n, shape.u_columns) {
        STEPS for (int i = shape.n; i < shape.m; i++) AT(a, i, j) = from_real(i == j);
    }
}

// Multiplies out the reflectors of both factors at once, in place, from the last.
INLINE void form_factors(Tile a, Shape shape, const local Note *notes) {
    EVERY_STEP(step, shape.n) {
        int k = shape.n - 1 - step;
        int u_later = max(shape.u_columns - k - 1, 0), v_later = max(shape.v_columns - k - 1, 0);
        FOR_LANES(task, 0, u_later + v_later) {
            bool is_v = task >= u_later;
            int rows = is_v ? shape.n : shape.m, j = k + 1 + task - (is_v ? u_later : 0);
            Tile factor = from_row(a, is_v ? shape.v_row : 0);
            Scalar tau = NOTE(notes, is_v, k).reflector.tau, scale = NOTE(notes, is_v, k).reflector.scale;
            Sums sums = {ZERO, 0};
            IN_RUNS(i, k + 1, rows, add_run(&sums, factor, i, k, j, count));
            reflect(factor, k, rows, k, tau, scale, j, ZERO, sums.product);
        }
        team_barrier();

        int u_rows = shape.u_columns > 0 ? shape.m - k : 0, v_rows = max(shape.v_columns - k, 0);
        FOR_LANES(task, 0, u_rows + v_rows) {
            bool is_v = task >= u_rows;
            int below = task - (is_v ? u_rows : 0);
            const local Note *note = &NOTE(notes, is_v, k);
            local Scalar *element = &AT(a, (is_v ? shape.v_row : 0) + k + below, k);
            Scalar tau = note->reflector.tau;
            *element = below == 0 ? from_real(1) - tau : multiply(-tau, multiply(*element, note->reflector.scale));
        }
        team_barrier();
    }
}
