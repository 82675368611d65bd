/** The binding to OpenCL, and the small IR as OpenCL C. */
@NullMarked
package dev.flipbook.targets.internal.opencl;

import org.jspecify.annotations.NullMarked;
