package dev.flipbook.text;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The events that a flight recording of ours may hold. People pass recordings around, and the JDK's
 * others tell of the command line, the environment, properties, files, hosts and the messages of
 * exceptions. Each JDK adds more, so this lists what is wanted.
 */
public final class JfrEvents {
  private static final Set<String> WANTED =
      Set.of(
          """
          ExecutionSample NativeMethodSample CPULoad ThreadCPULoad CPUInformation PhysicalMemory
          ThreadStart ThreadEnd ThreadPark ThreadSleep JavaMonitorEnter JavaMonitorWait
          JavaThreadStatistics ClassLoadingStatistics ExceptionStatistics
          ObjectAllocationSample ObjectAllocationInNewTLAB ObjectAllocationOutsideTLAB
          ThreadAllocationStatistics AllocationRequiringGC
          GarbageCollection YoungGarbageCollection OldGarbageCollection G1GarbageCollection
          ParallelOldGarbageCollection SystemGC GCPhasePause GCPhasePauseLevel1 GCPhasePauseLevel2
          GCPhaseConcurrent GCCPUTime GCHeapSummary G1HeapSummary PSHeapSummary MetaspaceSummary
          GCReferenceStatistics GCConfiguration GCHeapConfiguration ZAllocationStall
          Compilation CompilationFailure CompilerStatistics CompilerConfiguration Deoptimization
          CodeCacheFull CodeCacheStatistics SafepointBegin ExecuteVMOperation ActiveSetting DataLoss
          """
              .strip()
              .split("\\s+", -1));

  private JfrEvents() {}

  /**
   * Returns settings, such as {@code jdk.CPULoad#enabled}, with every unwanted event turned off.
   */
  public static Map<String, String> onlyWanted(Map<String, String> settings) {
    Map<String, String> wanted = new TreeMap<>();
    settings.forEach(
        (key, value) -> {
          String event = key.split("#", 2)[0];
          if (event.startsWith("dev.flipbook.")
              || (event.startsWith("jdk.") && WANTED.contains(event.substring("jdk.".length())))) {
            wanted.put(key, value);
          } else {
            wanted.put(event + "#enabled", "false");
          }
        });
    return wanted;
  }
}
