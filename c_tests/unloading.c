/* Loaded beside OpenBLAS in either order, then closed before the thread that used it ends. */
#include <dlfcn.h>
#include <pthread.h>
#include <qlin.h>
#include <string.h>

static void *use_both(void *qlin_first) {
    void *qlin = qlin_first ? dlopen("libqlin.so", RTLD_NOW | RTLD_GLOBAL) : NULL;
    void *openblas = dlopen("libopenblas.so.0", RTLD_NOW | RTLD_GLOBAL);
    if (!qlin) qlin = dlopen("libqlin.so", RTLD_NOW | RTLD_GLOBAL);
    if (!qlin || !openblas) return NULL;

    void *process = dlopen(NULL, RTLD_NOW);
    __typeof__(qlin_sdot) *ours;
    float (*theirs)(int, const float *, int, const float *, int);
    *(void **)&ours = dlsym(process, "qlin_sdot");
    *(void **)&theirs = dlsym(process, "cblas_sdot");
    float x[] = {1, 2, 3}, sum = 0;
    int right = ours(NULL, 3, x, 1, x, 1, &sum, NULL) == QLIN_OK && sum == 14 && theirs(3, x, 1, x, 1) == 14;
    /* An error leaves a thread-local message, whose destructor runs after dlclose. */
    right &= ours(NULL, -1, x, 1, x, 1, &sum, NULL) == QLIN_ERROR_INVALID_ARGUMENT;
    return dlclose(qlin) == 0 && right ? process : NULL;
}

int main(int argc, char **argv) {
    pthread_t thread;
    void *succeeded = NULL;
    if (argc != 2 || pthread_create(&thread, NULL, use_both, strcmp(argv[1], "qlin-first") ? NULL : argv)) return 1;
    pthread_join(thread, &succeeded);
    return !succeeded;
}
