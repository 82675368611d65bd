package dev.flipbook.viewer;

import dev.flipbook.dump.read.internal.model.RecordedStep;
import dev.flipbook.dump.read.internal.query.KnownIr;
import dev.flipbook.dump.read.internal.query.RunView;
import dev.flipbook.listing.Listing;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import dev.flipbook.text.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the library knows of the whole IR after each step, as {@code known.js} reads it. */
final class KnownTexts {
  /**
   * For the input and then each position, three numbers, each as a step from the last of its kind:
   * the text, the list of units that are out of date in it, and the chain.
   */
  private final Packed index = new Packed();

  /** A list holds for each unit its path, and the position of the step whose work it may lack. */
  private final Versions.Series outdated = new Versions.Series();

  private final Packed names = new Packed();
  private final Map<UnitPath, Integer> nameIds = new HashMap<>();
  private final Texts texts;
  private final Identities identities;
  private final @Nullable Predicate<UnitPath> scope;
  private final int[] written = new int[3];
  private int text;

  /** Steps share a chain for as long as each is given what the one before it left. */
  private int chain;

  private @Nullable Listing lastOutput;

  private KnownTexts(Texts texts, Identities identities, @Nullable Predicate<UnitPath> scope) {
    this.texts = texts;
    this.identities = identities;
    this.scope = scope;
  }

  static Map<String, byte[]> of(RunView run, Texts texts, Identities identities) {
    KnownTexts all = new KnownTexts(texts, identities, run.filter());
    KnownIr.ofEachStep(run.history(), run.filter(), all::add);
    return Map.of(
        "known", all.index.finish(),
        "outdated", all.outdated.finish(),
        "outdatedUnits", all.names.finish());
  }

  private void add(@Nullable RecordedStep step, KnownIr known, boolean textChanged) {
    if (textChanged) {
      List<Section> sections = known.sections();
      int count = texts.pieceUnits.size();
      text = texts.pieced(sections);
      if (texts.pieceUnits.size() > count) {
        identities.addPieced(sections);
      }
    }
    if (step != null && (step.after() != null || !step.leftIrAlone())) {
      chain += lastOutput != null && lastOutput.equals(step.before()) ? 0 : 1;
      lastOutput = step.after();
    }
    int[] pairs =
        known.outdated().entrySet().stream()
            .filter(unit -> scope == null || scope.test(unit.getKey()))
            .flatMapToInt(unit -> IntStream.of(nameId(unit.getKey()), unit.getValue().position()))
            .toArray();
    int[] numbers = {text, outdated.add(pairs), chain};
    for (int i = 0; i < numbers.length; i++) {
      index.signed(numbers[i] - written[i]);
      written[i] = numbers[i];
    }
  }

  private int nameId(UnitPath unit) {
    return nameIds.computeIfAbsent(
        unit,
        unused -> {
          names.line(Json.write(Section.keyOf(unit)));
          return nameIds.size();
        });
  }
}
