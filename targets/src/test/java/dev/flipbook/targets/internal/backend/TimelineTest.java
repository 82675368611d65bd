package dev.flipbook.targets.internal.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.pipeline.PassContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TimelineTest {
  @Test
  void aTraceThatStopsWaitingSaysWhatItLacks() {
    List<String> warnings = new ArrayList<>();
    CompletableFuture<Void> kernel = new CompletableFuture<>();
    try (PassContext context = PassContext.builder().warnings(warnings::add).enter()) {
      Timeline.await(() -> {}, "idle", Duration.ofHours(1));
      Timeline.await(kernel::join, "gpu", Duration.ZERO);
    } finally {
      kernel.complete(null);
    }
    assertThat(warnings)
        .containsExactly("gpu is still busy, so the trace lacks its latest kernels");
  }
}
