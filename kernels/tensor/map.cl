// Elementwise arithmetic. The op is an argument: memory is the limit, so the branch is free. Unused inputs would
// take registers, so a large map's program is built for its number of INPUTS. With 0, it serves every op.
// A step is a pack of LANES contiguous elements, PACK_BYTES in all.
// The loop's last operand counts a pack's first column; a row's last pack may be ragged.

enum { NEGATE, ABS, SQRT, ADD, SUBTRACT, MULTIPLY, DIVIDE, MIN, MAX, COPYSIGN, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, FMA, WHERE };

#define HAS_INPUTS(count) (INPUTS ? INPUTS >= count : op >= (count == 2 ? ADD : FMA))

typedef union {
    UNIT(PACK_BYTES) unit;
    Stored lanes[LANES];
} Pack;

typedef union {
    UNIT(LANES) unit;
    uchar lanes[LANES];
} Flags;

// An input that `repeats` stands still along the pack. Lanes past a ragged pack's end repeat its last.
#define LOAD(into, Union, type, name, offset, repeats)                                                         \
    if (LANES > 1 && ((repeats) || live[i] < LANES)) {                                                         \
        Union pack;                                                                                            \
        const global type *from = &AT(type, name, offset);                                                     \
        if (repeats) UNROLL for (int l = 0; l < LANES; l++) pack.lanes[l] = *from;                             \
        else UNROLL for (int l = 0; l < LANES; l++) pack.lanes[l] = from[min(l, live[i] - 1)];                 \
        into = pack.unit;                                                                                      \
    } else {                                                                                                   \
        into = AT(Union, name, offset).unit;                                                                   \
    }

#define STORE(pack, type, bytes)                                                                    \
    if (LANES > 1 && live[i] < LANES) {                                                             \
        UNROLL for (int l = 0; l < LANES - 1; l++) if (l < live[i]) (&AT(type, dst, to[i]))[l] = pack.lanes[l]; \
    } else {                                                                                        \
        AT(UNIT(bytes), dst, to[i]) = pack.unit;                                                    \
    }

#if KIND == COMPLEX
// Smith's method, which does not square the divisor.
INLINE Value over(Value a, Value b) {
    if (b.x == 0 && b.y == 0) return a / fabs(b.x);
    if (fabs(b.x) >= fabs(b.y)) {
        Part ratio = b.y / b.x;
        return (Value)(a.x + a.y * ratio, a.y - a.x * ratio) / (b.x + b.y * ratio);
    }
    Part ratio = b.x / b.y;
    return (Value)(a.x * ratio + a.y, a.y * ratio - a.x) / (b.y + b.x * ratio);
}

INLINE Value root(Value a) {
    if (isinf(a.y) || (a.x == 0 && a.y == 0)) return (Value)(fabs(a.y), a.y);
    // The scale's square keeps the modulus clear of overflow and of the subnormals.
    Part scale = fmax(fabs(a.x), fabs(a.y)) > 1 ? 0.5f : 0x1p30f;
    Value scaled = a * scale * scale;
    Part larger = sqrt((fabs(scaled.x) + hypot(scaled.x, scaled.y)) * 0.5f) / scale, smaller = fabs(a.y) / larger * 0.5f;
    return a.x < 0 ? (Value)(smaller, copysign(larger, a.y)) : (Value)(larger, copysign(smaller, a.y));
}
#endif

// Signed overflow is undefined, so integers compute unsigned.
#if KIND == SIGNED || KIND == UNSIGNED
#define WRAPPING(x) ((ulong)(x))
#else
#define WRAPPING(x) (x)
#endif

#define EACH_LANE(statement)                                                                            \
    EACH_ITEM UNROLL for (int l = 0; l < LANES; l++) {                                                  \
        Value a = value_of(as[i].lanes[l]), b = value_of(bs[i].lanes[l]), c = value_of(cs[i].lanes[l]); \
        statement;                                                                                      \
    }                                                                                                   \
    break;
#define COMPUTE(op, result) case op: EACH_LANE(as[i].lanes[l] = stored_of((Value)(result)))
#define COMPARE(op, result) case op: EACH_LANE(flags[i].lanes[l] = result)

// Bit k of `repeats` is input k's.
KERNEL map(Loop loop, BUFFER(dst), BUFFER(a), BUFFER(b), BUFFER(c), long column_base, long columns, long op, long repeats) {
    if (!has_step(&loop, 0)) return;
    Offset to[ITEMS];
    int live[ITEMS];
    // Packs are taken apart only after the last load, since that waits for them.
    UNIT(PACK_BYTES) a_units[ITEMS], b_units[ITEMS], c_units[ITEMS];
    UNIT(LANES) flag_units[ITEMS];
    EACH_ITEM {
        Offsets offsets = own_offsets(&loop, i);
        to[i] = offsets.of[0];
        live[i] = min(columns - column_base - offsets.of[4], (long)LANES);
        b_units[i] = c_units[i] = 0;
        flag_units[i] = 0;
        LOAD(a_units[i], Pack, Stored, a, offsets.of[1], repeats & 1)
        if (HAS_INPUTS(2)) LOAD(b_units[i], Pack, Stored, b, offsets.of[2], repeats & 2)
        if (HAS_INPUTS(3) && op == FMA) LOAD(c_units[i], Pack, Stored, c, offsets.of[3], repeats & 4)
        if (HAS_INPUTS(3) && op == WHERE) LOAD(flag_units[i], Flags, uchar, c, offsets.of[3], repeats & 4)
    }
    if (LANES > 1) issue_loads();
    Pack as[ITEMS], bs[ITEMS], cs[ITEMS];
    Flags flags[ITEMS];
    EACH_ITEM as[i].unit = a_units[i], bs[i].unit = b_units[i], cs[i].unit = c_units[i], flags[i].unit = flag_units[i];
    switch (op) {
        COMPUTE(NEGATE, -WRAPPING(a))
        COMPUTE(ADD, WRAPPING(a) + WRAPPING(b))
        COMPUTE(SUBTRACT, WRAPPING(a) - WRAPPING(b))
        COMPARE(EQUAL, equals(a, b))
        COMPARE(NOT_EQUAL, !equals(a, b))
        case WHERE: EACH_LANE(if (!flags[i].lanes[l]) as[i].lanes[l] = bs[i].lanes[l])
#if KIND == COMPLEX
        COMPUTE(ABS, hypot(a.x, a.y))
        COMPUTE(SQRT, root(a))
        COMPUTE(MULTIPLY, times(a, b))
        COMPUTE(DIVIDE, over(a, b))
        COMPUTE(FMA, times(a, b) + c)
#else
        COMPUTE(MULTIPLY, WRAPPING(a) * WRAPPING(b))
        COMPUTE(MIN, displaces(b, a, false) ? b : a)
        COMPUTE(MAX, displaces(b, a, true) ? b : a)
        COMPARE(LESS, a < b)
        COMPARE(LESS_EQUAL, a <= b)
#if KIND == FLOAT
        COMPUTE(ABS, fabs(a))
        COMPUTE(SQRT, sqrt(a))
        COMPUTE(DIVIDE, a / b)
        COMPUTE(COPYSIGN, copysign(a, b))
        COMPUTE(FMA, fma(a, b, c))
#else
        COMPUTE(ABS, a < 0 ? -WRAPPING(a) : a)
        COMPUTE(FMA, WRAPPING(a) * WRAPPING(b) + WRAPPING(c))
#endif
#endif
    }
    EACH_ITEM if (has_step(&loop, i)) {
        if (op >= EQUAL && op <= LESS_EQUAL) {
            STORE(flags[i], uchar, LANES)
#if KIND == COMPLEX
        } else if (op == ABS) {
            AT(Part, dst, to[i]) = as[i].lanes[0].x;
#endif
        } else {
            STORE(as[i], Stored, PACK_BYTES)
        }
    }
}
