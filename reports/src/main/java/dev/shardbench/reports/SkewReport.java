package dev.shardbench.reports;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.chart.Charts;
import dev.shardbench.reports.html.SkewPage;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.reports.run.SkewForecast;
import dev.shardbench.reports.text.SkewSummary;
import java.io.IOException;
import java.nio.file.Path;

/** A forecast of shard sizes, in every output format. */
public record SkewReport(SkewForecast forecast) {
  /** Writes skew.html and skew.json, and returns the path of the first. */
  public Path write(Path folder) throws IOException {
    String json = new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(forecast);
    AtomicFile.write(folder.resolve("skew.json"), json + "\n");
    Path page = folder.resolve("skew.html");
    AtomicFile.write(page, new SkewPage(new SkewSummary(forecast), Charts.canDraw()).render());
    return page;
  }

  public String console() {
    return new SkewSummary(forecast).console();
  }
}
