// On NVIDIA, a launch can tell the host that it has ended: see src/driver/beacon.rs, which adds BEACON and ANNOUNCE
// to every kernel. Work-items count themselves out as they leave, and so none waits for another.

#define STATUS_SLOTS 1024
#define STATUS_WORDS 4

// Whether these are the last of `total` to arrive. The count is then zero again.
INLINE bool arrives_last(volatile global uint *count, uint arrivals, uint total) {
    if (arrivals == total) return true;
    if (atomic_add(count, arrivals) + arrivals != total) return false;
    *count = 0;
    return true;
}

// The message is the launch's number above a slot of status words, or 0 for a quiet end.
INLINE void announce(volatile global ulong *device, volatile global ulong *host, ulong message) {
    if (message == 0) return;
    device_fence();
    uint leaving, lower;
    asm volatile("activemask.b32 %0; mov.u32 %1, %%lanemask_lt;" : "=r"(leaving), "=r"(lower)::"memory");
    volatile global uint *counts = (volatile global uint *)(device + STATUS_SLOTS * STATUS_WORDS);
    if ((leaving & lower) || !arrives_last(counts + 1 + get_group_id(0), popcount(leaving), get_local_size(0))) return;
    if (!arrives_last(counts, 1, get_num_groups(0))) return;

    uint slot = (uint)message % (2 * STATUS_SLOTS);
    if (slot < STATUS_SLOTS) {
        device_fence();
        ulong words[STATUS_WORDS], any = 0;
        UNROLL for (int k = 0; k < STATUS_WORDS; k++) any |= words[k] = device[slot * STATUS_WORDS + k];
        if (any) {
            UNROLL for (int k = 0; k < STATUS_WORDS; k++) host[slot * STATUS_WORDS + k] = words[k];
            asm volatile("membar.sys;" ::: "memory");
        }
    }
    host[STATUS_SLOTS * STATUS_WORDS] = message / (2 * STATUS_SLOTS);
}

#define BEACON global ulong *beacon_device, global ulong *beacon_host, ulong beacon_message
#define ANNOUNCE announce(beacon_device, beacon_host, beacon_message)
