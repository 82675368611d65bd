import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.Sequential;

/** Its first pass renumbers values, its second also adds one, and its third changes a comment. */
public class Renames {
  private static String function(int first, String added) {
    return "func f(%0) {\n" + added + "  %A = neg %0\n  %B = mul %A, %A\n  %C = not %B\n  ret %C ; at 0x10\n}\n"
        .replace("A", "" + first).replace("B", "" + (first + 1)).replace("C", "" + (first + 2));
  }

  public static void main(String[] arguments) {
    Pass<String> renumber = Pass.of("renumber", text -> function(5, ""));
    Pass<String> bug = Pass.of("bug", text -> function(2, "  %1 = trap\n"));
    Pass<String> move = Pass.of("move", text -> text.replace("0x10", "0x2f"));
    System.exit(Sequential.of("all", renumber, bug, move).apply(function(1, "")).contains("trap") ? 1 : 0);
  }
}
