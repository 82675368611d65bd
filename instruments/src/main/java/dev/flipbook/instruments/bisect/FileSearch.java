package dev.flipbook.instruments.bisect;

import dev.flipbook.instruments.bisect.trial.Build;
import dev.flipbook.instruments.bisect.trial.Plan;
import dev.flipbook.instruments.bisect.trial.RecordedStep;
import dev.flipbook.instruments.bisect.trial.Scope;
import dev.flipbook.text.Labels;
import java.util.List;

/**
 * Searches a build, whose compilers count their steps anew in each process. The search is made
 * twice: among the files, each with all of its passes or none, and then among one file's steps.
 */
final class FileSearch {
  private FileSearch() {}

  /**
   * What a build adds to the answer.
   *
   * @param others the files without whose passes the first bad file does no harm
   */
  record Result(
      String file, List<String> others, boolean allowsSubsets, Build.Conclusion conclusion) {
    String heading() {
      return "first bad file: "
          + Labels.oneLine(file)
          + "\n"
          + (others.isEmpty()
              ? ""
              : "only when this is optimized too: "
                  + Labels.oneLine(String.join(", ", others))
                  + "\n");
    }
  }

  /** The bad files, the first bad one last, and a plan that is bad because of them. */
  private record BadFiles(List<RecordedStep> files, Plan plan) {}

  static Culprit run(Trials ofFiles, Build build, boolean minimal) {
    new Search(ofFiles, build).compareWithUnwatched();
    BadFiles bad = findFiles(ofFiles, build);
    RecordedStep file = bad.files.get(bad.files.size() - 1);
    Build.OneFile steps = build.within(file, bad.plan);
    Trials trials = ofFiles.next(steps::run);
    Search search = new Search(trials, steps);
    Search.Result found = search.run(minimal);
    Build.Repetition repeated =
        steps.repetitions(found.finest().lastGood(), found.finest().firstBad()).stream()
            .filter(way -> search.repeats(way.description(), way::runLastGood, way::runFirstBad))
            .findFirst()
            .orElse(null);
    Result result =
        new Result(
            file.label(),
            bad.files.stream().filter(each -> !each.equals(file)).map(RecordedStep::label).toList(),
            steps.allowsSubsets(),
            steps.conclude(found.step().found().firstBad(), repeated));
    return new Culprit(found, Scope.ALL, null, Object::toString, result, trials.count());
  }

  private static BadFiles findFiles(Trials trials, Build build) {
    List<RecordedStep> all = StepSearch.record(trials, build).steps();
    if (all.size() == 1) {
      return new BadFiles(all, Plan.ALL);
    }
    StepSearch.Result first = StepSearch.run(trials, build);
    if (first.isByPrefix()) {
      List<RecordedStep> set = MinimalSet.find(trials, first.found().firstBad().exceptions());
      return new BadFiles(set, Plan.only(set));
    }
    // A file's pass is its own name, so these are the files without which the build is good.
    return new BadFiles(
        all.stream().filter(file -> first.leftOut().contains(file.pass())).toList(), Plan.ALL);
  }
}
