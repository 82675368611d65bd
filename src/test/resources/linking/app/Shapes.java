package app;

import java.io.*;
import java.lang.invoke.SerializedLambda;
import java.util.*;
import java.util.function.*;

/** Calls a pass from every kind of place in a method, and through every kind of reference. */
public class Shapes extends ArrayList<String> {
  interface Marker {}

  static class Pass implements Serializable {
    String run(String ir) {
      if (ir.equals("throw")) {
        throw new IllegalStateException(Arrays.toString(new Throwable().getStackTrace()));
      }
      return ir + "!";
    }

    long run(long ir, double weight, char mark) {
      return ir + (long) weight + mark;
    }

    void run(List<Integer> ir) {
      ir.add(1);
    }

    static int run(int ir, String... notes) {
      return ir + notes.length;
    }
  }

  static Pass none;

  Shapes(Pass pass) {
    super(List.of(new StringBuilder(pass.run("in a constructor")).toString()));
  }

  public static void main(String[] arguments) throws Exception {
    if (arguments.length > 0) {
      try (ObjectInputStream in = new ObjectInputStream(new FileInputStream(arguments[0]))) {
        System.out.println(((UnaryOperator<String>) in.readObject()).apply("read"));
      }
      return;
    }
    Pass pass = new Pass();
    double wide = 0.5;
    System.out.println(new Shapes(pass));
    System.out.println(wide + pass.run(1L << 40, wide, 'a') + Pass.run(1, "a", "b"));
    List<Integer> counts = new ArrayList<>();
    synchronized (pass) {
      for (int i = 0; i < 3; i++) {
        pass.run(counts);
      }
    }
    System.out.println(counts.size() > 0 ? pass.run(pass.run("twice")) : "skipped");
    for (Pass each : new Pass[] {pass, null}) {
      try {
        System.out.println(each == null ? none.run("") : each.run("throw"));
      } catch (IllegalStateException | NullPointerException e) {
        System.out.println(e);
      }
    }
    BiFunction<Pass, String, Object> unbound = Pass::run;
    Consumer<String> dropping = pass::run;
    BiFunction<Integer, String[], Integer> boxed = Pass::run;
    dropping.accept("dropped");
    System.out.println(unbound.apply(pass, "unbound") + " " + boxed.apply(1, new String[2]));

    UnaryOperator<String> saved = (UnaryOperator<String> & Marker & Serializable) pass::run;
    var replace = saved.getClass().getDeclaredMethod("writeReplace");
    replace.setAccessible(true);
    System.out.println(saved.apply("saved") + (saved instanceof Marker));
    System.out.println((SerializedLambda) replace.invoke(saved));
    try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream("saved"))) {
      out.writeObject(saved);
    }
  }
}
