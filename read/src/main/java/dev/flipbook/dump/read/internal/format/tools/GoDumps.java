package dev.flipbook.dump.read.internal.format.tools;

import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Go compiler's SSA: the log of {@code GOSSAFUNC=f+}, and the files of {@code
 * -d=ssa/all/dump=f}.
 */
public final class GoDumps implements LogFormat {
  private static final Pattern FILE =
      Pattern.compile("(?<function>[^/]+)_\\d{2,}__(?<pass>[^/]+)\\.dump");
  private static final Pattern PASS = Pattern.compile("  pass (.+) (?:begin|(end) \\[\\d+ ns.*])");

  private String function = "";
  private boolean announced;

  @Override
  public String name() {
    return "Go";
  }

  @Override
  public String extension() {
    return "ssa";
  }

  @Override
  public Optional<DumpHeader> header(String line) {
    if (line.startsWith("generating SSA for ")) {
      announced = true;
      return Optional.of(DumpHeader.other());
    }
    if (announced && line.startsWith("compiling ")) {
      function = line.substring("compiling ".length());
      return Optional.of(DumpHeader.start().on(function));
    }
    if (!function.isEmpty() && line.startsWith("genssa ")) {
      return Optional.of(DumpHeader.after("genssa").on(function));
    }
    Matcher pass = line.startsWith("  pass ") ? PASS.matcher(line) : null;
    return pass == null || !pass.matches()
        ? Optional.empty()
        : Optional.of(
            pass.group(2) == null
                ? DumpHeader.other()
                : DumpHeader.after(pass.group(1)).on(function));
  }

  @Override
  public Optional<DumpHeader> file(String path) {
    Matcher name = FILE.matcher(path);
    return name.matches()
        ? Optional.of(
            DumpHeader.after(name.group("pass").replace('_', ' ')).on(name.group("function")))
        : Optional.empty();
  }

  @Override
  public boolean isChatter(String line) {
    return line.startsWith("dumped SSA ");
  }
}
