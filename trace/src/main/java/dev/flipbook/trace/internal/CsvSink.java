package dev.flipbook.trace.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes {@code pass_trace}, {@code marker_api_trace} and {@code kernel_trace}. */
final class CsvSink implements Sink {
  private static final String COLUMNS =
      "Domain,Function,Process_Id,Thread_Id,Correlation_Id,Start_Timestamp,End_Timestamp";
  private static final String KERNEL_COLUMNS =
      "Kind,Agent_Id,Queue_Id,Thread_Id,Dispatch_Id,Kernel_Id,Kernel_Name,Correlation_Id,"
          + "Start_Timestamp,End_Timestamp,Private_Segment_Size,Group_Segment_Size,"
          + "Workgroup_Size_X,Workgroup_Size_Y,Workgroup_Size_Z,"
          + "Grid_Size_X,Grid_Size_Y,Grid_Size_Z";

  private final FileSet.Output steps;
  private final FileSet.Output tasks;
  private final FileSet.@Nullable Output kernels;

  CsvSink(FileSet files, boolean withKernels) {
    steps = files.open(Subject.PASS.traceFile());
    steps.put(Csv.header(COLUMNS));
    tasks = files.open(Subject.MARKER_API.traceFile());
    tasks.put(Csv.header(COLUMNS));
    kernels = withKernels ? files.open(Subject.KERNEL.traceFile()) : null;
    if (kernels != null) {
      kernels.put(Csv.header(KERNEL_COLUMNS));
    }
  }

  @Override
  public void write(Event event, Label label, Track.Row row) {
    if (event.kind == Event.Kind.STEP || event.kind == Event.Kind.TASK) {
      writeRange(event.kind == Event.Kind.STEP ? steps : tasks, event, label, row.track());
    } else if (kernels != null && event.extras != null && event.extras.dispatch != null) {
      writeKernel(kernels, event, event.extras.dispatch);
    }
  }

  private static void writeRange(FileSet.Output out, Event event, Label label, Track track) {
    if (label.csv == null) {
      label.csv = Bytes.of(Csv.quote(label.domain) + "," + Csv.quote(label.text));
    }
    if (track.csvColumns == null) {
      track.csvColumns = Bytes.of("," + Machine.PID + "," + track.id + ",");
    }
    out.put(label.csv).put(track.csvColumns).decimal(event.correlation);
    out.put(',').decimal(event.start).put(',').decimal(event.end).put('\n');
    out.endRecord();
  }

  private static void writeKernel(FileSet.Output out, Event event, KernelTrace.Dispatch dispatch) {
    KernelTrace.Kernel kernel = dispatch.kernel();
    out.put(Csv.quote(Event.KERNEL_DOMAIN));
    cells(
        out, dispatch.queue().agent().id(), dispatch.queue().id(), event.extras().launchingThread);
    cells(out, event.extras().dispatchId, kernel.id());
    out.put(',').put(Csv.quote(kernel.name()));
    cells(out, event.correlation, event.start, event.end);
    cells(out, kernel.privateBytes(), kernel.groupBytes());
    for (List<Long> range : List.of(dispatch.workGroup(), dispatch.grid())) {
      for (int i = 0; i < 3; i++) {
        out.put(',');
        if (!range.isEmpty()) {
          out.decimal(i < range.size() ? range.get(i) : 1);
        }
      }
    }
    out.put('\n');
    out.endRecord();
  }

  static void cells(Bytes out, long... numbers) {
    for (long number : numbers) {
      out.put(',').decimal(number);
    }
  }
}
