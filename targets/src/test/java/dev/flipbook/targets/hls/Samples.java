package dev.flipbook.targets.hls;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.flipbook.frontend.JavaFrontend;
import dev.flipbook.ir.IrModule;
import dev.flipbook.testing.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;

/** Real reports, and small tasks. */
final class Samples {
  private Samples() {}

  static Path report(String name) {
    Path file = Checkout.path("../shared/data/hls/" + name);
    assumeTrue(Files.isRegularFile(file), "the real HLS reports are not beside the checkout");
    return file;
  }

  static IrModule java(String members) {
    return JavaFrontend.compile("class K {" + members + "}", "K.java").module();
  }

  static TaskProfiles estimate(IrModule module) {
    return new Profiler(Synthesizer.estimate()).profileTasks(module);
  }

  /** A report with one module, in the oldest layout. */
  static String xml(String latency, String loops) {
    return """
        <profile>
        <UserAssignments><TopModelName>top</TopModelName></UserAssignments>
        <PerformanceEstimates>
        <SummaryOfOverallLatency>%s</SummaryOfOverallLatency>
        <SummaryOfLoopLatency>%s</SummaryOfLoopLatency>
        </PerformanceEstimates>
        <AreaEstimates><Resources><DSP48E>7</DSP48E></Resources></AreaEstimates>
        </profile>
        """
        .formatted(latency, loops);
  }
}
