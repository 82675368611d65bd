package dev.flipbook.dump.read.internal.format.mlir;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.flipbook.listing.Section;
import dev.flipbook.pipeline.UnitPath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What all the dumps of a log say together about how its operations nest. A header does not tell a
 * nested module from the outermost, and a function may be printed long before its module is.
 */
final class MlirNesting {
  private final Set<String> nested = new HashSet<>();
  private final Set<String> outermost = new HashSet<>();

  /** The names directly inside an unnamed nested module, and those inside the module around it. */
  private final Set<String> inUnnamed = new HashSet<>();

  private final Set<String> aroundUnnamed = new HashSet<>();
  private final SetMultimap<String, UnitPath> paths = HashMultimap.create();

  /** The paths that a dump of the outermost module gave. */
  private final Set<UnitPath> rooted = new HashSet<>();

  MlirNesting(List<MlirDump> dumps) {
    for (MlirDump dump : dumps) {
      List<UnitPath> units = dump.units();
      for (UnitPath unit : units) {
        nested.add(MlirDump.bareName(unit));
        if (isUnnamedModule(unit.parent())) {
          inUnnamed.add(MlirDump.bareName(unit));
        }
      }
      if (dump.module() && units.stream().anyMatch(MlirNesting::isUnnamedModule)) {
        aroundUnnamed.addAll(children(dump));
      }
    }
    dumps.stream()
        .filter(dump -> dump.module() && dump.named() && !nested.contains(dump.name()))
        .forEach(dump -> outermost.add(dump.name()));
    Set<String> placed = new HashSet<>();
    for (MlirDump dump : dumps) {
      if (isWhole(dump)) {
        // The first module that holds a name says where it is.
        List<UnitPath> fresh =
            dump.units().stream()
                .filter(unit -> !placed.contains(MlirDump.bareName(unit)))
                .toList();
        rooted.addAll(fresh);
        fresh.forEach(unit -> paths.removeAll(MlirDump.bareName(unit)));
        fresh.forEach(unit -> paths.put(MlirDump.bareName(unit), unit));
        fresh.forEach(unit -> placed.add(MlirDump.bareName(unit)));
      } else {
        dump.units().stream()
            .filter(unit -> !placed.contains(MlirDump.bareName(unit)))
            .forEach(
                unit ->
                    paths.put(
                        MlirDump.bareName(unit),
                        MlirDump.join(Section.unitNamed(dump.name()), unit)));
      }
    }
  }

  /** Returns whether a dump is of the outermost module. */
  boolean isWhole(MlirDump dump) {
    if (!dump.module() || !dump.place().isWhole()) {
      return false;
    }
    if (!dump.header().unit().isEmpty()) {
      return true;
    }
    if (dump.named()) {
      return outermost.size() == 1 && outermost.contains(dump.name());
    }
    if (!nested.contains(MlirSplitter.MODULE)
        || dump.units().stream().anyMatch(MlirNesting::isUnnamedModule)) {
      return true;
    }
    Set<String> own = children(dump);
    return Sets.intersection(own, aroundUnnamed).size() > Sets.intersection(own, inUnnamed).size();
  }

  /** Returns the paths at which an operation of this name is going to be seen. */
  Set<UnitPath> pathsOf(String name) {
    return paths.get(name);
  }

  /**
   * Drops each path that is only the end of another. A dump of a nested operation gives such paths,
   * since it does not say what lies around it.
   */
  Set<UnitPath> withoutTails(Set<UnitPath> candidates) {
    Set<UnitPath> whole = new TreeSet<>(candidates);
    whole.removeIf(
        path ->
            !rooted.contains(path)
                && candidates.stream().anyMatch(other -> isTailOf(path.names(), other.names())));
    return whole;
  }

  private static boolean isTailOf(List<String> tail, List<String> path) {
    return tail.size() < path.size()
        && path.subList(path.size() - tail.size(), path.size()).equals(tail);
  }

  private static boolean isUnnamedModule(UnitPath path) {
    return MlirDump.bareName(path).equals(MlirSplitter.MODULE);
  }

  private static Set<String> children(MlirDump dump) {
    return dump.units().stream()
        .filter(unit -> unit.names().size() == 1)
        .map(MlirDump::bareName)
        .collect(Collectors.toSet());
  }
}
