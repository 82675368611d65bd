package dev.flipbook.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** What is written stays valid JSON. */
class JsonTest {
  @Test
  void jsonKeepsTextAsText() {
    assertThat(Json.write(Json.object("a\"\\", Arrays.asList(1, null, true, Double.NaN, "\n\t"))))
        .isEqualTo("{\"a\\\"\\\\\":[1,null,true,null,\"\\n\\u0009\"]}");
  }
}
