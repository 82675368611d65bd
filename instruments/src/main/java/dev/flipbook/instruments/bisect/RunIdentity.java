package dev.flipbook.instruments.bisect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.instruments.bisect.trial.RecordedRun;
import dev.flipbook.pipeline.IrView;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * Knows a run by what it is, since a parallel build starts its processes in any order, and a test
 * runner hands each class to whichever process is free.
 *
 * <p>A run has a title, which must be the same: the name of its context, or else the test class
 * that is running. Among runs of one title it is the one with which it shares the most traits. No
 * single trait is relied on, because arguments may name temporary files, and an input may come from
 * an earlier process that the trial has changed. Runs that are alike go by the order of starting.
 */
final class RunIdentity {
  private static final Pattern TEST_FRAMEWORK =
      Pattern.compile(
          "(org\\.junit|junit\\.framework|org\\.testng|org\\.spockframework|net\\.jqwik)\\..*");
  private static final Pattern JDK = Pattern.compile("(java|jdk|sun)\\..*");
  private static final int LONGEST_DESCRIPTION = 200;

  /** A saved trait keeps 12 bits: enough to choose among a few processes, too few to undo. */
  private static final int SAVED_BITS = 0xFFF;

  private RunIdentity() {}

  /** Returns the class that a test framework called on this thread, if one did. */
  static Optional<String> testClass() {
    String candidate = null;
    for (String type :
        StackWalker.getInstance()
            .walk(frames -> frames.map(StackWalker.StackFrame::getClassName).toList())) {
      if (TEST_FRAMEWORK.matcher(type).matches()) {
        // An assertion that runs a lambda is called by the test, and is not what called the test.
        if (!type.contains(".Assert")) {
          return Optional.ofNullable(candidate).map(name -> name.split("\\$", 2)[0]);
        }
      } else if (!JDK.matcher(type).matches()) {
        candidate = type;
      }
    }
    return Optional.empty();
  }

  /** Describes the run that is at its first optional step. */
  static RecordedRun describe(String id, String title, IrView firstInput) {
    String command = System.getProperty("sun.java.command", "");
    List<String> traits = new ArrayList<>();
    List<String> words = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    words.addAll(List.of(command.split(" ", -1)));
    for (int i = 0; i < words.size(); i++) {
      traits.add(i + " " + words.get(i));
    }
    traits.add("directory " + System.getProperty("user.dir"));
    System.getenv().forEach((name, value) -> traits.add(name + "=" + value));
    if (firstInput.isPrintable()) {
      traits.add("input " + firstInput.fingerprint());
    }
    String process =
        "java " + command.substring(0, Math.min(command.length(), LONGEST_DESCRIPTION));
    return RecordedRun.withTraits(id, title, traits, title.isEmpty() ? process : title);
  }

  /** Returns the recorded runs that this one may be, the most likely first. */
  static List<RecordedRun> matches(RecordedRun run, List<RecordedRun> recorded) {
    Set<String> known = new HashSet<>(run.traits());
    run.traits().forEach(trait -> known.add(shortened(trait)));
    return recorded.stream()
        .filter(each -> each.title().equals(run.title()))
        .sorted(
            Comparator.<RecordedRun>comparingLong(
                    each -> -each.traits().stream().filter(known::contains).count())
                .thenComparingInt(each -> each.traits().size()))
        .toList();
  }

  /**
   * Returns the runs for a plan that outlives the search, and may be passed on. Arguments and
   * variables can be secrets, so a run loses its description and the traits that all of its title
   * share, and the other traits are cut short.
   */
  static List<RecordedRun> forSaving(List<RecordedRun> runs) {
    Map<String, Set<String>> shared = new HashMap<>();
    for (RecordedRun run : runs) {
      shared
          .computeIfAbsent(run.title(), unused -> new HashSet<>(run.traits()))
          .retainAll(run.traits());
    }
    List<RecordedRun> saved = new ArrayList<>();
    for (RecordedRun run : runs) {
      Set<String> common = shared.getOrDefault(run.title(), Set.of());
      Set<String> own = new TreeSet<>();
      run.traits().stream()
          .filter(trait -> !common.contains(trait))
          .forEach(trait -> own.add(shortened(trait)));
      saved.add(new RecordedRun(run.id(), run.title(), own, ""));
    }
    return saved;
  }

  private static String shortened(String trait) {
    CRC32 mixed = new CRC32();
    mixed.update(trait.getBytes(UTF_8));
    return "~" + Long.toHexString(mixed.getValue() & SAVED_BITS);
  }
}
