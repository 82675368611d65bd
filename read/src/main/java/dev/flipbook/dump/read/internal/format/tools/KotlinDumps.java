package dev.flipbook.dump.read.internal.format.tools;

import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code -Xphases-to-dump} makes Kotlin's compiler print, or write to {@code
 * -Xdump-directory}.
 */
public final class KotlinDumps implements LogFormat {
  private static final Pattern HEADER =
      Pattern.compile("// --- IR for (?<unit>.+?) (?<side>before|after) (?<phase>.+)");
  private static final Pattern FILE =
      Pattern.compile("(?:.*/)?(\\d{1,9})_(?:BEFORE|AFTER)\\.[^/]*\\.ir");
  private static final Pattern SOURCE =
      Pattern.compile(" *FILE fqName:.* fileName:(?:.*[/\\\\])?(.*)");

  @Override
  public String name() {
    return "Kotlin";
  }

  /** Not {@code ir}, which the files have, and which is Flipbook's own. */
  @Override
  public String extension() {
    return "txt";
  }

  @Override
  public Optional<DumpHeader> header(String line) {
    Matcher header = line.startsWith("// --- ") ? HEADER.matcher(line) : null;
    if (header == null || !header.matches()) {
      return Optional.empty();
    }
    String phase = header.group("phase").strip();
    DumpHeader dump =
        header.group("side").equals("before") ? DumpHeader.before(phase) : DumpHeader.after(phase);
    // A module's name stands in angle brackets.
    return Optional.of(header.group("unit").startsWith("<") ? dump : dump.on(header.group("unit")));
  }

  /** A file starts with a header, which also names the unit. */
  @Override
  public Optional<DumpHeader> file(String path) {
    Matcher name = FILE.matcher(path);
    return name.matches()
        ? Optional.of(DumpHeader.other().at(Long.parseLong(name.group(1))))
        : Optional.empty();
  }

  @Override
  public boolean isChatter(String line) {
    return line.startsWith("----------");
  }

  @Override
  public Optional<String> unit(String line) {
    Matcher source = line.contains("FILE ") ? SOURCE.matcher(line) : null;
    return source != null && source.matches() ? Optional.of(source.group(1)) : Optional.empty();
  }
}
