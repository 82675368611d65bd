package dev.flipbook.instruments.bisect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.Labels;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.io.LineNumberReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which optional steps and rewrites a trial allows.
 *
 * @param othersOn whether steps run by default
 * @param passOff a pass whose steps don't run by default, or the empty string
 * @param exceptions the steps that do the opposite of their default
 * @param focus the step whose effect and rewrites are noted, if any
 * @param rewrites those that the focus may make, or null for all
 */
record Plan(
    boolean othersOn,
    String passOff,
    List<RecordedStep> exceptions,
    @Nullable RecordedStep focus,
    @Nullable List<RecordedRewrite> rewrites) {
  static final Plan ALL = new Plan(true, "", List.of(), null, null);
  static final Plan NONE = only(List.of());

  private static final String HEADER = "flipbook-bisect-plan\t1";

  /** Allows these steps alone. */
  static Plan only(List<RecordedStep> steps) {
    return new Plan(false, "", steps, last(steps), null);
  }

  /** Allows these steps of one pass, and all steps of the others. */
  static Plan onlyOfPass(String pass, List<RecordedStep> steps) {
    return new Plan(true, pass, steps, last(steps), null);
  }

  static Plan allBut(RecordedStep step) {
    return new Plan(true, "", List.of(step), null, null);
  }

  static Plan allWithFocus(RecordedStep step) {
    return new Plan(true, "", List.of(), step, null);
  }

  private static @Nullable RecordedStep last(List<RecordedStep> steps) {
    return steps.isEmpty() ? null : steps.get(steps.size() - 1);
  }

  Plan withRewrites(List<RecordedRewrite> allowed) {
    return new Plan(othersOn, passOff, exceptions, focus, allowed);
  }

  /** Returns the text of the file that {@link Loaded#read} reads. */
  String toText(List<RecordedRun> runs) {
    StringBuilder text = new StringBuilder(HEADER + "\n");
    text.append(Lines.of("others", othersOn ? "on" : "off", passOff));
    runs.forEach(run -> text.append(run.toLine()));
    exceptions.forEach(step -> text.append(Lines.of("except", step.key(), step.label())));
    if (focus != null) {
      text.append(Lines.of("focus", focus.key(), rewrites == null ? "all" : "some"));
    }
    if (rewrites != null) {
      rewrites.forEach(rewrite -> text.append(Lines.of("rewrite", rewrite.key())));
    }
    return text.toString();
  }

  /** A plan as the program that follows it knows it, by keys alone. */
  static final class Loaded {
    private final List<RecordedRun> runs = new ArrayList<>();
    private final Set<String> exceptions = new HashSet<>();
    private final Set<String> rewrites = new HashSet<>();
    private boolean othersOn = true;
    private String passOff = "";
    private String focus = "";
    private boolean allRewrites = true;

    /** Makes the plan that allows everything. */
    Loaded() {}

    /** Reads line by line, since a plan of a million steps is above the limit for whole files. */
    static Loaded read(Path file) {
      try (LineNumberReader in =
          new LineNumberReader(TextFiles.reader(Files.newInputStream(file), UTF_8))) {
        if (!HEADER.equals(in.readLine())) {
          throw new InputException(file + ": is not a plan that bisect wrote");
        }
        Loaded plan = new Loaded();
        for (String line = in.readLine(); line != null; line = in.readLine()) {
          try {
            if (!line.isBlank()) {
              plan.add(Lines.fields(line));
            }
          } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new InputException(
                file + ":" + in.getLineNumber() + ": is not a line that bisect wrote");
          }
        }
        return plan;
      } catch (IOException e) {
        throw new InputException(file + ": " + TextFiles.reason(e));
      }
    }

    private void add(List<String> fields) {
      switch (fields.get(0)) {
        case "others" -> {
          othersOn = fields.get(1).equals("on");
          passOff = fields.get(2);
        }
        case "run" -> runs.add(RecordedRun.of(fields));
        case "except" -> exceptions.add(fields.get(1));
        case "focus" -> {
          focus = fields.get(1);
          allRewrites = fields.get(2).equals("all");
        }
        case "rewrite" -> rewrites.add(fields.get(1));
        default -> throw new IllegalArgumentException();
      }
    }

    List<RecordedRun> runs() {
      return runs;
    }

    boolean allows(String stepKey, String pass) {
      return (othersOn && !Labels.oneLine(pass).equals(passOff)) != exceptions.contains(stepKey);
    }

    boolean allows(RecordedRewrite ofFocus) {
      return allRewrites || rewrites.contains(ofFocus.key());
    }

    String focus() {
      return focus;
    }
  }
}
