package dev.flipbook.targets.internal.cuda;

import com.sun.jna.Library;

/**
 * The calls and constants of NVRTC. It is an interface so that several versions can be loaded at
 * once. A test holds it against {@code nvrtc.h}.
 */
interface NvrtcLibrary extends Library {
  int NVRTC_SUCCESS = 0;
  int NVRTC_ERROR_COMPILATION = 6;

  String nvrtcGetErrorString(int result);

  int nvrtcVersion(int[] major, int[] minor);

  int nvrtcGetNumSupportedArchs(int[] count);

  int nvrtcGetSupportedArchs(int[] architectures);

  int nvrtcCreateProgram(
      long[] program, byte[] source, byte[] name, int headerCount, long headers, long headerNames);

  int nvrtcDestroyProgram(long[] program);

  int nvrtcCompileProgram(long program, int optionCount, long options);

  int nvrtcGetProgramLogSize(long program, long[] size);

  int nvrtcGetProgramLog(long program, byte[] log);

  int nvrtcGetPTXSize(long program, long[] size);

  int nvrtcGetPTX(long program, byte[] ptx);

  int nvrtcGetCUBINSize(long program, long[] size);

  int nvrtcGetCUBIN(long program, byte[] cubin);
}
