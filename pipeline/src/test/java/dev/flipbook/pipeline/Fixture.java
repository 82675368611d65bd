package dev.flipbook.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** What the tests of the manager share: passes that append their name, a log and warnings. */
abstract class Fixture {
  final List<String> log = Collections.synchronizedList(new ArrayList<>());
  final List<String> warnings = new ArrayList<>();
  final Recorder x = new Recorder("x", log);
  final Recorder y = new Recorder("y", log);

  static Pass<String> append(String name) {
    return append(PassInfo.of(name));
  }

  static Pass<String> append(PassInfo info) {
    return Pass.of(info, ir -> ir + info.name());
  }

  static Pass<String> throwing(String name, RuntimeException failure) {
    return Pass.of(
        name,
        ir -> {
          throw failure;
        });
  }

  PassContext.Builder context(PassInstrument... instruments) {
    return PassContext.builder().warnings(warnings::add).instruments(instruments);
  }

  static String run(PassContext.Builder builder, Pass<String> pass) {
    try (PassContext context = builder.enter()) {
      return pass.apply("");
    }
  }

  List<String> events(String... hooks) {
    return log.stream()
        .filter(line -> Stream.of(hooks).anyMatch(hook -> line.startsWith("x." + hook)))
        .map(line -> line.substring(2))
        .toList();
  }
}
