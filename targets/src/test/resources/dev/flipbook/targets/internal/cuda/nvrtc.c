/*
 * Stands in for NVRTC MAJOR.99, which supports the architectures ARCHS. Like the one in NVIDIA's
 * wheel, it opens its builtins by name and has no path of its own to search. It makes no code.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static const int archs[] = {ARCHS};

const char *nvrtcGetErrorString(int result) { return "failed to open the builtins"; }
int nvrtcVersion(int *major, int *minor) { *major = MAJOR; *minor = 99; return 0; }
int nvrtcGetNumSupportedArchs(int *count) { *count = sizeof archs / sizeof *archs; return 0; }
int nvrtcGetSupportedArchs(int *all) { memcpy(all, archs, sizeof archs); return 0; }
int nvrtcCreateProgram() { return 0; }
int nvrtcDestroyProgram() { return 0; }
int nvrtcGetProgramLogSize() { return 0; }
int nvrtcGetPTXSize() { return 0; }
int nvrtcGetCUBINSize() { return 0; }
int nvrtcCompileProgram() {
  char name[64];
  snprintf(name, sizeof name, "libnvrtc-builtins.so.%d.99", MAJOR);
  return dlopen(name, RTLD_LAZY) ? 0 : 7;
}
