// Copies units of UNIT_BYTES where the source runs down the destination's rows. A group takes one
// step of the loop: a square tile, which it reads along one side and writes along the other.
// The loop's last two operands count the tile's first column and row.

typedef UNIT(UNIT_BYTES) Unit;
#define ROUNDS ((EDGE * EDGE + GROUP - 1) / GROUP)

KERNEL transpose(Loop loop, BUFFER(dst), BUFFER(src), long column_base, long row_base, long columns, long dst_column,
                 long src_column, long rows, long dst_row, long src_row) {
    // The padding spreads a column over the banks.
    local Unit tile[EDGE][EDGE + 1];
    Offsets corner = offsets_at(&loop, get_group_id(0));
    uint width = min(columns - column_base - corner.of[2], (long)EDGE), height = min(rows - row_base - corner.of[3], (long)EDGE);
    uint near = get_local_id(0) % EDGE, far = get_local_id(0) / EDGE;
    Unit units[ROUNDS];
    UNROLL for (int round = 0; round < ROUNDS; round++) {
        uint column = min(far + round * (GROUP / EDGE), width - 1), row = min(near, height - 1);
        units[round] = AT(Unit, src, corner.of[1] + column * src_column + row * src_row);
    }
    UNROLL for (int round = 0; round < ROUNDS; round++) tile[far + round * (GROUP / EDGE)][near] = units[round];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (int round = 0; round < ROUNDS; round++) {
        uint row = far + round * (GROUP / EDGE);
        if (near < width && row < height) AT(Unit, dst, corner.of[0] + near * dst_column + row * dst_row) = tile[near][row];
    }
}
