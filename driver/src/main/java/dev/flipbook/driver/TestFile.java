package dev.flipbook.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.flipbook.driver.filecheck.CheckWriter;
import dev.flipbook.driver.filecheck.Directive;
import dev.flipbook.driver.filecheck.FileCheck;
import dev.flipbook.driver.filecheck.Mismatch;
import dev.flipbook.pipeline.InputException;
import dev.flipbook.pipeline.IrAdapter;
import dev.flipbook.pipeline.IrView;
import dev.flipbook.pipeline.PassContext;
import dev.flipbook.pipeline.PassInstrument;
import dev.flipbook.pipeline.Step;
import dev.flipbook.text.StandardStream;
import dev.flipbook.text.StrayBytes;
import dev.flipbook.text.TextFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** One file of {@code flipbook test}: its input, its RUN lines, and the checks of each. */
public final class TestFile {
  private static final Pattern RUN = Pattern.compile("(?<![\\w-])(RUN|COM):");
  private static final Pattern WORD = Pattern.compile("(?:[^\\s'\"]++|'[^']*+'|\"[^\"]*+\")++|\\S");
  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

  private final Path file;
  private final Charset charset;
  private final List<String> plugins;
  private final String text;
  private final List<RunLine> runs = new ArrayList<>();

  @Command(name = "RUN")
  static final class RunLine {
    @Option(names = "--check-prefix")
    private String prefix = "CHECK";

    @Mixin private Compile compile;
    @Mixin private WatchingFlags watching;

    /** What stands before "RUN:", such as the start of a comment. */
    private String leader = "";

    private boolean withErrors;
  }

  public TestFile(Path file, Charset charset, List<String> plugins) {
    this.file = file;
    this.charset = charset;
    this.plugins = plugins;
    this.text = TextFiles.readMarked(file, charset);
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher run = RUN.matcher(lines.get(i));
      if (run.find() && run.group(1).equals("RUN")) {
        runs.add(parse(lines.get(i), run, i + 1));
      }
    }
    if (runs.isEmpty()) {
      throw new InputException(file + ": has no line 'RUN: FLAGS'");
    }
  }

  /**
   * Returns the tests at a path. In a directory, every file of IR is a test. A source file is one
   * if it has a RUN line.
   */
  public static List<Path> in(Path path, Charset charset) {
    List<Language<?>> languages = Language.all();
    try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> file.equals(path) || isTest(file, charset, languages))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new InputException(path + ": " + TextFiles.reason(e), e);
    } catch (UncheckedIOException e) {
      throw new InputException(path + ": " + TextFiles.reason(requireNonNull(e.getCause())), e);
    }
  }

  private static boolean isTest(Path file, Charset charset, List<Language<?>> languages) {
    String name = file.toString();
    return languages.stream().anyMatch(language -> language.isIr(name))
        || (languages.stream().anyMatch(language -> language.reads(name))
            && TextFiles.read(file, charset).contains("RUN:"));
  }

  /** Says that a path holds no test, and what was looked for, in case a plugin is missing. */
  public static String noneIn(Path path) {
    return path + ": holds no test; " + Language.expected(Language.all());
  }

  private RunLine parse(String line, Matcher run, int number) {
    List<String> words = new ArrayList<>();
    WORD.matcher(line.substring(run.end()))
        .results()
        .forEach(word -> words.add(QUOTED.matcher(word.group()).replaceAll("$1$2")));
    RunLine parsed = new RunLine();
    parsed.leader = line.substring(0, run.start());
    parsed.withErrors = words.remove("2>&1");
    plugins.forEach(jar -> words.add("--plugin=" + jar));
    CommandLine flags = new CommandLine(parsed).setExpandAtFiles(false);
    WatchingFlags.addTo(flags.getCommandSpec());
    try {
      flags.parseArgs(words.toArray(new String[0]));
    } catch (CommandLine.ParameterException e) {
      throw InputException.at(
          file.toString(), text, number, run.start() + 1, String.valueOf(e.getMessage()));
    }
    return parsed;
  }

  /** Returns why the test fails, if it does. */
  public Optional<String> check() {
    return check(text);
  }

  private Optional<String> check(String checks) {
    for (RunLine run : runs) {
      FileCheck checker =
          new FileCheck(Directive.parse(checks, file.toString(), run.prefix, prefixes()));
      Optional<Mismatch> mismatch = checker.check(output(run));
      if (mismatch.isPresent()) {
        return Optional.of(mismatch.get().render() + blame(run, mismatch.get()));
      }
    }
    return Optional.empty();
  }

  /** Writes new checks, unless the test would not pass with them; and then returns why. */
  public Optional<String> update() {
    if (StrayBytes.in(text)) {
      throw InputException.at(
          file.toString(),
          text,
          StrayBytes.indexIn(text, 0, text.length()),
          "--update would lose this byte, which is not UTF-8");
    }
    requireChecksOnLinesOfTheirOwn();
    StringBuilder updated =
        new StringBuilder(
                text.lines()
                    .filter(line -> !Directive.isIn(line, prefixes()))
                    .collect(Collectors.joining("\n"))
                    .stripTrailing())
            .append('\n');
    Set<String> written = new HashSet<>();
    for (RunLine run : runs) {
      if (written.add(run.prefix)) {
        IrAdapter.Parsing<?> adapter = run.compile.resultOf(language(run)).adapter();
        String output = output(run);
        updated.append('\n');
        new CheckWriter(adapter.renamable(), adapter.decoration())
            .write(output, unitHeads(adapter, output))
            .forEach(
                check ->
                    updated
                        .append(check.isEmpty() ? "" : run.leader + run.prefix + check)
                        .append('\n'));
      }
    }
    Optional<String> failure = check(updated.toString());
    if (failure.isEmpty() && !text.contentEquals(updated)) {
      TextFiles.write(file, updated.toString().replace("\n", lineEnd()));
    }
    return failure.map(why -> "not updated, since it would still fail:\n" + why);
  }

  /** An update removes the lines of the old checks, so they may hold nothing else. */
  private void requireChecksOnLinesOfTheirOwn() {
    Set<String> prefixes = prefixes();
    Pattern alone =
        Pattern.compile(
            runs.stream()
                    .map(run -> Pattern.quote(run.leader.strip()))
                    .collect(Collectors.joining("|", "\\s*(?:", ")?[\\s/*#;!-]*"))
                + prefixes.stream()
                    .map(Pattern::quote)
                    .collect(Collectors.joining("|", "(?:", ")[-{:]")));
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      if (Directive.isIn(lines.get(i), prefixes) && !alone.matcher(lines.get(i)).lookingAt()) {
        throw InputException.at(
            file.toString(),
            text,
            i + 1,
            1,
            "--update would lose the text before this check; give the check a line of its own");
      }
    }
  }

  /** Returns the first line of each unit, or none if the output is not IR that can be split. */
  private static <T> Set<String> unitHeads(IrAdapter.Parsing<T> adapter, String output) {
    Set<String> heads = new HashSet<>();
    try {
      if (adapter instanceof IrAdapter.Splitting<T> splitter) {
        for (String unit :
            splitter.printUnits(adapter.parse(output, "the output"), name -> true).values()) {
          unit.strip().lines().findFirst().map(String::strip).ifPresent(heads::add);
        }
      }
      return heads;
    } catch (RuntimeException notIr) {
      return Set.of(); // A back end wrote it, or it holds standard error too.
    }
  }

  private String lineEnd() {
    try (Reader in = TextFiles.reader(Files.newInputStream(file), charset)) {
      int c = in.read();
      while (c >= 0 && c != '\r' && c != '\n') {
        c = in.read();
      }
      return c == '\r' ? "\r\n" : "\n";
    } catch (IOException e) {
      throw new InputException(file + ": " + TextFiles.reason(e), e);
    }
  }

  private Set<String> prefixes() {
    Set<String> prefixes = new HashSet<>(Set.of("CHECK"));
    runs.forEach(run -> prefixes.add(run.prefix));
    return prefixes;
  }

  private Language<?> language(RunLine run) {
    return run.compile.language(List.of(file.toString()), null);
  }

  private String output(RunLine run, PassInstrument... more) {
    StringBuilder result = new StringBuilder();
    Runnable work = () -> compile(run, language(run), result::append, more);
    if (!run.withErrors && more.length == 0) {
      work.run();
      return result.toString();
    }
    String errors = errorsOf(work);
    return (run.withErrors ? errors : "") + result;
  }

  /** There is one standard error, and JUnit may run several tests at once. */
  private static synchronized String errorsOf(Runnable work) {
    PrintStream err = System.err;
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    System.setErr(new StandardStream(errors, true, /* isTerminal= */ false));
    try {
      work.run();
    } finally {
      System.setErr(err);
    }
    return errors.toString(UTF_8);
  }

  private <T> void compile(
      RunLine run, Language<T> language, Consumer<String> output, PassInstrument... more) {
    Inputs inputs = new Inputs(charset, false, this::withoutDirectives);
    run.compile.run(
        language,
        () -> inputs.read(language, List.of(file.toString())),
        // FLIPBOOK stays outside, so that what it prints can't change a test's result.
        context -> context.instruments(more).flags(Watched.inThisJvm(run.watching)),
        output);
  }

  /** Leaves the lines in place, so that a parser's errors have the right numbers. */
  private String withoutDirectives(String source) {
    Set<String> prefixes = prefixes();
    List<String> lines = source.lines().toList();
    StringBuilder input = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher comment = RUN.matcher(line);
      int directive = Directive.indexIn(line, prefixes);
      int start = directive < 0 && comment.find() ? comment.start() : directive;
      input.append(start < 0 ? line : inputIn(line.substring(0, start), i + 1)).append('\n');
    }
    return input.toString();
  }

  /** Returns the IR in what precedes a directive. A comment starts as that of a RUN line does. */
  private String inputIn(String before, int line) {
    for (RunLine run : runs) {
      String leader = run.leader.strip();
      if (before.strip().equals(leader) && leader.matches("\\S*")) {
        return "";
      }
      if (leader.matches("[^\\w\\s]+") && before.contains(leader)) {
        return before.strip().startsWith(leader)
            ? ""
            : before.substring(0, before.lastIndexOf(leader));
      }
    }
    if (before.matches("[\\s/*#;!%<>-]*")) {
      return "";
    }
    throw InputException.at(
        file.toString(),
        text,
        line,
        before.length() + 1,
        "can't tell whether the text before this is IR; give the directive a line of its own");
  }

  /** Runs the pipeline again, to see which step last turned the check from right to wrong. */
  private String blame(RunLine run, Mismatch mismatch) {
    AtomicReference<String> culprit = new AtomicReference<>("");
    Map<Step, Boolean> before = new ConcurrentHashMap<>();
    PassInstrument watcher =
        new PassInstrument() {
          @Override
          public void beforePass(Step step, IrView ir) {
            before.put(step, ir.isPrintable() && mismatch.isMetBy(ir.text()));
          }

          @Override
          public void afterPass(Step step, IrView ir) {
            boolean was = Boolean.TRUE.equals(before.remove(step));
            if (ir.isPrintable() && was != mismatch.isMetBy(ir.text())) {
              culprit.set(
                  was
                      ? "\n"
                          + step
                          + (mismatch.isForbidden()
                              ? " brought in that text"
                              : " removed the expected text")
                      : "");
            }
          }
        };
    // Whatever watches the test, such as JUnit's extension, has already seen these steps. The name
    // makes them count from 0 again.
    try (PassContext unwatched =
        PassContext.builder().watchInnerContexts().name(file.toString()).enter()) {
      output(run, watcher);
    }
    return requireNonNull(culprit.get());
  }
}
