package dev.flipbook.hosts.soot.internal;

import dev.flipbook.pipeline.IrAdapter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;
import soot.Body;
import soot.Printer;

/** Prints a method body as Soot does. Flipbook finds it through {@link ServiceLoader}. */
public final class BodyAdapter implements IrAdapter<Body> {
  /** Called by {@link ServiceLoader}. */
  public BodyAdapter() {
    SootModule.read();
  }

  @Override
  public Class<Body> type() {
    return Body.class;
  }

  @Override
  public String extension() {
    return "jimple";
  }

  @Override
  public String print(Body body) {
    StringWriter text = new StringWriter();
    try {
      Printer.v().printTo(body, new PrintWriter(text));
    } catch (RuntimeException e) {
      // A faulty transform can leave a body with no flow graph. Watching must not stop the run.
      return "// Soot can't print this body: " + e + "\n";
    }
    String printed = text.toString().replace(System.lineSeparator(), "\n");
    return body.getLocalCount() == 0 ? printed : withSortedDeclarations(printed);
  }

  /** Soot orders them by their types' hash codes, which change with a lambda class's number. */
  private static String withSortedDeclarations(String printed) {
    List<String> lines = Arrays.asList(printed.split("\n", -1));
    List<String> inside = lines.subList(lines.indexOf("    {") + 1, lines.size());
    Collections.sort(inside.subList(0, Math.max(0, inside.indexOf(""))));
    return String.join("\n", lines);
  }
}
