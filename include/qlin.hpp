// qlin for C++17: owning handles, exceptions, and overloads by scalar type. qlin.h has the shared rules.
// SPDX-License-Identifier: MIT OR Apache-2.0
// Generated from src/ffi and codegen/cpp; do not edit.
//
// An operation takes the arguments of its C function, and comes in up to three forms:
//   qlin::dot(queue, n, x, 1, y, 1, result);                    makes no event
//   event done = qlin::dot(queue, n, x, 1, y, 1, result, {a});  starts after a list of events, perhaps {}
//   double sum = qlin::dot(queue, n, x, 1, y, 1);               blocks, and returns `result`
// Any other function returns what C writes through pointers, as a tuple if there are several.

#ifndef QLIN_HPP
#define QLIN_HPP

#include <algorithm>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "qlin.h"

namespace qlin {

/// What a failed call throws. `what()` is as in "qlin_isamax: incx is 0, must be positive".
class error : public std::runtime_error {
public:
    error(qlin_status status, const std::string &message) : std::runtime_error(message), status_(status) {}

    qlin_status status() const noexcept { return status_; }

private:
    qlin_status status_;
};

/// Throws the error of a C function that this thread has just called.
inline void check(qlin_status status) {
    if (status != QLIN_OK) throw error(status, qlin_last_error());
}

namespace detail {

/// Never throws, so a status is dropped.
struct release {
    void operator()(qlin_queue *handle) const noexcept { qlin_queue_destroy(handle); }
    void operator()(qlin_event *handle) const noexcept { qlin_event_destroy(handle); }
    void operator()(void *memory) const noexcept { qlin_free(memory); }
};

} // namespace detail

/// An in-order, thread-safe queue. Its destructor waits, but cannot report a deferred error: `wait` first.
class queue {
public:
    /// On the device that QLIN_DEVICE names, or else the best one.
    queue() : queue("") {}

    /// On the first device that a selector such as "gpu:1,cpu" matches.
    explicit queue(const char *selector) {
        qlin_queue *handle = nullptr;
        check(qlin_queue_create(selector, &handle));
        handle_.reset(handle);
    }
    explicit queue(const std::string &selector) : queue(selector.c_str()) {}

    /// Takes ownership.
    explicit queue(qlin_queue *handle) noexcept : handle_(handle) {}

    /// Waits for the queue's work, and throws the oldest deferred error that nothing has reported.
    void wait() const { check(qlin_queue_wait(get())); }

    /// Another queue on this device, sharing its memory and compiled kernels.
    queue sibling() const {
        qlin_queue *handle = nullptr;
        check(qlin_queue_create_like(get(), &handle));
        return queue(handle);
    }

    /// Throws if there is no handle, because C would take NULL for the default device.
    qlin_queue *get() const {
        if (!handle_) throw error(QLIN_ERROR_INVALID_ARGUMENT, "qlin::queue: it is empty, as after a move");
        return handle_.get();
    }

    [[nodiscard]] qlin_queue *release() noexcept { return handle_.release(); }
    explicit operator bool() const noexcept { return handle_ != nullptr; }

private:
    std::unique_ptr<qlin_queue, detail::release> handle_;
};

/// A queue as an argument: a `queue`, a C handle or `default_queue`.
class queue_ref {
public:
    queue_ref(const queue &owner) : handle_(owner.get()) {}
    constexpr queue_ref(qlin_queue *handle) noexcept : handle_(handle) {}

    qlin_queue *get() const noexcept { return handle_; }

private:
    qlin_queue *handle_;
};

/// The default device. Its calls block, so there is nothing to wait for.
inline constexpr queue_ref default_queue{nullptr};

/// The end of one operation. It outlives its queue, and its destructor does not wait. An empty one has ended.
class event {
public:
    event() noexcept = default;

    /// Takes ownership.
    explicit event(qlin_event *handle) noexcept : handle_(handle) {}

    /// Waits for the operation, and throws its deferred error every time.
    void wait() const { check(qlin_event_wait(get())); }

    /// Never waits.
    bool has_ended() const {
        bool done = false;
        check(qlin_event_query(get(), &done));
        return done;
    }

    qlin_event *get() const noexcept { return handle_.get(); }
    [[nodiscard]] qlin_event *release() noexcept { return handle_.release(); }
    explicit operator bool() const noexcept { return handle_ != nullptr; }

private:
    std::unique_ptr<qlin_event, detail::release> handle_;
};

/// An event as an argument: an `event` or a C handle.
class event_ref {
public:
    event_ref(const event &owner) noexcept : handle_(owner.get()) {}
    event_ref(qlin_event *handle) noexcept : handle_(handle) {}

    qlin_event *get() const noexcept { return handle_; }

private:
    qlin_event *handle_;
};

/// The events that an operation starts after: `{}`, `{a, b}`, or a container of events. It owns none.
class event_list {
public:
    event_list() noexcept = default;
    event_list(std::initializer_list<event_ref> events) { append(events); }

    template <class Range, class = decltype(event_ref(*std::begin(std::declval<const Range &>())))>
    event_list(const Range &events) {
        append(events);
    }

    qlin_event *const *data() const noexcept { return handles_.data(); }
    size_t size() const noexcept { return handles_.size(); }

private:
    template <class Range> void append(const Range &events) {
        for (event_ref one : events) handles_.push_back(one.get());
    }

    std::vector<qlin_event *> handles_;
};

namespace detail {

/// A `qlin_deps` that asks for an event.
class deps {
public:
    explicit deps(const event_list &after) noexcept : deps_{after.data(), after.size(), &done_} {}
    deps(const deps &) = delete;
    deps &operator=(const deps &) = delete;

    const qlin_deps *get() noexcept { return &deps_; }
    event done() noexcept { return event(std::exchange(done_, nullptr)); }

private:
    qlin_event *done_ = nullptr;
    qlin_deps deps_;
};

} // namespace detail

/// Owns memory that `qlin_free` frees. Pending work keeps the memory alive.
template <class T> using allocation = std::unique_ptr<T, detail::release>;

namespace detail {

/// What device and pinned buffers share. Elements are not initialised.
template <class T> class storage {
    static_assert(std::is_trivially_copyable_v<T>, "a buffer's elements are copied as bytes");

public:
    using value_type = T;

    storage() noexcept = default;
    storage(storage &&other) noexcept : memory_(std::move(other.memory_)), size_(std::exchange(other.size_, 0)) {}
    storage &operator=(storage &&other) noexcept {
        memory_ = std::move(other.memory_);
        size_ = std::exchange(other.size_, 0);
        return *this;
    }

    T *data() noexcept { return static_cast<T *>(memory_.get()); }
    const T *data() const noexcept { return static_cast<const T *>(memory_.get()); }
    size_t size() const noexcept { return size_; }
    size_t size_bytes() const noexcept { return size_ * sizeof(T); }
    bool empty() const noexcept { return size_ == 0; }

protected:
    storage(queue_ref device, size_t size, bool is_pinned) : size_(size) {
        if (size > std::numeric_limits<size_t>::max() / sizeof(T)) {
            throw error(QLIN_ERROR_OUT_OF_MEMORY, "qlin::buffer: " + std::to_string(size) + " elements overflow");
        }
        void *memory = nullptr;
        check(is_pinned ? qlin_malloc_host(device.get(), size_bytes(), &memory)
                        : qlin_malloc_device(device.get(), size_bytes(), &memory));
        memory_.reset(memory);
    }

private:
    allocation<void> memory_;
    size_t size_ = 0;
};

} // namespace detail

/// Elements on a queue's device. `data() + 3` works, but the host must not dereference it.
template <class T> class buffer : public detail::storage<T> {
public:
    buffer() noexcept = default;
    buffer(queue_ref device, size_t size) : detail::storage<T>(device, size, false) {}
};

/// Elements in pinned host memory. Calls that use it may return early, so wait before touching it.
template <class T> class pinned_buffer : public detail::storage<T> {
public:
    pinned_buffer() noexcept = default;
    pinned_buffer(queue_ref device, size_t size) : detail::storage<T>(device, size, true) {}

    T &operator[](size_t index) noexcept { return this->data()[index]; }
    const T &operator[](size_t index) const noexcept { return this->data()[index]; }
    T *begin() noexcept { return this->data(); }
    T *end() noexcept { return this->data() + this->size(); }
    const T *begin() const noexcept { return this->data(); }
    const T *end() const noexcept { return this->data() + this->size(); }
};

/// An element type's dtype. What is no number is a record, `QLIN_BYTES`.
template <class T> constexpr qlin_dtype dtype_of() noexcept {
    static_assert(std::is_trivially_copyable_v<T>, "a tensor's elements are copied as bytes");
    using U = std::remove_cv_t<T>;
    if (std::is_same_v<U, bool>) return QLIN_BOOL;
    if (std::is_same_v<U, float>) return QLIN_F32;
    if (std::is_same_v<U, double>) return QLIN_F64;
    if (std::is_same_v<U, std::complex<float>>) return QLIN_COMPLEX_F32;
    if (std::is_same_v<U, std::complex<double>>) return QLIN_COMPLEX_F64;
    if (!std::is_integral_v<U>) return QLIN_BYTES;
    switch (sizeof(U)) {
    case 1: return std::is_signed_v<U> ? QLIN_I8 : QLIN_U8;
    case 2: return std::is_signed_v<U> ? QLIN_I16 : QLIN_U16;
    case 4: return std::is_signed_v<U> ? QLIN_I32 : QLIN_U32;
    case 8: return std::is_signed_v<U> ? QLIN_I64 : QLIN_U64;
    default: return QLIN_BYTES;
    }
}

namespace detail {

/// The elements of a contiguous container, with their constness.
template <class Container> using element_of = std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))>;

template <class T> using if_mutable = std::enable_if_t<!std::is_const_v<T>>;

class c_tensor;

} // namespace detail

/// A strided view that is only read. It keeps its own shape and strides, and does not own the elements.
class const_tensor {
public:
    /// No tensor, where C takes NULL.
    const_tensor() noexcept = default;

    /// Strides are in bytes; none means C-contiguous. An empty shape is one element.
    template <class T>
    const_tensor(const T *data, std::vector<int64_t> shape, std::vector<int64_t> strides = {})
        : const_tensor(data, dtype_of<T>(), sizeof(T), std::move(shape), std::move(strides)) {}

    /// One axis over a buffer, a `std::vector` or the like.
    template <class Container, class = detail::element_of<const Container>>
    const_tensor(const Container &all) : const_tensor(std::data(all), {static_cast<int64_t>(std::size(all))}) {}

    /// For halves, and for dtypes chosen at run time. `item_size` is read only for `QLIN_BYTES`.
    const_tensor(const void *data, qlin_dtype dtype, size_t item_size, std::vector<int64_t> shape,
                 std::vector<int64_t> strides = {})
        : is_present_(true), data_(data), dtype_(dtype), item_size_(item_size), shape_(std::move(shape)),
          strides_(std::move(strides)) {
        if (!strides_.empty() && strides_.size() != shape_.size()) {
            throw error(QLIN_ERROR_INVALID_ARGUMENT, "qlin::tensor: shape and strides differ in length");
        }
    }

    qlin_dtype dtype() const noexcept { return dtype_; }
    const std::vector<int64_t> &shape() const noexcept { return shape_; }

private:
    friend class detail::c_tensor;

    bool is_present_ = false;
    const void *data_ = nullptr;
    qlin_dtype dtype_ = QLIN_BYTES;
    size_t item_size_ = 0;
    std::vector<int64_t> shape_, strides_;
};

/// A view that may be written too.
class tensor : public const_tensor {
public:
    tensor() noexcept = default;

    template <class T, class = detail::if_mutable<T>>
    tensor(T *data, std::vector<int64_t> shape, std::vector<int64_t> strides = {})
        : const_tensor(data, std::move(shape), std::move(strides)) {}

    template <class Container, class = detail::if_mutable<detail::element_of<Container>>>
    tensor(Container &all) : const_tensor(all) {}

    tensor(void *data, qlin_dtype dtype, size_t item_size, std::vector<int64_t> shape,
           std::vector<int64_t> strides = {})
        : const_tensor(data, dtype, item_size, std::move(shape), std::move(strides)) {}
};

/// Among indices, a whole axis: NumPy's `:`.
inline const const_tensor whole;

using tensor_list = std::vector<const_tensor>;

struct all_axes_t {
    explicit all_axes_t() = default;
};
inline constexpr all_axes_t all_axes{};

/// The axes of a reduction: `{0, -1}`, a vector of them, or `all_axes`.
class axis_list {
public:
    axis_list(std::initializer_list<int32_t> axes) : axes_(axes) {}
    axis_list(std::vector<int32_t> axes) noexcept : axes_(std::move(axes)) {}
    axis_list(all_axes_t) noexcept : is_all_(true) {}

    const int32_t *data() const noexcept { return axes_.data(); }
    size_t size() const noexcept { return axes_.size(); }
    bool is_all() const noexcept { return is_all_; }

private:
    std::vector<int32_t> axes_;
    bool is_all_ = false;
};

namespace detail {

/// A list's length for C, which refuses one that is too long.
template <class List> int32_t count(const List &list) noexcept {
    return static_cast<int32_t>(std::min<size_t>(list.size(), std::numeric_limits<int32_t>::max()));
}
inline int32_t count(const axis_list &axes) noexcept { return axes.is_all() ? QLIN_ALL_AXES : count<>(axes); }

/// A view as C takes it, for the length of one call.
class c_tensor {
public:
    explicit c_tensor(const const_tensor &view) noexcept
        : is_present_(view.is_present_),
          tensor_{const_cast<void *>(view.data_),
                  view.dtype_,
                  count(view.shape_),
                  view.shape_.data(),
                  view.strides_.empty() ? nullptr : view.strides_.data(),
                  view.item_size_} {}

    const qlin_tensor *get() const noexcept { return is_present_ ? &tensor_ : nullptr; }

private:
    bool is_present_;
    qlin_tensor tensor_;
};

class c_tensors {
public:
    explicit c_tensors(const tensor_list &views) : tensors_(views.begin(), views.end()) {
        for (const c_tensor &one : tensors_) pointers_.push_back(one.get());
    }

    const qlin_tensor *const *get() const noexcept { return pointers_.data(); }

private:
    std::vector<c_tensor> tensors_;
    std::vector<const qlin_tensor *> pointers_;
};

} // namespace detail

/// The shape of `src[indices]`. It blocks, so it has no event. The data of `src` is not used.
inline std::vector<int64_t> index_shape(queue_ref queue, const const_tensor &src, const tensor_list &indices,
                                        const event_list &after = {}) {
    int32_t ndim = 0;
    int64_t shape[QLIN_MAX_NDIM];
    const qlin_deps deps{after.data(), after.size(), nullptr};
    check(qlin_index_shape(queue.get(), detail::c_tensor(src).get(), detail::c_tensors(indices).get(),
                           detail::count(indices), &ndim, shape, &deps));
    return std::vector<int64_t>(shape, shape + ndim);
}

/// Factors a symmetric or Hermitian positive definite matrix as L L^H or U^H U, in the triangle that `uplo`
/// names. The other is ignored and never written. `*info` is 0, or the order of the first leading minor
/// that is not positive; with `info` NULL, such a minor is `QLIN_ERROR_NUMERICAL`.
inline void potrf(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, float *a, int64_t lda,
        int64_t *info) {
    check(qlin_spotrf(queue.get(), layout, uplo, n, a, lda, info, nullptr));
}
inline event potrf(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, float *a, int64_t lda,
        int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_spotrf(queue.get(), layout, uplo, n, a, lda, info, deps.get()));
    return deps.done();
}

inline void potrf(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, double *a, int64_t lda,
        int64_t *info) {
    check(qlin_dpotrf(queue.get(), layout, uplo, n, a, lda, info, nullptr));
}
inline event potrf(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, double *a, int64_t lda,
        int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dpotrf(queue.get(), layout, uplo, n, a, lda, info, deps.get()));
    return deps.done();
}

inline void potrf(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, std::complex<float> *a,
        int64_t lda, int64_t *info) {
    check(qlin_cpotrf(queue.get(), layout, uplo, n, a, lda, info, nullptr));
}
inline event potrf(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, std::complex<float> *a,
        int64_t lda, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cpotrf(queue.get(), layout, uplo, n, a, lda, info, deps.get()));
    return deps.done();
}

inline void potrf(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, std::complex<double> *a,
        int64_t lda, int64_t *info) {
    check(qlin_zpotrf(queue.get(), layout, uplo, n, a, lda, info, nullptr));
}
inline event potrf(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zpotrf(queue.get(), layout, uplo, n, a, lda, info, deps.get()));
    return deps.done();
}

/// `qlin_spotrf` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
inline void potrf_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, float *a,
        int64_t lda, int64_t stride_a, int64_t *info, int64_t batch) {
    check(qlin_spotrf_batch(queue.get(), layout, uplo, n, a, lda, stride_a, info, batch, nullptr));
}
inline event potrf_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, float *a,
        int64_t lda, int64_t stride_a, int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_spotrf_batch(queue.get(), layout, uplo, n, a, lda, stride_a, info, batch, deps.get()));
    return deps.done();
}

inline void potrf_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, double *a,
        int64_t lda, int64_t stride_a, int64_t *info, int64_t batch) {
    check(qlin_dpotrf_batch(queue.get(), layout, uplo, n, a, lda, stride_a, info, batch, nullptr));
}
inline event potrf_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, double *a,
        int64_t lda, int64_t stride_a, int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dpotrf_batch(queue.get(), layout, uplo, n, a, lda, stride_a, info, batch, deps.get()));
    return deps.done();
}

inline void potrf_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n,
        std::complex<float> *a, int64_t lda, int64_t stride_a, int64_t *info, int64_t batch) {
    check(qlin_cpotrf_batch(queue.get(), layout, uplo, n, a, lda, stride_a, info, batch, nullptr));
}
inline event potrf_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n,
        std::complex<float> *a, int64_t lda, int64_t stride_a, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_cpotrf_batch(queue.get(), layout, uplo, n, a, lda, stride_a, info, batch, deps.get()));
    return deps.done();
}

inline void potrf_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t stride_a, int64_t *info, int64_t batch) {
    check(qlin_zpotrf_batch(queue.get(), layout, uplo, n, a, lda, stride_a, info, batch, nullptr));
}
inline event potrf_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t stride_a, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zpotrf_batch(queue.get(), layout, uplo, n, a, lda, stride_a, info, batch, deps.get()));
    return deps.done();
}

/// Solves A X = B from `qlin_spotrf`'s factor, leaving X in `b`.
inline void potrs(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const float *a, int64_t lda, float *b, int64_t ldb) {
    check(qlin_spotrs(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, nullptr));
}
inline event potrs(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const float *a, int64_t lda, float *b, int64_t ldb, const event_list &after) {
    detail::deps deps(after);
    check(qlin_spotrs(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, deps.get()));
    return deps.done();
}

inline void potrs(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const double *a, int64_t lda, double *b, int64_t ldb) {
    check(qlin_dpotrs(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, nullptr));
}
inline event potrs(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const double *a, int64_t lda, double *b, int64_t ldb, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dpotrs(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, deps.get()));
    return deps.done();
}

inline void potrs(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const std::complex<float> *a, int64_t lda, std::complex<float> *b, int64_t ldb) {
    check(qlin_cpotrs(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, nullptr));
}
inline event potrs(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const std::complex<float> *a, int64_t lda, std::complex<float> *b, int64_t ldb,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_cpotrs(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, deps.get()));
    return deps.done();
}

inline void potrs(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const std::complex<double> *a, int64_t lda, std::complex<double> *b, int64_t ldb) {
    check(qlin_zpotrs(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, nullptr));
}
inline event potrs(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const std::complex<double> *a, int64_t lda, std::complex<double> *b, int64_t ldb,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zpotrs(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, deps.get()));
    return deps.done();
}

/// `qlin_spotrs` on each of `batch` matrices. Strides count elements; an input's may be 0.
inline void potrs_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const float *a, int64_t lda, int64_t stride_a, float *b, int64_t ldb, int64_t stride_b,
        int64_t batch) {
    check(qlin_spotrs_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, batch,
            nullptr));
}
inline event potrs_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const float *a, int64_t lda, int64_t stride_a, float *b, int64_t ldb, int64_t stride_b,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_spotrs_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, batch,
            deps.get()));
    return deps.done();
}

inline void potrs_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const double *a, int64_t lda, int64_t stride_a, double *b, int64_t ldb, int64_t stride_b,
        int64_t batch) {
    check(qlin_dpotrs_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, batch,
            nullptr));
}
inline event potrs_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const double *a, int64_t lda, int64_t stride_a, double *b, int64_t ldb, int64_t stride_b,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dpotrs_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, batch,
            deps.get()));
    return deps.done();
}

inline void potrs_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const std::complex<float> *a, int64_t lda, int64_t stride_a, std::complex<float> *b, int64_t ldb,
        int64_t stride_b, int64_t batch) {
    check(qlin_cpotrs_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, batch,
            nullptr));
}
inline event potrs_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const std::complex<float> *a, int64_t lda, int64_t stride_a, std::complex<float> *b, int64_t ldb,
        int64_t stride_b, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cpotrs_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, batch,
            deps.get()));
    return deps.done();
}

inline void potrs_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const std::complex<double> *a, int64_t lda, int64_t stride_a, std::complex<double> *b,
        int64_t ldb, int64_t stride_b, int64_t batch) {
    check(qlin_zpotrs_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, batch,
            nullptr));
}
inline event potrs_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        const std::complex<double> *a, int64_t lda, int64_t stride_a, std::complex<double> *b,
        int64_t ldb, int64_t stride_b, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zpotrs_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, batch,
            deps.get()));
    return deps.done();
}

/// Solves A X = B: `qlin_spotrf`, then `qlin_spotrs`. The factor replaces A's triangle, and X replaces
/// `b`; it is NaN if A is not positive definite.
inline void posv(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs, float *a,
        int64_t lda, float *b, int64_t ldb, int64_t *info) {
    check(qlin_sposv(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, info, nullptr));
}
inline event posv(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs, float *a,
        int64_t lda, float *b, int64_t ldb, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sposv(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, info, deps.get()));
    return deps.done();
}

inline void posv(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs, double *a,
        int64_t lda, double *b, int64_t ldb, int64_t *info) {
    check(qlin_dposv(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, info, nullptr));
}
inline event posv(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs, double *a,
        int64_t lda, double *b, int64_t ldb, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dposv(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, info, deps.get()));
    return deps.done();
}

inline void posv(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        std::complex<float> *a, int64_t lda, std::complex<float> *b, int64_t ldb, int64_t *info) {
    check(qlin_cposv(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, info, nullptr));
}
inline event posv(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        std::complex<float> *a, int64_t lda, std::complex<float> *b, int64_t ldb, int64_t *info,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_cposv(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, info, deps.get()));
    return deps.done();
}

inline void posv(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        std::complex<double> *a, int64_t lda, std::complex<double> *b, int64_t ldb, int64_t *info) {
    check(qlin_zposv(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, info, nullptr));
}
inline event posv(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        std::complex<double> *a, int64_t lda, std::complex<double> *b, int64_t ldb, int64_t *info,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zposv(queue.get(), layout, uplo, n, nrhs, a, lda, b, ldb, info, deps.get()));
    return deps.done();
}

/// `qlin_sposv` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
inline void posv_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        float *a, int64_t lda, int64_t stride_a, float *b, int64_t ldb, int64_t stride_b, int64_t *info,
        int64_t batch) {
    check(qlin_sposv_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, info,
            batch, nullptr));
}
inline event posv_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        float *a, int64_t lda, int64_t stride_a, float *b, int64_t ldb, int64_t stride_b, int64_t *info,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sposv_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, info,
            batch, deps.get()));
    return deps.done();
}

inline void posv_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        double *a, int64_t lda, int64_t stride_a, double *b, int64_t ldb, int64_t stride_b, int64_t *info,
        int64_t batch) {
    check(qlin_dposv_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, info,
            batch, nullptr));
}
inline event posv_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        double *a, int64_t lda, int64_t stride_a, double *b, int64_t ldb, int64_t stride_b, int64_t *info,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dposv_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, info,
            batch, deps.get()));
    return deps.done();
}

inline void posv_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        std::complex<float> *a, int64_t lda, int64_t stride_a, std::complex<float> *b, int64_t ldb,
        int64_t stride_b, int64_t *info, int64_t batch) {
    check(qlin_cposv_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, info,
            batch, nullptr));
}
inline event posv_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        std::complex<float> *a, int64_t lda, int64_t stride_a, std::complex<float> *b, int64_t ldb,
        int64_t stride_b, int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cposv_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, info,
            batch, deps.get()));
    return deps.done();
}

inline void posv_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        std::complex<double> *a, int64_t lda, int64_t stride_a, std::complex<double> *b, int64_t ldb,
        int64_t stride_b, int64_t *info, int64_t batch) {
    check(qlin_zposv_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, info,
            batch, nullptr));
}
inline event posv_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, int64_t n, int64_t nrhs,
        std::complex<double> *a, int64_t lda, int64_t stride_a, std::complex<double> *b, int64_t ldb,
        int64_t stride_b, int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zposv_batch(queue.get(), layout, uplo, n, nrhs, a, lda, stride_a, b, ldb, stride_b, info,
            batch, deps.get()));
    return deps.done();
}

/// The number of devices: at least 1, for the native CPU. This loads OpenCL, if it is installed.
inline int64_t device_count() {
    int64_t count{};
    check(qlin_device_count(&count));
    return count;
}

/// Describes a device; `index` counts from 0. The order is the same in every process: GPUs, strongest
/// first and then by bus address; the native CPU; the rest.
inline qlin_device_info device_get_info(int64_t index) {
    qlin_device_info info{};
    check(qlin_device_get_info(index, &info));
    return info;
}

/// Describes a queue's device; with a NULL queue, the default device.
inline qlin_device_info queue_get_device_info(queue_ref queue) {
    qlin_device_info info{};
    check(qlin_queue_get_device_info(queue.get(), &info));
    return info;
}

/// Why no GPU was found, and what to do about it; NULL if there is one. The text lasts as long as
/// the process.
inline const char *why_no_gpu() {
    const char *reason{};
    check(qlin_why_no_gpu(&reason));
    return reason;
}

/// Turns on the instruments that `flags` names, for the whole process, and the others off. `flags`
/// is 0 or some `QLIN_INSTRUMENT_` flags.
inline void instrument(uint32_t flags) {
    check(qlin_instrument(flags));
}

/// The name of an operation, such as "qlin_sdot", counting from 0; NULL beyond the last.
inline const char *operation_name(int64_t index) {
    return qlin_operation_name(index);
}

/// The totals of one operation's successful calls since the last reset, on all threads and queues.
/// `routine` is a name such as "sdot" or "qlin_sdot", or NULL for the sum of all.
inline qlin_counters counters_read(const char *routine) {
    qlin_counters counters{};
    check(qlin_counters_read(routine, &counters));
    return counters;
}

/// Sets every counter to zero.
inline void counters_reset() {
    check(qlin_counters_reset());
}

/// Waits for an operation, and tells when its device started and ended it, in nanoseconds of
/// `CLOCK_MONOTONIC`. Its queue must have been created with `QLIN_INSTRUMENT_TIMES` on.
inline std::tuple<int64_t, int64_t> event_times(event_ref event) {
    int64_t start_ns{};
    int64_t end_ns{};
    check(qlin_event_times(event.get(), &start_ns, &end_ns));
    return {start_ns, end_ns};
}

/// The version of the loaded library, as "major.minor.patch". `QLIN_VERSION` is the header's.
inline const char *version() {
    return qlin_version();
}

/// A few words for a status. Never NULL.
inline const char *status_string(qlin_status status) {
    return qlin_status_string(status);
}

/// Factors an m by n matrix as P L U in place. `ipiv` receives min(m, n) row swaps, 1-based. `*info`
/// is 0, or the 1-based position of the first zero on U's diagonal; with `info` NULL, such a zero
/// is `QLIN_ERROR_NUMERICAL`.
inline void getrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, float *a, int64_t lda,
        int64_t *ipiv, int64_t *info) {
    check(qlin_sgetrf(queue.get(), layout, m, n, a, lda, ipiv, info, nullptr));
}
inline event getrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, float *a, int64_t lda,
        int64_t *ipiv, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgetrf(queue.get(), layout, m, n, a, lda, ipiv, info, deps.get()));
    return deps.done();
}

inline void getrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, double *a, int64_t lda,
        int64_t *ipiv, int64_t *info) {
    check(qlin_dgetrf(queue.get(), layout, m, n, a, lda, ipiv, info, nullptr));
}
inline event getrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, double *a, int64_t lda,
        int64_t *ipiv, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgetrf(queue.get(), layout, m, n, a, lda, ipiv, info, deps.get()));
    return deps.done();
}

inline void getrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<float> *a,
        int64_t lda, int64_t *ipiv, int64_t *info) {
    check(qlin_cgetrf(queue.get(), layout, m, n, a, lda, ipiv, info, nullptr));
}
inline event getrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<float> *a,
        int64_t lda, int64_t *ipiv, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgetrf(queue.get(), layout, m, n, a, lda, ipiv, info, deps.get()));
    return deps.done();
}

inline void getrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<double> *a,
        int64_t lda, int64_t *ipiv, int64_t *info) {
    check(qlin_zgetrf(queue.get(), layout, m, n, a, lda, ipiv, info, nullptr));
}
inline event getrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<double> *a,
        int64_t lda, int64_t *ipiv, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgetrf(queue.get(), layout, m, n, a, lda, ipiv, info, deps.get()));
    return deps.done();
}

/// `qlin_sgetrf` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
inline void getrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, float *a, int64_t lda,
        int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv, int64_t *info, int64_t batch) {
    check(qlin_sgetrf_batch(queue.get(), layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            nullptr));
}
inline event getrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, float *a, int64_t lda,
        int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgetrf_batch(queue.get(), layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            deps.get()));
    return deps.done();
}

inline void getrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, double *a, int64_t lda,
        int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv, int64_t *info, int64_t batch) {
    check(qlin_dgetrf_batch(queue.get(), layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            nullptr));
}
inline event getrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, double *a,
        int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgetrf_batch(queue.get(), layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            deps.get()));
    return deps.done();
}

inline void getrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<float> *a,
        int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv, int64_t *info, int64_t batch) {
    check(qlin_cgetrf_batch(queue.get(), layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            nullptr));
}
inline event getrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n,
        std::complex<float> *a, int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv,
        int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgetrf_batch(queue.get(), layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            deps.get()));
    return deps.done();
}

inline void getrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv,
        int64_t *info, int64_t batch) {
    check(qlin_zgetrf_batch(queue.get(), layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            nullptr));
}
inline event getrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv,
        int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgetrf_batch(queue.get(), layout, m, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            deps.get()));
    return deps.done();
}

/// Solves op(A) X = B from `qlin_sgetrf`'s factors, leaving X in `b`. A pivot outside 1 to n is
/// `QLIN_ERROR_INDEX_OUT_OF_RANGE`, and that matrix's `b` is untouched.
inline void getrs(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n, int64_t nrhs,
        const float *a, int64_t lda, const int64_t *ipiv, float *b, int64_t ldb) {
    check(qlin_sgetrs(queue.get(), layout, trans, n, nrhs, a, lda, ipiv, b, ldb, nullptr));
}
inline event getrs(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n, int64_t nrhs,
        const float *a, int64_t lda, const int64_t *ipiv, float *b, int64_t ldb, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgetrs(queue.get(), layout, trans, n, nrhs, a, lda, ipiv, b, ldb, deps.get()));
    return deps.done();
}

inline void getrs(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n, int64_t nrhs,
        const double *a, int64_t lda, const int64_t *ipiv, double *b, int64_t ldb) {
    check(qlin_dgetrs(queue.get(), layout, trans, n, nrhs, a, lda, ipiv, b, ldb, nullptr));
}
inline event getrs(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n, int64_t nrhs,
        const double *a, int64_t lda, const int64_t *ipiv, double *b, int64_t ldb,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgetrs(queue.get(), layout, trans, n, nrhs, a, lda, ipiv, b, ldb, deps.get()));
    return deps.done();
}

inline void getrs(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n, int64_t nrhs,
        const std::complex<float> *a, int64_t lda, const int64_t *ipiv, std::complex<float> *b,
        int64_t ldb) {
    check(qlin_cgetrs(queue.get(), layout, trans, n, nrhs, a, lda, ipiv, b, ldb, nullptr));
}
inline event getrs(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n, int64_t nrhs,
        const std::complex<float> *a, int64_t lda, const int64_t *ipiv, std::complex<float> *b,
        int64_t ldb, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgetrs(queue.get(), layout, trans, n, nrhs, a, lda, ipiv, b, ldb, deps.get()));
    return deps.done();
}

inline void getrs(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n, int64_t nrhs,
        const std::complex<double> *a, int64_t lda, const int64_t *ipiv, std::complex<double> *b,
        int64_t ldb) {
    check(qlin_zgetrs(queue.get(), layout, trans, n, nrhs, a, lda, ipiv, b, ldb, nullptr));
}
inline event getrs(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n, int64_t nrhs,
        const std::complex<double> *a, int64_t lda, const int64_t *ipiv, std::complex<double> *b,
        int64_t ldb, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgetrs(queue.get(), layout, trans, n, nrhs, a, lda, ipiv, b, ldb, deps.get()));
    return deps.done();
}

/// `qlin_sgetrs` on each of `batch` matrices. Strides count elements; an input's may be 0.
inline void getrs_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n,
        int64_t nrhs, const float *a, int64_t lda, int64_t stride_a, const int64_t *ipiv,
        int64_t stride_ipiv, float *b, int64_t ldb, int64_t stride_b, int64_t batch) {
    check(qlin_sgetrs_batch(queue.get(), layout, trans, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b,
            ldb, stride_b, batch, nullptr));
}
inline event getrs_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n,
        int64_t nrhs, const float *a, int64_t lda, int64_t stride_a, const int64_t *ipiv,
        int64_t stride_ipiv, float *b, int64_t ldb, int64_t stride_b, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgetrs_batch(queue.get(), layout, trans, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b,
            ldb, stride_b, batch, deps.get()));
    return deps.done();
}

inline void getrs_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n,
        int64_t nrhs, const double *a, int64_t lda, int64_t stride_a, const int64_t *ipiv,
        int64_t stride_ipiv, double *b, int64_t ldb, int64_t stride_b, int64_t batch) {
    check(qlin_dgetrs_batch(queue.get(), layout, trans, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b,
            ldb, stride_b, batch, nullptr));
}
inline event getrs_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n,
        int64_t nrhs, const double *a, int64_t lda, int64_t stride_a, const int64_t *ipiv,
        int64_t stride_ipiv, double *b, int64_t ldb, int64_t stride_b, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgetrs_batch(queue.get(), layout, trans, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b,
            ldb, stride_b, batch, deps.get()));
    return deps.done();
}

inline void getrs_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n,
        int64_t nrhs, const std::complex<float> *a, int64_t lda, int64_t stride_a, const int64_t *ipiv,
        int64_t stride_ipiv, std::complex<float> *b, int64_t ldb, int64_t stride_b, int64_t batch) {
    check(qlin_cgetrs_batch(queue.get(), layout, trans, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b,
            ldb, stride_b, batch, nullptr));
}
inline event getrs_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n,
        int64_t nrhs, const std::complex<float> *a, int64_t lda, int64_t stride_a, const int64_t *ipiv,
        int64_t stride_ipiv, std::complex<float> *b, int64_t ldb, int64_t stride_b, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgetrs_batch(queue.get(), layout, trans, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b,
            ldb, stride_b, batch, deps.get()));
    return deps.done();
}

inline void getrs_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n,
        int64_t nrhs, const std::complex<double> *a, int64_t lda, int64_t stride_a, const int64_t *ipiv,
        int64_t stride_ipiv, std::complex<double> *b, int64_t ldb, int64_t stride_b, int64_t batch) {
    check(qlin_zgetrs_batch(queue.get(), layout, trans, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b,
            ldb, stride_b, batch, nullptr));
}
inline event getrs_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t n,
        int64_t nrhs, const std::complex<double> *a, int64_t lda, int64_t stride_a, const int64_t *ipiv,
        int64_t stride_ipiv, std::complex<double> *b, int64_t ldb, int64_t stride_b, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgetrs_batch(queue.get(), layout, trans, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b,
            ldb, stride_b, batch, deps.get()));
    return deps.done();
}

/// Solves A X = B: `qlin_sgetrf`, then `qlin_sgetrs`. The factors replace `a`, and X replaces `b`; it is
/// NaN if A is singular. `ipiv` may be NULL.
inline void gesv(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, float *a, int64_t lda,
        int64_t *ipiv, float *b, int64_t ldb, int64_t *info) {
    check(qlin_sgesv(queue.get(), layout, n, nrhs, a, lda, ipiv, b, ldb, info, nullptr));
}
inline event gesv(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, float *a, int64_t lda,
        int64_t *ipiv, float *b, int64_t ldb, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgesv(queue.get(), layout, n, nrhs, a, lda, ipiv, b, ldb, info, deps.get()));
    return deps.done();
}

inline void gesv(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, double *a, int64_t lda,
        int64_t *ipiv, double *b, int64_t ldb, int64_t *info) {
    check(qlin_dgesv(queue.get(), layout, n, nrhs, a, lda, ipiv, b, ldb, info, nullptr));
}
inline event gesv(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, double *a, int64_t lda,
        int64_t *ipiv, double *b, int64_t ldb, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgesv(queue.get(), layout, n, nrhs, a, lda, ipiv, b, ldb, info, deps.get()));
    return deps.done();
}

inline void gesv(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, std::complex<float> *a,
        int64_t lda, int64_t *ipiv, std::complex<float> *b, int64_t ldb, int64_t *info) {
    check(qlin_cgesv(queue.get(), layout, n, nrhs, a, lda, ipiv, b, ldb, info, nullptr));
}
inline event gesv(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, std::complex<float> *a,
        int64_t lda, int64_t *ipiv, std::complex<float> *b, int64_t ldb, int64_t *info,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgesv(queue.get(), layout, n, nrhs, a, lda, ipiv, b, ldb, info, deps.get()));
    return deps.done();
}

inline void gesv(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, std::complex<double> *a,
        int64_t lda, int64_t *ipiv, std::complex<double> *b, int64_t ldb, int64_t *info) {
    check(qlin_zgesv(queue.get(), layout, n, nrhs, a, lda, ipiv, b, ldb, info, nullptr));
}
inline event gesv(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, std::complex<double> *a,
        int64_t lda, int64_t *ipiv, std::complex<double> *b, int64_t ldb, int64_t *info,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgesv(queue.get(), layout, n, nrhs, a, lda, ipiv, b, ldb, info, deps.get()));
    return deps.done();
}

/// `qlin_sgesv` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
inline void gesv_batch(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, float *a,
        int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv, float *b, int64_t ldb,
        int64_t stride_b, int64_t *info, int64_t batch) {
    check(qlin_sgesv_batch(queue.get(), layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, ldb,
            stride_b, info, batch, nullptr));
}
inline event gesv_batch(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, float *a,
        int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv, float *b, int64_t ldb,
        int64_t stride_b, int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgesv_batch(queue.get(), layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, ldb,
            stride_b, info, batch, deps.get()));
    return deps.done();
}

inline void gesv_batch(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, double *a,
        int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv, double *b, int64_t ldb,
        int64_t stride_b, int64_t *info, int64_t batch) {
    check(qlin_dgesv_batch(queue.get(), layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, ldb,
            stride_b, info, batch, nullptr));
}
inline event gesv_batch(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs, double *a,
        int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv, double *b, int64_t ldb,
        int64_t stride_b, int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgesv_batch(queue.get(), layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, ldb,
            stride_b, info, batch, deps.get()));
    return deps.done();
}

inline void gesv_batch(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs,
        std::complex<float> *a, int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv,
        std::complex<float> *b, int64_t ldb, int64_t stride_b, int64_t *info, int64_t batch) {
    check(qlin_cgesv_batch(queue.get(), layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, ldb,
            stride_b, info, batch, nullptr));
}
inline event gesv_batch(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs,
        std::complex<float> *a, int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv,
        std::complex<float> *b, int64_t ldb, int64_t stride_b, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgesv_batch(queue.get(), layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, ldb,
            stride_b, info, batch, deps.get()));
    return deps.done();
}

inline void gesv_batch(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs,
        std::complex<double> *a, int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv,
        std::complex<double> *b, int64_t ldb, int64_t stride_b, int64_t *info, int64_t batch) {
    check(qlin_zgesv_batch(queue.get(), layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, ldb,
            stride_b, info, batch, nullptr));
}
inline event gesv_batch(queue_ref queue, qlin_layout layout, int64_t n, int64_t nrhs,
        std::complex<double> *a, int64_t lda, int64_t stride_a, int64_t *ipiv, int64_t stride_ipiv,
        std::complex<double> *b, int64_t ldb, int64_t stride_b, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgesv_batch(queue.get(), layout, n, nrhs, a, lda, stride_a, ipiv, stride_ipiv, b, ldb,
            stride_b, info, batch, deps.get()));
    return deps.done();
}

/// Replaces `qlin_sgetrf`'s factors by the inverse. `*info` is as there, and a singular matrix's inverse is
/// NaN. A pivot outside 1 to n is `QLIN_ERROR_INDEX_OUT_OF_RANGE`: that matrix is untouched, and its `info`
/// is -1.
inline void getri(queue_ref queue, qlin_layout layout, int64_t n, float *a, int64_t lda,
        const int64_t *ipiv, int64_t *info) {
    check(qlin_sgetri(queue.get(), layout, n, a, lda, ipiv, info, nullptr));
}
inline event getri(queue_ref queue, qlin_layout layout, int64_t n, float *a, int64_t lda,
        const int64_t *ipiv, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgetri(queue.get(), layout, n, a, lda, ipiv, info, deps.get()));
    return deps.done();
}

inline void getri(queue_ref queue, qlin_layout layout, int64_t n, double *a, int64_t lda,
        const int64_t *ipiv, int64_t *info) {
    check(qlin_dgetri(queue.get(), layout, n, a, lda, ipiv, info, nullptr));
}
inline event getri(queue_ref queue, qlin_layout layout, int64_t n, double *a, int64_t lda,
        const int64_t *ipiv, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgetri(queue.get(), layout, n, a, lda, ipiv, info, deps.get()));
    return deps.done();
}

inline void getri(queue_ref queue, qlin_layout layout, int64_t n, std::complex<float> *a, int64_t lda,
        const int64_t *ipiv, int64_t *info) {
    check(qlin_cgetri(queue.get(), layout, n, a, lda, ipiv, info, nullptr));
}
inline event getri(queue_ref queue, qlin_layout layout, int64_t n, std::complex<float> *a, int64_t lda,
        const int64_t *ipiv, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgetri(queue.get(), layout, n, a, lda, ipiv, info, deps.get()));
    return deps.done();
}

inline void getri(queue_ref queue, qlin_layout layout, int64_t n, std::complex<double> *a, int64_t lda,
        const int64_t *ipiv, int64_t *info) {
    check(qlin_zgetri(queue.get(), layout, n, a, lda, ipiv, info, nullptr));
}
inline event getri(queue_ref queue, qlin_layout layout, int64_t n, std::complex<double> *a, int64_t lda,
        const int64_t *ipiv, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgetri(queue.get(), layout, n, a, lda, ipiv, info, deps.get()));
    return deps.done();
}

/// `qlin_sgetri` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
inline void getri_batch(queue_ref queue, qlin_layout layout, int64_t n, float *a, int64_t lda,
        int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, int64_t *info, int64_t batch) {
    check(qlin_sgetri_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            nullptr));
}
inline event getri_batch(queue_ref queue, qlin_layout layout, int64_t n, float *a, int64_t lda,
        int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgetri_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            deps.get()));
    return deps.done();
}

inline void getri_batch(queue_ref queue, qlin_layout layout, int64_t n, double *a, int64_t lda,
        int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, int64_t *info, int64_t batch) {
    check(qlin_dgetri_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            nullptr));
}
inline event getri_batch(queue_ref queue, qlin_layout layout, int64_t n, double *a, int64_t lda,
        int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgetri_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            deps.get()));
    return deps.done();
}

inline void getri_batch(queue_ref queue, qlin_layout layout, int64_t n, std::complex<float> *a,
        int64_t lda, int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, int64_t *info,
        int64_t batch) {
    check(qlin_cgetri_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            nullptr));
}
inline event getri_batch(queue_ref queue, qlin_layout layout, int64_t n, std::complex<float> *a,
        int64_t lda, int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, int64_t *info,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgetri_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            deps.get()));
    return deps.done();
}

inline void getri_batch(queue_ref queue, qlin_layout layout, int64_t n, std::complex<double> *a,
        int64_t lda, int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, int64_t *info,
        int64_t batch) {
    check(qlin_zgetri_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            nullptr));
}
inline event getri_batch(queue_ref queue, qlin_layout layout, int64_t n, std::complex<double> *a,
        int64_t lda, int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, int64_t *info,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgetri_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, info, batch,
            deps.get()));
    return deps.done();
}

/// The determinant from `qlin_sgetrf`'s factors, as sign * exp(log_abs). The sign has magnitude 1; a
/// singular matrix gives 0 and -Inf. A pivot outside 1 to n is `QLIN_ERROR_INDEX_OUT_OF_RANGE`,
/// and gives NaN.
inline void gedet(queue_ref queue, qlin_layout layout, int64_t n, const float *a, int64_t lda,
        const int64_t *ipiv, float *sign, float *log_abs) {
    check(qlin_sgedet(queue.get(), layout, n, a, lda, ipiv, sign, log_abs, nullptr));
}
inline event gedet(queue_ref queue, qlin_layout layout, int64_t n, const float *a, int64_t lda,
        const int64_t *ipiv, float *sign, float *log_abs, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgedet(queue.get(), layout, n, a, lda, ipiv, sign, log_abs, deps.get()));
    return deps.done();
}

inline void gedet(queue_ref queue, qlin_layout layout, int64_t n, const double *a, int64_t lda,
        const int64_t *ipiv, double *sign, double *log_abs) {
    check(qlin_dgedet(queue.get(), layout, n, a, lda, ipiv, sign, log_abs, nullptr));
}
inline event gedet(queue_ref queue, qlin_layout layout, int64_t n, const double *a, int64_t lda,
        const int64_t *ipiv, double *sign, double *log_abs, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgedet(queue.get(), layout, n, a, lda, ipiv, sign, log_abs, deps.get()));
    return deps.done();
}

inline void gedet(queue_ref queue, qlin_layout layout, int64_t n, const std::complex<float> *a,
        int64_t lda, const int64_t *ipiv, std::complex<float> *sign, float *log_abs) {
    check(qlin_cgedet(queue.get(), layout, n, a, lda, ipiv, sign, log_abs, nullptr));
}
inline event gedet(queue_ref queue, qlin_layout layout, int64_t n, const std::complex<float> *a,
        int64_t lda, const int64_t *ipiv, std::complex<float> *sign, float *log_abs,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgedet(queue.get(), layout, n, a, lda, ipiv, sign, log_abs, deps.get()));
    return deps.done();
}

inline void gedet(queue_ref queue, qlin_layout layout, int64_t n, const std::complex<double> *a,
        int64_t lda, const int64_t *ipiv, std::complex<double> *sign, double *log_abs) {
    check(qlin_zgedet(queue.get(), layout, n, a, lda, ipiv, sign, log_abs, nullptr));
}
inline event gedet(queue_ref queue, qlin_layout layout, int64_t n, const std::complex<double> *a,
        int64_t lda, const int64_t *ipiv, std::complex<double> *sign, double *log_abs,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgedet(queue.get(), layout, n, a, lda, ipiv, sign, log_abs, deps.get()));
    return deps.done();
}

/// `qlin_sgedet` on each of `batch` matrices. Strides count elements; `sign` and `log_abs` have
/// `batch` entries.
inline void gedet_batch(queue_ref queue, qlin_layout layout, int64_t n, const float *a, int64_t lda,
        int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, float *sign, float *log_abs,
        int64_t batch) {
    check(qlin_sgedet_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, log_abs,
            batch, nullptr));
}
inline event gedet_batch(queue_ref queue, qlin_layout layout, int64_t n, const float *a, int64_t lda,
        int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, float *sign, float *log_abs,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgedet_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, log_abs,
            batch, deps.get()));
    return deps.done();
}

inline void gedet_batch(queue_ref queue, qlin_layout layout, int64_t n, const double *a, int64_t lda,
        int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, double *sign, double *log_abs,
        int64_t batch) {
    check(qlin_dgedet_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, log_abs,
            batch, nullptr));
}
inline event gedet_batch(queue_ref queue, qlin_layout layout, int64_t n, const double *a, int64_t lda,
        int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv, double *sign, double *log_abs,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgedet_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, log_abs,
            batch, deps.get()));
    return deps.done();
}

inline void gedet_batch(queue_ref queue, qlin_layout layout, int64_t n, const std::complex<float> *a,
        int64_t lda, int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv,
        std::complex<float> *sign, float *log_abs, int64_t batch) {
    check(qlin_cgedet_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, log_abs,
            batch, nullptr));
}
inline event gedet_batch(queue_ref queue, qlin_layout layout, int64_t n, const std::complex<float> *a,
        int64_t lda, int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv,
        std::complex<float> *sign, float *log_abs, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgedet_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, log_abs,
            batch, deps.get()));
    return deps.done();
}

inline void gedet_batch(queue_ref queue, qlin_layout layout, int64_t n, const std::complex<double> *a,
        int64_t lda, int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv,
        std::complex<double> *sign, double *log_abs, int64_t batch) {
    check(qlin_zgedet_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, log_abs,
            batch, nullptr));
}
inline event gedet_batch(queue_ref queue, qlin_layout layout, int64_t n, const std::complex<double> *a,
        int64_t lda, int64_t stride_a, const int64_t *ipiv, int64_t stride_ipiv,
        std::complex<double> *sign, double *log_abs, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgedet_batch(queue.get(), layout, n, a, lda, stride_a, ipiv, stride_ipiv, sign, log_abs,
            batch, deps.get()));
    return deps.done();
}

/// y = alpha op(A) x + beta y, where A is `m` by `n`. With beta = 0, y is not read; with alpha = 0, A
/// and x are not. An empty x still scales y. Increments are as in `qlin_saxpy`.
inline void gemv(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        float alpha, const float *a, int64_t lda, const float *x, int64_t incx, float beta, float *y,
        int64_t incy) {
    check(qlin_sgemv(queue.get(), layout, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, nullptr));
}
inline event gemv(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        float alpha, const float *a, int64_t lda, const float *x, int64_t incx, float beta, float *y,
        int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgemv(queue.get(), layout, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, deps.get()));
    return deps.done();
}

inline void gemv(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        double alpha, const double *a, int64_t lda, const double *x, int64_t incx, double beta, double *y,
        int64_t incy) {
    check(qlin_dgemv(queue.get(), layout, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, nullptr));
}
inline event gemv(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        double alpha, const double *a, int64_t lda, const double *x, int64_t incx, double beta, double *y,
        int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgemv(queue.get(), layout, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, deps.get()));
    return deps.done();
}

inline void gemv(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        std::complex<float> alpha, const std::complex<float> *a, int64_t lda,
        const std::complex<float> *x, int64_t incx, std::complex<float> beta, std::complex<float> *y,
        int64_t incy) {
    check(qlin_cgemv(queue.get(), layout, trans, m, n, &alpha, a, lda, x, incx, &beta, y, incy, nullptr));
}
inline event gemv(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        std::complex<float> alpha, const std::complex<float> *a, int64_t lda,
        const std::complex<float> *x, int64_t incx, std::complex<float> beta, std::complex<float> *y,
        int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgemv(queue.get(), layout, trans, m, n, &alpha, a, lda, x, incx, &beta, y, incy,
            deps.get()));
    return deps.done();
}

inline void gemv(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        std::complex<double> alpha, const std::complex<double> *a, int64_t lda,
        const std::complex<double> *x, int64_t incx, std::complex<double> beta, std::complex<double> *y,
        int64_t incy) {
    check(qlin_zgemv(queue.get(), layout, trans, m, n, &alpha, a, lda, x, incx, &beta, y, incy, nullptr));
}
inline event gemv(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        std::complex<double> alpha, const std::complex<double> *a, int64_t lda,
        const std::complex<double> *x, int64_t incx, std::complex<double> beta, std::complex<double> *y,
        int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgemv(queue.get(), layout, trans, m, n, &alpha, a, lda, x, incx, &beta, y, incy,
            deps.get()));
    return deps.done();
}

/// `qlin_sgemv` on each of `batch` matrices. Strides count elements; an input's may be 0.
inline void gemv_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        float alpha, const float *a, int64_t lda, int64_t stride_a, const float *x, int64_t incx,
        int64_t stride_x, float beta, float *y, int64_t incy, int64_t stride_y, int64_t batch) {
    check(qlin_sgemv_batch(queue.get(), layout, trans, m, n, alpha, a, lda, stride_a, x, incx, stride_x,
            beta, y, incy, stride_y, batch, nullptr));
}
inline event gemv_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        float alpha, const float *a, int64_t lda, int64_t stride_a, const float *x, int64_t incx,
        int64_t stride_x, float beta, float *y, int64_t incy, int64_t stride_y, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgemv_batch(queue.get(), layout, trans, m, n, alpha, a, lda, stride_a, x, incx, stride_x,
            beta, y, incy, stride_y, batch, deps.get()));
    return deps.done();
}

inline void gemv_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        double alpha, const double *a, int64_t lda, int64_t stride_a, const double *x, int64_t incx,
        int64_t stride_x, double beta, double *y, int64_t incy, int64_t stride_y, int64_t batch) {
    check(qlin_dgemv_batch(queue.get(), layout, trans, m, n, alpha, a, lda, stride_a, x, incx, stride_x,
            beta, y, incy, stride_y, batch, nullptr));
}
inline event gemv_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        double alpha, const double *a, int64_t lda, int64_t stride_a, const double *x, int64_t incx,
        int64_t stride_x, double beta, double *y, int64_t incy, int64_t stride_y, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgemv_batch(queue.get(), layout, trans, m, n, alpha, a, lda, stride_a, x, incx, stride_x,
            beta, y, incy, stride_y, batch, deps.get()));
    return deps.done();
}

inline void gemv_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        std::complex<float> alpha, const std::complex<float> *a, int64_t lda, int64_t stride_a,
        const std::complex<float> *x, int64_t incx, int64_t stride_x, std::complex<float> beta,
        std::complex<float> *y, int64_t incy, int64_t stride_y, int64_t batch) {
    check(qlin_cgemv_batch(queue.get(), layout, trans, m, n, &alpha, a, lda, stride_a, x, incx, stride_x,
            &beta, y, incy, stride_y, batch, nullptr));
}
inline event gemv_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        std::complex<float> alpha, const std::complex<float> *a, int64_t lda, int64_t stride_a,
        const std::complex<float> *x, int64_t incx, int64_t stride_x, std::complex<float> beta,
        std::complex<float> *y, int64_t incy, int64_t stride_y, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgemv_batch(queue.get(), layout, trans, m, n, &alpha, a, lda, stride_a, x, incx, stride_x,
            &beta, y, incy, stride_y, batch, deps.get()));
    return deps.done();
}

inline void gemv_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        std::complex<double> alpha, const std::complex<double> *a, int64_t lda, int64_t stride_a,
        const std::complex<double> *x, int64_t incx, int64_t stride_x, std::complex<double> beta,
        std::complex<double> *y, int64_t incy, int64_t stride_y, int64_t batch) {
    check(qlin_zgemv_batch(queue.get(), layout, trans, m, n, &alpha, a, lda, stride_a, x, incx, stride_x,
            &beta, y, incy, stride_y, batch, nullptr));
}
inline event gemv_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        std::complex<double> alpha, const std::complex<double> *a, int64_t lda, int64_t stride_a,
        const std::complex<double> *x, int64_t incx, int64_t stride_x, std::complex<double> beta,
        std::complex<double> *y, int64_t incy, int64_t stride_y, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgemv_batch(queue.get(), layout, trans, m, n, &alpha, a, lda, stride_a, x, incx, stride_x,
            &beta, y, incy, stride_y, batch, deps.get()));
    return deps.done();
}

/// A = alpha x y^T + A, where A is `m` by `n`. With alpha = 0, x and y are not read and A is untouched.
/// Increments are as in `qlin_saxpy`.
inline void ger(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, float alpha, const float *x,
        int64_t incx, const float *y, int64_t incy, float *a, int64_t lda) {
    check(qlin_sger(queue.get(), layout, m, n, alpha, x, incx, y, incy, a, lda, nullptr));
}
inline event ger(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, float alpha, const float *x,
        int64_t incx, const float *y, int64_t incy, float *a, int64_t lda, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sger(queue.get(), layout, m, n, alpha, x, incx, y, incy, a, lda, deps.get()));
    return deps.done();
}

inline void ger(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, double alpha, const double *x,
        int64_t incx, const double *y, int64_t incy, double *a, int64_t lda) {
    check(qlin_dger(queue.get(), layout, m, n, alpha, x, incx, y, incy, a, lda, nullptr));
}
inline event ger(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, double alpha, const double *x,
        int64_t incx, const double *y, int64_t incy, double *a, int64_t lda, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dger(queue.get(), layout, m, n, alpha, x, incx, y, incy, a, lda, deps.get()));
    return deps.done();
}

inline void ger(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<float> alpha,
        const std::complex<float> *x, int64_t incx, const std::complex<float> *y, int64_t incy,
        std::complex<float> *a, int64_t lda) {
    check(qlin_cgeru(queue.get(), layout, m, n, &alpha, x, incx, y, incy, a, lda, nullptr));
}
inline event ger(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<float> alpha,
        const std::complex<float> *x, int64_t incx, const std::complex<float> *y, int64_t incy,
        std::complex<float> *a, int64_t lda, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgeru(queue.get(), layout, m, n, &alpha, x, incx, y, incy, a, lda, deps.get()));
    return deps.done();
}

inline void ger(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<double> alpha,
        const std::complex<double> *x, int64_t incx, const std::complex<double> *y, int64_t incy,
        std::complex<double> *a, int64_t lda) {
    check(qlin_zgeru(queue.get(), layout, m, n, &alpha, x, incx, y, incy, a, lda, nullptr));
}
inline event ger(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<double> alpha,
        const std::complex<double> *x, int64_t incx, const std::complex<double> *y, int64_t incy,
        std::complex<double> *a, int64_t lda, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgeru(queue.get(), layout, m, n, &alpha, x, incx, y, incy, a, lda, deps.get()));
    return deps.done();
}

/// A = alpha x y^H + A, under the rules of `qlin_sger`.
inline void gerc(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<float> alpha,
        const std::complex<float> *x, int64_t incx, const std::complex<float> *y, int64_t incy,
        std::complex<float> *a, int64_t lda) {
    check(qlin_cgerc(queue.get(), layout, m, n, &alpha, x, incx, y, incy, a, lda, nullptr));
}
inline event gerc(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<float> alpha,
        const std::complex<float> *x, int64_t incx, const std::complex<float> *y, int64_t incy,
        std::complex<float> *a, int64_t lda, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgerc(queue.get(), layout, m, n, &alpha, x, incx, y, incy, a, lda, deps.get()));
    return deps.done();
}

inline void gerc(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<double> alpha,
        const std::complex<double> *x, int64_t incx, const std::complex<double> *y, int64_t incy,
        std::complex<double> *a, int64_t lda) {
    check(qlin_zgerc(queue.get(), layout, m, n, &alpha, x, incx, y, incy, a, lda, nullptr));
}
inline event gerc(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<double> alpha,
        const std::complex<double> *x, int64_t incx, const std::complex<double> *y, int64_t incy,
        std::complex<double> *a, int64_t lda, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgerc(queue.get(), layout, m, n, &alpha, x, incx, y, incy, a, lda, deps.get()));
    return deps.done();
}

/// Tells which kind of allocation holds the byte at `ptr`.
inline qlin_memory pointer_type(const void *ptr) {
    qlin_memory type{};
    check(qlin_pointer_type(ptr, &type));
    return type;
}

/// Copies bytes between any two kinds of memory, other devices' included. The ranges may overlap.
inline void memcpy(queue_ref queue, void *dst, const void *src, size_t bytes) {
    check(qlin_memcpy(queue.get(), dst, src, bytes, nullptr));
}
inline event memcpy(queue_ref queue, void *dst, const void *src, size_t bytes, const event_list &after) {
    detail::deps deps(after);
    check(qlin_memcpy(queue.get(), dst, src, bytes, deps.get()));
    return deps.done();
}

/// Copies `height` rows of `width` bytes, as `qlin_memcpy` does. A pitch is the distance between
/// rows in bytes: `dst_pitch` is at least `width`, and `src_pitch` may be 0. Gaps are not written.
inline void memcpy_2d(queue_ref queue, void *dst, size_t dst_pitch, const void *src, size_t src_pitch,
        size_t width, size_t height) {
    check(qlin_memcpy_2d(queue.get(), dst, dst_pitch, src, src_pitch, width, height, nullptr));
}
inline event memcpy_2d(queue_ref queue, void *dst, size_t dst_pitch, const void *src, size_t src_pitch,
        size_t width, size_t height, const event_list &after) {
    detail::deps deps(after);
    check(qlin_memcpy_2d(queue.get(), dst, dst_pitch, src, src_pitch, width, height, deps.get()));
    return deps.done();
}

/// Sets each byte to the low 8 bits of `value`.
inline void memset(queue_ref queue, void *dst, int value, size_t bytes) {
    check(qlin_memset(queue.get(), dst, value, bytes, nullptr));
}
inline event memset(queue_ref queue, void *dst, int value, size_t bytes, const event_list &after) {
    detail::deps deps(after);
    check(qlin_memset(queue.get(), dst, value, bytes, deps.get()));
    return deps.done();
}

/// C = alpha op(A) op(B) + beta C, where C is `m` by `n` and op(A) has `k` columns. With beta = 0, C is
/// not read; with alpha = 0, A and B are not. With beta = 1 and nothing to add, C is untouched.
inline void gemm(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, float alpha, const float *a, int64_t lda, const float *b,
        int64_t ldb, float beta, float *c, int64_t ldc) {
    check(qlin_sgemm(queue.get(), layout, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
            nullptr));
}
inline event gemm(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, float alpha, const float *a, int64_t lda, const float *b,
        int64_t ldb, float beta, float *c, int64_t ldc, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgemm(queue.get(), layout, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
            deps.get()));
    return deps.done();
}

inline void gemm(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, double alpha, const double *a, int64_t lda, const double *b,
        int64_t ldb, double beta, double *c, int64_t ldc) {
    check(qlin_dgemm(queue.get(), layout, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
            nullptr));
}
inline event gemm(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, double alpha, const double *a, int64_t lda, const double *b,
        int64_t ldb, double beta, double *c, int64_t ldc, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgemm(queue.get(), layout, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
            deps.get()));
    return deps.done();
}

inline void gemm(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, std::complex<float> alpha, const std::complex<float> *a,
        int64_t lda, const std::complex<float> *b, int64_t ldb, std::complex<float> beta,
        std::complex<float> *c, int64_t ldc) {
    check(qlin_cgemm(queue.get(), layout, transa, transb, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc,
            nullptr));
}
inline event gemm(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, std::complex<float> alpha, const std::complex<float> *a,
        int64_t lda, const std::complex<float> *b, int64_t ldb, std::complex<float> beta,
        std::complex<float> *c, int64_t ldc, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgemm(queue.get(), layout, transa, transb, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc,
            deps.get()));
    return deps.done();
}

inline void gemm(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, std::complex<double> alpha, const std::complex<double> *a,
        int64_t lda, const std::complex<double> *b, int64_t ldb, std::complex<double> beta,
        std::complex<double> *c, int64_t ldc) {
    check(qlin_zgemm(queue.get(), layout, transa, transb, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc,
            nullptr));
}
inline event gemm(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, std::complex<double> alpha, const std::complex<double> *a,
        int64_t lda, const std::complex<double> *b, int64_t ldb, std::complex<double> beta,
        std::complex<double> *c, int64_t ldc, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgemm(queue.get(), layout, transa, transb, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc,
            deps.get()));
    return deps.done();
}

/// `qlin_sgemm` on each of `batch` matrices. Strides count elements; an input's may be 0.
inline void gemm_batch(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, float alpha, const float *a, int64_t lda, int64_t stride_a,
        const float *b, int64_t ldb, int64_t stride_b, float beta, float *c, int64_t ldc,
        int64_t stride_c, int64_t batch) {
    check(qlin_sgemm_batch(queue.get(), layout, transa, transb, m, n, k, alpha, a, lda, stride_a, b, ldb,
            stride_b, beta, c, ldc, stride_c, batch, nullptr));
}
inline event gemm_batch(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, float alpha, const float *a, int64_t lda, int64_t stride_a,
        const float *b, int64_t ldb, int64_t stride_b, float beta, float *c, int64_t ldc,
        int64_t stride_c, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgemm_batch(queue.get(), layout, transa, transb, m, n, k, alpha, a, lda, stride_a, b, ldb,
            stride_b, beta, c, ldc, stride_c, batch, deps.get()));
    return deps.done();
}

inline void gemm_batch(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, double alpha, const double *a, int64_t lda, int64_t stride_a,
        const double *b, int64_t ldb, int64_t stride_b, double beta, double *c, int64_t ldc,
        int64_t stride_c, int64_t batch) {
    check(qlin_dgemm_batch(queue.get(), layout, transa, transb, m, n, k, alpha, a, lda, stride_a, b, ldb,
            stride_b, beta, c, ldc, stride_c, batch, nullptr));
}
inline event gemm_batch(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, double alpha, const double *a, int64_t lda, int64_t stride_a,
        const double *b, int64_t ldb, int64_t stride_b, double beta, double *c, int64_t ldc,
        int64_t stride_c, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgemm_batch(queue.get(), layout, transa, transb, m, n, k, alpha, a, lda, stride_a, b, ldb,
            stride_b, beta, c, ldc, stride_c, batch, deps.get()));
    return deps.done();
}

inline void gemm_batch(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, std::complex<float> alpha, const std::complex<float> *a,
        int64_t lda, int64_t stride_a, const std::complex<float> *b, int64_t ldb, int64_t stride_b,
        std::complex<float> beta, std::complex<float> *c, int64_t ldc, int64_t stride_c, int64_t batch) {
    check(qlin_cgemm_batch(queue.get(), layout, transa, transb, m, n, k, &alpha, a, lda, stride_a, b, ldb,
            stride_b, &beta, c, ldc, stride_c, batch, nullptr));
}
inline event gemm_batch(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, std::complex<float> alpha, const std::complex<float> *a,
        int64_t lda, int64_t stride_a, const std::complex<float> *b, int64_t ldb, int64_t stride_b,
        std::complex<float> beta, std::complex<float> *c, int64_t ldc, int64_t stride_c, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgemm_batch(queue.get(), layout, transa, transb, m, n, k, &alpha, a, lda, stride_a, b, ldb,
            stride_b, &beta, c, ldc, stride_c, batch, deps.get()));
    return deps.done();
}

inline void gemm_batch(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, std::complex<double> alpha, const std::complex<double> *a,
        int64_t lda, int64_t stride_a, const std::complex<double> *b, int64_t ldb, int64_t stride_b,
        std::complex<double> beta, std::complex<double> *c, int64_t ldc, int64_t stride_c, int64_t batch) {
    check(qlin_zgemm_batch(queue.get(), layout, transa, transb, m, n, k, &alpha, a, lda, stride_a, b, ldb,
            stride_b, &beta, c, ldc, stride_c, batch, nullptr));
}
inline event gemm_batch(queue_ref queue, qlin_layout layout, qlin_transpose transa, qlin_transpose transb,
        int64_t m, int64_t n, int64_t k, std::complex<double> alpha, const std::complex<double> *a,
        int64_t lda, int64_t stride_a, const std::complex<double> *b, int64_t ldb, int64_t stride_b,
        std::complex<double> beta, std::complex<double> *c, int64_t ldc, int64_t stride_c, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgemm_batch(queue.get(), layout, transa, transb, m, n, k, &alpha, a, lda, stride_a, b, ldb,
            stride_b, &beta, c, ldc, stride_c, batch, deps.get()));
    return deps.done();
}

/// C = alpha op(A) op(A)^T + beta C, where op(A) is `n` by `k`, under the rules of `qlin_sgemm`. Only
/// the triangle of C that `uplo` names is read and written. Complex types refuse `QLIN_CONJ_TRANS`.
inline void syrk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, float alpha, const float *a, int64_t lda, float beta, float *c, int64_t ldc) {
    check(qlin_ssyrk(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, nullptr));
}
inline event syrk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, float alpha, const float *a, int64_t lda, float beta, float *c, int64_t ldc,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_ssyrk(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, deps.get()));
    return deps.done();
}

inline void syrk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, double alpha, const double *a, int64_t lda, double beta, double *c, int64_t ldc) {
    check(qlin_dsyrk(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, nullptr));
}
inline event syrk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, double alpha, const double *a, int64_t lda, double beta, double *c, int64_t ldc,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dsyrk(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, deps.get()));
    return deps.done();
}

inline void syrk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, std::complex<float> alpha, const std::complex<float> *a, int64_t lda,
        std::complex<float> beta, std::complex<float> *c, int64_t ldc) {
    check(qlin_csyrk(queue.get(), layout, uplo, trans, n, k, &alpha, a, lda, &beta, c, ldc, nullptr));
}
inline event syrk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, std::complex<float> alpha, const std::complex<float> *a, int64_t lda,
        std::complex<float> beta, std::complex<float> *c, int64_t ldc, const event_list &after) {
    detail::deps deps(after);
    check(qlin_csyrk(queue.get(), layout, uplo, trans, n, k, &alpha, a, lda, &beta, c, ldc, deps.get()));
    return deps.done();
}

inline void syrk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, std::complex<double> alpha, const std::complex<double> *a, int64_t lda,
        std::complex<double> beta, std::complex<double> *c, int64_t ldc) {
    check(qlin_zsyrk(queue.get(), layout, uplo, trans, n, k, &alpha, a, lda, &beta, c, ldc, nullptr));
}
inline event syrk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, std::complex<double> alpha, const std::complex<double> *a, int64_t lda,
        std::complex<double> beta, std::complex<double> *c, int64_t ldc, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zsyrk(queue.get(), layout, uplo, trans, n, k, &alpha, a, lda, &beta, c, ldc, deps.get()));
    return deps.done();
}

/// `qlin_ssyrk` on each of `batch` matrices. Strides count elements; an input's may be 0.
inline void syrk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, float alpha, const float *a, int64_t lda, int64_t stride_a, float beta,
        float *c, int64_t ldc, int64_t stride_c, int64_t batch) {
    check(qlin_ssyrk_batch(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, c, ldc,
            stride_c, batch, nullptr));
}
inline event syrk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, float alpha, const float *a, int64_t lda, int64_t stride_a, float beta,
        float *c, int64_t ldc, int64_t stride_c, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_ssyrk_batch(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, c, ldc,
            stride_c, batch, deps.get()));
    return deps.done();
}

inline void syrk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, double alpha, const double *a, int64_t lda, int64_t stride_a, double beta,
        double *c, int64_t ldc, int64_t stride_c, int64_t batch) {
    check(qlin_dsyrk_batch(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, c, ldc,
            stride_c, batch, nullptr));
}
inline event syrk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, double alpha, const double *a, int64_t lda, int64_t stride_a, double beta,
        double *c, int64_t ldc, int64_t stride_c, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dsyrk_batch(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, c, ldc,
            stride_c, batch, deps.get()));
    return deps.done();
}

inline void syrk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, std::complex<float> alpha, const std::complex<float> *a, int64_t lda,
        int64_t stride_a, std::complex<float> beta, std::complex<float> *c, int64_t ldc, int64_t stride_c,
        int64_t batch) {
    check(qlin_csyrk_batch(queue.get(), layout, uplo, trans, n, k, &alpha, a, lda, stride_a, &beta, c,
            ldc, stride_c, batch, nullptr));
}
inline event syrk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, std::complex<float> alpha, const std::complex<float> *a, int64_t lda,
        int64_t stride_a, std::complex<float> beta, std::complex<float> *c, int64_t ldc, int64_t stride_c,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_csyrk_batch(queue.get(), layout, uplo, trans, n, k, &alpha, a, lda, stride_a, &beta, c,
            ldc, stride_c, batch, deps.get()));
    return deps.done();
}

inline void syrk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, std::complex<double> alpha, const std::complex<double> *a, int64_t lda,
        int64_t stride_a, std::complex<double> beta, std::complex<double> *c, int64_t ldc,
        int64_t stride_c, int64_t batch) {
    check(qlin_zsyrk_batch(queue.get(), layout, uplo, trans, n, k, &alpha, a, lda, stride_a, &beta, c,
            ldc, stride_c, batch, nullptr));
}
inline event syrk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, std::complex<double> alpha, const std::complex<double> *a, int64_t lda,
        int64_t stride_a, std::complex<double> beta, std::complex<double> *c, int64_t ldc,
        int64_t stride_c, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zsyrk_batch(queue.get(), layout, uplo, trans, n, k, &alpha, a, lda, stride_a, &beta, c,
            ldc, stride_c, batch, deps.get()));
    return deps.done();
}

/// C = alpha op(A) op(A)^H + beta C, as `qlin_csyrk`. `trans` is `QLIN_NO_TRANS` or `QLIN_CONJ_TRANS`.
/// The diagonal's imaginary parts are ignored, and become 0 unless C is untouched.
inline void herk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, float alpha, const std::complex<float> *a, int64_t lda, float beta,
        std::complex<float> *c, int64_t ldc) {
    check(qlin_cherk(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, nullptr));
}
inline event herk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, float alpha, const std::complex<float> *a, int64_t lda, float beta,
        std::complex<float> *c, int64_t ldc, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cherk(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, deps.get()));
    return deps.done();
}

inline void herk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, double alpha, const std::complex<double> *a, int64_t lda, double beta,
        std::complex<double> *c, int64_t ldc) {
    check(qlin_zherk(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, nullptr));
}
inline event herk(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans, int64_t n,
        int64_t k, double alpha, const std::complex<double> *a, int64_t lda, double beta,
        std::complex<double> *c, int64_t ldc, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zherk(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, beta, c, ldc, deps.get()));
    return deps.done();
}

/// `qlin_cherk` on each of `batch` matrices. Strides count elements; an input's may be 0.
inline void herk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, float alpha, const std::complex<float> *a, int64_t lda, int64_t stride_a,
        float beta, std::complex<float> *c, int64_t ldc, int64_t stride_c, int64_t batch) {
    check(qlin_cherk_batch(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, c, ldc,
            stride_c, batch, nullptr));
}
inline event herk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, float alpha, const std::complex<float> *a, int64_t lda, int64_t stride_a,
        float beta, std::complex<float> *c, int64_t ldc, int64_t stride_c, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_cherk_batch(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, c, ldc,
            stride_c, batch, deps.get()));
    return deps.done();
}

inline void herk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, double alpha, const std::complex<double> *a, int64_t lda, int64_t stride_a,
        double beta, std::complex<double> *c, int64_t ldc, int64_t stride_c, int64_t batch) {
    check(qlin_zherk_batch(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, c, ldc,
            stride_c, batch, nullptr));
}
inline event herk_batch(queue_ref queue, qlin_layout layout, qlin_uplo uplo, qlin_transpose trans,
        int64_t n, int64_t k, double alpha, const std::complex<double> *a, int64_t lda, int64_t stride_a,
        double beta, std::complex<double> *c, int64_t ldc, int64_t stride_c, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zherk_batch(queue.get(), layout, uplo, trans, n, k, alpha, a, lda, stride_a, beta, c, ldc,
            stride_c, batch, deps.get()));
    return deps.done();
}

/// Solves op(A) X = alpha B for `QLIN_LEFT`, or X op(A) = alpha B for `QLIN_RIGHT`, leaving X in the `m` by
/// `n` matrix `b`. A is the triangle that `uplo` names. The other triangle and a unit diagonal may be read,
/// but their values are not used. With alpha = 0, neither A nor B is read. A zero on the diagonal is no
/// error: it gives Inf or NaN.
inline void trsm(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, float alpha, const float *a,
        int64_t lda, float *b, int64_t ldb) {
    check(qlin_strsm(queue.get(), layout, side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb, nullptr));
}
inline event trsm(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, float alpha, const float *a,
        int64_t lda, float *b, int64_t ldb, const event_list &after) {
    detail::deps deps(after);
    check(qlin_strsm(queue.get(), layout, side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb,
            deps.get()));
    return deps.done();
}

inline void trsm(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, double alpha, const double *a,
        int64_t lda, double *b, int64_t ldb) {
    check(qlin_dtrsm(queue.get(), layout, side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb, nullptr));
}
inline event trsm(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, double alpha, const double *a,
        int64_t lda, double *b, int64_t ldb, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dtrsm(queue.get(), layout, side, uplo, transa, diag, m, n, alpha, a, lda, b, ldb,
            deps.get()));
    return deps.done();
}

inline void trsm(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, std::complex<float> alpha,
        const std::complex<float> *a, int64_t lda, std::complex<float> *b, int64_t ldb) {
    check(qlin_ctrsm(queue.get(), layout, side, uplo, transa, diag, m, n, &alpha, a, lda, b, ldb, nullptr));
}
inline event trsm(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, std::complex<float> alpha,
        const std::complex<float> *a, int64_t lda, std::complex<float> *b, int64_t ldb,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_ctrsm(queue.get(), layout, side, uplo, transa, diag, m, n, &alpha, a, lda, b, ldb,
            deps.get()));
    return deps.done();
}

inline void trsm(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, std::complex<double> alpha,
        const std::complex<double> *a, int64_t lda, std::complex<double> *b, int64_t ldb) {
    check(qlin_ztrsm(queue.get(), layout, side, uplo, transa, diag, m, n, &alpha, a, lda, b, ldb, nullptr));
}
inline event trsm(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, std::complex<double> alpha,
        const std::complex<double> *a, int64_t lda, std::complex<double> *b, int64_t ldb,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_ztrsm(queue.get(), layout, side, uplo, transa, diag, m, n, &alpha, a, lda, b, ldb,
            deps.get()));
    return deps.done();
}

/// `qlin_strsm` on each of `batch` matrices. Strides count elements; an input's may be 0.
inline void trsm_batch(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, float alpha, const float *a,
        int64_t lda, int64_t stride_a, float *b, int64_t ldb, int64_t stride_b, int64_t batch) {
    check(qlin_strsm_batch(queue.get(), layout, side, uplo, transa, diag, m, n, alpha, a, lda, stride_a,
            b, ldb, stride_b, batch, nullptr));
}
inline event trsm_batch(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, float alpha, const float *a,
        int64_t lda, int64_t stride_a, float *b, int64_t ldb, int64_t stride_b, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_strsm_batch(queue.get(), layout, side, uplo, transa, diag, m, n, alpha, a, lda, stride_a,
            b, ldb, stride_b, batch, deps.get()));
    return deps.done();
}

inline void trsm_batch(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, double alpha, const double *a,
        int64_t lda, int64_t stride_a, double *b, int64_t ldb, int64_t stride_b, int64_t batch) {
    check(qlin_dtrsm_batch(queue.get(), layout, side, uplo, transa, diag, m, n, alpha, a, lda, stride_a,
            b, ldb, stride_b, batch, nullptr));
}
inline event trsm_batch(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, double alpha, const double *a,
        int64_t lda, int64_t stride_a, double *b, int64_t ldb, int64_t stride_b, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dtrsm_batch(queue.get(), layout, side, uplo, transa, diag, m, n, alpha, a, lda, stride_a,
            b, ldb, stride_b, batch, deps.get()));
    return deps.done();
}

inline void trsm_batch(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, std::complex<float> alpha,
        const std::complex<float> *a, int64_t lda, int64_t stride_a, std::complex<float> *b, int64_t ldb,
        int64_t stride_b, int64_t batch) {
    check(qlin_ctrsm_batch(queue.get(), layout, side, uplo, transa, diag, m, n, &alpha, a, lda, stride_a,
            b, ldb, stride_b, batch, nullptr));
}
inline event trsm_batch(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, std::complex<float> alpha,
        const std::complex<float> *a, int64_t lda, int64_t stride_a, std::complex<float> *b, int64_t ldb,
        int64_t stride_b, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_ctrsm_batch(queue.get(), layout, side, uplo, transa, diag, m, n, &alpha, a, lda, stride_a,
            b, ldb, stride_b, batch, deps.get()));
    return deps.done();
}

inline void trsm_batch(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, std::complex<double> alpha,
        const std::complex<double> *a, int64_t lda, int64_t stride_a, std::complex<double> *b,
        int64_t ldb, int64_t stride_b, int64_t batch) {
    check(qlin_ztrsm_batch(queue.get(), layout, side, uplo, transa, diag, m, n, &alpha, a, lda, stride_a,
            b, ldb, stride_b, batch, nullptr));
}
inline event trsm_batch(queue_ref queue, qlin_layout layout, qlin_side side, qlin_uplo uplo,
        qlin_transpose transa, qlin_diag diag, int64_t m, int64_t n, std::complex<double> alpha,
        const std::complex<double> *a, int64_t lda, int64_t stride_a, std::complex<double> *b,
        int64_t ldb, int64_t stride_b, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_ztrsm_batch(queue.get(), layout, side, uplo, transa, diag, m, n, &alpha, a, lda, stride_a,
            b, ldb, stride_b, batch, deps.get()));
    return deps.done();
}

/// Factors an m by n matrix as Q R in place. R takes the diagonal and what is above it. Q is kept as
/// min(m, n) reflectors, below the diagonal and in `tau`, exactly as in LAPACK.
inline void geqrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, float *a, int64_t lda,
        float *tau) {
    check(qlin_sgeqrf(queue.get(), layout, m, n, a, lda, tau, nullptr));
}
inline event geqrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, float *a, int64_t lda,
        float *tau, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgeqrf(queue.get(), layout, m, n, a, lda, tau, deps.get()));
    return deps.done();
}

inline void geqrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, double *a, int64_t lda,
        double *tau) {
    check(qlin_dgeqrf(queue.get(), layout, m, n, a, lda, tau, nullptr));
}
inline event geqrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, double *a, int64_t lda,
        double *tau, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgeqrf(queue.get(), layout, m, n, a, lda, tau, deps.get()));
    return deps.done();
}

inline void geqrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<float> *a,
        int64_t lda, std::complex<float> *tau) {
    check(qlin_cgeqrf(queue.get(), layout, m, n, a, lda, tau, nullptr));
}
inline event geqrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<float> *a,
        int64_t lda, std::complex<float> *tau, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgeqrf(queue.get(), layout, m, n, a, lda, tau, deps.get()));
    return deps.done();
}

inline void geqrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<double> *a,
        int64_t lda, std::complex<double> *tau) {
    check(qlin_zgeqrf(queue.get(), layout, m, n, a, lda, tau, nullptr));
}
inline event geqrf(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<double> *a,
        int64_t lda, std::complex<double> *tau, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgeqrf(queue.get(), layout, m, n, a, lda, tau, deps.get()));
    return deps.done();
}

/// `qlin_sgeqrf` on each of `batch` matrices. Strides count elements.
inline void geqrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, float *a, int64_t lda,
        int64_t stride_a, float *tau, int64_t stride_tau, int64_t batch) {
    check(qlin_sgeqrf_batch(queue.get(), layout, m, n, a, lda, stride_a, tau, stride_tau, batch, nullptr));
}
inline event geqrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, float *a, int64_t lda,
        int64_t stride_a, float *tau, int64_t stride_tau, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgeqrf_batch(queue.get(), layout, m, n, a, lda, stride_a, tau, stride_tau, batch,
            deps.get()));
    return deps.done();
}

inline void geqrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, double *a, int64_t lda,
        int64_t stride_a, double *tau, int64_t stride_tau, int64_t batch) {
    check(qlin_dgeqrf_batch(queue.get(), layout, m, n, a, lda, stride_a, tau, stride_tau, batch, nullptr));
}
inline event geqrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, double *a,
        int64_t lda, int64_t stride_a, double *tau, int64_t stride_tau, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgeqrf_batch(queue.get(), layout, m, n, a, lda, stride_a, tau, stride_tau, batch,
            deps.get()));
    return deps.done();
}

inline void geqrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, std::complex<float> *a,
        int64_t lda, int64_t stride_a, std::complex<float> *tau, int64_t stride_tau, int64_t batch) {
    check(qlin_cgeqrf_batch(queue.get(), layout, m, n, a, lda, stride_a, tau, stride_tau, batch, nullptr));
}
inline event geqrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n,
        std::complex<float> *a, int64_t lda, int64_t stride_a, std::complex<float> *tau,
        int64_t stride_tau, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgeqrf_batch(queue.get(), layout, m, n, a, lda, stride_a, tau, stride_tau, batch,
            deps.get()));
    return deps.done();
}

inline void geqrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t stride_a, std::complex<double> *tau,
        int64_t stride_tau, int64_t batch) {
    check(qlin_zgeqrf_batch(queue.get(), layout, m, n, a, lda, stride_a, tau, stride_tau, batch, nullptr));
}
inline event geqrf_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t stride_a, std::complex<double> *tau,
        int64_t stride_tau, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgeqrf_batch(queue.get(), layout, m, n, a, lda, stride_a, tau, stride_tau, batch,
            deps.get()));
    return deps.done();
}

/// Replaces `a` with the first n columns of the Q whose k reflectors `qlin_sgeqrf` left in its first
/// columns and in `tau`. It needs m >= n >= k.
inline void orgqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, float *a,
        int64_t lda, const float *tau) {
    check(qlin_sorgqr(queue.get(), layout, m, n, k, a, lda, tau, nullptr));
}
inline event orgqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, float *a,
        int64_t lda, const float *tau, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sorgqr(queue.get(), layout, m, n, k, a, lda, tau, deps.get()));
    return deps.done();
}
inline void ungqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, float *a,
        int64_t lda, const float *tau) {
    check(qlin_sorgqr(queue.get(), layout, m, n, k, a, lda, tau, nullptr));
}
inline event ungqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, float *a,
        int64_t lda, const float *tau, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sorgqr(queue.get(), layout, m, n, k, a, lda, tau, deps.get()));
    return deps.done();
}

inline void orgqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, double *a,
        int64_t lda, const double *tau) {
    check(qlin_dorgqr(queue.get(), layout, m, n, k, a, lda, tau, nullptr));
}
inline event orgqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, double *a,
        int64_t lda, const double *tau, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dorgqr(queue.get(), layout, m, n, k, a, lda, tau, deps.get()));
    return deps.done();
}
inline void ungqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, double *a,
        int64_t lda, const double *tau) {
    check(qlin_dorgqr(queue.get(), layout, m, n, k, a, lda, tau, nullptr));
}
inline event ungqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, double *a,
        int64_t lda, const double *tau, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dorgqr(queue.get(), layout, m, n, k, a, lda, tau, deps.get()));
    return deps.done();
}

inline void ungqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k,
        std::complex<float> *a, int64_t lda, const std::complex<float> *tau) {
    check(qlin_cungqr(queue.get(), layout, m, n, k, a, lda, tau, nullptr));
}
inline event ungqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k,
        std::complex<float> *a, int64_t lda, const std::complex<float> *tau, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cungqr(queue.get(), layout, m, n, k, a, lda, tau, deps.get()));
    return deps.done();
}

inline void ungqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k,
        std::complex<double> *a, int64_t lda, const std::complex<double> *tau) {
    check(qlin_zungqr(queue.get(), layout, m, n, k, a, lda, tau, nullptr));
}
inline event ungqr(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k,
        std::complex<double> *a, int64_t lda, const std::complex<double> *tau, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zungqr(queue.get(), layout, m, n, k, a, lda, tau, deps.get()));
    return deps.done();
}

/// `qlin_sorgqr` on each of `batch` matrices. Strides count elements.
inline void orgqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, float *a,
        int64_t lda, int64_t stride_a, const float *tau, int64_t stride_tau, int64_t batch) {
    check(qlin_sorgqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            nullptr));
}
inline event orgqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, float *a,
        int64_t lda, int64_t stride_a, const float *tau, int64_t stride_tau, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sorgqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            deps.get()));
    return deps.done();
}
inline void ungqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, float *a,
        int64_t lda, int64_t stride_a, const float *tau, int64_t stride_tau, int64_t batch) {
    check(qlin_sorgqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            nullptr));
}
inline event ungqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, float *a,
        int64_t lda, int64_t stride_a, const float *tau, int64_t stride_tau, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sorgqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            deps.get()));
    return deps.done();
}

inline void orgqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, double *a,
        int64_t lda, int64_t stride_a, const double *tau, int64_t stride_tau, int64_t batch) {
    check(qlin_dorgqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            nullptr));
}
inline event orgqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, double *a,
        int64_t lda, int64_t stride_a, const double *tau, int64_t stride_tau, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dorgqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            deps.get()));
    return deps.done();
}
inline void ungqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, double *a,
        int64_t lda, int64_t stride_a, const double *tau, int64_t stride_tau, int64_t batch) {
    check(qlin_dorgqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            nullptr));
}
inline event ungqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k, double *a,
        int64_t lda, int64_t stride_a, const double *tau, int64_t stride_tau, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dorgqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            deps.get()));
    return deps.done();
}

inline void ungqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k,
        std::complex<float> *a, int64_t lda, int64_t stride_a, const std::complex<float> *tau,
        int64_t stride_tau, int64_t batch) {
    check(qlin_cungqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            nullptr));
}
inline event ungqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k,
        std::complex<float> *a, int64_t lda, int64_t stride_a, const std::complex<float> *tau,
        int64_t stride_tau, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cungqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            deps.get()));
    return deps.done();
}

inline void ungqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k,
        std::complex<double> *a, int64_t lda, int64_t stride_a, const std::complex<double> *tau,
        int64_t stride_tau, int64_t batch) {
    check(qlin_zungqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            nullptr));
}
inline event ungqr_batch(queue_ref queue, qlin_layout layout, int64_t m, int64_t n, int64_t k,
        std::complex<double> *a, int64_t lda, int64_t stride_a, const std::complex<double> *tau,
        int64_t stride_tau, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zungqr_batch(queue.get(), layout, m, n, k, a, lda, stride_a, tau, stride_tau, batch,
            deps.get()));
    return deps.done();
}

/// Solves op(A) X = B for an m by n A of full rank: by least squares if op(A) is tall, and with the least
/// norm if it is wide. `b` has max(m, n) rows: B is the leading ones on entry, and X on return. If op(A) is
/// tall, the rest of each column then has the norm of its residual. `a` receives its QR factors, or LQ if
/// m < n.
///
/// `*info` is 0, or the 1-based position of the first zero on the triangular factor's diagonal; X is then
/// NaN, and with `info` NULL that is `QLIN_ERROR_NUMERICAL`. As in LAPACK, only an exact zero counts: if the
/// rank is in doubt, use `qlin_sgesvd`.
inline void gels(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, float *a, int64_t lda, float *b, int64_t ldb, int64_t *info) {
    check(qlin_sgels(queue.get(), layout, trans, m, n, nrhs, a, lda, b, ldb, info, nullptr));
}
inline event gels(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, float *a, int64_t lda, float *b, int64_t ldb, int64_t *info,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgels(queue.get(), layout, trans, m, n, nrhs, a, lda, b, ldb, info, deps.get()));
    return deps.done();
}

inline void gels(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, double *a, int64_t lda, double *b, int64_t ldb, int64_t *info) {
    check(qlin_dgels(queue.get(), layout, trans, m, n, nrhs, a, lda, b, ldb, info, nullptr));
}
inline event gels(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, double *a, int64_t lda, double *b, int64_t ldb, int64_t *info,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgels(queue.get(), layout, trans, m, n, nrhs, a, lda, b, ldb, info, deps.get()));
    return deps.done();
}

inline void gels(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, std::complex<float> *a, int64_t lda, std::complex<float> *b, int64_t ldb,
        int64_t *info) {
    check(qlin_cgels(queue.get(), layout, trans, m, n, nrhs, a, lda, b, ldb, info, nullptr));
}
inline event gels(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, std::complex<float> *a, int64_t lda, std::complex<float> *b, int64_t ldb,
        int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgels(queue.get(), layout, trans, m, n, nrhs, a, lda, b, ldb, info, deps.get()));
    return deps.done();
}

inline void gels(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, std::complex<double> *a, int64_t lda, std::complex<double> *b, int64_t ldb,
        int64_t *info) {
    check(qlin_zgels(queue.get(), layout, trans, m, n, nrhs, a, lda, b, ldb, info, nullptr));
}
inline event gels(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, std::complex<double> *a, int64_t lda, std::complex<double> *b, int64_t ldb,
        int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgels(queue.get(), layout, trans, m, n, nrhs, a, lda, b, ldb, info, deps.get()));
    return deps.done();
}

/// `qlin_sgels` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
inline void gels_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, float *a, int64_t lda, int64_t stride_a, float *b, int64_t ldb, int64_t stride_b,
        int64_t *info, int64_t batch) {
    check(qlin_sgels_batch(queue.get(), layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, stride_b,
            info, batch, nullptr));
}
inline event gels_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, float *a, int64_t lda, int64_t stride_a, float *b, int64_t ldb, int64_t stride_b,
        int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgels_batch(queue.get(), layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, stride_b,
            info, batch, deps.get()));
    return deps.done();
}

inline void gels_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, double *a, int64_t lda, int64_t stride_a, double *b, int64_t ldb, int64_t stride_b,
        int64_t *info, int64_t batch) {
    check(qlin_dgels_batch(queue.get(), layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, stride_b,
            info, batch, nullptr));
}
inline event gels_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, double *a, int64_t lda, int64_t stride_a, double *b, int64_t ldb, int64_t stride_b,
        int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgels_batch(queue.get(), layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, stride_b,
            info, batch, deps.get()));
    return deps.done();
}

inline void gels_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, std::complex<float> *a, int64_t lda, int64_t stride_a, std::complex<float> *b,
        int64_t ldb, int64_t stride_b, int64_t *info, int64_t batch) {
    check(qlin_cgels_batch(queue.get(), layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, stride_b,
            info, batch, nullptr));
}
inline event gels_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, std::complex<float> *a, int64_t lda, int64_t stride_a, std::complex<float> *b,
        int64_t ldb, int64_t stride_b, int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgels_batch(queue.get(), layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, stride_b,
            info, batch, deps.get()));
    return deps.done();
}

inline void gels_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, std::complex<double> *a, int64_t lda, int64_t stride_a, std::complex<double> *b,
        int64_t ldb, int64_t stride_b, int64_t *info, int64_t batch) {
    check(qlin_zgels_batch(queue.get(), layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, stride_b,
            info, batch, nullptr));
}
inline event gels_batch(queue_ref queue, qlin_layout layout, qlin_transpose trans, int64_t m, int64_t n,
        int64_t nrhs, std::complex<double> *a, int64_t lda, int64_t stride_a, std::complex<double> *b,
        int64_t ldb, int64_t stride_b, int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgels_batch(queue.get(), layout, trans, m, n, nrhs, a, lda, stride_a, b, ldb, stride_b,
            info, batch, deps.get()));
    return deps.done();
}

/// An operation with no work. With `deps->after`, the queue's later work waits for those events;
/// `deps->done` receives an event for its work so far.
inline void queue_barrier(queue_ref queue) {
    check(qlin_queue_barrier(queue.get(), nullptr));
}
inline event queue_barrier(queue_ref queue, const event_list &after) {
    detail::deps deps(after);
    check(qlin_queue_barrier(queue.get(), deps.get()));
    return deps.done();
}

/// Allocates device memory for `n` pivots, which `qlin_free` frees. `*ipiv` is NULL for none, and on
/// failure.
inline allocation<int64_t> alloc_ipiv(queue_ref queue, int64_t n) {
    int64_t *ipiv{};
    check(qlin_alloc_ipiv(queue.get(), n, &ipiv));
    return allocation<int64_t>(ipiv);
}

/// As `qlin_alloc_ipiv`, with a slice of `n` pivots for each linear stream. The slices are `*stride`
/// elements apart, and each starts on a 256-byte boundary.
inline std::tuple<allocation<int64_t>, int64_t> alloc_ipiv_batch(queue_ref queue, int64_t n,
        int64_t n_linear_streams) {
    int64_t *ipiv{};
    int64_t stride{};
    check(qlin_alloc_ipiv_batch(queue.get(), n, n_linear_streams, &ipiv, &stride));
    return {allocation<int64_t>(ipiv), stride};
}

/// Allocates device memory for `qlin_queue_set_scratchpad`, which `qlin_free` frees. `*scratchpad` is
/// NULL for 0 bytes, and on failure.
inline allocation<void> alloc_scratchpad(queue_ref queue, size_t bytes) {
    void *scratchpad{};
    check(qlin_alloc_scratchpad(queue.get(), bytes, &scratchpad));
    return allocation<void>(scratchpad);
}

/// As `qlin_alloc_scratchpad`, with a slice for each linear stream. The slices are `*stride` bytes
/// apart, and each starts on a 256-byte boundary.
inline std::tuple<allocation<void>, size_t> alloc_scratchpad_batch(queue_ref queue, size_t bytes,
        int64_t n_linear_streams) {
    void *scratchpad{};
    size_t stride{};
    check(qlin_alloc_scratchpad_batch(queue.get(), bytes, n_linear_streams, &scratchpad, &stride));
    return {allocation<void>(scratchpad), stride};
}

/// The scratchpad with which a LAPACK routine on this queue's device memory allocates nothing; it may
/// be 0. `routine` is a name such as "dgesv_batch". For an LU or Cholesky solver, `m` is the order and
/// `n` the number of right-hand sides; for the others, the matrix is `m` by `n`.
inline size_t scratchpad_size(queue_ref queue, const char *routine, int64_t m, int64_t n, int64_t batch) {
    size_t bytes{};
    check(qlin_scratchpad_size(queue.get(), routine, m, n, batch, &bytes));
    return bytes;
}

/// Lends the queue device memory to take its scratch from, until it is freed or replaced; 0 bytes
/// takes it back. What does not fit comes from the queue's own workspace. Nothing else may use the
/// memory while the queue has work, neither as an operand nor as another queue's scratchpad.
inline void queue_set_scratchpad(queue_ref queue, void *scratchpad, size_t bytes) {
    check(qlin_queue_set_scratchpad(queue.get(), scratchpad, bytes));
}

/// The least multiple of `mult` that is not below `value`. `mult` is positive, and a result that
/// overflows is refused.
inline int64_t round_up_mult(int64_t value, int64_t mult) {
    int64_t result{};
    check(qlin_round_up_mult(value, mult, &result));
    return result;
}

/// Whether an array of this shape has no elements. One of no dimensions has one. A negative extent
/// is refused.
inline bool check_zeros_shape(int32_t ndim, const int64_t *shape) {
    bool is_empty{};
    check(qlin_check_zeros_shape(ndim, shape, &is_empty));
    return is_empty;
}

/// Finds the eigenvalues of a symmetric or Hermitian matrix, of which only the triangle that `uplo` names
/// counts. `w` receives them in ascending order. With `vectors`, orthonormal eigenvectors replace the
/// columns of `a`; without, `a` is unchanged. `*info` is 0, or 1 if the matrix has a NaN or an Inf or did
/// not converge; the results are then NaN, and with `info` NULL that is `QLIN_ERROR_NUMERICAL`.
inline void syevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n, float *a,
        int64_t lda, float *w, int64_t *info) {
    check(qlin_ssyevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, nullptr));
}
inline event syevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n, float *a,
        int64_t lda, float *w, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_ssyevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, deps.get()));
    return deps.done();
}
inline void heevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n, float *a,
        int64_t lda, float *w, int64_t *info) {
    check(qlin_ssyevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, nullptr));
}
inline event heevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n, float *a,
        int64_t lda, float *w, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_ssyevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, deps.get()));
    return deps.done();
}

inline void syevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n, double *a,
        int64_t lda, double *w, int64_t *info) {
    check(qlin_dsyevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, nullptr));
}
inline event syevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        double *a, int64_t lda, double *w, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dsyevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, deps.get()));
    return deps.done();
}
inline void heevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n, double *a,
        int64_t lda, double *w, int64_t *info) {
    check(qlin_dsyevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, nullptr));
}
inline event heevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        double *a, int64_t lda, double *w, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dsyevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, deps.get()));
    return deps.done();
}

inline void heevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        std::complex<float> *a, int64_t lda, float *w, int64_t *info) {
    check(qlin_cheevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, nullptr));
}
inline event heevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        std::complex<float> *a, int64_t lda, float *w, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cheevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, deps.get()));
    return deps.done();
}

inline void heevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        std::complex<double> *a, int64_t lda, double *w, int64_t *info) {
    check(qlin_zheevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, nullptr));
}
inline event heevd(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        std::complex<double> *a, int64_t lda, double *w, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zheevd(queue.get(), layout, vectors, uplo, n, a, lda, w, info, deps.get()));
    return deps.done();
}

/// `qlin_ssyevd` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
inline void syevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        float *a, int64_t lda, int64_t stride_a, float *w, int64_t stride_w, int64_t *info, int64_t batch) {
    check(qlin_ssyevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, nullptr));
}
inline event syevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        float *a, int64_t lda, int64_t stride_a, float *w, int64_t stride_w, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_ssyevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, deps.get()));
    return deps.done();
}
inline void heevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        float *a, int64_t lda, int64_t stride_a, float *w, int64_t stride_w, int64_t *info, int64_t batch) {
    check(qlin_ssyevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, nullptr));
}
inline event heevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        float *a, int64_t lda, int64_t stride_a, float *w, int64_t stride_w, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_ssyevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, deps.get()));
    return deps.done();
}

inline void syevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        double *a, int64_t lda, int64_t stride_a, double *w, int64_t stride_w, int64_t *info,
        int64_t batch) {
    check(qlin_dsyevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, nullptr));
}
inline event syevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        double *a, int64_t lda, int64_t stride_a, double *w, int64_t stride_w, int64_t *info,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dsyevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, deps.get()));
    return deps.done();
}
inline void heevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        double *a, int64_t lda, int64_t stride_a, double *w, int64_t stride_w, int64_t *info,
        int64_t batch) {
    check(qlin_dsyevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, nullptr));
}
inline event heevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        double *a, int64_t lda, int64_t stride_a, double *w, int64_t stride_w, int64_t *info,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dsyevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, deps.get()));
    return deps.done();
}

inline void heevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        std::complex<float> *a, int64_t lda, int64_t stride_a, float *w, int64_t stride_w, int64_t *info,
        int64_t batch) {
    check(qlin_cheevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, nullptr));
}
inline event heevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        std::complex<float> *a, int64_t lda, int64_t stride_a, float *w, int64_t stride_w, int64_t *info,
        int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cheevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, deps.get()));
    return deps.done();
}

inline void heevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t stride_a, double *w, int64_t stride_w,
        int64_t *info, int64_t batch) {
    check(qlin_zheevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, nullptr));
}
inline event heevd_batch(queue_ref queue, qlin_layout layout, bool vectors, qlin_uplo uplo, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t stride_a, double *w, int64_t stride_w,
        int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zheevd_batch(queue.get(), layout, vectors, uplo, n, a, lda, stride_a, w, stride_w, info,
            batch, deps.get()));
    return deps.done();
}

/// Factors an m by n matrix as U diag(s) VT, and destroys `a`. `s` receives the min(m, n) singular values in
/// descending order. U's columns and VT's rows are orthonormal, and `job` says how many there are; VT is
/// V^H. `*info` is as for `qlin_ssyevd`.
inline void gesvd(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n, float *a,
        int64_t lda, float *s, float *u, int64_t ldu, float *vt, int64_t ldvt, int64_t *info) {
    check(qlin_sgesvd(queue.get(), layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, nullptr));
}
inline event gesvd(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n, float *a,
        int64_t lda, float *s, float *u, int64_t ldu, float *vt, int64_t ldvt, int64_t *info,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgesvd(queue.get(), layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, deps.get()));
    return deps.done();
}

inline void gesvd(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n, double *a,
        int64_t lda, double *s, double *u, int64_t ldu, double *vt, int64_t ldvt, int64_t *info) {
    check(qlin_dgesvd(queue.get(), layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, nullptr));
}
inline event gesvd(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n, double *a,
        int64_t lda, double *s, double *u, int64_t ldu, double *vt, int64_t ldvt, int64_t *info,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgesvd(queue.get(), layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, deps.get()));
    return deps.done();
}

inline void gesvd(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        std::complex<float> *a, int64_t lda, float *s, std::complex<float> *u, int64_t ldu,
        std::complex<float> *vt, int64_t ldvt, int64_t *info) {
    check(qlin_cgesvd(queue.get(), layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, nullptr));
}
inline event gesvd(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        std::complex<float> *a, int64_t lda, float *s, std::complex<float> *u, int64_t ldu,
        std::complex<float> *vt, int64_t ldvt, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgesvd(queue.get(), layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, deps.get()));
    return deps.done();
}

inline void gesvd(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        std::complex<double> *a, int64_t lda, double *s, std::complex<double> *u, int64_t ldu,
        std::complex<double> *vt, int64_t ldvt, int64_t *info) {
    check(qlin_zgesvd(queue.get(), layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, nullptr));
}
inline event gesvd(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        std::complex<double> *a, int64_t lda, double *s, std::complex<double> *u, int64_t ldu,
        std::complex<double> *vt, int64_t ldvt, int64_t *info, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgesvd(queue.get(), layout, job, m, n, a, lda, s, u, ldu, vt, ldvt, info, deps.get()));
    return deps.done();
}

/// `qlin_sgesvd` on each of `batch` matrices. Strides count elements, and `info` has `batch` entries.
inline void gesvd_batch(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        float *a, int64_t lda, int64_t stride_a, float *s, int64_t stride_s, float *u, int64_t ldu,
        int64_t stride_u, float *vt, int64_t ldvt, int64_t stride_vt, int64_t *info, int64_t batch) {
    check(qlin_sgesvd_batch(queue.get(), layout, job, m, n, a, lda, stride_a, s, stride_s, u, ldu,
            stride_u, vt, ldvt, stride_vt, info, batch, nullptr));
}
inline event gesvd_batch(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        float *a, int64_t lda, int64_t stride_a, float *s, int64_t stride_s, float *u, int64_t ldu,
        int64_t stride_u, float *vt, int64_t ldvt, int64_t stride_vt, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sgesvd_batch(queue.get(), layout, job, m, n, a, lda, stride_a, s, stride_s, u, ldu,
            stride_u, vt, ldvt, stride_vt, info, batch, deps.get()));
    return deps.done();
}

inline void gesvd_batch(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        double *a, int64_t lda, int64_t stride_a, double *s, int64_t stride_s, double *u, int64_t ldu,
        int64_t stride_u, double *vt, int64_t ldvt, int64_t stride_vt, int64_t *info, int64_t batch) {
    check(qlin_dgesvd_batch(queue.get(), layout, job, m, n, a, lda, stride_a, s, stride_s, u, ldu,
            stride_u, vt, ldvt, stride_vt, info, batch, nullptr));
}
inline event gesvd_batch(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        double *a, int64_t lda, int64_t stride_a, double *s, int64_t stride_s, double *u, int64_t ldu,
        int64_t stride_u, double *vt, int64_t ldvt, int64_t stride_vt, int64_t *info, int64_t batch,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dgesvd_batch(queue.get(), layout, job, m, n, a, lda, stride_a, s, stride_s, u, ldu,
            stride_u, vt, ldvt, stride_vt, info, batch, deps.get()));
    return deps.done();
}

inline void gesvd_batch(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        std::complex<float> *a, int64_t lda, int64_t stride_a, float *s, int64_t stride_s,
        std::complex<float> *u, int64_t ldu, int64_t stride_u, std::complex<float> *vt, int64_t ldvt,
        int64_t stride_vt, int64_t *info, int64_t batch) {
    check(qlin_cgesvd_batch(queue.get(), layout, job, m, n, a, lda, stride_a, s, stride_s, u, ldu,
            stride_u, vt, ldvt, stride_vt, info, batch, nullptr));
}
inline event gesvd_batch(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        std::complex<float> *a, int64_t lda, int64_t stride_a, float *s, int64_t stride_s,
        std::complex<float> *u, int64_t ldu, int64_t stride_u, std::complex<float> *vt, int64_t ldvt,
        int64_t stride_vt, int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cgesvd_batch(queue.get(), layout, job, m, n, a, lda, stride_a, s, stride_s, u, ldu,
            stride_u, vt, ldvt, stride_vt, info, batch, deps.get()));
    return deps.done();
}

inline void gesvd_batch(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t stride_a, double *s, int64_t stride_s,
        std::complex<double> *u, int64_t ldu, int64_t stride_u, std::complex<double> *vt, int64_t ldvt,
        int64_t stride_vt, int64_t *info, int64_t batch) {
    check(qlin_zgesvd_batch(queue.get(), layout, job, m, n, a, lda, stride_a, s, stride_s, u, ldu,
            stride_u, vt, ldvt, stride_vt, info, batch, nullptr));
}
inline event gesvd_batch(queue_ref queue, qlin_layout layout, qlin_svd_job job, int64_t m, int64_t n,
        std::complex<double> *a, int64_t lda, int64_t stride_a, double *s, int64_t stride_s,
        std::complex<double> *u, int64_t ldu, int64_t stride_u, std::complex<double> *vt, int64_t ldvt,
        int64_t stride_vt, int64_t *info, int64_t batch, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zgesvd_batch(queue.get(), layout, job, m, n, a, lda, stride_a, s, stride_s, u, ldu,
            stride_u, vt, ldvt, stride_vt, info, batch, deps.get()));
    return deps.done();
}

/// `dst = src[indices]`, as in NumPy. An entry of `indices` is an integer tensor, a boolean mask
/// over as many axes as it has, or NULL for a whole axis; axes past `n_indices` are whole. `dst`
/// has the dtype of `src` and exactly the selection's shape. A call with a mask may block.
///
/// `flags` is 0 or some `QLIN_INDEX_` flags. Without wrap or clip, an index outside [-size, size)
/// is `QLIN_ERROR_INDEX_OUT_OF_RANGE`, and the elements of `dst` are then unspecified.
inline void index_get(queue_ref queue, const const_tensor &src, const tensor_list &indices,
        const tensor &dst, uint32_t flags = 0) {
    check(qlin_index_get(queue.get(), detail::c_tensor(src).get(), detail::c_tensors(indices).get(),
            detail::count(indices), detail::c_tensor(dst).get(), flags, nullptr));
}
inline event index_get(queue_ref queue, const const_tensor &src, const tensor_list &indices,
        const tensor &dst, uint32_t flags, const event_list &after) {
    detail::deps deps(after);
    check(qlin_index_get(queue.get(), detail::c_tensor(src).get(), detail::c_tensors(indices).get(),
            detail::count(indices), detail::c_tensor(dst).get(), flags, deps.get()));
    return deps.done();
}

/// `dst[indices] = values`, under the rules of `qlin_index_get`. The values broadcast to the
/// selection. Among duplicates, the last in the selection's C order wins. After a bad index, `dst`
/// is untouched.
inline void index_set(queue_ref queue, const tensor &dst, const tensor_list &indices,
        const const_tensor &values, uint32_t flags = 0) {
    check(qlin_index_set(queue.get(), detail::c_tensor(dst).get(), detail::c_tensors(indices).get(),
            detail::count(indices), detail::c_tensor(values).get(), flags, nullptr));
}
inline event index_set(queue_ref queue, const tensor &dst, const tensor_list &indices,
        const const_tensor &values, uint32_t flags, const event_list &after) {
    detail::deps deps(after);
    check(qlin_index_set(queue.get(), detail::c_tensor(dst).get(), detail::c_tensors(indices).get(),
            detail::count(indices), detail::c_tensor(values).get(), flags, deps.get()));
    return deps.done();
}

/// `numpy.add.at(dst, indices, values)`, under the rules of `qlin_index_set`. Duplicates are summed
/// in a repeatable order. Integers wrap, booleans OR, and records are refused.
inline void index_add(queue_ref queue, const tensor &dst, const tensor_list &indices,
        const const_tensor &values, uint32_t flags = 0) {
    check(qlin_index_add(queue.get(), detail::c_tensor(dst).get(), detail::c_tensors(indices).get(),
            detail::count(indices), detail::c_tensor(values).get(), flags, nullptr));
}
inline event index_add(queue_ref queue, const tensor &dst, const tensor_list &indices,
        const const_tensor &values, uint32_t flags, const event_list &after) {
    detail::deps deps(after);
    check(qlin_index_add(queue.get(), detail::c_tensor(dst).get(), detail::c_tensors(indices).get(),
            detail::count(indices), detail::c_tensor(values).get(), flags, deps.get()));
    return deps.done();
}

/// Counts the non-zero elements of `src` into `*count`, and lists their coordinates in C order.
///
/// `indices` is NULL to count only. Otherwise it is `QLIN_I64` of the shape (ndim, capacity), or
/// (capacity) for one axis, and its first `*count` columns are written. The call then waits for the
/// count, and is refused if the capacity is less.
inline void nonzero(queue_ref queue, const const_tensor &src, const tensor &indices, int64_t *count) {
    check(qlin_nonzero(queue.get(), detail::c_tensor(src).get(), detail::c_tensor(indices).get(), count,
            nullptr));
}
inline event nonzero(queue_ref queue, const const_tensor &src, const tensor &indices, int64_t *count,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_nonzero(queue.get(), detail::c_tensor(src).get(), detail::c_tensor(indices).get(), count,
            deps.get()));
    return deps.done();
}

/// `dst[...] = src`, broadcasting and converting. Integers wrap; a float becomes an integer by
/// truncation and saturation, NaN giving 0; a complex number becomes real by dropping its imaginary
/// part; anything non-zero is true. Records are not converted.
inline void copy(queue_ref queue, const tensor &dst, const const_tensor &src) {
    check(qlin_copy(queue.get(), detail::c_tensor(dst).get(), detail::c_tensor(src).get(), nullptr));
}
inline event copy(queue_ref queue, const tensor &dst, const const_tensor &src, const event_list &after) {
    detail::deps deps(after);
    check(qlin_copy(queue.get(), detail::c_tensor(dst).get(), detail::c_tensor(src).get(), deps.get()));
    return deps.done();
}

/// Reduces `src` over `axes`, which may count from the end, or over all if `n_axes` is
/// `QLIN_ALL_AXES`. `dst` has the shape of `src` with those axes dropped, or of length 1, and its dtype
/// unless `qlin_reduce_op` names another. Complex numbers and empty axes have no minimum or maximum.
inline void reduce(queue_ref queue, qlin_reduce_op op, const const_tensor &src, const axis_list &axes,
        const tensor &dst) {
    check(qlin_reduce(queue.get(), op, detail::c_tensor(src).get(), axes.data(), detail::count(axes),
            detail::c_tensor(dst).get(), nullptr));
}
inline event reduce(queue_ref queue, qlin_reduce_op op, const const_tensor &src, const axis_list &axes,
        const tensor &dst, const event_list &after) {
    detail::deps deps(after);
    check(qlin_reduce(queue.get(), op, detail::c_tensor(src).get(), axes.data(), detail::count(axes),
            detail::c_tensor(dst).get(), deps.get()));
    return deps.done();
}

/// `dst = op(inputs...)`, element by element. The inputs have one dtype and broadcast to `dst`, so a
/// 0-d tensor serves as a scalar. `dst` has that dtype unless `qlin_map_op` names another, and may be
/// one of the inputs. Complex numbers have no order.
inline void map(queue_ref queue, qlin_map_op op, const tensor_list &inputs, const tensor &dst) {
    check(qlin_map(queue.get(), op, detail::c_tensors(inputs).get(), detail::count(inputs),
            detail::c_tensor(dst).get(), nullptr));
}
inline event map(queue_ref queue, qlin_map_op op, const tensor_list &inputs, const tensor &dst,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_map(queue.get(), op, detail::c_tensors(inputs).get(), detail::count(inputs),
            detail::c_tensor(dst).get(), deps.get()));
    return deps.done();
}

/// Sums each column of a C-contiguous matrix into `totals`, which has `n_cols` elements. No rows
/// gives zeros. The error grows with log(n_rows).
inline void columnwise_total(queue_ref queue, int64_t n_rows, int64_t n_cols, const float *matrix,
        float *totals) {
    check(qlin_columnwise_total_f32(queue.get(), n_rows, n_cols, matrix, totals, nullptr));
}
inline event columnwise_total(queue_ref queue, int64_t n_rows, int64_t n_cols, const float *matrix,
        float *totals, const event_list &after) {
    detail::deps deps(after);
    check(qlin_columnwise_total_f32(queue.get(), n_rows, n_cols, matrix, totals, deps.get()));
    return deps.done();
}

inline void columnwise_total(queue_ref queue, int64_t n_rows, int64_t n_cols, const double *matrix,
        double *totals) {
    check(qlin_columnwise_total_f64(queue.get(), n_rows, n_cols, matrix, totals, nullptr));
}
inline event columnwise_total(queue_ref queue, int64_t n_rows, int64_t n_cols, const double *matrix,
        double *totals, const event_list &after) {
    detail::deps deps(after);
    check(qlin_columnwise_total_f64(queue.get(), n_rows, n_cols, matrix, totals, deps.get()));
    return deps.done();
}

/// y = alpha x + y. With alpha = 0, x is not read and y is untouched. With a negative increment, the
/// pointer is the vector's lowest address. An input's increment may be 0.
inline void axpy(queue_ref queue, int64_t n, float alpha, const float *x, int64_t incx, float *y,
        int64_t incy) {
    check(qlin_saxpy(queue.get(), n, alpha, x, incx, y, incy, nullptr));
}
inline event axpy(queue_ref queue, int64_t n, float alpha, const float *x, int64_t incx, float *y,
        int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_saxpy(queue.get(), n, alpha, x, incx, y, incy, deps.get()));
    return deps.done();
}

inline void axpy(queue_ref queue, int64_t n, double alpha, const double *x, int64_t incx, double *y,
        int64_t incy) {
    check(qlin_daxpy(queue.get(), n, alpha, x, incx, y, incy, nullptr));
}
inline event axpy(queue_ref queue, int64_t n, double alpha, const double *x, int64_t incx, double *y,
        int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_daxpy(queue.get(), n, alpha, x, incx, y, incy, deps.get()));
    return deps.done();
}

inline void axpy(queue_ref queue, int64_t n, std::complex<float> alpha, const std::complex<float> *x,
        int64_t incx, std::complex<float> *y, int64_t incy) {
    check(qlin_caxpy(queue.get(), n, &alpha, x, incx, y, incy, nullptr));
}
inline event axpy(queue_ref queue, int64_t n, std::complex<float> alpha, const std::complex<float> *x,
        int64_t incx, std::complex<float> *y, int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_caxpy(queue.get(), n, &alpha, x, incx, y, incy, deps.get()));
    return deps.done();
}

inline void axpy(queue_ref queue, int64_t n, std::complex<double> alpha, const std::complex<double> *x,
        int64_t incx, std::complex<double> *y, int64_t incy) {
    check(qlin_zaxpy(queue.get(), n, &alpha, x, incx, y, incy, nullptr));
}
inline event axpy(queue_ref queue, int64_t n, std::complex<double> alpha, const std::complex<double> *x,
        int64_t incx, std::complex<double> *y, int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zaxpy(queue.get(), n, &alpha, x, incx, y, incy, deps.get()));
    return deps.done();
}

/// y = alpha x + beta y, under the rules of `qlin_saxpy`. With beta = 0, y is not read.
inline void axpby(queue_ref queue, int64_t n, float alpha, const float *x, int64_t incx, float beta,
        float *y, int64_t incy) {
    check(qlin_saxpby(queue.get(), n, alpha, x, incx, beta, y, incy, nullptr));
}
inline event axpby(queue_ref queue, int64_t n, float alpha, const float *x, int64_t incx, float beta,
        float *y, int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_saxpby(queue.get(), n, alpha, x, incx, beta, y, incy, deps.get()));
    return deps.done();
}

inline void axpby(queue_ref queue, int64_t n, double alpha, const double *x, int64_t incx, double beta,
        double *y, int64_t incy) {
    check(qlin_daxpby(queue.get(), n, alpha, x, incx, beta, y, incy, nullptr));
}
inline event axpby(queue_ref queue, int64_t n, double alpha, const double *x, int64_t incx, double beta,
        double *y, int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_daxpby(queue.get(), n, alpha, x, incx, beta, y, incy, deps.get()));
    return deps.done();
}

inline void axpby(queue_ref queue, int64_t n, std::complex<float> alpha, const std::complex<float> *x,
        int64_t incx, std::complex<float> beta, std::complex<float> *y, int64_t incy) {
    check(qlin_caxpby(queue.get(), n, &alpha, x, incx, &beta, y, incy, nullptr));
}
inline event axpby(queue_ref queue, int64_t n, std::complex<float> alpha, const std::complex<float> *x,
        int64_t incx, std::complex<float> beta, std::complex<float> *y, int64_t incy,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_caxpby(queue.get(), n, &alpha, x, incx, &beta, y, incy, deps.get()));
    return deps.done();
}

inline void axpby(queue_ref queue, int64_t n, std::complex<double> alpha, const std::complex<double> *x,
        int64_t incx, std::complex<double> beta, std::complex<double> *y, int64_t incy) {
    check(qlin_zaxpby(queue.get(), n, &alpha, x, incx, &beta, y, incy, nullptr));
}
inline event axpby(queue_ref queue, int64_t n, std::complex<double> alpha, const std::complex<double> *x,
        int64_t incx, std::complex<double> beta, std::complex<double> *y, int64_t incy,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zaxpby(queue.get(), n, &alpha, x, incx, &beta, y, incy, deps.get()));
    return deps.done();
}

/// x = alpha x. Even alpha = 0 multiplies, so a NaN stays one. `incx` is positive.
inline void scal(queue_ref queue, int64_t n, float alpha, float *x, int64_t incx) {
    check(qlin_sscal(queue.get(), n, alpha, x, incx, nullptr));
}
inline event scal(queue_ref queue, int64_t n, float alpha, float *x, int64_t incx,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sscal(queue.get(), n, alpha, x, incx, deps.get()));
    return deps.done();
}

inline void scal(queue_ref queue, int64_t n, double alpha, double *x, int64_t incx) {
    check(qlin_dscal(queue.get(), n, alpha, x, incx, nullptr));
}
inline event scal(queue_ref queue, int64_t n, double alpha, double *x, int64_t incx,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dscal(queue.get(), n, alpha, x, incx, deps.get()));
    return deps.done();
}

inline void scal(queue_ref queue, int64_t n, std::complex<float> alpha, std::complex<float> *x,
        int64_t incx) {
    check(qlin_cscal(queue.get(), n, &alpha, x, incx, nullptr));
}
inline event scal(queue_ref queue, int64_t n, std::complex<float> alpha, std::complex<float> *x,
        int64_t incx, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cscal(queue.get(), n, &alpha, x, incx, deps.get()));
    return deps.done();
}

inline void scal(queue_ref queue, int64_t n, std::complex<double> alpha, std::complex<double> *x,
        int64_t incx) {
    check(qlin_zscal(queue.get(), n, &alpha, x, incx, nullptr));
}
inline event scal(queue_ref queue, int64_t n, std::complex<double> alpha, std::complex<double> *x,
        int64_t incx, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zscal(queue.get(), n, &alpha, x, incx, deps.get()));
    return deps.done();
}

/// `qlin_cscal` by a real number, which scales each part by itself.
inline void scal(queue_ref queue, int64_t n, float alpha, std::complex<float> *x, int64_t incx) {
    check(qlin_csscal(queue.get(), n, alpha, x, incx, nullptr));
}
inline event scal(queue_ref queue, int64_t n, float alpha, std::complex<float> *x, int64_t incx,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_csscal(queue.get(), n, alpha, x, incx, deps.get()));
    return deps.done();
}

inline void scal(queue_ref queue, int64_t n, double alpha, std::complex<double> *x, int64_t incx) {
    check(qlin_zdscal(queue.get(), n, alpha, x, incx, nullptr));
}
inline event scal(queue_ref queue, int64_t n, double alpha, std::complex<double> *x, int64_t incx,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zdscal(queue.get(), n, alpha, x, incx, deps.get()));
    return deps.done();
}

/// y = x, bit for bit. Increments are as in `qlin_saxpy`, so `incx` = 0 fills y.
inline void copy(queue_ref queue, int64_t n, const float *x, int64_t incx, float *y, int64_t incy) {
    check(qlin_scopy(queue.get(), n, x, incx, y, incy, nullptr));
}
inline event copy(queue_ref queue, int64_t n, const float *x, int64_t incx, float *y, int64_t incy,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_scopy(queue.get(), n, x, incx, y, incy, deps.get()));
    return deps.done();
}

inline void copy(queue_ref queue, int64_t n, const double *x, int64_t incx, double *y, int64_t incy) {
    check(qlin_dcopy(queue.get(), n, x, incx, y, incy, nullptr));
}
inline event copy(queue_ref queue, int64_t n, const double *x, int64_t incx, double *y, int64_t incy,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dcopy(queue.get(), n, x, incx, y, incy, deps.get()));
    return deps.done();
}

inline void copy(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx,
        std::complex<float> *y, int64_t incy) {
    check(qlin_ccopy(queue.get(), n, x, incx, y, incy, nullptr));
}
inline event copy(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx,
        std::complex<float> *y, int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_ccopy(queue.get(), n, x, incx, y, incy, deps.get()));
    return deps.done();
}

inline void copy(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx,
        std::complex<double> *y, int64_t incy) {
    check(qlin_zcopy(queue.get(), n, x, incx, y, incy, nullptr));
}
inline event copy(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx,
        std::complex<double> *y, int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zcopy(queue.get(), n, x, incx, y, incy, deps.get()));
    return deps.done();
}

/// Exchanges x and y, bit for bit. Increments may be negative.
inline void swap(queue_ref queue, int64_t n, float *x, int64_t incx, float *y, int64_t incy) {
    check(qlin_sswap(queue.get(), n, x, incx, y, incy, nullptr));
}
inline event swap(queue_ref queue, int64_t n, float *x, int64_t incx, float *y, int64_t incy,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sswap(queue.get(), n, x, incx, y, incy, deps.get()));
    return deps.done();
}

inline void swap(queue_ref queue, int64_t n, double *x, int64_t incx, double *y, int64_t incy) {
    check(qlin_dswap(queue.get(), n, x, incx, y, incy, nullptr));
}
inline event swap(queue_ref queue, int64_t n, double *x, int64_t incx, double *y, int64_t incy,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dswap(queue.get(), n, x, incx, y, incy, deps.get()));
    return deps.done();
}

inline void swap(queue_ref queue, int64_t n, std::complex<float> *x, int64_t incx, std::complex<float> *y,
        int64_t incy) {
    check(qlin_cswap(queue.get(), n, x, incx, y, incy, nullptr));
}
inline event swap(queue_ref queue, int64_t n, std::complex<float> *x, int64_t incx,
        std::complex<float> *y, int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cswap(queue.get(), n, x, incx, y, incy, deps.get()));
    return deps.done();
}

inline void swap(queue_ref queue, int64_t n, std::complex<double> *x, int64_t incx,
        std::complex<double> *y, int64_t incy) {
    check(qlin_zswap(queue.get(), n, x, incx, y, incy, nullptr));
}
inline event swap(queue_ref queue, int64_t n, std::complex<double> *x, int64_t incx,
        std::complex<double> *y, int64_t incy, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zswap(queue.get(), n, x, incx, y, incy, deps.get()));
    return deps.done();
}

/// A plane rotation: (x, y) = (c x + s y, c y - s x). Increments may be negative.
inline void rot(queue_ref queue, int64_t n, float *x, int64_t incx, float *y, int64_t incy, float c,
        float s) {
    check(qlin_srot(queue.get(), n, x, incx, y, incy, c, s, nullptr));
}
inline event rot(queue_ref queue, int64_t n, float *x, int64_t incx, float *y, int64_t incy, float c,
        float s, const event_list &after) {
    detail::deps deps(after);
    check(qlin_srot(queue.get(), n, x, incx, y, incy, c, s, deps.get()));
    return deps.done();
}

inline void rot(queue_ref queue, int64_t n, double *x, int64_t incx, double *y, int64_t incy, double c,
        double s) {
    check(qlin_drot(queue.get(), n, x, incx, y, incy, c, s, nullptr));
}
inline event rot(queue_ref queue, int64_t n, double *x, int64_t incx, double *y, int64_t incy, double c,
        double s, const event_list &after) {
    detail::deps deps(after);
    check(qlin_drot(queue.get(), n, x, incx, y, incy, c, s, deps.get()));
    return deps.done();
}

inline void rot(queue_ref queue, int64_t n, std::complex<float> *x, int64_t incx, std::complex<float> *y,
        int64_t incy, float c, float s) {
    check(qlin_csrot(queue.get(), n, x, incx, y, incy, c, s, nullptr));
}
inline event rot(queue_ref queue, int64_t n, std::complex<float> *x, int64_t incx, std::complex<float> *y,
        int64_t incy, float c, float s, const event_list &after) {
    detail::deps deps(after);
    check(qlin_csrot(queue.get(), n, x, incx, y, incy, c, s, deps.get()));
    return deps.done();
}

inline void rot(queue_ref queue, int64_t n, std::complex<double> *x, int64_t incx,
        std::complex<double> *y, int64_t incy, double c, double s) {
    check(qlin_zdrot(queue.get(), n, x, incx, y, incy, c, s, nullptr));
}
inline event rot(queue_ref queue, int64_t n, std::complex<double> *x, int64_t incx,
        std::complex<double> *y, int64_t incy, double c, double s, const event_list &after) {
    detail::deps deps(after);
    check(qlin_zdrot(queue.get(), n, x, incx, y, incy, c, s, deps.get()));
    return deps.done();
}

/// The sum of x[i] * y[i], with neither conjugated; 0 for n = 0. Increments may be 0 or negative: with a
/// negative one, the pointer is the vector's lowest address. The bits are the same on every device.
inline void dot(queue_ref queue, int64_t n, const float *x, int64_t incx, const float *y, int64_t incy,
        float *result) {
    check(qlin_sdot(queue.get(), n, x, incx, y, incy, result, nullptr));
}
inline event dot(queue_ref queue, int64_t n, const float *x, int64_t incx, const float *y, int64_t incy,
        float *result, const event_list &after) {
    detail::deps deps(after);
    check(qlin_sdot(queue.get(), n, x, incx, y, incy, result, deps.get()));
    return deps.done();
}
inline float dot(queue_ref queue, int64_t n, const float *x, int64_t incx, const float *y, int64_t incy) {
    float result{};
    check(qlin_sdot(queue.get(), n, x, incx, y, incy, &result, nullptr));
    return result;
}

inline void dot(queue_ref queue, int64_t n, const double *x, int64_t incx, const double *y, int64_t incy,
        double *result) {
    check(qlin_ddot(queue.get(), n, x, incx, y, incy, result, nullptr));
}
inline event dot(queue_ref queue, int64_t n, const double *x, int64_t incx, const double *y, int64_t incy,
        double *result, const event_list &after) {
    detail::deps deps(after);
    check(qlin_ddot(queue.get(), n, x, incx, y, incy, result, deps.get()));
    return deps.done();
}
inline double dot(queue_ref queue, int64_t n, const double *x, int64_t incx, const double *y,
        int64_t incy) {
    double result{};
    check(qlin_ddot(queue.get(), n, x, incx, y, incy, &result, nullptr));
    return result;
}

inline void dot(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx,
        const std::complex<float> *y, int64_t incy, std::complex<float> *result) {
    check(qlin_cdotu(queue.get(), n, x, incx, y, incy, result, nullptr));
}
inline event dot(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx,
        const std::complex<float> *y, int64_t incy, std::complex<float> *result, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cdotu(queue.get(), n, x, incx, y, incy, result, deps.get()));
    return deps.done();
}
inline std::complex<float> dot(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx,
        const std::complex<float> *y, int64_t incy) {
    std::complex<float> result{};
    check(qlin_cdotu(queue.get(), n, x, incx, y, incy, &result, nullptr));
    return result;
}

inline void dot(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx,
        const std::complex<double> *y, int64_t incy, std::complex<double> *result) {
    check(qlin_zdotu(queue.get(), n, x, incx, y, incy, result, nullptr));
}
inline event dot(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx,
        const std::complex<double> *y, int64_t incy, std::complex<double> *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zdotu(queue.get(), n, x, incx, y, incy, result, deps.get()));
    return deps.done();
}
inline std::complex<double> dot(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx,
        const std::complex<double> *y, int64_t incy) {
    std::complex<double> result{};
    check(qlin_zdotu(queue.get(), n, x, incx, y, incy, &result, nullptr));
    return result;
}

/// The sum of conj(x[i]) * y[i], under the rules of `qlin_sdot`.
inline void dotc(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx,
        const std::complex<float> *y, int64_t incy, std::complex<float> *result) {
    check(qlin_cdotc(queue.get(), n, x, incx, y, incy, result, nullptr));
}
inline event dotc(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx,
        const std::complex<float> *y, int64_t incy, std::complex<float> *result, const event_list &after) {
    detail::deps deps(after);
    check(qlin_cdotc(queue.get(), n, x, incx, y, incy, result, deps.get()));
    return deps.done();
}
inline std::complex<float> dotc(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx,
        const std::complex<float> *y, int64_t incy) {
    std::complex<float> result{};
    check(qlin_cdotc(queue.get(), n, x, incx, y, incy, &result, nullptr));
    return result;
}

inline void dotc(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx,
        const std::complex<double> *y, int64_t incy, std::complex<double> *result) {
    check(qlin_zdotc(queue.get(), n, x, incx, y, incy, result, nullptr));
}
inline event dotc(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx,
        const std::complex<double> *y, int64_t incy, std::complex<double> *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_zdotc(queue.get(), n, x, incx, y, incy, result, deps.get()));
    return deps.done();
}
inline std::complex<double> dotc(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx,
        const std::complex<double> *y, int64_t incy) {
    std::complex<double> result{};
    check(qlin_zdotc(queue.get(), n, x, incx, y, incy, &result, nullptr));
    return result;
}

/// `qlin_sdot`, multiplied and summed in double precision.
inline void dot(queue_ref queue, int64_t n, const float *x, int64_t incx, const float *y, int64_t incy,
        double *result) {
    check(qlin_dsdot(queue.get(), n, x, incx, y, incy, result, nullptr));
}
inline event dot(queue_ref queue, int64_t n, const float *x, int64_t incx, const float *y, int64_t incy,
        double *result, const event_list &after) {
    detail::deps deps(after);
    check(qlin_dsdot(queue.get(), n, x, incx, y, incy, result, deps.get()));
    return deps.done();
}

/// The 0-based index of the first NaN, or else of the first element of the largest magnitude; -1
/// for n = 0. A complex magnitude is |re| + |im|, ranked rightly even where that overflows. `incx`
/// is positive. `qlin_idamax_z` is another name for `qlin_izamax`.
inline void iamax(queue_ref queue, int64_t n, const float *x, int64_t incx, int64_t *result) {
    check(qlin_isamax(queue.get(), n, x, incx, result, nullptr));
}
inline event iamax(queue_ref queue, int64_t n, const float *x, int64_t incx, int64_t *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_isamax(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline int64_t iamax(queue_ref queue, int64_t n, const float *x, int64_t incx) {
    int64_t result{};
    check(qlin_isamax(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

inline void iamax(queue_ref queue, int64_t n, const double *x, int64_t incx, int64_t *result) {
    check(qlin_idamax(queue.get(), n, x, incx, result, nullptr));
}
inline event iamax(queue_ref queue, int64_t n, const double *x, int64_t incx, int64_t *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_idamax(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline int64_t iamax(queue_ref queue, int64_t n, const double *x, int64_t incx) {
    int64_t result{};
    check(qlin_idamax(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

inline void iamax(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx, int64_t *result) {
    check(qlin_icamax(queue.get(), n, x, incx, result, nullptr));
}
inline event iamax(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx,
        int64_t *result, const event_list &after) {
    detail::deps deps(after);
    check(qlin_icamax(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline int64_t iamax(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx) {
    int64_t result{};
    check(qlin_icamax(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

inline void iamax(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx,
        int64_t *result) {
    check(qlin_izamax(queue.get(), n, x, incx, result, nullptr));
}
inline event iamax(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx,
        int64_t *result, const event_list &after) {
    detail::deps deps(after);
    check(qlin_izamax(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline int64_t iamax(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx) {
    int64_t result{};
    check(qlin_izamax(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

/// The Euclidean norm, without overflow or underflow where the result is representable. `incx` is
/// positive. The bits are the same on every device.
inline void nrm2(queue_ref queue, int64_t n, const float *x, int64_t incx, float *result) {
    check(qlin_snrm2(queue.get(), n, x, incx, result, nullptr));
}
inline event nrm2(queue_ref queue, int64_t n, const float *x, int64_t incx, float *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_snrm2(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline float nrm2(queue_ref queue, int64_t n, const float *x, int64_t incx) {
    float result{};
    check(qlin_snrm2(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

inline void nrm2(queue_ref queue, int64_t n, const double *x, int64_t incx, double *result) {
    check(qlin_dnrm2(queue.get(), n, x, incx, result, nullptr));
}
inline event nrm2(queue_ref queue, int64_t n, const double *x, int64_t incx, double *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dnrm2(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline double nrm2(queue_ref queue, int64_t n, const double *x, int64_t incx) {
    double result{};
    check(qlin_dnrm2(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

inline void nrm2(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx, float *result) {
    check(qlin_scnrm2(queue.get(), n, x, incx, result, nullptr));
}
inline event nrm2(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx, float *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_scnrm2(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline float nrm2(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx) {
    float result{};
    check(qlin_scnrm2(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

inline void nrm2(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx, double *result) {
    check(qlin_dznrm2(queue.get(), n, x, incx, result, nullptr));
}
inline event nrm2(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx, double *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dznrm2(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline double nrm2(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx) {
    double result{};
    check(qlin_dznrm2(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

/// The sum of |re| + |im|. `incx` is positive. The bits are the same on every device.
inline void asum(queue_ref queue, int64_t n, const float *x, int64_t incx, float *result) {
    check(qlin_sasum(queue.get(), n, x, incx, result, nullptr));
}
inline event asum(queue_ref queue, int64_t n, const float *x, int64_t incx, float *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_sasum(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline float asum(queue_ref queue, int64_t n, const float *x, int64_t incx) {
    float result{};
    check(qlin_sasum(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

inline void asum(queue_ref queue, int64_t n, const double *x, int64_t incx, double *result) {
    check(qlin_dasum(queue.get(), n, x, incx, result, nullptr));
}
inline event asum(queue_ref queue, int64_t n, const double *x, int64_t incx, double *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dasum(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline double asum(queue_ref queue, int64_t n, const double *x, int64_t incx) {
    double result{};
    check(qlin_dasum(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

inline void asum(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx, float *result) {
    check(qlin_scasum(queue.get(), n, x, incx, result, nullptr));
}
inline event asum(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx, float *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_scasum(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline float asum(queue_ref queue, int64_t n, const std::complex<float> *x, int64_t incx) {
    float result{};
    check(qlin_scasum(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

inline void asum(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx, double *result) {
    check(qlin_dzasum(queue.get(), n, x, incx, result, nullptr));
}
inline event asum(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx, double *result,
        const event_list &after) {
    detail::deps deps(after);
    check(qlin_dzasum(queue.get(), n, x, incx, result, deps.get()));
    return deps.done();
}
inline double asum(queue_ref queue, int64_t n, const std::complex<double> *x, int64_t incx) {
    double result{};
    check(qlin_dzasum(queue.get(), n, x, incx, &result, nullptr));
    return result;
}

} // namespace qlin

#endif // QLIN_HPP
