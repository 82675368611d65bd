package dev.flipbook.targets.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.flipbook.pipeline.PassContext;
import dev.flipbook.trace.TraceInstrument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kernels of CUDA C on a real GPU. */
class CudaSourceTest {
  private static final String MIRROR =
      """
      __global__ void mirror(int *a, float more) {
        extern __shared__ int group[];
        int at = blockIdx.x * blockDim.x + threadIdx.x;
        group[threadIdx.x] = a[at];
        __syncthreads();
        a[at] = group[blockDim.x - 1 - threadIdx.x] + more;
      }
      """;

  @ParameterizedTest
  @EnumSource(Memory.Kind.class)
  void kernelsRunInOrderFromAnyThreadAndAreTraced(Memory.Kind kind, @TempDir Path directory)
      throws IOException {
    assumeFalse(Devices.list("cuda").isEmpty(), "there is no CUDA device");
    DeviceQueue queue = Devices.select("cuda").queue();
    long before = System.nanoTime();
    try (PassContext context =
            PassContext.builder()
                .instruments(TraceInstrument.builder(directory).kernels().build())
                .enter();
        Program program = Program.build(queue, MIRROR);
        Tensor<int[]> a = Tensor.of(queue, kind, new int[] {1, 2, 3, 4})) {
      Range pairs = Range.of(4).inGroupsOf(2);
      for (int i = 0; i < 3; i++) {
        CompletableFuture.runAsync(
                () -> queue.submit(program.kernel("mirror"), pairs, a, 10f, LocalMemory.of(8)))
            .join();
      }
      assertThat(a.toArray()).containsExactly(32, 31, 34, 33);
    }
    List<String> rows =
        Files.readAllLines(directory.resolve(ProcessHandle.current().pid() + "_kernel_trace.csv"));
    assertThat(
            rows.stream()
                .skip(1)
                .map(row -> List.of(row.split(",", -1)))
                // Each thread's rows are written together, so the dispatch ids give the order.
                .sorted(Comparator.comparing(cells -> Long.valueOf(cells.get(4))))
                .flatMap(cells -> cells.subList(8, 10).stream())
                .map(Long::valueOf))
        .hasSize(6)
        .isSorted()
        .allMatch(time -> time > before && time < System.nanoTime());
  }
}
