package dev.flipbook.targets.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.flipbook.pipeline.PassContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DevicesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "opencl",
        "opencl:cpu:0",
        "cpu",
        "cpu:0",
        "opencl:0",
        "0",
        "gpu,cpu",
        "host,cpu",
        "cuda, OpenCL:CPU"
      })
  void filtersFindTheProcessor(String filter) {
    Device processor = TestDevices.openCl().device();
    assumeTrue(Devices.all().size() == 2, "the machine has further devices");
    assertThat(Devices.select(filter)).isSameAs(processor);
  }

  @ParameterizedTest
  @ValueSource(strings = {"host", "host_device", "host:host:0", "host:0", "cuda,host"})
  void theHostIsAlwaysThere(String filter) {
    assertThat(Devices.select(filter).filterString()).isEqualTo("host:host:0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-1",
        "opencl:gpu:-1",
        "abc",
        "",
        ":",
        "cpu,",
        "cpu:opencl",
        "0:cpu",
        "opencl:cpu:0:0",
        "cpu:gpu",
        "99999999999"
      })
  void malformedFiltersAreRefused(String filter) {
    assertThatThrownBy(() -> Queues.open(filter))
        .isInstanceOf(QueueCreationException.class)
        .hasMessageStartingWith("malformed device filter '" + filter + "'");
    assertThat(Queues.isInContext()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"cuda:cpu:0", "level0:gpu:0", "level_zero", "gpu:99", "host:1", "opencl:host"})
  void aFilterThatMatchesNothingListsTheDevices(String filter) {
    assertThat(Devices.matching(filter)).isEmpty();
    assertThatThrownBy(() -> Queues.of(filter))
        .isInstanceOf(QueueCreationException.class)
        .hasMessageContainingAll("no device matches", "host:host:0");
  }

  @Test
  void enumsAndStringsAgree() {
    assertThat(Devices.list("all", "all")).isEqualTo(Devices.all()).endsWith(Device.HOST);
    assertThat(Devices.list("opencl", "cpu"))
        .isEqualTo(Devices.list(Backend.OPENCL, DeviceType.CPU));
    assertThat(Devices.count("all", "host_device"))
        .isEqualTo(Devices.count(Backend.HOST, DeviceType.HOST))
        .isOne();
    assertThat(Devices.has(DeviceType.HOST)).isTrue();
    assertThat(Devices.all())
        .allMatch(device -> Devices.matching(device.filterString()).equals(List.of(device)));
    assertThatThrownBy(() -> Devices.list("metal", "all"))
        .hasMessageContaining("no backend 'metal'");
  }

  @Test
  void contextsNestOnEachThread() {
    DeviceQueue processor = TestDevices.openCl();
    Queues.setGlobal("host");
    try (DeviceContext outer = Queues.open("opencl:cpu")) {
      assertThat(outer.queue()).isSameAs(processor);
      try (DeviceContext inner = Queues.open("host")) {
        assertThat(Queues.current()).isSameAs(inner.queue());
        assertThat(Queues.activeCount()).isEqualTo(2);
        assertThatThrownBy(outer::close).isInstanceOf(IllegalStateException.class);
      }
      assertThat(Queues.currentBackend()).isEqualTo(Backend.OPENCL);
      assertThat(Queues.currentDeviceType()).isEqualTo(DeviceType.CPU);
      assertThat(
              CompletableFuture.supplyAsync(
                      Queues::currentBackend, work -> new Thread(work).start())
                  .join())
          .isEqualTo(Backend.HOST);
    }
    assertThat(Queues.isInContext()).isFalse();
    assertThat(Queues.currentBackend()).isEqualTo(Backend.HOST);
  }

  @Test
  void aPassContextCarriesItsQueueToOtherThreads() {
    DeviceQueue processor = TestDevices.openCl();
    Queues.setGlobal("host");
    try (PassContext context = PassContext.builder().adapter(processor.adapter()).build()) {
      assertThat(
              CompletableFuture.supplyAsync(
                      Queues::current, context.wrap(work -> new Thread(work).start()))
                  .join())
          .isSameAs(processor);
    }
  }

  @Test
  void rangesHaveOneToThreeDimensions() {
    assertThatThrownBy(Range::of).isInstanceOf(InvalidRangeException.class);
    assertThatThrownBy(() -> Range.of(1, 1, 1, 1)).isInstanceOf(InvalidRangeException.class);
    assertThatThrownBy(() -> Range.of(-1)).isInstanceOf(InvalidRangeException.class);
    assertThatThrownBy(() -> Range.of(10).inGroupsOf(3)).isInstanceOf(InvalidRangeException.class);
  }
}
