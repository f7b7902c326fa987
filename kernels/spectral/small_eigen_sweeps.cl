// QR sweeps with Wilkinson's shift on a team's tridiagonal matrix, for small_eigen_teams.cl.
//
// Each rotation of a sweep depends on the last through a square root, a chain of some hundred cycles a row.
// Left unnormalised, the chain is only the recurrence of the shifted matrix's leading minors, with diagonal
// d and couplings b, and that of their squared norms:
//
//     minor[k] = d[k] minor[k - 1] - b[k]^2 minor[k - 2]
//     norm[k] = minor[k - 1]^2 + b[k]^2 norm[k - 1]
//
// The pivot that rotation k meets is minor[k] / sqrt(norm[k]), with the same rounding errors as ever. So one
// work-item, the runner, takes the recurrences, and then every lane makes its own row's rotation at once.
// While the runner is busy with the next sweep, the lanes rotate the eigenvectors, a row each.

#define SWEEPS_PER_VALUE 30

#if ROLLED
#define TWO_AT_ONCE ROLL
#else
#define TWO_AT_ONCE _Pragma("unroll 2")
#endif

// The matrix's norm is scaled to below 2, so a row multiplies `norm` by between ROUNDOFF^2 and 16. It stays
// in range for a chunk of rows if it starts with about this exponent.
#define NORM_EXPONENT 96

// Of the rows from `top` to `bottom`, or of none if they are the same. The shift is `corner - offset`,
// which is never rounded to one number, or it could not tell a cluster's values apart.
typedef struct {
    Real corner, offset;
    int top, bottom;
} Sweep;

// What a team and its runner tell each other.
typedef struct {
    Sweep sweep;
    // Bit k says that the element above diagonal element k is not negligible.
    uint couplings[2];
} Board;

INLINE local Rotation *rotations_of(Team team) { return (local Rotation *)WORK_VECTOR(team, 0); }

// Each row's minor and norm, which may run a chunk over, into the taus.
INLINE local RealPair *minors_of(Team team) { return (local RealPair *)WORK_VECTOR(team, 2); }

INLINE ulong couplings_of(const local Board *board) { return upsample(board->couplings[1], board->couplings[0]); }
INLINE int highest_bit(ulong bits) { return 63 - (int)clz(bits); }
INLINE Real minus_shift(Sweep sweep, Real diagonal) { return diagonal - sweep.corner + sweep.offset; }

// Over the last block that is still coupled, with the eigenvalue of its last two rows that is nearer to its corner.
INLINE Sweep next_sweep(const local RealPair *tridiagonal, ulong couplings) {
    int bottom = highest_bit(couplings), top = highest_bit(~couplings & (((ulong)1 << bottom) - 1));
    RealPair last = tridiagonal[bottom];
    Real half_gap = (tridiagonal[bottom - 1].x - last.x) * (Real)0.5f, radius = givens(half_gap, last.y).length;
    Sweep sweep = {last.x, last.y * last.y * normal_reciprocal(half_gap + copysign(radius, half_gap)), top, bottom};
    return sweep;
}

INLINE void run_recurrences(Team team, Sweep sweep) {
    local RealPair *minors = minors_of(team);
    RealPair rows[CHUNK], later[CHUNK];
    IN_CHUNK(i) later[i] = team.tridiagonal[sweep.top + 1 + i];
    Real before = 1, minor = minus_shift(sweep, team.tridiagonal[sweep.top].x), norm = 1;
    minors[sweep.top] = (RealPair)(minor, norm);
    TWO_AT_ONCE for (int k = sweep.top + 1; k <= sweep.bottom; k += CHUNK) {
        IN_CHUNK(i) rows[i] = later[i], later[i] = team.tridiagonal[min(k + CHUNK, sweep.bottom) + i];
        Real unit = power_of_two((NORM_EXPONENT + EXPONENT_BIAS - (int)(as_bits(norm) >> MANTISSA_BITS)) >> 1);
        before *= unit, minor *= unit, norm = norm * unit * unit;
        IN_CHUNK(i) {
            Real square = rows[i].y * rows[i].y, next = fma(minus_shift(sweep, rows[i].x), minor, -square * before);
            norm = fma(square, norm, minor * minor), before = minor, minor = next;
            minors[k + i] = (RealPair)(minor, norm);
        }
    }
}

// Turns `left` with the next `run` elements of its row. All but the last go back to the tile.
INLINE Scalar rotate_run(Scalar left, local Scalar *element, int pitch, const local Rotation *rotations,
                         const int run) {
    Run rights;
    Rotation turns[LONGEST_RUN];
    IN_RUN(k) rights[k] = element[(k + 1) * pitch], turns[k] = rotations[k];
    IN_RUN(k) {
        element[k * pitch] = rotated_first(turns[k], left, rights[k]);
        left = rotated_second(turns[k], left, rights[k]);
    }
    return left;
}

INLINE void rotate_row(Team team, Sweep sweep) {
    local Scalar *element = team.tile + sweep.top * team.pitch + team.lane;
    const local Rotation *rotations = rotations_of(team) + sweep.top;
    Scalar left = *element;
    int length = sweep.bottom - sweep.top;
    ROLL for (; length >= LONGEST_RUN; length -= LONGEST_RUN) {
        left = rotate_run(left, element, team.pitch, rotations, LONGEST_RUN);
        element += LONGEST_RUN * team.pitch, rotations += LONGEST_RUN;
    }
    UNROLL for (int halvings = 1; LONGEST_RUN >> halvings > 0; halvings++) {
        const int run = LONGEST_RUN >> halvings;
        if (length & run) {
            left = rotate_run(left, element, team.pitch, rotations, run);
            element += run * team.pitch, rotations += run;
        }
    }
    *element = left;
}

// What a rotation takes from the diagonal element below it, and gives to the one above.
INLINE Real transfer(Sweep sweep, Rotation earlier, Rotation turn, RealPair below) {
    return SINE(turn) * fma(SINE(turn), minus_shift(sweep, below.x), COSINE(turn) * COSINE(earlier) * below.y);
}

// A NaN is negligible too.
INLINE void publish_row(Team team, local Board *board, RealPair own, bool may_be_coupled, Real negligible) {
    team.tridiagonal[team.lane] = own;
    if (may_be_coupled && !(fabs(own.y) > negligible)) {
        atomic_and(&board->couplings[team.lane / 32], ~(1u << team.lane % 32));
    }
}

// Gershgorin's.
INLINE Real norm_bound(Team team) {
    Real bound = 0, below = 0;
    FEW_AT_ONCE for (int k = team.n - 1; k >= 0; k--) {
        RealPair row = fabs(team.tridiagonal[k]);
        bound = fmax(bound, row.x + row.y + below), below = row.y;
    }
    return bound;
}

// The runner's part of a round. Returns whether there is a sweep.
INLINE bool begin_sweep(Team team, local Board *board, bool is_allowed) {
    ulong couplings = couplings_of(board);
    Sweep sweep = {0, 0, 0, 0};
    if (couplings != 0 && is_allowed) run_recurrences(team, sweep = next_sweep(team.tridiagonal, couplings));
    board->sweep = sweep;
    return sweep.bottom > 0;
}

// A work-item's duty to a team that is not its own.
typedef struct {
    Team team;
    local Board *board;
    // How many of the group's runners are still at work.
    local int *running;
    int is_running;
} Runner;

// Returns the power of two by which the diagonal that it leaves must be multiplied. Couplings remain on the
// board if the matrix did not converge.
INLINE Real diagonalise(Team team, local Board *board, Runner runner, bool has_vectors) {
    int lane = team.lane, n = team.n, round = 0;
    Real bound = lane < n ? norm_bound(team) : 0;
    Real unit = power_of_two(EXPONENT_BIAS - (int)(as_bits(bound) >> MANTISSA_BITS));
    Real negligible = bound * unit * ROUNDOFF;
    RealPair own = lane < n ? team.tridiagonal[lane] * unit : 0;
    if (lane < 2) board->couplings[lane] = (ULONG_MAX >> (64 - n)) >> 32 * lane;
    if (lane < CHUNK) team.tridiagonal[n + lane] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < n) publish_row(team, board, own, true, negligible);

    local Rotation *rotations = rotations_of(team);
    Sweep sweep = {0, 0, 0, 0};
    bool is_busy;
    do {
        round++;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (runner.is_running && !begin_sweep(runner.team, runner.board, round <= SWEEPS_PER_VALUE * n)) {
            runner.is_running = false;
            atomic_dec(runner.running);
        }
        if (has_vectors && lane < n) rotate_row(team, sweep);
        barrier(CLK_LOCAL_MEM_FENCE);

        is_busy = *runner.running > 0;
        if (lane < n) sweep = board->sweep;
        bool is_swept = sweep.top < sweep.bottom && sweep.top <= lane && lane <= sweep.bottom;
        const Rotation identity = (Rotation)(1, 0);
        Rotation turn = identity;
        RealPair below = 0;
        Real length = 0;
        if (is_swept) {
            RealPair minor = minors_of(team)[lane];
            below = team.tridiagonal[lane + 1];
            length = minor.x * reciprocal_root(minor.y);
            Givens made = givens(length, below.y);
            if (lane < sweep.bottom) rotations[lane] = turn = made.rotation, length = made.length;
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        if (is_swept) {
            Rotation above = lane > sweep.top ? rotations[lane - 1] : identity;
            Rotation earlier = lane > sweep.top + 1 ? rotations[lane - 2] : identity;
            own.x += transfer(sweep, above, turn, below) - transfer(sweep, earlier, above, own);
            own.y = SINE(above) * length;
            publish_row(team, board, own, lane > sweep.top, negligible);
        }
    } while (is_busy);
    return as_real(as_bits(bound) & INFINITY_BITS);
}
