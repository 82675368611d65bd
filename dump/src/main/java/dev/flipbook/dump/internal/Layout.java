package dev.flipbook.dump.internal;

import dev.flipbook.pipeline.Step;

/** The names in a dump directory, on which its writer and its reader agree. */
public final class Layout {
  public static final String PRIVATE = ".flipbook";
  public static final String MANIFEST = PRIVATE + "/manifest.jsonl";
  public static final String INPUTS = PRIVATE + "/inputs";
  public static final String UNITS = PRIVATE + "/units";

  /** The record of the dumps that Flipbook wrote here, in this run and in earlier ones. */
  public static final String WRITTEN = PRIVATE + "/written";

  /**
   * Lists the steps that are running. It is there while the run lasts, and stays if the run is
   * killed.
   */
  public static final String UNFINISHED = PRIVATE + "/unfinished";

  public static final String FORMAT = "flipbook-dump";
  public static final int VERSION = 1;

  /** With the number and the extension, this stays under every common file system's limit. */
  private static final int PASS_BYTES = 110;

  private static final int EXTENSION_BYTES = 16;

  private Layout() {}

  /** Returns the name of the file that holds the IR after a step. */
  public static String dumpName(long number, String pass, String extension) {
    return Step.label(number, safe(pass, PASS_BYTES)) + "." + suffix(extension);
  }

  /** Returns a dump's name with at least this many digits in its number. */
  public static String widened(String name, int digits) {
    return "0".repeat(Math.max(0, digits - name.indexOf('_'))) + name;
  }

  /** Returns the path of the file that holds an input which was no earlier step's output. */
  public static String inputName(long number, String extension) {
    return INPUTS + "/" + number + "." + suffix(extension);
  }

  /** Returns the path of the index of units in a dump or an input, by its name in the manifest. */
  public static String indexName(String file) {
    return UNITS + "/" + file.substring(file.lastIndexOf('/') + 1) + ".json";
  }

  /** Returns whether {@link #dumpName} could have made this name, at any width. */
  public static boolean isDumpName(String name) {
    int digits = 0;
    while (digits < name.length() && name.charAt(digits) >= '0' && name.charAt(digits) <= '9') {
      digits++;
    }
    return digits >= 3
        && name.startsWith("_", digits)
        && name.indexOf('.') > 0
        && safe(name, Integer.MAX_VALUE).equals(name);
  }

  private static String suffix(String extension) {
    return safe(extension.startsWith(".") ? extension.substring(1) : extension, EXTENSION_BYTES);
  }

  private static String safe(String name, int mostBytes) {
    StringBuilder safe = new StringBuilder();
    int bytes = 0;
    for (int i = 0; i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      int c = name.codePointAt(i);
      int kept = Character.isLetterOrDigit(c) || c == '.' || c == '-' ? c : '_';
      bytes += kept < 0x80 ? 1 : kept < 0x800 ? 2 : kept < 0x10000 ? 3 : 4;
      if (bytes > mostBytes) {
        break;
      }
      safe.appendCodePoint(kept);
    }
    return safe.toString();
  }
}
