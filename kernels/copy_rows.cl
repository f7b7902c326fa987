// Copies rows between two pitches, in units of UNIT_BYTES. Consecutive work-items take consecutive
// units, and stride over the rest without dividing again.

#if UNIT_BYTES == 1
typedef uchar Unit;
#elif UNIT_BYTES == 2
typedef ushort Unit;
#elif UNIT_BYTES == 4
typedef uint Unit;
#elif UNIT_BYTES == 8
typedef uint2 Unit;
#else
typedef uint4 Unit;
#endif

KERNEL copy_rows(BUFFER(dst), long dst_pitch, BUFFER(src), long src_pitch, long width, long rows) {
    long row = get_global_id(0) / width, column = get_global_id(0) % width;
    long row_stride = get_global_size(0) / width, column_stride = get_global_size(0) % width;
    while (row < rows) {
        global Unit *to = (global Unit *)(POINTER(char, dst) + row * dst_pitch);
        to[column] = ((const global Unit *)(POINTER(char, src) + row * src_pitch))[column];
        row += row_stride;
        column += column_stride;
        if (column >= width) {
            column -= width;
            row++;
        }
    }
}
