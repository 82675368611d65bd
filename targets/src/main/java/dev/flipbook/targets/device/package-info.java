/**
 * Finds devices, and runs kernels on them: functions of the small IR, OpenCL C or CUDA C. Start
 * with {@link dev.flipbook.targets.device.DeviceContext#open(String)}. Everything here is
 * thread-safe.
 *
 * <h2>Queues, kernels, memory and errors</h2>
 *
 * <ul>
 *   <li><b>Queues.</b> Each device has one, which runs kernels in order. {@code
 *       DeviceQueue.current()} is that of the thread's innermost device context, or else the global
 *       one. A pass can ask for it too, on any worker of {@code Scope.map}. Give a {@code
 *       PassContext} the {@code queue.adapter()}, and that queue runs {@code check-each}, and comes
 *       before the global one on every thread that uses the context.
 *   <li><b>Kernels.</b> {@code Program.build} takes a module, or source: CUDA C on a {@code cuda}
 *       device, and otherwise OpenCL C. {@code submit} returns at once for source, and {@code
 *       finish} waits. A function of the IR is waited for, since it may trap; {@code Kernel.call}
 *       returns its {@code Outcome}, and also takes plain Java arrays.
 *   <li><b>Memory.</b> {@code HOST} and {@code SHARED} memory is visible as a {@code ByteBuffer},
 *       which is current after {@code finish}. On OpenCL both kinds are the JVM's own memory,
 *       mapped for the device. {@code DEVICE} memory is copied with {@code read} and {@code write}.
 *       After {@code close}, memory, tensors and kernels throw {@code IllegalStateException}; a
 *       {@code ByteBuffer} that you kept stays valid, but no kernel sees it.
 *   <li><b>Errors.</b> {@code QueueCreationException}: the filter is malformed, or matches none of
 *       the devices, which it lists. {@code InvalidRangeException}: not one to three dimensions.
 *       {@code KernelSubmitException}: the arguments don't fit, or the device refuses. {@code
 *       ProgramBuildException} has the driver's {@code log()}.
 * </ul>
 *
 * <h2>What a parameter of your own kernel takes</h2>
 *
 * <ul>
 *   <li>A pointer: {@code Memory} or a {@code Tensor}.
 *   <li>A {@code __local} pointer: {@code LocalMemory}.
 *   <li>A scalar, or a {@code typedef} of one: A box of exactly that type: {@code 3f} for a {@code
 *       float}, and not {@code 3}.
 *   <li>A vector, such as {@code float4}: An array of that type and length: <code>
 *       new float[] &#123;1, 2, 3, 4&#125;</code>.
 *   <li>A struct, or a {@code typedef} of a vector: An array of primitives, or one primitive, of
 *       exactly its size. Only the size is checked.
 * </ul>
 *
 * <p>Anything else is a {@code KernelSubmitException}. OpenCL tells only the name of a {@code
 * typedef}, so Flipbook builds the source once more to ask what it stands for. A kernel with {@code
 * reqd_work_group_size} gets that size if the range gives none.
 *
 * <p>Nothing checks the indexes in your own kernels. On a CPU driver, a stray one can end the JVM.
 *
 * <h2>On CUDA</h2>
 *
 * <ul>
 *   <li>Kernels: {@code __global__} functions, by their name. Overloads, and those in a namespace,
 *       go by their mangled names. Each build option is a string of its own.
 *   <li>Ranges: The range counts threads, and a work-group is a block. If you give none, the block
 *       has up to 256 threads and divides the range, so a prime size is slow.
 *   <li>{@code extern __shared__}: Give its size as a {@code LocalMemory}, after the other
 *       arguments.
 *   <li>Arguments: Checked against the PTX, where a pointer and a {@code long} look the same, and
 *       vectors have only a size.
 *   <li>{@code HOST} memory: The JVM's memory, pinned and mapped for the GPU.
 *   <li>{@code SHARED} memory: The JVM's memory with a copy on the GPU. It is copied there at the
 *       first launch that takes it, and back at {@code finish}.
 *   <li>Failures: A launch returns before its kernel runs, so the error comes from a later call,
 *       which names the kernels that were under way. After an illegal address the device stays
 *       unusable until the process ends.
 *   <li>Threads: Any thread may use the queue. It uses the GPU's primary context, and leaves the
 *       thread's current one as it was.
 * </ul>
 *
 * <h2>From dpctl</h2>
 *
 * <ul>
 *   <li>{@code backend_type}, {@code device_type}: {@code Backend}, {@code DeviceType}.
 *   <li>{@code SyclDevice}, {@code SyclPlatform}, {@code SyclQueue}: {@code Device}, {@code
 *       Platform}, {@code DeviceQueue}.
 *   <li>{@code get_devices}: {@code Devices.list()}, {@code list(filter)}, {@code list(Backend,
 *       DeviceType)}.
 *   <li>{@code get_num_devices}: {@code Devices.list(...).size()}.
 *   <li>{@code select_default_device}: {@code Devices.select()}.
 *   <li>{@code select_cpu_device}, {@code select_gpu_device}, {@code select_accelerator_device},
 *       {@code select_host_device}: {@code Devices.select("cpu")}, and so on.
 *   <li>{@code has_cpu_devices}, {@code has_gpu_devices}, {@code has_accelerator_devices}, {@code
 *       has_host_device}: {@code !Devices.list("cpu").isEmpty()}, and so on.
 *   <li>{@code get_platforms}: {@code Devices.platforms()}.
 *   <li>{@code lsplatform}: {@code Platform.render(verbosity)}, {@code flipbook devices}.
 *   <li>{@code device_context}: {@code DeviceContext.open}.
 *   <li>{@code get_current_queue}: {@code DeviceQueue.current()}.
 *   <li>{@code get_current_backend}: {@code DeviceQueue.current().device().backend()}.
 *   <li>{@code get_current_device_type}: {@code DeviceQueue.current().device().type()}.
 *   <li>{@code get_num_activated_queues}: {@code DeviceContext.depth()}.
 *   <li>{@code is_in_device_context}: {@code DeviceContext.depth() > 0}.
 *   <li>{@code set_global_queue}: {@code DeviceQueue.setGlobal}.
 *   <li>{@code SyclQueueCreationError}: {@code QueueCreationException}.
 *   <li>{@code SyclKernelInvalidRangeError}: {@code InvalidRangeException}.
 *   <li>{@code SyclKernelSubmitError}: {@code KernelSubmitException}.
 *   <li>{@code dpctl.memory}: {@code Memory}.
 *   <li>{@code dpctl.program}: {@code Program}, {@code Kernel}.
 *   <li>{@code dpctl.tensor}: {@code Tensor}.
 * </ul>
 *
 * <h2>The JVM's signal handlers</h2>
 *
 * <p>PoCL replaces the signal handler with which the JVM throws on {@code 7 / 0}, and the division
 * then returns a value. Flipbook sets {@code POCL_SIGFPE_HANDLER=0} before it loads a driver, and
 * puts the JVM's handlers back after loading and after each build.
 *
 * <h2>Limits</h2>
 *
 * <ul>
 *   <li>Work-items of a function of the IR: 2,147,483,647.
 *   <li>New arrays of one launch, none freed until it ends: 256 MiB; then the function gives up.
 *   <li>How long a closing trace waits for a queue: 10 s; then a warning says that kernels are
 *       missing.
 *   <li>One allocation or copy that the host sees: Just under 2 GiB, and the JVM's {@code
 *       -XX:MaxDirectMemorySize}.
 * </ul>
 */
@NullMarked
package dev.flipbook.targets.device;

import org.jspecify.annotations.NullMarked;
