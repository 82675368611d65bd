package dev.flipbook.trace.internal;

import java.util.SplittableRandom;

/**
 * Writes Perfetto's own format. Traces can be joined with {@code cat}: ids are drawn at random for
 * each file, no packet depends on interned data, and no clock is named.
 */
final class PerfettoSink implements Sink {
  // Trace and TracePacket
  private static final int PACKET = 1;
  private static final int TIMESTAMP = 8;
  private static final int SEQUENCE_ID = 10;
  private static final int TRACK_EVENT = 11;
  private static final int SEQUENCE_FLAGS = 13;
  private static final int TRACK_DESCRIPTOR = 60;

  // TrackDescriptor, ProcessDescriptor and ThreadDescriptor
  private static final int UUID = 1;
  private static final int TRACK_NAME = 2;
  private static final int PROCESS = 3;
  private static final int THREAD = 4;
  private static final int PARENT_UUID = 5;
  private static final int COUNTER = 8;
  private static final int PID = 1;
  private static final int TID = 2;
  private static final int THREAD_NAME = 5;
  private static final int PROCESS_NAME = 6;

  // TrackEvent and its types
  private static final int ANNOTATION = 4;
  private static final int TYPE = 9;
  private static final int TRACK_UUID = 11;
  private static final int CATEGORY = 22;
  private static final int NAME = 23;
  private static final int COUNTER_VALUE = 30;
  private static final int FLOW_ID = 47;
  private static final int SLICE_BEGIN = 1;
  private static final int SLICE_END = 2;
  private static final int COUNTER_SAMPLE = 4;

  // DebugAnnotation
  private static final int BOOL_VALUE = 2;
  private static final int INT_VALUE = 4;
  private static final int STRING_VALUE = 6;
  private static final int ANNOTATION_NAME = 10;

  private static final byte[] STEP = key("step");
  private static final byte[] UNIT = key("unit");
  private static final byte[] CHANGED = key("changed");

  private final FileSet.Output file;
  private final Proto out;
  private final byte[] sequence;
  private final long processUuid;
  private final long heapUuid;
  private long lastUuid;

  PerfettoSink(FileSet files) {
    file = files.open("results.pftrace");
    out = new Proto(file);
    SplittableRandom random = new SplittableRandom(System.nanoTime() ^ (Machine.PID << 40));
    processUuid = random.nextLong(1, 1L << 62);
    lastUuid = processUuid;
    sequence =
        new Proto(new Bytes())
            .number(SEQUENCE_ID, random.nextInt(2, Integer.MAX_VALUE))
            .out
            .toArray();
    int packet = out.begin(PACKET);
    int track = out.fields(sequence).number(SEQUENCE_FLAGS, 1).begin(TRACK_DESCRIPTOR);
    int process = out.number(UUID, processUuid).begin(PROCESS);
    out.number(PID, Machine.PID).text(PROCESS_NAME, Machine.processName());
    out.end(process).end(track).end(packet);
    heapUuid = describe("heap used", processUuid, true);
  }

  @Override
  public void write(Event event, Label label, Track.Row row) {
    byte[] track = row.perfettoField != null ? row.perfettoField : describe(row);
    if (label.perfetto == null) {
      Proto fields = new Proto(new Bytes()).number(TYPE, SLICE_BEGIN);
      label.perfetto = fields.text(CATEGORY, label.domain).text(NAME, label.text).out.toArray();
    }
    int packet = out.begin(PACKET);
    int body = beginEvent(event.start);
    out.fields(track).fields(label.perfetto);
    annotate(event);
    out.end(body).end(packet);

    packet = out.begin(PACKET);
    body = beginEvent(event.end);
    out.fields(track).number(TYPE, SLICE_END).end(body).end(packet);

    if (event.extras != null) {
      event.extras.counters.forEach(
          (name, value) -> sample(counterUuid(row.track(), name), event.start, value));
    }
    file.endRecord();
  }

  @Override
  public void heap(long nanos, long bytes) {
    sample(heapUuid, nanos, bytes);
  }

  private void annotate(Event event) {
    if (event.correlation != Event.NO_STEP) {
      annotate(STEP, INT_VALUE, event.correlation);
    }
    if (event.kind == Event.Kind.STEP) {
      int annotation = out.begin(ANNOTATION);
      out.fields(UNIT).text(STRING_VALUE, event.unit).end(annotation);
    }
    if (event.changed != null) {
      annotate(CHANGED, BOOL_VALUE, event.changed ? 1 : 0);
    }
    if (event.failed || event.unfinished) {
      annotate(key(event.failed ? "failed" : "unfinished"), BOOL_VALUE, 1);
    }
    Event.Extras extras = event.extras;
    if (extras != null) {
      extras.counters.forEach((name, value) -> annotate(key(name), INT_VALUE, value));
      extras.launches.forEach(flow -> out.fixed64(FLOW_ID, processUuid + flow.dispatchId()));
      if (extras.dispatch != null) {
        annotate(key("dispatch"), INT_VALUE, extras.dispatchId);
        out.fixed64(FLOW_ID, processUuid + extras.dispatchId);
      }
    }
  }

  private void annotate(byte[] key, int field, long value) {
    int annotation = out.begin(ANNOTATION);
    out.fields(key).number(field, value).end(annotation);
  }

  private static byte[] key(String name) {
    return new Proto(new Bytes()).text(ANNOTATION_NAME, name).out.toArray();
  }

  private int beginEvent(long nanos) {
    return out.number(TIMESTAMP, nanos).fields(sequence).begin(TRACK_EVENT);
  }

  private void sample(long uuid, long nanos, long value) {
    int packet = out.begin(PACKET);
    int body = beginEvent(nanos);
    out.number(TRACK_UUID, uuid).number(TYPE, COUNTER_SAMPLE).number(COUNTER_VALUE, value);
    out.end(body).end(packet);
  }

  private long counterUuid(Track track, String counter) {
    return track.perfettoCounters.computeIfAbsent(
        counter, name -> describe(name, uuidOf(track), true));
  }

  private long uuidOf(Track track) {
    Track.Row first = track.rows.get(0);
    if (first.perfettoField == null) {
      describe(first);
    }
    return first.perfettoUuid;
  }

  private byte[] describe(Track.Row row) {
    Track track = row.track();
    if (!track.isThread) {
      row.perfettoUuid = describe(row.name(), processUuid, false);
    } else if (row.index > 0) {
      row.perfettoUuid = describe(row.name(), uuidOf(track), false);
    } else {
      row.perfettoUuid = ++lastUuid;
      int packet = out.begin(PACKET);
      int descriptor = out.fields(sequence).begin(TRACK_DESCRIPTOR);
      int thread = out.number(UUID, row.perfettoUuid).begin(THREAD);
      out.number(PID, Machine.PID).number(TID, track.id).text(THREAD_NAME, track.name);
      out.end(thread).end(descriptor).end(packet);
    }
    row.perfettoField = new Proto(new Bytes()).number(TRACK_UUID, row.perfettoUuid).out.toArray();
    return row.perfettoField;
  }

  private long describe(String name, long parent, boolean isCounter) {
    int packet = out.begin(PACKET);
    int descriptor = out.fields(sequence).begin(TRACK_DESCRIPTOR);
    out.number(UUID, ++lastUuid).text(TRACK_NAME, name).number(PARENT_UUID, parent);
    if (isCounter) {
      out.end(out.begin(COUNTER));
    }
    out.end(descriptor).end(packet);
    return lastUuid;
  }
}
