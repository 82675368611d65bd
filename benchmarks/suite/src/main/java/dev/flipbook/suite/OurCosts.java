package dev.flipbook.suite;

import dev.flipbook.dump.DumpIR;
import dev.flipbook.instruments.PassTimingInstrument;
import dev.flipbook.instruments.PrintChanged;
import dev.flipbook.instruments.VerifyEach;
import dev.flipbook.ir.Body;
import dev.flipbook.ir.Func;
import dev.flipbook.ir.IrModule;
import dev.flipbook.ir.Op;
import dev.flipbook.ir.Stmt;
import dev.flipbook.passes.Passes;
import dev.flipbook.pipeline.Analysis;
import dev.flipbook.pipeline.ForEach;
import dev.flipbook.pipeline.Pass;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.Sequential;
import dev.flipbook.trace.TraceInstrument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Flipbook's side of the comparison: one {@link Work}, warm, under JMH. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH fills these in.
public class OurCosts {
  @Param public Work work;

  private String text;
  private IrModule module;
  private Pass<IrModule> pipeline;
  private PassContext context;
  private Path directory;

  /** Makes the module, and the pipeline that the work calls for. */
  @Setup(Level.Trial)
  public void prepare() {
    text = Modules.arithmetic(Modules.Dialect.FLIPBOOK, Modules.FUNCTIONS);
    module = IrModule.parse(text, "workload");
    pipeline =
        switch (work) {
          case DUMP, VERIFY -> Pass.of("touch", OurCosts::touch);
          case PARSE_AND_PRINT -> Pass.of("reparse", unused -> IrModule.parse(text, "workload"));
          case OPTIMIZE ->
              Sequential.of("optimize", Passes.CONST_FOLD, Passes.SIMPLIFY, Passes.CSE, Passes.DCE);
          case FUNCTION_STEP, FUNCTION_TIMED -> eachFunction(fourBodies());
          case ANALYSIS -> eachFunction(List.of(askForAnalysis()));
          default -> noOps();
        };
  }

  /**
   * Returns sixteen steps with four different bodies, in two levels of groups. With one body alone
   * the JIT would inline it, which it can't do in a real pipeline.
   */
  private static <T> Pass<T> noOps() {
    List<Pass<T>> four = fourBodies();
    return Sequential.of(
        "no-ops", Stream.of("a", "b", "c", "d").map(name -> Sequential.of(name, four)).toList());
  }

  static <T> List<Pass<T>> fourBodies() {
    return List.of(
        Pass.of("first", ir -> ir),
        Pass.of("second", ir -> ir),
        Pass.of("third", ir -> ir),
        Pass.of("fourth", ir -> ir));
  }

  private static Pass<Func> askForAnalysis() {
    Analysis<Func, Integer> size =
        Analysis.of("size", function -> function.body().statements().size());
    return Pass.withScope(
        PassInfo.of("ask").preserving(size),
        (function, scope) ->
            scope.analysis(size, function) > 0 ? function : function.withBody(function.body()));
  }

  /** Returns a hundred steps on each function. */
  private static Pass<IrModule> eachFunction(List<Pass<Func>> passes) {
    List<Pass<Func>> hundred =
        IntStream.range(0, 100).mapToObj(i -> passes.get(i % passes.size())).toList();
    return ForEach.of(
        "function",
        IrModule::functions,
        Func::name,
        Sequential.of("no-ops", hundred),
        IrModule::withFunctions);
  }

  /** Opens a context with the flags that a user would give. */
  @Setup(Level.Iteration)
  public void open() throws IOException {
    directory = Files.createTempDirectory("flipbook-suite");
    PassContext.Builder builder = PassContext.builder();
    context =
        switch (work) {
          case TIMED, FUNCTION_TIMED -> builder.instruments(new PassTimingInstrument()).enter();
          case TRACED ->
              builder
                  .instruments(TraceInstrument.builder(directory).formats("json").build())
                  .enter();
          case PRINT_CHANGED -> builder.instruments(new PrintChanged()).enter();
          case DUMP -> builder.instruments(new DumpIR(directory)).enter();
          case VERIFY -> builder.instruments(new VerifyEach()).enter();
          default -> builder.enter();
        };
  }

  /** Closes the context, and removes what it wrote. */
  @TearDown(Level.Iteration)
  public void close() throws IOException {
    context.close();
    Commands.remove(directory);
  }

  /** Does the work once. */
  @Benchmark
  public Object run() {
    if (work == Work.OPTIMIZE) {
      // New functions, so that no analysis is left from the last run.
      return pipeline.apply(Modules.fresh(module));
    }
    if (work == Work.PARSE_AND_PRINT) {
      return pipeline.apply(module).toString();
    }
    module = pipeline.apply(module);
    return module;
  }

  /** Changes one function in a hundred, by turning its first operation into another. */
  private static IrModule touch(IrModule module) {
    List<Func> functions = new ArrayList<>(module.functions());
    for (int i = 0; i < functions.size(); i += 100) {
      Body body = functions.get(i).body();
      List<Stmt> statements = new ArrayList<>(body.statements());
      Stmt.Let first = (Stmt.Let) statements.get(0);
      statements.set(
          0,
          new Stmt.Let(first.result(), first.op() == Op.ADD ? Op.SUB : Op.ADD, first.operands()));
      functions.set(i, functions.get(i).withBody(new Body(statements, body.exit())));
    }
    return module.withFunctions(functions);
  }
}
