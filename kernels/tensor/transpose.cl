// Copies units of UNIT_BYTES where the source runs down the destination's rows. A group takes one
// step of the loop: a tile of 2^TILE_BITS units, which it reads along one side and writes along the other.
// The loop's last two operands count the tile's first column and row.
//
// A tile has 2^ROW_BITS rows, which is a constant or the name of the argument. It is square unless a side
// of the matrix is short; a warp's accesses along that side then cover several whole lines.

typedef UNIT(UNIT_BYTES) Unit;
#define ROUNDS ((1 << TILE_BITS) / GROUP)

// A gap after each run of the banks, or each longer column, spreads a row over them.
INLINE uint place_of(uint column, uint row, uint row_bits) {
    uint slot = (column << row_bits) + row;
    return slot + (slot >> max(row_bits, (uint)BANK_BITS));
}

KERNEL transpose(Loop loop, BUFFER(dst), BUFFER(src), long column_base, long row_base, long columns, long dst_column,
                 long src_column, long rows, long dst_row, long src_row, long tile_row_bits) {
    local Unit tile[(1 << TILE_BITS) + (1 << TILE_BITS >> BANK_BITS)];
    Offsets corner = offsets_at(&loop, get_group_id(0));
    const uint row_bits = ROW_BITS, column_bits = TILE_BITS - row_bits, item = get_local_id(0) % GROUP;
    uint width = min(columns - column_base - corner.of[2], 1L << column_bits);
    uint height = min(rows - row_base - corner.of[3], 1L << row_bits);

// A slot's place along the tile's nearer side, which is 2^bits long, and along the other.
#define NEAR(bits) ((item & ((1 << bits) - 1)) + (round * GROUP & ((1 << bits) - 1)))
#define FAR(bits) ((item >> bits) + (round * GROUP >> bits))

    Unit units[ROUNDS];
    UNROLL for (int round = 0; round < ROUNDS; round++) {
        uint column = min(FAR(row_bits), width - 1), row = min(NEAR(row_bits), height - 1);
        units[round] = AT(Unit, src, corner.of[1] + column * src_column + row * src_row);
    }
    UNROLL for (int round = 0; round < ROUNDS; round++) {
        tile[place_of(FAR(row_bits), NEAR(row_bits), row_bits)] = units[round];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (int round = 0; round < ROUNDS; round++) {
        uint column = NEAR(column_bits), row = FAR(column_bits);
        if (column < width && row < height) {
            AT(Unit, dst, corner.of[0] + column * dst_column + row * dst_row) = tile[place_of(column, row, row_bits)];
        }
    }
}
