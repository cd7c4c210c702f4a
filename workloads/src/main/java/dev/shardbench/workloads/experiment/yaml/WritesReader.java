package dev.shardbench.workloads.experiment.yaml;

import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.Mistakes;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.WriteMix;
import dev.shardbench.workloads.targets.WritePlan;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads {@code writes}, at the top of the file and on each variant. */
record WritesReader(ConfigNode root) {
  private static final String KEY = "writes";
  private static final double MAX_RATE = 1_000_000;

  /** The variants with their writes. If any has some, the others get a rate of 0. */
  Map<String, Variant> addTo(Map<String, Variant> variants) {
    Mistakes mistakes = new Mistakes();
    List<ConfigNode> writing =
        root.get("variants").entries().stream()
            .filter(entry -> hasWrites(entry.get(KEY).or(root.get(KEY), own -> own)))
            .toList();
    Map<String, WritePlan> plans =
        mistakes.readEach(
            writing,
            entry ->
                read(entry.get(KEY), requireNonNull(variants.get(entry.key())), variants.values()));
    mistakes.report();
    if (plans.isEmpty()) {
      return variants;
    }
    WritePlan none = WritePlan.none(plans.values().iterator().next().index());
    Map<String, Variant> all = new LinkedHashMap<>(variants);
    all.replaceAll((name, variant) -> variant.with(plans.getOrDefault(name, none)));
    return all;
  }

  private static boolean hasWrites(ConfigNode entry) {
    if (entry.isPresent() && !entry.value().isObject() && !entry.value().asText().equals("none")) {
      throw entry.expected("a map such as {index: orders, rate: 250}, or none");
    }
    return entry.value().isObject();
  }

  /** The variant's own keys replace those at the top. */
  private WritePlan read(ConfigNode own, Variant variant, Collection<Variant> all) {
    ConfigNode shared = hasWrites(root.get(KEY)) ? root.get(KEY) : own;
    ConfigNode place = own.isPresent() ? own : shared;
    Stream.of(shared, own)
        .forEach(
            each ->
                each.allowing(
                    Stream.concat(Stream.of("index", "rate"), WriteMix.KEYS.stream()).toList()));
    Optional<String> refusal = variant.target().refusal(KEY);
    if (refusal.isPresent()) {
      throw place.mistake(
          "variant '" + variant.name() + "' " + refusal.get() + ": its indices are loaded once");
    }
    List<String> indices = root.get("data").keys();
    if (indices.isEmpty()) {
      throw place.mistake(
          "'writes' go only to indices that this run creates, never to an existing one. Give the file 'data'");
    }
    ConfigNode index = shared.get("index", own);
    ConfigNode rate = shared.get("rate", own);
    if (rate.number() > MAX_RATE) {
      throw rate.expected("up to 1,000,000 documents a second");
    }
    WriteMix mix = WriteMix.of(key -> shared.get(key, own).or(0.0, ConfigNode::share));
    if (mix.changes() > 1) {
      throw place.mistake(
          "the shares of " + String.join(", ", mix.shares().keySet()) + " add up to more than 1");
    }
    String name =
        !index.isPresent() && indices.size() == 1 ? indices.get(0) : index.oneOf("index", indices);
    Set<String> routingFields =
        all.stream()
            .flatMap(each -> Stream.ofNullable(each.layout().routeBy().get(name)))
            .collect(Collectors.toSet());
    return new WritePlan(name, rate.number(), mix, routingFields);
  }
}
