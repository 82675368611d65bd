package dev.flipbook.trace.internal;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.internal.Json;
import dev.flipbook.pipeline.internal.Table;
import dev.flipbook.pipeline.internal.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statistics of many processes, added up. */
public final class Summary {
  private static final Pattern FILE =
      Pattern.compile("(.+)_((pass|marker_api|kernel)_(stats|trace)|domain_stats)\\.csv");

  private final Map<Subject, Statistics> all = new EnumMap<>(Subject.class);
  private int processes;

  private Summary() {}

  /**
   * Reads every set of files in the directories: its statistics, or failing those its CSV trace.
   *
   * @throws InputException if a directory has none, or a file is malformed
   */
  public static Summary of(List<Path> directories) {
    Summary summary = new Summary();
    for (Path directory : directories) {
      for (String prefix : prefixes(directory)) {
        summary.addProcess(directory, prefix + "_");
      }
    }
    return summary;
  }

  private static Set<String> prefixes(Path directory) {
    Set<String> prefixes = new TreeSet<>();
    if (Files.isRegularFile(directory)) {
      throw new InputException(directory + ": is a file; give the directory that holds it");
    }
    try (Stream<Path> entries = Files.list(directory)) {
      entries
          .map(entry -> FILE.matcher(entry.getFileName().toString()))
          .filter(Matcher::matches)
          .forEach(name -> prefixes.add(name.group(1)));
    } catch (IOException e) {
      throw new InputException(directory + ": " + TextFiles.reason(e), e);
    }
    if (prefixes.isEmpty()) {
      Path firstRun = directory.resolve("pmc_1");
      throw new InputException(
          directory
              + ": has no statistics and no CSV trace; "
              + (Files.isDirectory(firstRun)
                  ? "name one of its runs, such as " + firstRun
                  : "record some with --stats"));
    }
    return prefixes;
  }

  private void addProcess(Path directory, String prefix) {
    processes++;
    boolean hasDomains = Files.exists(directory.resolve(prefix + Subject.DOMAIN.statisticsFile()));
    for (Subject subject : Subject.values()) {
      Path statistics = directory.resolve(prefix + subject.statisticsFile());
      boolean summed = Files.exists(statistics);
      Path file = summed ? statistics : directory.resolve(prefix + subject.traceFile());
      if (!Files.exists(file)) {
        continue;
      }
      try (CsvReader rows = new CsvReader(file)) {
        if (summed) {
          addStatistics(rows, subject);
        } else {
          addTrace(rows, subject, !hasDomains);
        }
      } catch (IOException e) {
        throw new InputException(file + ": " + TextFiles.reason(e), e);
      } catch (ArithmeticException e) {
        throw new InputException(file + ": the sums don't fit in 64 bits", e);
      }
    }
  }

  private void addStatistics(CsvReader rows, Subject subject) throws IOException {
    rows.header("Name", "Calls", "TotalDurationNs", "MinNs", "MaxNs", "StdDev");
    while (rows.next()) {
      long calls = atLeast(1, rows, "Calls");
      long min = atLeast(0, rows, "MinNs");
      long max = atLeast(min, rows, "MaxNs");
      long total = atLeast(max, rows, "TotalDurationNs");
      tally(subject, rows.text("Name")).add(calls, total, min, max, rows.decimal("StdDev"));
    }
  }

  private void addTrace(CsvReader rows, Subject subject, boolean withDomains) throws IOException {
    String name = subject == Subject.KERNEL ? "Kernel_Name" : "Function";
    String domain = subject == Subject.KERNEL ? "Kind" : "Domain";
    rows.header(name, domain, "Start_Timestamp", "End_Timestamp");
    while (rows.next()) {
      long start = rows.integer("Start_Timestamp");
      long nanos = Math.subtractExact(atLeast(start, rows, "End_Timestamp"), start);
      tally(subject, rows.text(name)).add(nanos);
      if (withDomains) {
        tally(Subject.DOMAIN, rows.text(domain)).add(nanos);
      }
    }
  }

  private static long atLeast(long least, CsvReader rows, String column) {
    long value = rows.integer(column);
    if (value < least) {
      throw rows.bad(column, "at least " + least);
    }
    return value;
  }

  private Tally tally(Subject subject, String name) {
    return all.computeIfAbsent(subject, unused -> new Statistics()).of(name);
  }

  /** Returns a table for each kind of statistics that has rows. */
  public String render() {
    StringBuilder text = new StringBuilder();
    text.append(processes).append(processes == 1 ? " process\n" : " processes\n");
    all.forEach(
        (subject, statistics) -> {
          Table table = new Table("lrrrrrrr");
          table.row(
              subject.title, "Calls", "Total ns", "Average ns", "%", "Min ns", "Max ns", "StdDev");
          for (Statistics.Row row : statistics.rows()) {
            Tally tally = row.tally();
            table.row(
                row.name(),
                tally.calls,
                tally.total,
                Statistics.fixed(tally.average(), 0),
                Statistics.fixed(row.percentage(), 2),
                tally.min,
                tally.max,
                Statistics.fixed(tally.deviation(), 0));
          }
          text.append('\n').append(table);
        });
    return text.toString();
  }

  /** Returns an object with an array for each kind, whose keys are the columns of the files. */
  public String json() {
    Map<String, @Nullable Object> report = Json.object("processes", processes);
    for (Subject subject : Subject.values()) {
      List<Statistics.Row> rows = all.getOrDefault(subject, new Statistics()).rows();
      report.put(subject.key() + "_stats", rows.stream().map(Summary::json).toList());
    }
    return Json.write(report);
  }

  private static Map<String, @Nullable Object> json(Statistics.Row row) {
    Tally tally = row.tally();
    return Json.object(
        "Name",
        row.name(),
        "Calls",
        tally.calls,
        "TotalDurationNs",
        tally.total,
        "AverageNs",
        tally.average(),
        "Percentage",
        row.percentage(),
        "MinNs",
        tally.min,
        "MaxNs",
        tally.max,
        "StdDev",
        tally.deviation());
  }
}
