package dev.flipbook.hosts.agent.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.flipbook.hosts.agent.hook.Hook;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.text.BuiltInHost;
import dev.flipbook.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which calls are a compiler's passes, in lines of {@code key = value}. Each {@code hook}
 * starts a section, and the keys before the first hold for all.
 */
public final class Profile {
  private static final List<String> EXPRESSIONS =
      List.of(
          "name",
          "unit",
          "input",
          "output",
          "print",
          "skipped",
          "part",
          "when",
          "skippable",
          "run",
          "group");
  private static final List<String> PATTERNS =
      List.of("skip", "keep", "renamable", "decoration", "control-flow");
  private static final List<String> WORDS =
      List.of("hook", "in", "type", "extension", "jar", "immutable", "exact", "arguments");

  /** These describe the printed IR, for which a profile has one adapter, wherever they stand. */
  private static final List<String> OF_THE_TEXT =
      List.of("extension", "renamable", "decoration", "control-flow");

  private static final String METHOD = "[^\\s#/\\\\]+#[^\\s#./\\\\]+";

  private final String host;
  private final Section common = new Section(new HashMap<>(), new HashMap<>(), new HashMap<>());
  private final List<Section> sections = new ArrayList<>();
  private final Classes classes = new Classes();
  private final Texts texts = new Texts();
  private @Nullable ProfileAdapter wrappers;

  private final ClassValue<ProfileAdapter> adapterOfClass =
      new ClassValue<>() {
        @Override
        protected ProfileAdapter computeValue(Class<?> type) {
          return ProfileAdapter.ofClass(common, type);
        }
      };

  private Profile(String host, String text) {
    this.host = host;
    Section section = common;
    String[] lines = text.split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      String line = lines[i].strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      int equals = line.indexOf('=');
      String key = line.substring(0, Math.max(equals, 0)).strip();
      String value = line.substring(equals + 1).strip();
      if (key.equals("hook")) {
        section = common.copy();
        sections.add(section);
      }
      try {
        set(OF_THE_TEXT.contains(key) ? common : section, key, value, host + ":" + (i + 1));
      } catch (IllegalArgumentException e) {
        String problem = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        boolean inValue =
            WORDS.contains(key) || EXPRESSIONS.contains(key) || PATTERNS.contains(key);
        throw InputException.at(
            host,
            text,
            i + 1,
            (inValue ? lines[i].lastIndexOf(value) : lines[i].indexOf(line)) + 1,
            problem);
      }
    }
    if (sections.isEmpty()) {
      throw new InputException(host + ": there is no line such as hook = com.acme.Phase#run");
    }
  }

  /** Reads a profile's file, or makes the profile of {@code TYPE#METHOD}. */
  public static Profile of(String what) {
    Path file = Path.of(what);
    if (Files.exists(file) || what.endsWith(".profile") || what.contains("/")) {
      return new Profile(what, TextFiles.read(file));
    }
    if (!what.matches(METHOD)) {
      throw new InputException(
          "can't attach to '"
              + what
              + "': it is not a profile's file, TYPE#METHOD, or a known compiler"
              + InputException.hint(what, BuiltInHost.labels()));
    }
    return new Profile(what, "hook = " + what);
  }

  /** Reads a profile that comes with the agent. */
  public static Profile builtIn(String name) {
    try (InputStream in = requireNonNull(Profile.class.getResourceAsStream(name + ".profile"))) {
      return new Profile(name, new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void set(Section section, String key, String value, String place) {
    if (key.isEmpty() || value.isEmpty()) {
      throw new IllegalArgumentException("expected key = value");
    }
    if (key.equals("hook") && !value.matches(METHOD)) {
      throw new IllegalArgumentException("expected TYPE#METHOD, such as com.acme.Phase#run");
    }
    if ((key.equals("immutable") || key.equals("exact")) && !value.matches("true|false")) {
      throw new IllegalArgumentException("expected true or false");
    }
    if (key.equals("arguments") && !value.matches("0|[1-9]\\d{0,2}")) {
      throw new IllegalArgumentException("expected a whole number");
    }
    if (key.equals("control-flow") && !value.matches(".*\\(\\?<(label|jump|then|else|ends)>.*")) {
      throw new IllegalArgumentException(
          "expected a group called label, jump, then, else or ends, as in ^(?<label>\\w+):");
    }
    if (key.equals("print")) {
      section.words().put(key, value);
    }
    if (key.equals("print") && value.equals("none")) {
      section.expressions().remove(key);
    } else if (key.equals("jar")) {
      classes.addJar(Path.of(host).toAbsolutePath().resolveSibling(value));
    } else if (WORDS.contains(key)) {
      section.words().put(key, value);
    } else if (EXPRESSIONS.contains(key)) {
      Expression expression = new Expression(value, place, classes);
      if (!BuiltInHost.labels().contains(host)) {
        expression.check();
      }
      section.expressions().put(key, expression);
    } else if (PATTERNS.contains(key)) {
      List<Pattern> all = new ArrayList<>(section.patterns().getOrDefault(key, List.of()));
      all.add(Pattern.compile(value));
      section.patterns().put(key, all);
    } else {
      List<String> known = Stream.of(WORDS, EXPRESSIONS, PATTERNS).flatMap(List::stream).toList();
      throw new IllegalArgumentException(
          "unknown key '" + key + "'" + InputException.hint(key, known));
    }
  }

  public List<Hook> hooks() {
    List<Hook> hooks = new ArrayList<>();
    for (Section section : sections) {
      String[] names = requireNonNull(section.words().get("hook")).split("#", 2);
      Hook.Handler handler =
          section.has("run") || section.has("group")
              ? new ProfiledSpan(section)
              : new ProfiledPass(section, names[1].contains("*"), this);
      Hook hook =
          new Hook(host, names[0], names[1], handler).in(section.words().getOrDefault("in", ""));
      hooks.add("true".equals(section.words().get("exact")) ? hook.exactly() : hook);
    }
    return hooks;
  }

  Texts texts() {
    return texts;
  }

  Classes classes() {
    return classes;
  }

  /**
   * Returns whether a section's IRs are of one immutable class, which prints with no other help.
   */
  boolean printsByClass(Section section) {
    Expression print = common.expressions().get("print");
    return print != null
        && print.needsOnlyTheIr()
        && print == section.expressions().get("print")
        && common.isImmutable()
        && common.words().containsKey("type")
        && Objects.equals(common.words().get("type"), section.words().get("type"));
  }

  /** Returns the adapter of the profile's {@code type}, given any class of the compiler. */
  public IrAdapter<?> adapterBeside(Class<?> known) {
    return adapterOfClass.get(classes.find(known, requireNonNull(common.words().get("type"))));
  }

  /** It is made at the first step, since most JVMs of a build have none. */
  synchronized ProfileAdapter wrappers() {
    if (wrappers == null) {
      wrappers = ProfileAdapter.ofWrappers(common);
    }
    return wrappers;
  }
}
