/** TVM's print logs, and the Python in which it writes its IR. */
@NullMarked
package dev.flipbook.dump.read.internal.format.tvm;

import org.jspecify.annotations.NullMarked;
