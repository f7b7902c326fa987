/* The caller's rounding, flush-to-zero and trap modes are ignored, and restored. */
#define _GNU_SOURCE
#include "check.h"
#include <fenv.h>
#include <string.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum { N = 3000001 };
static float x[N];

static void compute(qlin_queue *queue, float *results) {
    const float tiny[] = {1e-20f}, huge[] = {3e25f, 4e25f};
    OK(qlin_sdot(queue, N, x, 1, x, 1, results, NULL));
    OK(qlin_sdot(queue, 1, tiny, 1, tiny, 1, results + 1, NULL));
    OK(qlin_snrm2(queue, 2, huge, 1, results + 2, NULL));
    OK(qlin_columnwise_total_f32(queue, N, 1, x, results + 3, NULL));
}

int main(void) {
    for (int i = 0; i < N; i++) x[i] = 1.0f / (float)(i % 1000 + 1);
    float odd[4], usual[4];

    /* First, so that any threads start under the odd modes. */
    fesetround(FE_UPWARD);
#ifdef __x86_64__
    feenableexcept(FE_OVERFLOW | FE_INVALID);
    _mm_setcsr(_mm_getcsr() | 0x8040);
    unsigned modes = _mm_getcsr();
#endif
    qlin_queue *queue = open_queue(NULL);
    compute(queue, odd);
#ifdef __x86_64__
    CHECK(_mm_getcsr() == modes);
#endif
    CHECK(fegetround() == FE_UPWARD);

    fesetenv(FE_DFL_ENV);
    compute(open_queue("cpu"), usual);
    CHECK(memcmp(odd, usual, 3 * sizeof(float)) == 0 && usual[1] > 0);
    compute(queue, usual);
    CHECK(odd[3] == usual[3] && !fetestexcept(FE_OVERFLOW | FE_INVALID));
    return 0;
}
