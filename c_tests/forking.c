/* After fork, native queues work and OpenCL fails at once. */
#define _GNU_SOURCE
#include "check.h"
#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static qlin_queue *cpu, *opencl;
static void *cpu_memory, *opencl_memory;
static int stop;

static void in_child(void (*test)(void)) {
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        test();
        _exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void uses_the_cpu(void) {
    void *fresh;
    check_large_sum(cpu);
    OK(qlin_malloc_device(open_queue("cpu"), 100, &fresh));
    OK(qlin_memcpy(cpu, fresh, cpu_memory, 100, NULL));
    OK(qlin_free(cpu_memory));
}

static void starts_opencl(void) { check_large_sum(open_queue("opencl:cpu")); }

static void is_refused_opencl(void) {
    qlin_queue *queue;
    char byte;
    CHECK(qlin_queue_create("opencl", &queue) == QLIN_ERROR_DEVICE);
    CHECK(qlin_memset(opencl, opencl_memory, 0, 1, NULL) == QLIN_ERROR_DEVICE);
    CHECK(qlin_memcpy(cpu, &byte, opencl_memory, 1, NULL) == QLIN_ERROR_DEVICE);
    OK(qlin_free(opencl_memory));
    CHECK(qlin_queue_destroy(opencl) == QLIN_ERROR_DEVICE);
    uses_the_cpu();
}

/* Holds the library's locks as often as it can. */
static void *keep_busy(void *unused) {
    while (!__atomic_load_n(&stop, __ATOMIC_RELAXED)) {
        void *memory;
        OK(qlin_malloc_device(cpu, 4096, &memory));
        OK(qlin_memset(cpu, memory, 0, 4096, NULL));
        OK(qlin_free(memory));
    }
    return unused;
}

int main(void) {
    cpu = open_queue("cpu");
    OK(qlin_malloc_device(cpu, 100, &cpu_memory));
    check_large_sum(cpu);
    CHECK(!dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD));
    in_child(starts_opencl);

    pthread_t busy;
    CHECK(pthread_create(&busy, NULL, keep_busy, NULL) == 0);
    for (int round = 0; round < 30; round++) in_child(uses_the_cpu);
    __atomic_store_n(&stop, 1, __ATOMIC_RELAXED);
    pthread_join(busy, NULL);

    opencl = open_queue("opencl");
    OK(qlin_malloc_device(opencl, 100, &opencl_memory));
    in_child(is_refused_opencl);
    check_large_sum(opencl);
    return 0;
}
