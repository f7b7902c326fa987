// Matrices whose columns are too long for one group's registers. Their rows are dealt to `bands` groups, GROUP at a
// time. One launch leaves every band's sums in `sums`, and in the next every group adds those up, in the same
// order, and goes on with its own rows. So groups never wait for each other.

// Reflectors are applied WIDTH at a time, to WIDTH columns a group.
#define FOR_WIDTH(i) UNROLL for (int i = 0; i < WIDTH; i++)
#define FOR_BAND(row, band) FEW_AT_ONCE for (long row = (band) * GROUP + ITEM; row < m; row += bands * GROUP)

// Replaces WIDTH values with their sums over the group.
INLINE void sum_over_group(Scalar *values, local Scalar *room) {
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_WIDTH(i) room[i * GROUP + ITEM] = values[i];
    ROLL for (int distance = GROUP / 2; distance > 0; distance /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (ITEM < distance) FOR_WIDTH(i) room[i * GROUP + ITEM] += room[i * GROUP + ITEM + distance];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_WIDTH(i) values[i] = room[i * GROUP];
}

// `sums` has a row for each band. These two write and add up WIDTH of its columns.
INLINE void post_sums(Scalar *values, View sums, long band, long first_column, local Scalar *room) {
    sum_over_group(values, room);
    if (ITEM == 0) FOR_WIDTH(i) set(sums, band, first_column + i, values[i]);
}

INLINE void total_sums(Scalar *values, View sums, long bands, long first_column, local Scalar *room) {
    FOR_WIDTH(i) values[i] = -ZERO;
    ROLL for (long band = ITEM; band < bands; band += GROUP) {
        FOR_WIDTH(i) values[i] += get(sums, band, first_column + i);
    }
    sum_over_group(values, room);
}

// A panel of `n` columns, at most WIDTH, is factored by turns of the next two kernels. The first leaves what a
// reflector is made from, with the squares at each scale that it may turn out to need, and the second its products.
enum { FIRST, PLAIN, SCALED_UP, SCALED_DOWN };
#define MEASURES 0
#define PRODUCTS WIDTH
#define PANEL MATRICES(a), MATRICES(sums), MATRICES(tau), long m, long n, long k, long bands, long first_group

// Applies any reflector before column `k` to the columns from `k` on, and measures that column.
KERNEL tall_measure(PANEL) {
    local Scalar room[WIDTH * GROUP];
    long matrix = GROUP_NUMBER / bands, band = GROUP_NUMBER % bands;
    View a = VIEW(a, matrix), sums = VIEW(sums, matrix);
    Scalar weights[WIDTH], line[WIDTH], first = -ZERO;
    total_sums(weights, sums, k > 0 ? bands : 0, PRODUCTS, room);
    Scalar tau = k > 0 ? conjugate(load(SCALARS(tau, matrix) + (k - 1) * PARTS)) : ZERO;
    FOR_WIDTH(j) weights[j] = multiply(tau, weights[j]);
    Real plain = 0, up = 0, down = 0;
    FOR_BAND(row, band) {
        get_line(line, WIDTH, from_element(a, row, k), k > 0 ? n - k : 1);
        if (k > 0 && row >= k - 1) {
            Scalar v = row >= k ? get(a, row, k - 1) : from_real(1);
            FOR_WIDTH(j) line[j] = minus_product(line[j], v, weights[j]);
            set_line(line, WIDTH, from_element(a, row, k), n - k);
        }
        if (row == k) first = line[0];
        Scalar element = row > k ? line[0] : ZERO;
        plain = plus_square(plain, element);
        up = plus_plain_square(up, element * SCALE_UP);
        down = plus_plain_square(down, element * SCALE_DOWN);
    }
    Scalar measures[WIDTH] = {first, from_real(plain), from_real(up), from_real(down)};
    post_sums(measures, sums, band, MEASURES, room);
}

// Makes column `k` its reflector, and multiplies that with the later columns.
KERNEL tall_reflector(PANEL) {
    local Scalar room[WIDTH * GROUP];
    long matrix = GROUP_NUMBER / bands, band = GROUP_NUMBER % bands;
    View a = VIEW(a, matrix), sums = VIEW(sums, matrix);
    Scalar measures[WIDTH], products[WIDTH], line[WIDTH];
    total_sums(measures, sums, bands, MEASURES, room);
    Real unit = rescaling_for(measures[FIRST], real_part(measures[PLAIN]));
    Scalar squares = unit == 1 ? measures[PLAIN] : unit > 1 ? measures[SCALED_UP] : measures[SCALED_DOWN];
    Reflector reflector = reflector_of(measures[FIRST], real_part(squares), unit);
    FOR_WIDTH(j) products[j] = ZERO;
    FOR_BAND(row, band) {
        if (row < k) continue;
        get_line(line, WIDTH, from_element(a, row, k + 1), n - k - 1);
        Scalar v = row > k ? reflected_element(reflector, get(a, row, k)) : from_real(1);
        set(a, row, k, row > k ? v : from_real(reflector.beta));
        FOR_WIDTH(j) products[j] = plus_product(products[j], conjugate(v), line[j]);
    }
    post_sums(products, sums, band, PRODUCTS, room);
    if (band == 0 && ITEM == 0) store(SCALARS(tau, matrix) + k * PARTS, reflector.tau);
}

// Replaces a reflector with the first column of its matrix.
KERNEL tall_unfold(MATRICES(a), MATRICES(tau), long m, long bands, long first_group) {
    long matrix = GROUP_NUMBER / bands;
    View a = VIEW(a, matrix);
    Scalar tau = load(SCALARS(tau, matrix));
    FOR_BAND(row, GROUP_NUMBER % bands) {
        set(a, row, 0, minus_product(from_real(row == 0), tau, row > 0 ? get(a, row, 0) : from_real(1)));
    }
}

#define APPLICATION MATRICES(c), MATRICES(v), MATRICES(sums), MATRICES(tau), long m, long n, long reflectors,     \
    long is_adjoint, long is_conjugated, long bands, long first_group

// The first of the columns of `sums` that hold a reflector's products with a share.
#define PLACE(share, turn) (((share) * WIDTH + (turn)) * WIDTH)

// A rolled program skips no barrier, and sums what it does not need too.
#define NEEDS(condition) (ROLLED || (condition))

// A row of the reflectors in the order of their use, with the zeros and ones that they imply.
INLINE void get_reflectors(Scalar *line, View v, long row, int reflectors, bool is_adjoint) {
    FOR_WIDTH(turn) {
        int k = is_adjoint ? turn : reflectors - 1 - turn;
        line[turn] = turn >= reflectors ? ZERO : row > k ? get(v, row, k) : from_real(row == k);
    }
}

// V^H C, for a share of C's columns. Several reflectors also need V^H V, which is one more share.
KERNEL tall_products(APPLICATION) {
    local Scalar room[WIDTH * GROUP];
    long shares = (n + WIDTH - 1) / WIDTH + (reflectors > 1), share = GROUP_NUMBER % shares;
    long band = GROUP_NUMBER / shares % bands, matrix = GROUP_NUMBER / shares / bands, columns = n - share * WIDTH;
    View v = conjugated_if(is_conjugated, VIEW(v, matrix)), c = from_element(VIEW(c, matrix), 0, share * WIDTH);
    Scalar products[WIDTH][WIDTH], left[WIDTH], right[WIDTH];
    FOR_WIDTH(i) FOR_WIDTH(j) products[i][j] = ZERO;
    FOR_BAND(row, band) {
        get_reflectors(left, v, row, reflectors, is_adjoint);
        get_line(right, WIDTH, from_element(c, row, 0), min(columns, (long)WIDTH));
        FOR_WIDTH(i) FOR_WIDTH(j) {
            products[i][j] = plus_product(products[i][j], conjugate(left[i]), columns > 0 ? right[j] : left[j]);
        }
    }
    FOR_WIDTH(i) if (NEEDS(i < reflectors)) post_sums(products[i], VIEW(sums, matrix), band, PLACE(share, i), room);
}

// C -= V W. A reflector's weights are its products with C, less what the reflectors before it have taken from those.
KERNEL tall_update(APPLICATION) {
    local Scalar room[WIDTH * GROUP];
    long shares = (n + WIDTH - 1) / WIDTH, share = GROUP_NUMBER % shares;
    long band = GROUP_NUMBER / shares % bands, matrix = GROUP_NUMBER / shares / bands;
    int columns = min(n - share * WIDTH, (long)WIDTH);
    View v = conjugated_if(is_conjugated, VIEW(v, matrix)), c = from_element(VIEW(c, matrix), 0, share * WIDTH);
    View sums = VIEW(sums, matrix);
    Scalar weights[WIDTH][WIDTH], overlaps[WIDTH], left[WIDTH], right[WIDTH];
    FOR_WIDTH(i) {
        bool exists = i < reflectors;
        long k = !exists ? 0 : is_adjoint ? i : reflectors - 1 - i;
        Scalar tau = conjugate_if(is_adjoint != is_conjugated, load(SCALARS(tau, matrix) + k * PARTS));
        if (NEEDS(exists)) total_sums(weights[i], sums, bands, PLACE(share, i), room);
        if (NEEDS(exists && i > 0)) total_sums(overlaps, sums, bands, PLACE(reflectors > 1 ? shares : 0, i), room);
        FOR_WIDTH(j) {
            Scalar left_over = exists ? weights[i][j] : ZERO;
            FOR_WIDTH(earlier) {
                if (exists && earlier < i) left_over = minus_product(left_over, overlaps[earlier], weights[earlier][j]);
            }
            weights[i][j] = exists ? multiply(tau, left_over) : ZERO;
        }
    }
    FOR_BAND(row, band) {
        get_reflectors(left, v, row, reflectors, is_adjoint);
        get_line(right, WIDTH, from_element(c, row, 0), columns);
        FOR_WIDTH(i) FOR_WIDTH(j) right[j] = minus_product(right[j], left[i], weights[i][j]);
        set_line(right, WIDTH, from_element(c, row, 0), columns);
    }
}
