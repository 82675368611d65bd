package dev.flipbook.dump.read.internal.format.tools;

import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code -Xprint} and {@code -Vprint} make scalac print. Each source file is a unit. */
public final class ScalacLog implements LogFormat {
  /** Scala 2 names the phase only before the first of several files. */
  private static final Pattern HEADER =
      Pattern.compile(
          "(?:\\[\\[syntax trees at end of +(?<phase>.+)]])? // (?<file>.+?)(?<same>: (?:tree is )?unchanged since .*)?\\s*");

  private static final Pattern SOURCE = Pattern.compile(".*\\.(?:scala|sc|java)");

  private String phase = "";

  @Override
  public String name() {
    return "scalac";
  }

  @Override
  public Optional<DumpHeader> header(String line) {
    Matcher header =
        line.startsWith("[[") || (line.startsWith(" // ") && !phase.isEmpty())
            ? HEADER.matcher(line)
            : null;
    if (header == null
        || !header.matches()
        || (header.group("phase") == null && !SOURCE.matcher(header.group("file")).matches())) {
      return Optional.empty();
    }
    phase = header.group("phase") == null ? phase : header.group("phase");
    return Optional.of(
        (header.group("same") == null ? DumpHeader.after(phase) : DumpHeader.unchanged(phase))
            .on(header.group("file")));
  }
}
