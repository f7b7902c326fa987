// From indices to byte offsets in the indexed tensor, and from those to a table of winners.

enum { CHECK, WRAP, CLIP, TRUSTED };
enum { NO_TABLE, DIRECT_TABLE, HASHED_TABLE, SORTED };

typedef struct {
    long step, item_bytes, is_signed, mode, axis, size, stride;
} Term;

// One or two index tensors of int or long, each `step` bytes from position to position.
typedef struct {
    long term_count;
    Term terms[2];
    // An offset's key, counted from 0, is (offset - lowest) / step: the division is exact, so it is
    // a shift and a multiplication by the inverse of the step's odd part.
    long lowest, shift, inverse;
    // The positions in hand start at `first`. A hashed table has 2^table_bits entries.
    long first, table, table_bits;
    // If SORTED, the one term holds entries: each a key, above the position whose value it takes.
    long position_bits, value_step, last_entry;
} Selection;

#define SELECTION Selection selection, BUFFER(first_indices), BUFFER(second_indices), BUFFER(status)
#define HAS_FAILED (*POINTER(uint, status) != 0)

typedef struct {
    long of[2];
} Indices;

// A bad index is reported in the status words, and counts as 0.
INLINE long offset_of_index(const Term *term, long index, global ulong *status) {
    long size = term->size, within = index < 0 && term->is_signed && term->mode != CLIP ? index + size : index;
    if ((ulong)within >= (ulong)size && term->mode != TRUSTED) {
        bool is_negative = index < 0 && term->is_signed;
        if (term->mode == WRAP) within = is_negative ? size - 1 - (ulong)~index % size : (ulong)index % size;
        else within = term->mode == CLIP && !is_negative ? size - 1 : 0;
        if (term->mode == CHECK && *(volatile global uint *)status == 0 && atomic_xchg((global uint *)status, 1) == 0) {
            status[1] = term->axis * 2 + is_negative;
            status[2] = index;
            status[3] = size;
        }
    }
    return within * term->stride;
}

// Apart from `OFFSET_OF`, so that a work-item can have several positions' loads in flight.
INLINE Indices load_indices(const Selection *selection, const global char *first, const global char *second, long position) {
    Indices indices = {{0, 0}};
    UNROLL for (int t = 0; t < 2; t++) {
        const global char *from = (t ? second : first) + position * selection->terms[t].step;
        if (t < selection->term_count) {
            if (selection->terms[t].item_bytes == 8) indices.of[t] = *(const global long *)from;
            else indices.of[t] = *(const global int *)from;
        }
    }
    return indices;
}

INLINE long offset_of(const Selection *selection, Indices indices, global ulong *status) {
    long offset = offset_of_index(&selection->terms[0], indices.of[0] >> selection->position_bits, status);
    if (selection->term_count > 1) offset += offset_of_index(&selection->terms[1], indices.of[1], status);
    return offset;
}

#define INDICES_AT(position) load_indices(&selection, POINTER(char, first_indices), POINTER(char, second_indices), position)
#define OFFSET_OF(indices) offset_of(&selection, indices, POINTER(ulong, status))

INLINE ulong key_of(const Selection *selection, long offset) {
    return ((ulong)(offset - selection->lowest) >> selection->shift) * selection->inverse;
}

// Where a key's search of the table starts. An entry is 0, or 1 + a position counted from `first`.
INLINE ulong home_of(const Selection *selection, long offset) {
    ulong key = key_of(selection, offset);
    if (selection->table != HASHED_TABLE) return key;
    key *= 0x9e3779b97f4a7c15UL;
    return (key ^ key >> 32) * 0x9e3779b97f4a7c15UL >> (64 - selection->table_bits);
}

INLINE ulong after(const Selection *selection, ulong slot) { return (slot + 1) & ((1UL << selection->table_bits) - 1); }
