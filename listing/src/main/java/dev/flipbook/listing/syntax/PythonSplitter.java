package dev.flipbook.listing.syntax;

import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the functions in TVMScript or Relay. A function starts at its decorators. */
public final class PythonSplitter extends Splitter {

  private static final Pattern DEF = Pattern.compile(" *def @?(\\w+)");
  private static final List<String> STARTS =
      List.of(" ", "#", "@", "class ", "def ", "type ", "}", ")");

  private final boolean inLog;
  private boolean started;
  private boolean over;
  private boolean decorated;
  private int functionIndent = -1;

  /** In a log, what the program itself printed around the IR is dropped. */
  public PythonSplitter(Source source, boolean inLog) {
    super(source, TvmSyntax.INSTANCE);
    this.inLog = inLog;
  }

  @Override
  public List<Section> finish() {
    if (inLog) {
      endTrimmed();
    }
    return super.finish();
  }

  @Override
  public void read(LineCursor line) {
    boolean code = STARTS.stream().anyMatch(line::startsWith);
    over |= inLog && started && !code && line.length() > 0;
    started |= code;
    if (over || (inLog && !started)) {
      return;
    }
    int indent = line.indent();
    boolean closes = line.at(indent) == ')' || line.at(indent) == '}';
    if (inUnit() && indent < line.length() && !closes && indent <= functionIndent) {
      endSection();
    }
    if (!inUnit()) {
      boolean decorator = line.at(indent) == '@';
      Matcher def = DEF.matcher(line.toString());
      boolean defines = def.lookingAt();
      if ((decorator || defines) && !decorated) {
        endSection();
      }
      decorated = decorator;
      if (defines) {
        name(def.group(1), 0);
        functionIndent = indent;
      }
    }
    add(line);
  }
}
