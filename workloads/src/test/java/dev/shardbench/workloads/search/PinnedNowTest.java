package dev.shardbench.workloads.search;

import static dev.shardbench.workloads.answers.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinnedNowTest {
  private static final String MAPPING =
      """
      {'properties': {'at': {'type': 'date'}, 'word': {'type': 'keyword'},
                      'day': {'type': 'date', 'format': 'dd/MM/yyyy'}}}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          {'range': {'at': {'gte': 'now-7d/d'}}} => {'range': {'at': {'gte': 'NOW||-7d/d'}}}
          {'range': {'word': {'gte': 'now'}}} => {'range': {'word': {'gte': 'now'}}}
          {'term': {'word': 'now'}} => {'term': {'word': 'now'}}
          {'range': {'day': {'lt': 'now'}}} => {'range': {'day': {'lt': 'NOW||', 'format': 'dd/MM/yyyy||strict_date_optional_time'}}}
          {'date_range': {'field': 'at', 'ranges': [{'to': 'now+1h'}]}} => {'date_range': {'field': 'at', 'ranges': [{'to': 'NOW||+1h'}]}}
          {'date_histogram': {'field': 'at', 'hard_bounds': {'max': 'now'}}} => {'date_histogram': {'field': 'at', 'hard_bounds': {'max': 'NOW||'}}}
          """)
  void pinsDateMathAndLeavesWordsAlone(String written, String sent) throws IOException {
    String now = "2018-02-01T00:00:00Z";
    PinnedNow pinned = new PinnedNow(Instant.parse(now), List.of(json(MAPPING)));
    assertThat(pinned.applyTo(json("{'a': [" + written + "]}")))
        .isEqualTo(json("{'a': [" + sent.replace("NOW", now) + "]}"));
  }
}
