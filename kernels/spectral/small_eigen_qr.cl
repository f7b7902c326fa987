// Eigenproblems of order 2 to 64, by tridiagonal reduction and implicit QR, in one launch.
//
// A team of `width` lanes takes a matrix in local memory, and a group has several teams. A QR sweep is
// a serial chain of rotations, which a team could only repeat in every lane. So the group's last work-items
// each chase one team's bulge, side by side in a warp of their own where there is room. While they
// make a sweep, the teams apply the one before to their eigenvectors, a row to a lane.

#define SWEEPS_PER_VALUE 30

// The rows from `top` to `bottom`, which a sweep turns. It has no rotation if they are the same.
typedef struct {
    int top, bottom;
} Span;

typedef struct {
    local RealPair *tridiagonal;
    // Bit k says that the element above diagonal element k is not negligible.
    ulong couplings;
    Real negligible;
    int sweeps_left;
} Chase;

INLINE int highest_bit(ulong bits) { return 63 - (int)clz(bits); }

// Of NaNs, none is coupled.
INLINE Chase begin_chase(local RealPair *tridiagonal, int n) {
    Chase chase = {tridiagonal, 0, 0, SWEEPS_PER_VALUE * n};
    tridiagonal[n] = 0;
    Real largest = 0;
    FEW_AT_ONCE for (int k = 0; k < n; k++) {
        largest = fmax(largest, fmax(fabs(tridiagonal[k].x), fabs(tridiagonal[k].y)));
    }
    chase.negligible = largest * ROUNDOFF;
    FEW_AT_ONCE for (int k = 1; k < n; k++) chase.couplings |= (ulong)(fabs(tridiagonal[k].y) > chase.negligible) << k;
    return chase;
}

// The eigenvalue of the last two rows that is nearer to the last diagonal element.
INLINE Real wilkinson_shift(Real before, RealPair last) {
    Real half_gap = (before - last.x) * (Real)0.5f, square = last.y * last.y;
    Real radius_squared = fma(half_gap, half_gap, square), radius = radius_squared * reciprocal_root(radius_squared);
    return fma(-square, normal_reciprocal(half_gap + copysign(radius, half_gap)), last.x);
}

// One sweep over the last block that is still coupled. Records each rotation's cosine and sine.
//
// Latency is all that counts here, so whatever can be is computed before the inverse root is known.
INLINE Span sweep(Chase *chase, local Rotation *rotations) {
    local RealPair *tridiagonal = chase->tridiagonal;
    int bottom = highest_bit(chase->couplings);
    int top = highest_bit(~chase->couplings & (((ulong)1 << bottom) - 1));
    RealPair next = tridiagonal[top + 1];
    Real diagonal = tridiagonal[top].x, bulge = next.y, coupling = next.y;
    Real lead = diagonal - wilkinson_shift(tridiagonal[bottom - 1].x, tridiagonal[bottom]);
    ulong splits = 0, bit = (ulong)1 << top;
    SOME_AT_ONCE for (int k = top; k < bottom; k++, bit += bit) {
        RealPair later = tridiagonal[k + 2];
        Givens turn = givens(lead, bulge);
        Real cosine = COSINE(turn.rotation), sine = SINE(turn.rotation);
        Real mixed = fma(next.x - diagonal, bulge, 2 * coupling * lead) * turn.inverse;
        rotations[k] = turn.rotation;
        tridiagonal[k] = (RealPair)(fma(sine, mixed, diagonal), turn.length);
        if (turn.length <= chase->negligible) splits |= bit;
        diagonal = fma(-sine, mixed, next.x), lead = fma(cosine, mixed, -coupling);
        bulge = fma(bulge * later.y, turn.inverse, LEAST_BULGE), coupling = cosine * later.y, next = later;
    }
    tridiagonal[bottom] = (RealPair)(diagonal, lead);
    chase->couplings &= ~(fabs(lead) <= chase->negligible ? splits | bit : splits);
    Span span = {top, bottom};
    return span;
}

// Returns the new left element, and puts the new right one in its place, for the next rotation.
INLINE Scalar turned(Scalar *left, Scalar right, Rotation rotation) {
    Scalar finished = rotated_first(rotation, *left, right);
    *left = rotated_second(rotation, *left, right);
    return finished;
}

INLINE void rotate_row(Team team, Span span, const local Rotation *rotations) {
    local Scalar *element = team.tile + span.top * team.pitch + team.lane;
    Scalar left = *element;
    int k = span.top;
    ROLL for (; k + CHUNK <= span.bottom; k += CHUNK, element += CHUNK * team.pitch) {
        Chunk rights;
        Rotation turns[CHUNK];
        IN_CHUNK(i) rights.at[i] = element[(i + 1) * team.pitch], turns[i] = rotations[k + i];
        IN_CHUNK(i) element[i * team.pitch] = turned(&left, rights.at[i], turns[i]);
    }
    ROLL for (; k < span.bottom; k++, element += team.pitch) {
        *element = turned(&left, element[team.pitch], rotations[k]);
    }
    *element = left;
}

// Two sweeps' worth, for a team or for the group: one being made, and one being applied.
typedef struct {
    Span spans[2][TEAMS];
    // The latest round in which some matrix took a sweep.
    int busy_rounds[2];
} Board;

INLINE local Rotation *rotations_of(Team team, int round) { return (local Rotation *)WORK_VECTOR(team, round % 2 * 2); }

// `chased` is the team whose bulges this work-item chases, if its number is not negative. A matrix that
// does not converge gets a NaN.
INLINE void iterate(Team team, int team_number, Team chased, int chased_number, bool has_vectors, local Board *board) {
    Chase chase = {chased.tridiagonal, 0, 0, 0};
    if (chased_number >= 0) chase = begin_chase(chased.tridiagonal, chased.n);
    int round = 0;
    do {
        round++;
        if (chased_number >= 0) {
            Span span = {0, 0};
            if (chase.couplings != 0 && chase.sweeps_left-- > 0) {
                atomic_max(&board->busy_rounds[round % 2], round);
                span = sweep(&chase, rotations_of(chased, round));
            }
            board->spans[round % 2][chased_number] = span;
        }
        if (has_vectors && team.lane < team.n && round > 1) {
            rotate_row(team, board->spans[(round - 1) % 2][team_number], rotations_of(team, round - 1));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (board->busy_rounds[round % 2] == round);
    if (chase.couplings != 0) chased.tridiagonal[0].x = NAN;
}

// Loads and scales the matrix, and returns the shift. A NaN or an Inf makes every element NaN.
INLINE int load_matrix(Team team, View a, bool is_lower) {
    local Bits *magnitudes = (local Bits *)WORK_VECTOR(team, 1);
    Bits largest = 0;
    if (team.lane < team.width) {
        SOME_AT_ONCE for (int at = 0; at < team.width; at += CHUNK) {
            Chunk own;
            IN_CHUNK(k) own.at[k] = hermitian_element(a, team.n, is_lower, at + k, team.lane);
            IN_CHUNK(k) largest = larger_magnitude(largest, own.at[k]);
            store_chunk(team.column + at, own);
        }
        magnitudes[team.lane] = largest;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (team.lane >= team.width) return 0;
    FEW_AT_ONCE for (int k = 0; k < team.n; k++) largest = max(largest, magnitudes[k]);
    int shift = working_shift(largest);
    ROLL for (int at = 0; at < team.width; at += CHUNK) {
        Chunk own = load_chunk(team.column + at);
        IN_CHUNK(k) own.at[k] = largest < INFINITY_BITS ? SHIFTED(own.at[k], shift) : NOT_A_NUMBER;
        store_chunk(team.column + at, own);
    }
    return shift;
}

// The place of the lane's eigenvalue in ascending order, or -1 if any is NaN.
INLINE int rank_of_value(Team team) {
    Real own = team.tridiagonal[team.lane].x;
    int rank = 0;
    bool has_failed = false;
    FEW_AT_ONCE for (int k = 0; k < team.n; k++) {
        Real other = team.tridiagonal[k].x;
        rank += precedes(other, k, own, team.lane), has_failed |= other != other;
    }
    return has_failed ? -1 : rank;
}

// Adjacent lanes write adjacent elements, in either layout.
INLINE void store_vectors(Team team, View a, const local int *ranks, bool has_failed) {
    bool by_rows = is_row_major(a);
    FEW_AT_ONCE for (int line = 0; line < team.n; line++) {
        int row = by_rows ? line : team.lane, column = by_rows ? team.lane : line;
        set(a, row, ranks[column], has_failed ? NOT_A_NUMBER : team.tile[column * team.pitch + row]);
    }
}

// In elements: columns lie `pitch` apart and tiles `tile_step`. After the last tile, the teams' vectors lie
// `vectors_step` apart.
typedef struct {
    long teams, width, pitch, tile_step, vectors_step;
} Plan;

INLINE Team team_at(local Scalar *memory, Plan plan, int n, int number, int lane) {
    Team team = {n, plan.width, plan.pitch, lane};
    team.tile = memory + number * (int)plan.tile_step, team.column = team.tile + lane % team.width * team.pitch;
    team.work = memory + (int)(plan.teams * plan.tile_step) + number * (int)plan.vectors_step;
    team.taus = WORK_VECTOR(team, WORK_VECTORS);
    team.tridiagonal = (local RealPair *)WORK_VECTOR(team, WORK_VECTORS + 1);
    return team;
}

KERNEL implicit_qr(EIGEN_OPERANDS, Plan plan, long first_group) {
    local Scalar memory[LOCAL_ELEMENTS] __attribute__((aligned(16)));
    local Board board;
    long leader = GROUP_NUMBER * plan.teams;
    int n = order, width = plan.width, present = min(count - leader, plan.teams);
    bool is_present = ITEM < present * width;
    int number = is_present ? ITEM / width : 0, chased_number = ITEM - (GROUP - present);
    Team team = team_at(memory, plan, n, number, is_present ? ITEM % width : width);
    long matrix = leader + number;
    if (ITEM < 2) board.busy_rounds[ITEM] = 0;

    int shift = load_matrix(team, VIEW(a, matrix), is_lower);
    tridiagonalise(team);
    barrier(CLK_LOCAL_MEM_FENCE);
    multiply_reflectors(team, has_vectors);
    barrier(CLK_LOCAL_MEM_FENCE);
    iterate(team, number, team_at(memory, plan, n, max(chased_number, 0), 0), chased_number, has_vectors, &board);
    barrier(CLK_LOCAL_MEM_FENCE);

    local int *ranks = (local int *)team.work;
    bool has_failed = false;
    if (team.lane < n) {
        int rank = rank_of_value(team);
        has_failed = rank < 0;
        ranks[team.lane] = rank = has_failed ? team.lane : rank;
        Real value = SHIFTED(team.tridiagonal[team.lane].x, -shift);
        POINTER(Real, w)[matrix * w_stride + rank] = has_failed ? (Real)NAN : value;
        if (team.lane == 0) DELIVER_INFO(matrix, has_failed);
    }
    barrier(EVERY_FENCE);
    if (has_vectors && team.lane < n) store_vectors(team, VIEW(a, matrix), ranks, has_failed);
}
