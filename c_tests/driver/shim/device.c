/* The one platform and device, and the real driver behind them. */
#define _GNU_SOURCE
#include "internal.h"
#include <dlfcn.h>

#define PLATFORM_NOT_FOUND (-1001)

struct real_driver real;
static void *library;

void *real_symbol(const char *name) {
    shim_start();
    void *symbol = dlsym(library, name);
    if (!symbol) misuse("%s", dlerror());
    return symbol;
}

void shim_start(void) {
    if (library) return;
    /* PoCL then works on the calling thread. */
    setenv("POCL_DEVICES", "basic", 1);
    /* The real driver's calls to itself must not come here. */
    library = dlopen(shim.real_library, RTLD_NOW | RTLD_DEEPBIND);
    if (!library) misuse("%s", dlerror());
    cl_platform_id platforms[16];
    cl_uint count = 0;
    REAL_OK(REAL(clGetPlatformIDs)(16, platforms, &count));
    for (cl_uint k = 0; k < count && !real.device; k++)
        if (REAL(clGetDeviceIDs)(platforms[k], CL_DEVICE_TYPE_CPU, 1, &real.device, NULL)) real.device = NULL;
    if (!real.device) misuse("%s has no CPU device", shim.real_library);
    real.context = REAL(clCreateContext)(NULL, 1, &real.device, NULL, NULL, NULL);
    real.queue = REAL(clCreateCommandQueue)(real.context, real.device, 0, NULL);
    if (!real.queue) misuse("%s gives no queue", shim.real_library);
}

cl_device_id the_device(void) { return (cl_device_id)&shim.device; }

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
    MAY_FAIL();
    if (shim.hides_platforms) return PLATFORM_NOT_FOUND;
    if (platforms) *platforms = (cl_platform_id)&shim;
    if (count) *count = 1;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) { return NULL; }

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, QUERY) {
    MAY_FAIL();
    return name == CL_PLATFORM_NAME ? ANSWER_TEXT("Shim") : CL_INVALID_VALUE;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *ids, cl_uint *count) {
    MAY_FAIL();
    if (ids) *ids = the_device();
    if (count) *count = 1;
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, QUERY) {
    MAY_FAIL();
    const struct shim_device device = shim.device;
    const size_t sizes[3] = {device.group_size, device.group_size, device.group_size};
    switch (name) {
    case CL_DEVICE_NAME: return ANSWER_TEXT("Shim device");
    case CL_DEVICE_VERSION: return ANSWER_TEXT("OpenCL 1.2 shim");
    case CL_DRIVER_VERSION: return ANSWER_TEXT(shim.driver_version);
    case CL_DEVICE_EXTENSIONS: return ANSWER_TEXT(device.has_doubles ? "cl_khr_fp64" : "");
    case CL_DEVICE_TYPE: return ANSWER(cl_device_type, device.type);
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_ENDIAN_LITTLE: return ANSWER(cl_bool, CL_TRUE);
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return ANSWER(cl_bool, CL_FALSE);
    case CL_DEVICE_VENDOR_ID: return ANSWER(cl_uint, 1);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return ANSWER(cl_uint, 2);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY: return ANSWER(cl_uint, 1000);
    case CL_DEVICE_SINGLE_FP_CONFIG: return ANSWER(cl_device_fp_config, CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST);
    case CL_DEVICE_GLOBAL_MEM_SIZE: return ANSWER(cl_ulong, device.memory_bytes);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return ANSWER(cl_ulong, device.largest_buffer);
    case CL_DEVICE_LOCAL_MEM_SIZE: return ANSWER(cl_ulong, device.local_bytes);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return ANSWER(size_t, device.group_size);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return answer(sizes, sizeof sizes, room, out, size_out);
    default: return CL_INVALID_VALUE;
    }
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
                           void(CL_CALLBACK *notify)(const char *, const void *, size_t, void *), void *data,
                           cl_int *status) {
    MAY_FAIL_TO_CREATE();
    shim_start();
    cl_context context = new_object(sizeof *context, NULL, status);
    return context->object.context = context;
}

cl_int clGetContextInfo(cl_context context, cl_context_info name, QUERY) {
    MAY_FAIL();
    return name == CL_CONTEXT_DEVICES ? ANSWER(cl_device_id, the_device()) : CL_INVALID_VALUE;
}
