package dev.flipbook.instruments.bisect.trial;

import java.util.List;

/**
 * What a trial with all passes on has seen.
 *
 * @param steps in the order in which they started, one process after another
 * @param numbersRepeat whether one thread of one run took all the steps, so that their numbers are
 *     the same every time
 * @param keysMayRace whether several threads of one run ran the same pass with no unit, so that
 *     only their order tells the steps apart
 */
public record Recording(
    List<RecordedRun> runs, List<RecordedStep> steps, boolean numbersRepeat, boolean keysMayRace) {}
