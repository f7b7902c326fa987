// Eigenproblems of order 5 to 64, by tridiagonal reduction and QR sweeps, in one launch.
//
// A team of `width` lanes takes a matrix in local memory, and a group has up to TEAMS teams. The group's last
// work-items are the teams' runners, side by side in a warp of their own where there is room.

INLINE Bits load_column(Team team, View a, bool is_lower, Bits largest, int at, const int run) {
    Run own;
    IN_RUN(k) own[k] = hermitian_element(a, team.n, is_lower, at + k, team.lane);
    IN_RUN(k) largest = larger_magnitude(largest, own[k]);
    store_run(team.column + at, own, run);
    return largest;
}

INLINE void scale_column(local Scalar *column, int shift, bool is_finite, const int run) {
    Run own;
    load_run(own, column, run);
    IN_RUN(k) own[k] = is_finite ? TIMES_TWO_TO(own[k], shift) : NOT_A_NUMBER;
    store_run(column, own, run);
}

// Loads and scales the matrix, and returns the shift. A NaN or an Inf makes every element NaN.
INLINE int load_matrix(Team team, View a, bool is_lower) {
    local Bits *magnitudes = (local Bits *)WORK_VECTOR(team, WORK_VECTORS - 1);
    Bits largest = 0;
    if (team.lane < team.n) {
        IN_RUNS(team.n, largest = load_column(team, a, is_lower, largest, at, run));
        magnitudes[team.lane] = largest;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (team.lane < team.n) {
        FEW_AT_ONCE for (int k = 0; k < team.n; k++) largest = max(largest, magnitudes[k]);
        IN_RUNS(team.n, scale_column(team.column + at, working_shift(largest), largest < INFINITY_BITS, run));
    }
    return working_shift(largest);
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

// In elements: columns lie `pitch` apart, tiles `tile_step`, and from `vectors_start` on, the teams' vectors
// `vectors_step`.
typedef struct {
    long width, pitch, tile_step, vectors_start, vectors_step;
} Plan;

INLINE Team team_at(local Scalar *memory, Plan plan, int n, int number, int lane) {
    Team team = {n, plan.width, plan.pitch, lane};
    team.tile = memory + number * (int)plan.tile_step, team.column = team.tile + lane * team.pitch;
    team.work = memory + (int)plan.vectors_start + number * (int)plan.vectors_step;
    team.taus = WORK_VECTOR(team, WORK_VECTORS), team.notes = team.taus + team.width;
    team.tridiagonal = (local RealPair *)(team.notes + CHUNK);
    return team;
}

KERNEL teams(EIGEN_OPERANDS, Plan plan, long matrices_per_group, long first_group) {
#ifdef WIDTH
    plan = (Plan){WIDTH, PITCH, TILE_STEP, VECTORS_START, VECTORS_STEP};
#endif
    local Scalar memory[LOCAL_ELEMENTS] __attribute__((aligned(16)));
    local Board boards[TEAMS];
    local int running;
    long leader = GROUP_NUMBER * matrices_per_group;
    int n = order, width = plan.width, present = min(count - leader, matrices_per_group);
    bool is_lane = ITEM < present * width, is_runner = ITEM >= GROUP - present;
    int number = is_lane ? ITEM / width : 0, served = is_runner ? GROUP - 1 - ITEM : 0;
    Team team = team_at(memory, plan, n, number, is_lane ? ITEM % width : width);
    long matrix = leader + number;
    if (ITEM == 0) running = present;

    int shift = load_matrix(team, VIEW(a, matrix), is_lower);
    tridiagonalise(team);
    multiply_reflectors(team, has_vectors);
    barrier(CLK_LOCAL_MEM_FENCE);
    Runner runner = {team_at(memory, plan, n, served, 0), &boards[served], &running, is_runner};
    Real scale = diagonalise(team, &boards[number], runner, has_vectors);

    local int *ranks = (local int *)team.work;
    bool has_failed = false;
    if (team.lane < n) {
        int rank = rank_of_value(team);
        has_failed = rank < 0 || couplings_of(&boards[number]) != 0;
        ranks[team.lane] = rank = has_failed ? team.lane : rank;
        Real value = TIMES_TWO_TO(team.tridiagonal[team.lane].x * scale, -shift);
        POINTER(Real, w)[matrix * w_stride + rank] = has_failed ? (Real)NAN : value;
        if (team.lane == 0) DELIVER_INFO(matrix, has_failed);
    }
    barrier(EVERY_FENCE);
    if (has_vectors && team.lane < n) store_vectors(team, VIEW(a, matrix), ranks, has_failed);
}
