package dev.flipbook.dump.read.internal.format.flipbook;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.flipbook.pipeline.InputException;
import java.nio.file.Path;

/**
 * Reads the JSON of stored files into records. Absent members read as empty, and unknown ones are
 * overlooked.
 */
final class StoredJson {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY, Nulls.SKIP))
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .build();

  private StoredJson() {}

  /** Parses a text that came from this file. */
  static JsonNode parse(String text, Path file) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      int offset = e.getLocation() == null ? 0 : (int) e.getLocation().getCharOffset();
      throw InputException.at(
          file.toString(), text, offset, "this is not valid JSON, or it is cut off");
    }
  }

  /**
   * Makes a record of an object.
   *
   * @throws IllegalArgumentException naming the member that is absent or has the wrong type
   */
  static <T extends Record> T bind(JsonNode object, Class<T> type, String... required) {
    for (String name : required) {
      if (!object.hasNonNull(name)) {
        throw new IllegalArgumentException("expected a member \"" + name + "\"");
      }
    }
    try {
      return MAPPER.treeToValue(object, type);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          e instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()
              ? "\"" + mapping.getPath().get(0).getFieldName() + "\" has the wrong type"
              : "expected a JSON object",
          e);
    }
  }
}
