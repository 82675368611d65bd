package dev.flipbook.benchmarks;

import java.io.Serializable;

/**
 * Makes something, here and again in each JVM that JMH forks. Write it as a lambda or a method
 * reference that captures only serializable values, such as strings.
 *
 * @param <T> what it makes
 */
@FunctionalInterface
public interface Recipe<T> extends Serializable {
  /** Makes a new one. Every call must make the same. */
  T make();
}
