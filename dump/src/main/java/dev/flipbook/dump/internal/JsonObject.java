package dev.flipbook.dump.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object of a stored file. Its absent members read as empty, or as -1. A member of the wrong
 * type gives an {@link IllegalArgumentException} that names it.
 */
public final class JsonObject {
  private static final JsonFactory JSON = new JsonFactory();

  private final Map<?, ?> map;

  private JsonObject(Map<?, ?> map) {
    this.map = map;
  }

  /** Reads a text that holds one object. */
  public static JsonObject parse(String text) throws JsonProcessingException {
    try (JsonParser parser = JSON.createParser(text)) {
      return of(parser.nextToken() == null ? null : value(parser));
    } catch (JsonProcessingException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes an element of a {@link #list}. */
  public static JsonObject of(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return new JsonObject(map);
    }
    throw new IllegalArgumentException("expected a JSON object");
  }

  public boolean has(String name) {
    return map.get(name) != null;
  }

  /** Returns this, if it has all of these members. */
  public JsonObject requiring(String... names) {
    for (String name : names) {
      if (!has(name)) {
        throw new IllegalArgumentException("expected a member \"" + name + "\"");
      }
    }
    return this;
  }

  public List<String> names() {
    return map.keySet().stream().map(String::valueOf).toList();
  }

  public <T> @Nullable T get(String name, Class<T> type) {
    Object value = map.get(name);
    if (value != null && !type.isInstance(value)) {
      throw new IllegalArgumentException("\"" + name + "\" has the wrong type");
    }
    return type.cast(value);
  }

  public String text(String name) {
    return Objects.requireNonNullElse(get(name, String.class), "");
  }

  public long number(String name) {
    return Objects.requireNonNullElse(get(name, Long.class), -1L);
  }

  /** Returns the members, which must all be strings, sorted by name. */
  public Map<String, String> texts() {
    Map<String, String> texts = new TreeMap<>();
    names().forEach(name -> texts.put(name, text(name)));
    return texts.isEmpty() ? Map.of() : Collections.unmodifiableMap(texts);
  }

  public List<?> list(String name) {
    List<?> list = get(name, List.class);
    return list == null ? List.of() : list;
  }

  public JsonObject object(String name) {
    return has(name) ? of(map.get(name)) : new JsonObject(Map.of());
  }

  private static @Nullable Object value(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> members = new HashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          members.put(name, value(parser));
        }
        return members;
      }
      case START_ARRAY -> {
        List<@Nullable Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(value(parser));
        }
        return elements;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        return parser.getLongValue();
      }
      case VALUE_TRUE, VALUE_FALSE -> {
        return parser.getBooleanValue();
      }
      default -> {
        return parser.getValueAsString();
      }
    }
  }
}
