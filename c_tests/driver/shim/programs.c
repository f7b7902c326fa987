/* Programs and kernels. The real driver compiles each source once in a process, at its first launch, so a test can
 * afford thousands of contexts. A binary is the driver's version and the source. */
#define _GNU_SOURCE
#include "internal.h"
#include <stdio.h>

#define END_OF_BINARY "\nend of binary"
#define DEFINITION "\nKERNEL "

/* Any use of a double then fails to compile. */
static const char NO_DOUBLES[] = "#undef cl_khr_fp64\n"
                                 "#define double no_doubles\n#define double2 no_doubles\n#define double3 no_doubles\n"
                                 "#define double4 no_doubles\n#define double8 no_doubles\n#define double16 no_doubles\n"
                                 "#undef as_double\n#define as_double no_doubles\n#define convert_double no_doubles\n";

/* Oclgrind cannot follow a built-in function that writes through a private pointer. */
static const char OWN_FREXP[] =
    "#undef frexp\n#define frexp(x, e) (*(e) = isfinite(x) && (x) != 0 ? ilogb(x) + 1 : 0, ldexp(x, -*(e)))\n";

struct compiled_program {
    struct compiled_program *next;
    char *source, *options;
    cl_program real;
    struct compiled_kernel *kernels;
};

struct compiled_kernel {
    struct compiled_kernel *next;
    struct compiled_program *program;
    char *name;
    cl_kernel real;
    cl_ulong local_bytes;
};

struct _cl_program {
    struct object object;
    char *source;
    /* NULL until it is built. */
    struct compiled_program *compiled;
};

static struct compiled_program *programs;

static void on_last_release(struct object *program) { free(((cl_program)program)->source); }

static cl_program new_program(cl_context context, const char *source, size_t length, cl_int *status) {
    LIVE(context);
    cl_program program = new_object(sizeof *program, context, status);
    program->object.on_last_release = on_last_release;
    program->source = strndup(source, length);
    return program;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts, const size_t *lengths,
                                     cl_int *status) {
    MAY_FAIL_TO_CREATE();
    if (count != 1) misuse("the shim takes a source in one piece");
    shim.source_builds++;
    return new_program(context, *texts, lengths ? *lengths : strlen(*texts), status);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *length, const unsigned char **binary, cl_int *verdict,
                                     cl_int *status) {
    MAY_FAIL_TO_CREATE();
    const char *text = (const char *)*binary;
    size_t head = strlen(shim.driver_version) + 1, tail = strlen(END_OF_BINARY);
    if (*length < head + tail || memcmp(text, shim.driver_version, head) ||
        memcmp(text + *length - tail, END_OF_BINARY, tail))
        misuse("a damaged binary, or another driver's, may crash a driver");
    if (verdict) *verdict = CL_SUCCESS;
    return new_program(context, text + head, *length - head - tail, status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data) {
    MAY_FAIL();
    LIVE(program);
    shim.builds++;
    /* The device does not claim to round these correctly. */
    if (!strstr(options, "-cl-std=CL1.2") || strstr(options, "divide-sqrt")) return CL_INVALID_BUILD_OPTIONS;
    struct compiled_program *known = programs;
    while (known && (strcmp(known->options, options) || strcmp(known->source, program->source))) known = known->next;
    if (!known) {
        known = malloc(sizeof *known);
        *known = (struct compiled_program){programs, strdup(program->source), strdup(options), NULL, NULL};
        programs = known;
    }
    program->compiled = known;
    return CL_SUCCESS;
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, QUERY) {
    MAY_FAIL();
    return name == CL_PROGRAM_BUILD_LOG ? ANSWER_TEXT("") : CL_INVALID_VALUE;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, QUERY) {
    MAY_FAIL();
    LIVE(program);
    size_t head = strlen(shim.driver_version) + 1, body = strlen(program->source), tail = strlen(END_OF_BINARY);
    if (name == CL_PROGRAM_BINARY_SIZES) return ANSWER(size_t, program->compiled ? head + body + tail : 0);
    if (name != CL_PROGRAM_BINARIES) return CL_INVALID_VALUE;
    if (program->compiled)
        memcpy(mempcpy(mempcpy(*(char **)out, shim.driver_version, head), program->source, body), END_OF_BINARY, tail);
    return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status) {
    MAY_FAIL_TO_CREATE();
    LIVE(program);
    if (!program->compiled) return refuse(CL_INVALID_PROGRAM_EXECUTABLE, status);
    struct compiled_kernel *known = program->compiled->kernels;
    while (known && strcmp(known->name, name)) known = known->next;
    if (!known) {
        known = malloc(sizeof *known);
        *known = (struct compiled_kernel){program->compiled->kernels, program->compiled, strdup(name), NULL, 0};
        program->compiled->kernels = known;
    }
    cl_kernel kernel = new_object(sizeof *kernel, program->object.context, status);
    kernel->compiled = known;
    return kernel;
}

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, QUERY) {
    MAY_FAIL();
    return name == CL_KERNEL_FUNCTION_NAME ? ANSWER_TEXT(kernel->compiled->name) : CL_INVALID_VALUE;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name, QUERY) {
    MAY_FAIL();
    return name == CL_KERNEL_WORK_GROUP_SIZE ? ANSWER(size_t, shim.device.kernel_group_size) : CL_INVALID_VALUE;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    MAY_FAIL();
    LIVE(kernel);
    struct arguments *arguments = &kernel->arguments;
    if (index == arguments->count) {
        /* OpenCL promises no more room than this. */
        if (index == MAX_ARGUMENTS || arguments->used + size > MAX_ARGUMENT_BYTES) return CL_OUT_OF_RESOURCES;
        arguments->list[index].offset = arguments->used, arguments->list[index].size = size;
        arguments->used += size, arguments->count++;
    }
    if (index >= arguments->count || size != arguments->list[index].size) return CL_INVALID_ARG_SIZE;
    memcpy(arguments->values + arguments->list[index].offset, value, size);
    arguments->list[index].buffer = size == sizeof(cl_mem) ? find_buffer(*(void *const *)value) : NULL;
    return CL_SUCCESS;
}

/* The preprocessor may choose among definitions of one name. An empty kernel before each shows which are left. */
static void print_with_landmarks(FILE *text, const char *source) {
    const char *rest = source;
    for (const char *found; shim.on_first_launch && (found = strstr(rest, DEFINITION)); rest = found + 1)
        fprintf(text, "%.*s\nkernel void at_%td(void) {} ", (int)(found - rest), rest, found + 1 - source);
    fputs(rest, text);
}

static void report_first_launch(const struct compiled_kernel *kernel) {
    const char *source = kernel->program->source;
    char opening[128], landmark[32];
    snprintf(opening, sizeof opening, DEFINITION "%s(", kernel->name);
    for (const char *found = source; (found = strstr(found, opening)); found++) {
        snprintf(landmark, sizeof landmark, "at_%td", found + 1 - source);
        cl_kernel mark = REAL(clCreateKernel)(kernel->program->real, landmark, NULL);
        if (mark) REAL(clReleaseKernel)(mark), shim.on_first_launch(source, (size_t)(found + 1 - source));
    }
}

static void compile_program(struct compiled_program *program) {
    char *source;
    size_t length;
    FILE *text = open_memstream(&source, &length);
    if (!shim.device.has_doubles) fputs(NO_DOUBLES, text);
    if (shim.tracks_initialisation) fputs(OWN_FREXP, text);
    print_with_landmarks(text, program->source);
    fclose(text);
    program->real = REAL(clCreateProgramWithSource)(real.context, 1, (const char **)&source, NULL, NULL);
    free(source);
    if (REAL(clBuildProgram)(program->real, 1, &real.device, program->options, NULL, NULL)) {
        static char log[1 << 20];
        REAL(clGetProgramBuildInfo)(program->real, real.device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        misuse("a program does not compile with %s:\n%s", program->options, log);
    }
}

static void compile_kernel(struct compiled_kernel *kernel) {
    cl_int code;
    if (!kernel->program->real) compile_program(kernel->program);
    kernel->real = REAL(clCreateKernel)(kernel->program->real, kernel->name, &code);
    REAL_OK(code);
    REAL_OK(REAL(clGetKernelWorkGroupInfo)(kernel->real, real.device, CL_KERNEL_LOCAL_MEM_SIZE,
                                           sizeof kernel->local_bytes, &kernel->local_bytes, NULL));
    if (shim.on_first_launch) report_first_launch(kernel);
}

cl_int check_launch(cl_kernel kernel, size_t items, size_t group_size) {
    if (!kernel->compiled->real) compile_kernel(kernel->compiled);
    /* An empty launch came with OpenCL 2.1. */
    if (items == 0) return CL_INVALID_GLOBAL_WORK_SIZE;
    if (group_size > shim.device.kernel_group_size || items % group_size) return CL_INVALID_WORK_GROUP_SIZE;
    return kernel->compiled->local_bytes > shim.device.local_bytes ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

void launch(struct compiled_kernel *kernel, const struct arguments *arguments, size_t items, size_t group_size) {
    if (shim.skips_kernels) return;
    for (cl_uint k = 0; k < arguments->count; k++) {
        cl_mem buffer = arguments->list[k].buffer;
        const void *value = buffer ? (const void *)&buffer->real : arguments->values + arguments->list[k].offset;
        REAL_OK(REAL(clSetKernelArg)(kernel->real, k, arguments->list[k].size, value));
    }
    REAL_OK(REAL(clEnqueueNDRangeKernel)(real.queue, kernel->real, 1, NULL, &items, &group_size, 0, NULL, NULL));
}
