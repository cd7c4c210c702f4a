package dev.shardbench.ci.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.draft.Draft;
import dev.shardbench.workloads.draft.DraftFolder;
import dev.shardbench.workloads.draft.DraftSource;
import dev.shardbench.workloads.draft.TrackDraft;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.experiment.yaml.Suite;
import dev.shardbench.workloads.log.TrafficLog;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.track.Track;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Writes a commented experiment file to start from.")
final class InitCommand implements Callable<Integer> {
  @Mixin private final Console console = new Console();
  @Mixin private final FileOptions reading = new FileOptions();

  @Mixin private final ClusterOptions cluster = new ClusterOptions();

  @Parameters(
      arity = "0..1",
      paramLabel = "SUITE",
      description = "Writes this suite's files instead.")
  private @Nullable String suite;

  @Option(
      names = "--data",
      paramLabel = "FILE",
      description = "Writes an experiment on this data file, with its inferred mapping.")
  private @Nullable Path data;

  @Option(
      names = "--query",
      paramLabel = "FILE",
      description = "A search body, or requests as pasted from Kibana's console.")
  private @Nullable Path query;

  @Option(
      names = "--mappings",
      paramLabel = "FILE",
      description =
          "The data's mapping or a part of it, or a whole definition as GET index prints it.")
  private @Nullable Path mappings;

  @Option(
      names = "--candidate",
      paramLabel = "FILE",
      description = "The mapping or the definition to compare with today's.")
  private @Nullable Path candidate;

  @Option(
      names = "--candidate-version",
      paramLabel = "V",
      description =
          "The version of Elasticsearch or OpenSearch to compare with today's, or 'latest'.")
  private @Nullable String candidateVersion;

  @Option(
      names = "--traffic",
      paramLabel = "LOG",
      arity = "1..*",
      description = "Writes a request for each of the most frequent shapes in these logs.")
  private List<Path> traffic = new ArrayList<>();

  @Option(
      names = "--index",
      paramLabel = "NAME",
      description = "The index at --url; otherwise the name that the requests use.")
  private @Nullable String index;

  @Option(
      names = "--track",
      paramLabel = "DIR",
      description =
          "Writes an experiment from this Rally track or OpenSearch Benchmark workload. --data replaces its corpus.")
  private @Nullable Path track;

  @Option(
      names = "--challenge",
      paramLabel = "NAME",
      description = "The track's challenge or test procedure, in place of its default.")
  private @Nullable String challenge;

  @Option(
      names = "--track-params",
      paramLabel = "K:V,...",
      description = "The track's parameters; also as JSON, or a file of it.")
  private @Nullable String trackParameters;

  @Option(names = "--out", paramLabel = "DIR", description = "Where the files go. Default: here.")
  private Path out = Path.of("");

  @Override
  public Integer call() throws IOException {
    boolean hasData = data != null || cluster.hasUrl() || track != null;
    if (track == null && (challenge != null || trackParameters != null)) {
      throw new ExperimentException("--challenge and --track-params go only with --track");
    }
    if (track != null
        && (cluster.hasUrl()
            || reading.anyGiven()
            || !traffic.isEmpty()
            || Stream.of(suite, query, mappings, index).anyMatch(Objects::nonNull))) {
      throw new ExperimentException(
          "A track has its own indices and requests. Beside --track, give only --data, --candidate and --candidate-version");
    }
    if (Stream.of(suite != null, data != null, cluster.hasUrl()).filter(given -> given).count() > 1
        || (suite != null && !traffic.isEmpty())) {
      throw new ExperimentException("Give a suite, --data or --url, and only one");
    }
    if ((data == null && (mappings != null || reading.anyGiven()))
        || (!hasData
            && (candidate != null
                || candidateVersion != null
                || (traffic.isEmpty() && (query != null || index != null))))) {
      throw new ExperimentException("These options describe a data file: name it with --data");
    }
    try (DraftFolder folder = new DraftFolder(out)) {
      if (hasData || !traffic.isEmpty()) {
        draft(folder).forEach(console::remark);
      } else {
        for (ExperimentFile file :
            suite == null ? List.of(Suite.starter()) : Suite.builtIn(suite)) {
          folder.writeExperiment(file.label(), file.text());
        }
      }
      folder.publish().stream()
          .filter(file -> file.toString().endsWith(".yaml"))
          .forEach(this::announce);
    } catch (IOException | RuntimeException e) {
      if (Scratch.isJvmStopping()) {
        throw new IOException("Interrupted, so nothing was written", e);
      }
      throw e;
    }
    return 0;
  }

  private List<String> draft(DraftFolder folder) throws IOException {
    folder.refuseExisting(Draft.FILE);
    TrafficLog log = traffic.isEmpty() ? null : TrafficLog.read(traffic);
    Draft draft = new Draft(index, candidate, candidateVersion, query, log);
    if (track != null) {
      Path own = data == null ? null : reading.origin(data).paths().get(0);
      return new TrackDraft(
              track,
              challenge,
              Track.parameters(requireNonNullElse(trackParameters, "")),
              own,
              draft)
          .write(folder);
    }
    if (data != null) {
      return draft.write(new DraftSource(reading.origin(data), reading.id(), mappings), folder);
    }
    if (!cluster.hasUrl()) {
      return draft.writeWithoutData(folder);
    }
    if (index == null) {
      throw new ExperimentException("--url needs --index");
    }
    return cluster.write(draft, index, folder, console);
  }

  /** What the machine lacks, such as a JDK for the server, is said now. */
  private void announce(Path file) {
    try {
      List<Experiment> unused = ExperimentFile.read(file).parse(false);
    } catch (ExperimentException e) {
      console.remark("To mend before a run: " + e.getMessage());
    }
    console.result("Wrote " + file + ". Run it with: shardbench run " + file);
  }
}
