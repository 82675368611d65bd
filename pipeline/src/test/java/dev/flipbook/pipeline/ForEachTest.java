package dev.flipbook.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pipelines on the units of an IR: in place and replaced, nested, and on threads. */
class ForEachTest extends Fixture {
  /** A mutable tree, whose children are its units. */
  private record Node(String name, StringBuilder text, List<Node> children) {
    static Node of(String name, Node... children) {
      return new Node(name, new StringBuilder(), List.of(children));
    }

    Node with(List<Node> others) {
      return new Node(name, text, List.copyOf(others));
    }
  }

  private static Pass<Node> mark(String name) {
    return Pass.of(
        name,
        node -> {
          node.text.append(name);
          return node;
        });
  }

  private static ForEach<Node, Node> each(String name, Pass<Node> pipeline) {
    return ForEach.of(name, Node::children, Node::name, pipeline);
  }

  private static Node module() {
    return Node.of("m", Node.of("f", Node.of("l"), Node.of("l")), Node.of("g", Node.of("l")));
  }

  private static Node run(PassContext.Builder builder, Pass<Node> pass, Node ir) {
    try (PassContext context = builder.enter()) {
      return pass.apply(ir);
    }
  }

  private static List<String> keys(Recorder recorder) {
    return recorder.ended.stream()
        .map(step -> step.name() + "#" + step.occurrence() + "@" + step.unit())
        .toList();
  }

  @Test
  void allPassesRunOnOneUnitBeforeTheNext() {
    Pass<Node> pipeline =
        each("function", Sequential.of("s", mark("a"), each("loop", mark("b")), mark("a")));
    run(context(x), pipeline, module());
    assertThat(keys(x))
        .containsExactly("a#1@f", "b#1@f/l", "b#1@f/l~2", "a#2@f", "a#1@g", "b#1@g/l", "a#2@g");
    assertThat(x.ended).extracting(Step::number).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L);
    assertThat(pipeline).hasToString("function(a,loop(b),a)");
  }

  @ParameterizedTest
  @CsvSource({"a@f,'',aa", "a#2@g,aa,a", "a#1,a,a", "a@x@y,aa,aa"})
  void aSelectorNamesAUnit(String selector, String f, String g) {
    Pass<Node> pipeline = each("function", Sequential.of("s", mark("a"), mark("a")));
    Node module = run(context().threads(2).disable(selector), pipeline, module());
    assertThat(module.children).extracting(node -> node.text.toString()).containsExactly(f, g);
    assertThat(warnings)
        .isEqualTo(
            selector.equals("a@x@y")
                ? List.of("'a@x@y' matched nothing: a was never reached for a unit named 'x@y'")
                : List.of());
  }

  @Test
  void aPassWhoseNameHoldsAnAtSignIsFoundByIt() {
    Pass<Node> pipeline = each("function", mark("p@1"));
    try (PassContext context = context().disable("p@1@g").enter()) {
      context.check(pipeline);
      assertThat(pipeline.apply(module()).children)
          .extracting(node -> node.text.toString())
          .containsExactly("p@1", "");
    }
    assertThat(run(context().disable("p@1"), pipeline, module()).children.get(0).text).isEmpty();
    assertThat(warnings).isEmpty();
  }

  @Test
  void replacedUnitsArePutBackAndLostWorkIsRefused() {
    Pass<Node> rename = Pass.of("rename", node -> Node.of(node.name + "2"));
    Pass<Node> putBack = ForEach.of("function", Node::children, Node::name, rename, Node::with);
    assertThat(run(context().threads(2), putBack, module()).children)
        .extracting(Node::name)
        .containsExactly("f2", "g2");
    Node module = module();
    assertThat(
            ForEach.of("function", Node::children, Node::name, mark("a"), Node::with).apply(module))
        .isSameAs(module);
    Throwable thrown =
        catchThrowable(
            () -> run(context(), each("function", Sequential.of("s", rename, mark("a"))), module));
    assertThat(thrown).hasMessageStartingWith("rename returned another object for the unit f");
    assertThat(thrown.getSuppressed()[0]).hasMessage("in step 000_rename on f");
  }

  @Test
  void theEarliestUnitsFailureIsThrownThoughItCameLast() {
    CountDownLatch laterFailed = new CountDownLatch(1);
    PassInstrument signal =
        new PassInstrument() {
          @Override
          public void passFailed(Step step, Throwable cause) {
            laterFailed.countDown();
          }
        };
    Pass<Node> fail =
        Pass.of(
            "fail",
            node -> {
              if (node.name.equals("f")) {
                await(laterFailed);
              }
              throw new IllegalStateException(node.name);
            });
    try (PassContext context = context(signal).threads(2).enter()) {
      assertThatThrownBy(() -> each("function", fail).apply(module())).hasMessage("f");
      assertThat(context.lastFailedStep().map(Step::unit)).contains("f");
    }
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void passesThatShareStateKeepEveryEnclosingUnitOnOneThread() {
    run(context(x).threads(4), each("function", each("loop", mark("a")).sequential()), module());
    run(context(x).threads(4), each("function", each("loop", mark("a"))).sequential(), module());
    assertThat(x.ended)
        .extracting(step -> step.group().orElseThrow())
        .allMatch(loop -> loop.threads() == 1 && loop.group().orElseThrow().threads() == 1);
    run(context(y).threads(4), each("function", mark("a")), module());
    assertThat(y.ended).allMatch(step -> step.group().orElseThrow().threads() == 2);
  }

  @Test
  void anInstrumentSeesTheIrAroundAUnitAsItIsNow() {
    PassInstrument reader =
        new PassInstrument() {
          @Override
          public void afterPass(Step step, IrView ir) {
            IrView module = ir.enclosing().orElseThrow().enclosing().orElseThrow();
            assertThat(module.enclosing()).isEmpty();
            log.add(
                module.as(Node.class).orElseThrow().children.stream()
                    .flatMap(function -> function.children.stream())
                    .map(Node::name)
                    .collect(Collectors.joining()));
          }
        };
    Pass<Node> rename = Pass.of("rename", node -> Node.of("L"));
    Pass<Node> loops = ForEach.of("loop", Node::children, Node::name, rename, Node::with);
    run(
        context(reader),
        ForEach.of("function", Node::children, Node::name, loops, Node::with),
        module());
    assertThat(log).containsExactly("Lll", "LLl", "LLL");
  }

  @Test
  void aPipelineStringNests() {
    PassCatalog<Node> catalog =
        PassCatalog.of(List.of(mark("m")))
            .with(
                Nesting.of(
                    "function",
                    PassCatalog.of(List.of(mark("a"))),
                    inner -> each("function", inner)));
    String text = "m,function(a,fixpoint{max=2,fail=true}(a))";
    assertThat(catalog.parse(text, "p")).hasToString(text);
    assertThatThrownBy(() -> catalog.parse(text, "p").apply(module()))
        .hasMessage(
            "fixpoint 'fixpoint' reached its bound of 2 rounds on f; still changing the IR: a");
    assertThatThrownBy(() -> catalog.parse("a", "p")).hasMessageContaining("write function(a)");
    assertThatThrownBy(() -> catalog.parse("functoin(a)", "p"))
        .hasMessageStartingWith("p:1:1: unknown group 'functoin'; did you mean 'function'?");
  }

  @Test
  void aStepOnAUnitAllocatesNothingWhenNobodyWatches() {
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
    Pass<Node> idle =
        Pass.withScope(
            PassInfo.of("idle"), (node, scope) -> scope.shouldRewrite("r", () -> "") ? node : null);
    Pass<Node> pipeline = each("function", Sequential.of("s", Collections.nCopies(100, idle)));
    Node module = Node.of("m", Collections.nCopies(200, Node.of("f")).toArray(new Node[0]));
    pipeline.apply(module);
    long before = threads.getCurrentThreadAllocatedBytes();
    pipeline.apply(module);
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
  }

  private static final Analysis<Node, Integer> SIZE =
      Analysis.of("size", node -> node.text.length());

  @Property(seed = "5", tries = 150)
  void theResultAndTheKeysDependOnNeitherThreadsNorInstruments(@ForAll long seed) {
    Pass<Node> pipeline = randomPipeline(new Random(seed), 4);
    Set<String> results = new HashSet<>();
    Set<Set<String>> keys = new HashSet<>();
    for (int variant = 0; variant < 6; variant++) {
      Recorder recorder =
          new Recorder("r", log)
              .needing(variant < 4 ? Needs.NOTHING : Needs.CHANGED.and(Needs.ANALYSES));
      PassContext.Builder builder =
          PassContext.builder().warnings(unused -> {}).threads(variant % 2 == 0 ? 1 : 3);
      if (seed % 2 == 0) {
        builder.disable("p1#2", "p2@n1");
      }
      if (variant >= 2) {
        builder.instruments(recorder);
      }
      results.add(run(builder, pipeline, randomTree(new Random(seed), 3)).toString());
      if (variant >= 2) {
        assertThat(keys(recorder)).doesNotHaveDuplicates();
        keys.add(Set.copyOf(keys(recorder)));
      }
    }
    assertThat(results).hasSize(1);
    assertThat(keys).hasSize(1);
  }

  private static Node randomTree(Random random, int depth) {
    return Node.of(
        "n" + random.nextInt(3),
        Stream.generate(() -> randomTree(random, depth - 1))
            .limit(depth == 0 ? 0 : 1 + random.nextInt(3))
            .toArray(Node[]::new));
  }

  private static Pass<Node> randomPipeline(Random random, int depth) {
    String name = "p" + random.nextInt(4);
    PassInfo info = random.nextBoolean() ? PassInfo.of(name) : PassInfo.of(name).reportingChanges();
    return switch (random.nextInt(depth == 0 ? 2 : 8)) {
      case 0 -> mark(name);
      case 1 ->
          // It may lie about what it preserves, so that a stale result would show in the text.
          Pass.withScope(
              random.nextBoolean() ? info : info.preserving(SIZE),
              (node, scope) -> {
                int size = scope.analysis(SIZE, node);
                if (size > 6) {
                  scope.unchanged();
                } else {
                  node.text.append(size);
                }
                return node;
              });
      case 2 -> Pass.of(name, randomPipeline(random, depth - 1)::apply);
      case 3 -> Fixpoint.of("f", randomPipeline(random, depth - 1)).withBound(3);
      case 4, 5 -> each("e", randomPipeline(random, depth - 1));
      default ->
          Sequential.of("s", randomPipeline(random, depth - 1), randomPipeline(random, depth - 1));
    };
  }

  @Test
  void aUnitThatCannotBeNamedGoesByItsPlace() {
    Node module = Node.of("m", Node.of(null), Node.of("f"), Node.of(""));
    run(
        context(x),
        ForEach.of("function", Node::children, node -> node.name.strip(), mark("a")),
        module);
    assertThat(keys(x)).containsExactly("a#1@~1", "a#1@f", "a#1@~3");
  }

  @Test
  void aSlashIsNestingOnlyInsideAnotherForEach() {
    run(
        context(x).disable("a@List"),
        each("class", mark("a")),
        Node.of("m", Node.of("util/List"), Node.of("List"), Node.of("List/add")));
    run(context(x).disable("a@g", "a@l~2"), each("function", each("loop", mark("a"))), module());
    assertThat(keys(x)).containsExactly("a#1@util/List", "a#1@List/add", "a#1@f/l");
  }

  @Test
  void aSlashInANameIsNoPartOfAPath() {
    run(context(x), each("package", mark("a")), Node.of("m", Node.of("net"), Node.of("net/http")));
    run(
        context(x),
        each("package", each("type", mark("a"))),
        Node.of("m", Node.of("net", Node.of("http"))));
    assertThat(x.ended).extracting(Step::unit).containsExactly("net", "net/http", "net/http");
    UnitPath net = x.ended.get(0).unitPath();
    assertThat(x.ended)
        .extracting(step -> step.unitPath().startsWith(net))
        .containsExactly(true, false, true);
  }

  @ParameterizedTest
  @CsvSource({
    "disable=a@f,2,'',aa",
    "disable=a#2@g,2,aa,a",
    "'disable=a#1,disable=a#2@f',2,'',a",
    "require=a@g,0,'',aa"
  })
  void aPassOnUnitsCanBeOneStepThatStillObeysNamesOfUnits(
      String flags, int level, String f, String g) {
    Pass<Node> mark =
        Pass.of(
            PassInfo.of("a").withOptLevel(1),
            node -> {
              node.text.append('a');
              return node;
            });
    Pass<Node> whole = each("function", mark).asOneStep();
    Node module =
        run(
            context(x).threads(2).optLevel(level).flags(Flags.parse(flags, "test")),
            Sequential.of("s", whole, whole),
            module());
    assertThat(module.children).extracting(node -> node.text.toString()).containsExactly(f, g);
    assertThat(keys(x)).isSubsetOf("a#1@", "a#2@").endsWith("a#2@");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aStepAfterWorkersThatCountedAloneHasItsTrueNumber() {
    Node module =
        Node.of(
            "m", Collections.nCopies(5000, 0).stream().map(i -> Node.of("f")).toArray(Node[]::new));
    Pass<Node> fail =
        Pass.of(
            "fail",
            node -> {
              throw new IllegalStateException();
            });
    Throwable thrown =
        catchThrowable(
            () ->
                run(
                    context().threads(2),
                    Sequential.of("s", each("function", mark("a")), fail),
                    module));
    assertThat(thrown.getSuppressed()[0]).hasMessage("in step 5000_fail");
  }
}
