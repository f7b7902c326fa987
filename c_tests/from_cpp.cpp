// The header as C++.
#include "check.h"
#include <vector>

int main() {
    std::vector<std::complex<double>> x{{1, 2}}, y{{3, 1}};
    std::complex<double> product;
    qlin_queue *queue = open_queue(nullptr);
    OK(qlin_zdotc(queue, 1, x.data(), 1, y.data(), 1, &product, nullptr));
    CHECK(product == std::complex<double>(5, -5));
    static_assert(sizeof(qlin_status) == 4 && sizeof(qlin_memory) == 4, "enums are 32 bits wide");
    OK(qlin_queue_destroy(queue));
}
