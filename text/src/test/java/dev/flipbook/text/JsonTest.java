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

  @Test
  void aStringIsReadBackAsItWasWritten() {
    String odd = "a \"name\":\"b\" \\n \n \t \ud801\udc00 \\";
    String json = Json.write(Json.object("name", odd, "n", 1));
    assertThat(Json.lastString(json, "name")).contains(odd);
    assertThat(Json.lastString(json, "n")).isEmpty();
    assertThat(Json.lastString(json.substring(0, 12), "name")).isEmpty();
  }
}
