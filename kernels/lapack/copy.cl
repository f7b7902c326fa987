// Copies `a` to `b`, which is dense and of the same layout. A group takes GROUP lines of a matrix.

KERNEL copy(OPERANDS) {
    long shares = (n + GROUP - 1) / GROUP, matrix = get_group_id(0) / shares;
    Index first_line = get_group_id(0) % shares * GROUP, lines = min(n - first_line, (long)GROUP);
    View a = VIEW(a, matrix);
    a = from_element(transposed_if(is_row_major(a), a), 0, first_line);
    global Real *to = SCALARS(b, matrix) + first_line * n * PARTS;
    _Pragma("unroll 4") for (Index element = get_local_id(0); element < lines * n; element += GROUP) {
        store(to + element * PARTS, get(a, element % (Index)n, element / (Index)n));
    }
}
