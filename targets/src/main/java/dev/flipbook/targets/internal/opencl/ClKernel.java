package dev.flipbook.targets.internal.opencl;

import dev.flipbook.pipeline.FlipbookException;
import dev.flipbook.targets.internal.backend.ByValue;
import dev.flipbook.targets.internal.backend.Driver;
import dev.flipbook.targets.internal.backend.Elements;
import dev.flipbook.trace.internal.kernel.KernelTrace;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A kernel of a built OpenCL program. */
final class ClKernel implements Driver.Kernel {
  private static final int ARGUMENT_COUNT = 0x1191;
  private static final int ADDRESS_SPACE = 0x1196;
  private static final int TYPE_NAME = 0x1198;
  private static final int LOCAL_SPACE = 0x119C;
  private static final int PRIVATE_SPACE = 0x119E;
  private static final int REQUIRED_GROUP = 0x11B1;
  private static final int LOCAL_BYTES = 0x11B2;
  private static final int PRIVATE_BYTES = 0x11B4;

  private final ClQueue queue;
  private final long id;
  private final KernelTrace.Kernel description;
  private final List<Parameter> parameters;
  private final long localRoom;

  /** The sizes of {@code reqd_work_group_size}, or none. */
  private final List<Long> requiredGroup;

  /** Where an argument lies while the driver copies it. */
  private final ByteBuffer scratch;

  private final long scratchAddress;

  /** The arguments that the driver holds. It keeps them between launches, which saves calls. */
  private final @Nullable Object[] held;

  private record Parameter(long space, String type, @Nullable ByValue value) {}

  ClKernel(ClProgram program, String name, String label) {
    this.queue = program.queue;
    this.id =
        Cl.create(
            "clCreateKernel",
            status -> Cl.clCreateKernel(program.id, Elements.string(name), status));
    this.description =
        new KernelTrace.Kernel(
            label, Cl.number(usage(PRIVATE_BYTES)), Cl.number(usage(LOCAL_BYTES)));
    long count =
        Cl.number((room, value, size) -> Cl.clGetKernelInfo(id, ARGUMENT_COUNT, room, value, size));
    this.parameters = IntStream.range(0, (int) count).mapToObj(i -> parameter(program, i)).toList();
    this.held = new Object[parameters.size()];
    this.localRoom = queue.device.localBytes() - description.groupBytes();
    this.requiredGroup = requiredGroup();
    this.scratch =
        Elements.allocate(
            parameters.stream()
                .mapToInt(each -> each.value == null ? 0 : each.value.bytes())
                .reduce(Long.BYTES, Math::max));
    this.scratchAddress = Elements.address(scratch);
  }

  @Override
  public void launch(List<Long> range, List<Long> group, Object[] arguments) {
    if (arguments.length != parameters.size()) {
      throw new FlipbookException(
          "it takes "
              + parameters.stream().map(Parameter::type).toList()
              + ", and was given "
              + arguments.length
              + " arguments");
    }
    long local = 0;
    for (int i = 0; i < arguments.length; i++) {
      Parameter parameter = parameters.get(i);
      Object argument = arguments[i];
      if (parameter.space == LOCAL_SPACE) {
        if (!(argument instanceof Driver.Local size)) {
          throw mismatch(i, "LocalMemory");
        } else if (size.bytes() > localRoom - local) {
          throw new FlipbookException(
              "the device has only " + localRoom + " bytes of local memory for it");
        }
        local += size.bytes();
        Cl.check(Cl.clSetKernelArg(id, i, size.bytes(), 0), "clSetKernelArg");
      } else if (parameter.value != null) {
        // Identity, since equal NaNs can differ in their bits. An array may have been changed.
        if (argument != held[i] || parameter.value.lanes() != 1) {
          if (!parameter.value.put(argument, scratch, 0)) {
            throw mismatch(i, parameter.value.expected());
          }
          hold(i, argument, parameter.value.bytes());
        }
      } else if (!parameter.type.endsWith("*")) {
        throw new FlipbookException(
            "it has a parameter of the type " + parameter.type + ", which Java can't give");
      } else if (argument instanceof ClBuffer buffer) {
        buffer.lend();
        if (!buffer.equals(held[i])) {
          scratch.putLong(0, buffer.id);
          hold(i, buffer, Long.BYTES);
        }
      } else {
        throw mismatch(i, "Memory or a Tensor, for a pointer");
      }
    }
    if (!range.contains(0L)) {
      queue.enqueue(
          id,
          description.plusGroupBytes(local),
          range,
          requiredGroup.isEmpty() ? group : groupFor(range, group));
    }
  }

  private void hold(int index, Object argument, int bytes) {
    Cl.check(Cl.clSetKernelArg(id, index, bytes, scratchAddress), "clSetKernelArg");
    held[index] = argument;
  }

  /** A driver does not use the size that a kernel requires unless it is given that size. */
  private List<Long> groupFor(List<Long> range, List<Long> given) {
    List<Long> group = requiredGroup.subList(0, range.size());
    String requirement = "it requires work-groups of " + requiredGroup;
    if (!given.isEmpty() && !given.equals(group)) {
      throw new FlipbookException(requirement + ", not " + given);
    } else if (IntStream.range(0, 3)
        .anyMatch(i -> (i < range.size() ? range.get(i) : 1) % requiredGroup.get(i) != 0)) {
      throw new FlipbookException(requirement + ", which don't divide the range " + range);
    }
    return group;
  }

  private List<Long> requiredGroup() {
    ByteBuffer sizes = ByteBuffer.allocate(3 * Long.BYTES).order(ByteOrder.nativeOrder());
    Cl.check(
        usage(REQUIRED_GROUP).ask(sizes.capacity(), sizes.array(), new long[1]),
        "clGetKernelWorkGroupInfo");
    return sizes.getLong(0) == 0
        ? List.of()
        : List.of(sizes.getLong(), sizes.getLong(), sizes.getLong());
  }

  private FlipbookException mismatch(int index, String expected) {
    return new FlipbookException(
        "argument " + (index + 1) + " (" + parameters.get(index).type + ") must be " + expected);
  }

  private Parameter parameter(ClProgram program, int index) {
    String type =
        Cl.text(
            (room, value, size) -> Cl.clGetKernelArgInfo(id, index, TYPE_NAME, room, value, size));
    long space =
        Cl.number(
            (room, value, size) ->
                Cl.clGetKernelArgInfo(id, index, ADDRESS_SPACE, room, value, size));
    return new Parameter(
        space,
        type,
        space == PRIVATE_SPACE && !type.equals("sampler_t") ? program.byValue(type) : null);
  }

  private Cl.Query usage(int key) {
    return (room, value, size) ->
        Cl.clGetKernelWorkGroupInfo(id, queue.device.id(), key, room, value, size);
  }

  @Override
  public void close() {
    Cl.clReleaseKernel(id);
  }
}
