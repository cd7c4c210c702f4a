package dev.shardbench.workloads.experiment;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.DataException;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Origin;
import dev.shardbench.engine.select.Model;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.SweepPoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the top level of an experiment, with its data, parameters, models and expectations. */
final class ExperimentReader {
  static final List<String> KEYS =
      List.of(
          "title",
          "description",
          "caches",
          "margin",
          "rounds",
          "restarts",
          "data",
          "sources",
          "models",
          "variants",
          "parameters",
          "requests",
          "expect",
          "sweep",
          "quick");

  /** What every target accepts as the name of an index. */
  private static final Pattern INDEX_NAME = Pattern.compile("[a-z0-9][a-z0-9_.-]{0,199}");

  private final Entry root;
  private final Mistakes mistakes = new Mistakes();

  ExperimentReader(Entry root) {
    this.root = root.allowing(KEYS);
  }

  Experiment read(String name, @Nullable SweepPoint point) {
    Map<String, DataEntry> data = mistakes.readEach(root.get("data").entries(), this::data);
    Map<String, Model> models = mistakes.readEach(root.get("models").entries(), this::model);
    Map<String, Parameter> parameters =
        mistakes.readEach(root.get("parameters").entries(), this::parameter);
    Map<String, Variant> variants =
        mistakes.readEach(
            root.get("variants").someEntries("a variant or more"), new VariantReader(root)::read);
    Map<String, Request> requests =
        mistakes.readEach(
            root.get("requests").someEntries("a request or more"),
            new RequestReader(root, variants.values())::read);
    mistakes.report();
    List<Expectation> expectations = new ArrayList<>();
    for (Entry entry : root.get("expect").items()) {
      mistakes.attempt(() -> expectations.add(expectation(entry, variants, requests)));
    }
    mistakes.report();
    double margin = root.get("margin").or(0.05, Entry::share);
    if (margin == 1) {
      throw root.get("margin").expected("a share below 1");
    }
    return new Experiment(
        name,
        root.get("title").or(name, Entry::text),
        root.get("description").orNull(Entry::text),
        point,
        root.get("caches").or(false, Entry::flag),
        margin,
        root.get("rounds").wholeOr(10, 2, 10_000),
        root.get("restarts").wholeOr(5, 2, 100),
        data,
        models,
        List.copyOf(variants.values()),
        parameters,
        List.copyOf(requests.values()),
        expectations);
  }

  private DataEntry data(Entry entry) {
    entry.allowing(
        "file",
        "documents",
        "generate",
        "format",
        "columns",
        "null_text",
        "mappings",
        "limit",
        "copies",
        "id",
        "deleted");
    if (!INDEX_NAME.matcher(entry.key()).matches()) {
      throw entry.mistake(
          "'" + entry.key() + "' cannot name an index. Use lower-case letters, digits, -, _ and .");
    }
    try {
      DataSpec spec =
          new DataSpec(
              origin(entry),
              entry.get("mappings").orNull(Entry::object),
              entry.get("limit").or(DataSpec.NO_LIMIT, limit -> limit.whole(1, Long.MAX_VALUE)),
              entry.get("copies").wholeOr(1, 1, Integer.MAX_VALUE),
              entry.get("id").orNull(Entry::text),
              entry.get("deleted").or(0.0, Entry::share));
      return new DataEntry(spec, entry.place());
    } catch (DataException e) {
      throw entry.mistake(String.valueOf(e.getMessage()));
    }
  }

  private Origin origin(Entry data) {
    Entry origin = data.exactlyOne("file", "documents", "generate");
    if (origin.key().equals("file")) {
      return new Origin.File(
          origin.path(),
          data.get("format").orNull(Entry::text),
          data.get("columns").texts(),
          data.get("null_text").orNull(Entry::text));
    }
    data.refusing("goes only with 'file'", "format", "columns", "null_text");
    if (origin.key().equals("documents")) {
      return new Origin.Inline(
          origin.someItems("a list of documents").stream().<JsonNode>map(Entry::object).toList());
    }
    if (!origin.value().isObject()) {
      return new Origin.Generated(origin.text(), Map.of());
    }
    Map<String, JsonNode> settings = origin.flattened();
    settings.remove("name");
    return new Origin.Generated(origin.get("name").text(), settings);
  }

  private Model model(Entry entry) {
    entry.allowing("sync", "dataPath", "relations");
    Map<String, String> relations = new LinkedHashMap<>();
    for (Entry relation : entry.get("relations").entries()) {
      relations.put(relation.key(), relation.oneOf("model", root.get("models").keys()));
    }
    return new Model(
        entry.get("sync").oneOf("source", root.get("sources").keys()),
        entry.get("dataPath").text(),
        relations);
  }

  private Parameter parameter(Entry entry) {
    Entry pool = entry.allowing("from", "values", "count").exactlyOne("from", "values");
    return new Parameter(
        entry.place(),
        pool.key().equals("from")
            ? fieldValues(pool)
            : new Parameter.Listed(
                pool.someItems("a list of values").stream().map(Entry::value).toList()),
        entry.get("count").orNull(count -> (int) count.whole(1, 65_536)));
  }

  private Parameter.FieldValues fieldValues(Entry from) {
    String path = from.text();
    if (!path.contains(".")) {
      throw from.expected("an index and a field, such as flights.OriginCountry");
    }
    // An index's name may hold dots too, so the longest name that fits is meant.
    List<String> indices = root.get("data").keys();
    String index =
        indices.stream()
            .filter(name -> path.startsWith(name + "."))
            .max(Comparator.comparingInt(String::length))
            .orElseGet(() -> from.known("index", path.substring(0, path.indexOf('.')), indices));
    return new Parameter.FieldValues(index, path.substring(index.length() + 1));
  }

  private static Expectation expectation(
      Entry entry, Map<String, Variant> variants, Map<String, Request> requests) {
    entry.allowing(
        "request",
        "variant",
        "baseline",
        "counter",
        "at_least",
        "at_most",
        "time_ratio",
        "may_be_refused");
    String request = entry.get("request").oneOf("request", requests.keySet());
    String variant = entry.get("variant").oneOf("variant", variants.keySet());
    Set<String> running = requireNonNull(requests.get(request)).calls().keySet();
    if (!running.contains(variant)) {
      throw entry.mistake("variant '" + variant + "' does not run request '" + request + "'");
    }
    Entry kind = entry.exactlyOne("counter", "time_ratio", "may_be_refused");
    if (kind.key().equals("counter")) {
      entry.refusing("goes only with 'time_ratio'", "baseline");
      return new Expectation.Counter(
          request, variant, kind.text(), limit(entry, "at_least"), limit(entry, "at_most"));
    }
    entry.refusing("goes with 'counter', or inside 'time_ratio'", "at_least", "at_most");
    if (kind.key().equals("may_be_refused")) {
      if (!kind.flag()) {
        throw kind.expected("true");
      }
      return new Expectation.MayBeRefused(request, variant);
    }
    kind.allowing("at_least", "at_most");
    List<String> baselines =
        requireNonNull(variants.get(variant)).baselines().stream()
            .filter(running::contains)
            .toList();
    if (baselines.isEmpty()) {
      throw entry.mistake("variant '" + variant + "' has no baseline here, and so no time ratio");
    }
    return new Expectation.TimeRatio(
        request,
        variant,
        entry.get("baseline").or(baselines.get(0), name -> name.oneOf("baseline", baselines)),
        limit(kind, "at_least"),
        limit(kind, "at_most"));
  }

  private static @Nullable Double limit(Entry limits, String key) {
    if (!limits.get("at_least").isPresent() && !limits.get("at_most").isPresent()) {
      throw limits.mistake("this expectation needs 'at_least' or 'at_most'");
    }
    return limits.get(key).orNull(Entry::number);
  }
}
