package dev.flipbook.hosts.agent.survey;

import dev.flipbook.hosts.agent.profile.ClassNames;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds what passes call themselves, which matters most where they share one class. */
final class PassNames {
  private static final List<String> PROPERTIES =
      List.of("name", "passName", "phaseName", "ruleName", "stageName", "stepName", "title");

  private static final ClassValue<Optional<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
          try {
            // A method or a class of the program has a name too, and is no pass.
            return find(type).filter(field -> Vocabulary.likenessToAnIr(type) <= 0);
          } catch (LinkageError aTypeIsMissing) {
            return Optional.empty();
          }
        }
      };

  private PassNames() {}

  /**
   * Returns the property that tells the most passes apart. It calls getters, so it is for the end.
   */
  static Optional<String> bestProperty(List<Object> passes) {
    long byClass =
        passes.stream().map(pass -> ClassNames.ofPass(pass.getClass())).distinct().count();
    return PROPERTIES.stream()
        .max(Comparator.comparingInt(property -> all(passes, property).size()))
        .filter(property -> all(passes, property).size() > byClass);
  }

  /** Returns the names that a profile with this property gives, or with none for the empty text. */
  static List<String> all(List<Object> passes, String property) {
    return passes.stream()
        .map(
            pass ->
                (property.isEmpty() ? Optional.empty() : Printers.attempt(pass, property))
                    .filter(String.class::isInstance)
                    .map(Object::toString)
                    .filter(name -> !name.isEmpty())
                    .orElseGet(() -> ClassNames.ofPass(pass.getClass())))
        .distinct()
        .toList();
  }

  /** Returns the name in a field, or the empty text. It runs none of the program's code. */
  static String of(Object pass) {
    Field field = FIELDS.get(pass.getClass()).orElse(null);
    try {
      return field != null && field.get(pass) instanceof String name ? name : "";
    } catch (IllegalAccessException e) {
      throw new LinkageError("the field was made accessible", e);
    }
  }

  private static Optional<Field> find(Class<?> start) {
    for (Class<?> type = start; type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getType() == String.class
            && !Modifier.isStatic(field.getModifiers())
            && PROPERTIES.contains(field.getName())
            && field.trySetAccessible()) {
          return Optional.of(field);
        }
      }
    }
    return Optional.empty();
  }
}
