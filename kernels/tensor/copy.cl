// Copies units of UNIT_BYTES between two strided operands.

typedef UNIT(UNIT_BYTES) Unit;

KERNEL copy(Loop loop, BUFFER(dst), BUFFER(src)) {
    Offset to[ITEMS];
    Unit units[ITEMS];
    EACH_ITEM {
        Offsets offsets = own_offsets(&loop, i);
        to[i] = offsets.of[0];
        units[i] = AT(Unit, src, offsets.of[1]);
    }
    EACH_ITEM if (has_step(&loop, i)) AT(Unit, dst, to[i]) = units[i];
}
