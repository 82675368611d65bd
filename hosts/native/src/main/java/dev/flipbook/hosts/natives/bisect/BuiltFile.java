package dev.flipbook.hosts.natives.bisect;

import dev.flipbook.hosts.natives.compiler.Compile;
import dev.flipbook.hosts.natives.compiler.Compiler;
import dev.flipbook.hosts.natives.compiler.Invocation;
import dev.flipbook.instruments.bisect.trial.RecordedRun;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import java.util.Set;

/**
 * A compile that the build was seen to make.
 *
 * @param decision what the search knows it as
 */
record BuiltFile(Compiler compiler, Invocation invocation, Compile compile, RecordedStep decision) {
  /** A build is one run to the search, which tells the files apart by their keys. */
  static final RecordedRun RUN = new RecordedRun("build", "", Set.of(), "");
}
