/* The dynamic loader puts this into each program of a build. It starts the wrapper in the place of
   a compiler. So a compiler is reached under any name or path, and no path of Flipbook's is ever
   seen by a tool that might store it.

   Shells and build tools start programs with the three functions at the end. However else a
   compiler was started, the constructor catches it, though only once its libraries are loaded.

   The lines above this one define HOOK, WRAPPER and PROGRAMS. This may run in a child of vfork, so
   it allocates nothing. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

typedef char *const list[];
typedef int spawner(pid_t *, const char *, const posix_spawn_file_actions_t *,
                    const posix_spawnattr_t *, list, list);

static int (*next_execve)(const char *, list, list);
static spawner *next_spawn, *next_spawnp;

static void find_next(void) {
  if (next_execve) return;
  next_spawn = dlsym(RTLD_NEXT, "posix_spawn");
  next_spawnp = dlsym(RTLD_NEXT, "posix_spawnp");
  next_execve = dlsym(RTLD_NEXT, "execve");
}

static const char *file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

static size_t length(list words) {
  size_t count = 0;
  while (words && words[count]) count++;
  return count;
}

/* The wrapper takes the hook out of the environment of the real compiler. */
static int has_hook(list envp) {
  for (size_t i = 0; envp && envp[i]; i++) {
    if (strncmp(envp[i], "LD_PRELOAD=", 11) == 0) return strstr(envp[i], HOOK) != 0;
  }
  return 0;
}

/* A script, or rustup under the name of rustc, goes on to start the real compiler. */
static int only_starts_another(char *path) {
  char magic[4] = {0};
  struct stat own, rustup;
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return 1;
  int is_binary = read(file, magic, 4) == 4 && memcmp(magic, "\177ELF", 4) == 0 && fstat(file, &own) == 0;
  close(file);
  strcpy((char *)file_name(path), "rustup");
  return !is_binary || (stat(path, &rustup) == 0 && rustup.st_ino == own.st_ino && rustup.st_dev == own.st_dev);
}

static int is_compiler(const char *path, list argv, list envp) {
  static const char *const programs[] = {PROGRAMS, 0};
  char real[PATH_MAX + sizeof "rustup"];
  int found = 0, error = errno;
  /* A shell can't start a program under another name, and the name chooses a driver's mode. */
  if (path && length(argv) > 0 && strchr(path, '/') && has_hook(envp) &&
      strcmp(file_name(path), file_name(argv[0])) == 0 && realpath(path, real)) {
    for (size_t i = 0; programs[i] && !found; i++) found = fnmatch(programs[i], file_name(real), 0) == 0;
    found = found && access(real, X_OK) == 0 && !only_starts_another(real) && access(WRAPPER, R_OK) == 0;
  }
  errno = error;
  return found;
}

/* A shell may drop a variable such as cargo's CARGO_BIN_EXE_my-tool, so env is given those. */
static int has_odd_name(const char *variable) {
  size_t plain = strspn(variable, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  return variable[0] != '-' && variable[plain] != '=' && strchr(variable, '=');
}

#define ROOM(argv, envp) (length(argv) + length(envp) + 4)

static char **wrapped(char **words, const char *path, list argv, list envp) {
  size_t count = 0;
  words[count++] = "sh";
  words[count++] = WRAPPER;
  for (size_t i = 0; envp[i]; i++) {
    if (!has_odd_name(envp[i])) continue;
    if (count == 2) words[count++] = "/usr/bin/env";
    words[count++] = envp[i];
  }
  words[count++] = (char *)path;
  for (size_t i = 1; argv[i]; i++) words[count++] = argv[i];
  words[count] = 0;
  return words;
}

static void exec_wrapper(const char *path, list argv, list envp) {
  find_next();
  if (is_compiler(path, argv, envp)) {
    char *words[ROOM(argv, envp)];
    next_execve("/bin/sh", wrapped(words, path, argv, envp), envp);
  }
}

__attribute__((constructor)) static void enter(int argc, char **argv, char **envp) {
  (void)argc;
  exec_wrapper((const char *)getauxval(AT_EXECFN), argv, envp);
}

int execve(const char *path, list argv, list envp) {
  exec_wrapper(path, argv, envp);
  return next_execve(path, argv, envp);
}

/* The actions may change the directory, so only a full path is sure. */
static int spawn(spawner *const *next, pid_t *child, const char *path,
                 const posix_spawn_file_actions_t *actions, const posix_spawnattr_t *attributes,
                 list argv, list envp) {
  find_next();
  if (path[0] != '/' || !is_compiler(path, argv, envp)) {
    return (*next)(child, path, actions, attributes, argv, envp);
  }
  char *words[ROOM(argv, envp)];
  return next_spawn(child, "/bin/sh", actions, attributes, wrapped(words, path, argv, envp), envp);
}

int posix_spawn(pid_t *child, const char *path, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *attributes, list argv, list envp) {
  return spawn(&next_spawn, child, path, actions, attributes, argv, envp);
}

int posix_spawnp(pid_t *child, const char *path, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *attributes, list argv, list envp) {
  return spawn(&next_spawnp, child, path, actions, attributes, argv, envp);
}
