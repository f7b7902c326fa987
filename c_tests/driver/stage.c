#include "stage.h"
#include <qlin_opencl.h>
#include <setjmp.h>

enum { MOST_SLOTS = 256, MOST_REFUSALS = 4, SCRATCHPAD_BYTES = 64 << 10 };

qlin_queue *queue;
struct stage stage;

static struct slot {
    qlin_queue *queue;
    qlin_event *event;
    void *pointer, *ordinary;
} slots[MOST_SLOTS];
static size_t slots_taken, commands_before_call, refusals_of_call;
static void *scratchpad;
static jmp_buf ending;

static struct slot *new_slot(void) {
    CHECK(slots_taken < MOST_SLOTS);
    slots[slots_taken] = (struct slot){0};
    return &slots[slots_taken++];
}

qlin_queue **queue_slot(void) { return &new_slot()->queue; }
qlin_event **event_slot(void) { return &new_slot()->event; }
void **pointer_slot(void) { return &new_slot()->pointer; }

static void import_fresh_buffer(size_t bytes, void **pointer) {
    cl_mem buffer = clCreateBuffer(stage.context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    OK(qlin_import_opencl(queue, buffer, pointer));
    clReleaseMemObject(buffer);
}

void before_call(void) {
    /* In a workspace, an earlier call's leftovers would pass for initialised. */
    if (stage.imports_arrays && queue) {
        OK(qlin_free(scratchpad));
        import_fresh_buffer(SCRATCHPAD_BYTES, &scratchpad);
        OK(qlin_queue_set_scratchpad(queue, scratchpad, SCRATCHPAD_BYTES));
    }
    commands_before_call = shim.commands_enqueued;
    shim.is_paused = false;
}

bool after_call(qlin_status status, qlin_status expected, const char *call) {
    shim.is_paused = true;
    if (shim_will_touch_host(status == QLIN_OK ? shim.commands_enqueued : commands_before_call)) {
        printf("%s returned %d, and the driver will yet touch its memory (failed: %s)\n", call, status, shim.failed);
        exit(1);
    }
    if (status == QLIN_ERROR_OUT_OF_MEMORY && refusals_of_call++ < MOST_REFUSALS) {
        stage.refusals++;
        shim_end_shortage();
        return false;
    }
    refusals_of_call = 0;
    if (status == expected) return true;
    if (status == QLIN_OK) printf("%s did not fail\n", call), exit(1);
    stage.failed_call = call;
    snprintf(stage.message, sizeof stage.message, "%s", qlin_last_error());
    longjmp(ending, status);
}

void *array(enum place place, const void *values, size_t bytes) {
    struct slot *slot = new_slot();
    if (place == DEVICE) {
        if (stage.imports_arrays) import_fresh_buffer(bytes, &slot->pointer);
        else RUN(qlin_malloc_device(queue, bytes, &slot->pointer));
        if (values) RUN(qlin_memcpy(queue, slot->pointer, values, bytes, NULL));
        return slot->pointer;
    }
    if (place == PINNED) RUN(qlin_malloc_host(queue, bytes, &slot->pointer));
    else CHECK((slot->ordinary = malloc(bytes)));
    void *host = place == PINNED ? slot->pointer : slot->ordinary;
    return values ? memcpy(host, values, bytes) : memset(host, 0xff, bytes);
}

float *samples(enum place place, size_t count, int seed) {
    float *values = BLANK(ORDINARY, float, count);
    FOR(i, count) values[i] = sample(i, seed);
    return place == ORDINARY ? values : array(place, values, count * sizeof *values);
}

void *fetch(const void *values, size_t bytes) {
    void *copy = array(ORDINARY, NULL, bytes);
    RUN(qlin_memcpy(queue, copy, values, bytes, NULL));
    return copy;
}

void free_early(void *array) {
    FOR(k, slots_taken) if (slots[k].pointer == array) slots[k].pointer = NULL;
    RUN(qlin_free(array));
}

/* The driver may fail here too. Only a queue's destruction can say so. */
static qlin_status clear_slots(void) {
    qlin_status outcome = QLIN_OK;
    shim.is_paused = false;
    while (slots_taken > 0) {
        struct slot *slot = &slots[--slots_taken];
        free(slot->ordinary);
        OK(qlin_free(slot->pointer));
        OK(qlin_event_destroy(slot->event));
        if (qlin_queue_destroy(slot->queue) == QLIN_ERROR_DEVICE) {
            outcome = QLIN_ERROR_DEVICE, stage.failed_call = "qlin_queue_destroy";
            snprintf(stage.message, sizeof stage.message, "%s", qlin_last_error());
        }
    }
    shim.is_paused = true;
    return outcome;
}

qlin_status play(void (*scenario)(void)) {
    shim.is_paused = true;
    qlin_status status = (qlin_status)setjmp(ending);
    if (status == QLIN_OK) scenario();
    qlin_status cleared = clear_slots();
    return status ? status : cleared;
}

void open_context(void) {
    cl_device_id device;
    shim.is_paused = true;
    CHECK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS);
    stage.context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    stage.commands = clCreateCommandQueue(stage.context, device, 0, NULL);
}

/* An adopted queue waits more often than qlin's own, and so would hide a missing wait. */
void open_queue_in_context(void) {
    qlin_queue **adopted = queue_slot(), *own;
    RUN(qlin_queue_from_opencl(stage.commands, adopted));
    RUN(qlin_queue_create_like(*adopted, &own));
    queue = own;
}

void close_context(void) {
    shim.is_paused = false;
    OK(qlin_free(scratchpad));
    qlin_queue_destroy(queue);
    scratchpad = NULL, queue = NULL;
    shim.is_paused = true;
    clReleaseCommandQueue(stage.commands);
    clReleaseContext(stage.context);
    CHECK(shim.live_objects == 0 && shim.bytes_in_use == 0);
}

bool choose_device(const char *name) {
    static const struct {
        const char *name;
        struct shim_device device;
    } DEVICES[] = {
        {"ordinary-gpu", {CL_DEVICE_TYPE_GPU, true, 1024, 1024, 32 << 10, 1 << 30, 1 << 30}},
        {"weak-gpu", {CL_DEVICE_TYPE_GPU, false, 64, 64, 16 << 10, 128 << 20, 512 << 20}},
        /* As a CPU it gets kernels that PoCL compiles quickly. */
        {"weak-cpu", {CL_DEVICE_TYPE_CPU, false, 64, 64, 16 << 10, 128 << 20, 512 << 20}},
        /* Its kernels allow less than it does. */
        {"crowded-gpu", {CL_DEVICE_TYPE_GPU, true, 1024, 48, 32 << 10, 1 << 30, 1 << 30}},
        /* Its groups and types are large for its local memory. */
        {"cramped-gpu", {CL_DEVICE_TYPE_GPU, true, 1024, 1024, 16 << 10, 1 << 30, 1 << 30}},
        /* Small matrices count as large on it. */
        {"narrow-gpu", {CL_DEVICE_TYPE_GPU, false, 8, 8, 2 << 10, 128 << 20, 512 << 20}},
    };
    if (getenv("OCLGRIND")) shim.real_library = getenv("OCLGRIND"), shim.tracks_initialisation = true;
    FOR(k, sizeof DEVICES / sizeof *DEVICES) if (strcmp(name, DEVICES[k].name) == 0) shim.device = DEVICES[k].device;
    return shim.device.type != 0;
}

const struct scenario *scenario_named(const char *name) {
    FOR_EACH_SCENARIO(scenario) if (strcmp(scenario->name, name) == 0) return scenario;
    printf("no scenario is named %s\n", name);
    exit(1);
}
