// A team's factorization of its matrix, for small.cl.

// The columns of a pivot row that a lane holds at once. NVIDIA branches round more than a few products.
#if USE_PTX && ROWS == 1
#define SPAN (PARTS == 1 ? 4 : PACK_ELEMENTS)
#else
#define SPAN (4 * PACK_ELEMENTS)
#endif

// An element of the row with this number: by a shuffle, or else as its lane has published it.
INLINE Scalar from_row(Scalar rows[ROWS][SIZE], int row, int column, const local Scalar *published) {
#if LANES == 1 || USE_PTX
    Scalar value = rows[0][column];
    UNROLL for (int slot = 1; slot < ROWS; slot++) {
        Scalar other = rows[slot][column];
        value = row == ROW_IN(slot) ? other : value;
    }
#if LANES > 1
    value = scalar_from(value, row, LANES);
#endif
    return value;
#else
    return published[column];
#endif
}

// `above` is the pivot row from column `first` on.
INLINE void eliminate(Scalar *row, int k, const Scalar *above, int first) {
    UNROLL for (int i = 0; i < SPAN; i++) {
        int j = first + i;
        if (j > k && j < END_OF_STEP(k)) row[j] = minus_product(row[j], row[k], above[i]);
    }
}

// Says whether the pivot is zero.
INLINE bool take_step(Scalar rows[ROWS][SIZE], int *places, int *pivots, int k, int m, int n,
                      local Scalar *published, local Board *board) {
    Pivot pivot = find_pivot(rows, places, k, board);
    bool is_step = k < min(m, n), is_below[ROWS];
    int place = is_step ? pivot.place : k;
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        pivots[slot] = slot == k / LANES && LANE == k % LANES ? place : pivots[slot];
        is_below[slot] = is_step && k < m - 1 && places[slot] >= k && ROW_IN(slot) != pivot.row;
        places[slot] = after_swap(places[slot], k, place);
#if LANES > 1 && !USE_PTX
        if (ROW_IN(slot) == pivot.row) publish(published, rows[slot], k, SIZE);
#endif
    }
    if (!USE_PTX) team_barrier();
    if (!ROLLED && k == SIZE - 1) return is_step && pivot.is_zero;

    Reciprocal reciprocal = pivot_reciprocal(from_row(rows, pivot.row, k, published));
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        if (is_below[slot]) rows[slot][k] = times_reciprocal(rows[slot][k], reciprocal);
    }
    UNROLL for (int first = 0; first < SIZE; first += SPAN) {
        Scalar above[SPAN];
        UNROLL for (int i = 0; i < SPAN; i++) {
            int j = first + i;
            if (j > k && j < END_OF_STEP(k)) above[i] = from_row(rows, pivot.row, j, published);
        }
        UNROLL for (int slot = 0; slot < ROWS; slot++) {
            if (is_below[slot]) eliminate(rows[slot], k, above, first);
        }
    }
#if PANEL
    if ((k + 1) % PANEL == 0 && k + 1 < n) catch_up(rows[0], places[0], k + 1 - PANEL, published);
#endif
    return is_step && pivot.is_zero;
}

// A lane's share of an LU factorization. Rows never move between registers: `places` says where the
// swaps have put each, and is negative for padding. `pivots` are those of the steps with the numbers
// of the lane's rows. Like the functions below, it returns `info`.
INLINE int factor_rows(Scalar rows[ROWS][SIZE], int *places, int *pivots, int m, int n,
                       local Scalar *published, local Board *board) {
    int info = 0;
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        places[slot] = ROW_IN(slot) < m ? ROW_IN(slot) : -1;
        pivots[slot] = 0;
    }
    EVERY_STEP(info = take_step(rows, places, pivots, k, m, n, published, board) && !info ? k + 1 : info);
    return info;
}

// `order` gets the original row at each place.
INLINE int factor_lu(Tile tile, int m, int n, local uchar *pivots, local uchar *order, local Scalar *published,
                     local Board *board) {
    Scalar rows[ROWS][SIZE];
    int places[ROWS], own_pivots[ROWS];
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        UNROLL for (int j = 0; j < SIZE; j++) rows[slot][j] = AT(tile, WITHIN_TILE(ROW_IN(slot)), j);
    }
    int info = factor_rows(rows, places, own_pivots, m, n, published, board);
    team_barrier();
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        if (places[slot] < 0) continue;
        pivots[ROW_IN(slot)] = own_pivots[slot];
        order[places[slot]] = ROW_IN(slot);
        UNROLL for (int j = 0; j < SIZE; j++) AT(tile, places[slot], j) = rows[slot][j];
    }
    return info;
}

// Where a team's lanes lie along the columns in memory, getrf needs no tile.
INLINE int factor_lu_in_place(View a, bool exists, int m, int n, global long *ipiv, local Scalar *published,
                              local Board *board) {
    Scalar rows[ROWS][SIZE];
    int places[ROWS], pivots[ROWS];
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        UNROLL for (int j = 0; j < SIZE; j++) {
            rows[slot][j] = exists && ROW_IN(slot) < m && j < n ? get(a, ROW_IN(slot), j) : ZERO;
        }
    }
    int info = factor_rows(rows, places, pivots, m, n, published, board);
#if USE_PTX
    warp_barrier();
#else
    barrier(CLK_GLOBAL_MEM_FENCE);
#endif
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        if (!exists || ROW_IN(slot) >= m) continue;
        if (ipiv && ROW_IN(slot) < n) ipiv[ROW_IN(slot)] = pivots[slot] + 1;
        UNROLL for (int j = 0; j < SIZE; j++) {
            if (j < n) set(a, places[slot], j, rows[slot][j]);
        }
    }
    return info;
}

// Each finished column goes to the tile, which is also how the other lanes get it. A slot's
// registers end at its last row's diagonal.
INLINE int factor_cholesky(Tile tile, int n) {
    Scalar rows[ROWS][SIZE];
    int info = 0;
    UNROLL for (int slot = 0; slot < ROWS; slot++) {
        UNROLL for (int j = 0; j < SIZE; j++) {
            if (j / LANES <= slot) rows[slot][j] = AT(tile, WITHIN_TILE(ROW_IN(slot)), j);
        }
    }
    team_barrier();
    UNROLL for (int k = 0; k < SIZE; k++) {
        Scalar diagonal = rows[k / LANES][k];
        if (LANE == k % LANES) AT(tile, k, k) = diagonal;
        team_barrier();
        Real root = cholesky_root(real_part(AT(tile, k, k))), reciprocal = normal_reciprocal(root);
        info = info == 0 && k < n && !(root > 0) ? k + 1 : info;
        UNROLL for (int slot = 0; slot < ROWS; slot++) {
            if (slot < k / LANES) continue;
            rows[slot][k] *= reciprocal;
            if (ROW_IN(slot) > k && ROW_IN(slot) < SIZE) AT(tile, ROW_IN(slot), k) = rows[slot][k];
        }
        team_barrier();
        if (LANE == k % LANES) AT(tile, k, k) = from_real(root);
        UNROLL for (int j = 0; j < SIZE; j++) {
            if (j <= k) continue;
            Scalar above = conjugate_if(true, AT(tile, j, k));
            UNROLL for (int slot = 0; slot < ROWS; slot++) {
                if (j / LANES <= slot) rows[slot][j] = minus_product(rows[slot][j], rows[slot][k], above);
            }
        }
    }
    return info;
}
