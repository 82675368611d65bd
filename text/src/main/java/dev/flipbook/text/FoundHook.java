package dev.flipbook.text;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the agent tells {@code flipbook hooks}, through a file for each JVM that lasts only as long
 * as the command.
 *
 * @param methods each as {@code TYPE#METHOD}; several if a driver calls them in a row
 * @param doubt why it may well be no pass, or the empty text
 * @param share the part of its process's time that lay in the calls
 * @param ir the expression for the IR, such as {@code arg2}, or the empty text
 */
public record FoundHook(
    List<String> methods,
    double score,
    String doubt,
    double share,
    long calls,
    List<String> names,
    String ir,
    String irType,
    String profile) {
  /** The system property that tells the agent to look for hooks, and names the directory. */
  public static final String PROPERTY = "flipbook.hooks";

  private static final String WHOLE = ".hooks";
  private static final int LONGEST = 20_000;

  /** Has the command wait for this JVM, which ends a little after it. */
  public static void announce(Path directory) throws IOException {
    Files.createFile(directory.resolve(Long.toString(ProcessHandle.current().pid())));
  }

  /** Adds the findings of one JVM to a directory, whole or not at all. */
  public static void write(List<FoundHook> all, Path directory) throws IOException {
    Path file = Files.createTempFile(directory, "jvm", "");
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeInt(all.size());
      for (FoundHook each : all) {
        write(each.methods, out);
        out.writeDouble(each.score);
        out.writeUTF(each.doubt);
        out.writeDouble(each.share);
        out.writeLong(each.calls);
        write(each.names, out);
        out.writeUTF(each.ir);
        out.writeUTF(each.irType);
        write(each.profile.lines().toList(), out);
      }
    }
    Files.move(file, Path.of(file + WHOLE));
  }

  private static void write(List<String> texts, DataOutputStream out) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      out.writeUTF(text.substring(0, Math.min(text.length(), LONGEST)));
    }
  }

  /** Returns the files of the JVMs, once the daemons among them have ended. */
  public static List<Path> files(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      Daemons.await(
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.matches("\\d+"))
              .toList());
    }
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.toString().endsWith(WHOLE)).toList();
    }
  }

  /** Returns the findings in these files, the best first. */
  public static List<FoundHook> read(List<Path> files) throws IOException {
    List<FoundHook> all = new ArrayList<>();
    for (Path file : files) {
      try (DataInputStream in =
          new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
        for (int left = in.readInt(); left > 0; left--) {
          all.add(
              new FoundHook(
                  read(in),
                  in.readDouble(),
                  in.readUTF(),
                  in.readDouble(),
                  in.readLong(),
                  read(in),
                  in.readUTF(),
                  in.readUTF(),
                  String.join("\n", read(in)) + "\n"));
        }
      }
    }
    all.sort(Comparator.comparingDouble(FoundHook::score).reversed());
    return all;
  }

  private static List<String> read(DataInputStream in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
  }
}
