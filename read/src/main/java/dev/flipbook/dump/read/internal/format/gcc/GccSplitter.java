package dev.flipbook.dump.read.internal.format.gcc;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.syntax.GimpleSyntax;
import dev.flipbook.listing.syntax.RtlSyntax;
import dev.flipbook.pipeline.UnitPath;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds each function's IR in one of GCC's dump files, in GIMPLE or RTL. The pass's own chatter
 * comes first and may hold IR too, so of several bodies the last is the pass's output.
 */
final class GccSplitter extends Splitter {
  private static final Pattern FUNCTION =
      Pattern.compile(";; Function (.*) \\(\\*?([^ ,()]+)(?:,.*|\\).*)");
  private static final Pattern SIGNATURE = Pattern.compile("(?:\\w.*?[ *&])??([^ *&(]+) \\(.*\\)");
  private static final Pattern INSTRUCTION =
      Pattern.compile(
          "\\((?:note|\\w*insn|code_label|barrier|jump_table_data)[/:\\w]* \\d+ (\\d+) (\\d+)");

  private final boolean rtl;

  /** Whether bodies are named by their signatures, as they are in the dump of {@code gimple}. */
  private final boolean bare;

  private final Multiset<String> announced = HashMultiset.create();
  private String function = "";
  private boolean inBody;
  private boolean lastInstruction;

  GccSplitter(Source source, boolean rtl, boolean bare) {
    super(source, rtl ? RtlSyntax.INSTANCE : GimpleSyntax.INSTANCE);
    this.rtl = rtl;
    this.bare = bare;
  }

  /**
   * Returns each function's last body. Overloads that the file does not tell apart are left out.
   */
  Collection<Section> functions() {
    Map<UnitPath, Section> last = new LinkedHashMap<>();
    split().forEach(section -> last.put(section.unit(), section));
    last.keySet().removeIf(unit -> announced.count(unit.name()) > 1);
    return last.values();
  }

  @Override
  public List<Section> finish() {
    if (!inBody || !lastInstruction) {
      discard();
    }
    return super.finish();
  }

  @Override
  public void read(LineCursor line) {
    if (rtl && inBody && lastInstruction && line.at(0) != ' ') {
      endSection();
      inBody = false;
    }
    Matcher header = line.startsWith(";; Function ") ? FUNCTION.matcher(line.toString()) : null;
    if (header != null && header.matches()) {
      discard();
      inBody = false;
      boolean early = header.group(2).equals("null");
      function = header.group(early ? 1 : 2);
      announced.add(function, early ? 1 : 0);
    } else if (rtl) {
      readRtl(line);
    } else {
      readGimple(line);
    }
  }

  private void readRtl(LineCursor line) {
    Matcher instruction = line.at(0) == '(' ? INSTRUCTION.matcher(line.toString()) : null;
    if (instruction != null && instruction.lookingAt() && !function.isEmpty()) {
      if (instruction.group(1).equals("0")) {
        discard();
        name(function, 0);
        inBody = true;
      }
      lastInstruction = instruction.group(2).equals("0");
    }
    if (inBody) {
      add(line);
    }
  }

  private void readGimple(LineCursor line) {
    if (inBody) {
      add(line);
      if (line.at(0) == '}') {
        endSection();
        inBody = false;
      }
    } else if (line.at(0) == '{' && line.toString().strip().equals("{") && !function.isEmpty()) {
      name(function, 0);
      add(line);
      inBody = true;
      announced.add(function, bare ? 1 : 0);
    } else {
      discard();
      Matcher signature =
          line.last() == ')' ? SIGNATURE.matcher(line.toString().stripTrailing()) : null;
      if (signature != null && signature.matches()) {
        function = bare ? signature.group(1) : function;
        add(line);
      }
    }
  }
}
