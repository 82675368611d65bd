package dev.flipbook.dump.read.internal.format.gcc;

import com.google.common.collect.Multimaps;
import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.gcc.GccSplitter.Language;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.listing.Section;
import dev.flipbook.listing.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of {@code -fdump-tree-all} and its kin, such as {@code a.c.039t.fre1}. */
public final class GccFormat implements Format {
  private static final Pattern FILE = Pattern.compile("(.*)\\.(\\d{3,9})([tir])\\.([^.]+)");

  /** The passes that every compile starts with. Not {@code original}, whose file is closed last. */
  private static final List<String> FIRST_PASSES =
      List.of("gimple", "omplower", "lower", "eh", "cfg", "visibility", "ssa");

  /** Copying a directory leaves no such pause between two files. */
  private static final Duration PAUSE = Duration.ofMillis(500);

  private record Dump(
      Path file,
      String pass,
      boolean interprocedural,
      GccSplitter splitter,
      List<Section> sections) {}

  @Override
  public String description() {
    return "a directory of GCC's dumps (-fdump-tree-all, -fdump-ipa-all, -fdump-rtl-all)";
  }

  /** A pass makes a step for each function that it printed. The passes' numbers give the order. */
  @Override
  public @Nullable History readDirectory(Input input) {
    List<Path> all = input.files(FILE, 1);
    GccSteps steps = new GccSteps();
    List<Path> stale = new ArrayList<>();
    List<Path> unread = new ArrayList<>();
    for (Collection<Path> ofSource : Multimaps.index(all, file -> part(file, 1)).asMap().values()) {
      List<Path> files = List.copyOf(ofSource);
      List<Path> older = staleAmong(files);
      stale.addAll(older);

      // The files with the number 0, such as cgraph, are no pass's, and grow all through the
      // compile.
      List<Dump> dumps =
          files.stream()
              .filter(file -> Integer.parseInt(part(file, 2)) > 0)
              .map(file -> split(file, input))
              .toList();
      GccNames names = new GccNames();
      dumps.forEach(dump -> dump.splitter.bodies().forEach(names::learn));
      if (dumps.stream().anyMatch(dump -> !dump.sections.isEmpty()) && steps.startInput()) {
        input.notice(Input.SEVERAL_INPUTS);
      }
      for (Dump dump : dumps) {
        steps.add(dump.pass, dump.sections, dump.splitter, names, older.contains(dump.file));
        if (dump.splitter.endsInBody()) {
          input.notice(input.pathOf(dump.file) + " is cut off; its last function was left out");
        } else if (dump.sections.isEmpty()
            && dump.splitter.hasHeadings()
            && !dump.interprocedural) {
          unread.add(dump.file);
        }
      }
    }
    History history = steps.finish();
    if (history.steps().isEmpty() && unread.isEmpty()) {
      return null;
    }
    input.claim(all);
    if (!stale.isEmpty()) {
      input.notice(
          "an older compile seems to have left "
              + input.list(stale)
              + "; remove the dumps, and compile again");
    }
    input.noticeLeftOut(unread, "they hold no IR that can be read, such as that of -slim or -raw");
    return history;
  }

  private static Dump split(Path file, Input input) {
    String pass = part(file, 4);
    GccSplitter splitter =
        new GccSplitter(
            input.dump(file),
            part(file, 3).equals("r")
                ? Language.RTL
                : pass.equals("original") ? Language.ORIGINAL : Language.GIMPLE);
    return new Dump(file, pass, part(file, 3).equals("i"), splitter, splitter.split());
  }

  /**
   * A compile replaces only the files of the passes that it runs. The others are older than its
   * first.
   */
  private static List<Path> staleAmong(List<Path> files) {
    Optional<Instant> first =
        files.stream()
            .filter(file -> FIRST_PASSES.contains(part(file, 4)))
            .map(GccFormat::writtenAt)
            .min(Comparator.naturalOrder());
    if (first.isEmpty()) {
      return List.of();
    }
    List<Path> passes = files.stream().filter(file -> Integer.parseInt(part(file, 2)) > 0).toList();
    Instant start = first.get();
    for (Instant time :
        passes.stream().map(GccFormat::writtenAt).sorted(Comparator.reverseOrder()).toList()) {
      start = time.isBefore(start) && time.plus(PAUSE).isAfter(start) ? time : start;
    }
    Instant began = start;
    return passes.stream().filter(file -> writtenAt(file).isBefore(began)).toList();
  }

  private static Instant writtenAt(Path file) {
    try {
      return Files.getLastModifiedTime(file).toInstant();
    } catch (IOException e) {
      throw Source.unreadable(file, e);
    }
  }

  private static String part(Path file, int group) {
    return FILE.matcher(Input.nameOf(file)).replaceFirst("$" + group);
  }
}
