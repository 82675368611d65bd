package dev.flipbook.dump.read.internal.format.mlir;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import dev.flipbook.listing.Splitter;
import dev.flipbook.listing.syntax.MlirSyntax;
import dev.flipbook.pipeline.UnitPath;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits one dump of an MLIR log, which is one operation, and drops the diagnostics around it. Its
 * units are the symbols, the modules, and whatever has a region directly inside a module. Their
 * paths start below the outermost operation, whose own lines have the empty path.
 */
final class MlirSplitter extends Splitter {
  /** The path of the aliases and resources around the outermost operation. */
  static final UnitPath OUTSIDE = Section.unitNamed("#");

  static final String MODULE = "builtin.module";

  private static final Pattern OPERATION =
      Pattern.compile(" *(?:%[^=]*= )?\"?(\\w+(?:\\.\\w+)+|module)\"?(?:[ (]|$)");
  private static final Pattern SYMBOL =
      Pattern.compile(" *[\\w.]+ (?:\\w+ )*@|.*?\\bsym_name = \"([^\"]*)\"");

  private final MlirSyntax syntax;
  private final Deque<Operation> open = new ArrayDeque<>();
  private String root = "";
  private boolean module;
  private boolean named;
  private boolean inResources;
  private boolean over;

  /** Whether the current symbol has yet to define a value with a number. */
  private boolean unnumbered;

  private record Operation(UnitPath path, int indent, boolean module, Multiset<String> children) {}

  MlirSplitter(Source source, MlirSyntax syntax) {
    super(source, syntax);
    this.syntax = syntax;
  }

  /** Returns the outermost operation's symbol, or else its name; empty if there is no operation. */
  String root() {
    return root;
  }

  boolean isModule() {
    return module;
  }

  boolean isNamed() {
    return named;
  }

  @Override
  public boolean isCutOff(boolean ragged) {
    return root.isEmpty() || !open.isEmpty();
  }

  @Override
  public void read(LineCursor line) {
    Operation outer = open.peek();
    if (outer == null) {
      readOutside(line);
      return;
    }
    int indent = line.indent();
    boolean region = line.last() == '{';
    if (unnumbered && line.at(indent) == '%' && Character.isDigit(line.at(indent + 1))) {
      unnumbered = false;
      checkFirstNumber(line.at(indent + 1));
    }
    if (indent == outer.indent && line.at(indent) == '}') {
      add(line);
      if (!region) {
        close();
      }
    } else if (indent <= outer.indent
        || !(region || (outer.module && indent == outer.indent + 2))
        || !opens(line, outer)) {
      add(line);
    }
  }

  private void readOutside(LineCursor line) {
    inResources |= line.startsWith("{-#");
    if (!over && (inResources || syntax.defines(line))) {
      name(OUTSIDE, 0);
      add(line);
      inResources &= !line.startsWith("#-}");
      return;
    }
    endSection();
    over |= !root.isEmpty() && line.length() > 0;
    if (root.isEmpty() && line.at(0) != ' ' && opens(line, null) && line.at(0) == '"') {
      syntax.markUnsteady();
    }
  }

  /** Starts a unit if this line does. */
  private boolean opens(LineCursor line, @Nullable Operation outer) {
    String text = line.toString();
    Matcher operation = OPERATION.matcher(text);
    Matcher symbol = SYMBOL.matcher(text);
    if (!operation.lookingAt()) {
      return false;
    }
    String kind = operation.group(1).equals("module") ? MODULE : operation.group(1);
    String name =
        !symbol.lookingAt() ? "" : symbol.group(1) == null ? symbol(text) : symbol.group(1);
    boolean region = line.last() == '{';
    UnitPath path = UnitPath.WHOLE;
    if (outer == null) {
      if (!region && (kind.equals(MODULE) || name.isEmpty())) {
        return false;
      }
      root = name.isEmpty() ? kind : name;
      named = !name.isEmpty();
      module = kind.equals(MODULE);
    } else if (!name.isEmpty()
        || kind.equals(MODULE)
        || (region && outer.module && line.indent() == outer.indent + 2)) {
      String own = name.isEmpty() ? kind : name;
      int earlier = outer.children.add(own, 1);
      path = outer.path.child(earlier == 0 ? own : own + "#" + (earlier + 1));
    } else {
      return false;
    }
    int argument = text.indexOf("(%arg");
    if (!name.isEmpty() && argument >= 0) {
      checkFirstNumber(text.charAt(Math.min(text.length() - 1, argument + "(%arg".length())));
    }
    unnumbered = !name.isEmpty();
    endSection();
    open.push(new Operation(path, line.indent(), kind.endsWith("module"), HashMultiset.create()));
    name(path, line.indent());
    add(line);
    if (!region) {
      close();
    }
    return true;
  }

  /**
   * A function counts from 0, unless {@code --mlir-print-unique-ssa-ids} counts through the module.
   */
  private void checkFirstNumber(int digit) {
    if (digit > '0' && digit <= '9') {
      syntax.markUnsteady();
    }
  }

  private void close() {
    open.pop();
    endSection();
    if (!open.isEmpty()) {
      name(open.getFirst().path, open.getFirst().indent);
    }
  }
}
