/* The table. A new family of routines is one more entry. */
#include "scenario.h"

#define TABLE(ENTRY)                                 \
    ENTRY(copies, 0)                                 \
    ENTRY(events, 0)                                 \
    ENTRY(lifetimes, 0)                              \
    ENTRY(other_devices, 0)                          \
    ENTRY(host_operands, 0)                          \
    ENTRY(host_chunks, LARGE)                        \
    ENTRY(host_batches, LARGE)                       \
    ENTRY(timed_queue, 0)                            \
    ENTRY(interop, NEEDS_SHIM)                       \
    ENTRY(reductions, 0)                             \
    ENTRY(doubles, NEEDS_DOUBLES)                    \
    ENTRY(totals, 0)                                 \
    ENTRY(tensor_copies, 0)                          \
    ENTRY(maps, 0)                                   \
    ENTRY(gathers, 0)                                \
    ENTRY(scatters, 0)                               \
    ENTRY(accumulation, 0)                           \
    ENTRY(masks, 0)                                  \
    ENTRY(deferred_errors, 0)                        \
    ENTRY(small_lu, 0)                               \
    ENTRY(small_cholesky, 0)                         \
    ENTRY(blocked_lu, 0)                             \
    ENTRY(blocked_cholesky, 0)                       \
    ENTRY(tall_lu, 0)                                \
    ENTRY(large_solve, 0)                            \
    ENTRY(large_lu, LARGE)                           \
    ENTRY(large_cholesky, 0)                         \
    ENTRY(small_qr, 0)                               \
    ENTRY(least_squares, 0)                          \
    ENTRY(qr_by_panels, VARIANT | NARROW)            \
    ENTRY(tall_qr, VARIANT | NARROW)                 \
    ENTRY(small_eigenproblems, 0)                    \
    ENTRY(small_svd, 0)                              \
    ENTRY(tall_svd, 0)                               \
    ENTRY(values_alone, VARIANT)                     \
    ENTRY(complex_decompositions, VARIANT)           \
    ENTRY(divide_and_conquer, VARIANT | NARROW)      \
    ENTRY(large_eigenproblem, LARGE | MANY_LAUNCHES) \
    ENTRY(large_svd, LARGE | VARIANT)                \
    ENTRY(vector_updates, 0)                         \
    ENTRY(vector_products, 0)                        \
    ENTRY(outer_products, 0)                         \
    ENTRY(products, 0)                               \
    ENTRY(deep_product, LARGE)                       \
    ENTRY(triangular_solves, 0)                      \
    ENTRY(complex_types, VARIANT)

#define DECLARATION(name, traits) void name(void);
#define ROW(name, traits) {#name, name, traits},

TABLE(DECLARATION)

const struct scenario SCENARIOS[] = {TABLE(ROW){NULL, NULL, 0}};
