// Adds up a product's slices, which lie in `a` as dense matrices, and updates C. With no slices it
// only scales C. An element has a team of items, which take the slices in turn; the first then adds their
// sums in order, so that the bits repeat.

KERNEL product_finish(OPERANDS) {
    local Scalar sums[GROUP];
    int elements = GROUP >> product.team_bits;
    ulong size = product.m * product.n, number = GROUP_NUMBER * elements + ITEM % elements;
    long matrix = number / size, element = number % size;
    long row = (ulong)element % product.m, column = (ulong)element / product.m;
    bool is_written = matrix < product.count && is_in_part(product, row - column);

    // Adding -0 changes nothing, not even a -0 in beta C.
    Scalar sum = HAS(product, READS_C) ? -ZERO : ZERO;
    long slices = is_written ? product.slices : 0;
    _Pragma("unroll 4") for (long slice = ITEM / elements; slice < slices; slice += 1 << product.team_bits) {
        sum += load(MATRIX(a, matrix * slices + slice) + element * PARTS);
    }
    sums[ITEM] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ITEM >= elements || !is_written) return;
    for (int other = ITEM + elements; other < GROUP; other += elements) sum += sums[other];
    global Real *to = MATRIX(c, matrix) + (row + column * product.c.ld) * PARTS;
    store(to, updated(product, sum, HAS(product, READS_C) ? load(to) : ZERO, row == column));
}
