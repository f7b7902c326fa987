// Passes over the positions of a selection, one to a step.

// Turns an index tensor of any width and layout into offsets, or adds it to those there are.
KERNEL resolve(Loop loop, BUFFER(offsets), BUFFER(indices), Term term, long adds, BUFFER(status)) {
    EACH_ITEM if (has_step(&loop, i)) {
        Offsets at = own_offsets(&loop, i);
        long index, spare_bits = 64 - 8 * term.item_bytes;
        switch (term.item_bytes) {
            case 1: index = AT(uchar, indices, at.of[1]); break;
            case 2: index = AT(ushort, indices, at.of[1]); break;
            case 4: index = AT(uint, indices, at.of[1]); break;
            default: index = AT(long, indices, at.of[1]);
        }
        if (term.is_signed) index = (long)((ulong)index << spare_bits) >> spare_bits;
        long offset = offset_of_index(&term, index, POINTER(ulong, status));
        AT(long, offsets, at.of[0]) = adds ? AT(long, offsets, at.of[0]) + offset : offset;
    }
}

// Checks the indices and, given a zeroed table, leaves in it the last position of each key.
KERNEL claim(SELECTION, long count, BUFFER(table)) {
    Indices indices[ITEMS];
    volatile global uint *table = POINTER(uint, table);
    EACH_ITEM indices[i] = INDICES_AT(selection.first + min((long)own_step(i), count - 1));
    EACH_ITEM if (own_step(i) < count) {
        long offset = OFFSET_OF(indices[i]);
        uint entry = own_step(i) + 1;
        ulong slot = home_of(&selection, offset);
        if (selection.table == HASHED_TABLE) {
            // An entry holds no key: the indices at its position give it.
            for (uint holder; (holder = atomic_cmpxchg(table + slot, 0, entry)) != 0; slot = after(&selection, slot)) {
                if (OFFSET_OF(INDICES_AT(selection.first + holder - 1)) == offset) break;
            }
        }
        if (selection.table != NO_TABLE) atomic_max(table + slot, entry);
    }
}

// Checks the indices, and writes each position's key above its number.
KERNEL make_entries(SELECTION, long count, BUFFER(entries), long position_bits) {
    Indices indices[ITEMS];
    EACH_ITEM indices[i] = INDICES_AT(selection.first + min((long)own_step(i), count - 1));
    EACH_ITEM if (own_step(i) < count) {
        POINTER(ulong, entries)[own_step(i)] = key_of(&selection, OFFSET_OF(indices[i])) << position_bits | own_step(i);
    }
}
