// Sums each band of a matrix's rows into one row.
//
// A group lays its GROUP * PACK_REALS slots over a tile, row by row, and slides the tile down the
// band. A tile is several whole rows of a narrow matrix, or a strip of a wide one, so loads are
// coalesced at any width. The tile's rows are then added by halves in local memory.
//
// A work-item's slots are consecutive if it `loads_packs`, and GROUP apart otherwise. Each slot
// sums the same numbers in the same order either way, so alignment does not change the result.

#define SLOTS (GROUP * PACK_REALS)

INLINE void add_batch(Real *sums, Pack *batch) {
    UNROLL for (int k = 0; k < PACK_REALS; k++) {
        UNROLL for (int half_count = BATCH / 2; half_count > 0; half_count /= 2) {
            UNROLL for (int b = 0; b < half_count; b++) batch[b].reals[k] += batch[b + half_count].reals[k];
        }
        sums[k] += batch[0].reals[k];
    }
}

KERNEL sum_bands(BUFFER(matrix), long rows, long columns, long pitch, long tile_rows, long tile_columns, long steps,
                 long loads_packs, BUFFER(partial)) {
    local Real shared[SLOTS];
    uint item = get_local_id(0), height = tile_rows, width = tile_columns;
    uint tiles_across = (columns + width - 1) / width;
    uint band = (uint)get_group_id(0) / tiles_across;
    long first_row = band * steps * height, first_column = (long)((uint)get_group_id(0) % tiles_across) * width;
    uint band_rows = min(rows - first_row, steps * height), live_columns = min(columns - first_column, (long)width);
    const global Real *corner = POINTER(Real, matrix) + first_row * pitch + first_column;
    long step_reals = pitch * height;

    uint first_slot = loads_packs ? item * PACK_REALS : item, slot_stride = loads_packs ? 1 : GROUP;
    const global Real *from[PACK_REALS];
    int own_steps[PACK_REALS];
    Real sums[PACK_REALS];
    uint whole_steps = band_rows / height, ragged_rows = band_rows % height;
    UNROLL for (int k = 0; k < PACK_REALS; k++) {
        uint slot = first_slot + k * slot_stride, row = slot / width, column = slot % width;
        from[k] = corner + row * pitch + column;
        own_steps[k] = row < height && column < live_columns ? whole_steps + (row < ragged_rows) : 0;
        sums[k] = 0;
    }

    int step = 0;
    Pack batch[BATCH];
    int least_steps = INT_MAX, most_steps = 0;
    UNROLL for (int k = 0; k < PACK_REALS; k++) {
        least_steps = min(least_steps, own_steps[k]);
        most_steps = max(most_steps, own_steps[k]);
    }
    if (loads_packs) {
        for (; step + BATCH <= least_steps; step += BATCH) {
            UNROLL for (int b = 0; b < BATCH; b++) batch[b] = load_pack(from[0] + (step + b) * step_reals);
            add_batch(sums, batch);
        }
    }
    for (; step + BATCH <= least_steps; step += BATCH) {
        UNROLL for (int b = 0; b < BATCH; b++) {
            UNROLL for (int k = 0; k < PACK_REALS; k++) batch[b].reals[k] = load_with_line(from[k] + (step + b) * step_reals);
        }
        add_batch(sums, batch);
    }
    for (; step < most_steps; step += BATCH) {
        UNROLL for (int b = 0; b < BATCH; b++) {
            UNROLL for (int k = 0; k < PACK_REALS; k++) {
                batch[b].reals[k] = step + b < own_steps[k] ? load_with_line(from[k] + (step + b) * step_reals) : 0;
            }
        }
        add_batch(sums, batch);
    }

    UNROLL for (int k = 0; k < PACK_REALS; k++) shared[first_slot + k * slot_stride] = sums[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint live_rows = height; live_rows > 1; live_rows = (live_rows + 1) / 2) {
        uint kept = (live_rows + 1) / 2 * width;
        for (uint slot = item; slot + kept < live_rows * width; slot += GROUP) shared[slot] += shared[slot + kept];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    global Real *out = POINTER(Real, partial) + band * columns + first_column;
    for (uint column = item; column < live_columns; column += GROUP) out[column] = shared[column];
}
