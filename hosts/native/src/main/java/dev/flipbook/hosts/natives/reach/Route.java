package dev.flipbook.hosts.natives.reach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How a build's calls of a compiler come to the wrapper.
 *
 * <p>Where it can be built and loaded, that is a hook in {@code LD_PRELOAD}. It reaches a compiler
 * that is called by its full path, as in a tree that CMake has configured. Elsewhere each compiler
 * on the {@code PATH} gets a script of the same name in front of it.
 *
 * @param variables what the build's environment needs
 */
record Route(Map<String, String> variables, boolean isHook) {
  private static final Map<List<String>, PathMatcher> MATCHERS = new ConcurrentHashMap<>();
  private static final String PRELOAD = "LD_PRELOAD";

  /** These would store the path of a script, which is gone once Flipbook has ended. */
  private static final List<String> CONFIGURERS = List.of("cmake", "meson");

  /**
   * Writes the wrapper, and what leads to it.
   *
   * @param programs patterns for the names of the compilers' files, once links are followed
   */
  static Route open(Path home, List<String> programs, boolean mayHook) throws IOException {
    Path wrapper = home.resolve("wrapper");
    Path hook = home.resolve("hook.so");
    if (mayHook && buildHook(hook, wrapper, programs)) {
      writeWrapper(wrapper, without(PRELOAD, hook));
      Map<String, String> variables = new HashMap<>();
      variables.put(PRELOAD, prepended(hook.toString(), PRELOAD));
      // AddressSanitizer refuses to start behind another library, though this one takes nothing
      // from it.
      variables.put("ASAN_OPTIONS", prepended("verify_asan_link_order=0", "ASAN_OPTIONS"));
      return new Route(variables, true);
    }
    Path bin = Files.createDirectory(home.resolve("bin"));
    writeWrapper(wrapper, without("PATH", bin));
    writeScripts(bin, wrapper, programs);
    return new Route(Map.of("PATH", prepended(bin.toString(), "PATH")), false);
  }

  private static String prepended(String first, String variable) {
    String rest = System.getenv().getOrDefault(variable, "");
    return rest.isEmpty() ? first : first + ":" + rest;
  }

  /** Returns the lines that take an entry out of a list, wherever the build has moved it. */
  private static String without(String variable, Path entry) {
    return """
        case ${NAME-} in
          ENTRY) unset NAME ;;
          *ENTRY:*) NAME=${NAME%%ENTRY:*}${NAME#*ENTRY:} ;;
          *ENTRY*) NAME=${NAME%%?ENTRY*}${NAME#*ENTRY} ;;
        esac
        """
        .replace("NAME", variable)
        .replace("ENTRY", Command.quoted(entry));
  }

  private static void writeWrapper(Path wrapper, String leaving) throws IOException {
    String mkfifo = Programs.find("mkfifo").map(Path::toString).orElse("mkfifo");
    Files.writeString(
        wrapper,
        "flipbook_home=%s\nflipbook_pid=%s\nflipbook_mkfifo=%s\n%s\n%s"
            .formatted(
                Command.quoted(requireNonNull(wrapper.getParent())),
                ProcessHandle.current().pid(),
                Command.quoted(mkfifo),
                leaving,
                resource("wrapper.sh")));
  }

  private static boolean buildHook(Path hook, Path wrapper, List<String> programs)
      throws IOException {
    Optional<Path> compiler = Programs.find("cc", "gcc", "clang").or(Route::anyClang);
    // The loader cuts its list at spaces and colons.
    if (compiler.isEmpty()
        || !hook.toString().matches("[\\w/.+@-]+")
        || !System.getProperty("os.name").equals("Linux")) {
      return false;
    }
    String source =
        """
        #define _GNU_SOURCE
        #include <features.h>
        #ifndef __GLIBC__
        #error Only glibc gives a constructor the arguments.
        #endif
        #define HOOK "%s"
        #define WRAPPER "%s"
        #define PROGRAMS %s
        %s"""
            .formatted(
                hook,
                wrapper,
                programs.stream().map(name -> '"' + name + '"').collect(joining(", ")),
                resource("hook.c"));
    ProcessBuilder build =
        new ProcessBuilder(
            compiler.get().toString(),
            "-shared",
            "-fPIC",
            "-o",
            hook.toString(),
            "-xc",
            "-",
            "-ldl");
    build.environment().put("CCACHE_DISABLE", "1");
    if (Programs.run(build, source, Duration.ofMinutes(1)).status() != 0) {
      return false;
    }
    ProcessBuilder load = new ProcessBuilder("/bin/sh", "-c", ":");
    load.environment().put(PRELOAD, hook.toString());
    return Programs.run(load, "", Duration.ofMinutes(1)).equals(new Programs.Result(0, "", ""));
  }

  private static Optional<Path> anyClang() {
    return Programs.path().stream()
        .flatMap(directory -> Scratch.list(directory).stream())
        .filter(file -> String.valueOf(file.getFileName()).matches("(clang|gcc)-\\d+"))
        .findFirst();
  }

  private static void writeScripts(Path bin, Path wrapper, List<String> programs)
      throws IOException {
    PathMatcher isCompiler = matcher(programs);
    for (Path directory : Programs.path()) {
      for (Path file : Scratch.list(directory)) {
        String name = String.valueOf(file.getFileName());
        Path script = bin.resolve(name);
        boolean configures = CONFIGURERS.contains(name);
        if ((configures || isCompiler.matches(Programs.real(file)) || isCompiler.matches(file))
            && Programs.isProgram(file)
            && !Files.exists(script)) {
          String program = Command.quoted(file) + " \"$@\"\n";
          Files.writeString(
              script,
              configures
                  ? "#!/bin/sh\n" + without("PATH", bin) + "exec " + program
                  : "#!/bin/sh\nexec /bin/sh " + Command.quoted(wrapper) + " " + program);
          script.toFile().setExecutable(true);
        }
      }
    }
  }

  /** Returns a test of whether a file's name matches one of some patterns. */
  static PathMatcher matcher(List<String> programs) {
    PathMatcher names =
        MATCHERS.computeIfAbsent(
            programs,
            all -> FileSystems.getDefault().getPathMatcher("glob:{" + String.join(",", all) + "}"));
    return file -> file.getFileName() != null && names.matches(file.getFileName());
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Route.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
