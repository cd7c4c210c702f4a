package dev.shardbench.ci.cli;

import dev.shardbench.datasets.Origin;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.yaml.Draft;
import dev.shardbench.workloads.experiment.yaml.Suite;
import dev.shardbench.workloads.log.TrafficLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  @Option(names = "--out", paramLabel = "DIR", description = "Where the files go. Default: here.")
  private Path out = Path.of("");

  @Override
  public Integer call() throws IOException {
    boolean hasData = data != null || cluster.hasUrl();
    if (Stream.of(suite != null, data != null, cluster.hasUrl()).filter(given -> given).count() > 1
        || (suite != null && !traffic.isEmpty())) {
      throw new ExperimentException("Give a suite, --data or --url, and only one");
    }
    if ((data == null && (mappings != null || reading.anyGiven()))
        || (!hasData
            && (candidate != null || (traffic.isEmpty() && (query != null || index != null))))) {
      throw new ExperimentException("These options describe a data file: name it with --data");
    }
    Map<String, String> files = new LinkedHashMap<>();
    if (hasData || !traffic.isEmpty()) {
      refuseExisting(List.of(Draft.FILE));
      files.putAll(draft());
    } else {
      (suite == null ? List.of(Suite.starter()) : Suite.builtIn(suite))
          .forEach(file -> files.put(file.label(), file.text()));
      refuseExisting(files.keySet());
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = out.resolve(file.getKey());
      AtomicFile.write(path, file.getValue());
      if (file.getKey().endsWith(".yaml")) {
        console.result("Wrote " + path + ". Run it with: shardbench run " + path);
      }
    }
    return 0;
  }

  private void refuseExisting(Collection<String> names) throws IOException {
    for (String name : names) {
      if (Files.exists(out.resolve(name))) {
        throw new IOException(out.resolve(name) + " exists already, so nothing was written");
      }
    }
  }

  private Map<String, String> draft() throws IOException {
    TrafficLog log = traffic.isEmpty() ? null : TrafficLog.read(traffic);
    if (!cluster.hasUrl()) {
      Origin.File file = data == null ? null : reading.origin(data);
      return draft(file, mappings, log, Map.of("target", "elasticsearch"));
    }
    if (index == null) {
      throw new ExperimentException("--url needs --index");
    }
    String stem = Draft.indexName(index);
    List<String> copies = List.of(stem + "-definition.json", stem + "-sample.json.gz");
    refuseExisting(copies);
    Path definition = out.resolve(copies.get(0));
    Path sample = out.resolve(copies.get(1));
    try {
      Map<String, String> server = cluster.copy(index, definition, sample, console);
      return draft(new Origin.File(sample), definition, log, server);
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(definition);
      Files.deleteIfExists(sample);
      throw e;
    }
  }

  private Map<String, String> draft(
      Origin.@Nullable File file,
      @Nullable Path definition,
      @Nullable TrafficLog log,
      Map<String, String> server)
      throws IOException {
    Draft.Inputs inputs =
        new Draft.Inputs(file, index, reading.id(), definition, candidate, query, log, server);
    Draft draft = new Draft(inputs, out);
    refuseExisting(draft.files().keySet());
    draft.notes().forEach(console::remark);
    return draft.files();
  }
}
