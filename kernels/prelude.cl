// Precedes every program. The host defines GROUP, the work-group size, and
// PTX_ARCHITECTURE, an NVIDIA compute capability such as 90, or 0 for portable OpenCL C 1.2 alone.
#define USE_PTX (PTX_ARCHITECTURE > 0)

// Results must not depend on the compiler: every fused multiply-add is written out.
#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")

// A device pointer arrives as a buffer and a byte offset. Integers arrive as longs.
#define BUFFER(name) global char *name##_buffer, ulong name##_offset
#define POINTER(type, name) ((global type *)(name##_buffer + name##_offset))

#if USE_PTX
#define WARP 32

// The value in the lane whose number differs by `mask`. The whole warp must call it.
INLINE uint exchange_xor(uint value, uint mask) {
    uint other;
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(other) : "r"(value), "r"(mask));
    return other;
}

// The value in lane `lane` of the caller's aligned run of `width` lanes. The whole warp must call it.
INLINE uint exchange_from(uint value, uint lane, uint width) {
    uint other, run = (WARP - width) << 8 | 31;
    asm volatile("shfl.sync.idx.b32 %0, %1, %2, %3, 0xffffffff;" : "=r"(other) : "r"(value), "r"(lane), "r"(run));
    return other;
}

// The whole warp must call it.
INLINE bool any_in_warp(bool holds) {
    uint any;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.any.pred p, p, 0xffffffff; selp.u32 %0, 1, 0, p; }"
                 : "=r"(any)
                 : "r"((uint)holds));
    return any;
}

// As `barrier`, for one warp.
INLINE void warp_barrier(void) { asm volatile("bar.warp.sync 0xffffffff;" ::: "memory"); }

// Orders memory between work-groups, which OpenCL 1.2 cannot.
INLINE void device_fence(void) { asm volatile("membar.gl;" ::: "memory"); }
#endif
