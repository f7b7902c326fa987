/* What must go on while the default device's driver is slow. This file is a library, main included, that
 * QLIN_OPENCL_LIBRARY names: it stands between qlin and OpenCL for the calls that it defines. */
#define _GNU_SOURCE
#include "check.h"
#include <dlfcn.h>
#include <pthread.h>
#include <qlin_opencl.h>
#include <signal.h>
#include <time.h>

#define REAL(function) (__extension__(__typeof__(function) *) dlsym(RTLD_NEXT, #function))

static qlin_queue *queue;
static cl_context context;
static cl_command_queue commands;

/* While there is one, the commands that a test has chosen wait for it. */
static cl_event gate;
static int held_unmaps;

static pthread_t host_thread;
static volatile sig_atomic_t signals_handled;
static int builds, builds_that_were_interrupted;

static void close_gate(void) { CHECK((gate = clCreateUserEvent(context, NULL))); }

static void open_gate(void) {
    CL(clSetUserEventStatus(gate, CL_COMPLETE));
    CL(clReleaseEvent(gate));
    gate = NULL;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue on, cl_mem buffer, void *mapping, cl_uint n_after,
                               const cl_event *after, cl_event *event) {
    if (gate) held_unmaps++, n_after = 1, after = &gate;
    return REAL(clEnqueueUnmapMemObject)(on, buffer, mapping, n_after, after, event);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data) {
    int before = signals_handled;
    CHECK(pthread_kill(host_thread, SIGALRM) == 0);
    builds++, builds_that_were_interrupted += signals_handled > before;
    return REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

static void handle(int signal) {
    (void)signal;
    signals_handled++;
}

/* A build may take seconds, and Ctrl-C must not wait for it. */
static void signals_arrive_during_a_build(void) {
    float x = -2, sum;
    builds = builds_that_were_interrupted = 0;
    OK(qlin_sasum(queue, 1, &x, 1, &sum, NULL));
    CHECK(sum == 2 && builds > 0 && builds_that_were_interrupted == builds);
}

static void *allocate_2_mib(void *memory) {
    OK(qlin_malloc_device(queue, 2 * MIB, memory));
    return NULL;
}

/* Imports count as the device's memory in use, and cost nothing until they are touched. */
static void import_all_but(size_t free_bytes) {
    qlin_device_info device;
    OK(qlin_queue_get_device_info(queue, &device));
    for (size_t left = device.memory_bytes - free_bytes, bytes; left > 0; left -= bytes) {
        void *ballast;
        bytes = left < device.max_allocation_bytes ? left : device.max_allocation_bytes;
        cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
        OK(qlin_import_opencl(queue, buffer, &ballast));
        CL(clReleaseMemObject(buffer));
    }
}

/* Both threads need memory that has been freed but is still in use. The first to ask waits for it, and the second
 * must not conclude that there is none. */
static void threads_wait_together_for_freed_memory(void) {
    void *last, *halves[2];
    pthread_t threads[2];
    import_all_but(4 * MIB);
    OK(qlin_malloc_device(queue, 4 * MIB, &last));
    CHECK(qlin_malloc_device(queue, 2 * MIB, halves) == QLIN_ERROR_OUT_OF_MEMORY);

    close_gate();
    CL(clEnqueueBarrierWithWaitList(commands, 1, &gate, NULL));
    OK(qlin_memset(queue, last, 0, 4 * MIB, NULL));
    OK(qlin_free(last));
    for (int k = 0; k < 2; k++) CHECK(pthread_create(threads + k, NULL, allocate_2_mib, halves + k) == 0);
    /* Only to give the fault time to show: the test passes however short this is. */
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    open_gate();
    for (int k = 0; k < 2; k++) CHECK(pthread_join(threads[k], NULL) == 0);
    for (int k = 0; k < 2; k++) OK(qlin_free(halves[k]));
}

/* PoCL unmaps nothing while a kernel has all its threads. A free that waited would hang here. */
static void freeing_pinned_memory_waits_for_no_unmapping(void) {
    enum { MORE_THAN_THE_POOL_KEEPS = 260 };
    void *pinned[MORE_THAN_THE_POOL_KEEPS];
    for (int k = 0; k < MORE_THAN_THE_POOL_KEEPS; k++) OK(qlin_malloc_host(queue, 1, pinned + k));
    close_gate();
    for (int k = 0; k < MORE_THAN_THE_POOL_KEEPS; k++) OK(qlin_free(pinned[k]));
    CHECK(held_unmaps > 0);
    open_gate();
}

int main(void) {
    host_thread = pthread_self();
    CHECK(signal(SIGALRM, handle) != SIG_ERR);
    queue = open_queue(NULL);
    OK(qlin_queue_get_opencl(queue, &commands));
    CL(clGetCommandQueueInfo(commands, CL_QUEUE_CONTEXT, sizeof context, &context, NULL));
    signals_arrive_during_a_build();
    freeing_pinned_memory_waits_for_no_unmapping();
    /* Last, since it leaves the device full. */
    threads_wait_together_for_freed_memory();
    return 0;
}
