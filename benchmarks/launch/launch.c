/* The calls behind DeviceQueue.submit and finish, on the first OpenCL device. For each line
   "LAUNCHES BATCH" on standard input, it prints the nanoseconds of one launch. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void check(cl_int status) {
  if (status != CL_SUCCESS) {
    fprintf(stderr, "OpenCL gave %d\n", status);
    exit(1);
  }
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

int main(int count, char **arguments) {
  if (count != 2) return 2;
  const char *source = arguments[1];
  cl_platform_id platform;
  cl_device_id device;
  cl_int status;
  check(clGetPlatformIDs(1, &platform, NULL));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status);
  cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
  check(status);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status);
  check(clBuildProgram(program, 1, &device, "-cl-kernel-arg-info", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "fill", &status);
  check(status);
  size_t items = 64;
  cl_mem memory = clCreateBuffer(context, CL_MEM_READ_WRITE, items * sizeof(cl_int), NULL, &status);
  check(status);
  /* Flipbook too sets only the arguments that changed. */
  check(clSetKernelArg(kernel, 0, sizeof memory, &memory));

  int launches, batch;
  while (scanf("%d %d", &launches, &batch) == 2) {
    double start = now();
    for (cl_int i = 1; i <= launches; i++) {
      check(clSetKernelArg(kernel, 1, sizeof i, &i));
      check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
      if (i % batch == 0) check(clFinish(queue));
    }
    printf("%f\n", (now() - start) / launches);
    fflush(stdout);
  }
  return 0;
}
