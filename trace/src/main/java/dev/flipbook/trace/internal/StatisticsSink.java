package dev.flipbook.trace.internal;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Tallies events as they pass, and writes the statistics files at the end. */
final class StatisticsSink implements Sink {
  private final FileSet files;
  private final Map<Subject, Statistics> all = new EnumMap<>(Subject.class);

  StatisticsSink(FileSet files, boolean withKernels) {
    this.files = files;
    for (Subject subject : Subject.values()) {
      if (withKernels || subject != Subject.KERNEL) {
        all.put(subject, new Statistics());
      }
    }
  }

  @Override
  public void write(Event event, Label label, Track.Row row) {
    if (event.kind == Event.Kind.LAUNCH) {
      return;
    }
    if (label.tally == null || label.domainTally == null) {
      Subject subject =
          switch (event.kind) {
            case STEP -> Subject.PASS;
            case TASK -> Subject.MARKER_API;
            case KERNEL, LAUNCH -> Subject.KERNEL;
          };
      label.tally = Objects.requireNonNull(all.get(subject)).of(label.text);
      label.domainTally = Objects.requireNonNull(all.get(Subject.DOMAIN)).of(label.domain);
    }
    label.tally.add(event.end - event.start);
    label.domainTally.add(event.end - event.start);
  }

  @Override
  public void finish() {
    all.forEach((subject, statistics) -> statistics.writeTo(files.open(subject.statisticsFile())));
  }
}
