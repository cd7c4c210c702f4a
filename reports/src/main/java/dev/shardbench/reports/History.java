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
    List<String> lines = new ArrayList<>();
    RatioHistory.moves(ratios).forEach(move -> lines.add(HistoryWording.sentence(move)));
    if (lines.isEmpty()) {
      lines.add(HistoryWording.stillness(ratios));
    }
    lines.addAll(notes);
    return Escaping.lines(lines);
  }

  /** Writes history.html, and returns its path. */
  public Path write(Path folder) throws IOException {
    Path page = folder.resolve("history.html");
    Path from = Files.createDirectories(folder).toRealPath();
    List<HistoryPage.Saved> saved = new ArrayList<>();
    for (Map.Entry<Path, JudgedRun> run : runs) {
      Path report = run.getKey();
      String link = Files.exists(report) ? url(from.relativize(report)) : null;
      saved.add(new HistoryPage.Saved("./" + root.relativize(report.resolveSibling("")), link));
    }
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
