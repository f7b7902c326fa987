/* Plays each scenario once for every thing in the driver that can fail, in each way that it can.
 * usage: failures SCENARIO... | failures discovery */
#define _GNU_SOURCE
#include "stage.h"
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS_FOR_A_TRIAL = 120, NOTHING_FAILED = 77, SAMPLING_STEP = 23 };

static const struct way {
    const char *name;
    enum shim_failure kind;
    size_t count;
    /* Whether the context may be lost, and whether every call must succeed once there is memory. */
    bool may_lose, is_harmless;
} WAYS[] = {
    {"call fails", FAILING_CALL, 1, false, false},
    {"call and the next two fail", FAILING_CALL, 3, false, false},
    {"call and all later ones fail", FAILING_CALL, SHIM_FOR_EVER, true, false},
    {"command fails", FAILING_COMMAND, 1, true, false},
    {"allocation and all later ones fail", FAILING_ALLOCATION, SHIM_FOR_EVER, false, true},
};

#define FOR_EACH_WAY(way) for (const struct way *way = WAYS; way < WAYS + sizeof WAYS / sizeof *WAYS; way++)

static struct {
    const char *scenario;
    const struct way *way;
    size_t number;
} trial;

static void tell_the_trial(void) {
    if (trial.way)
        printf("in %s, where %s: number %zu, %s; the last error was in %s: %s\n", trial.scenario, trial.way->name,
               trial.number, shim.failed, stage.failed_call, stage.message);
}

static void begin_trial(const char *scenario, const struct way *way, size_t number) {
    trial.scenario = scenario, trial.way = way, trial.number = number;
    alarm(SECONDS_FOR_A_TRIAL);
    shim_fail(way->kind, number, way->count);
}

static void check_outcome(qlin_status status) {
    CHECK(status == QLIN_OK || (status == QLIN_ERROR_DEVICE && shim.failed && !trial.way->is_harmless));
    CHECK(shim.failed || shim.blocking_waits == 0);
}

/* A scenario that was cut short may leave its own error in the queue. */
static void forget_deferred_errors(void) {
    while (qlin_queue_wait(queue) == QLIN_ERROR_INDEX_OUT_OF_RANGE) {}
}

static bool has_lost_the_device(void) { return trial.way->kind == FAILING_CALL && trial.way->count == SHIM_FOR_EVER; }

/* Each trial has a context of its own, and so starts without pools, workspace or programs. */
static bool try_failure(const struct scenario *scenario, const struct way *way, size_t number) {
    shim.blocking_waits = 0;
    open_context();
    begin_trial(scenario->name, way, number);
    qlin_status status = play(open_queue_in_context);
    check_outcome(status ? status : play(scenario->play));

    if (shim.failed) {
        if (!has_lost_the_device()) {
            shim_fail(way->kind, 0, 0);
            forget_deferred_errors();
            if (!queue) CHECK(play(open_queue_in_context) == QLIN_OK);
        }
        status = queue ? play(scenario->play) : QLIN_OK;
        CHECK(status == QLIN_OK || (way->may_lose && status == QLIN_ERROR_DEVICE && strstr(stage.message, "is lost")));
    }
    close_context();
    return shim.failed != NULL;
}

static void sweep(const struct scenario *scenario) {
    FOR_EACH_WAY(way) {
        bool is_sampled = scenario->traits & MANY_LAUNCHES && way->kind != FAILING_ALLOCATION && !getenv("THOROUGH");
        size_t number = 1, refusals = stage.refusals;
        while (try_failure(scenario, way, number)) number += is_sampled ? SAMPLING_STEP : 1;
        CHECK(number > 1 && (!way->is_harmless || stage.refusals > refusals));
    }
}

static void round_trip(void) {
    float *x = FETCH(float, samples(DEVICE, 10, 1), 10);
    FOR(i, 10) CHECK(x[i] == sample(i, 1));
}

static void first_calls(void) {
    qlin_queue **named = queue_slot();
    qlin_device_info device;
    const char *reason;
    RUN(qlin_why_no_gpu(&reason));
    RUN(qlin_queue_create("gpu", named));
    RUN(qlin_queue_get_device_info(NULL, &device));
    CHECK(!reason && strcmp(device.selector, "opencl:gpu:0") == 0);
    queue = NULL, round_trip();
    queue = *named, round_trip();
}

/* Whatever has failed, even the whole device, a new queue and the NULL queue work once the driver does. */
static int try_first_calls(const struct way *way, size_t number) {
    begin_trial("discovery", way, number);
    qlin_status status = play(first_calls);
    if (status != QLIN_ERROR_NO_DEVICE || !has_lost_the_device()) check_outcome(status);
    shim_fail(way->kind, 0, 0);
    CHECK(play(first_calls) == QLIN_OK);
    return shim.failed ? 0 : NOTHING_FAILED;
}

/* Devices are found once in a process, so each trial is a child of one that has not called qlin. */
static void sweep_discovery(void) {
    choose_device("ordinary-gpu");
    shim_start();
    FOR_EACH_WAY(way) {
        size_t number = 0;
        int status = 0;
        while (status == 0) {
            number++;
            if (fork() == 0) _exit(try_first_calls(way, number));
            CHECK(wait(&status) > 0);
        }
        CHECK(WIFEXITED(status) && WEXITSTATUS(status) == NOTHING_FAILED && number > 1);
    }
}

int main(int argc, char **argv) {
    /* Trials then reuse pages, instead of faulting in new ones. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20), mallopt(M_TRIM_THRESHOLD, 1 << 30);
    atexit(tell_the_trial);
    choose_device("weak-cpu");
    for (int k = 1; k < argc; k++) {
        if (strcmp(argv[k], "discovery") == 0) return sweep_discovery(), 0;
        int64_t devices;
        OK(qlin_device_count(&devices));
        sweep(scenario_named(argv[k]));
    }
    trial.way = NULL;
    return 0;
}
