// LU's updates in panels, for the teams of small.cl that have a row to a lane and use shuffles.
//
// Shuffling every pivot row to the team is what limits them. So a step updates only the rest of its PANEL columns,
// and the panel's pivot rows then pass through local memory together, where one read serves the team with a whole
// pack. Each element meets the same products in the same order. Other teams have a PANEL of 0.

// The columns that step `k` updates are below this.
#if PANEL
#define END_OF_STEP(k) ((k) / PANEL * PANEL + PANEL < SIZE ? (k) / PANEL * PANEL + PANEL : SIZE)
#else
#define END_OF_STEP(k) SIZE
#endif

#if PANEL
INLINE ScalarPack pack_at(const local Scalar *line, int column) {
    ScalarPack pack = {*(const local PackVector *)(line + column)};
    return pack;
}

// Makes the lane's column of the pivot rows what it was at each one's own step.
INLINE void solve_column(local Scalar *lines, int corner) {
    Scalar column[PANEL];
    UNROLL for (int i = 0; i < PANEL; i++) {
        column[i] = lines[i * LINE + WITHIN_TILE(LANE)];
        UNROLL for (int k = 0; k < PANEL; k++) {
            if (k >= i) continue;
            ScalarPack multipliers = pack_at(lines + i * LINE, corner + k - k % PACK_ELEMENTS);
            column[i] = minus_product(column[i], multipliers.elements[k % PACK_ELEMENTS], column[k]);
        }
    }
    if (LANE >= corner + PANEL && LANE < SIZE) {
        UNROLL for (int i = 1; i < PANEL; i++) lines[i * LINE + LANE] = column[i];
    }
}

// Applies the steps of the panel from column `corner` to the later columns of the lane's row, which is at `place`.
INLINE void catch_up(Scalar *row, int place, int corner, local Scalar *lines) {
    team_barrier();
    if (place >= corner && place < corner + PANEL) publish(lines + (place - corner) * LINE, row, corner, SIZE);
    team_barrier();
    solve_column(lines, corner);
    team_barrier();
    UNROLL for (int k = 0; k < PANEL; k++) {
        if (place <= corner + k) continue;
        UNROLL for (int first = 0; first < SIZE; first += PACK_ELEMENTS) {
            if (first < corner + PANEL) continue;
            ScalarPack above = pack_at(lines + k * LINE, first);
            UNROLL for (int i = 0; i < PACK_ELEMENTS; i++) {
                int j = first + i;
                if (j < SIZE) row[j] = minus_product(row[j], row[corner + k], above.elements[i]);
            }
        }
    }
}
#endif
