// The order of memory accesses on NVIDIA's GPUs, beyond what OpenCL C can ask for.

// The compiler saves registers by waiting for a work-item's first loads before it issues the last.
// It moves nothing across this signal, which only a profiler would notice.
INLINE void issue_loads(void) {
#if USE_PTX
    asm volatile("pmevent 0;" ::: "memory");
#endif
}

#if USE_PTX
// Whether the other work-groups have all been here. The last then sees what they wrote, and can finish their
// work with no further launch. It leaves the counter zero. Every work-item must call it.
INLINE bool is_last_group(global uint *counter, uint groups, local uint *earlier) {
    // NVIDIA's barrier orders global memory too, so one work-item's fences serve the group.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        uint count;
#if PTX_ARCHITECTURE >= 70
        asm volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;"
                     : "=r"(count) : "l"(counter), "r"(groups - 1) : "memory");
#else
        device_fence();
        asm volatile("atom.global.inc.u32 %0, [%1], %2;" : "=r"(count) : "l"(counter), "r"(groups - 1) : "memory");
        device_fence();
#endif
        *earlier = count;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return *earlier == groups - 1;
}
#endif
