package dev.flipbook.hosts.agent.profile;

import dev.flipbook.hosts.agent.hook.Call;
import dev.flipbook.hosts.agent.hook.Mismatch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings of one hook in a profile. */
record Section(
    Map<String, String> words,
    Map<String, Expression> expressions,
    Map<String, List<Pattern>> patterns) {
  Section copy() {
    return new Section(new HashMap<>(words), new HashMap<>(expressions), new HashMap<>(patterns));
  }

  boolean has(String key) {
    return expressions.containsKey(key) || patterns.containsKey(key);
  }

  @Nullable Object value(String key, Expression.Values values, @Nullable Object otherwise) {
    Expression expression = expressions.get(key);
    return expression == null ? otherwise : expression.of(values);
  }

  String text(String key, Expression.Values values, String otherwise) {
    return Objects.toString(value(key, values, null), otherwise);
  }

  /** Returns whether a call is one of those that the section is about. */
  boolean appliesTo(Call call, Expression.Values values) {
    String count = words.get("arguments");
    return (count == null || Integer.parseInt(count) == call.argumentCount())
        && holds("when", values, true);
  }

  boolean holds(String key, Expression.Values values, boolean otherwise) {
    if (value(key, values, otherwise) instanceof Boolean answer) {
      return answer;
    }
    throw new Mismatch("'" + key + "' gives neither true nor false");
  }

  boolean matches(String key, String name) {
    return patterns.getOrDefault(key, List.of()).stream()
        .anyMatch(pattern -> pattern.matcher(name).matches());
  }

  boolean isImmutable() {
    return "true".equals(words.get("immutable"));
  }

  /** A null must not print as a text, or every step would seem to change nothing. */
  String print(Expression.Values values) {
    Object text = value("print", values, null);
    if (text == null) {
      throw new Mismatch("'print' gives null");
    }
    return text.toString();
  }
}
