package dev.flipbook.hosts.natives.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.hosts.natives.reach.Scratch;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a log in which LLVM's {@code -opt-bisect-limit} has announced each optional step. */
final class BisectLog {
  static final String PREFIX = "BISECT: ";

  private static final Pattern STEP =
      Pattern.compile(
          PREFIX
              + "running pass \\((\\d+)\\) (.*?) on (\\[module]|(?:function|module|SCC|basic block|region) \\(.*|[lL]oop\\b.*|\\(.*|\\S+)");

  /** For a unit that is spelt in a way of its own. A pass's name may hold " on " too. */
  private static final Pattern ANY_STEP =
      Pattern.compile(PREFIX + "running pass \\((\\d+)\\) (.*?) on (.*)");

  private static final Pattern NAMED =
      Pattern.compile(
          "\\*\\*\\* IR (?:Dump After|Pass) (\\S+) (?:on (.*?)(?: filtered out| omitted because no change)?|invalidated) \\*\\*\\*.*");
  private static final Pattern FUNCTION =
      Pattern.compile("(?:function |.* in function )\\(?([^()]+)\\)?|\\(([^ ]+)\\)|([^ \\[]\\S*)");
  private static final Pattern HEADER =
      Pattern.compile("(?:[;#] )?\\*\\*\\* IR Dump (Before|After) .*");

  private BisectLog() {}

  /**
   * Returns the steps. Where {@code -print-changed} follows one with its class, that is its name.
   */
  static List<Step> steps(Path log, String stage) {
    List<Step> steps = new ArrayList<>();
    boolean[] isUnnamed = {false};
    read(
        log,
        line -> {
          Matcher step = STEP.matcher(line);
          Matcher named = NAMED.matcher(line);
          if (step.matches() || step.usePattern(ANY_STEP).matches()) {
            String pass = step.group(2);
            boolean isOld =
                step.group(3).matches("(function|module|SCC|basic block|region) \\(.*|loop");
            steps.add(
                new Step(
                    Integer.parseInt(step.group(1)),
                    pass,
                    isOld ? "" : pass,
                    functionOf(step.group(3)),
                    stage));
            isUnnamed[0] = !isOld;
          } else if (isUnnamed[0] && named.matches()) {
            Step last = steps.remove(steps.size() - 1);
            steps.add(
                new Step(last.number(), named.group(1), last.option(), last.function(), stage));
            isUnnamed[0] = false;
          }
          return true;
        });
    return steps;
  }

  /** Returns the functions that {@code -print-changed} named, though it printed none. */
  static List<String> functions(Path log) {
    List<String> functions = new ArrayList<>();
    read(
        log,
        line -> {
          Matcher named = NAMED.matcher(line);
          String unit = named.matches() ? named.group(2) : null;
          if (unit != null && !functionOf(unit).isEmpty()) {
            functions.add(functionOf(unit));
          }
          return true;
        });
    return functions.stream().distinct().toList();
  }

  private static String functionOf(String unit) {
    Matcher parts = FUNCTION.matcher(unit);
    return unit.equals("loop") || !parts.matches() ? "" : parts.replaceFirst("$1$2$3");
  }

  /** Returns the lines from a step's announcement to the next one's. */
  static List<String> during(Path log, int number, Predicate<String> wanted) {
    List<String> lines = new ArrayList<>();
    boolean[] inside = {false};
    read(
        log,
        line -> {
          if (line.startsWith(PREFIX)) {
            boolean wasInside = inside[0];
            inside[0] = announces(line, number);
            return !wasInside;
          }
          if (inside[0] && wanted.test(line)) {
            lines.add(line);
          }
          return true;
        });
    return lines;
  }

  private static boolean announces(String line, int number) {
    return line.startsWith(PREFIX + "running pass (" + number + ") ");
  }

  /**
   * Returns the first dump after a step's announcement that is from after a pass, and the dump
   * before that one. The old pass manager prints a step's input before it announces the step, and
   * the new one afterwards.
   */
  static StepIr around(Path log, int number) {
    Dumps dumps = new Dumps(number);
    read(log, dumps);
    String before = dumps.reached ? trimmed(dumps.before) : "";
    boolean machine = before.startsWith(StepIr.MACHINE_CODE);
    return StepIr.of(machine ? "mir" : "ll", before, trimmed(dumps.after));
  }

  private static String trimmed(StringBuilder dump) {
    String text = dump.toString().strip();
    return text.isEmpty() ? "" : text + "\n";
  }

  private static final class Dumps implements Predicate<String> {
    private final int number;
    private final StringBuilder before = new StringBuilder();
    private final StringBuilder after = new StringBuilder();
    private StringBuilder current = new StringBuilder();
    private boolean reached;
    private boolean isAfter;

    Dumps(int number) {
      this.number = number;
    }

    @Override
    public boolean test(String line) {
      Matcher header = HEADER.matcher(line);
      boolean isHeader = header.matches();
      boolean isOther = line.startsWith(PREFIX) || Llvm.isCrashReport(line);
      if (!isHeader && !isOther) {
        if (!line.matches(
            "\\S+:\\d+:\\d+: (remark|warning|note): .*|\\d+ warnings? generated\\.|DebugCounter .*")) {
          current.append(line).append('\n');
        }
        return true;
      }
      if (isAfter || (reached && isOther)) {
        return false;
      }
      reached |= announces(line, number);
      if (isHeader && header.group(1).equals("Before")) {
        before.setLength(0);
        current = before;
      } else {
        isAfter = isHeader && reached;
        current = isAfter ? after : new StringBuilder();
      }
      return true;
    }
  }

  /** Reads lines for as long as they are wanted. A log may be larger than memory. */
  static void read(Path log, Predicate<String> wantsMore) {
    if (!Files.exists(log)) {
      return;
    }
    try (BufferedReader in =
        new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
      String line = in.readLine();
      while (line != null && wantsMore.test(line)) {
        line = in.readLine();
      }
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
  }
}
