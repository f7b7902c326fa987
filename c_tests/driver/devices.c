/* Plays the scenarios on a device that does not fail.
 * usage: devices DEVICE [SCENARIO...], where DEVICE is one that `choose_device` knows, or else a selector
 *        devices list */
#define _GNU_SOURCE
#include "stage.h"
#include <glob.h>

static void check_played(const struct scenario *scenario, qlin_status status) {
    qlin_device_info device;
    OK(qlin_queue_get_device_info(queue, &device));
    bool is_beyond_it = scenario->traits & NEEDS_DOUBLES && !device.has_doubles;
    if (status != (is_beyond_it ? QLIN_ERROR_UNSUPPORTED : QLIN_OK)) {
        printf("%s gave status %d in %s: %s\n", scenario->name, status, stage.failed_call, stage.message);
        exit(1);
    }
}

/* Appends FILE:LINE for a kernel's definition, from whichever file of kernels/ the source holds there. */
static void log_launch(const char *source, size_t offset) {
    glob_t files;
    CHECK(glob("../../kernels/{,*/,*/*/}*.cl", GLOB_BRACE, NULL, &files) == 0);
    FILE *log = fopen(getenv("LAUNCH_LOG"), "a");
    FOR(k, files.gl_pathc) {
        static char text[1 << 20];
        FILE *file = fopen(files.gl_pathv[k], "r");
        CHECK(file && log);
        text[fread(text, 1, sizeof text - 1, file)] = 0;
        fclose(file);
        const char *start = strstr(source, text);
        if (!start || start > source + offset || start + strlen(text) <= source + offset) continue;
        int line = 1;
        while (start < source + offset) line += *start++ == '\n';
        fprintf(log, "%s:%d\n", files.gl_pathv[k], line);
    }
    fclose(log);
    globfree(&files);
}

static void check_warm(const struct scenario *scenario) {
    check_played(scenario, play(scenario->play));
    size_t buffers = shim.buffers_made, builds = shim.builds;
    check_played(scenario, play(scenario->play));
    CHECK(shim.buffers_made == buffers && shim.builds == builds);
}

static void play_on(const char *device, const struct scenario *scenario) {
    if (choose_device(device)) {
        stage.imports_arrays = shim.tracks_initialisation;
        if (getenv("LAUNCH_LOG")) shim.on_first_launch = log_launch;
        open_context();
        CHECK(play(open_queue_in_context) == QLIN_OK);
        check_played(scenario, play(scenario->play));
        if (!shim.tracks_initialisation && !(scenario->traits & (LARGE | NEEDS_SHIM))) check_warm(scenario);
        close_context();
        CHECK(shim.blocking_waits == 0);
    } else if (!(scenario->traits & NEEDS_SHIM)) {
        queue = open_queue(device);
        check_played(scenario, play(scenario->play));
        OK(qlin_queue_destroy(queue));
    }
}

int main(int argc, char **argv) {
    CHECK(argc >= 2);
    if (strcmp(argv[1], "list") == 0) {
        FOR_EACH_SCENARIO(each) {
            printf("%s%s%s%s%s\n", each->name, each->traits & LARGE ? " large" : "",
                   each->traits & NEEDS_DOUBLES ? " doubles" : "", each->traits & VARIANT ? " variant" : "",
                   each->traits & NARROW ? " narrow" : "");
        }
    } else if (argc == 2) {
        FOR_EACH_SCENARIO(each) play_on(argv[1], each);
    }
    for (int k = 2; k < argc; k++) play_on(argv[1], scenario_named(argv[k]));
    return 0;
}
