// Replaces each count by the sum of those before it in its row, and appends the row's total.
// A group takes a row of `len` + 1, and each work-item RUN consecutive counts at a time.

#define RUN 8

KERNEL running_totals(BUFFER(counts), long len) {
    local ulong shared[GROUP];
    global ulong *row = POINTER(ulong, counts) + get_group_id(0) * (len + 1);
    ulong before = 0;
    for (long first = 0; first <= len; first += GROUP * RUN) {
        long own = first + get_local_id(0) * RUN;
        ulong counts[RUN], sum = 0, total;
        UNROLL for (int k = 0; k < RUN; k++) sum += counts[k] = own + k < len ? row[own + k] : 0;
        ulong running = before + scan_group(sum, shared, &total);
        UNROLL for (int k = 0; k < RUN; k++) {
            if (own + k <= len) row[own + k] = running;
            running += counts[k];
        }
        before += total;
    }
}
