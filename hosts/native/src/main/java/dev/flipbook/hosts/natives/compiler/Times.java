package dev.flipbook.hosts.natives.compiler;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import dev.flipbook.hosts.natives.reach.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a compiler said about the time of one compile, in nanoseconds.
 *
 * @param functions empty if it does not time them
 * @param events empty if it gives only sums
 */
public record Times(Map<String, Long> passes, Map<String, Long> functions, List<Event> events) {
  private static final Pattern PASS = Pattern.compile("[\\w:]*Pass(<.*)?");
  private static final Pattern RUNS_OTHERS =
      Pattern.compile(
          ".*(PassManager|Adaptor|WrapperPass|RepeatedPass|RequireAnalysis|RunLoopPass).*");

  private static final Set<String> ON_A_FUNCTION =
      Set.of("OptFunction", "PassManager<Function>", "PassManager<llvm::Function>");

  private static final String TOTAL = "Total ";
  private static final String MACHINE_PASS = "RunPass";
  private static final String SHORT_MACHINE_PASSES = "(short steps of code generation)";

  /**
   * Something that took time.
   *
   * @param start since the start of the compile
   * @param unit what it ran on, or the empty string
   */
  public record Event(String name, String unit, long thread, long start, long nanos) {}

  /** Reads a report with a line for each pass, by the groups {@code pass} and {@code seconds}. */
  static Times ofReport(String report, Pattern line) {
    Map<String, Long> passes = new HashMap<>();
    for (Matcher row = line.matcher(report); row.find(); ) {
      long nanos = Math.round(Double.parseDouble(row.group("seconds").replace(',', '.')) * 1e9);
      passes.merge(row.group("pass").strip(), nanos, Long::sum);
    }
    return new Times(passes, Map.of(), List.of());
  }

  /**
   * Reads LLVM's time trace. That leaves out short events, but has the whole sum for each name. All
   * passes of code generation share one name, so their short steps can't be told apart.
   */
  static Times ofTrace(Path file) {
    Times times = new Times(new HashMap<>(), new HashMap<>(), new ArrayList<>());
    try {
      for (Object event :
          JsonParser.object().withLazyNumbers().from(Programs.text(file)).getArray("traceEvents")) {
        times.add((JsonObject) event);
      }
    } catch (JsonParserException compileFailed) {
      return times;
    }
    times.passes.values().removeIf(nanos -> nanos <= 0);
    return times;
  }

  private void add(JsonObject event) {
    if (!"X".equals(event.getString("ph"))) {
      return;
    }
    String name = event.getString("name", "");
    long nanos = event.getLong("dur") * 1000;
    if (name.startsWith(TOTAL)) {
      addTotal(name.substring(TOTAL.length()), nanos);
      return;
    }
    JsonObject arguments = event.getObject("args");
    String unit = arguments == null ? "" : arguments.getString("detail", "");
    if (name.equals(MACHINE_PASS)) {
      passes.merge(unit, nanos, Long::sum);
      passes.merge(SHORT_MACHINE_PASSES, -nanos, Long::sum);
      name = unit;
      unit = "";
    } else if (ON_A_FUNCTION.contains(name)) {
      functions.merge(unit, nanos, Long::sum);
    }
    events.add(new Event(name, unit, event.getLong("tid"), event.getLong("ts") * 1000, nanos));
  }

  private void addTotal(String name, long nanos) {
    if (name.equals(MACHINE_PASS)) {
      passes.merge(SHORT_MACHINE_PASSES, nanos, Long::sum);
    } else if (name.equals("Frontend")) {
      passes.put("(front end)", nanos);
    } else if (PASS.matcher(name).matches() && !RUNS_OTHERS.matcher(name).matches()) {
      passes.put(name, nanos);
    }
  }
}
