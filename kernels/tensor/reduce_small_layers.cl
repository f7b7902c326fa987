// Reduces the rows of small layers: short lines, or dense matrices if it HAS_COLUMNS.
//
// A group copies a run of whole layers to local memory, PACKS packs for each work-item, so loads are
// coalesced and all in flight whatever a layer's shape. Each work-item then reduces whole columns alone.
// Layers that would start in the same few banks there have a row of padding.

#define ROUNDS (PACKS * LANES)

typedef UNIT(PACK_BYTES) Unit;

// Loads past the end repeat the last, so that they need no branch.
INLINE uint own_pack(int p, uint last_item) { return min((uint)get_local_id(0) + p * GROUP, last_item / LANES); }

#define LINE_OF(slot) (HAS_COLUMNS ? over(slot, &columns) : (slot))
#define LAYER_OF(slot) over(LINE_OF(slot), &rows)

KERNEL reduce(REDUCE_ARGUMENTS) {
    local Unit packs[GROUP * PACKS];
    local Item *staged = (local Item *)packs;
    Offsets corner = offsets_at(&loop, get_group_id(0));
    uint item = get_local_id(0), height = rows.len, width = HAS_COLUMNS ? columns.len : 1;
    uint len = height * width, padding = len % PADDED_MULTIPLE ? 0 : width;
    uint live_layers = min(layers.len - layer_base - corner.of[LAYER], layers.tile), last = live_layers * len - 1;
    const global char *from = POINTER(char, in) + corner.of[IN];
    long item_step = HAS_COLUMNS ? ITEM_BYTES : rows.in_stride;

    // Dense layers are one run of packs, which needs no division to load.
    if (item_step == ITEM_BYTES && layers.in_stride == len * ITEM_BYTES && live_layers % LANES == 0) {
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
        if (padding == 0) {
            UNROLL for (int p = 0; p < PACKS; p++) packs[item + p * GROUP] = loaded[p];
        } else {
            UNROLL for (int p = 0; p < PACKS; p++) {
                Pack pack = {loaded[p]};
                uint slot = (item + p * GROUP) * LANES;
                // These layers are of even size, so a pair of lanes lies in one.
                if (slot <= last) UNROLL for (int l = 0; l < LANES; l++) {
                    staged[slot + l + LAYER_OF(slot + l / 2 * 2) * padding] = pack.lanes[l];
                }
            }
        }
    } else {
        Item loaded[ROUNDS];
        UNROLL for (int r = 0; r < ROUNDS; r++) {
            int slot = min(item + r * GROUP, last), layer = LAYER_OF(slot), within = slot - layer * len;
            loaded[r] = *(const global Item *)(from + (layer * (int)layers.in_stride + within * (int)item_step));
        }
        issue_loads();
        UNROLL for (int r = 0; r < ROUNDS; r++) {
            uint slot = item + r * GROUP;
            if (slot <= last) staged[slot + LAYER_OF(slot) * padding] = loaded[r];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    Item neutral = neutral_item(neutral_bits);
    for (uint place = item; place < live_layers * width; place += GROUP) {
        uint layer = LINE_OF(place), column = place - layer * width;
        const local Item *own = staged + layer * (len + padding) + column;
        Running running = start_running(neutral);
        for (uint row = 0; row < height; row += BATCH) {
            Pack batch[BATCH];
            UNROLL for (int b = 0; b < BATCH; b++) {
                batch[b].lanes[0] = row + b < height ? own[(row + b) * width] : neutral;
            }
            advance(&running, batch, 0, row, SEEKS_MAX);
        }
        long index = index_base + corner.of[INDEX] + layer * layers.weight + column * columns.weight;
        Partial partial = partial_of(running, true, index, rows.weight);
        global char *to = POINTER(char, out) + corner.of[OUT] + layer * layers.out_stride + column * columns.out_stride;
        store(to, partial, finish, items);
    }
}
