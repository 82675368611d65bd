package dev.flipbook.dump.read.internal.format.gcc;

import com.google.common.base.Strings;
import dev.flipbook.dump.read.internal.format.StrayLines;
import dev.flipbook.dump.read.internal.model.PassRemark;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.syntax.GimpleSyntax;
import dev.flipbook.listing.syntax.RtlSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the functions' IR and the remarks in one of GCC's dump files, in GIMPLE or RTL. All else is
 * the pass's own chatter, which may hold IR too.
 */
final class GccSplitter extends Splitter {
  private static final Pattern FUNCTION =
      Pattern.compile(";; Function (.*) \\(\\*?([^ ,()]+)(?:, funcdef_no=(\\d+).*|,.*|\\).*)");
  private static final Pattern INSTRUCTION =
      Pattern.compile(
          "\\((?:note|\\w*insn|code_label|barrier|jump_table_data)[/:\\w]* ?[\\d#]+ ([\\d#]+) ([\\d#]+)");

  private final Language language;
  private final List<Body> bodies = new ArrayList<>();
  private final List<Said> remarks = new ArrayList<>();
  private @Nullable Heading heading;
  private boolean hasHeadings;
  private String signature = "";
  private boolean inBody;
  private boolean plain = true;
  private boolean lastInstruction;

  enum Language {
    /** The front end's trees, which need no braces around them. */
    ORIGINAL,
    GIMPLE,
    RTL
  }

  /**
   * What {@code ;; Function} says.
   *
   * @param symbol the empty string if it has none yet
   * @param number what tells it from all others in the compile, or the empty string
   */
  record Heading(String name, String symbol, String number) {}

  /**
   * A function's text, under the last heading if there was one.
   *
   * @param plain false if {@code -blocks} or {@code -gimple} has changed how it is spelt
   */
  record Body(@Nullable Heading heading, String signature, boolean plain) {}

  record Said(@Nullable Heading heading, PassRemark remark) {}

  GccSplitter(Source source, Language language) {
    super(source, language == Language.RTL ? RtlSyntax.INSTANCE : GimpleSyntax.INSTANCE);
    this.language = language;
  }

  /** Returns what is known of each section that {@link #split} gave. */
  List<Body> bodies() {
    return bodies;
  }

  List<Said> remarks() {
    return remarks;
  }

  /** Returns whether the file announces any function. */
  boolean hasHeadings() {
    return hasHeadings;
  }

  /** Returns whether the file ends inside a function. */
  boolean endsInBody() {
    return inBody;
  }

  @Override
  public List<Section> finish() {
    if (inBody && (language == Language.ORIGINAL || lastInstruction)) {
      endBody();
    }
    discard();
    return super.finish();
  }

  @Override
  public void read(LineCursor line) {
    Matcher function = line.startsWith(";; Function ") ? FUNCTION.matcher(line.toString()) : null;
    boolean announces = function != null && function.matches();
    if (inBody
        && (language == Language.ORIGINAL ? announces : lastInstruction && line.at(0) != ' ')) {
      endBody();
    }
    if (function != null && announces) {
      discard();
      inBody = false;
      hasHeadings = true;
      boolean unset =
          function.group(2).equals("null") || function.group(2).equals("<unset-asm-name>");
      heading =
          new Heading(
              function.group(1),
              unset ? "" : function.group(2),
              Strings.nullToEmpty(function.group(3)));
      signature = "";
    } else if (inBody || !readRemark(line)) {
      switch (language) {
        case ORIGINAL -> readOriginal(line);
        case GIMPLE -> readGimple(line);
        case RTL -> readRtl(line);
      }
    }
  }

  private boolean readRemark(LineCursor line) {
    PassRemark remark =
        line.at(0) > ' ' && line.at(0) != ';' ? StrayLines.remarkOn(line.toString()) : null;
    return remark != null && remarks.add(new Said(heading, remark));
  }

  private void readOriginal(LineCursor line) {
    inBody |= heading != null && line.length() > 0 && !line.startsWith(";;");
    if (inBody) {
      add(line);
    }
  }

  private void readRtl(LineCursor line) {
    Matcher instruction = line.at(0) == '(' ? INSTRUCTION.matcher(line.toString()) : null;
    if (instruction != null && instruction.lookingAt() && heading != null) {
      if (instruction.group(1).equals("0")) {
        discard();
        inBody = true;
      }
      lastInstruction = instruction.group(2).equals("0");
    }
    if (inBody) {
      add(line);
    }
  }

  /**
   * A body follows its signature, and that may follow a line of attributes and one with the type.
   */
  private void readGimple(LineCursor line) {
    if (inBody) {
      add(line);
      plain &= !line.startsWith(";;   basic block ") && !line.startsWith("  __BB(");
      if (line.at(0) == '}') {
        endBody();
      }
      return;
    }
    if (!signature.isEmpty() && GimpleSyntax.isExceptionRegion(line.toString())) {
      add(line);
      return;
    }
    String text =
        line.at(0) > ' ' ? GimpleSyntax.INSTANCE.steady(line.toString().stripTrailing()) : null;
    if ("{".equals(text) && !signature.isEmpty()) {
      add(line);
      inBody = true;
    } else if (text != null
        && (text.startsWith("__attribute__") || text.contains(" __GIMPLE "))
        && !isSignature(text)) {
      if (!signature.isEmpty()) {
        discard();
      }
      signature = "";
      add(line);
    } else {
      if (!signature.isEmpty() || text == null || !isSignature(text)) {
        discard();
      }
      signature = text != null && isSignature(text) ? text : "";
      if (!signature.isEmpty()) {
        add(line);
      }
    }
  }

  private static boolean isSignature(String text) {
    return text.endsWith(")")
        && text.contains(" (")
        && !text.contains(" __GIMPLE ")
        && !text.startsWith("__attribute__((");
  }

  private void endBody() {
    bodies.add(new Body(heading, signature, plain));
    plain = true;
    endTrimmed();
    inBody = false;
    lastInstruction = false;
    signature = "";
  }
}
