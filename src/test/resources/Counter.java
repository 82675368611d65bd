import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;

/** A program with a String IR and 1,000 steps, which knows nothing of watching or bisecting. */
public class Counter {
  public static void main(String[] arguments) {
    String mode = arguments[0];
    PassContext.Builder builder = PassContext.builder();
    if (mode.equals("private")) {
      builder.ignoreOutsideFlags();
    }
    String ir = "sum 0\n";
    for (int i = 0; i < 999; i++) {
      int step = i;
      Pass<String> pass =
          Pass.of(
              "p" + i % 7,
              text -> {
                if (step == 617 && mode.equals("throw")) {
                  throw new IllegalStateException("planted");
                }
                return step == 617 && mode.equals("wrong") ? "sum 1\n" : text;
              });
      if (i % 2 == 0 && !mode.equals("private")) {
        ir = pass.apply(ir);
        continue;
      }
      try (PassContext context = builder.enter()) {
        ir = pass.apply(ir);
      }
    }
    ir = Pass.<String>of(PassInfo.of("emit").asMandatory(), String::strip).apply(ir);
    System.exit(ir.equals("sum 0") ? 0 : 1);
  }
}
