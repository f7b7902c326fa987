// potrf of any size, a group to a matrix and a work-item to a row.
//
// The group takes PANEL columns at a time into registers, GROUP rows of them at once, and subtracts
// the earlier columns' products, so each element is written only once. The first PANEL work-items
// then factor the diagonal block, and the others solve with it.

// The multipliers that a work-item fetches ahead of their use.
#define AHEAD 4

// Columns stay aligned for 16-byte reads, but start in different banks.
#define PITCH (PANEL + PACK_ELEMENTS)

// `beside` is the diagonal block's rows from their start, and `own` a work-item's.
INLINE void catch_up(View beside, int size, Index steps, View own, bool exists, Scalar *row, local Scalar *tile) {
    bool along_rows = is_row_major(beside);
    exists &= steps > 0;
    Scalar next[AHEAD], multipliers[AHEAD];
    get_run(next, AHEAD, own, 0, 0, 0, exists ? AHEAD : 0);
    FOR_TOGETHER(first, 0, steps, PANEL) {
        barrier(CLK_LOCAL_MEM_FENCE);
        FEW_AT_ONCE for (uint element = ITEM; element < PANEL * PANEL; element += GROUP) {
            int j = along_rows ? element / PANEL : element % PANEL, k = along_rows ? element % PANEL : element / PANEL;
            tile[k * PITCH + j] = j < size && steps > 0 ? conjugate_if(true, get(beside, j, first + k)) : ZERO;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        ROLL for (int run = 0; run < (exists ? PANEL : 0); run += AHEAD) {
            UNROLL for (int k = 0; k < AHEAD; k++) multipliers[k] = next[k];
            if (first + run + AHEAD < steps) get_run(next, AHEAD, own, 0, first + run + AHEAD, 0, AHEAD);
            UNROLL for (int k = 0; k < AHEAD; k++) {
                const local Scalar *column = tile + (run + k) * PITCH;
                UNROLL for (int j = 0; j < PANEL; j++) row[j] = minus_product(row[j], multipliers[k], column[j]);
            }
        }
    }
}

// Subtracts the products of a row's finished element k with column k of `block`.
INLINE void eliminate(Scalar *row, int k, const local Scalar *block) {
    UNROLL for (int j = 0; j < PANEL; j++) {
        if (j > k) row[j] = minus_product(row[j], row[k], conjugate_if(true, block[k * PITCH + j]));
    }
}

// Leaves the factor in `block`, with reciprocals on its diagonal, and returns its own `info`. With
// a size of 0, it only takes part in the barriers.
INLINE int factor_block(Scalar *row, int size, local Scalar *block, local Real *pivots) {
#if USE_PTX
    // The rows are all in the first warp, so the others need not wait at every step.
#define block_barrier() warp_barrier()
    if (ITEM >= WARP) return 0;
#else
#define block_barrier() barrier(CLK_LOCAL_MEM_FENCE)
#endif
    int info = 0;
    UNROLL for (int k = 0; k < PANEL; k++) {
        if (!ROLLED && k >= size) continue;
        Scalar own = row[k];
        bool takes_part = ITEM < size && k < size;
        if (ITEM == k) pivots[k] = real_part(own);
        block_barrier();
        if (takes_part) {
            Real root = cholesky_root(pivots[k]), reciprocal = normal_reciprocal(root);
            info = info == 0 && !(root > 0) ? k + 1 : info;
            row[k] = ITEM == k ? from_real(root) : own * reciprocal;
            block[k * PITCH + ITEM] = ITEM == k ? from_real(reciprocal) : own * reciprocal;
        }
        block_barrier();
        if (takes_part) eliminate(row, k, block);
    }
    return info;
}

KERNEL blocked_cholesky(OPERANDS) {
    local Scalar tile[PANEL * PITCH] __attribute__((aligned(16)));
    local Scalar block[PANEL * PITCH] __attribute__((aligned(16)));
    local Real pivots[PANEL];

    long matrix = get_group_id(0);
    View a = VIEW(a, matrix);
    Index info = 0;
    FOR_TOGETHER(corner, 0, n, PANEL) {
        // A panel narrower than PANEL has no rows below its diagonal block.
        int size = min(n - corner, (long)PANEL);
        FOR_TOGETHER(top, corner, n, GROUP) {
            Index i = top + ITEM, width = i < n ? i - corner + 1 : 0;
            Scalar row[PANEL];
            get_run(row, PANEL, a, i, corner, 0, width);
            catch_up(from_element(a, corner, 0), size, corner, from_element(a, i, 0), i < n, row, tile);

            int failed_at = factor_block(row, top == corner ? size : 0, block, pivots);
            info = info == 0 && failed_at ? corner + failed_at : info;
            barrier(CLK_LOCAL_MEM_FENCE);
            if (width > PANEL) UNROLL for (int k = 0; k < PANEL; k++) {
                row[k] *= real_part(block[k * PITCH + k]);
                eliminate(row, k, block);
            }
            set_run(row, PANEL, a, i, corner, 0, width);
            barrier(EVERY_FENCE);
        }
    }
    if (ITEM == 0) DELIVER_INFO(matrix, info);
}
