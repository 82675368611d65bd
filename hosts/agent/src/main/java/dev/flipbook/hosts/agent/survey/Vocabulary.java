package dev.flipbook.hosts.agent.survey;

import dev.flipbook.hosts.agent.hook.Members;
import java.util.Locale;
import java.util.regex.Pattern;

/** The words that compilers in general use for a program, and for what goes along with one. */
final class Vocabulary {
  private static final Pattern IR =
      Pattern.compile(
          ".*(node|tree|ast|plan|unit|module|program|graph|cfg|func|function|method|body|block"
              + "|expr|expression|statement|element|declaration|class|script|term)(impl)?");

  private static final Pattern CONTEXT =
      Pattern.compile(
          ".*(context|ctx|config|configuration|state|session|options|settings|env|environment|scope"
              + "|visitor|writer|reader|builder|listener|collector|reporter|logger|stream|lambda.*)(impl)?");

  private Vocabulary() {}

  /** Returns 1 if a class or a supertype is named like an IR, -1 if like a context, and else 0. */
  static int likenessToAnIr(Class<?> type) {
    for (Class<?> each : Members.supertypes(type)) {
      String name = each.getName().toLowerCase(Locale.ROOT);
      if (CONTEXT.matcher(name).matches()) {
        return -1;
      } else if (!name.startsWith("java.") && IR.matcher(name).matches()) {
        return 1;
      }
    }
    return 0;
  }

  static boolean namesAnIr(String field) {
    return IR.matcher(field.toLowerCase(Locale.ROOT)).matches();
  }
}
