package dev.flipbook.dump;

import dev.flipbook.pipeline.IrAdapter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Tells the manifest what each adapter says of its text. The first syntax of an extension is that
 * of its files. Any other is a numbered variant, which each step has to name.
 */
final class Syntaxes {
  private final DumpDirectory directory;

  // Lists, because the JDK's code for a record's equals keeps our class loader from being unloaded.
  private final Map<String, List<List<String>>> usual = new HashMap<>();
  private final List<List<List<String>>> variants = new ArrayList<>();

  Syntaxes(DumpDirectory directory) {
    this.directory = directory;
  }

  /** Returns the number of the adapter's variant, or 0 if its extension says enough. */
  synchronized int variantOf(IrAdapter<?> adapter) {
    List<List<String>> own =
        List.of(adapter.renamable(), adapter.decoration(), adapter.controlFlow());
    String extension = adapter.extension().toLowerCase(Locale.ROOT);
    List<List<String>> first =
        usual.putIfAbsent(extension.substring(extension.lastIndexOf('.') + 1), own);
    if (first == null && !own.stream().allMatch(List::isEmpty)) {
      directory.append(ManifestEntries.syntax("syntax", adapter.extension(), adapter));
    }
    if (first == null || first.equals(own)) {
      return 0;
    }
    if (!variants.contains(own)) {
      variants.add(own);
      directory.append(ManifestEntries.syntax("variant", variants.size(), adapter));
    }
    return variants.indexOf(own) + 1;
  }
}
