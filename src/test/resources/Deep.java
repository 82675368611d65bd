import dev.flipbook.pipeline.Pass;

/** Its passes nest 1,000 deep, and each adds one. */
public class Deep {
  public static void main(String[] arguments) {
    Pass<Integer> pass = Pass.of("leaf", count -> count + 1);
    for (int depth = 1; depth < 1000; depth++) {
      Pass<Integer> inner = pass;
      pass = Pass.of("outer", count -> inner.apply(count + 1));
    }
    System.out.println(pass.apply(0));
  }
}
