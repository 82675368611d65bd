package dev.flipbook.listing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BareNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "v3 = add v1, v2|v3",
        "  t7: i32 := t1 + 4|t7",
        "int t7 = t1|t7",
        "12: v1, v2 <- split v0|v1 v2",
        "fn f(v0, v1) {|v0 v1",
        "bb2(v4):|bb2 v4",
        "Add[dst=v3, left=v1, right=v2]|v3",
        "Function[name=f, params=[v0, v1], body=v2]|v0 v1",
        "add t0, t1, t2|''",
        "fadd v0.4s, v1.4s|''",
        "r3 = r1 + r2|''",
        "g1 = v2|''",
        "global v1 = 5|''",
        "*v3 = v1|''",
        "a[v3] = v1|''",
        "v3.field = v1|''",
        "if v3 == 0 goto L2|''",
        "print \"v3 = 1\"|''"
      })
  void onlyAPlaceThatLeavesNoDoubtDefinesAName(String line, String defined) {
    UnitListing listing = Texts.parse(Syntax.USUAL, line + "\n");
    assertThat(
            String.join(
                " ",
                IntStream.range(0, listing.nameCount())
                    .filter(name -> listing.definition(name) >= 0)
                    .mapToObj(listing::spelling)
                    .toList()))
        .isEqualTo(defined);
  }
}
