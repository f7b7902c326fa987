// The choice of a pivot: the highest rank wins, and then the lowest tag, which grows with the row.

typedef struct {
    Bits rank;
    uint tag;
} Candidate;

INLINE Candidate candidate_if(bool stands, Scalar value, uint tag) {
    Candidate candidate = {stands ? rank_of(value) : 0, stands ? tag : UINT_MAX};
    return candidate;
}

INLINE Candidate better_of(Candidate a, Candidate b) {
#if DOUBLE
    bool b_wins = (b.rank > a.rank) | ((b.rank == a.rank) & (b.tag < a.tag));
#else
    bool b_wins = upsample(b.rank, a.tag) > upsample(a.rank, b.tag);
#endif
    Candidate winner = {b_wins ? b.rank : a.rank, b_wins ? b.tag : a.tag};
    return winner;
}

// Where a row at `place` is once rows `k` and `pivot` have been swapped.
INLINE int after_swap(int place, int k, int pivot) { return place == pivot ? k : place == k ? pivot : place; }

#if PTX_ARCHITECTURE >= 80
INLINE uint warp_max(uint value) {
    uint most;
    asm volatile("redux.sync.max.u32 %0, %1, 0xffffffff;" : "=r"(most) : "r"(value));
    return most;
}
#endif

#if USE_PTX
// The greatest in each aligned run of `width` lanes.
INLINE uint max_of_lanes(uint value, const int width) {
#if PTX_ARCHITECTURE >= 80
    if (width == WARP) return warp_max(value);
#endif
    UNROLL for (int mask = 1; mask < width; mask *= 2) value = max(value, exchange_xor(value, mask));
    return value;
}

// The best in each aligned run of `width` lanes, in little code.
INLINE Candidate best_of_lanes(Candidate mine, const int width) {
    ROLL for (int mask = 1; mask < width; mask *= 2) {
        Candidate other = {exchange_xor(mine.rank, mask), exchange_xor(mine.tag, mask)};
#if DOUBLE
        other.rank = upsample(exchange_xor(mine.rank >> 32, mask), (uint)other.rank);
#endif
        mine = better_of(mine, other);
    }
    return mine;
}

INLINE Candidate best_of_warp(Candidate mine) {
    Candidate best;
#if DOUBLE
    uint high = max_of_lanes(mine.rank >> 32, WARP);
    best.rank = upsample(high, max_of_lanes(mine.rank >> 32 == high ? (uint)mine.rank : 0, WARP));
#else
    best.rank = max_of_lanes(mine.rank, WARP);
#endif
    best.tag = ~max_of_lanes(mine.rank == best.rank ? ~mine.tag : 0, WARP);
    return best;
}
#endif
