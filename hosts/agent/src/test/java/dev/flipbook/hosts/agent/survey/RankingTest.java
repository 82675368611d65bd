package dev.flipbook.hosts.agent.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.hosts.agent.survey.Evidence.Subject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each rival is like a compiler's passes in all ways but one. */
class RankingTest {
  private static final Evidence PASSES = new Evidence(0.3, 20, 20, 20, 0, 0.3, Subject.IR, true);

  private static List<String> order(Evidence rival, Evidence... aroundRival) {
    return Ranking.best(
            List.of(
                new Ranking.Entry<>("rival", rival, List.of(aroundRival)),
                new Ranking.Entry<>("passes", PASSES, List.of())))
        .stream()
        .map(Ranking.Entry::method)
        .toList();
  }

  @Test
  void passesWinOverWhatCoversMoreTimeButLacksOneOfTheirMarks() {
    Evidence nodesOfATree = new Evidence(0.5, 20, 20, 2000, 0, 0.3, Subject.IR, true);
    Evidence callbacks = new Evidence(0.5, 20, 900, 900, 0, 0.3, Subject.IR, true);
    Evidence recursion = new Evidence(0.5, 20, 20, 20, 1, 0.3, Subject.IR, true);
    Evidence wrappers = new Evidence(0.5, 20, 20, 20, 0, 0.99, Subject.IR, true);
    Evidence setUp = new Evidence(0.5, 20, 20, 20, 0, 0.3, Subject.CONTEXT, true);
    Evidence twoSteps = new Evidence(1, 2, 2, 2, 0, 0.5, Subject.IR, true);
    Evidence aDriversCalls = new Evidence(0.5, 20, 20, 20, 0, 0.3, Subject.IR, false);
    assertThat(
            List.of(nodesOfATree, callbacks, recursion, wrappers, setUp, twoSteps, aDriversCalls))
        .allSatisfy(rival -> assertThat(order(rival)).first().isEqualTo("passes"));
  }

  @Test
  void whatRunsInsideThePassesComesAfterThemUnlessItIsTheSamePasses() {
    Evidence visits = new Evidence(0.3, 40, 40, 40, 0, 0.3, Subject.IR, true);
    assertThat(order(visits)).containsExactly("rival", "passes");
    assertThat(order(visits, PASSES)).containsExactly("passes", "rival");
    assertThat(new Ranking.Entry<>("inner", PASSES, List.of(), Ranking.Kin.INNER_TWIN).score())
        .isBetween(0.8 * Ranking.score(PASSES), 0.99 * Ranking.score(PASSES));
  }

  @Test
  void handingTheResultOnOutweighsSomeTime() {
    assertThat(order(new Evidence(0.2, 20, 20, 20, 0, 0.3, Subject.PIPED_IR, true)))
        .containsExactly("rival", "passes");
  }

  @Test
  void theBestIsDoubtedIfItLacksAMarkOfPasses() {
    assertThat(
            Stream.of(
                PASSES,
                new Evidence(0.1, 3, 3, 3, 0, 0.6, Subject.UNKNOWN, true),
                new Evidence(0.1, 4, 4, 4, 0, 0.6, Subject.IR, false),
                new Evidence(0.8, 80, 100, 100, 0.99, 0.5, Subject.PIPED_IR, true)))
        .allMatch(passes -> doubtOf(passes).isEmpty());
    assertThat(doubtOf(new Evidence(0.01, 6, 6, 6, 0, 0.5, Subject.IR, true))).contains("little");
    assertThat(doubtOf(new Evidence(0.2, 2, 2, 2, 0, 0.5, Subject.IR, true))).contains("two");
    assertThat(doubtOf(new Evidence(0.9, 9, 9, 9, 0.8, 0.5, Subject.UNKNOWN, true)))
        .contains("inside itself");
    assertThat(doubtOf(new Evidence(0.5, 9, 9, 9, 0, 0.5, Subject.CONTEXT, true))).contains("IR");
    assertThat(doubtOf(new Evidence(0.5, 9, 9, 9, 0, 0.5, Subject.UNKNOWN, false))).contains("IR");
  }

  private static String doubtOf(Evidence evidence) {
    return new Ranking.Entry<>("best", evidence, List.of()).doubt();
  }

  @Test
  void whatTakesNextToNoTimeIsLeftOut() {
    assertThat(order(new Evidence(0.0001, 20, 20, 20, 0, 0.3, Subject.IR, true)))
        .containsExactly("passes");
  }
}
