package dev.flipbook.hosts.natives.compiler;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Does what {@code -print-inst-debug-locs} does, for a release of LLVM that lacks it. */
final class DebugLocations {
  private static final Pattern NODE = Pattern.compile("(?m)^(!\\d+) = (.*)");
  private static final Pattern INSTRUCTION = Pattern.compile("(?m)^  .*, !dbg (!\\d+).*");

  private final Map<String, String> nodes = new HashMap<>();

  private DebugLocations(String module) {
    NODE.matcher(module).results().forEach(node -> nodes.put(node.group(1), node.group(2)));
  }

  /** Ends each instruction of a module with its place, as in {@code ; v.c:3:21}. */
  static String addedTo(String module) {
    DebugLocations all = new DebugLocations(module);
    return INSTRUCTION
        .matcher(module)
        .replaceAll(line -> Matcher.quoteReplacement(line.group() + all.comment(line.group(1))));
  }

  private String comment(String location) {
    String file = field(field(field(location, "scope"), "file"), "filename");
    String column = field(location, "column");
    return file.isEmpty()
        ? ""
        : " ; " + file + ":" + field(location, "line") + ":" + (column.isEmpty() ? "0" : column);
  }

  private String field(String node, String name) {
    Matcher value =
        Pattern.compile("[( ]" + name + ": (?:\"([^\"]*)\"|([!\\d]+))")
            .matcher(nodes.getOrDefault(node, ""));
    return !value.find() ? "" : value.group(1) != null ? value.group(1) : value.group(2);
  }
}
