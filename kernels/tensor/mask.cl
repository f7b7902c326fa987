// Counts and lists the true bytes of a dense, aligned mask. A group takes a tile of ROUNDS runs, in
// each of which a work-item takes 16 bytes. The true ones' places are gathered in local memory, so
// that the list is written coalesced.

#define ROUND_BYTES (GROUP * 16)

// A bit for each of the work-item's bytes.
INLINE uint true_bits(const global uchar *mask, long len, int round) {
    long first = (get_group_id(0) * ROUNDS + round) * (long)ROUND_BYTES + get_local_id(0) * 16;
    uint bits = 0;
    if (first + 16 <= len) {
        uint4 words = *(const global uint4 *)(mask + first);
        // The top bit of each non-zero byte; a multiplication then brings the four together.
        uint4 nibbles = ((((words & 0x7f7f7f7fu) + 0x7f7f7f7fu) | words) >> 7 & 0x01010101u) * 0x01020408u >> 24;
        bits = nibbles.x | nibbles.y << 4 | nibbles.z << 8 | nibbles.w << 12;
    } else {
        for (int k = 0; first + k < len; k++) bits |= (mask[first + k] != 0) << k;
    }
    return bits;
}

KERNEL count_true(BUFFER(mask), long len, BUFFER(counts)) {
    local uint shared[GROUP];
    uint own = 0, total;
    UNROLL for (int round = 0; round < ROUNDS; round++) own += popcount(true_bits(POINTER(uchar, mask), len, round));
    scan_group(own, shared, &total);
    if (get_local_id(0) > 0) return;
    // A lone tile's count needs no scan.
    bool is_alone = get_num_groups(0) == 1;
    POINTER(ulong, counts)[get_group_id(0)] = is_alone ? 0 : total;
    if (is_alone) POINTER(ulong, counts)[1] = total;
}

// Writes the loop's offset at each true byte.
KERNEL list_true(Loop loop, BUFFER(mask), BUFFER(before_tiles), BUFFER(out), long capacity) {
    local uint shared[GROUP];
    local ushort places[ROUND_BYTES];
    long next = POINTER(long, before_tiles)[get_group_id(0)];
    long end = min(POINTER(long, before_tiles)[get_group_id(0) + 1], capacity);
    for (int round = 0; round < ROUNDS; round++) {
        uint bits = true_bits(POINTER(uchar, mask), loop.count, round), found;
        uint rank = scan_group(popcount(bits), shared, &found);
        for (; bits; bits &= bits - 1) places[rank++] = get_local_id(0) * 16 + popcount(~bits & (bits - 1));
        barrier(CLK_LOCAL_MEM_FENCE);
        Step first = (get_group_id(0) * ROUNDS + round) * (Step)ROUND_BYTES;
        for (uint k = get_local_id(0); k < found && next + k < end; k += GROUP) {
            POINTER(long, out)[next + k] = offsets_at(&loop, first + places[k]).of[0];
        }
        next += found;
    }
    // Only if another queue changed the mask since it was counted: offsets must stay in bounds.
    for (next += get_local_id(0); next < end; next += GROUP) POINTER(long, out)[next] = 0;
}
