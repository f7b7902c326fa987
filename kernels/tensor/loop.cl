// A nest of strided loops, passed by value. The host defines OPERANDS, AXES (the room for axes),
// ITEMS (steps for each work-item), the types Step and Offset, and IS_EXACT, if every axis is in use.

typedef struct {
    // A step divided by `len` is (mul_hi(step, magic) + step) >> shift.
    ulong len, magic, shift;
    long strides[OPERANDS];
} Axis;

typedef struct {
    ulong count, used_axes;
    Axis axes[AXES];  // innermost first
} Loop;

typedef struct {
    Offset of[OPERANDS];
} Offsets;

INLINE bool is_outermost(const Loop *loop, uint a) { return a + 1 == AXES || (!IS_EXACT && a + 1 >= (uint)loop->used_axes); }

INLINE void move_along(const Axis *axis, Step index, Offsets *offsets) {
    UNROLL for (int k = 0; k < OPERANDS; k++) offsets->of[k] += (Offset)index * (Offset)axis->strides[k];
}

// Moves by an inner axis's share of the step, and returns the step of the axes outside it.
INLINE Step pass_along(const Axis *axis, Step step, Offsets *offsets) {
    Step rest = (mul_hi(step, (Step)axis->magic) + step) >> (uint)axis->shift;
    move_along(axis, step - rest * (Step)axis->len, offsets);
    return rest;
}

// Unrolled, because indexing an argument by a variable would copy it to slow memory.
INLINE Offsets offsets_at(const Loop *loop, Step step) {
    Offsets offsets = {{0}};
    UNROLL for (uint a = 0; a < AXES; a++) {
        if (is_outermost(loop, a)) {
            move_along(loop->axes + a, step, &offsets);
            break;
        }
        step = pass_along(loop->axes + a, step, &offsets);
    }
    return offsets;
}

// A work-item's steps are GROUP apart, so neighbours take neighbouring steps.
INLINE Step own_step(int item) { return ((Step)get_group_id(0) * ITEMS + item) * GROUP + (uint)get_local_id(0); }
INLINE bool has_step(const Loop *loop, int item) { return own_step(item) < (Step)loop->count; }

// Steps past the end repeat the work-item's first, or else the last of all, so that loads need no branch. Stores test
// `has_step`. A kernel that may work in place must not read another's step, so its idle work-items return at once.
INLINE Offsets own_offsets(const Loop *loop, int item) {
    return offsets_at(loop, has_step(loop, item) ? own_step(item) : min(own_step(0), (Step)loop->count - 1));
}

#define EACH_ITEM UNROLL for (int i = 0; i < ITEMS; i++)
#define AT(type, name, offset) (*(global type *)(POINTER(char, name) + (offset)))

// UNIT(n) is a type of n bytes that moves in one access.
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define UNIT(bytes) JOIN(Unit, bytes)
typedef uchar Unit1;
typedef ushort Unit2;
typedef uint Unit4;
typedef uint2 Unit8;
typedef uint4 Unit16;
