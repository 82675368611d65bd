/**
 * What a function costs as hardware: cycles, DSPs and memory blocks, from Vitis HLS or from an
 * estimate. Start at {@link dev.flipbook.targets.hls.Profiler}.
 */
@NullMarked
package dev.flipbook.targets.hls;

import org.jspecify.annotations.NullMarked;
