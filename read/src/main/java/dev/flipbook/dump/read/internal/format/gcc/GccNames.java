package dev.flipbook.dump.read.internal.format.gcc;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.flipbook.dump.read.internal.format.gcc.GccSplitter.Body;
import dev.flipbook.dump.read.internal.format.gcc.GccSplitter.Heading;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Names the functions of one compile by their symbols. The early passes print none, and a pass that
 * makes a new function prints it under the old one's heading, so the later files have to tell.
 */
final class GccNames {
  /** The name in a signature, which in C++ may hold brackets and spaces. */
  private static final Pattern NAME = Pattern.compile("((?:[^ *&(<]|<[^ ]*>|\\([^ ]*\\))++) \\(");

  private final Map<String, String> symbolByNumber = new HashMap<>();
  private final SetMultimap<String, Heading> bySignature = LinkedHashMultimap.create();

  /** Takes a body of any of the files, before any is named. */
  void learn(Body body) {
    Heading heading = body.heading();
    if (heading != null && !heading.symbol().isEmpty() && !heading.number().isEmpty()) {
      symbolByNumber.putIfAbsent(heading.number(), heading.symbol());
    }
    if (heading != null && !body.signature().isEmpty() && isOwn(body, heading)) {
      bySignature.put(body.signature(), heading);
    }
  }

  String of(Heading heading) {
    return heading.symbol().isEmpty()
        ? symbolByNumber.getOrDefault(heading.number(), heading.name())
        : heading.symbol();
  }

  /**
   * Names a body. In a file with no headings each body is another function, and these have been
   * named.
   */
  String of(Body body, Set<String> taken) {
    Heading heading = body.heading();
    if (heading != null && isOwn(body, heading)) {
      return of(heading);
    }
    Matcher written = NAME.matcher(body.signature());
    String plain =
        written.find() && !taken.contains(written.group(1)) ? written.group(1) : body.signature();
    return Stream.concat(
            bySignature.get(body.signature()).stream().map(this::of),
            Stream.concat(
                Stream.of(plain), IntStream.iterate(2, n -> n + 1).mapToObj(n -> plain + "#" + n)))
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }

  private static boolean isOwn(Body body, Heading heading) {
    String signature = body.signature();
    int at = signature.indexOf(heading.name() + " (");
    return signature.isEmpty()
        || at == 0
        || (at > 0 && " *&".indexOf(signature.charAt(at - 1)) >= 0);
  }
}
