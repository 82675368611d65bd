package dev.flipbook.hosts.natives.compiler;

import dev.flipbook.hosts.natives.reach.Programs;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What compilers said when asked what they support. Each question is put once. */
final class Answers {
  private final Map<List<String>, Programs.Result> known = new ConcurrentHashMap<>();

  Programs.Result to(String program, String... arguments) {
    return known.computeIfAbsent(
        Words.plus(List.of(program), arguments),
        words -> {
          ProcessBuilder builder = new ProcessBuilder(words);
          builder.environment().put("CCACHE_DISABLE", "1");
          return Programs.run(builder, "", Duration.ofMinutes(1));
        });
  }
}
