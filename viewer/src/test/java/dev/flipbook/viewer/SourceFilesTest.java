package dev.flipbook.viewer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.flipbook.dump.read.Run;
import dev.flipbook.pipeline.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which source gets into a page, whatever paths a log names. */
class SourceFilesTest {
  @TempDir Path directory;
  private Path project;
  private SourceFiles given;

  @BeforeEach
  void writeFiles() throws IOException {
    project = Files.createDirectories(directory.resolve("my project/src")).getParent();
    Files.writeString(project.resolve("src/a.c"), "\uFEFFfirst\r\nsecond é\r\nthird\r\n");
    Files.writeString(directory.resolve("private.c"), "private\nprivate\n");
    given = SourceFiles.NAMED_LINES.alsoUnder(project);
  }

  /** Returns what the page holds of the files, for a log whose one instruction names this line. */
  private String held(Object file, int line, SourceFiles sources) throws IOException {
    String log =
        "; *** IR Dump After P on f ***\ndefine void @f() {\n  ret void, !dbg !1 ; %s:%d:1\n}\n"
            .formatted(file, line);
    try (Run run = Run.open(Files.writeString(directory.resolve("log"), log))) {
      return new String(ViewerTest.part(Viewer.toHtml(run, sources), "files"), UTF_8);
    }
  }

  @Test
  void onlyTheNamedLinesAreHeldUnlessWholeFilesAreAskedFor() throws IOException {
    assertThat(held("src/a.c", 2, given)).contains("[[2,\"second é\"]]");
    assertThat(held("src/a.c", 2, given.whole()))
        .contains("[[1,\"first\"],[2,\"second é\"],[3,\"third\"]]");
    assertThat(held("/another/machine/src/a.c", 3, given)).contains("third");
    assertThat(held("src/a.c", 9, given)).contains("may have changed");
  }

  @Test
  void theWorkingDirectoryIsReadAndNothingOutsideTheGivenOnes() throws IOException {
    assertThat(held("pom.xml", 1, SourceFiles.NAMED_LINES)).contains("<?xml");
    assertThat(held(project.resolve("src/a.c"), 1, SourceFiles.NAMED_LINES))
        .contains("[[1,null]]", "--source-dir");
    Path outside = directory.resolve("private.c");
    Files.createSymbolicLink(project.resolve("link.c"), outside);
    Path climbing = Path.of("").toAbsolutePath().relativize(outside);
    for (Object name : new Object[] {outside, "../private.c", "link.c", climbing, "src"}) {
      assertThat(held(name, 1, given.whole())).as("%s", name).contains("[[1,null]]");
    }
  }

  @Test
  void aBadByteCostsOnlyItselfAndAMissingDirectoryIsAnError() throws IOException {
    Files.writeString(project.resolve("old.c"), "int x; // é\n", ISO_8859_1);
    assertThat(held("old.c", 1, given)).contains("int x; // ");
    assertThatThrownBy(() -> given.alsoUnder(directory.resolve("none")))
        .isInstanceOf(InputException.class)
        .hasMessageEndingWith("none: no such directory");
  }
}
