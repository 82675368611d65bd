package dev.flipbook.benchmarks.internal;

import dev.flipbook.benchmarks.Recipe;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.Lowering;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** All that a fork needs to rebuild a step's input: it runs the pipeline up to that step. */
public record Workload<T>(
    Recipe<? extends Lowering<T, ?>> pipeline, Recipe<T> input, Recipe<PassContext.Builder> context)
    implements Serializable {
  /** The system property that names the file which holds the workload. */
  public static final String PROPERTY = "flipbook.workload";

  /** A step's pass, and a source of fresh inputs for it. */
  record Subject(Lowering<Object, ?> pass, Supplier<Object> inputs) {}

  /** Runs the pipeline once, and returns its steps. A child step is part of its parent's cost. */
  public List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    run((step, ir) -> steps.add(step));
    return steps;
  }

  /** Throws now, with a clear message, if a fork would be unable to copy one of these inputs. */
  public void checkCopyable(Collection<Long> numbers) {
    run(
        (step, ir) -> {
          if (numbers.contains(step.number())) {
            inputs(step, ir);
          }
        });
  }

  @SuppressWarnings("unchecked") // The pass gets copies of what it really got.
  Subject subject(long number) {
    List<Subject> found = new ArrayList<>();
    run(
        (step, ir) -> {
          if (step.number() == number) {
            found.add(
                new Subject((Lowering<Object, ?>) step.pass().orElseThrow(), inputs(step, ir)));
          }
        });
    if (found.isEmpty()) {
      throw new FlipbookException(
          "step " + number + " did not run this time: the pipeline or its input is not repeatable");
    }
    return found.get(0);
  }

  private static Supplier<Object> inputs(Step step, IrView view) {
    Object ir = view.as(Object.class).orElseThrow();
    if (view.adapter().isImmutable()) {
      return () -> ir;
    }
    if (view.adapter() instanceof IrAdapter.Copying<Object> copier) {
      Object original = copier.copy(ir);
      return () -> copier.copy(original);
    }
    if (view.adapter() instanceof IrAdapter.Parsing<Object> parser) {
      String text = view.text();
      return () -> parser.parse(text, step.label());
    }
    throw new InputException(
        "can't give "
            + step
            + " a fresh input: "
            + ir.getClass().getName()
            + " needs an adapter that is immutable, or implements IrAdapter.Copying or IrAdapter.Parsing");
  }

  private void run(BiConsumer<Step, IrView> before) {
    PassInstrument watcher =
        new PassInstrument() {
          @Override
          public void beforePass(Step step, IrView ir) {
            if (step.parent() == null) {
              before.accept(step, ir);
            }
          }
        };
    Lowering<T, ?> passes = pipeline.make();
    try (PassContext open = context.make().ignoreOutsideFlags().instruments(watcher).build()) {
      T ir = input.make();
      open.call(() -> passes.apply(ir));
    }
  }

  /** Writes this for the forks. */
  public void write(Path file) throws IOException {
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(this);
    } catch (NotSerializableException e) {
      throw new InputException(
          "a recipe captures a "
              + e.getMessage()
              + ", which can't be sent to a forked JVM: make it inside the lambda",
          e);
    }
  }

  @SuppressWarnings("BanSerializableRead") // The parent JVM wrote the file, in a private directory.
  static Workload<?> read() throws IOException, ClassNotFoundException {
    try (ObjectInputStream in =
        new ObjectInputStream(Files.newInputStream(Path.of(System.getProperty(PROPERTY))))) {
      return (Workload<?>) in.readObject();
    }
  }
}
