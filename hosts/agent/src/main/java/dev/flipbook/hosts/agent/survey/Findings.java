package dev.flipbook.hosts.agent.survey;

import dev.flipbook.hosts.agent.hook.Hooks;
import dev.flipbook.text.FoundHook;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns candidates into what the command line shows, each with its profile. */
final class Findings {
  private Findings() {}

  static void write(List<Ranking.Entry<Candidate>> ranked, Path directory) {
    List<FoundHook> found = new ArrayList<>();
    for (Ranking.Entry<Candidate> entry : ranked) {
      Candidate each = entry.method();
      boolean hasIr = each.evidence().subject().compareTo(Evidence.Subject.CONTEXT) > 0;
      Object ir = hasIr ? each.ir() : null;
      String name = PassNames.bestProperty(each.passes()).orElse("");
      found.add(
          new FoundHook(
              each.hooks().stream().map(Candidate.Hook::method).toList(),
              entry.score(),
              entry.doubt(),
              each.evidence().share(),
              each.calls(),
              each.passes().isEmpty() ? each.names() : PassNames.all(each.passes(), name),
              ir == null ? "" : each.hooks().get(0).input(),
              ir == null ? "" : ir.getClass().getName(),
              // Only the best one's profile is of use, and to try printers takes time.
              found.isEmpty() ? profile(each, entry.doubt(), ir, name) : ""));
    }
    try {
      FoundHook.write(found, directory);
    } catch (IOException e) {
      Hooks.warn("can't write to " + directory + ": " + TextFiles.reason(e));
    }
  }

  private static String profile(
      Candidate candidate, String doubt, @Nullable Object ir, String nameProperty) {
    StringBuilder text = new StringBuilder("# Made by flipbook hooks.\n");
    if (!doubt.isEmpty()) {
      text.append("# This may well be no pass: it ").append(doubt).append(".\n");
    }
    String callers = commonPackage(candidate.callers());
    if (!callers.isEmpty()) {
      text.append("in = ").append(callers).append('\n');
    }
    Optional<String> printer = Optional.ofNullable(ir).flatMap(Printers::of);
    if (printer.isPresent()) {
      // Left to itself, the agent notices where toString() gives only a label.
      text.append(printer.get().equals("ir.toString()") ? "" : "print = " + printer.get() + "\n");
    } else if (ir == null) {
      text.append("# No argument seems to be the IR. For dumps, say in 'input' how to reach it.\n");
    } else if (!Printers.printsByItself(ir)) {
      text.append(
          "# No printer was found. For dumps, give one: print = com.acme.Printer#show(ir)\n");
      text.append("print = none\n");
    }
    for (Candidate.Hook hook : candidate.hooks()) {
      text.append("\nhook = ").append(hook.method()).append('\n');
      text.append("arguments = ").append(hook.arguments()).append('\n');
      String name = nameProperty.isEmpty() ? hook.name() : "this." + nameProperty + " | null";
      if (!name.isEmpty()) {
        text.append("name = ").append(name).append('\n');
      }
      text.append("input = ").append(ir == null ? "null" : hook.input()).append('\n');
      text.append("output = ")
          .append(hook.returnsIr() && ir != null ? "result" : "ir")
          .append('\n');
    }
    return text.toString();
  }

  /** Other inputs reach other callers, so this keeps no more than the library's own name. */
  private static String commonPackage(List<String> classes) {
    List<String> libraries = classes.stream().map(Declarations::library).distinct().toList();
    return libraries.size() == 1 && !libraries.get(0).isEmpty() ? libraries.get(0) + "." : "";
  }
}
