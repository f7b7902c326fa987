// A long triangle with few right-hand sides, in one launch, on NVIDIA's GPUs. A group takes BAND rows
// of one side. It subtracts each earlier band's solutions as soon as they are published, and then its
// first warp substitutes and publishes in turn. A is always fetched before the wait, so the chain from
// band to band holds nothing but the signal and the substitution.
//
// Groups draw their bands in the order in which they start, so whoever is waited for is already running.

// A row's elements are dealt to this many items.
#define SHARES (GROUP / BAND)
#define SHARE (BAND / SHARES)
// The rows that each lane of the first warp holds, a warp apart.
#define OWN (BAND / WARP)
#define PITCH (BAND + 1)
// Measured on an H200: fewer rows wait more for exchanges, and more repeat too much arithmetic.
#define STEP (sizeof(Scalar) == 16 ? 2 : 4)

// What was written before a count was published is seen after it is read.
INLINE void publish_count(global uint *to, uint count) {
    asm volatile("st.release.gpu.global.u32 [%0], %1;" : : "l"((ulong)to), "r"(count) : "memory");
}

INLINE uint published_count(const global uint *from) {
    uint count;
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(count) : "l"((ulong)from) : "memory");
    return count;
}

// An item's share of its row in the BAND columns from `first`, as far as they are left of the diagonal.
INLINE void get_share(Scalar *factors, View a, long row, long first, int share, bool exists) {
    View line = from_element(a, row, first + share);
    line.column_step *= SHARES;
    get_line(factors, SHARE, line, exists ? (min(row - first, (long)BAND) - share + SHARES - 1) / SHARES : 0);
}

// Every lane solves the next STEP rows for itself, which spares all but one wait for an exchange.
INLINE void substitute(Scalar *own, const local Scalar *triangle, const local Reciprocal *pivots, const bool is_unit) {
    UNROLL for (int i = 0; i < OWN; i++) {
        Scalar solved = ZERO;
        _Pragma("unroll 2") for (int lane = 0; lane < WARP; lane += STEP) {
            int top = i * WARP + lane;
            Scalar x[STEP];
            UNROLL for (int k = 0; k < STEP; k++) x[k] = scalar_from(own[i], lane + k, WARP);
            UNROLL for (int k = 0; k < STEP; k++) {
                const local Scalar *column = triangle + (top + k) * PITCH;
                if (!is_unit) x[k] = times_reciprocal(x[k], pivots[top + k]);
                UNROLL for (int j = 0; j < STEP; j++) {
                    if (j > k) x[j] = minus_product(x[j], column[top + j], x[k]);
                }
                UNROLL for (int j = i; j < OWN; j++) own[j] = minus_product(own[j], column[j * WARP + ITEM], x[k]);
                if (ITEM == lane + k) solved = x[k];
            }
        }
        own[i] = solved;
    }
}

// The first counter numbers the groups. Each side then has one for its solved bands.
KERNEL solve_relay(SYSTEM, BUFFER(counters), long sides, long first_group) {
    local Scalar triangle[BAND * PITCH], known[2][BAND], sums[SHARES][BAND];
    local Reciprocal pivots[BAND];
    local uint ticket;
    global uint *counters = POINTER(uint, counters);
    if (ITEM == 0) {
        ticket = atomic_inc(counters);
        if (ticket == get_num_groups(0) - 1) *counters = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint band = ticket / (uint)sides, side = ticket % (uint)sides, matrix = side / (uint)nrhs;
    global uint *progress = counters + 1 + side;
    View a = TRIANGLE(matrix), b = from_element(SIDES(matrix), 0, side % (uint)nrhs);
    int place = is_row_major(a) ? ITEM / SHARES : ITEM % BAND, share = is_row_major(a) ? ITEM % SHARES : ITEM / BAND;
    long top = (long)band * BAND, row = top + place;

    Scalar factors[SHARE];
    Scalar sum = share == 0 && row < n ? get(b, row, 0) : ZERO;
    Scalar pivot = share == 0 && row < n ? diagonal_of(a, row, form) : from_real(1);
    get_share(factors, a, row, top, share, row < n);
    UNROLL for (int k = 0; k < SHARE; k++) triangle[(share + k * SHARES) * PITCH + place] = factors[k];
    if (share == 0) pivots[place] = reciprocal_for_any(pivot), sum = TIMES_ALPHA(sum);

    ROLL for (uint earlier = 0, solved = 0; earlier < band; earlier++) {
        long first = (long)earlier * BAND;
        get_share(factors, a, row, first, share, row < n);
        if (ITEM < WARP) {
            while (solved <= earlier) solved = published_count(progress);
            UNROLL for (int i = 0; i < BAND; i += WARP) known[earlier % 2][i + ITEM] = get(b, first + i + ITEM, 0);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        // Each band is summed apart, or its rounding errors would pile up along the whole row.
        Scalar terms = ZERO;
        UNROLL for (int k = 0; k < SHARE; k++) {
            terms = minus_product(terms, factors[k], known[earlier % 2][share + k * SHARES]);
        }
        sum += terms;
    }
    sums[share][place] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ITEM >= WARP) return;

    Scalar own[OWN];
    UNROLL for (int i = 0; i < OWN; i++) {
        own[i] = sums[0][i * WARP + ITEM];
        UNROLL for (int other = 1; other < SHARES; other++) own[i] += sums[other][i * WARP + ITEM];
    }
    if (form & UNIT_DIAGONAL) substitute(own, triangle, pivots, true);
    else substitute(own, triangle, pivots, false);
    UNROLL for (int i = 0; i < OWN; i++) {
        if (top + i * WARP + ITEM < n) set(b, top + i * WARP + ITEM, 0, own[i]);
    }
    warp_barrier();
    // Once the last band is solved, nobody waits any more.
    if (ITEM == 0) publish_count(progress, top + BAND < n ? band + 1 : 0);
}
