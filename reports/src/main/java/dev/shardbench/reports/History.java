package dev.shardbench.reports;

import dev.shardbench.reports.chart.Charts;
import dev.shardbench.reports.html.HistoryPage;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.verdict.JudgedRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The runs saved in a folder, oldest first. */
public final class History {
  private final List<Map.Entry<String, RunRecord>> runs = new ArrayList<>();

  /** Reads every run.json under the folder. A failure's message is fit to show to a user. */
  public History(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder.toRealPath())) {
      for (Path file : files.filter(each -> each.endsWith(RunFile.NAME)).sorted().toList()) {
        runs.add(
            Map.entry(
                folder.toRealPath().relativize(file.resolveSibling("")).toString(),
                RunFile.read(file)));
      }
    }
    if (runs.isEmpty()) {
      throw new IOException(folder + " holds no " + RunFile.NAME + ", at any depth");
    }
    runs.sort(Comparator.comparing(each -> each.getValue().started()));
  }

  /** Writes history.html, and returns its path. */
  public Path write(Path folder) throws IOException {
    Path page = folder.resolve("history.html");
    AtomicFile.write(
        page,
        new HistoryPage(
                runs.stream().map(Map.Entry::getKey).toList(),
                runs.stream().map(each -> JudgedRun.of(each.getValue())).toList(),
                Charts.canDraw())
            .render());
    return page;
  }
}
