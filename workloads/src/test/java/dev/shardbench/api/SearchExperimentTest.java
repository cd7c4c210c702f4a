package dev.shardbench.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchExperimentTest {
  private static final String COUNT =
      "{\"size\": 0, \"query\": {\"term\": {\"country\": \"{{country}}\"}}}";
  private static final String ELEMENTS =
      "{\"size\": 0, \"aggs\": {\"e\": {\"terms\": {\"field\": \"element\"}}}}";

  @TempDir Path folder;
  private SearchExperiment experiment;

  @BeforeEach
  void describe() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("weather.yaml"),
            """
            data: {weather: {generate: {name: weather, documents: 200000}}}
            variants:
              today: {target: engine, heap: 256m}
              candidate: {target: engine, heap: 256m, fast_paths: none}
            """);
    experiment = SearchExperiment.of(file).reportsIn(folder.resolve("reports"));
  }

  @Test
  void aSlowdownFailsWithTheDecisionAndTheReport() {
    assertThatThrownBy(() -> experiment.request("elements", "weather", ELEMENTS).assertNotSlower())
        .isInstanceOf(AssertionError.class)
        .hasMessageStartingWith("On Shardbench engine, keep today: candidate is")
        .satisfies(
            failure ->
                assertThat(Path.of(failure.getMessage().replaceFirst("(?s).*Report: ", "")))
                    .exists());
  }

  @Test
  void otherAnswersFail() {
    SearchExperiment wrong =
        experiment
            .parameter("country", List.of("country-1", "country-2"))
            .request("count", "weather", COUNT)
            .requestOn("candidate", "count", COUNT.replace("{{country}}", "country-1"));

    assertThatThrownBy(wrong::assertNotSlower)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("The answers differ");
  }

  @Test
  void aMistakeNamesItsPlace() {
    assertThatThrownBy(() -> experiment.request("count", "weather", "{\"size\": ").run())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("the body of 'count', line 1");
    assertThatThrownBy(
            () ->
                experiment
                    .request("e", "weather", ELEMENTS)
                    .requestOn("candidat", "e", ELEMENTS)
                    .run())
        .hasMessageContaining("Did you mean 'candidate'?");
  }
}
