package dev.flipbook.trace.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumbersTest {
  /** The expected texts come from C's printf. */
  @Test
  void statisticsAreRoundedAsInC() {
    assertThat(Statistics.percentage(2.675)).isEqualTo("2.67");
    assertThat(Statistics.percentage(1.125)).isEqualTo("1.12");
    assertThat(Statistics.percentage(0.03125)).isEqualTo("0.0312");
    assertThat(Statistics.percentage(0.01)).isEqualTo("1.000e-02");
    assertThat(Statistics.percentage(0.00099999)).isEqualTo("1.000e-03");
    assertThat(Statistics.duration(0.0078125)).isEqualTo("7.81250000e-03");
    assertThat(Statistics.duration(0)).isEqualTo("0.00000000e+00");
  }

  @Test
  void integersAreWrittenAsTheJdkWritesThem() {
    Random random = new Random(1);
    List<Long> values = new ArrayList<>(List.of(Long.MAX_VALUE, Long.MIN_VALUE));
    for (long power = 1; power < Long.MAX_VALUE / 10; power *= 10) {
      values.addAll(List.of(power - 1, power, -power, random.nextLong(power * 10)));
    }
    random.longs(2000, 0, Long.MAX_VALUE).forEach(values::add);
    for (long value : values) {
      assertThat(new Bytes().decimal(value).toArray()).asString().isEqualTo(Long.toString(value));
      assertThat(new Bytes().micros(value).toArray())
          .asString()
          .isEqualTo(java.math.BigDecimal.valueOf(value, 3).toPlainString());
    }
  }
}
