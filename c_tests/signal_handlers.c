/* The host's signal handlers still run once OpenCL has been loaded. PoCL's LLVM installs handlers of its own, which
 * swallow every SIGUSR1 and the first of some others. */
#define _GNU_SOURCE
#include "check.h"
#include <signal.h>

static const int SIGNALS[] = {SIGUSR1, SIGQUIT, SIGXCPU, SIGXFSZ, SIGINT, SIGTERM};
enum { COUNT = sizeof SIGNALS / sizeof *SIGNALS };

static volatile sig_atomic_t last_handled;

static void handle(int signal) { last_handled = signal; }

int main(void) {
    for (int k = 0; k < COUNT; k++) CHECK(signal(SIGNALS[k], handle) != SIG_ERR);
    check_large_sum(open_queue(NULL));
    for (int k = 0; k < COUNT; k++) CHECK(raise(SIGNALS[k]) == 0 && last_handled == SIGNALS[k]);
    return 0;
}
