package dev.shardbench.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.reports.chart.Charts;
import dev.shardbench.reports.html.HistoryPage;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.text.Escaping;
import dev.shardbench.reports.text.HistoryWording;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.RatioHistory;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The runs saved in a folder, oldest first. */
public final class History {
  private final Path root;
  private final List<Map.Entry<Path, JudgedRun>> runs = new ArrayList<>();
  private final List<RatioHistory> ratios;
  private final List<String> notes = new ArrayList<>();

  /**
   * Reads every run.json under the folder, but for broken ones. A failure's message is fit to show
   * to a user.
   */
  public History(Path folder) throws IOException {
    root = folder.toRealPath();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(each -> each.endsWith(RunFile.NAME)).sorted().toList()) {
        try {
          runs.add(Map.entry(file.resolveSibling("report.html"), JudgedRun.of(RunFile.read(file))));
        } catch (IOException broken) {
          notes.add("Skipped one run. " + broken.getMessage());
        }
      }
    }
    if (runs.isEmpty()) {
      throw new IOException(
          notes.isEmpty()
              ? folder + " holds no " + RunFile.NAME + ", at any depth"
              : String.join("\n", notes));
    }
    runs.sort(Comparator.comparing(each -> each.getValue().run().started()));
    ratios = RatioHistory.all(judged());
    notes.addAll(HistoryWording.changes(ratios));
  }

  private List<JudgedRun> judged() {
    return runs.stream().map(Map.Entry::getValue).toList();
  }

  /** What moved, as lines for a terminal. */
  public String console() {
    List<RatioHistory.Move> moves = RatioHistory.moves(ratios);
    return Stream.concat(
            moves.isEmpty()
                ? Stream.of(HistoryWording.stillness(ratios))
                : moves.stream().map(HistoryWording::sentence),
            notes.stream())
        .map(Escaping::oneLine)
        .collect(Collectors.joining("\n"));
  }

  /** Writes history.html, and returns its path. */
  public Path write(Path folder) throws IOException {
    Path page = folder.resolve("history.html");
    Path from = Files.createDirectories(folder).toRealPath();
    List<HistoryPage.Saved> saved =
        runs.stream()
            .map(Map.Entry::getKey)
            .map(
                report ->
                    new HistoryPage.Saved(
                        "./" + root.relativize(report.resolveSibling("")),
                        Files.exists(report) ? url(from.relativize(report)) : null))
            .toList();
    AtomicFile.write(
        page, new HistoryPage(saved, judged(), ratios, notes, Charts.canDraw()).render());
    return page;
  }

  private static String url(Path relative) {
    StringJoiner url = new StringJoiner("/");
    relative.forEach(
        name -> url.add(URLEncoder.encode(name.toString(), UTF_8).replace("+", "%20")));
    return url.toString();
  }
}
