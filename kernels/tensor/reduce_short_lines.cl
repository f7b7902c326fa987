// Reduces short lines, where the reduced axis is the closest in memory. Here a layer is a line, and its
// rows are its items.
//
// A group copies a run of whole lines to local memory, PACKS packs for each work-item, so loads are
// coalesced and all in flight whatever a line's length. Each work-item then reduces whole lines alone.
// There the lines lie an odd number of items apart, which spreads them over the banks.

#define ROUNDS (PACKS * LANES)

typedef UNIT(PACK_BYTES) Unit;

// Loads past the end repeat the last, so that they need no branch.
INLINE uint own_pack(int p, uint last_item) { return min((uint)get_local_id(0) + p * GROUP, last_item / LANES); }

KERNEL reduce(REDUCE_ARGUMENTS) {
    local Unit packs[GROUP * PACKS];
    local Item *staged = (local Item *)packs;
    Offsets corner = offsets_at(&loop, get_group_id(0));
    uint item = get_local_id(0), len = rows.len, pitch = len | 1;
    uint lines = min(layers.len - layer_base - corner.of[LAYER], layers.tile), last = lines * len - 1;
    const global char *from = POINTER(char, in) + corner.of[IN];

    // Dense lines are one run of packs, which needs no division to load.
    if (rows.in_stride == ITEM_BYTES && layers.in_stride == len * ITEM_BYTES && lines % LANES == 0) {
        Unit loaded[PACKS];
        if (loads_packs) {
            UNROLL for (int p = 0; p < PACKS; p++) loaded[p] = ((const global Unit *)from)[own_pack(p, last)];
        } else {
            Pack gathered[PACKS];
            UNROLL for (int p = 0; p < PACKS; p++) {
                const global Item *own = (const global Item *)from + own_pack(p, last) * LANES;
                UNROLL for (int l = 0; l < LANES; l++) gathered[p].lanes[l] = own[l];
            }
            issue_loads();
            UNROLL for (int p = 0; p < PACKS; p++) loaded[p] = gathered[p].unit;
        }
        issue_loads();
        if (pitch == len) {
            UNROLL for (int p = 0; p < PACKS; p++) packs[item + p * GROUP] = loaded[p];
        } else {
            UNROLL for (int p = 0; p < PACKS; p++) {
                Pack pack = {loaded[p]};
                uint slot = (item + p * GROUP) * LANES;
                // These lines are of even length, so a pair of lanes lies in one.
                if (slot <= last) UNROLL for (int l = 0; l < LANES; l++) {
                    staged[slot + l + over(slot + l / 2 * 2, &rows)] = pack.lanes[l];
                }
            }
        }
    } else {
        Item loaded[ROUNDS];
        UNROLL for (int r = 0; r < ROUNDS; r++) {
            int slot = min(item + r * GROUP, last), line = over(slot, &rows), row = slot - line * len;
            loaded[r] = *(const global Item *)(from + (line * (int)layers.in_stride + row * (int)rows.in_stride));
        }
        issue_loads();
        UNROLL for (int r = 0; r < ROUNDS; r++) {
            uint slot = item + r * GROUP;
            if (slot <= last) staged[slot + over(slot, &rows) * (pitch - len)] = loaded[r];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    Item neutral = neutral_item(neutral_bits);
    for (uint line = item; line < lines; line += GROUP) {
        Running running = start_running(neutral);
        for (uint row = 0; row < len; row += BATCH) {
            Pack batch[BATCH];
            UNROLL for (int b = 0; b < BATCH; b++) {
                batch[b].lanes[0] = row + b < len ? staged[line * pitch + row + b] : neutral;
            }
            advance(&running, batch, 0, row, SEEKS_MAX);
        }
        long index = index_base + corner.of[INDEX] + line * layers.weight;
        Partial partial = partial_of(running, true, index, rows.weight);
        store(POINTER(char, out) + corner.of[OUT] + line * layers.out_stride, partial, finish, items);
    }
}
