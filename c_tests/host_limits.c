/* The host's signals reach the host, and a limit on its addresses is not eaten by freed memory. */
#define _GNU_SOURCE
#include "check.h"
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

int main(void) {
    qlin_queue *cpu = open_queue("cpu");
    check_large_sum(cpu);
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
