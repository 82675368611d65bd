package dev.flipbook.hosts.soot;

import dev.flipbook.pipeline.IrAdapter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ServiceLoader;
import soot.Body;
import soot.Printer;

/** Prints a method body as Soot does. Flipbook finds it through {@link ServiceLoader}. */
public final class BodyAdapter implements IrAdapter<Body> {
  /** Called by {@link ServiceLoader}. */
  public BodyAdapter() {}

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
    return text.toString().replace(System.lineSeparator(), "\n");
  }
}
