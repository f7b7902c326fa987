// Moves units of UNIT_BYTES between the values and the indexed tensor. A step is one unit of one
// position's slice. Each stage's loads are issued for all of a work-item's steps before any is used.

typedef UNIT(UNIT_BYTES) Unit;

enum { VALUE, SLICE, POSITION };

#define CHECKS_AT_ONCE 8

KERNEL gather(Loop loop, BUFFER(values), BUFFER(indexed), long position_base, SELECTION) {
    Offsets at[ITEMS];
    Indices indices[ITEMS];
    Unit units[ITEMS];
    long offsets[ITEMS];
    EACH_ITEM {
        at[i] = own_offsets(&loop, i);
        indices[i] = INDICES_AT(position_base + at[i].of[POSITION]);
    }
    EACH_ITEM offsets[i] = OFFSET_OF(indices[i]);
    EACH_ITEM units[i] = AT(Unit, indexed, offsets[i] + at[i].of[SLICE]);
    EACH_ITEM if (has_step(&loop, i)) AT(Unit, values, at[i].of[VALUE]) = units[i];
}

// A unit full of one smaller element.
INLINE Unit repeated(const global char *element, int bytes) {
    union { Unit unit; uint2 halves[2]; } full;
    if (bytes == 8) full.halves[0] = *(const global uint2 *)element;
    else if (bytes == 4) full.halves[0] = *(const global uint *)element;
    else full.halves[0] = bytes == 2 ? *(const global ushort *)element * 0x10001u : *(const global uchar *)element * 0x1010101u;
    full.halves[1] = full.halves[0];
    return full.unit;
}

// Whether the work-item's share of a term's first `count` indices has a bad one. No branch comes between the loads.
INLINE bool has_bad_index(const Term *term, const global char *indices, int count) {
    if (term->mode != CHECK) return false;
    ulong negatives = term->is_signed ? term->size : 0;
    bool has_bad = false;
    for (int first = get_local_id(0); first < count; first += CHECKS_AT_ONCE * GROUP) {
        long batch[CHECKS_AT_ONCE];
        const global char *from[CHECKS_AT_ONCE];
        UNROLL for (int k = 0; k < CHECKS_AT_ONCE; k++) from[k] = indices + min(first + k * GROUP, count - 1) * term->step;
        if (term->item_bytes == 8) {
            UNROLL for (int k = 0; k < CHECKS_AT_ONCE; k++) batch[k] = *(const global long *)from[k];
        } else {
            UNROLL for (int k = 0; k < CHECKS_AT_ONCE; k++) batch[k] = *(const global int *)from[k];
        }
        issue_loads();
        UNROLL for (int k = 0; k < CHECKS_AT_ONCE; k++) has_bad |= batch[k] + negatives >= term->size + negatives;
    }
    return has_bad;
}

// Only each key's winner writes: the one in the table, or the last of its sorted run. No group writes before all the
// indices are checked: by an earlier launch, or else by the group itself, which then takes the first `checks` positions.
KERNEL scatter(Loop loop, BUFFER(values), BUFFER(indexed), long position_base, SELECTION, BUFFER(table), long value_bytes,
               long checks) {
    local uint found_bad;
    Offsets at[ITEMS];
    Indices indices[ITEMS];
    Unit units[ITEMS];
    long offsets[ITEMS];
    uint entries[ITEMS], holders[ITEMS];
    bool has_failed = checks == 0 && HAS_FAILED;
    if (checks > 0) {
        if (get_local_id(0) == 0) found_bad = 0;
        bool has_bad = has_bad_index(&selection.terms[0], POINTER(char, first_indices), checks);
        if (selection.term_count > 1) has_bad |= has_bad_index(&selection.terms[1], POINTER(char, second_indices), checks);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (has_bad) {
            atomic_or(&found_bad, 1);
            // This reports it.
            for (int position = get_local_id(0); position < checks; position += GROUP) OFFSET_OF(INDICES_AT(position));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        has_failed = found_bad;
    }
    EACH_ITEM {
        at[i] = own_offsets(&loop, i);
        indices[i] = INDICES_AT(position_base + at[i].of[POSITION]);
        holders[i] = entries[i] = position_base + at[i].of[POSITION] - selection.first + 1;
    }
    if (has_failed) return;
    EACH_ITEM offsets[i] = OFFSET_OF(indices[i]);
    if (selection.table == SORTED) EACH_ITEM {
        long own = position_base + at[i].of[POSITION], next = POINTER(long, first_indices)[min(own + 1, selection.last_entry)];
        if (own < selection.last_entry && (next ^ indices[i].of[0]) >> selection.position_bits == 0) holders[i] = 0;
    } else if (selection.table != NO_TABLE) EACH_ITEM holders[i] = POINTER(uint, table)[home_of(&selection, offsets[i])];
    if (selection.table == HASHED_TABLE) EACH_ITEM {
        // A loser is nowhere in the table, so its search ends at an empty entry.
        for (ulong slot = home_of(&selection, offsets[i]); holders[i] != 0 && holders[i] != entries[i];) {
            slot = after(&selection, slot);
            holders[i] = POINTER(uint, table)[slot];
        }
    }
    const global char *sources[ITEMS];
    EACH_ITEM {
        long sorted_position = indices[i].of[0] & ((1L << selection.position_bits) - 1);
        sources[i] = POINTER(char, values) + at[i].of[VALUE] + sorted_position * selection.value_step;
    }
    if (value_bytes < UNIT_BYTES) {
        EACH_ITEM units[i] = repeated(sources[i], value_bytes);
    } else {
        EACH_ITEM if (holders[i] == entries[i]) units[i] = *(const global Unit *)sources[i];
    }
    EACH_ITEM if (has_step(&loop, i) && holders[i] == entries[i]) AT(Unit, indexed, offsets[i] + at[i].of[SLICE]) = units[i];
}
