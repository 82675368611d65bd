package dev.flipbook.dump.read.internal.format.llvm;

import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.LogHistory;
import dev.flipbook.dump.read.internal.format.LogScanner;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.listing.LineCursor;
import dev.flipbook.listing.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@code opt}, {@code llc}, {@code clang} and the other compilers built on LLVM print. */
public final class LlvmFormat implements Format {
  private static final Pattern FILE =
      Pattern.compile("\\d{1,18}-\\p{XDigit}+-.*-(?:before|after|invalidated)\\.(?i:ll)");

  @Override
  public String description() {
    return "an LLVM log (-print-after-all, -print-before-all, -print-changed) or -ir-dump-directory";
  }

  @Override
  public @Nullable History readDirectory(Input input) {
    List<Path> files = new ArrayList<>(input.files(FILE, 1));
    files.sort(Comparator.comparingLong(LlvmFormat::number).thenComparing(file -> !isBefore(file)));
    Set<String> slots = new HashSet<>();
    if (!files.stream().allMatch(file -> slots.add(number(file) + "" + isBefore(file)))) {
      return LogScanner.readApart(files, new LlvmHistory(input), input);
    }
    return LogScanner.read(files, new LlvmHistory(input), input);
  }

  @Override
  public @Nullable LogHistory readerFor(LineCursor line, Input input) {
    return LlvmHeaders.of(line) == null ? null : new LlvmHistory(input);
  }

  @Override
  public Source untangled(Source log) {
    return RustcRemarks.movedOutOfDumps(log);
  }

  private static boolean isBefore(Path file) {
    return Input.nameOf(file).toLowerCase(Locale.ROOT).endsWith("-before.ll");
  }

  private static long number(Path file) {
    String name = Input.nameOf(file);
    return Long.parseLong(name.substring(0, name.indexOf('-')));
  }
}
