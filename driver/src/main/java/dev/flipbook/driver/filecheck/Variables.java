package dev.flipbook.driver.filecheck;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/** The values that patterns have captured. Asking for one that is missing is an error. */
record Variables(Map<String, String> texts, Map<String, BigInteger> numbers) {
  Variables() {
    this(new HashMap<>(), new HashMap<>());
  }

  String text(String name) {
    return valueIn(texts, name);
  }

  BigInteger number(String name) {
    return valueIn(numbers, name);
  }

  void putAll(Variables newer) {
    texts.putAll(newer.texts);
    numbers.putAll(newer.numbers);
  }

  private static <T> T valueIn(Map<String, T> values, String name) {
    T value = values.get(name);
    if (value == null) {
      throw new IllegalArgumentException("the variable " + name + " has no value");
    }
    return value;
  }
}
