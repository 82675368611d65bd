package dev.flipbook.benchmarks;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.text.JfrEvents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jdk.jfr.Configuration;
import org.openjdk.jmh.profile.JavaFlightRecorderProfiler;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.profile.ProfilerFactory;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.ProfilerConfig;

/** JMH's profilers, as its {@code -prof} names them. */
final class Profilers {
  /** What the benchmark counts itself, which JMH lists with what its profilers find. */
  private static final Set<String> COUNTERS = Set.of("bytes", "runs", "probedNanos", "lostNanos");

  private final List<ProfilerConfig> configs;

  Profilers(List<String> names) {
    this.configs = names.stream().map(Profilers::parse).toList();
  }

  private static ProfilerConfig parse(String text) {
    String[] parts = text.split(":", 2);
    ProfilerConfig config = new ProfilerConfig(parts[0], parts.length > 1 ? parts[1] : "");
    try {
      ProfilerFactory.getProfilerOrException(config);
      return config;
    } catch (ProfilerException e) {
      throw new InputException(
          e.getCause() instanceof ClassNotFoundException
              ? "JMH has no profiler '" + parts[0] + "'; some are jfr, stack, gc, comp and perfnorm"
              : "JMH can't use the profiler '"
                  + text
                  + "': "
                  + String.valueOf(e.getMessage()).strip(),
          e);
    }
  }

  /**
   * Adds the profilers.
   *
   * @param jfrSettings a temporary file, in which JFR is told to record only the wanted events
   */
  void addTo(ChainedOptionsBuilder options, Path jfrSettings) throws IOException {
    for (ProfilerConfig config : configs) {
      String own = config.getOpts();
      boolean isJfr =
          Set.of("jfr", JavaFlightRecorderProfiler.class.getName()).contains(config.getKlass());
      if (isJfr && !own.matches("(.*;)?configName=.*")) {
        Files.writeString(jfrSettings, jfrSettings());
        own = (own.isEmpty() ? "" : own + ";") + "configName=" + jfrSettings;
      }
      options.addProfiler(config.getKlass(), own);
    }
  }

  /** Returns JMH's default settings, without the events that could tell a secret. */
  private static String jfrSettings() throws IOException {
    Map<String, String> settings;
    try {
      settings = JfrEvents.onlyWanted(Configuration.getConfiguration("profile").getSettings());
    } catch (ParseException e) {
      throw new FlipbookException("can't read the JDK's settings for JFR: " + e.getMessage(), e);
    }
    StringBuilder xml = new StringBuilder("<configuration version=\"2.0\">\n");
    settings.forEach(
        (key, value) -> {
          String[] parts = key.split("#", 2);
          xml.append(
              "<event name=\"%s\"><setting name=\"%s\">%s</setting></event>\n"
                  .formatted(parts[0], parts[1], value));
        });
    return xml + "</configuration>\n";
  }

  /** Returns what the profilers said, if there were any. */
  static Optional<String> report(RunResult run) {
    StringBuilder text = new StringBuilder();
    for (String label : run.getSecondaryResults().keySet()) {
      Result<?> result = run.getSecondaryResults().get(label);
      if (result != null && !COUNTERS.contains(label)) {
        text.append(describe(result));
      }
    }
    return text.isEmpty() ? Optional.empty() : Optional.of(text.toString());
  }

  private static String describe(Result<?> result) {
    return (Double.isNaN(result.getScore())
            ? result.extendedInfo().strip()
            : result.getLabel() + ": " + result)
        + "\n";
  }
}
