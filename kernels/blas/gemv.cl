// y = alpha A x + beta y for a batch, in one mapping for every shape.
//
// A team of work-items, a power of two, sums ROWS rows of one matrix. Its members share the depth, and
// each loads STEP elements of every row at a step. Neighbouring work-items take neighbouring runs of
// memory: they are members of one team if A is row-major, and of different teams if it is column-major.
// Teams are numbered through the whole batch, so tiny matrices fill a group too.
//
// Where teams are too few to fill the device, each group takes one band of the depth. The groups then
// join, or else each leaves its sums in a column of a matrix, which a second launch multiplies by ones.

// A large matrix that is not in packs is read more quickly in longer stretches. So with LONG_ROWS a step is twice as
// deep, and with LONG_COLUMNS a team's rows adjoin as those of a pack would.
#define STEP (LONG_ROWS ? 2 * DEPTH : DEPTH)

// The most steps that are added in one chain.
#define CHAIN (32 * DEPTH / STEP)

// Counts rows, columns and teams. 64-bit arithmetic would take a tiny product longer than its loads do.
#if WIDE
typedef ulong Index;
#else
typedef uint Index;
#endif

typedef struct {
    long rows, depth, is_row_major, is_conjugated, a_row, a_column, x_step, y_step;
    long team_bits, teams_a_matrix, teams_reciprocal, band, reads_y, scales_y;
    long count, a_matrix, x_matrix, y_matrix, groups_a_band, bands;
    Coefficient alpha, beta;
} VectorProduct;

// Adds a member's share of the columns from `first` to `end`. `rows` and `x` point at the first.
INLINE void add_share(VectorProduct product, Scalar *sums, const global char **rows, const global char *x, Index first,
                      Index end, const bool row_packs, const bool depth_packs) {
    const int row_run = row_packs ? PACK_ELEMENTS : 1, depth_run = depth_packs ? PACK_ELEMENTS : 1;
    uint team = 1 << product.team_bits, step = 0;
    long a_step = team * (depth_packs ? ELEMENT_BYTES : product.a_column);
    long x_step = team * (depth_packs ? ELEMENT_BYTES : product.x_step);
    Scalar chains[ROWS] = {0};
    _Pragma("unroll 1") for (; first < end; first += STEP * team) {
        Scalar elements[ROWS * STEP], xs[STEP];
#define ELEMENT(i, k) elements[row_packs ? (k) * ROWS + (i) : (i) * STEP + (k)]
        UNROLL for (int k = 0; k < STEP; k += depth_run) {
            bool exists = k == 0 || first + k * team < end;
            UNROLL for (int i = 0; i < ROWS; i += row_run) {
                load_run(&ELEMENT(i, k), rows[i] + k * a_step, exists, row_packs || depth_packs);
            }
            load_run(xs + k, x + k * x_step, exists, depth_packs);
        }
        issue_loads();
        // Conjugating x now, and the sums later, is as good as conjugating A.
        UNROLL for (int k = 0; k < STEP; k++) {
            Scalar factor = conjugate_if(product.is_conjugated, xs[k]);
            UNROLL for (int i = 0; i < ROWS; i++) chains[i] = plus_product(chains[i], ELEMENT(i, k), factor);
        }
        UNROLL for (int i = 0; i < ROWS; i += row_run) rows[i] += STEP * a_step;
        x += STEP * x_step;
        if (++step % CHAIN == 0) {
            UNROLL for (int i = 0; i < ROWS; i++) sums[i] += chains[i], chains[i] = ZERO;
        }
    }
    UNROLL for (int i = 0; i < ROWS; i++) sums[i] = conjugate_if(product.is_conjugated, sums[i] + chains[i]);
}

// A team's rows lie as many runs apart as its matrix has teams.
INLINE Index row_of(VectorProduct product, Index team, int i, const bool row_packs) {
    const int run = row_packs || LONG_COLUMNS ? PACK_ELEMENTS : 1;
    return (team + i / run * (Index)product.teams_a_matrix) * run + i % run;
}

INLINE void update_y(VectorProduct product, global char *y, Index team, Scalar *sums, const bool row_packs) {
    Scalar alpha = value_of(product.alpha), beta = value_of(product.beta);
    const int run = row_packs ? PACK_ELEMENTS : 1;
#define HAS_ROW(i) (row_of(product, team, (i) / run * run, row_packs) < (Index)product.rows)
#define PLACE(i) (y + (long)row_of(product, team, i, row_packs) * product.y_step)
    if (product.reads_y) {
        Scalar olds[ROWS];
        UNROLL for (int i = 0; i < ROWS; i++) load_run(olds + i, PLACE(i), HAS_ROW(i), false);
        UNROLL for (int i = 0; i < ROWS; i++) {
            Scalar kept = product.scales_y ? multiply(beta, olds[i]) : olds[i];
            sums[i] = product.depth > 0 ? plus_product(kept, alpha, sums[i]) : kept;
        }
    } else {
        UNROLL for (int i = 0; i < ROWS; i++) sums[i] = multiply(alpha, sums[i]);
    }
    if (row_packs && product.y_step == ELEMENT_BYTES && (size_t)y % sizeof(Pack) == 0) {
        UNROLL for (int i = 0; i < ROWS; i += run) if (HAS_ROW(i)) store_run(PLACE(i), sums + i, row_packs);
    } else {
        UNROLL for (int i = 0; i < ROWS; i++) if (HAS_ROW(i)) store_run(PLACE(i), sums + i, false);
    }
}

INLINE void multiply_vectors(VectorProduct product, const global char *a, const global char *x, global char *y,
                             Index group, local Scalar *shared, Meeting meeting, const bool row_packs,
                             const bool depth_packs) {
    const int row_run = row_packs ? PACK_ELEMENTS : 1, depth_run = depth_packs ? PACK_ELEMENTS : 1;
    bool is_row_major = depth_packs || (!row_packs && (uint)product.is_row_major);
    Team own = own_team(product.team_bits, is_row_major);
    Index first = own.member * depth_run, end = product.depth, band = 0;
    if ((uint)product.bands > 1) {
        band = group / (uint)product.groups_a_band, group %= (uint)product.groups_a_band;
        first += band * (Index)product.band, end = min(end, (band + 1) * (Index)product.band);
#if !JOINS
        // The bands' matrix follows the number 1, by which the second launch multiplies.
        if (get_global_id(0) == 0) store((global Real *)y, from_real(1));
        y += sizeof(Pack) + band * product.rows * ELEMENT_BYTES;
#endif
    }
    Index team = group * own.teams + own.number;
    // The quotient may be one too small.
    Index matrix = mul_hi(team, (Index)product.teams_reciprocal), teams_a_matrix = product.teams_a_matrix;
    team -= matrix * teams_a_matrix;
    if (team >= teams_a_matrix) team -= teams_a_matrix, matrix++;
    bool exists = matrix < (Index)product.count;

    a += (long)matrix * product.a_matrix + (long)first * (depth_packs ? ELEMENT_BYTES : product.a_column);
    x += (long)matrix * product.x_matrix + (long)first * (depth_packs ? ELEMENT_BYTES : product.x_step);
    const global char *rows[ROWS];
    UNROLL for (int i = 0; i < ROWS; i += row_run) {
        // Rows past the last repeat it, so that their loads need no test.
        long row = min(row_of(product, team, i, row_packs), (Index)product.rows - row_run);
        rows[i] = a + row * (row_packs ? ELEMENT_BYTES : product.a_row);
    }
    Scalar sums[ROWS] = {0};
    add_share(product, sums, rows, x, first, exists ? end : 0, row_packs, depth_packs);
    if ((uint)product.team_bits > 0) fold_team(own, sums, shared);
#if JOINS
    meeting.whole = group, meeting.part = band, meeting.count = product.bands;
    if (!join(meeting, own, sums)) return;
    fold_team(own, sums, shared);
#endif
    if (own.member == 0 && exists) update_y(product, y + (long)matrix * product.y_matrix, team, sums, row_packs);
}

KERNEL gemv_in_singles(MEETING BUFFER(a), BUFFER(x), BUFFER(y), VectorProduct product, long first_group) {
    local Scalar shared[SUMS * GROUP];
    DECLARE_MEETING(meeting);
    global char *a = POINTER(char, a), *x = POINTER(char, x), *y = POINTER(char, y);
    multiply_vectors(product, a, x, y, first_group + get_group_id(0), shared, meeting, false, false);
}

KERNEL gemv_in_row_packs(MEETING BUFFER(a), BUFFER(x), BUFFER(y), VectorProduct product, long first_group) {
    local Scalar shared[SUMS * GROUP];
    DECLARE_MEETING(meeting);
    global char *a = POINTER(char, a), *x = POINTER(char, x), *y = POINTER(char, y);
    multiply_vectors(product, a, x, y, first_group + get_group_id(0), shared, meeting, true, false);
}

KERNEL gemv_in_depth_packs(MEETING BUFFER(a), BUFFER(x), BUFFER(y), VectorProduct product, long first_group) {
    local Scalar shared[SUMS * GROUP];
    DECLARE_MEETING(meeting);
    global char *a = POINTER(char, a), *x = POINTER(char, x), *y = POINTER(char, y);
    multiply_vectors(product, a, x, y, first_group + get_group_id(0), shared, meeting, false, true);
}
