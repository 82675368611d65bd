package dev.flipbook.hosts.agent.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.flipbook.hosts.agent.survey.Evidence.Subject;
import java.util.List;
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
    assertThat(new Ranking.Entry<>("inner", PASSES, List.of(), true).score())
        .isBetween(0.8 * Ranking.score(PASSES), 0.99 * Ranking.score(PASSES));
  }

  @Test
  void handingTheResultOnOutweighsSomeTime() {
    assertThat(order(new Evidence(0.2, 20, 20, 20, 0, 0.3, Subject.PIPED_IR, true)))
        .containsExactly("rival", "passes");
  }

  @Test
  void whatTakesNextToNoTimeIsLeftOut() {
    assertThat(order(new Evidence(0.0001, 20, 20, 20, 0, 0.3, Subject.IR, true)))
        .containsExactly("passes");
  }
}
