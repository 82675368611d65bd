/* The dynamic loader runs this at the start of each program of a build. If the program is one of
   the compilers, the wrapper takes its place. So a compiler is reached under any name or path, and
   no path of Flipbook's is ever seen by a tool that might store it.

   The lines above this one define WRAPPER and PROGRAMS. It may run before the C library has set up
   its environment, so it uses only what it is passed. */
#include <fnmatch.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static const char *file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

static int is_compiler(void) {
  static const char *const programs[] = {PROGRAMS, 0};
  char path[4096];
  ssize_t length = readlink("/proc/self/exe", path, sizeof path - 1);
  if (length <= 0) return 0;
  path[length] = 0;
  for (int i = 0; programs[i]; i++) {
    if (fnmatch(programs[i], file_name(path), 0) == 0) return 1;
  }
  return 0;
}

/* A shell may drop a variable such as cargo's CARGO_BIN_EXE_my-tool. */
static int has_odd_name(const char *variable) {
  size_t plain = strspn(variable, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  return variable[0] != '-' && variable[plain] != '=' && strchr(variable, '=');
}

__attribute__((constructor)) static void enter(int argc, char **argv, char **envp) {
  char *path = (char *)getauxval(AT_EXECFN);
  /* A shell can't start a program under another name, and the name chooses a driver's mode. */
  if (argc < 1 || !path || !is_compiler() || strcmp(file_name(path), file_name(argv[0])) != 0) return;

  int odd = 0;
  for (int i = 0; envp[i]; i++) odd += has_odd_name(envp[i]);
  char *words[argc + odd + 4];
  int count = 0;
  words[count++] = "sh";
  words[count++] = WRAPPER;
  if (odd) words[count++] = "/usr/bin/env";
  for (int i = 0; envp[i]; i++) {
    if (has_odd_name(envp[i])) words[count++] = envp[i];
  }
  words[count++] = path;
  for (int i = 1; i <= argc; i++) words[count++] = argv[i];
  execve("/bin/sh", words, envp);
}
