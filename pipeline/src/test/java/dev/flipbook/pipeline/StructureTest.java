package dev.flipbook.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** How an IR with no adapter is printed. */
@SuppressWarnings({"UnusedVariable", "FieldCanBeFinal"}) // The printer reads the fields.
class StructureTest extends Fixture {
  private record Literal(long value) {}

  private record Apply(String function, Object left, Object right) {}

  private static final class Vertex {
    final Set<Vertex> edges = new HashSet<>();
    @Nullable Vertex next;
    int weight;
  }

  private static String print(Object ir) {
    return PassContext.current().adapterFor(ir).print(ir);
  }

  @Test
  void aNodeHasALineAndItsSmallLeavesAreInIt() {
    Object product = new Apply("multiply", new Literal(1_000_000), "a name with \"spaces\"\n");
    assertThat(print(new Apply("+", new Literal(1), List.of(product, Map.of("k", 'v', "j", true)))))
        .isEqualTo(
            """
            Apply[function="+", left=Literal[value=1L]]
              right:
                Apply[function=multiply, left=Literal[value=1000000L], right="a name with \\"spaces\\"\\n"]
                [...]
                  j -> true
                  k -> 'v'
            """);
  }

  @Test
  void itCallsNoGetterAndStaysInsideTheIr() {
    class Lazy {
      @Nullable Object forced;
      transient int cache = 7;
      Supplier<String> source = () -> "text";
      Object loader = StructureTest.class.getClassLoader();
      Object thread = Thread.currentThread();
      Object file = Path.of("secret");
      Object environment = System.getenv();
      Object properties = System.getProperties();

      @Override
      public int hashCode() {
        throw new AssertionError("called");
      }

      @Override
      public boolean equals(Object other) {
        throw new AssertionError("called");
      }
    }
    assertThat(print(new Lazy()))
        .matches(
            "\\S*Lazy\\[forced=null, source=<lambda>, loader=<\\w+>, thread=<Thread>, file=<\\w+>,"
                + " environment=<environment>, properties=<Properties>]");
  }

  private static List<Vertex> graph(long seed, int size, Random allocation) {
    List<Vertex> vertices = new ArrayList<>(Stream.generate(Vertex::new).limit(size).toList());
    Collections.shuffle(vertices, allocation);
    Random random = new Random(seed);
    for (Vertex vertex : vertices) {
      vertex.weight = random.nextInt(2);
      vertex.next = random.nextBoolean() ? vertices.get(random.nextInt(size)) : null;
      random.ints(random.nextInt(3), 0, size).forEach(to -> vertex.edges.add(vertices.get(to)));
    }
    return vertices;
  }

  @Test
  void theTextDoesNotDependOnHashCodesAndShowsEveryChange() {
    for (int seed = 0; seed < 200; seed++) {
      List<Vertex> vertices = graph(seed, 1 + seed % 12, new Random(1));
      Set<Vertex> ir = new HashSet<>(vertices);
      String text = print(ir);
      print(graph(-1, 3, new Random(1)));
      assertThat(print(new HashSet<>(graph(seed, vertices.size(), new Random(2))))).isEqualTo(text);
      Set<Vertex> edges = vertices.get(0).edges;
      Vertex last = vertices.get(vertices.size() - 1);
      if (!edges.remove(last)) {
        edges.add(last);
      }
      assertThat(print(ir)).isNotEqualTo(text);
    }
  }

  private static List<Vertex> loops(int count) {
    List<Vertex> loops = new ArrayList<>(Stream.generate(Vertex::new).limit(count).toList());
    loops.forEach(loop -> loop.edges.add(loop));
    return loops;
  }

  @Test
  void aLabelOutlastsTheDeletionOfOthersAndAFaithfulCopyIsNoChange() {
    List<Vertex> ir = loops(3);
    List<String> before = print(ir).lines().toList();
    ir.remove(0);
    assertThat(print(ir).lines()).containsExactly(before.get(0), before.get(2), before.get(3));
    try (PassContext context = context(x.needing(Needs.CHANGED)).enter()) {
      Fixpoint.of("f", Pass.<List<Vertex>>of("copy", old -> loops(old.size()))).apply(ir);
    }
    assertThat(x.ended).extracting(Step::changed).containsExactly(Optional.of(false));
  }

  private static final class Block {
    final String name;
    final List<Object> code = new ArrayList<>();

    Block(String name) {
      this.name = name;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private record Jump(Block target) {
    @Override
    public String toString() {
      return "jump " + target;
    }
  }

  private record Body(Block entry) {}

  @Test
  void whatAPartsOwnTextLeavesOutIsStillShown() {
    Block entry = new Block("b0");
    Block exit = new Block("b1");
    entry.code.add(new Jump(exit));
    exit.code.add(new Literal(4));
    assertThat(print(new Body(entry)))
        .isEqualTo(
            """
            Body
              entry: b0
                code:
                  jump b1
            b1
              code:
                Literal[value=4L]
            """);
  }

  @Test
  void aDeepTreeNeedsNoStackAndASharedOneIsPrintedOnce() {
    Object deep = new Literal(0);
    Object shared = new Literal(0);
    for (int i = 0; i < 20_000; i++) {
      deep = new Apply("f", deep, i);
      shared = new Apply("f", shared, shared);
    }
    assertThat(print(deep).length()).isBetween(20_000 * 20, 20_000 * 200);
    assertThat(print(shared).length()).isBetween(20_000 * 20, 20_000 * 200);
  }

  private record Negate(Object operand) {
    @Override
    public String toString() {
      return "-(" + operand + ")";
    }
  }

  @Test
  void aTreeThatPrintsItselfIsAskedOnceOrIfTooDeepReadByItsFields() {
    int[] prints = {0};
    Object tree =
        new Object() {
          @Override
          public String toString() {
            return "x" + prints[0]++;
          }
        };
    for (int i = 0; i < 100; i++) {
      tree = new Negate(tree);
    }
    assertThat(print(List.of(tree))).contains("-(-(x0))");
    assertThat(prints[0]).isLessThan(4);
    for (int i = 0; i < 50_000; i++) {
      tree = new Negate(tree);
    }
    assertThat(print(List.of(tree)).lines().count()).isGreaterThan(50_000);
  }

  @Test
  void pastTheBudgetAStepIsNeverUnchanged() {
    try (PassContext context = context(x.needing(Needs.CHANGED)).enter()) {
      Pass<byte[]> idle = Pass.of("idle", ir -> ir);
      idle.apply(new byte[10_000_001]);
      assertThatThrownBy(() -> Fixpoint.of("f", idle).apply(new byte[10_000_001]))
          .hasMessageContainingAll("fixpoint 'f' can't tell", "IrAdapter");
    }
    assertThat(x.ended).extracting(Step::changed).containsExactly(Optional.empty());
    assertThat(warnings).singleElement().asString().contains("more than 10,000,000 fields");
  }

  private static final class Global {
    final String name;
    @Nullable Object value;

    Global(String name) {
      this.name = name;
    }
  }

  private record Program(List<Global> globals, List<Global> functions) {}

  @Test
  void aUnitOnlyNamesWhatIsAroundItAndTakesItsModulesSyntax() {
    Program program =
        new Program(List.of(new Global("size")), List.of(new Global("f"), new Global("g")));
    program.functions.get(0).value =
        new Apply("call", program.globals.get(0), List.of(program, program.functions.get(1)));
    PassInstrument reader =
        new PassInstrument() {
          @Override
          public void afterPass(Step step, IrView ir) {
            log.add(
                ir.syntax().extension() + " " + ir.keep().syntax().extension() + " " + ir.text());
          }
        };
    try (PassContext context =
        context(reader).adapter(IrAdapter.of(Program.class, "prog", all -> "")).enter()) {
      ForEach.of("each", Program::functions, each -> each.name, Pass.<Global>of("p", ir -> ir))
          .apply(program);
      ForEach.of(
              "each",
              (Program all) -> List.of("text"),
              each -> each,
              Pass.<String>of("p", ir -> ir))
          .apply(program);
    }
    assertThat(log)
        .containsExactly(
            "txt txt Global[name=f]\n  value: Apply[function=call, left=%size, right=[%Program1, %g]]\n",
            "txt txt Global[name=g, value=null]", "prog prog text");
  }
}
