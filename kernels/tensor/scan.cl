// The sum of the values of the group's earlier work-items, and of all. The host defines Scanned.
// Every work-item must call it; `shared` has GROUP elements.
INLINE Scanned scan_group(Scanned value, local Scanned *shared, Scanned *total) {
    uint item = get_local_id(0);
    Scanned sum = value;
#if USE_PTX
    // A butterfly leaves every lane with the warp's total, and with the part that precedes it.
    Scanned before = 0;
    UNROLL for (uint distance = 1; distance < WARP; distance *= 2) {
        union { Scanned sum; uint words[sizeof(Scanned) / 4]; } other = {sum};
        UNROLL for (int k = 0; k < sizeof(Scanned) / 4; k++) other.words[k] = exchange_xor(other.words[k], distance);
        if (item & distance) before += other.sum;
        sum += other.sum;
    }
    if (item % WARP == 0) shared[item / WARP] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    *total = 0;
    UNROLL for (uint warp = 0; warp < GROUP / WARP; warp++) {
        if (warp == item / WARP) before += *total;
        *total += shared[warp];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return before;
#else
    for (uint distance = 1; distance < GROUP; distance *= 2) {
        shared[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item >= distance) sum += shared[item - distance];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    shared[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    *total = shared[GROUP - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum - value;
#endif
}
