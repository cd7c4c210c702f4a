package dev.shardbench.workloads.experiment.yaml;

import dev.shardbench.reports.run.Acceptance;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.Mistakes;
import dev.shardbench.workloads.config.ServerChoices;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Workload;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.registry.TargetTypes;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the top level of an experiment, with its data, parameters and acceptances. */
final class ExperimentReader {
  static final List<String> KEYS =
      Stream.concat(
              Stream.of(
                  "title",
                  "description",
                  "now",
                  "caches",
                  "margin",
                  "budget",
                  "rounds",
                  "restarts",
                  "load",
                  "writes",
                  "traffic",
                  "data",
                  "variants",
                  "parameters",
                  "requests",
                  "expect",
                  "accept",
                  "sweep",
                  "quick"),
              TargetTypes.ALL.stream().flatMap(type -> type.topLevelKeys().stream()))
          .toList();

  private final ConfigNode root;
  private final ServerChoices choices;
  private final Mistakes mistakes = new Mistakes();

  private final Set<String> notes = new LinkedHashSet<>();
  private final LogReader logs;

  ExperimentReader(ConfigNode root, ServerChoices choices, LogReader logs) {
    this.logs = logs;
    this.choices = choices;
    this.root = root.allowing(KEYS);
  }

  Experiment read(String name, @Nullable SweepPoint point) {
    List<ConfigNode> entries = root.get("data").entries();
    Map<String, DataEntry> data =
        mistakes.readEach(entries, new DataReader(entries, notes::add)::read);
    Map<String, Variant> declared =
        mistakes.readEach(
            root.get("variants").someEntries("a variant or more"),
            new VariantReader(root, choices, notes::add)::read);
    Set<String> names = new LinkedHashSet<>(root.get("data").keys());
    for (Variant variant : declared.values()) {
      for (IndexOptions index : variant.ownData().options(data).values()) {
        names.addAll(index.aliases().keySet());
      }
    }
    List<String> indices = List.copyOf(names);
    if (root.get("traffic").isPresent()) {
      mistakes.report();
      logs.addRequests(root, indices).forEach(notes::add);
    }
    Map<String, Request> requests = requests(declared.values(), indices);
    Map<String, Parameter> parameters =
        mistakes.readEach(
            root.get("parameters").entries(), entry -> parameter(entry, requests.values()));
    mistakes.report();
    Map<String, Variant> variants = new WritesReader(root).addTo(declared);
    Optional<LoadReader.Read> load =
        new LoadReader(root.get("load"), variants.values(), requests.values()).read();
    Optional<Workload> concurrent = load.map(LoadReader.Read::workload);
    concurrent.ifPresent(workload -> requests.replaceAll((any, request) -> request.with(workload)));
    Optional<WorkloadRun> mix =
        concurrent.flatMap(workload -> workload.mix(List.of())).map(Workload.Mix::record);
    ExpectationReader reader =
        new ExpectationReader(
            variants, requests, mix, load.filter(LoadReader.Read::countsErrors).isPresent());
    List<Expectation> expectations = new ArrayList<>();
    for (ConfigNode entry : root.get("expect").items()) {
      mistakes.attempt(() -> expectations.addAll(reader.read(entry)));
    }
    List<String> timed = new ArrayList<>(requests.keySet());
    concurrent.ifPresent(any -> timed.add(WorkloadRun.Mix.NAME));
    List<Acceptance> accepted = new ArrayList<>();
    for (ConfigNode entry : root.get("accept").items()) {
      mistakes.attempt(
          () -> accepted.add(acceptance(name, entry, timed, root.get("variants").keys())));
    }
    mistakes.report();
    Experiment experiment =
        new Experiment(
            name,
            root.get("title").or(name, ConfigNode::text),
            root.get("description").orNull(ConfigNode::text),
            point,
            root.get("now").orNull(ExperimentReader::instant),
            root.get("caches").or(false, ConfigNode::flag),
            root.get("margin").or(0.05, ConfigNode::margin),
            root.get("budget").or(Budget.DEFAULT, Budget::read),
            root.get("rounds").orNull(rounds -> (int) rounds.whole(2, ExperimentFile.MAX_ROUNDS)),
            root.get("restarts").orNull(restarts -> (int) restarts.whole(2, 100)),
            load.map(LoadReader.Read::block).orElse(null),
            data,
            List.copyOf(variants.values()),
            parameters,
            List.copyOf(requests.values()),
            expectations,
            accepted,
            List.copyOf(notes));
    new ClusterDataCheck(root, experiment).run();
    return experiment;
  }

  private Map<String, Request> requests(Collection<Variant> variants, List<String> indices) {
    RequestReader reader = new RequestReader(root, variants, indices, notes::add);
    Map<String, Request> requests = new LinkedHashMap<>();
    for (ConfigNode entry : root.get("requests").someEntries("a request or more")) {
      mistakes.attempt(() -> reader.read(entry).forEach(request -> add(request, entry, requests)));
    }
    return requests;
  }

  private static void add(Request request, ConfigNode entry, Map<String, Request> requests) {
    if (requests.put(request.name(), request) != null) {
      throw entry.mistake(
          "a file of several requests also gives one the name '" + request.name() + "'");
    }
  }

  private static Instant instant(ConfigNode entry) {
    try {
      return new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd[['T'][ ]HH:mm[:ss][.SSS][XXX]]")
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .parse(entry.text(), Instant::from);
    } catch (DateTimeException e) {
      throw entry.expected("an instant such as 2018-02-01T00:00:00Z");
    }
  }

  private Parameter parameter(ConfigNode entry, Collection<Request> requests) {
    entry.allowing("from", "values", "file", "generate", "format", "columns", "null_text", "count");
    ConfigNode origin = entry.exactlyOne("from", "values", "file", "generate");
    if (!origin.key().equals("file")) {
      entry.refusing("goes only with 'file'", "format", "columns", "null_text");
    }
    Parameter.Pool pool =
        switch (origin.key()) {
          case "from" -> fieldValues(origin, requests);
          case "file", "generate" -> new Parameter.Rows(DataReader.rows(entry));
          default ->
              new Parameter.Listed(
                  origin.someItems("a list of values").stream().map(ConfigNode::value).toList());
        };
    return new Parameter(
        entry.place(), pool, entry.get("count").orNull(count -> (int) count.whole(1, 65_536)));
  }

  private Parameter.FieldValues fieldValues(ConfigNode from, Collection<Request> requests) {
    String path = from.text();
    if (!path.contains(".")) {
      throw from.expected("an index and a field, such as flights.OriginCountry");
    }
    // An index's name may hold dots too, so the longest name that fits is meant.
    List<String> indices = new ArrayList<>(root.get("data").keys());
    if (indices.isEmpty()) {
      requests.forEach(
          each -> each.calls().values().forEach(call -> indices.addAll(call.indices())));
    }
    String index =
        indices.stream()
            .filter(name -> path.startsWith(name + "."))
            .max(Comparator.comparingInt(String::length))
            .orElseGet(() -> from.known("index", path.substring(0, path.indexOf('.')), indices));
    return new Parameter.FieldValues(index, path.substring(index.length() + 1), null);
  }

  static Acceptance acceptance(
      String experiment, ConfigNode entry, List<String> requests, List<String> variants) {
    entry.allowing("request", "variant", "up_to", "missing", "reason");
    ConfigNode kind = entry.exactlyOne("up_to", "missing");
    ConfigNode reason = entry.get("reason");
    if (reason.text().isBlank()) {
      throw reason.expected("the reason, for the report to show");
    }
    boolean missing = kind.key().equals("missing");
    if (missing && !kind.flag()) {
      throw kind.expected("true");
    }
    if (!missing && (!kind.value().isNumber() || kind.number() <= 1)) {
      throw kind.expected("a time ratio above 1, such as 1.3");
    }
    // What is accepted as missing may not be in this file, so its name cannot be checked.
    ConfigNode request = entry.get("request");
    ConfigNode variant = entry.get("variant");
    return new Acceptance(
        experiment,
        request.orNull(name -> missing ? name.text() : name.oneOf("request", requests)),
        variant.orNull(name -> missing ? name.text() : name.oneOf("variant", variants)),
        missing ? null : kind.number(),
        reason.text());
  }
}
