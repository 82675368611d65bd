package dev.flipbook.instruments.bisect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedRewrite;
import dev.flipbook.instruments.bisect.trial.RecordedRun;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.Scope;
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

/** A plan as the JVM that follows it knows it, by keys alone. */
final class PlanFile {
  private static final String HEADER = "flipbook-bisect-plan\t1";

  private final List<RecordedRun> runs = new ArrayList<>();
  private final Set<String> exceptions = new HashSet<>();
  private final Set<String> rewrites = new HashSet<>();
  private Scope scope = Scope.ALL;
  private boolean othersOn = true;
  private String passOff = "";
  private String focus = "";
  private boolean allRewrites = true;

  private PlanFile() {}

  /** Returns the text that {@link #read} reads. */
  static String text(Plan plan, List<RecordedRun> runs, Scope scope) {
    StringBuilder text = new StringBuilder(HEADER + "\n");
    text.append(Lines.of("others", plan.othersOn() ? "on" : "off", plan.passOff()));
    scope.units().forEach(regex -> text.append(Lines.of("only-unit", regex)));
    scope.runs().forEach(regex -> text.append(Lines.of("only-run", regex)));
    runs.forEach(run -> text.append(lineOf(run)));
    plan.exceptions().forEach(step -> text.append(Lines.of("except", step.key(), step.label())));
    RecordedStep focus = plan.focus();
    List<RecordedRewrite> rewrites = plan.rewrites();
    if (focus != null) {
      text.append(Lines.of("focus", focus.key(), rewrites == null ? "all" : "some"));
    }
    if (rewrites != null) {
      rewrites.forEach(rewrite -> text.append(Lines.of("rewrite", rewrite.key())));
    }
    return text.toString();
  }

  static String lineOf(RecordedRun run) {
    return Lines.of(
        "run", run.id(), run.title(), String.join(" ", run.traits()), run.description());
  }

  /** Reads line by line, since a plan of a million steps is above the limit for whole files. */
  static PlanFile read(Path file) {
    try (LineNumberReader in =
        new LineNumberReader(TextFiles.reader(Files.newInputStream(file), UTF_8))) {
      if (!HEADER.equals(in.readLine())) {
        throw new InputException(file + ": is not a plan that bisect wrote");
      }
      PlanFile plan = new PlanFile();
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
      case "only-unit" -> scope = scope.withUnit(fields.get(1));
      case "only-run" -> scope = scope.withRun(fields.get(1));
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

  Scope scope() {
    return scope;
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
