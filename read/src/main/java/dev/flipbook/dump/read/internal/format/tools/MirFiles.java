package dev.flipbook.dump.read.internal.format.tools;

import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of rustc's {@code -Zdump-mir}, such as {@code in.pick.3-2-016.GVN.before.mir}. */
public final class MirFiles implements LogFormat {
  private static final Pattern FILE =
      Pattern.compile(
          "(?<crate>[^./]+)\\.(?<item>[^/]+)\\.(?:(?:\\d+-)+\\d+\\.(?<pass>[^./]+)\\.(?<side>before|after)|-+\\.[^/]*)\\.mir");

  @Override
  public String name() {
    return "rustc's -Zdump-mir";
  }

  @Override
  public String extension() {
    return "mir";
  }

  @Override
  public Optional<DumpHeader> header(String line) {
    return Optional.empty();
  }

  @Override
  public Optional<DumpHeader> file(String path) {
    Matcher name = FILE.matcher(path);
    if (!name.matches()) {
      return Optional.empty();
    }
    String pass = name.group("pass");
    // A file with dashes for a number holds an analysis, such as the borrow checker's.
    return Optional.of(
        pass == null
            ? DumpHeader.other()
            : (name.group("side").equals("before")
                    ? DumpHeader.before(pass)
                    : DumpHeader.after(pass))
                .on(name.group("item").replace("-", "::"))
                .of(name.group("crate")));
  }

  @Override
  public boolean isChatter(String line) {
    return line.startsWith("// MIR for ") || line.startsWith("|");
  }
}
