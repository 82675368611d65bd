package dev.flipbook.pipeline;

import dev.flipbook.pipeline.internal.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The pass names that one context disables, requires or otherwise mentions.
 *
 * <p>It counts occurrences by itself, from the start of its context. Otherwise a program's own
 * {@code dce#2} would mean another step when outside options make all contexts share one run.
 */
final class Selection {
  private final String[] disabled;
  private final String[] required;
  private final Set<String> mentioned = Collections.synchronizedSet(new LinkedHashSet<>());
  private final Set<String> declared = ConcurrentHashMap.newKeySet();
  private final Occurrences occurrences = new Occurrences();

  Selection(Collection<String> disabled, Collection<String> required) {
    this.disabled = disabled.toArray(new String[0]);
    this.required = required.toArray(new String[0]);
    mentioned.addAll(disabled);
    mentioned.addAll(required);
  }

  static boolean matches(String selector, String pass, long occurrence) {
    if (!selector.startsWith(pass)) {
      return false;
    }
    return selector.length() == pass.length()
        || (selector.lastIndexOf('#') == pass.length()
            && occurrence > 0
            && occurrenceOf(selector) == occurrence);
  }

  /** Returns the 2 of {@code dce#2}, or 0 if the selector ends in no such number. */
  private static long occurrenceOf(String selector) {
    int hash = selector.lastIndexOf('#');
    if (hash < 0 || selector.length() - hash > 18) {
      return 0;
    }
    long occurrence = 0;
    for (int i = hash + 1; i < selector.length(); i++) {
      char digit = selector.charAt(i);
      if (digit < '0' || digit > '9') {
        return 0;
      }
      occurrence = occurrence * 10 + (digit - '0');
    }
    return occurrence;
  }

  private static String passOf(String selector) {
    return occurrenceOf(selector) == 0
        ? selector
        : selector.substring(0, selector.lastIndexOf('#'));
  }

  void mention(Collection<String> selectors) {
    mentioned.addAll(selectors);
  }

  void copyWholeNames(PassContext.Builder builder) {
    Arrays.stream(disabled).filter(name -> occurrenceOf(name) == 0).forEach(builder::disable);
    Arrays.stream(required).filter(name -> occurrenceOf(name) == 0).forEach(builder::require);
  }

  boolean isEmpty() {
    return mentioned.isEmpty();
  }

  /** Counts one more occurrence, and returns what this selection says of it, if anything. */
  @Nullable Demand reach(String pass, String unit) {
    long occurrence = occurrences.next(pass, unit);
    if (anyMatches(disabled, pass, occurrence)) {
      return Demand.DISABLED;
    }
    return anyMatches(required, pass, occurrence) ? Demand.REQUIRED : null;
  }

  private static boolean anyMatches(String[] selectors, String pass, long occurrence) {
    for (String selector : selectors) {
      if (matches(selector, pass, occurrence)) {
        return true;
      }
    }
    return false;
  }

  /** Throws if a name matches no pass of the pipeline, or disables one that must run. */
  void check(Lowering<?, ?> pipeline) {
    Set<String> names = new LinkedHashSet<>();
    pipeline.visit(
        (info, indispensable) -> {
          names.add(info.name());
          if (indispensable && anyMatches(disabled, info.name(), 0)) {
            throw cannotDisable(info);
          }
        });
    for (String selector : List.copyOf(mentioned)) {
      if (!names.contains(selector) && !names.contains(passOf(selector))) {
        // The error says it all; a warning at exit would repeat it.
        declared.addAll(mentioned);
        throw new InputException(
            "no pass in the pipeline is named '"
                + passOf(selector)
                + "'"
                + Spelling.hint(passOf(selector), names));
      }
    }
    declared.addAll(names);
  }

  static InputException cannotDisable(PassInfo info) {
    return new InputException(
        "can't disable "
            + info.name()
            + ": "
            + (info.isMandatory() ? "it is mandatory" : "a mandatory pass needs it"));
  }

  /** Returns a warning for each name that matched no step. */
  List<String> unmatched() {
    List<String> warnings = new ArrayList<>();
    if (isEmpty()) {
      return warnings;
    }
    Map<String, Long> reached = occurrences.highest();
    for (String selector : List.copyOf(mentioned)) {
      if (reached.containsKey(selector) || declared.contains(selector)) {
        continue;
      }
      String pass = passOf(selector);
      long times = reached.getOrDefault(pass, 0L);
      if (times == 0) {
        warnings.add(
            "no pass named '" + pass + "' was reached" + Spelling.hint(pass, reached.keySet()));
      } else if (times < occurrenceOf(selector)) {
        warnings.add("'" + selector + "' matched nothing: the last one was " + pass + "#" + times);
      }
    }
    return warnings;
  }
}
