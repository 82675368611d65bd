package dev.flipbook.listing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.listing.syntax.FileSplitter;
import dev.flipbook.listing.syntax.GimpleSyntax;
import dev.flipbook.listing.syntax.LlvmSyntax;
import dev.flipbook.listing.syntax.MlirSyntax;
import dev.flipbook.pipeline.SourceLocation;
import dev.flipbook.testing.Installed;
import dev.flipbook.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Blocks, values and locations in each syntax. The edges are checked against the compiler's own.
 */
class BlocksTest {
  private static final String SOURCE =
      """
      int g(int);
      int f(int *a, int n) {
        int x = 0;
        for (int i = 0; i < n; i++)
          switch (a[i]) { case 1: x += g(i); break; case 2: return x; case 7: x--; default: g(x); }
        return x;
      }
      """;

  @TempDir Path directory;

  private String run(String program, String script) throws IOException {
    Installed.program(program);
    Files.writeString(directory.resolve("a.c"), SOURCE);
    Shell.Result result = Shell.in(directory).run("sh", "-ec", script);
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  private static Set<String> edges(UnitListing text) {
    List<Block> blocks = text.blocks().orElseThrow();
    Set<String> edges = new TreeSet<>();
    blocks.forEach(
        block ->
            block
                .successors()
                .forEach(to -> edges.add(block.name() + ">" + blocks.get(to).name())));
    return edges;
  }

  /** Returns the edges from lines that each name a block, and then the blocks before it. */
  private static Set<String> printed(String text, String line, String name) {
    Set<String> edges = new TreeSet<>();
    for (Matcher block = Pattern.compile(line).matcher(text); block.find(); ) {
      for (Matcher before = Pattern.compile(name).matcher(block.group(2)); before.find(); ) {
        edges.add(before.group(1) + ">" + block.group(1));
      }
    }
    assertThat(edges).hasSizeGreaterThan(7);
    return edges;
  }

  @Test
  void llvmsEdgesAreThoseOfItsListsOfPredecessors() throws IOException {
    String text = run("clang-22", "clang-22 -O1 -S -emit-llvm -o - a.c | sed -n '/^define/,/^}/p'");
    assertThat(edges(Texts.parse(LlvmSyntax.IR, text)))
        .isEqualTo(printed(text, "(?m)^(\\d+): +; preds = (.*)", "%(\\d+)"));
  }

  @Test
  void theMachinesEdgesAreThoseOfItsListsOfPredecessors() throws IOException {
    String text = run("clang-22", "clang-22 -O1 -g -c a.c -mllvm -print-after=finalize-isel 2>&1");
    UnitListing listing = Texts.parse(LlvmSyntax.MACHINE, text);
    Set<String> edges = edges(listing);
    assertThat(edges)
        .isEqualTo(printed(text, "(?m)^(bb\\.\\d+).*\n; predecessors: (.*)", "%(bb\\.\\d+)"));
    assertThat(IntStream.range(0, listing.size()).mapToObj(listing::line))
        .filteredOn(line -> line.text().contains("CALL"))
        .isNotEmpty()
        .allMatch(line -> line.location() != null && line.location().line() == 5);
  }

  @Test
  void gimplesEdgesAreThoseOfItsOwnLists() throws IOException {
    String dump = run("gcc", "gcc -O1 -c a.c -fdump-tree-optimized-lineno=plain; cat plain");
    String blocks = run("gcc", "gcc -O1 -c a.c -fdump-tree-optimized-blocks=blocks; cat blocks");
    Set<String> expected =
        printed(
            blocks,
            "(?m)^;;   basic block (\\d+),.*\n;;    pred:((?: +\\w+\n(?:;;(?= {10}))?)+)",
            "(\\d+)");
    UnitListing listing = Texts.parse(GimpleSyntax.INSTANCE, dump.substring(dump.indexOf("{\n")));
    Set<String> edges = edges(listing);
    assertThat(edges).isEqualTo(expected);
    assertThat(IntStream.range(0, listing.size()).mapToObj(listing::line))
        .filteredOn(line -> line.text().contains(" g ("))
        .isNotEmpty()
        .allMatch(line -> line.location() != null && line.location().line() == 5);
  }

  @Test
  void mlirHasBlocksAndLocations() {
    UnitListing listing =
        Texts.parse(
            new MlirSyntax(),
            """
            func.func @f(%arg0: i1 loc("a.mlir":1:14)) {
              cf.cond_br %arg0, ^bb1, ^bb2 loc("a.mlir":2:3)
            ^bb1:  // pred: ^bb0
              cf.br ^bb2
            ^bb2:
              return
            }
            """);
    assertThat(edges(listing)).containsExactly("^bb0>^bb1", "^bb0>^bb2", "^bb1>^bb2");
    assertThat(listing.line(1).uses()).containsExactly("%arg0", "^bb1", "^bb2");
    assertThat(listing.line(1).location()).isEqualTo(SourceLocation.of("a.mlir", 2, 3));
  }

  /** A graph leaves out what is decoration. */
  @Test
  void noNameOfMlirsIsDecoration() {
    String line = "  cf.cond_br %arg0, ^bb1(%c0, %1 : index, f32), ^bb2 loc(\"a.mlir\":2:3)";
    assertThat(Span.of(line, new MlirSyntax()))
        .map(span -> span.kind() + " " + line.substring(span.from(), span.to()))
        .containsExactly(
            "OPERATION cf.cond_br",
            "VALUE %arg0",
            "LABEL ^bb1",
            "VALUE %c0",
            "VALUE %1",
            "LABEL ^bb2",
            "DECORATION loc(\"a.mlir\":2:3)");
  }

  @Test
  void noOperandOfGimplesIsDecoration() {
    String line = "  [a.cc:9:7] [LP 1] Guard::~Guard ([a.cc:9:8] &guard);";
    assertThat(Span.of(line, GimpleSyntax.INSTANCE))
        .filteredOn(span -> span.kind() == Span.Kind.DECORATION)
        .map(span -> line.substring(span.from(), span.to()).strip())
        .containsExactly("[a.cc:9:7]");
  }

  @Test
  void theSmallIrsLoopsAndIfsAreBlocks() {
    UnitListing listing =
        Texts.parse(
            FileSplitter.syntaxOf("a.ir"),
            """
            func @f(%n: int) -> int {
              %m: int = add %n, 1
              %r: int = loop ^for(%i: int = 0) {
                %done: boolean = ge %i, %m
                if %done {
                  break ^for(%i)
                }
                %j: int = if %odd {
                  yield %i
                } else {
                  trap ArithmeticException
                }
                continue ^for(%j)
              }
              return %r
            }
            """);
    assertThat(edges(listing))
        .containsExactlyInAnyOrder(
            "entry>^for",
            "^for>%done.then",
            "^for>%done.end",
            "%done.then>^for.end",
            "%done.end>%odd.then",
            "%done.end>%odd.else",
            "%odd.then>%odd.end",
            "%odd.end>^for");
  }

  @Test
  void anAdapterDescribesJumpsAndWhereControlFallsThrough() {
    Syntax syntax =
        new Syntax(
            List.of(),
            List.of(),
            List.of(
                "^(?<label>\\w+):",
                "unless \\w+ goto (?<jump>\\w+)",
                "(?<ends>pick) (?<else>\\w+) or (?<then>\\w+)",
                "(?<ends>stop)"));
    UnitListing listing =
        Texts.parse(syntax, "proc f\n unless x goto b\na:\n pick a or b\nb:\n stop\nc:\n stop\n");
    assertThat(listing.blocks().orElseThrow())
        .containsExactly(
            new Block("", 0, 2, List.of(2, 1), Block.Exit.PLAIN),
            new Block("a", 2, 4, List.of(2, 1), Block.Exit.CONDITION),
            new Block("b", 4, 6, List.of(), Block.Exit.PLAIN),
            new Block("c", 6, 8, List.of(), Block.Exit.PLAIN));
    assertThat(Texts.parse(syntax, "mov a, b\nret\n").blocks()).isEmpty();
    assertThat(Texts.parse(Syntax.USUAL, "Project a\n  Filter b\n").blocks()).isEmpty();
  }

  @Test
  void anAdaptersLabelsMakeBlocks() {
    Syntax syntax = new Syntax(List.of("%\\d+", "\\bb\\d+\\b"), List.of());
    UnitListing listing =
        Texts.parse(
            syntax, "b0:\n  %1 = less a b\n  branch %1 b1 b0\nb1:\n  return %1\nb2:\n  jump b1\n");
    assertThat(edges(listing)).containsExactly("b0>b0", "b0>b1", "b2>b1");
    assertThat(listing.line(1))
        .isEqualTo(new Line("  %1 = less a b", List.of("%1"), List.of(), null));
  }
}
