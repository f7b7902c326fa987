// Reduces bands of lines, where the reduced axis is the closest in memory. Here a layer is a line,
// and its rows are its items.
//
// A team of neighbouring work-items, a power of two, shares a line: each takes LANES consecutive
// items of every `rows.tile`. The team then combines pairwise by neighbours. Where lines are short,
// a team takes LINES of them, so that it still has several loads in flight.

// The result is in the team's first work-item. Every work-item must call it.
INLINE Partial fold_team(Partial partial, uint team, local Partial *shared, bool seeks_max) {
    uint item = get_local_id(0), distance = 1;
#if USE_PTX
    for (; distance < min(team, (uint)WARP); distance *= 2) {
        union { Partial partial; uint words[(sizeof(Partial) + 3) / 4]; } other = {partial};
        UNROLL for (int k = 0; k < (sizeof(Partial) + 3) / 4; k++) other.words[k] = exchange_xor(other.words[k], distance);
        partial = combine(partial, other.partial, seeks_max);
    }
#endif
    for (; distance < team; distance *= 2) {
        shared[item] = partial;
        barrier(CLK_LOCAL_MEM_FENCE);
        partial = combine(partial, shared[item ^ distance], seeks_max);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return partial;
}

KERNEL reduce(REDUCE_ARGUMENTS) {
    local Partial shared[GROUP];
    Offsets corner = offsets_at(&loop, get_group_id(0));
    uint item = get_local_id(0), stride = rows.tile, team = stride / LANES, team_bits = 31 - clz(team);
    uint first = (item & (team - 1)) * LANES, first_line = item >> team_bits, teams = GROUP >> team_bits;
    uint live_lines = min(layers.len - layer_base - corner.of[LAYER], layers.tile);
    uint band = min(rows.len - row_base - corner.of[ROW], steps * stride);
    Item neutral = neutral_item(neutral_bits);

    // A line past the edge repeats the last, so that loads need no branch.
    const global char *from[LINES];
    Running running[LINES][LANES];
    UNROLL for (int n = 0; n < LINES; n++) {
        from[n] = POINTER(char, in) + corner.of[IN] + min(first_line + n * teams, live_lines - 1) * layers.in_stride + first * rows.in_stride;
        UNROLL for (int l = 0; l < LANES; l++) running[n][l] = start_running(neutral);
    }
    for (uint step = 0; step * stride + first < band; step += BATCH) {
        Pack batch[LINES][BATCH];
        if (loads_packs && (step + BATCH - 1) * stride + first + LANES <= band) {
            UNROLL for (int n = 0; n < LINES; n++) {
                UNROLL for (int b = 0; b < BATCH; b++) {
                    batch[n][b].unit = *(const global UNIT(PACK_BYTES) *)(from[n] + (step + b) * stride * ITEM_BYTES);
                }
            }
        } else {
            UNROLL for (int b = 0; b < BATCH; b++) {
                UNROLL for (int l = 0; l < LANES; l++) {
                    uint row = (step + b) * stride + l;
                    UNROLL for (int n = 0; n < LINES; n++) {
                        batch[n][b].lanes[l] = first + row < band ? *(const global Item *)(from[n] + row * rows.in_stride) : neutral;
                    }
                }
            }
        }
        UNROLL for (int n = 0; n < LINES; n++) {
            UNROLL for (int l = 0; l < LANES; l++) advance(running[n] + l, batch[n], l, step, SEEKS_MAX);
        }
    }

    UNROLL for (int n = 0; n < LINES; n++) {
        uint line = first_line + n * teams;
        Partial lanes[LANES];
        UNROLL for (int l = 0; l < LANES; l++) {
            long index = index_base + corner.of[INDEX] + line * layers.weight + (first + l) * rows.weight;
            lanes[l] = partial_of(running[n][l], first + l < band, index, stride * rows.weight);
        }
        UNROLL for (int live = LANES / 2; live > 0; live /= 2) {
            UNROLL for (int l = 0; l < live; l++) lanes[l] = combine(lanes[l], lanes[l + live], SEEKS_MAX);
        }
        Partial partial = fold_team(lanes[0], team, shared, SEEKS_MAX);
        if (first == 0 && line < live_lines) store(POINTER(char, out) + corner.of[OUT] + line * layers.out_stride, partial, finish, items);
    }
}
