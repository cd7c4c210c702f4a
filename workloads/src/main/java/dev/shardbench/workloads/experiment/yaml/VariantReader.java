package dev.shardbench.workloads.experiment.yaml;

import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ServerChoices;
import dev.shardbench.workloads.experiment.OwnData;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.targets.Target;
import dev.shardbench.workloads.targets.TargetType;
import dev.shardbench.workloads.targets.registry.TargetTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads an entry of {@code variants}. A key that its target has no use for is a mistake. */
record VariantReader(ConfigNode root, ServerChoices choices, Consumer<String> notes) {
  private static final List<String> KEYS =
      List.of("target", "baseline", "data", "mappings", "writes", "route_searches");

  Variant read(ConfigNode variant) {
    Stream<String> targetKeys = TargetTypes.ALL.stream().flatMap(type -> type.keys().stream());
    variant.allowing(Stream.concat(KEYS.stream(), targetKeys).toList());
    Map<String, TargetType> types = new LinkedHashMap<>();
    TargetTypes.ALL.forEach(type -> type.names().forEach(name -> types.put(name, type)));
    String name = variant.get("target").oneOf("target", types.keySet());
    TargetType type = requireNonNull(types.get(name));
    for (String key : variant.keys()) {
      if (!KEYS.contains(key) && !type.keys().contains(key)) {
        variant.refusing("does not apply to the target " + name, key);
      }
    }
    Target target = type.reader().read(variant, root, choices);
    target.layout().notes().forEach(notes);
    List<ConfigNode> entries = new ArrayList<>(root.get("data").entries());
    entries.addAll(variant.get("data").entries());
    DataReader data = new DataReader(entries, notes);
    OwnData own =
        new OwnData(
            byIndex(variant.get("data"), data::read),
            byIndex(variant.get("mappings"), entry -> data.definition(entry, entry.key())));
    return new Variant(
        variant.key(),
        variant.place(),
        baselines(variant),
        target,
        own,
        null,
        0,
        List.of(),
        variant.get("route_searches").or(false, ConfigNode::flag));
  }

  private <T> Map<String, T> byIndex(ConfigNode map, Function<ConfigNode, T> reader) {
    Map<String, T> read = new LinkedHashMap<>();
    for (ConfigNode entry : map.entries()) {
      read.put(entry.known("index", entry.key(), root.get("data").keys()), reader.apply(entry));
    }
    return read;
  }

  private List<String> baselines(ConfigNode variant) {
    List<String> names = root.get("variants").keys();
    ConfigNode baseline = variant.get("baseline");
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
}
