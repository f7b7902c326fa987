// Products too small or too narrow for tiles. Nothing passes through local memory: a team of items sums a
// block of ROWS by COLUMNS elements straight from the caches. Its members share the depth, and each loads
// DEPTH terms at a step, so a small product waits for memory only once or twice. Teams are numbered down
// the columns of blocks, and on through the batch.

// The item's next term of each row or column of its block.
typedef struct {
    const global Real *next[ROWS > COLUMNS ? ROWS : COLUMNS];
    long step;
} Lines;

// Lines past the last repeat it, so that their loads need no test.
INLINE void open_lines(Lines *lines, const global Real *matrix, long ld, bool is_along_k, uint first, const int count,
                       uint end, uint term, Team team) {
    long line_step = (is_along_k ? ld : 1) * PARTS, term_step = (is_along_k ? 1 : ld) * PARTS;
    lines->step = team.size * term_step;
    matrix += term * term_step;
    UNROLL for (int i = 0; i < count; i++) lines->next[i] = matrix + min(first + i, end - 1) * line_step;
}

INLINE void load_terms(Scalar *terms, Lines *lines, const int count, bool exist) {
    UNROLL for (int i = 0; i < count; i++) {
        terms[i] = exist ? load(lines->next[i]) : ZERO;
        lines->next[i] += lines->step;
    }
}

// `left` is the depth from the item's first term on.
INLINE void add_share(Product product, Scalar *sums, Lines *a, Lines *b, int left, Team team) {
    _Pragma("unroll 1") for (; left > 0; left -= DEPTH * team.size) {
        Scalar a_terms[DEPTH][ROWS], b_terms[DEPTH][COLUMNS];
        UNROLL for (int k = 0; k < DEPTH; k++) {
            bool exist = k == 0 || k * (int)team.size < left;
            load_terms(a_terms[k], a, ROWS, exist);
            load_terms(b_terms[k], b, COLUMNS, exist);
        }
        issue_loads();
        UNROLL for (int k = 0; k < DEPTH; k++) {
            UNROLL for (int at = 0; at < SUMS; at++) {
                sums[at] = plus_product(sums[at], conjugate_if(HAS(product, A_CONJUGATED), a_terms[k][at % ROWS]),
                                        conjugate_if(HAS(product, B_CONJUGATED), b_terms[k][at / ROWS]));
            }
        }
    }
}

INLINE void update_block(Product product, global Real *c, int row, int column, const Scalar *sums) {
    c += (row + column * product.c.ld) * PARTS;
#define BELOW(at) (row + (at) % ROWS - column - (at) / ROWS)
#define IS_WRITTEN(at) \
    (row + (at) % ROWS < (int)product.m & column + (at) / ROWS < (int)product.n & is_in_part(product, BELOW(at)))
#define PLACE(at) (c + ((at) % ROWS + (at) / ROWS * product.c.ld) * PARTS)
    Scalar olds[SUMS];
    UNROLL for (int at = 0; at < SUMS; at++) olds[at] = HAS(product, READS_C) & IS_WRITTEN(at) ? load(PLACE(at)) : ZERO;
    issue_loads();
    UNROLL for (int at = 0; at < SUMS; at++) {
        Scalar value = updated(product, sums[at], olds[at], BELOW(at) == 0);
        if (IS_WRITTEN(at)) store(PLACE(at), value);
    }
}

// The host has found that every count fits in 31 bits.
KERNEL product_direct(MEETING OPERANDS) {
    local Scalar shared[SUMS * GROUP];
    DECLARE_MEETING(meeting);
    Team team = own_team(product.team_bits, HAS(product, MEMBERS_ADJOIN));
    uint m = product.m, n = product.n, down = (m + ROWS - 1) / ROWS, across = (n + COLUMNS - 1) / COLUMNS;
    uint slices = product.slices, group = (uint)GROUP_NUMBER / slices, slice = (uint)GROUP_NUMBER % slices;
    uint number = group * team.teams + team.number, matrix = number / (down * across), block = number % (down * across);
    uint row = block % down * ROWS, column = block / down * COLUMNS;
    uint first = slice * (uint)product.slice_depth, end = min((uint)product.k, first + (uint)product.slice_depth);
    bool exists = matrix < (uint)product.count;

    first += team.member;
    Lines a, b;
    open_lines(&a, MATRIX(a, matrix), product.a.ld, HAS(product, A_ALONG_K), row, ROWS, m, first, team);
    open_lines(&b, MATRIX(b, matrix), product.b.ld, HAS(product, B_ALONG_K), column, COLUMNS, n, first, team);
    Scalar sums[SUMS] = {0};
    add_share(product, sums, &a, &b, exists ? end - first : 0, team);
    fold_team(team, sums, shared);
#if JOINS
    meeting.whole = group, meeting.part = slice, meeting.count = slices;
    if (!join(meeting, team, sums)) return;
    fold_team(team, sums, shared);
#endif
    uint output = JOINS ? matrix : matrix * slices + slice;
    if (team.member == 0 && exists) update_block(product, MATRIX(c, output), row, column, sums);
}
