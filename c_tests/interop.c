/* qlin_opencl.h, on the default device: the caller's contexts, command queues and buffers. */
#define _POSIX_C_SOURCE 200809L
#include "check.h"
#include <pthread.h>
#include <qlin_opencl.h>
#include <string.h>
#include <time.h>

#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(qlin_last_error(), words))

enum { N = 1000, BYTES = N * sizeof(float) };

static cl_device_id device;
static cl_context context;
static cl_command_queue commands;

static cl_mem new_buffer(cl_mem_flags flags, float value) {
    float values[N];
    for (int i = 0; i < N; i++) values[i] = value;
    cl_mem buffer = clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, BYTES, values, NULL);
    CHECK(buffer);
    return buffer;
}

static float sum_of(qlin_queue *queue, const void *x) {
    float sum;
    OK(qlin_sasum(queue, N, x, 1, &sum, NULL));
    return sum;
}

static cl_uint holders_of(cl_mem buffer) {
    cl_uint count;
    CL(clGetMemObjectInfo(buffer, CL_MEM_REFERENCE_COUNT, sizeof count, &count, NULL));
    return count;
}

/* A fill of the caller's own, which starts only once the returned event is set. */
static cl_event gated_fill(cl_mem buffer, float value) {
    cl_event gate = clCreateUserEvent(context, NULL);
    CL(clEnqueueFillBuffer(commands, buffer, &value, sizeof value, 0, BYTES, 1, &gate, NULL));
    return gate;
}

static void *open_soon(void *gate) {
    nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
    CL(clSetUserEventStatus(gate, CL_COMPLETE));
    CL(clReleaseEvent(gate));
    return NULL;
}

static void imports_are_checked_and_counted(qlin_queue *queue, qlin_queue *outsider) {
    cl_mem buffer = new_buffer(CL_MEM_READ_WRITE, 2), found;
    cl_uint holders = holders_of(buffer);
    void *x, *again;
    size_t offset;
    float sum;
    OK(qlin_import_opencl(queue, buffer, &x));
    OK(qlin_import_opencl(queue, buffer, &again));
    CHECK(again == x && holders_of(buffer) == holders + 1);
    OK(qlin_pointer_get_opencl((float *)x + 3, &found, &offset));
    CHECK(found == buffer && offset == 12);
    REFUSED(qlin_sasum(queue, N + 1, x, 1, &sum, NULL), QLIN_ERROR_OUT_OF_BOUNDS, "4000 bytes");
    REFUSED(qlin_sasum(outsider, N, x, 1, &sum, NULL), QLIN_ERROR_WRONG_DEVICE, "another OpenCL context");
    REFUSED(qlin_import_opencl(outsider, buffer, &again), QLIN_ERROR_WRONG_DEVICE, "another OpenCL context");
    CHECK(!again);
    OK(qlin_free(x));
    OK(qlin_free(x));
    CHECK(holders_of(buffer) == holders);
    CHECK(qlin_free(x) == QLIN_ERROR_INVALID_ARGUMENT);
    REFUSED(qlin_pointer_get_opencl(x, &found, &offset), QLIN_ERROR_OUT_OF_BOUNDS, "freed");

    /* The import keeps the buffer alive, and a copy crosses contexts. */
    OK(qlin_import_opencl(queue, buffer, &x));
    CL(clReleaseMemObject(buffer));
    OK(qlin_malloc_device(outsider, BYTES, &again));
    OK(qlin_memcpy(outsider, again, x, BYTES, NULL));
    CHECK(sum_of(queue, x) == 2 * N && sum_of(outsider, again) == 2 * N);
    OK(qlin_free(x));
    OK(qlin_free(again));
}

static void unsuitable_buffers_are_refused(qlin_queue *queue) {
    cl_mem parent = new_buffer(CL_MEM_READ_ONLY, 3);
    cl_mem unsuitable[] = {
        NULL, new_buffer(CL_MEM_WRITE_ONLY, 0), new_buffer(CL_MEM_HOST_NO_ACCESS, 0),
        clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){0, 64}, NULL)};
    void *x;
    for (int i = 0; i < 4; i++) {
        REFUSED(qlin_import_opencl(queue, unsuitable[i], &x), QLIN_ERROR_INVALID_ARGUMENT, "buffer is");
        if (i) CL(clReleaseMemObject(unsuitable[i]));
    }
    OK(qlin_import_opencl(queue, parent, &x));
    float one = 1;
    qlin_tensor dst = {x, QLIN_F32, 0, NULL, NULL, 0}, src = {&one, QLIN_F32, 0, NULL, NULL, 0};
    REFUSED(qlin_memset(queue, x, 0, 4, NULL), QLIN_ERROR_INVALID_ARGUMENT, "read-only");
    REFUSED(qlin_memcpy(queue, x, &one, 4, NULL), QLIN_ERROR_INVALID_ARGUMENT, "read-only");
    REFUSED(qlin_sasum(queue, 1, &one, 1, x, NULL), QLIN_ERROR_INVALID_ARGUMENT, "read-only");
    REFUSED(qlin_copy(queue, &dst, &src, NULL), QLIN_ERROR_INVALID_ARGUMENT, "read-only");
    REFUSED(qlin_spotrf(queue, QLIN_ROW_MAJOR, QLIN_LOWER, 1, x, 1, NULL, NULL), QLIN_ERROR_INVALID_ARGUMENT, "read-only");
    CHECK(sum_of(queue, x) == 3 * N);
    OK(qlin_free(x));
    CL(clReleaseMemObject(parent));
}

static void work_is_ordered_with_the_callers(qlin_queue *queue) {
    void *x, *sum;
    cl_mem buffer, sum_buffer;
    size_t offset;
    pthread_t opener;
    float total;
    OK(qlin_malloc_device(queue, BYTES, &x));
    OK(qlin_malloc_device(queue, sizeof total, &sum));
    OK(qlin_pointer_get_opencl(x, &buffer, &offset));
    OK(qlin_pointer_get_opencl(sum, &sum_buffer, &offset));

    CHECK(!pthread_create(&opener, NULL, open_soon, gated_fill(buffer, 4)));
    OK(qlin_sasum(queue, N, x, 1, sum, NULL));
    CL(clEnqueueReadBuffer(commands, sum_buffer, CL_TRUE, 0, sizeof total, &total, 0, NULL, NULL));
    CHECK(total == 4 * N && !pthread_join(opener, NULL));

    /* A wait includes the caller's commands, even when qlin has none in flight. */
    OK(qlin_queue_wait(queue));
    CHECK(!pthread_create(&opener, NULL, open_soon, gated_fill(buffer, 5)));
    CL(clEnqueueReadBuffer(commands, buffer, CL_FALSE, 0, sizeof total, &total, 0, NULL, NULL));
    OK(qlin_queue_wait(queue));
    CHECK(total == 5 && !pthread_join(opener, NULL));

    /* Memory that the caller's pending command will write is not handed out again. */
    qlin_queue *sibling;
    OK(qlin_queue_create_like(queue, &sibling));
    CHECK(!pthread_create(&opener, NULL, open_soon, gated_fill(buffer, 6)));
    OK(qlin_free(x));
    OK(qlin_malloc_device(sibling, BYTES, &x));
    OK(qlin_memset(sibling, x, 0, BYTES, NULL));
    OK(qlin_queue_wait(sibling));
    OK(qlin_queue_wait(queue));
    CHECK(sum_of(queue, x) == 0 && !pthread_join(opener, NULL));
    OK(qlin_queue_destroy(sibling));
    OK(qlin_free(x));
    OK(qlin_free(sum));
}

/* The caller's commands may be waiting for the very thread that allocates. */
static void a_hopeless_allocation_waits_for_nothing(qlin_queue *queue) {
    qlin_queue *cpu = open_queue("cpu");
    cl_mem buffer = new_buffer(CL_MEM_READ_WRITE, 0);
    cl_event gate = gated_fill(buffer, 1);
    void *x;
    CHECK(qlin_malloc_device(cpu, (size_t)1 << 50, &x) == QLIN_ERROR_OUT_OF_MEMORY);
    open_soon(gate);
    OK(qlin_queue_wait(queue));
    CL(clReleaseMemObject(buffer));
    OK(qlin_queue_destroy(cpu));
}

static void the_native_cpu_has_no_objects(void) {
    qlin_queue *cpu = open_queue("cpu");
    cl_command_queue none;
    cl_mem buffer;
    size_t offset;
    void *x;
    REFUSED(qlin_queue_get_opencl(cpu, &none), QLIN_ERROR_UNSUPPORTED, "native");
    OK(qlin_malloc_device(cpu, 4, &x));
    CHECK(qlin_pointer_get_opencl(x, &buffer, &offset) == QLIN_ERROR_INVALID_ARGUMENT);
    CHECK(qlin_pointer_get_opencl(&offset, &buffer, &offset) == QLIN_ERROR_INVALID_ARGUMENT);
    CHECK(qlin_pointer_get_opencl(NULL, &buffer, &offset) == QLIN_ERROR_INVALID_ARGUMENT);
    OK(qlin_free(x));
    OK(qlin_queue_destroy(cpu));
}

int main(void) {
    qlin_queue *own = open_queue(NULL), *queue, *twin;
    void *x;
    OK(qlin_queue_get_opencl(own, &commands));
    CL(clGetCommandQueueInfo(commands, CL_QUEUE_DEVICE, sizeof device, &device, NULL));

    /* qlin's own command queue leads back to qlin's own context. */
    OK(qlin_queue_from_opencl(commands, &twin));
    OK(qlin_malloc_device(own, BYTES, &x));
    OK(qlin_memset(twin, x, 0, BYTES, NULL));
    CHECK(sum_of(own, x) == 0);
    OK(qlin_free(x));
    OK(qlin_queue_destroy(twin));

    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    commands = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    REFUSED(qlin_queue_from_opencl(commands, &queue), QLIN_ERROR_INVALID_ARGUMENT, "out-of-order");
    CHECK(!queue && qlin_queue_from_opencl(NULL, &queue) == QLIN_ERROR_INVALID_ARGUMENT);
    CL(clReleaseCommandQueue(commands));

    commands = clCreateCommandQueue(context, device, 0, NULL);
    OK(qlin_queue_from_opencl(commands, &queue));
    OK(qlin_queue_from_opencl(commands, &twin));
    CL(clReleaseCommandQueue(commands));
    OK(qlin_malloc_device(queue, BYTES, &x));
    OK(qlin_memset(twin, x, 0, BYTES, NULL));
    OK(qlin_free(x));
    OK(qlin_queue_destroy(twin));

    imports_are_checked_and_counted(queue, own);
    unsuitable_buffers_are_refused(queue);
    work_is_ordered_with_the_callers(queue);
    check_large_sum(queue);
    a_hopeless_allocation_waits_for_nothing(queue);
    the_native_cpu_has_no_objects();
    OK(qlin_queue_destroy(queue));
    OK(qlin_queue_destroy(own));
    CL(clReleaseContext(context));
    return 0;
}
