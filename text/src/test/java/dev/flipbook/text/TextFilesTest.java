package dev.flipbook.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFilesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "UTF-8,false,",
    "UTF-8,true,",
    "UTF-16LE,true,",
    "UTF-16BE,true,",
    "UTF-32LE,true,",
    "UTF-8,true,windows-1252",
    "UTF-16LE,false,UTF-16LE",
    "UTF-16LE,true,UTF-16",
    "windows-1252,false,windows-1252"
  })
  void theMarkOrElseTheCharsetDecodes(Charset saved, boolean mark, Charset given)
      throws IOException {
    byte[] bytes = ((mark ? "\uFEFF" : "") + "// café €\r\nx\ry").getBytes(saved);
    assertThat(TextFiles.read(Files.write(directory.resolve("f"), bytes), given))
        .isEqualTo("// café €\nx\ny");
    assertThat(IOUtils.toString(TextFiles.reader(new ByteArrayInputStream(bytes), given)))
        .isEqualTo("// café €\r\nx\ry");
  }

  @Test
  void badFilesAreNamedWithTheCause() throws IOException {
    Path file = directory.resolve("f");
    assertThatThrownBy(() -> TextFiles.read(file)).hasMessage(file + ": no such file or directory");
    assertThatThrownBy(() -> TextFiles.read(directory)).hasMessageEndingWith("is a directory");
    Files.write(file, new byte[] {(byte) 0xCA, (byte) 0xFE, 0, 0, 0, 61});
    assertThatThrownBy(() -> TextFiles.read(file))
        .hasMessageContaining("is a binary file, not text");
    try (java.io.RandomAccessFile sparse = new java.io.RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(Limits.FILE_BYTES + 1L);
    }
    assertThatThrownBy(() -> TextFiles.read(file))
        .hasMessageEndingWith("larger than the limit of 64 MB");
  }

  @Test
  void writingGoesThroughALinkAndLeavesNothingElse() throws IOException {
    Path file = Files.writeString(directory.resolve("f"), "old");
    TextFiles.write(Files.createSymbolicLink(directory.resolve("link"), file), "new");
    assertThat(file).hasContent("new");
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("f", "link");
    assertThatThrownBy(() -> TextFiles.write(directory.resolve("no/f"), ""))
        .hasMessageEndingWith("can't write: no such file or directory");
  }

  @Test
  void aStrayByteIsToldFromEveryValidCharacter() throws IOException {
    String valid = "größe \uFFFD \uD83C\uDFFF ";
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(valid.getBytes(StandardCharsets.UTF_8));
    bytes.writeBytes("é.".getBytes(StandardCharsets.ISO_8859_1));
    Path file = Files.write(directory.resolve("f"), bytes.toByteArray());
    String marked = TextFiles.readMarked(file, null);
    assertThat(StrayBytes.indexIn(marked, 0, marked.length())).isEqualTo(valid.length());
    assertThat(TextFiles.read(file)).isEqualTo(valid + "\uFFFD.");
  }
}
