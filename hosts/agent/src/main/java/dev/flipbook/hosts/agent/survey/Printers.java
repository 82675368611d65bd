package dev.flipbook.hosts.agent.survey;

import dev.flipbook.hosts.agent.hook.Members;
import dev.flipbook.pipeline.PassContext;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks for a way to print an IR. It tries them on a real one, once the program has ended. */
final class Printers {
  private static final Pattern PRINTS =
      Pattern.compile(
          "toString\\w*|(to)?([tT]ree|[sS]ource|[cC]ode|[pP]retty|[tT]ext)\\w*|dump\\w*|show|print\\w*|render\\w*|explain");

  private static final int LONGEST_LABEL = 80;

  private static final int LONGEST_TEXT = 500_000;

  private Printers() {}

  /** Returns an expression for a text of several lines, from the IR or from its tree. */
  static Optional<String> of(Object ir) {
    try {
      return methodOf(ir).map(method -> "ir." + method + "()").or(() -> throughAField(ir));
    } catch (LinkageError aTypeIsMissing) {
      return Optional.empty();
    }
  }

  /** Returns whether the text that an IR has with no profile shows its content. */
  static boolean printsByItself(Object ir) {
    try (PassContext context = PassContext.builder().ignoreOutsideFlags().build()) {
      String text = context.adapterFor(ir).print(ir);
      if (text.length() > LONGEST_TEXT) {
        return false; // It leads to the whole compiler.
      }
      return ir instanceof CharSequence
          || ir instanceof Record
          || text.length() > LONGEST_LABEL
          || text.strip().contains("\n");
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError doesNotWork) {
      return false;
    }
  }

  private static Optional<String> throughAField(Object ir) {
    for (Class<?> type : Members.supertypes(ir.getClass())) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && Vocabulary.namesAnIr(field.getName())) {
          Optional<String> method = attempt(ir, field.getName()).flatMap(Printers::methodOf);
          if (method.isPresent()) {
            return Optional.of("ir." + field.getName() + "." + method.get() + "()");
          }
        }
      }
    }
    return Optional.empty();
  }

  /** The plain {@code toString} goes first, and then the shorter names. */
  private static Optional<String> methodOf(Object ir) {
    return Members.supertypes(ir.getClass()).stream()
        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
        .filter(method -> method.getParameterCount() == 0 && method.getReturnType() == String.class)
        .map(Method::getName)
        .filter(PRINTS.asMatchPredicate())
        .distinct()
        .sorted(
            Comparator.comparing((String name) -> !name.equals("toString"))
                .thenComparing(String::length)
                .thenComparing(Comparator.naturalOrder()))
        .filter(
            name ->
                attempt(ir, name)
                    .filter(text -> text.toString().strip().contains("\n"))
                    .isPresent())
        .findFirst();
  }

  static Optional<Object> attempt(Object target, String property) {
    try {
      return Optional.ofNullable(new Members.Property(property).of(target));
    } catch (Exception | AssertionError | LinkageError | StackOverflowError doesNotWork) {
      return Optional.empty();
    }
  }
}
