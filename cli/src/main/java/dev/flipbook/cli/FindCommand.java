package dev.flipbook.cli;

import dev.flipbook.dump.read.Finding;
import dev.flipbook.dump.read.Run;
import dev.flipbook.dump.read.RunRemark;
import dev.flipbook.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "List the steps at which matching lines appeared or vanished, and the matching remarks.",
    footer =
        "%nExample:%n  opt -O2 -print-after-all -disable-output a.ll 2> log%n  flipbook find log 'call.*@helper'")
final class FindCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "RUN", description = RunReading.RUN)
  private Path path;

  @Parameters(index = "1", paramLabel = "REGEX", description = "Matched anywhere in a line.")
  private String regex;

  @Option(
      names = {"-F", "--fixed-strings"},
      description = "Take REGEX for plain text.")
  private boolean fixed;

  @Option(
      names = {"-i", "--ignore-case"},
      description = "Match upper and lower case alike.")
  private boolean anyCase;

  @Option(
      names = "--net",
      description = "Leave out the steps that rewrote matching lines and kept their number.")
  private boolean net;

  @Mixin private IgnoreRenames renames;
  @Mixin private RunReading reading;

  @Option(names = "--json", description = "Write an array with an object per step.")
  private boolean json;

  private boolean found;

  @Override
  public Integer call() {
    Pattern pattern =
        Regexes.compile(
            regex,
            (fixed ? Pattern.LITERAL : 0)
                | (anyCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0));
    try (RunReading session = reading) {
      Run run = renames.apply(session.openForRemarks(path));
      Stream<Finding> findings =
          run.find(pattern)
              .takeWhile(finding -> StandardOutput.INSTANCE.isOpen())
              .filter(finding -> !net || finding.appeared().size() != finding.vanished().size());
      List<RunRemark> remarks =
          net
              ? List.of()
              : run.remarks()
                  .filter(said -> pattern.matcher(said.remark().message()).find())
                  .toList();
      if (json) {
        RunReading.printArray(
            Stream.concat(
                findings.map(FindCommand::json), remarks.stream().map(FindCommand::json)));
        return 0;
      }
      findings.forEachOrdered(this::print);
      session.clearProgress();
      remarks.forEach(
          said ->
              System.out.println(
                  Remarks.origin(said) + ": remark: " + Remarks.text(said.remark())));
      if (!found && remarks.isEmpty()) {
        session.clearProgress();
        System.err.println("no step made or removed a line that matches '" + regex + "'");
      }
    }
    return 0;
  }

  private void print(Finding finding) {
    found = true;
    reading.clearProgress();
    StringJoiner summary = new StringJoiner(", ", finding.step() + ": ", "");
    if (!finding.vanished().isEmpty()) {
      summary.add(finding.vanished().size() + " vanished");
    }
    if (!finding.appeared().isEmpty()) {
      summary.add(
          finding.appeared().size() + (finding.isFirstSight() ? " first seen" : " appeared"));
    }
    System.out.println(
        summary + (finding.isCertain() ? "" : " (" + finding.step().note().orElseThrow() + ")"));
    finding.vanished().forEach(match -> print("-", match));
    finding.appeared().forEach(match -> print(finding.isFirstSight() ? " " : "+", match));
    System.out.flush();
  }

  private static void print(String sign, Finding.Match match) {
    System.out.println(
        "  "
            + sign
            + " "
            + (match.unit().isEmpty() ? "" : match.unit() + ": ")
            + match.line().strip());
  }

  private static Map<String, @Nullable Object> json(Finding finding) {
    Map<String, @Nullable Object> entry = RunReading.json(finding.step());
    entry.put("first_sight", finding.isFirstSight());
    entry.put("certain", finding.isCertain());
    entry.put("vanished", json(finding.vanished()));
    entry.put("appeared", json(finding.appeared()));
    return entry;
  }

  /** A remark has the members of a finding too, so that a script can take every element for one. */
  private static Map<String, @Nullable Object> json(RunRemark said) {
    Map<String, @Nullable Object> entry =
        said.step()
            .map(RunReading::json)
            .orElseGet(
                () ->
                    Json.object(
                        "step",
                        null,
                        "pass",
                        said.pass(),
                        "unit",
                        said.remark().unit(),
                        "occurrence",
                        null));
    entry.putAll(
        Json.object(
            "first_sight",
            false,
            "certain",
            said.step().isPresent(),
            "vanished",
            List.of(),
            "appeared",
            List.of(),
            "remark",
            Remarks.json(said.remark())));
    return entry;
  }

  private static List<?> json(List<Finding.Match> matches) {
    return matches.stream()
        .map(match -> Json.object("unit", match.unit(), "line", match.line()))
        .toList();
  }
}
