// Adds the values of entries that are sorted by key to the indexed tensor, without atomics.
//
// The first entry of each key adds up the rest. So that a hot key is not one work-item's job, the
// entries form a tree of blocks, 2^FAN_BITS wide: a block's carry is the sum of the entries at its
// start that continue an earlier key. A step is one entry, or block, and one element of its slice.

#define FAN (1 << FAN_BITS)

// The loop's operands. ELEMENT numbers the elements of a slice.
enum { SLICE, VALUE, ELEMENT, ENTRY };

typedef struct {
    long count, position_bits, value_step, slice_elements, lowest, offset_step;
} Entries;

#define OPERANDS_OF_ENTRIES Loop loop, BUFFER(indexed), BUFFER(values), long element_base, long entry_base, \
    Entries sorted, BUFFER(entries), BUFFER(carries)
#define KEY_AT(entry) (POINTER(ulong, entries)[entry] >> sorted.position_bits)

// The indexed tensor cannot be copied to align it, so misaligned elements move byte by byte.
typedef union {
    Stored stored;
    uchar bytes[sizeof(Stored)];
} Bytes;

INLINE Value load(const global char *from) {
    Bytes element;
    if (IS_ALIGNED) element.stored = *(const global Stored *)from;
    else UNROLL for (int k = 0; k < sizeof(Stored); k++) element.bytes[k] = ((const volatile global uchar *)from)[k];
    return value_of(element.stored);
}

INLINE void store(global char *to, Value value) {
    Bytes element = {stored_of(value)};
    if (IS_ALIGNED) *(global Stored *)to = element.stored;
    else UNROLL for (int k = 0; k < sizeof(Stored); k++) ((volatile global uchar *)to)[k] = element.bytes[k];
}

// Adds a level's nodes, from `node` to the end of its block, while they start with `key`. Returns
// the first that it left. Level 0 is the entries; the other levels' carries lie one after another.
INLINE long add_nodes(Value *sum, const Entries *sorted, const global ulong *entries, const global char *values,
                      const global Value *carries, int level, long node, ulong key) {
    long nodes = sorted->count;
    for (int lower = 0; lower < level; lower++) {
        if (lower > 0) carries += nodes * sorted->slice_elements;
        nodes = (nodes + FAN - 1) / FAN;
    }
    for (long end = min((node | (FAN - 1)) + 1, nodes); node < end; node++) {
        ulong entry = entries[node << FAN_BITS * level], position = entry - (key << sorted->position_bits);
        if (entry >> sorted->position_bits != key) break;
        if (level > 0) *sum += carries[node * sorted->slice_elements];
        else *sum += load(values + position * sorted->value_step);
#if KIND == BOOL
        *sum = *sum != 0;
#endif
    }
    return node;
}

#define ADD_NODES(level, node) add_nodes(&sum, &sorted, POINTER(ulong, entries), POINTER(char, values) + at.of[VALUE], \
                                         POINTER(Value, carries) + element_base + at.of[ELEMENT], level, node, key)

KERNEL sum_carries(OPERANDS_OF_ENTRIES, long level, long level_start) {
    if (!has_step(&loop, 0)) return;
    Offsets at = own_offsets(&loop, 0);
    long block = entry_base + at.of[ENTRY], first = block << FAN_BITS * level;
    ulong key = KEY_AT(first);
    if (block == 0 || KEY_AT(first - 1) != key) return;
    // Only -0 leaves every float as it is.
    Value sum = -(Value)0;
    ADD_NODES(level - 1, block * FAN);
    POINTER(Value, carries)[(level_start + block) * sorted.slice_elements + element_base + at.of[ELEMENT]] = sum;
}

// If the entries are `unique` they need not be sorted, and have no carries.
KERNEL add_sums(OPERANDS_OF_ENTRIES, long are_unique, BUFFER(status)) {
    if (!has_step(&loop, 0)) return;
    Offsets at = own_offsets(&loop, 0);
    long node = entry_base + at.of[ENTRY];
    ulong entry = POINTER(ulong, entries)[node], key = entry >> sorted.position_bits;
    ulong key_before = KEY_AT(max(node - 1, 0L)), key_after = KEY_AT(min(node + 1, sorted.count - 1));
    if (*POINTER(uint, status) != 0 || (!are_unique && node > 0 && key_before == key)) return;
    global char *element = POINTER(char, indexed) + sorted.lowest + key * sorted.offset_step + at.of[SLICE];
    Value old = load(element);
    Value sum = load(POINTER(char, values) + at.of[VALUE] + (entry - (key << sorted.position_bits)) * sorted.value_step);
    if (!are_unique && key_after == key) {
        node++;
        for (int level = 0; node << FAN_BITS * level < sorted.count && KEY_AT(node << FAN_BITS * level) == key; level++) {
            if (node % FAN != 0) node = ADD_NODES(level, node);
            if (node % FAN != 0) break;
            node /= FAN;
        }
    }
    store(element, old + sum);
}
