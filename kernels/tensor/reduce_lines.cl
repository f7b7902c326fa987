// Reduces bands of long lines, where the reduced axis is the closest in memory. Here a layer is a line,
// and its rows are its items.
//
// A team of neighbouring work-items, a power of two, shares a line: each takes LANES consecutive
// items of every `rows.tile`. The team then combines pairwise by neighbours.

KERNEL reduce(REDUCE_ARGUMENTS) {
    local Partial shared[GROUP];
    Offsets corner = offsets_at(&loop, get_group_id(0));
    uint item = get_local_id(0), stride = rows.tile, team = stride / LANES;
    uint first = (item & (team - 1)) * LANES, line = item >> (31 - clz(team));
    bool is_live = line < layers.len - layer_base - corner.of[LAYER];
    uint band = is_live ? min(rows.len - row_base - corner.of[ROW], steps * stride) : 0;
    const global char *from = POINTER(char, in) + corner.of[IN] + line * layers.in_stride + first * rows.in_stride;
    Item neutral = neutral_item(neutral_bits);

    Running running[LANES];
    UNROLL for (int l = 0; l < LANES; l++) running[l] = start_running(neutral);
    for (uint step = 0; step * stride + first < band; step += BATCH) {
        Pack batch[BATCH];
        if (loads_packs && (step + BATCH - 1) * stride + first + LANES <= band) {
            UNROLL for (int b = 0; b < BATCH; b++) {
                batch[b].unit = *(const global UNIT(PACK_BYTES) *)(from + (step + b) * stride * ITEM_BYTES);
            }
        } else {
            UNROLL for (int b = 0; b < BATCH; b++) {
                UNROLL for (int l = 0; l < LANES; l++) {
                    uint row = (step + b) * stride + l;
                    batch[b].lanes[l] = first + row < band ? *(const global Item *)(from + row * rows.in_stride) : neutral;
                }
            }
        }
        UNROLL for (int l = 0; l < LANES; l++) advance(running + l, batch, l, step, SEEKS_MAX);
    }

    Partial lanes[LANES];
    UNROLL for (int l = 0; l < LANES; l++) {
        long index = index_base + corner.of[INDEX] + line * layers.weight + (first + l) * rows.weight;
        lanes[l] = partial_of(running[l], first + l < band, index, stride * rows.weight);
    }
    UNROLL for (int live = LANES / 2; live > 0; live /= 2) {
        UNROLL for (int l = 0; l < LANES / 2; l++) if (l < live) lanes[l] = combine(lanes[l], lanes[l + live], SEEKS_MAX);
    }
    Partial partial = fold_team(lanes[0], 1, team, shared, SEEKS_MAX);
    if (first == 0 && is_live) {
        store(POINTER(char, out) + corner.of[OUT] + line * layers.out_stride, partial, finish, items);
    }
}
