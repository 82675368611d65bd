package dev.flipbook.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Columns line up whatever the cells hold. */
class TableTest {
  @Test
  void tablesAlign() {
    assertThat(new Table("lr").row("a\nb", 1).row("c", 100)).hasToString("a b    1\nc    100\n");
  }
}
