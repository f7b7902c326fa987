// LU and Cholesky routines on matrices of at most SIZE rows and columns, each in one launch.
//
// A team of LANES work-items takes a matrix, and each lane keeps every LANES-th row in registers.
// The group moves its teams' matrices through local memory together, so that global memory is read
// and written once, in order, whatever the layout.
//
// FACTORS, SOLVES, CHOLESKY and INVERSE choose the routine. A program for one exact shape also has M, N and
// MODE, which fold away every test of the sizes and the mode. IN_PLACE is a column-major getrf whose
// lanes go to global memory themselves.

#if IN_PLACE
KERNEL small(OPERANDS) {
#ifdef MODE
    m = M, n = N;
    if (MODE & PACKED) a_column_step = M, a_stride = M * N;
#endif
    local Scalar lines[TEAMS * LINES * LINE] __attribute__((aligned(16)));
    local Board board;
    local Scalar *own_lines = lines + TEAM * LINES * LINE;
    long matrix = get_group_id(0) * (long)TEAMS + TEAM;
    View a = view_of(SCALARS(a, matrix), 1, a_column_step);
    global long *ipiv = IS_WANTED(ipiv) ? INTEGERS(ipiv, matrix) : 0;
    int info = factor_lu_in_place(a, matrix < count, m, n, ipiv, own_lines, &board);
    if (LANE == 0 && matrix < count) DELIVER_INFO(matrix, info);
}
#else
KERNEL small(OPERANDS) {
#ifdef MODE
    m = M, n = N, mode = MODE;
#endif
    local Scalar tiles[TEAMS * TILE] __attribute__((aligned(16)));
    local Scalar lines[LANES > 1 ? TEAMS * LINES * LINE : 1] __attribute__((aligned(16)));
    local uchar pivots[TEAMS * SIZE], orders[TEAMS * SIZE];
    local Board board;
    local Scalar *own_lines = lines + TEAM * LINES * LINE;

    long leader = get_group_id(0) * (long)TEAMS, matrix = leader + TEAM;
    int present = min(count - leader, (long)TEAMS), info = 0;
    bool is_row_major = mode & ROW_MAJOR, are_pivots_valid = true;
    Matrices matrices = {SCALARS(a, leader),   a_stride, is_row_major ? a_row_step : a_column_step, present,
                         is_row_major ? m : n, is_row_major ? n : m, mode};
    Tile tile = tile_of(tiles, is_row_major, false);
    local uchar *order = orders + TEAM * SIZE;

    copy_tiles(tiles, matrices, false);
    if (!FACTORS && !CHOLESKY) copy_pivots(pivots, INTEGERS(ipiv, leader), ipiv_stride, present, n, false);
    barrier(CLK_LOCAL_MEM_FENCE);

#if FACTORS && CHOLESKY
    info = factor_cholesky(tile, n);
#elif FACTORS
    info = factor_lu(tile, m, n, pivots + TEAM * SIZE, order, own_lines, &board);
#elif !CHOLESKY
    are_pivots_valid = follow_pivots(pivots + TEAM * SIZE, order);
#endif
    team_barrier();

    System system = system_of(tiles, order, n, mode);
    bool is_idle = TEAM >= present || !are_pivots_valid;
#if INVERSE
    info = invert(system, tile, is_idle);
#elif SOLVES
    View b = VIEW(b, matrix);
    if (LANES > 1) solve_by_rows(system, b, mode & BY_ROWS ? nrhs : 0, is_idle, info, own_lines);
    solve_by_columns(system, b, mode & BY_COLUMNS ? nrhs : 0, is_idle, info);
#endif

#if FACTORS || INVERSE
    barrier(CLK_LOCAL_MEM_FENCE);
    copy_tiles(tiles, matrices, true);
#endif
    if (FACTORS && !CHOLESKY && IS_WANTED(ipiv)) {
        copy_pivots(pivots, INTEGERS(ipiv, leader), ipiv_stride, present, min(m, n), true);
    }
    if (LANE == 0 && TEAM < present) {
        if (!are_pivots_valid) REPORT(BAD_PIVOTS, matrix);
        DELIVER_INFO(matrix, are_pivots_valid ? info : INFO_OF_BAD_PIVOTS);
    }
}
#endif
