/* Estimates the surface normal at each point of a cloud: the direction in which its neighbours vary least.
 * The points lie on a torus, whose true normals are known. An argument replaces the count of a million.
 *
 *     cc -Iinclude examples/normals.c -Ltarget/release -lqlin -lm -o normals
 *     LD_LIBRARY_PATH=target/release ./normals
 */
#include <math.h>
#include <qlin.h>
#include <stdio.h>
#include <stdlib.h>

/* A point's neighbours are a 3 by 3 patch of the grid on which the torus is sampled. */
enum { K = 9 };

static const double PI = 3.14159265358979323846, RING_RADIUS = 2, TUBE_RADIUS = 1;

typedef float Vector[3];

static qlin_queue *queue;

static void check(qlin_status status) {
    if (status != QLIN_OK) {
        fprintf(stderr, "%s\n", qlin_last_error());
        exit(1);
    }
}

static void *on_device(size_t bytes) {
    void *memory;
    check(qlin_malloc_device(queue, bytes, &memory));
    return memory;
}

/* All three arrays are on the device, and nothing here waits for it. */
static void estimate_normals(int64_t n, void *points, void *neighbours, void *normals) {
    const qlin_tensor cloud = {points, QLIN_F32, 2, (int64_t[]){n, 3}, NULL, 0};
    const qlin_tensor indices = {neighbours, QLIN_I32, 2, (int64_t[]){n, K}, NULL, 0};
    const qlin_tensor patches = {on_device(n * K * sizeof(Vector)), QLIN_F32, 3, (int64_t[]){n, K, 3}, NULL, 0};
    const qlin_tensor centres = {on_device(n * sizeof(Vector)), QLIN_F32, 3, (int64_t[]){n, 1, 3}, NULL, 0};
    float *covariances = on_device(n * 3 * sizeof(Vector)), *variances = on_device(n * sizeof(Vector));

    /* patches = cloud[indices]; patches -= patches.mean(1, keepdims=True) */
    check(qlin_index_get(queue, &cloud, (const qlin_tensor *[]){&indices}, 1, &patches, 0, NULL));
    check(qlin_reduce(queue, QLIN_REDUCE_MEAN, &patches, (int32_t[]){1}, 1, &centres, NULL));
    check(qlin_map(queue, QLIN_MAP_SUBTRACT, (const qlin_tensor *[]){&patches, &centres}, 2, &patches, NULL));

    /* Read by columns, a patch is a 3 by K matrix X, and its covariance is X X^T / K. */
    check(qlin_sgemm_batch(queue, QLIN_COL_MAJOR, QLIN_NO_TRANS, QLIN_TRANS, 3, 3, K, 1.0f / K, patches.data, 3, 3 * K,
                           patches.data, 3, 3 * K, 0, covariances, 3, 9, n, NULL));

    /* The eigenvalues ascend, so the normal is the first of the columns that replace each covariance. */
    check(qlin_ssyevd_batch(queue, QLIN_COL_MAJOR, true, QLIN_LOWER, 3, covariances, 3, 9, variances, 3, NULL, n,
                            NULL));
    check(qlin_memcpy_2d(queue, normals, sizeof(Vector), covariances, 3 * sizeof(Vector), sizeof(Vector), n, NULL));

    /* Pending work keeps its memory alive. */
    void *temporaries[] = {patches.data, centres.data, covariances, variances};
    for (int k = 0; k < 4; k++) check(qlin_free(temporaries[k]));
}

static void sample_torus(int side, Vector *points, Vector *normals, int32_t (*neighbours)[K]) {
    for (int at = 0; at < side * side; at++) {
        const int i = at / side, j = at % side;
        const double u = 2 * PI * i / side, v = 2 * PI * j / side;
        const double ring[] = {cos(u), sin(u), 0}, normal[] = {cos(u) * cos(v), sin(u) * cos(v), sin(v)};
        for (int k = 0; k < 3; k++) {
            points[at][k] = (float)(RING_RADIUS * ring[k] + TUBE_RADIUS * normal[k]);
            normals[at][k] = (float)normal[k];
        }
        for (int k = 0; k < K; k++)
            neighbours[at][k] = (i + side + k / 3 - 1) % side * side + (j + side + k % 3 - 1) % side;
    }
}

/* Between two unit vectors, about their angle. An eigenvector may point either way. */
static double distance(const Vector a, const Vector b) {
    const double sign = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] < 0 ? -1 : 1;
    return hypot(hypot(a[0] - sign * b[0], a[1] - sign * b[1]), a[2] - sign * b[2]);
}

int main(int argc, char **argv) {
    const double wanted = argc > 1 ? atof(argv[1]) : 1e6;
    if (!(wanted >= 1e3 && wanted <= 1e8)) return fprintf(stderr, "usage: normals [COUNT, 1e3 to 1e8]\n"), 2;
    const int side = (int)sqrt(wanted), n = side * side;
    const size_t bytes = n * sizeof(Vector), index_bytes = n * sizeof(int32_t[K]);
    Vector *points = malloc(bytes), *expected = malloc(bytes), *found = malloc(bytes);
    int32_t (*neighbours)[K] = malloc(index_bytes);
    if (!points || !expected || !found || !neighbours) return perror("malloc"), 1;
    sample_torus(side, points, expected, neighbours);

    check(qlin_queue_create(NULL, &queue));
    void *cloud = on_device(bytes), *indices = on_device(index_bytes), *normals = on_device(bytes);
    check(qlin_memcpy(queue, cloud, points, bytes, NULL));
    check(qlin_memcpy(queue, indices, neighbours, index_bytes, NULL));
    estimate_normals(n, cloud, indices, normals);
    /* This waits, and reports a bad index or a NaN in any of the steps. */
    check(qlin_memcpy(queue, found, normals, bytes, NULL));
    void *arrays[] = {cloud, indices, normals};
    for (int k = 0; k < 3; k++) check(qlin_free(arrays[k]));
    check(qlin_queue_destroy(queue));

    /* A coarse patch is curved, and a fine one shows the rounding of its points. */
    const double step = 2 * PI / side, tolerance = step * step + 1e-6 / step;
    int wrong = 0;
    for (int at = 0; at < n; at++) wrong += !(distance(found[at], expected[at]) < tolerance);
    printf("%d normals: %d are more than %.2g radians from the torus's\n", n, wrong, tolerance);
    free(points), free(expected), free(found), free(neighbours);
    return wrong != 0;
}
