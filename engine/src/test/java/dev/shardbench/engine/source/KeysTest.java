package dev.shardbench.engine.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class KeysTest {
  @Test
  void numbersAreEqualByValue() {
    assertThat(Keys.convert(new BigDecimal("7.00"), ColumnType.INTEGER)).isEqualTo(7L);
    assertThat(Keys.convert(7.0, ColumnType.INTEGER)).isEqualTo(7L);
    assertThat(Keys.convert(700L, ColumnType.DECIMAL)).isEqualTo(new BigDecimal("7E+2"));
    assertThat(Keys.convert(new BigDecimal("0.1"), ColumnType.FLOAT)).isEqualTo(0.1);
    assertThat(Keys.convert(0.1, ColumnType.DECIMAL)).isEqualTo(new BigDecimal("0.1"));
  }

  @Test
  void aNumberIsNeverRoundedOntoAKey() {
    assertThat(Keys.convert(7.5, ColumnType.INTEGER)).isNull();
    assertThat(Keys.convert(new BigDecimal("9223372036854775808"), ColumnType.INTEGER)).isNull();
    assertThat(Keys.convert(9007199254740993L, ColumnType.DOUBLE)).isNull();
    assertThat(Keys.convert(0.123456789, ColumnType.FLOAT)).isNull();
    assertThat(Keys.convert(Double.NaN, ColumnType.DECIMAL)).isNull();
  }

  @Test
  void numbersOfAllTypesShareOneOrder() {
    List<Object> ascending =
        List.of(
            Double.NEGATIVE_INFINITY,
            -1L,
            0.5,
            9007199254740992.0,
            9007199254740993L,
            new BigDecimal("1e400"),
            Double.POSITIVE_INFINITY,
            Double.NaN);
    for (int i = 0; i < ascending.size(); i++) {
      for (int j = 0; j < ascending.size(); j++) {
        assertThat(Integer.signum(Keys.compare(ascending.get(i), ascending.get(j))))
            .isEqualTo(Integer.compare(i, j));
      }
    }
  }

  @Test
  void textIsOrderedByCodePoint() {
    assertThat(List.<Object>of("", "Z", "a", "a ", "\uFF21", "\uD83D\uDE00"))
        .isSortedAccordingTo(Keys::compare);
  }

  @Test
  void aUuidIsItsLowerCaseText() {
    String text = "f0000000-0000-0000-0000-00000000000a";
    assertThat(Keys.convert(text, ColumnType.UUID)).isEqualTo(UUID.fromString(text));
    assertThat(Keys.convert(UUID.fromString(text), ColumnType.TEXT)).isEqualTo(text);
    assertThat(Keys.convert(text.replace('f', 'F'), ColumnType.UUID)).isNull();
    assertThat(Keys.compare(UUID.fromString(text), new UUID(1, 1))).isPositive();
  }

  @Test
  void textIsNeitherANumberNorADate() {
    assertThat(Keys.comparable(ColumnType.TEXT, ColumnType.INTEGER)).isFalse();
    assertThat(Keys.comparable(ColumnType.TIMESTAMP, ColumnType.TEXT)).isFalse();
    assertThat(Keys.comparable(ColumnType.TIMESTAMP, ColumnType.INTEGER)).isFalse();
    assertThat(Keys.comparable(ColumnType.FLOAT, ColumnType.INTEGER)).isTrue();
  }
}
