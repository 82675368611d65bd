package dev.flipbook.dump.read.internal.format.plain;

import com.google.common.base.Strings;
import dev.flipbook.dump.read.format.DumpHeader;
import dev.flipbook.dump.read.format.LogFormat;
import dev.flipbook.dump.read.internal.format.Format;
import dev.flipbook.dump.read.internal.format.Input;
import dev.flipbook.dump.read.internal.format.LogHistory;
import dev.flipbook.dump.read.internal.format.LogScanner;
import dev.flipbook.dump.read.internal.model.History;
import dev.flipbook.listing.LineCursor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a log or a directory as a {@link LogFormat} describes it. */
public record DescribedLog(LogFormat format) implements Format {
  private static final int DEEPEST_FILE = 4;
  private static final Pattern SORTED_APART = Pattern.compile("\\d++|(?i)before");

  private record Named(Path file, DumpHeader header, String order) {}

  @Override
  public String description() {
    return "what " + format.name() + " prints";
  }

  @Override
  public @Nullable History readDirectory(Input input) {
    List<Named> dumps = new ArrayList<>();
    for (Path file : input.files(DEEPEST_FILE)) {
      format
          .file(input.pathOf(file))
          .ifPresent(header -> dumps.add(new Named(file, header, orderOf(input.pathOf(file)))));
    }
    dumps.sort(
        Comparator.<Named>comparingLong(dump -> dump.header.number()).thenComparing(Named::order));
    Map<Path, DumpHeader> headers = new LinkedHashMap<>();
    dumps.forEach(dump -> headers.put(dump.file, dump.header));
    return dumps.isEmpty()
        ? null
        : LogScanner.read(
            List.copyOf(headers.keySet()), new DescribedHistory(format, headers, input), input);
  }

  private static String orderOf(String path) {
    return SORTED_APART
        .matcher(path)
        .replaceAll(
            part ->
                Character.isDigit(part.group().charAt(0))
                    ? Strings.padStart(part.group(), 20, '0')
                    : " ");
  }

  @Override
  public @Nullable LogHistory readerFor(LineCursor line, Input input) {
    return format
            .header(line.toString())
            .filter(header -> header.kind() != DumpHeader.Kind.OTHER)
            .isEmpty()
        ? null
        : new DescribedHistory(format, Map.of(), input);
  }
}
