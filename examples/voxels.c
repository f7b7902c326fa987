/* Keeps the points of a cloud that lie within a sphere, and finds their centroid in each voxel.
 * The points never leave the device: only their number, and the finished grid, come back. */
#include <math.h>
#include <qlin.h>
#include <stdio.h>
#include <stdlib.h>

enum { POINTS = 1000000, SIDE = 16 };

static qlin_queue *queue;

static void check(qlin_status status) {
    if (status != QLIN_OK) {
        fprintf(stderr, "%s\n", qlin_last_error());
        exit(1);
    }
}

/* A C-contiguous tensor in new device memory. */
static qlin_tensor on_device(qlin_dtype dtype, size_t item_size, int32_t ndim, const int64_t *shape) {
    qlin_tensor tensor = {.dtype = dtype, .ndim = ndim, .shape = shape};
    for (int32_t axis = 0; axis < ndim; axis++) item_size *= (size_t)shape[axis];
    check(qlin_malloc_device(queue, item_size, &tensor.data));
    return tensor;
}

/* A 0-d tensor broadcasts to any shape. */
static qlin_tensor constant(float value) {
    qlin_tensor tensor = on_device(QLIN_F32, sizeof value, 0, NULL);
    check(qlin_memcpy(queue, tensor.data, &value, sizeof value, NULL));
    return tensor;
}

static void map(qlin_map_op op, const qlin_tensor *a, const qlin_tensor *b, const qlin_tensor *dst) {
    check(qlin_map(queue, op, (const qlin_tensor *[]){a, b}, 2, dst, NULL));
}

int main(void) {
    static float cloud[POINTS][3], centroids[SIDE][SIDE][SIDE][3];
    uint32_t state = 1;
    for (int point = 0; point < POINTS; point++)
        for (int k = 0; k < 3; k++) cloud[point][k] = (float)((state = state * 1664525u + 1013904223u) >> 24) / 256;

    check(qlin_queue_create(NULL, &queue));
    const int64_t cloud_shape[] = {POINTS, 3}, grid_shape[] = {SIDE, SIDE, SIDE, 3}, count_shape[] = {SIDE, SIDE, SIDE, 1};
    qlin_tensor points = on_device(QLIN_F32, 4, 2, cloud_shape), work = on_device(QLIN_F32, 4, 2, cloud_shape);
    qlin_tensor distances = on_device(QLIN_F32, 4, 1, cloud_shape), inside = on_device(QLIN_BOOL, 1, 1, cloud_shape);
    qlin_tensor sums = on_device(QLIN_F32, 4, 4, grid_shape), counts = on_device(QLIN_F32, 4, 4, count_shape);
    qlin_tensor zero = constant(0), one = constant(1), side = constant(SIDE);
    check(qlin_memcpy(queue, points.data, cloud, sizeof cloud, NULL));

    /* inside = (points * points).sum(1) < 1 */
    map(QLIN_MAP_MULTIPLY, &points, &points, &work);
    check(qlin_reduce(queue, QLIN_REDUCE_SUM, &work, (int32_t[]){1}, 1, &distances, NULL));
    map(QLIN_MAP_LESS, &distances, &one, &inside);

    /* kept = points[inside] */
    const qlin_tensor *by_mask[] = {&inside};
    int32_t ndim;
    int64_t kept_shape[QLIN_MAX_NDIM];
    check(qlin_index_shape(queue, &points, by_mask, 1, &ndim, kept_shape, NULL));
    qlin_tensor kept = on_device(QLIN_F32, 4, ndim, kept_shape), cells = on_device(QLIN_I32, 4, ndim, kept_shape);
    check(qlin_index_get(queue, &points, by_mask, 1, &kept, 0, NULL));

    /* cells = (kept * SIDE).astype(int32); its three columns are strided views. */
    work.shape = kept_shape;
    map(QLIN_MAP_MULTIPLY, &kept, &side, &work);
    check(qlin_copy(queue, &cells, &work, NULL));
    const int64_t row_bytes[] = {3 * sizeof(int32_t)};
    qlin_tensor columns[3];
    for (int k = 0; k < 3; k++) columns[k] = (qlin_tensor){(int32_t *)cells.data + k, QLIN_I32, 1, kept_shape, row_bytes, 0};

    /* add.at(sums, (x, y, z), kept), and likewise the counts. */
    const qlin_tensor *by_cell[] = {&columns[0], &columns[1], &columns[2]};
    check(qlin_copy(queue, &sums, &zero, NULL));
    check(qlin_copy(queue, &counts, &zero, NULL));
    check(qlin_index_add(queue, &sums, by_cell, 3, &kept, 0, NULL));
    check(qlin_index_add(queue, &counts, by_cell, 3, &one, 0, NULL));
    map(QLIN_MAP_MAX, &counts, &one, &counts);
    map(QLIN_MAP_DIVIDE, &sums, &counts, &sums);
    check(qlin_memcpy(queue, centroids, sums.data, sizeof centroids, NULL));

    const qlin_tensor all[] = {points, work, distances, inside, sums, counts, zero, one, side, kept, cells};
    for (size_t k = 0; k < sizeof all / sizeof *all; k++) check(qlin_free(all[k].data));
    check(qlin_queue_destroy(queue));

    /* The same with plain loops. */
    static double expected[SIDE][SIDE][SIDE][4];
    int64_t expected_kept = 0, wrong = 0;
    for (int point = 0; point < POINTS; point++) {
        const float *p = cloud[point];
        if (p[0] * p[0] + p[1] * p[1] + p[2] * p[2] >= 1) continue;
        double *cell = expected[(int)(p[0] * SIDE)][(int)(p[1] * SIDE)][(int)(p[2] * SIDE)];
        for (int k = 0; k < 4; k++) cell[k] += k < 3 ? p[k] : 1;
        expected_kept++;
    }
    for (int voxel = 0; voxel < SIDE * SIDE * SIDE; voxel++) {
        int x = voxel / SIDE / SIDE, y = voxel / SIDE % SIDE, z = voxel % SIDE;
        for (int k = 0; k < 3; k++)
            wrong += !(fabs(centroids[x][y][z][k] - expected[x][y][z][k] / fmax(expected[x][y][z][3], 1)) < 1e-6);
    }
    printf("%lld of %d points kept; %lld wrong centroids\n", (long long)kept_shape[0], POINTS, (long long)wrong);
    return kept_shape[0] != expected_kept || wrong;
}
