package dev.shardbench.reports;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.RunRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
  @TempDir Path folder;

  private void save(String name, MeasurementBuilder variant) throws IOException {
    RunRecord run = comparing(about("old", 10).counter("shards_searched", 5), variant).run();
    RunFile.write(run, folder.resolve(name).resolve(RunFile.NAME));
    Files.writeString(folder.resolve(name).resolve("report.html"), "");
  }

  private Document page() throws IOException {
    return Jsoup.parse(new History(folder).write(folder.resolve("pages")));
  }

  @Test
  void itLeadsWithWhatMovedKeepsAnInvalidRunAndLinksToEachReport() throws IOException {
    for (int run = 1; run <= 7; run++) {
      save(
          run + " <b>#",
          run == 2
              ? about("new", 5).differs(new Difference("hits", "1", "2"))
              : about("new", run < 5 ? 5 : 7));
    }

    assertThat(page().selectFirst(".sentence").text())
        .isEqualTo(
            "trial, search: new vs old stepped at run 5 from 0.500× to 0.700× (+40.0%, worse).");
    assertThat(page().text()).contains("In run 2: invalid", "The run is invalid", "2 <b>#");
    assertThat(page().select("td a").eachAttr("href"))
        .hasSize(7)
        .allMatch(
            link ->
                Files.exists(Path.of(folder.resolve("pages/history.html").toUri().resolve(link))));
  }

  @Test
  void twoNoisyRunsOfOneFileShowNoStep() throws IOException {
    save("1", MeasurementBuilder.timed("new", 7, 14, 8, 13, 7, 14, 9, 12, 7, 13));
    save("2", MeasurementBuilder.timed("new", 6, 12, 6, 11, 6, 11, 7, 10, 6, 11));

    assertThat(new History(folder).console()).startsWith("No step or drift was found");
  }

  @Test
  void itSaysWhereTheExperimentChangedAndSkipsABrokenFile() throws IOException {
    save("1", about("new", 5));
    save("2", about("new", 9).request("{\"size\": 500}"));
    Files.writeString(
        Files.createDirectory(folder.resolve("3")).resolve(RunFile.NAME), "{\"formatVersion\": 3,");

    assertThat(List.of(new History(folder).console(), page().text()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(
                        "(+80.0%, worse), where the request changed.",
                        "The experiment trial changed at run 2: the request.")
                    .containsPattern("Skipped one run. Cannot read .*3/run.json"));
  }

  @Test
  void itClaimsNothingOfOneRun() throws IOException {
    save("only", about("new", 5));

    assertThat(page().text())
        .contains("nothing can be said of a change", "In run 1: 2.00× faster")
        .doesNotContain("never changed");
    assertThat(page().select("figure")).isEmpty();
  }
}
