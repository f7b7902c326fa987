// Reduces bands of rows, where the columns lie closer in memory than the rows.
//
// A group lays its GROUP * LANES slots over a tile of layers, rows and columns, and slides the tile
// down the band. A tile is several whole rows of a narrow matrix, or a strip of a wide one, so loads
// are coalesced at any width. The tile's rows are then combined by halves in local memory.
//
// A work-item's slots are consecutive if it LOADS_PACKS, and GROUP apart otherwise. Each slot
// combines the same items in the same order either way, so alignment does not change the result.

#define SLOTS (GROUP * LANES)

KERNEL reduce(REDUCE_ARGUMENTS) {
    local Partial shared[SLOTS];
    Offsets corner = offsets_at(&loop, get_group_id(0));
    uint item = get_local_id(0), height = rows.tile, width = columns.tile, results = (uint)layers.tile * width;
    uint live_layers = min(layers.len - layer_base - corner.of[LAYER], layers.tile);
    uint live_columns = min(columns.len - column_base - corner.of[COLUMN], columns.tile);
    long rows_left = rows.len - row_base - corner.of[ROW], step_bytes = rows.in_stride * height;
    uint whole_steps = steps, ragged_rows = 0;
    if (rows_left < steps * height) {
        whole_steps = (uint)rows_left / height;
        ragged_rows = (uint)rows_left % height;
    }
    Item neutral = neutral_item(neutral_bits);

#define PLACE_SLOT                                                                   \
    uint slot = LOADS_PACKS ? item * LANES + l : item + l * GROUP;                   \
    uint line = over(slot, &columns), column = slot - line * width;                  \
    uint layer = over(line, &rows), row = line - layer * height;

    const global char *from[LANES];
    int own_steps[LANES], least_steps = INT_MAX, most_steps = 0;
    Running running[LANES];
    UNROLL for (int l = 0; l < LANES; l++) {
        PLACE_SLOT
        from[l] = POINTER(char, in) + corner.of[IN] + layer * layers.in_stride + row * rows.in_stride + column * columns.in_stride;
        if (LOADS_PACKS) from[l] = from[0] + l * ITEM_BYTES;
        own_steps[l] = layer < live_layers && column < live_columns ? whole_steps + (row < ragged_rows) : 0;
        least_steps = min(least_steps, own_steps[l]);
        most_steps = max(most_steps, own_steps[l]);
        running[l] = start_running(neutral);
    }

    for (int step = 0; step < most_steps; step += BATCH) {
        Pack batch[BATCH];
        if (LOADS_PACKS && least_steps == most_steps) {
            UNROLL for (int b = 0; b < BATCH; b++) {
                UNROLL for (int l = 0; l < LANES; l++) batch[b].lanes[l] = neutral;
                const global char *pack = from[0] + (step + b) * step_bytes;
                if (step + b < most_steps) batch[b].unit = *(const global UNIT(PACK_BYTES) *)pack;
            }
        } else if (!LOADS_PACKS && step + BATCH <= least_steps) {
            UNROLL for (int b = 0; b < BATCH; b++) {
                UNROLL for (int l = 0; l < LANES; l++) batch[b].lanes[l] = load_with_line(from[l] + (step + b) * step_bytes);
            }
        } else {
            UNROLL for (int b = 0; b < BATCH; b++) {
                UNROLL for (int l = 0; l < LANES; l++) {
                    batch[b].lanes[l] = step + b < own_steps[l] ? *(const global Item *)(from[l] + (step + b) * step_bytes) : neutral;
                }
            }
        }
        UNROLL for (int l = 0; l < LANES; l++) advance(running + l, batch, l, step, SEEKS_MAX);
    }

    UNROLL for (int l = 0; l < LANES; l++) {
        PLACE_SLOT
        long index = index_base + corner.of[INDEX] + layer * layers.weight + row * rows.weight + column * columns.weight;
        Partial partial = partial_of(running[l], own_steps[l] > 0, index, rows.weight * height);
        if (layer < (uint)layers.tile) shared[row * results + layer * width + column] = partial;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint live_rows = height; live_rows > 1; live_rows = (live_rows + 1) / 2) {
        uint kept = (live_rows + 1) / 2 * results;
        for (uint place = item; place + kept < live_rows * results; place += GROUP) {
            shared[place] = combine(shared[place], shared[place + kept], SEEKS_MAX);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (uint place = item; place < live_layers * width; place += GROUP) {
        uint layer = over(place, &columns), column = place - layer * width;
        global char *to = POINTER(char, out) + corner.of[OUT] + layer * layers.out_stride + column * columns.out_stride;
        if (column < live_columns) store(to, shared[place], finish, items);
    }
}
