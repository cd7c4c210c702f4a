package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.DataException;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.mapping.MappingDiff;
import dev.shardbench.reports.run.DataSummary;
import dev.shardbench.workloads.answers.SyntheticSource;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.OwnData;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.CaseId;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.search.PinnedNow;
import dev.shardbench.workloads.search.RoutingKeys;
import dev.shardbench.workloads.targets.CopiedData;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.ExistingData;
import dev.shardbench.workloads.targets.IndexOptions;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.IndexSettings;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.track.Corpora;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Gives an experiment's variants their data, and makes their calls from its requests. */
final class RequestResolver {
  /** A variant's view of a dataset. The resources must not take it for the owner of the file. */
  private record Remapped(Dataset data) {}

  private final Resources resources;
  private final long seed;
  private final Instant now;
  private final Map<String, Dataset> shared = new LinkedHashMap<>();
  private final Map<String, DeploymentPlan> plans = new HashMap<>();
  private final Map<String, Map<String, JsonNode>> mappings = new HashMap<>();
  private final Set<Path> produced = new HashSet<>();
  private final Map<String, DataEntry> written;
  private final Map<DataEntry, CopiedData> copied = new HashMap<>();
  private final List<ExistingData> existing = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<String, List<String>> mappingNotes = new LinkedHashMap<>();
  private final Map<CaseId, List<RoutingKeys>> routingKeys = new HashMap<>();
  private final ParameterSequence parameters;

  /** Produces the data, and reaches the servers that are at a URL. */
  RequestResolver(Experiment experiment, Resources resources, long seed, Instant started) {
    this.resources = resources;
    this.seed = seed;
    written = experiment.data();
    now = Objects.requireNonNullElse(experiment.now(), started.truncatedTo(ChronoUnit.MILLIS));
    experiment.data().forEach((name, entry) -> shared.put(name, produce(name, entry)));
    for (Variant variant : experiment.variants()) {
      Map<String, DataEntry> entries = variant.ownData().entries(experiment.data());
      entries.replaceAll((index, entry) -> entry.isCopy() ? copy(variant, index, entry) : entry);
      Map<String, IndexOptions> options = variant.with(entries).ownData().options(Map.of());
      Map<String, Dataset> data = new LinkedHashMap<>();
      Map<String, JsonNode> own = new LinkedHashMap<>();
      for (Map.Entry<String, DataEntry> entry : entries.entrySet()) {
        String index = entry.getKey();
        IndexOptions definition = requireNonNull(options.get(index));
        IndexSettings settings = new IndexSettings(variant.layout().settingsOf(definition));
        Dataset held = remap(variant, index, entry.getValue(), settings);
        data.put(index, held);
        noteSize(index, entry.getValue(), held);
        held.notes().forEach(note -> notes.add(index + ": " + note));
        JsonNode mapping =
            settings.hasSyntheticSource(held.mapping())
                ? SyntheticSource.mark(held.mapping())
                : held.mapping();
        own.put(index, mapping);
        definition.aliases().keySet().forEach(alias -> own.putIfAbsent(alias, mapping));
      }
      DeploymentPlan plan =
          new DeploymentPlan(
              data,
              options,
              experiment.callsOf(variant),
              experiment.caches(),
              now,
              variant.build(),
              variant.copy(),
              variant.writes());
      Preflight.naming(variant.place(), () -> connect(variant, plan, own));
      plans.put(variant.name(), plan);
      mappings.put(variant.name(), own);
    }
    experiment.variants().forEach(this::noteMappings);
    parameters = new ParameterSequence(experiment, this, seed);
  }

  /** With a full size, the decision names the sizes. */
  private void noteSize(String index, DataEntry entry, Dataset data) {
    if (entry.documents() != null && entry.fullSize() == null && data.live() != data.sampled()) {
      String how =
          data.live() < data.sampled()
              ? "%s: These are a random %,d of its %,d documents."
              : "%s: It was grown to %,d documents from %,d.";
      notes.add(String.format(Locale.ROOT, how, index, data.live(), data.sampled()));
    }
  }

  /** Reaches the entry's source, which completes its definition. */
  private DataEntry copy(Variant variant, String index, DataEntry entry) {
    CopiedData source;
    try {
      source = variant.target().copiedData(index, resources);
    } catch (ExperimentException | ServerException e) {
      throw new ExperimentException(entry.place() + ": " + e.getMessage());
    }
    copied.putIfAbsent(entry, source);
    source.notes().forEach(note -> notes.add(index + ": " + note));
    return entry.withDefaults(source.definition());
  }

  private Dataset remap(Variant variant, String index, DataEntry entry, IndexSettings settings) {
    Dataset data = produce(index, entry);
    OwnData own = variant.ownData();
    Supplier<Remapped> remap =
        () -> new Remapped(own.remap(index, data, entry.spec().mappings(), settings));
    try {
      return resources
          .shared(Remapped.class, remap, data.path(), own.definitions().get(index), settings)
          .data();
    } catch (DataException | ExperimentException e) {
      throw new ExperimentException(
          variant.place()
              + ": "
              + index
              + " in variant '"
              + variant.name()
              + "': "
              + e.getMessage());
    }
  }

  /** Lists each field that the variant maps in another way than a baseline does. */
  private void noteMappings(Variant variant) {
    for (String baseline : variant.baselines().stream().filter(plans::containsKey).toList()) {
      for (IndexPlan index : planOf(variant).indices(variant.layout())) {
        Dataset theirs =
            requireNonNull(plans.get(baseline)).data().getOrDefault(index.name(), index.data());
        List<String> changes = MappingDiff.between(theirs.mapping(), index.data().mapping());
        if (!changes.isEmpty()) {
          String subject =
              "From " + baseline + " to " + variant.name() + ", the mapping of " + index.name();
          mappingNotes
              .computeIfAbsent(variant.name(), any -> new ArrayList<>())
              .add(subject + " changes: " + String.join("; ", changes) + ".");
        }
      }
    }
  }

  private void connect(Variant variant, DeploymentPlan plan, Map<String, JsonNode> own) {
    Optional<ExistingData> found = variant.target().connect(plan, resources);
    found.ifPresent(existing::add);
    found.ifPresent(data -> data.mappings().forEach(own::putIfAbsent));
  }

  Dataset produce(String name, DataEntry entry) {
    Dataset own =
        produce(
            name,
            entry,
            folder ->
                Dataset.prepare(
                    new Corpora(System.getenv(), resources.progress()::step).fetch(entry.spec()),
                    seed,
                    folder),
            entry.spec());
    DataSpec spec = entry.always();
    if (spec == null && entry.documents() == null) {
      return own;
    }
    Dataset always =
        spec == null
            ? null
            : produce(name, entry, folder -> Dataset.prepare(spec, seed, folder), spec);
    return produce(
        name, entry, folder -> own.resized(entry.documents(), always, folder), entry.identity());
  }

  private Dataset produce(
      String name, DataEntry entry, Function<Path, Dataset> maker, Object identity) {
    Dataset data = resources.shared(Dataset.class, () -> prepare(name, entry, maker), identity);
    produced.add(data.path());
    return data;
  }

  private Dataset prepare(String name, DataEntry entry, Function<Path, Dataset> maker) {
    if (!entry.isCopy()) {
      resources.progress().step("Producing " + name);
    }
    try {
      return maker.apply(resources.scratch().newFolder("data"));
    } catch (DataException e) {
      throw new ExperimentException(entry.place() + ": " + e.getMessage());
    }
  }

  /** Deletes the data of earlier experiments that this one does not use. */
  void deleteOtherData() {
    for (Dataset data : resources.all(Dataset.class)) {
      if (!produced.contains(data.path())) {
        resources.delete(data, data.path());
      }
    }
  }

  /**
   * From a copy's source, or from the first variant that reads this existing index, so that all get
   * the same values.
   */
  List<JsonNode> sampleExisting(Parameter.FieldValues field, long sampleSeed) {
    CopiedData source = copied.get(written.get(field.index()));
    if (source != null) {
      return source.sample(field.field());
    }
    return existing.stream()
        .flatMap(data -> data.sample(field.index(), field.field(), sampleSeed).stream())
        .findFirst()
        .orElse(List.of());
  }

  List<DataSummary> summaries() {
    List<DataSummary> all = new ArrayList<>();
    shared.forEach(
        (name, data) -> {
          CopiedData source = copied.get(written.get(name));
          all.add(
              source == null
                  ? new DataSummary(name, data.documents(), data.deleted(), data.fingerprint())
                  : new DataSummary(name, source.documents(), 0, "copy of " + source.source()));
        });
    return all;
  }

  /** On what was left out of the data or merged in it, and on how the mappings differ. */
  List<String> notes() {
    return Stream.concat(notes.stream(), mappingNotes.values().stream().flatMap(List::stream))
        .toList();
  }

  /** Those of the notes that concern one variant alone. */
  List<String> notesOn(String variant) {
    return mappingNotes.getOrDefault(variant, List.of());
  }

  /** Whether a server makes some ids, which then differ from variant to variant. */
  boolean hasAutoIds(Request request) {
    return request.calls().entrySet().stream()
        .map(call -> requireNonNull(plans.get(call.getKey())).withReads(List.of(call.getValue())))
        .flatMap(plan -> plan.indices(Layout.DEFAULT).stream())
        .anyMatch(index -> index.data().autoIds());
  }

  ParameterSequence parameters() {
    return parameters;
  }

  DeploymentPlan planOf(Variant variant) {
    return requireNonNull(plans.get(variant.name()));
  }

  /**
   * By index or, for existing indices, by the expression that names them. Those of indices with
   * synthetic source are {@linkplain SyntheticSource#mark marked}.
   */
  Map<String, JsonNode> mappingsOf(Variant variant) {
    return requireNonNull(mappings.get(variant.name()));
  }

  boolean ownsDataOf(Variant variant) {
    return variant.target().ownsData(planOf(variant).calls().reads());
  }

  /** The variant's call for this position in the sequence of parameter values. */
  Call call(Request request, Variant variant, int position) {
    Call call = request.callOf(variant).fill(parameters.at(position));
    if (variant.routesSearches()) {
      call = call.withRouting(safeRouting(request, variant, call).orElse(null));
    }
    return call.indices().isEmpty()
        ? call
        : call.withBody(new PinnedNow(now, mappingsOf(variant).values()).applyTo(call.body()));
  }

  /** The routing that one call of the request could send, and still find all its documents. */
  Optional<String> safeRouting(Request request, Variant variant, Call call) {
    List<Optional<String>> byIndex =
        routingKeys
            .computeIfAbsent(
                new CaseId(request.name(), variant.name()), any -> routingKeys(variant, call))
            .stream()
            .map(keys -> keys.of(call.body()))
            .distinct()
            .toList();
    return byIndex.size() == 1 ? byIndex.get(0) : Optional.empty();
  }

  /**
   * For each index that the call reads; none unless it is one search, and all of them are routed.
   */
  private List<RoutingKeys> routingKeys(Variant variant, Call call) {
    List<IndexPlan> indices = planOf(variant).withReads(List.of(call)).indices(variant.layout());
    boolean routable =
        call.operation().endpoint().matches("_search|_count")
            && !call.holdsJoin()
            && !call.options().containsKey("q")
            && indices.stream().allMatch(index -> index.routeBy() != null)
            && indices.stream()
                .noneMatch(index -> index.aliases().values().toString().contains("routing\""));
    return routable
        ? indices.stream()
            .map(index -> new RoutingKeys(requireNonNull(index.routeBy()), index.data().mapping()))
            .toList()
        : List.of();
  }
}
