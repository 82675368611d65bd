package dev.flipbook.listing.syntax;

import dev.flipbook.listing.Syntax;
import java.util.List;
import java.util.regex.Pattern;

/**
 * GCC's RTL. An instruction starts with its own number, those of its neighbours, and its block's.
 */
public final class RtlSyntax extends Syntax {
  public static final Syntax INSTANCE = new RtlSyntax();

  private static final Pattern ADDRESS = Pattern.compile("(?<=_(?:decl|cst) )0x\\p{XDigit}+");

  private RtlSyntax() {
    super(
        List.of("\\(reg[/a-z]*:\\w+ (\\d++)(?=\\)| \\[)", "\\[(bb \\d+)]"),
        List.of(
            "(?<=^\\(code_label \\d{1,9})(?: \\d+)+",
            "(?<=^\\((?:note|insn|jump_insn|call_insn|barrier|debug_insn)[/:a-zA-Z]{0,8})(?: \\d+)+"));
  }

  @Override
  public String steady(String line) {
    return line.contains(" 0x") ? ADDRESS.matcher(line).replaceAll("") : line;
  }
}
