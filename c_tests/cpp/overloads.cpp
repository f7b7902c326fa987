// BLAS and LAPACK reach the C function of their scalar type, even beside the short names' macros.
#define QLIN_SHORT_NAMES
#include "expect.hpp"

using complex = std::complex<double>;
constexpr qlin_layout by_columns = QLIN_COL_MAJOR;

// Every result is exact in binary.
template <class T> void vectors(const qlin::queue &queue) {
    auto x = upload<T>(queue, {3, -4}), y = upload<T>(queue, {1, 2});
    CHECK(qlin::dot(queue, 2, x.data(), 1, y.data(), 1) == T(-5));
    CHECK(qlin::dot(queue, 2, x.data(), -1, y.data(), 1) == T(2));
    CHECK(qlin::iamax(queue, 2, x.data(), 1) == 1);
    CHECK(qlin::nrm2(queue, 2, x.data(), 1) == 5 && qlin::asum(queue, 2, x.data(), 1) == 7);

    qlin::axpy(queue, 2, T(2), x.data(), 1, y.data(), 1);
    CHECK(holds<T>(queue, y, {7, -6}));
    qlin::axpby(queue, 2, T(1), x.data(), 1, T(-1), y.data(), 1);
    qlin::scal(queue, 2, T(2), y.data(), 1);
    CHECK(holds<T>(queue, y, {-8, 4}));
    qlin::swap(queue, 2, x.data(), 1, y.data(), 1);
    qlin::rot(queue, 2, x.data(), 1, y.data(), 1, 0, 1);
    CHECK(holds<T>(queue, x, {3, -4}) && holds<T>(queue, y, {8, -4}));
    qlin::copy(queue, 2, x.data(), 1, y.data(), -1);
    CHECK(holds<T>(queue, y, {-4, 3}));
}

template <class T> void products(const qlin::queue &queue) {
    const auto a = upload<T>(queue, {2, 1, 0, 4}), x = upload<T>(queue, {1, 2});
    auto c = upload<T>(queue, {1, 1, 1, 1}), y = upload<T>(queue, {1, 1});
    qlin::gemv(queue, by_columns, QLIN_NO_TRANS, 2, 2, T(1), a.data(), 2, x.data(), 1, T(2), y.data(), 1);
    CHECK(holds<T>(queue, y, {4, 11}));
    qlin::ger(queue, by_columns, 2, 2, T(1), x.data(), 1, x.data(), 1, c.data(), 2);
    CHECK(holds<T>(queue, c, {2, 3, 3, 5}));
    qlin::gemm(queue, by_columns, QLIN_NO_TRANS, QLIN_TRANS, 2, 2, 2, T(1), a.data(), 2, a.data(), 2,
               T(0), c.data(), 2);
    CHECK(holds<T>(queue, c, {4, 2, 2, 17}));
    qlin::trsm(queue, by_columns, QLIN_LEFT, QLIN_LOWER, QLIN_NO_TRANS, QLIN_NON_UNIT, 2, 2, T(1), a.data(), 2,
               c.data(), 2);
    CHECK(holds<T>(queue, c, {2, 0, 1, 4}));
    qlin::syrk(queue, by_columns, QLIN_LOWER, QLIN_TRANS, 2, 2, T(1), a.data(), 2, T(0), c.data(), 2);
    CHECK(holds<T>(queue, c, {5, 4, 1, 16}));
}

template <class T> void solves(const qlin::queue &queue) {
    auto a = upload<T>(queue, {0, 2, 4, 0, 0, 0, 0, 0}), b = upload<T>(queue, {4, 6, 1, 1});
    qlin::buffer<int64_t> ipiv(queue, 4), info(queue, 2);
    qlin::gesv_batch(queue, by_columns, 2, 1, a.data(), 2, 4, ipiv.data(), 2, b.data(), 2, 2, info.data(), 2);
    CHECK(holds<int64_t>(queue, info, {0, 1}) && holds<int64_t>(queue, ipiv, {2, 2, 1, 2}));
    T x[2];
    qlin::memcpy(queue, x, b.data(), sizeof x);
    CHECK(x[0] == T(3) && x[1] == T(1));
}

template <class T, class Expected> bool is_near(T found, Expected expected) {
    return std::abs(found - T(expected)) < 1e-5;
}

// LAPACK's complex names serve every type.
template <class T> void decompositions(const qlin::queue &queue) {
    decltype(std::abs(T())) values[2];
    T symmetric[] = {2, 1, 99, 2};
    qlin::heevd(queue, by_columns, true, QLIN_LOWER, 2, symmetric, 2, values, nullptr);
    CHECK(is_near(values[0], 1) && is_near(values[1], 3) && is_near(symmetric[0] / symmetric[1], -1));

    T rows[] = {3, 4, 5, 12};
    qlin::gesvd_batch(queue, by_columns, QLIN_SVD_VALUES, 1, 2, rows, 1, 2, values, 1, nullptr, 0, 0, nullptr, 0, 0,
                      nullptr, 2);
    CHECK(is_near(values[0], 5) && is_near(values[1], 13));

    T column[] = {3, 4}, tau;
    qlin::geqrf(queue, by_columns, 2, 1, column, 2, &tau);
    CHECK(is_near(column[0], -5));
    qlin::ungqr(queue, by_columns, 2, 1, 1, column, 2, &tau);
    CHECK(is_near(column[0], -0.6f) && is_near(column[1], -0.8f));

    T ones[] = {1, 1}, b[] = {1, 5};
    qlin::gels(queue, by_columns, QLIN_NO_TRANS, 2, 1, 1, ones, 2, b, 2, nullptr, {}).wait();
    CHECK(is_near(b[0], 3));
}

// Its real names take no complex matrix, which would be taken for a Hermitian one.
static void real_names(const qlin::queue &queue) {
    double a = 7, w = 0;
    const auto syevd = [&](auto *a) -> decltype(qlin::syevd(queue, by_columns, false, QLIN_UPPER, 1, a, 1, &w, {})) {
        qlin::syevd(queue, by_columns, false, QLIN_UPPER, 1, a, 1, &w, {});
    };
    static_assert(!std::is_invocable_v<decltype(syevd), complex *>);
    syevd(&a);
    qlin::orgqr_batch(queue, by_columns, 1, 1, 0, &a, 1, 1, nullptr, 0, 1);
    CHECK(w == 7 && a == 1);
}

template <class T> void everything(const qlin::queue &queue) {
    vectors<T>(queue);
    products<T>(queue);
    solves<T>(queue);
    decompositions<T>(queue);
}

static void mixed_types(const qlin::queue &queue) {
    const complex i(0, 1), a = 1.0 + 2.0 * i, b = 3.0 + i;
    CHECK(qlin::dot(queue, 1, &a, 1, &b, 1) == a * b && qlin::dotc(queue, 1, &a, 1, &b, 1) == conj(a) * b);
    complex c = 1;
    qlin::gemm(queue, by_columns, QLIN_CONJ_TRANS, QLIN_NO_TRANS, 1, 1, 1, i, &a, 1, &b, 1, {2, 3}, &c, 1);
    CHECK(c == i * conj(a) * b + complex(2, 3));
    qlin::herk(queue, by_columns, QLIN_UPPER, QLIN_NO_TRANS, 1, 1, 2.0, &a, 1, 0.0, &c, 1);
    CHECK(c == 10.0);

    qlin::instrument(QLIN_INSTRUMENT_COUNTERS);
    qlin::counters_reset();
    qlin::scal(queue, 1, 2.0, &c, 1);
    qlin::scal(queue, 1, i, &c, 1);
    CHECK(c == 20.0 * i && qlin::counters_read("zdscal").calls == 1 && qlin::counters_read("zscal").calls == 1);

    const float x[] = {1 << 24, 1}, ones[] = {1, 1};
    double wide = 0;
    qlin::dot(queue, 2, x, 1, ones, 1, &wide);
    CHECK(wide == (1 << 24) + 1);
    float totals[2];
    qlin::columnwise_total(queue, 1, 2, x, totals);
    CHECK(totals[0] == x[0] && totals[1] == x[1]);
    OK(sdot(queue.get(), 2, ones, 1, ones, 1, totals, nullptr));
    CHECK(totals[0] == 2);
}

int main() {
    solves<double>(qlin::queue());
    // Overloads are chosen alike on every device, and the CPU compiles no kernels.
    const qlin::queue cpu("cpu");
    everything<float>(cpu);
    everything<double>(cpu);
    everything<std::complex<float>>(cpu);
    everything<complex>(cpu);
    mixed_types(cpu);
    real_names(cpu);
}
