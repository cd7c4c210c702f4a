package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.select.Model;
import dev.shardbench.engine.select.Strategy;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.targets.Layout;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads an entry of {@code variants}. A key that its target has no use for is a mistake. */
final class VariantReader {
  private enum Kind {
    ENGINE(
        "shards",
        "segments",
        "route_by",
        "settings",
        "fast_paths",
        "threads",
        "column_cache",
        "flat_budget",
        "heap",
        "strategy",
        "sources"),
    ELASTICSEARCH(serverKeys()),
    OPENSEARCH(serverKeys()),
    SQL("threads");

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    private final List<String> keys;

    Kind(String... own) {
      keys =
          Stream.concat(Stream.of("target", "baseline", "data", "mappings"), Stream.of(own))
              .toList();
    }
  }

  private static final List<String> LAYOUT_KEYS =
      List.of("shards", "segments", "replicas", "route_by", "settings");
  private static final long LARGEST_USUAL_COLUMN_CACHE = 512L << 20;
  private static final int MOST_SHARDS = 1024;

  private final Entry root;
  private final ServerChoices choices;
  private final Map<String, Model> models;
  private final List<String> names;
  private final List<String> indices;

  VariantReader(Entry root, ServerChoices choices, Map<String, Model> models) {
    this.models = models;
    this.choices = choices;
    this.root = root;
    names = root.get("variants").keys();
    indices = root.get("data").keys();
  }

  Variant read(Entry entry) {
    entry.allowing(Stream.of(Kind.values()).flatMap(kind -> kind.keys.stream()).toList());
    Kind kind = entry.get("target").constant(Kind.class);
    entry.refusing(
        "does not apply to the target " + entry.get("target").text(),
        entry.keys().stream().filter(key -> !kind.keys.contains(key)).toArray(String[]::new));
    Target target =
        switch (kind) {
          case ENGINE -> engine(entry);
          case ELASTICSEARCH, OPENSEARCH -> server(entry);
          case SQL -> new Target.InSql(threads(entry));
        };
    return new Variant(
        entry.key(),
        entry.place(),
        baselines(entry),
        target,
        layout(entry),
        OwnData.read(entry, indices),
        null,
        0);
  }

  private List<String> baselines(Entry variant) {
    Entry baseline = variant.get("baseline");
    if (!baseline.isPresent()) {
      return variant.key().equals(names.get(0)) ? List.of() : List.of(names.get(0));
    }
    List<String> chosen =
        baseline.items().stream().map(item -> item.oneOf("variant", names)).distinct().toList();
    if (chosen.contains(variant.key())) {
      throw baseline.mistake("variant '" + variant.key() + "' cannot be its own baseline");
    }
    return chosen;
  }

  private Layout layout(Entry variant) {
    Map<String, String> routeBy = new TreeMap<>();
    Entry route = variant.get("route_by");
    if (route.value().isObject()) {
      route.entries().forEach(e -> routeBy.put(e.known("index", e.key(), indices), e.text()));
    } else if (route.isPresent()) {
      indices.forEach(index -> routeBy.put(index, route.text()));
    }
    Map<String, JsonNode> settings = new TreeMap<>();
    variant
        .get("settings")
        .flattened()
        .forEach((key, value) -> settings.put(key.replaceFirst("^index\\.", ""), value));
    if (settings.containsKey("number_of_shards") || settings.containsKey("number_of_replicas")) {
      throw variant.get("settings").mistake("use the variant's own 'shards' and 'replicas'");
    }
    Entry segments = variant.get("segments");
    int replicas = variant.get("replicas").wholeOr(0, 0, 100);
    return new Layout(
        variant.get("shards").wholeOr(1, 1, MOST_SHARDS),
        segments.value().asText().equals("as_loaded")
            ? null
            : Integer.valueOf(segments.wholeOr(1, 1, 1000)),
        replicas,
        routeBy,
        settings);
  }

  private Target engine(Entry variant) {
    long heap = variant.get("heap").or(Target.DEFAULT_HEAP_BYTES, VariantReader::heap);
    EngineOptions options =
        new EngineOptions(
            fastPaths(variant.get("fast_paths")),
            threads(variant),
            variant
                .get("column_cache")
                .or(Math.min(LARGEST_USUAL_COLUMN_CACHE, heap / 8), Entry::bytes),
            flatBudget(variant));
    return new Target.InEngine(
        options,
        heap,
        variant.get("strategy").or(Strategy.BATCHED, entry -> entry.constant(Strategy.class)),
        SourceReader.read(root.get("sources"), variant.get("sources"), indices, choices),
        models);
  }

  private static Set<FastPath> fastPaths(Entry entry) {
    if (!entry.isPresent() || entry.value().asText().equals("all")) {
      return EnumSet.allOf(FastPath.class);
    }
    EnumSet<FastPath> named = EnumSet.noneOf(FastPath.class);
    if (entry.value().asText().equals("none")) {
      return named;
    }
    boolean except = entry.value().isObject();
    Entry list = except ? entry.allowing("except").get("except") : entry;
    list.items().forEach(item -> named.add(item.constant("fast path", FastPath.class)));
    return except ? EnumSet.complementOf(named) : named;
  }

  private Target server(Entry variant) {
    ClusterSpec cluster = new ClusterReader(variant, choices).read();
    if (cluster instanceof ClusterSpec.Existing && indices.isEmpty()) {
      variant.refusing(
          "cannot be changed on an existing index. To load one, give the file 'data'",
          LAYOUT_KEYS.toArray(String[]::new));
    }
    return new Target.OnServer(
        cluster, variant.get("cluster_settings").flattened(), flatBudget(variant));
  }

  private static String[] serverKeys() {
    return Stream.of(LAYOUT_KEYS, ClusterReader.KEYS, List.of("flat_budget"))
        .flatMap(List::stream)
        .toArray(String[]::new);
  }

  static long heap(Entry entry) {
    if (entry.bytes() < 64 << 20) {
      throw entry.expected("a size of 64m or more");
    }
    return entry.bytes();
  }

  private int threads(Entry variant) {
    return variant.get("threads").wholeOr(choices.threads(), 1, 1024);
  }

  private static long flatBudget(Entry variant) {
    return variant
        .get("flat_budget")
        .or(EngineSettings.DEFAULT_FLAT_BUDGET, budget -> budget.whole(1, Integer.MAX_VALUE));
  }
}
