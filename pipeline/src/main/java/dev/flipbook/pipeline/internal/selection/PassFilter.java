package dev.flipbook.pipeline.internal.selection;

import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.PassInfo;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.pipeline.internal.Spelling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The pass names that one context disables or requires, or that its instruments were given. It says
 * whether they turn a pass on or off, and at the end which of them matched nothing.
 *
 * <p>It counts occurrences by itself, so {@code dce#2} counts from the start of its context.
 */
public final class PassFilter {
  private final List<String> disabled;
  private final List<String> required;
  private final Set<String> mentioned;
  private final Map<String, Reached> reached;
  private final Set<String> excused = ConcurrentHashMap.newKeySet();
  private final Occurrences occurrences = new Occurrences();

  /** A pass that has been reached, and the selectors that name it. */
  private static final class Reached {
    private volatile Rule[] rules = {};
    private volatile boolean asStep;
  }

  /** A selector, what it does to the steps that it matches, and how near it came to one. */
  private static final class Rule {
    private final String text;
    private final Selector selector;
    private final @Nullable Decision effect;
    private final AtomicLong highestOccurrence = new AtomicLong();
    private volatile boolean matched;

    Rule(String text, Selector selector, @Nullable Decision effect) {
      this.text = text;
      this.selector = selector;
      this.effect = effect;
    }
  }

  public PassFilter(List<String> disabled, List<String> required) {
    this.disabled = List.copyOf(disabled);
    this.required = List.copyOf(required);
    this.mentioned = new CopyOnWriteArraySet<>(disabled);
    this.reached = new ConcurrentHashMap<>();
    mentioned.addAll(required);
  }

  public static PassFilter none() {
    return new PassFilter(List.of(), List.of());
  }

  /** Makes a filter for a named run: it counts occurrences anew, and shares what has matched. */
  public PassFilter(PassFilter ofProcess) {
    this.disabled = ofProcess.disabled;
    this.required = ofProcess.required;
    this.mentioned = ofProcess.mentioned;
    this.reached = ofProcess.reached;
  }

  /** Adds names that an instrument was given, so that a misspelt one is reported. */
  public void mention(Collection<String> selectors) {
    if (mentioned.containsAll(selectors)) {
      return;
    }
    List<String> added = selectors.stream().filter(mentioned::add).toList();
    reached.forEach((pass, known) -> addRules(known, pass, added));
  }

  public boolean isEmpty() {
    return mentioned.isEmpty();
  }

  /** Notes that a pass has been reached, and returns {@code DISABLED}, {@code REQUIRED} or null. */
  public @Nullable Decision decide(String pass, UnitPath unit, Reach reach) {
    boolean asStep = reach != Reach.NO_STEP;
    Reached known = reached.get(pass);
    if (known == null) {
      known = reached.computeIfAbsent(pass, name -> addRules(new Reached(), name, mentioned));
    }
    if (asStep && !known.asStep) {
      known.asStep = true;
    }
    long occurrence = 0;
    Decision decision = null;
    for (Rule rule : known.rules) {
      boolean isForUnits = rule.effect != null && !rule.selector.unit().isEmpty();
      if (!rule.selector.matchesUnit(unit) || (reach == Reach.UNIT_OF_STEP && !isForUnits)) {
        continue;
      }
      // Counting takes memory for every unit, so it is done only for a selector that needs it.
      if (asStep && rule.selector.occurrence() > 0) {
        occurrence = occurrence > 0 ? occurrence : occurrences.next(pass, unit);
        rule.highestOccurrence.accumulateAndGet(occurrence, Math::max);
      }
      if (rule.selector.matches(occurrence, unit) && (asStep || rule.effect != null)) {
        if (!rule.matched) {
          rule.matched = true;
        }
        decision = Decision.stronger(decision, rule.effect);
      }
    }
    return decision;
  }

  private Reached addRules(Reached known, String pass, Collection<String> texts) {
    List<Rule> rules = new ArrayList<>(List.of(known.rules));
    for (String text : texts) {
      Selector selector = Selector.parse(text, pass);
      if (selector != null) {
        Decision effect =
            disabled.contains(text)
                ? Decision.DISABLED
                : required.contains(text) ? Decision.REQUIRED : null;
        rules.add(new Rule(text, selector, effect));
      }
    }
    known.rules = rules.toArray(new Rule[0]);
    return known;
  }

  /** Throws if a name matches no pass of the pipeline, or disables one that must run. */
  public void check(Consumer<BiConsumer<PassInfo, Boolean>> pipeline) {
    Set<String> names = new LinkedHashSet<>();
    pipeline.accept(
        (info, indispensable) -> {
          names.add(info.name());
          if (indispensable && disabled.contains(info.name())) {
            throw cannotDisable(info);
          }
        });
    for (String text : mentioned) {
      if (names.stream().allMatch(name -> Selector.parse(text, name) == null)) {
        // The error says it all; a warning at exit would repeat it.
        excused.addAll(mentioned);
        String pass = Selector.passIn(text);
        throw new InputException(
            "no pass in the pipeline is named '" + pass + "'" + Spelling.hint(pass, names));
      }
    }
    excused.addAll(names);
  }

  public static InputException cannotDisable(PassInfo info) {
    return new InputException(
        "can't disable "
            + info.name()
            + ": "
            + (info.isMandatory() ? "it is mandatory" : "a mandatory pass needs it"));
  }

  /** Returns a warning for each name that matched no step. */
  public List<String> unmatched() {
    return mentioned.stream()
        .filter(text -> !excused.contains(text))
        .flatMap(text -> whyUnmatched(text).stream())
        .toList();
  }

  private Optional<String> whyUnmatched(String text) {
    String pass = Selector.passIn(text);
    Set<String> passes = new TreeSet<>(reached.keySet());
    String warning = "no pass named '" + pass + "' was reached" + Spelling.hint(pass, passes);
    for (Reached known : reached.values()) {
      for (Rule rule : known.rules) {
        if (rule.text.equals(text)) {
          if (rule.matched) {
            return Optional.empty();
          }
          warning = "'" + text + "' matched nothing: " + nearestMiss(known, rule);
        }
      }
    }
    return Optional.of(warning);
  }

  private static String nearestMiss(Reached known, Rule rule) {
    String pass = rule.selector.pass();
    if (!known.asStep) {
      return pass + " was applied only inside Scope.map, where a pass is not a step";
    }
    return rule.highestOccurrence.get() > 0
        ? "the last one was " + pass + "#" + rule.highestOccurrence
        : pass + " was never reached for a unit named '" + rule.selector.unit() + "'";
  }
}
