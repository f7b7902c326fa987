/* The header as C99: short names, complex types and enum values. */
#define QLIN_SHORT_NAMES
#include "check.h"
#include <complex.h>
#include <string.h>

int main(void) {
    CHECK(strcmp(qlin_version(), QLIN_VERSION) == 0);
    CHECK(sizeof(qlin_status) == 4 && sizeof(qlin_layout) == 4 && QLIN_OK == 0);
    CHECK(QLIN_ROW_MAJOR == 101 && QLIN_CONJ_TRANS == 113 && QLIN_LOWER == 122 && QLIN_UNIT == 132 && QLIN_LEFT == 141);

    float complex x = 1 + 2 * I, y = 3 + I, product;
    OK(cdotu(NULL, 1, &x, 1, &y, 1, &product, NULL));
    CHECK(product == 1 + 7 * I);
    OK(cdotc(NULL, 1, &x, 1, &y, 1, &product, NULL));
    CHECK(product == 5 - 5 * I);

    double complex z[] = {3, 2 - 2 * I, 4 * I};
    int64_t index;
    OK(idamax_z(NULL, 3, z, 1, &index, NULL));
    CHECK(index == 1);

    float matrix[] = {0, 1, 2, 3, 4, 5}, totals[2];
    qlin_event *done;
    qlin_deps deps = {.done = &done};
    OK(columnwise_total_f32(NULL, 3, 2, matrix, totals, &deps));
    OK(qlin_event_wait(done));
    OK(qlin_event_destroy(done));
    CHECK(totals[0] == 6 && totals[1] == 9);
    return 0;
}
