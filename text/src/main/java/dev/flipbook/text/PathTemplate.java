package dev.flipbook.text;

import java.nio.ByteBuffer;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/** Fills in {@code {name}} and {@code {pid}} in a path that a user gave for a run's output. */
public final class PathTemplate {
  /** With a number added, this stays under every common file system's limit in any script. */
  private static final int LONGEST_NAME = 60;

  private static final int DIGEST_DIGITS = 16;

  private PathTemplate() {}

  /** Returns whether each name gives another path. */
  public static boolean hasName(Path template) {
    return template.toString().contains("{name}");
  }

  /**
   * Returns the path for a run. Whatever its name is, it stays one part of one file name. A name
   * that has to be altered or cut ends in {@code ~} and its digest, so no two names are spelt
   * alike.
   */
  public static Path fill(Path template, Optional<String> runName) {
    String text = template.toString();
    if (text.contains("{pid}")) {
      text = text.replace("{pid}", Long.toString(ProcessHandle.current().pid()));
    } else if (!hasName(template)) {
      return template;
    }
    String name = runName.orElse("unnamed");
    String safe = safe(name);
    try {
      return template.getFileSystem().getPath(text.replace("{name}", distinct(safe, name)));
    } catch (InvalidPathException localeCannotSpellIt) {
      String ascii = safe.replaceAll("\\P{ASCII}", "_");
      return template.getFileSystem().getPath(text.replace("{name}", distinct(ascii, name)));
    }
  }

  /**
   * Returns the path that stands in for one that is taken: {@code out.2}, {@code out.3}, and so on.
   */
  public static Path numbered(Path path, int number) {
    Path whole = path.toAbsolutePath().normalize();
    if (number == 1 || whole.getFileName() == null) {
      return number == 1 ? path : path.resolve(Integer.toString(number));
    }
    Path base = whole.getFileName().equals(path.getFileName()) ? path : whole;
    return base.resolveSibling(base.getFileName() + "." + number);
  }

  private static String distinct(String spelling, String name) {
    if (spelling.equals(name) && !name.isEmpty()) {
      return name;
    }
    int kept =
        Math.min(spelling.codePointCount(0, spelling.length()), LONGEST_NAME - DIGEST_DIGITS - 1);
    String start = spelling.substring(0, spelling.offsetByCodePoints(0, kept));
    return (start.isEmpty() ? "_" : start) + "~" + digest(name);
  }

  private static String digest(String name) {
    // No charset, which would give every lone surrogate the same bytes.
    ByteBuffer chars = ByteBuffer.allocate(2 * name.length());
    chars.asCharBuffer().put(name);
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(chars.array());
      return HexFormat.of().formatHex(digest, 0, DIGEST_DIGITS / 2);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  private static String safe(String name) {
    StringBuilder safe = new StringBuilder();
    name.codePoints()
        .limit(LONGEST_NAME)
        .map(c -> Character.isLetterOrDigit(c) || c == '-' || c == '.' ? c : '_')
        .forEach(safe::appendCodePoint);
    // A dot in front would hide the file or lead to the parent, and Windows drops one at the end.
    return safe.toString().replaceAll("^\\.|\\.$|(?<=\\.)\\.", "_");
  }
}
