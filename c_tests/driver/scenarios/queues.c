/* Copies, events, lifetimes, host memory, times and the caller's own OpenCL objects. */
#include "stage.h"
#include <qlin_opencl.h>

enum { N = 1000, BYTES = N * sizeof(float) };

static qlin_queue *sibling(void) {
    qlin_queue **slot = queue_slot();
    RUN(qlin_queue_create_like(queue, slot));
    return *slot;
}

static void check_samples(const float *values, int64_t count, int seed) {
    FOR(i, count) CHECK(values[i] == sample(i, seed));
}

void copies(void) {
    float *x = samples(DEVICE, N, 1), *pinned = BLANK(PINNED, float, N);
    RUN(qlin_memcpy(queue, x + 1, x, BYTES - 4, NULL));
    RUN(qlin_memset(queue, x, 0, 4, NULL));
    RUN(qlin_memcpy_2d(queue, x + 500, 40, x, 20, 12, 50, NULL));
    RUN(qlin_memcpy(queue, pinned, x, BYTES, NULL));
    RUN(qlin_queue_wait(queue));
    FOR(i, N) {
        int64_t from = i >= 500 && i % 10 < 3 ? (i - 500) / 10 * 5 + i % 10 : i;
        CHECK(pinned[i] == (from ? sample(from - 1, 1) : 0));
    }
}

void events(void) {
    qlin_queue *second = sibling();
    qlin_event **uploaded = event_slot(), **downloaded = event_slot();
    float *in = samples(PINNED, N, 2), *x = BLANK(DEVICE, float, N), *out = BLANK(PINNED, float, N);
    RUN(qlin_memcpy(queue, x, in, BYTES, &(qlin_deps){.done = uploaded}));
    RUN(qlin_memcpy(second, out, x, BYTES, &(qlin_deps){uploaded, 1, downloaded}));
    for (bool done = false; !done;) RUN(qlin_event_query(*downloaded, &done));
    check_samples(out, N, 2);
    qlin_event **cleared = event_slot();
    RUN(qlin_memset(second, x, 0, BYTES, NULL));
    RUN(qlin_memcpy(second, out, x, BYTES, &(qlin_deps){.done = cleared}));
    RUN(qlin_event_wait(*cleared));
    FOR(i, N) CHECK(out[i] == 0);

    /* This call waits for its own work, and only then makes its event. */
    qlin_event **unpacked = event_slot();
    bool has_ended;
    RUN(qlin_memcpy_2d(second, out, 8, x, 4, 4, N / 2, &(qlin_deps){.done = unpacked}));
    RUN(qlin_queue_wait(second));
    RUN(qlin_event_query(*unpacked, &has_ended));
    CHECK(has_ended);
}

/* Pending work keeps freed memory from being reused. */
void lifetimes(void) {
    qlin_queue *second = sibling();
    float *in = samples(PINNED, N, 3), *x = BLANK(DEVICE, float, N), *out = BLANK(PINNED, float, N);
    RUN(qlin_memcpy(second, x, in, BYTES, NULL));
    RUN(qlin_memcpy(second, out, x, BYTES, NULL));
    free_early(in), free_early(x);
    samples(PINNED, N, 4), samples(DEVICE, N, 4), samples(DEVICE, N, 5);
    RUN(qlin_queue_wait(second));
    check_samples(out, N, 3);
}

void other_devices(void) {
    qlin_queue **native = queue_slot();
    qlin_event **uploaded = event_slot();
    float *in = samples(PINNED, N, 5), *x = BLANK(DEVICE, float, N), *out = BLANK(ORDINARY, float, N);
    RUN(qlin_queue_create("cpu", native));
    RUN(qlin_memcpy(queue, x, in, BYTES, &(qlin_deps){.done = uploaded}));
    RUN(qlin_memcpy(*native, out, x, BYTES, &(qlin_deps){uploaded, 1, NULL}));
    check_samples(out, N, 5);
}

/* Strided operands go through the staging ring, and dense pinned ones leave the call early. */
void host_operands(void) {
    float *x = samples(ORDINARY, 2 * N, 6), *y = samples(PINNED, N, 7), *sums = BLANK(PINNED, float, 2), dot;
    float *wide = BLANK(ORDINARY, float, 3 * N), *on_device = BLANK(DEVICE, float, N), exact[2] = {0};
    RUN(qlin_sdot(queue, N, x, 2, y, 1, &dot, NULL));
    RUN(qlin_sdot(queue, N, y, 1, y, 1, sums, NULL));
    RUN(qlin_memcpy_2d(queue, on_device, 4, x, 8, 4, N, NULL));
    RUN(qlin_memcpy_2d(queue, wide, 12, on_device, 4, 4, N, NULL));
    FOR(i, N) exact[0] += x[2 * i] * y[i], exact[1] += y[i] * y[i];
    CHECK(dot == exact[0] && sums[0] == exact[1]);
    FOR(i, N) CHECK(wide[3 * i] == x[2 * i] && isnan(wide[3 * i + 1]));
}

/* More than one chunk each way. */
void host_chunks(void) {
    enum { LENGTH = (16 << 20) + 4096, STEP = 1021 };
    static unsigned char in[LENGTH], out[LENGTH], round;
    unsigned char *x = BLANK(DEVICE, unsigned char, LENGTH);
    round++;
    for (int i = 0; i < LENGTH; i += STEP) in[i] = (unsigned char)(i / STEP + round), out[i] = (unsigned char)~in[i];
    RUN(qlin_memcpy(queue, x, in, LENGTH, NULL));
    RUN(qlin_memcpy(queue, out, x, LENGTH, NULL));
    for (int i = 0; i < LENGTH; i += STEP) CHECK(out[i] == in[i]);
}

/* Four chunks on three command queues, so that a slot is used again. Only the diagonals matter. */
void host_batches(void) {
    enum { ORDER = 513, BATCH = 4 };
    static float a[BATCH][ORDER][ORDER];
    static int64_t ipiv[BATCH][ORDER];
    float *sign = BLANK(ORDINARY, float, BATCH), *log_abs = BLANK(PINNED, float, BATCH);
    FOR(m, BATCH) FOR(i, ORDER) a[m][i][i] = i ? 1 : -2 - (float)m, ipiv[m][i] = i + 1;
    RUN(qlin_sgedet_batch(queue, QLIN_COL_MAJOR, ORDER, **a, ORDER, ORDER * ORDER, *ipiv, ORDER, sign, log_abs, BATCH,
                          NULL));
    FOR(m, BATCH) CHECK(sign[m] == -1 && fabsf(log_abs[m] - logf(2 + (float)m)) < 1e-5f);
}

void timed_queue(void) {
    qlin_queue **timed = queue_slot();
    qlin_event **done = event_slot();
    float *x = samples(DEVICE, N, 8), *out = BLANK(PINNED, float, N);
    int64_t start, end;
    qlin_status created;
    RUN((qlin_instrument(QLIN_INSTRUMENT_TIMES), created = qlin_queue_create_like(queue, timed), qlin_instrument(0),
         created));
    RUN(qlin_memcpy(*timed, out, x, BYTES, &(qlin_deps){.done = done}));
    RUN(qlin_event_times(*done, &start, &end));
    CHECK(start <= end);
    check_samples(out, N, 8);
}

void interop(void) {
    qlin_queue **adopted = queue_slot();
    void **imported = pointer_slot();
    float *in = samples(ORDINARY, N, 9), *x = samples(DEVICE, N, 1), *out = BLANK(ORDINARY, float, N);
    cl_command_queue commands;
    cl_mem lent;
    size_t offset;
    qlin_status status;
    RUN(qlin_queue_from_opencl(stage.commands, adopted));
    RUN(qlin_queue_get_opencl(*adopted, &commands));

    cl_mem own = clCreateBuffer(stage.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, BYTES, in, NULL);
    RUN((status = qlin_import_opencl(*adopted, own, imported), shim.is_paused = true, clReleaseMemObject(own), status));
    RUN(qlin_memcpy(*adopted, x, *imported, BYTES, NULL));
    RUN(qlin_pointer_get_opencl(x + 1, &lent, &offset));
    CHECK(clEnqueueCopyBuffer(commands, lent, own, offset, 0, BYTES - 4, 0, NULL, NULL) == CL_SUCCESS);
    RUN(qlin_memcpy(*adopted, out, *imported, BYTES - 4, NULL));
    FOR(i, N - 1) CHECK(out[i] == in[i + 1]);
}
