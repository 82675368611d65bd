package dev.flipbook.targets.device;

import dev.flipbook.ir.Func;
import dev.flipbook.ir.Interpreter;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.internal.Invocation;
import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.targets.internal.Slice;
import dev.flipbook.targets.internal.backend.Driver;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Kernels for one queue, from OpenCL C, CUDA C or the small IR. Closing it closes them. */
public final class Program implements AutoCloseable {
  final DeviceQueue queue;
  private final List<String> names;
  private final Map<String, Kernel> kernels = new HashMap<>();
  private final Deque<Runnable> releases = new ArrayDeque<>();
  private final BiFunction<Program, String, Kernel> maker;
  private boolean closed;

  private Program(
      DeviceQueue queue, List<String> names, BiFunction<Program, String, Kernel> maker) {
    this.queue = queue;
    this.names = names;
    this.maker = maker;
  }

  /**
   * Builds OpenCL C or, for a CUDA device, CUDA C.
   *
   * @param options for the driver's compiler, such as {@code -DN=4}
   * @throws ProgramBuildException if it does not compile, or the device is the host
   */
  public static Program build(DeviceQueue queue, String source, String... options) {
    BiFunction<String, String, RuntimeException> failure =
        (cause, log) ->
            new ProgramBuildException(
                queue.device().backend() == Backend.CUDA ? "CUDA C" : "OpenCL C",
                queue.device(),
                cause,
                log);
    if (queue.driver == null) {
      throw failure.apply("the interpreter runs only the IR", "");
    }
    Driver.Program built;
    synchronized (queue.lock) {
      built = queue.driver.build(source, List.of(options), failure);
    }
    Program program =
        new Program(
            queue,
            built.kernelNames(),
            (owner, name) -> {
              Driver.Kernel kernel = built.kernel(name, name);
              owner.onClose(kernel::close);
              return new SourceKernel(owner, name, kernel);
            });
    program.onClose(built::close);
    return program;
  }

  /**
   * Makes a kernel of each function of a module. One is compiled when it is first asked for.
   *
   * @throws FlipbookException if the module is invalid
   */
  public static Program build(DeviceQueue queue, IrModule module) {
    Interpreter interpreter = new Interpreter(module);
    return new Program(
        queue,
        module.functions().stream().map(Func::name).toList(),
        (owner, name) -> {
          Func function = module.function(name).orElseThrow();
          return new FunctionKernel(
              owner,
              function,
              queue.driver == null
                  ? new HostFunction(queue, interpreter, function)
                  : new DeviceFunction(owner, Slice.of(module, function)));
        });
  }

  /** Returns the names of its kernels. */
  public List<String> kernelNames() {
    return names;
  }

  /**
   * Returns a kernel. The class of a function may be left out where that is not ambiguous.
   *
   * @throws IllegalArgumentException if the name is not that of exactly one kernel
   * @throws ProgramBuildException if the device can't run this function of the IR
   */
  public Kernel kernel(String name) {
    List<String> named =
        names.contains(name)
            ? List.of(name)
            : names.stream().filter(each -> Invocation.isNamed(each, name)).toList();
    if (named.size() != 1) {
      throw new IllegalArgumentException(
          named.isEmpty()
              ? "there is no kernel '" + name + "'" + InputException.hint(name, names)
              : "'" + name + "' is ambiguous; give one of " + named);
    }
    synchronized (queue.lock) {
      checkOpen();
      return kernels.computeIfAbsent(named.get(0), full -> maker.apply(this, full));
    }
  }

  /** Frees the program and its kernels. Those that were submitted still run. */
  @Override
  public void close() {
    synchronized (queue.lock) {
      closed = true;
      while (!releases.isEmpty()) {
        releases.pop().run();
      }
    }
  }

  void onClose(Runnable release) {
    releases.push(release);
  }

  void checkOpen() {
    if (closed) {
      throw new IllegalStateException("the program is closed");
    }
  }
}
