/* Creating, running and destroying leaves the process's memory, and an NVIDIA GPU's, flat. */
#define _GNU_SOURCE
#include "check.h"
#include <dlfcn.h>
#include <malloc.h>
#include <string.h>

/* A driver may take a millisecond to make a command queue. */
enum { CYCLES_PER_OPENCL_QUEUE = 100 };
enum { SIZES = 50 };

struct usage {
    long heap, resident, addresses, threads, gpu;
};

static long process_status(const char *label) {
    char text[8192] = {0};
    FILE *file = fopen("/proc/self/status", "r");
    CHECK(file && fread(text, 1, sizeof text - 1, file) && fclose(file) == 0 && strstr(text, label));
    return atol(strstr(text, label) + strlen(label));
}

/* Of the first GPU. OpenCL cannot tell. */
static long nvidia_bytes_in_use(void) {
    void *nvml = dlopen("libnvidia-ml.so.1", RTLD_NOW), *gpu;
    int (*start)(void), (*find)(unsigned, void **), (*measure)(void *, unsigned long long *);
    unsigned long long total_free_used[3];
    CHECK(nvml);
    *(void **)&start = dlsym(nvml, "nvmlInit_v2");
    *(void **)&find = dlsym(nvml, "nvmlDeviceGetHandleByIndex_v2");
    *(void **)&measure = dlsym(nvml, "nvmlDeviceGetMemoryInfo");
    CHECK(start() == 0 && find(0, &gpu) == 0 && measure(gpu, total_free_used) == 0);
    return (long)total_free_used[2];
}

static struct usage usage(const qlin_device_info *device) {
    long gpu = strstr(device->driver, "NVIDIA") ? nvidia_bytes_in_use() : 0;
    struct mallinfo2 heap = mallinfo2();
    return (struct usage){(long)(heap.uordblks + heap.hblkhd), process_status("VmRSS:") << 10,
                          process_status("VmSize:") << 10, process_status("Threads:"), gpu};
}

static int64_t length(long number) { return 1 + number % SIZES * 20; }

/* A freed block is reused only once the driver has finished with it. On a busy machine a size may therefore come to need
 * a spare at any time, which would look like growth. */
static void stock_spare_blocks(void) {
    enum { SPARES = 3 };
    FOR(number, SIZES) {
        void *blocks[SPARES][2];
        FOR(k, SPARES) {
            OK(qlin_malloc_device(NULL, (size_t)length(number) * sizeof(float), &blocks[k][0]));
            OK(qlin_malloc_host(NULL, sizeof(int64_t), &blocks[k][1]));
        }
        FOR(k, SPARES) FOR(kind, 2) OK(qlin_free(blocks[k][kind]));
    }
}

/* The events and the memory outlive the call, and one call fails. */
static void cycle(qlin_queue *queue, long number) {
    const int64_t n = length(number);
    void *x, *index;
    qlin_event *filled, *searched;
    OK(qlin_malloc_device(queue, (size_t)n * sizeof(float), &x));
    OK(qlin_malloc_host(queue, sizeof(int64_t), &index));
    *(int64_t *)index = -2;
    OK(qlin_memset(queue, x, 0, (size_t)n * sizeof(float), &(qlin_deps){.done = &filled}));
    OK(qlin_isamax(queue, n, x, 1, index, &(qlin_deps){.after = &filled, .n_after = 1, .done = &searched}));
    CHECK(qlin_isamax(queue, n + 1, x, 1, index, NULL) == QLIN_ERROR_OUT_OF_BOUNDS);
    OK(qlin_free(x));
    OK(qlin_event_destroy(filled));
    OK(qlin_event_wait(searched));
    OK(qlin_event_destroy(searched));
    CHECK(*(int64_t *)index == 0);
    OK(qlin_free(index));
}

static void run(long cycles, long cycles_per_queue) {
    for (long first = 0; first < cycles; first += cycles_per_queue) {
        qlin_queue *queue = open_queue(NULL);
        for (long k = 0; k < cycles_per_queue; k++) cycle(queue, first + k);
        OK(qlin_queue_destroy(queue));
    }
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    qlin_device_info device;
    OK(qlin_queue_get_device_info(NULL, &device));
    long cycles = atol(argv[1]), cycles_per_queue = device.backend == QLIN_BACKEND_NATIVE ? 1 : CYCLES_PER_OPENCL_QUEUE;
    /* Measuring allocates too, the first time. */
    usage(&device);
    stock_spare_blocks();
    run(cycles / 10, cycles_per_queue);
    struct usage before = usage(&device);
    run(cycles, cycles_per_queue);
    struct usage after = usage(&device);
    /* The smallest leak, one block of malloc's in each cycle, would be 32 bytes a cycle. A new arena reserves
     * 64 MiB of addresses, and a GPU's pages are 2 MiB. */
    bool is_flat = after.heap - before.heap < 4 * cycles && after.resident - before.resident < 4 << 20 &&
                   after.addresses - before.addresses < 100 << 20 && after.threads <= before.threads &&
                   after.gpu - before.gpu <= 4 << 20;
    if (!is_flat)
        printf("growth in bytes: heap %ld, resident %ld, addresses %ld, GPU %ld; in threads: %ld\n",
               after.heap - before.heap, after.resident - before.resident, after.addresses - before.addresses,
               after.gpu - before.gpu, after.threads - before.threads);
    return !is_flat;
}
