package dev.flipbook.trace.internal.sink;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.text.JfrEvents;
import java.io.IOException;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.HashMap;
import java.util.Map;
import jdk.jfr.Configuration;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;

/** A flight recording of the JVM, as one more file of a set. */
public final class JfrFile {
  private final Path file;
  private final jdk.jfr.Recording recording;

  /**
   * Starts recording.
   *
   * @throws FlipbookException if this JVM can't
   */
  public JfrFile(Path file) {
    this.file = file;
    try {
      Map<String, String> settings =
          new HashMap<>(Configuration.getConfiguration("default").getSettings());
      // An event that is written in Java is on unless a setting says otherwise.
      for (EventType type : FlightRecorder.getFlightRecorder().getEventTypes()) {
        if (!type.getName().startsWith("dev.flipbook.")) {
          settings.putIfAbsent(type.getName() + "#enabled", "false");
        }
      }
      settings.put("jdk.Compilation#threshold", "1 ms");
      recording = new jdk.jfr.Recording(JfrEvents.onlyWanted(settings));
      recording.setDestination(file);
      recording.setDumpOnExit(true);
      recording.start();
    } catch (IOException e) {
      throw FileSet.cannotWrite(file, e);
    } catch (ParseException | IllegalStateException e) {
      throw new FlipbookException("can't start the flight recorder: " + e.getMessage(), e);
    }
  }

  /** Writes the file, unless the JVM is exiting: the recorder's own hook is then doing that. */
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
    } catch (IllegalStateException exiting) {
      return;
    }
    // Left to itself the recorder would only log a failure.
    try (recording) {
      recording.setDestination(null);
      recording.stop();
      recording.dump(file);
    } catch (IOException e) {
      throw FileSet.cannotWrite(file, e);
    }
  }
}
