package dev.flipbook.dump.read.internal.format.tools;

import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of XLA's {@code --xla_dump_hlo_pass_re}, each of which names the passes around it. */
public final class XlaFiles implements LogFormat {
  private static final Pattern FILE =
      Pattern.compile(
          "(?<module>(?:[^/]*\\.)?module_\\d+\\.[^/]*?)\\.?\\d{4,}\\.[^/]*?\\.after_(?<pass>[^/]*)\\.before_[^/]*\\.txt");

  private static final Pattern COMPUTATION =
      Pattern.compile("(?:ENTRY )?%?([\\w.-]+)(?: .*)? \\{\\s*");

  @Override
  public String name() {
    return "XLA";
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
    return Optional.of(
        (pass.equals("pipeline-start") ? DumpHeader.start() : DumpHeader.after(pass))
            .of(name.group("module")));
  }

  @Override
  public Optional<String> unit(String line) {
    Matcher computation = COMPUTATION.matcher(line);
    return computation.matches() ? Optional.of(computation.group(1)) : Optional.empty();
  }

  @Override
  public List<String> renamable() {
    return List.of(
        "^ +(?:ROOT )?%?(?<defines>[\\w.-]+) = ",
        "(?:\\(|, |] |} |\\*/)%?([A-Za-z_][\\w.-]*+)(?=[,)])");
  }

  @Override
  public List<String> decoration() {
    return List.of(", metadata=\\{(?:\"(?:[^\"\\\\]|\\\\.)*+\"|[^}\"])*+}");
  }
}
