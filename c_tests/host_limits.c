/* The host's signals reach the host, idle threads leave it its cores, and a limit on its addresses is not eaten by
 * freed memory. */
#define _GNU_SOURCE
#include "check.h"
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static int running_threads(void) {
    glob_t threads;
    int running = 0;
    CHECK(glob("/proc/self/task/*/stat", 0, NULL, &threads) == 0 && threads.gl_pathc > 1);
    for (size_t k = 0; k < threads.gl_pathc; k++) {
        char state;
        FILE *file = fopen(threads.gl_pathv[k], "r");
        CHECK(file && fscanf(file, "%*d (%*[^)]) %c", &state) == 1 && fclose(file) == 0);
        running += state == 'R';
    }
    globfree(&threads);
    return running;
}

int main(void) {
    CHECK(setenv("QLIN_NUM_THREADS", "4", 1) == 0);
    qlin_queue *cpu = open_queue("cpu");
    check_large_sum(cpu);
    for (int looks = 0; running_threads() > 1; looks++) CHECK(looks < 1000 && usleep(10000) == 0);

    sigset_t terminate;
    int taken;
    sigemptyset(&terminate);
    sigaddset(&terminate, SIGTERM);
    CHECK(sigprocmask(SIG_BLOCK, &terminate, NULL) == 0 && kill(getpid(), SIGTERM) == 0);
    CHECK(sigwait(&terminate, &taken) == 0 && taken == SIGTERM);

    unsigned long pages;
    FILE *usage = fopen("/proc/self/statm", "r");
    CHECK(usage && fscanf(usage, "%lu", &pages) == 1);
    struct rlimit limit;
    limit.rlim_cur = limit.rlim_max = pages * (unsigned long)getpagesize() + (1000ul << 20);
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
    const size_t mebibytes[] = {520, 130, 70, 260, 40, 700};
    for (int k = 0; k < 6; k++) {
        void *memory;
        OK(qlin_malloc_device(cpu, mebibytes[k] << 20, &memory));
        OK(qlin_free(memory));
    }
    return 0;
}
