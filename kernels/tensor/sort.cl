// One pass of a stable radix sort of 64-bit entries, by the 8-bit digit at `shift`. A group takes a
// tile of GROUP * RUN entries. `counts` has a row for each digit, and a column for each tile.
//
// A team of neighbouring work-items takes a contiguous part of the tile, one entry each at a time.
// Those with equal digits find each other by setting bits in a shared mask, which gives their ranks.

#define DIGITS 256
#define TEAM (GROUP < 32 ? GROUP : 32)
#define TEAMS (GROUP / TEAM)
#define TILE (GROUP * RUN)
#define OWN_DIGITS (DIGITS / GROUP)
#define DIGIT_OF(entry) ((uint)((entry) >> shift) % DIGITS)

INLINE void sync_team(void) {
#if USE_PTX
    warp_barrier();
#else
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// Past the end are entries of all ones, which sort last. Returns the number of real ones in the tile.
INLINE uint load_run(const global ulong *entries, long count, ulong *run) {
    long start = get_group_id(0) * (long)TILE;
    uint item = get_local_id(0), first = item / TEAM * TEAM * RUN + item % TEAM, live = min(count - start, (long)TILE);
    UNROLL for (int k = 0; k < RUN; k++) run[k] = first + k * TEAM < live ? entries[start + first + k * TEAM] : ULONG_MAX;
    return live;
}

KERNEL count_digits(BUFFER(entries), long count, long shift, BUFFER(counts)) {
    local uint tally[DIGITS];
    ulong run[RUN];
    load_run(POINTER(ulong, entries), count, run);
    for (uint digit = get_local_id(0); digit < DIGITS; digit += GROUP) tally[digit] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (int k = 0; k < RUN; k++) {
        if (run[k] != ULONG_MAX) atomic_inc(tally + DIGIT_OF(run[k]));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint digit = get_local_id(0); digit < DIGITS; digit += GROUP) {
        POINTER(ulong, counts)[digit * (get_num_groups(0) + 1) + get_group_id(0)] = tally[digit];
    }
}

// The counts have become running totals. The tile is sorted in local memory first, so that it
// leaves in coalesced runs.
KERNEL place_digits(BUFFER(entries), long count, long shift, BUFFER(counts), BUFFER(sorted)) {
    local union {
        uint masks[TEAMS][DIGITS];
        ulong scanned[GROUP];
        ulong entries[TILE];
    } shared;
    // How many of each digit a team has seen; later, the place in the tile of its first.
    local ushort seen[TEAMS][DIGITS];
    // From a digit's places in the tile to those in the output.
    local uint moves[DIGITS];
    uint item = get_local_id(0), team = item / TEAM, own_bit = 1u << item % TEAM, ranks[RUN];
    ulong run[RUN];
    uint live = load_run(POINTER(ulong, entries), count, run);
    const global ulong *own_counts = POINTER(ulong, counts) + item * OWN_DIGITS * (get_num_groups(0) + 1);
    for (uint digit = item % TEAM; digit < DIGITS; digit += TEAM) shared.masks[team][digit] = seen[team][digit] = 0;

    UNROLL for (int k = 0; k < RUN; k++) {
        uint digit = DIGIT_OF(run[k]);
        sync_team();
        atomic_or(&shared.masks[team][digit], own_bit);
        sync_team();
        uint peers = shared.masks[team][digit], earlier = seen[team][digit];
        sync_team();
        ranks[k] = earlier + popcount(peers & (own_bit - 1));
        if (ranks[k] == earlier) {
            shared.masks[team][digit] = 0;
            seen[team][digit] = earlier + popcount(peers);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // One scan finds where each digit starts: in the output in the high word, in the tile in the low.
    ulong sum = 0, total;
    for (int k = 0; k < OWN_DIGITS; k++) {
        sum += own_counts[(k + 1) * (get_num_groups(0) + 1) - 1] << 32;
        UNROLL for (int t = 0; t < TEAMS; t++) sum += seen[t][item * OWN_DIGITS + k];
    }
    ulong starts = scan_group(sum, shared.scanned, &total);
    for (int k = 0; k < OWN_DIGITS; k++) {
        const global ulong *row = own_counts + k * (get_num_groups(0) + 1);
        uint digit = item * OWN_DIGITS + k;
        moves[digit] = (starts >> 32) + row[get_group_id(0)] - (uint)starts;
        starts += row[get_num_groups(0)] << 32;
        UNROLL for (int t = 0; t < TEAMS; t++) {
            uint own = seen[t][digit];
            seen[t][digit] = starts;
            starts += own;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (int k = 0; k < RUN; k++) shared.entries[seen[team][DIGIT_OF(run[k])] + ranks[k]] = run[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (int k = 0; k < RUN; k++) {
        uint place = k * GROUP + item;
        ulong entry = shared.entries[place];
        if (place < live) POINTER(ulong, sorted)[place + moves[DIGIT_OF(entry)]] = entry;
    }
}
