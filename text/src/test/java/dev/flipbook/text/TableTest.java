package dev.flipbook.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Columns line up whatever the cells hold. */
class TableTest {
  @Test
  void tablesAlign() {
    assertThat(new Table("lr").row("a\nb", 1).row("c", 100)).hasToString("a b    1\nc    100\n");
  }

  /** The widths are those that {@code wc -L} gives in a UTF-8 locale. */
  @ParameterizedTest
  @CsvSource({
    "plain,5",
    "定数畳み込み,12",
    "ループ,6",
    "ｶﾀｶﾅ,4",
    "상수,4",
    "e\u0301t\u0301e\u0301,3",
    "свёртка,7",
    "ＡＢ,4",
    "𠮷,2"
  })
  void columnsLineUpInOtherScripts(String name, int width) {
    assertThat(new Table("ll").row(name, "a").row("", "b"))
        .hasToString(name + "  a\n" + " ".repeat(width) + "  b\n");
  }
}
