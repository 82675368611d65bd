package dev.flipbook.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class FlipbookExceptionTest {
  @Test
  void ourExceptionsPrintNoStackButKnowWhereTheyWereMade() {
    InputException bad = new InputException("bad");
    StringWriter printed = new StringWriter();
    bad.printStackTrace(new PrintWriter(printed));
    assertThat(printed.toString().lines())
        .containsExactly("dev.flipbook.pipeline.InputException: bad");
    assertThat(bad.getStackTrace()[0].getMethodName())
        .isEqualTo("ourExceptionsPrintNoStackButKnowWhereTheyWereMade");
  }
}
