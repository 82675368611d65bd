package dev.flipbook.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.testing.Checkout;
import dev.flipbook.testing.LongTests;
import dev.flipbook.testing.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Live diffs and the diffs of a dump overlook the same things, and nothing more. */
class IgnoringTest {
  private static final List<String> THE_EDIT = List.of("+  %1 = trap");

  @TempDir Path directory;

  private Shell.Result flipbook(String arguments) {
    return Shell.in(directory).flipbook(arguments.split(" "));
  }

  private Shell.Result around(String program, String arguments) {
    Path source = Checkout.path("src/test/resources/" + program + ".java");
    List<String> command = new ArrayList<>(List.of((arguments + " --").split(" ")));
    command.addAll(Shell.java("-cp", Programs.compile(directory, source), program));
    return Shell.in(directory).flipbook(command.toArray(new String[0]));
  }

  private static List<String> signed(String diff) {
    return diff.lines().filter(line -> line.matches("[-+] .*")).toList();
  }

  @Test
  void watchAndDiffShowTheSameLines() {
    LongTests.require();
    String live = around("Renames", "watch --print-changed --ignore-renames --dump out").err();
    assertThat(live).doesNotContain("000_renumber");
    assertThat(signed(live))
        .containsExactly(THE_EDIT.get(0), "-  ret %4 ; at 0x10", "+  ret %4 ; at 0x2f");
    assertThat(signed(flipbook("diff out bug --ignore-renames").out())).isEqualTo(THE_EDIT);
    assertThat(signed(flipbook("diff out bug").out())).hasSize(9);

    assertThat(flipbook("log out --changed").out()).contains("renumber", "bug", "move");
    assertThat(flipbook("log out --changed --ignore-renames --ignore 0x\\w+").out())
        .contains("bug")
        .doesNotContain("renumber", "move");
    assertThat(signed(flipbook("diff out move --ignore 0x\\w+").out())).isEmpty();
    assertThat(signed(flipbook("diff out move --ignore 0x1\\w+").out())).hasSize(2);
  }

  @Test
  void bisectShowsOnlyTheEdit() {
    LongTests.require();
    Shell.Result result = around("Renames", "bisect --ignore-renames");
    assertThat(result.out()).as(result.err()).startsWith("first bad step: 001_bug\n");
    assertThat(signed(result.out())).isEqualTo(THE_EDIT);
  }

  @Test
  void aNameThatTheTextNeverDefinesIsNotRenamed() {
    around("Hidden", "watch --dump out");
    assertThat(flipbook("log out --changed --ignore-renames").out())
        .contains("swap", "modulus", "register");
    assertThat(flipbook("blame out").out()).contains("swap", "modulus", "register");
  }
}
