package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.workloads.config.ConfigNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An index's definition, without what a server refuses or a benchmark must not have.
 *
 * @param mappings null if it has none
 * @param whole whether it is more than a bare mapping
 * @param leftOut the names of what was taken out
 */
public record PastedDefinition(
    @Nullable JsonNode mappings, IndexOptions options, boolean whole, List<String> leftOut) {
  /**
   * A server's private settings, those that tie an index to its cluster or to its time in a data
   * stream, and those that an experiment sets itself.
   */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "(creation_date(_string)?|uuid|provided_name|version|history|resize|shrink|downsample|verified_(before_close|read_only)"
              + "|rollup|dlm|dimensions|logsdb\\.(add_host_name_field|sort_on_\\w+)|time_series\\.(start|end)_time|look_(ahead|back)_time"
              + "|lifecycle|routing\\.(allocation|rebalance)|allocation|unassigned|blocks|default_pipeline|final_pipeline|priority|hidden|frozen"
              + "|(search|indexing)\\.slowlog|search\\.(throttled|default_pipeline)|store\\.snapshot|recovery|write|xpack|plugins|opendistro|remote_store|replication"
              + "|number_of_replicas|auto_expand_replicas|mapper\\.dynamic|requests\\.cache|queries\\.cache)(\\..*)?");

  private static final Pattern BACKING_INDEX =
      Pattern.compile(".*?\\.ds-(?<stream>.+?)(-\\d{4}\\.\\d\\d\\.\\d\\d)?-(?<generation>\\d{6})");

  private static final List<String> PARTS = List.of("mappings", "settings", "aliases");
  private static final Pattern MAPPING_KEY =
      Pattern.compile("properties|runtime|derived|composite|_(?!doc$|default_$).*");
  private static final List<String> OLD_MAPPING_KEYS = List.of("_all", "_data_stream_timestamp");

  /**
   * Reads a mapping, an index or a template in any wrapper, or a list of a template and its
   * components.
   */
  public static PastedDefinition read(ConfigNode entry, String index) {
    List<ConfigNode> values =
        entry.items().stream()
            .flatMap(item -> item.files().pasted().stream())
            .flatMap(each -> each.values().stream())
            .toList();
    Map<String, ConfigNode> components = new LinkedHashMap<>();
    List<ConfigNode> bodies = new ArrayList<>();
    for (ConfigNode value : values) {
      for (ConfigNode each : value.get("component_templates").items()) {
        components.put(each.get("name").text(), each.get("component_template"));
      }
      if (!value.get("component_templates").isPresent()) {
        bodies.add(unwrapped(value, index));
      }
    }
    List<ConfigNode> layers = new ArrayList<>(bodies.isEmpty() ? components.values() : List.of());
    for (ConfigNode body : bodies) {
      for (ConfigNode name : body.get("composed_of").items()) {
        ConfigNode component = components.get(name.text());
        if (component != null) {
          layers.add(component);
        } else if (!body.get("ignore_missing_component_templates").texts().contains(name.text())) {
          String advice =
              "List what GET _component_template prints too, or give what POST _index_template/_simulate/NAME prints";
          throw name.mistake("the template is composed of '" + name.text() + "'. " + advice);
        }
      }
      layers.add(body);
    }
    return of(layers, index);
  }

  /** Reads a file of settings, bare or in any wrapper. */
  public static PastedDefinition readSettings(ConfigNode entry) {
    ConfigNode body = unwrapped(entry.files().oneValue(), "");
    ConfigNode definition = body.get("template").or(body, template -> template);
    definition.refusing(
        "belongs in the variant's 'mappings', which takes a whole definition", "mappings");
    Set<String> leftOut = new TreeSet<>();
    ConfigNode settings = definition.get("settings").or(definition, inner -> inner);
    IndexOptions options = options(List.of(settings), Map.of(), leftOut);
    return new PastedDefinition(null, options, true, List.copyOf(leftOut));
  }

  /** The one index or template in what a server prints, or else the value itself. */
  private static ConfigNode unwrapped(ConfigNode value, String index) {
    List<ConfigNode> named = definitionsIn(value);
    List<ConfigNode> own = named.stream().filter(each -> each.key().equals(index)).toList();
    List<ConfigNode> candidates = own.isEmpty() ? newestOfStreams(named, index) : own;
    Set<List<?>> distinct = new HashSet<>();
    for (ConfigNode candidate : candidates) {
      PastedDefinition read = of(List.of(candidate), index);
      distinct.add(Arrays.asList(read.mappings, read.options.shards(), read.options.settings()));
    }
    if (distinct.size() > 1) {
      throw value.mistake(
          "this holds the differing definitions of several indices or templates. Keep one");
    }
    return candidates.isEmpty() ? value : candidates.get(candidates.size() - 1);
  }

  /** A data stream's newest backing index stands for all. The stream of this name stands alone. */
  private static List<ConfigNode> newestOfStreams(List<ConfigNode> indices, String name) {
    List<ConfigNode> others = new ArrayList<>();
    Map<String, TreeMap<String, ConfigNode>> streams = new TreeMap<>();
    for (ConfigNode index : indices) {
      Matcher backing = BACKING_INDEX.matcher(index.key());
      if (backing.matches()) {
        streams
            .computeIfAbsent(backing.group("stream"), any -> new TreeMap<>())
            .put(backing.group("generation"), index);
      } else {
        others.add(index);
      }
    }
    if (streams.containsKey(name)) {
      return List.of(streams.get(name).lastEntry().getValue());
    }
    streams.values().forEach(stream -> others.add(stream.lastEntry().getValue()));
    return others;
  }

  private static List<ConfigNode> definitionsIn(ConfigNode value) {
    if (value.get("data_streams").isPresent()) {
      throw value.mistake(
          "this describes a data stream, and has no mapping. Give what GET NAME prints");
    }
    ConfigNode templates = value.get("index_templates");
    if (templates.isPresent()) {
      return templates.someItems("a template").stream()
          .map(each -> each.get("index_template"))
          .toList();
    }
    String ownKeys = "properties|runtime|_meta|template|mappings|settings|aliases|index|analysis";
    return value.entries().stream()
        .filter(each -> !each.key().matches(ownKeys) && hasParts(each))
        .toList();
  }

  private static boolean hasParts(ConfigNode body) {
    return PARTS.stream().anyMatch(part -> body.get(part).value().isObject());
  }

  /** Each layer is laid over those before it. */
  private static PastedDefinition of(List<ConfigNode> layers, String index) {
    ObjectNode mappings = null;
    List<ConfigNode> settings = new ArrayList<>();
    Map<String, JsonNode> aliases = new TreeMap<>();
    Set<String> leftOut = new TreeSet<>();
    boolean whole = false;
    for (ConfigNode layer : layers) {
      ConfigNode body = layer.get("template").value().isObject() ? layer.get("template") : layer;
      boolean bare =
          !hasParts(body) && !layer.value().has("index_patterns") && !layer.value().has("template");
      whole |= !bare;
      ConfigNode own = bare ? body : body.get("mappings");
      if (own.isPresent()) {
        ObjectNode fields = withoutType(own).deepCopy();
        OLD_MAPPING_KEYS.stream().filter(key -> fields.remove(key) != null).forEach(leftOut::add);
        mappings = mappings == null ? fields : (ObjectNode) Mapping.overlay(mappings, fields, true);
      }
      if (layer.get("data_stream").value().isObject()) {
        mappings =
            withTimestamp(
                mappings,
                layer.value().at("/data_stream/timestamp_field/name").asText("@timestamp"));
      }
      settings.add(body.get("settings"));
      body.get("aliases").entries().forEach(alias -> addAlias(alias, index, aliases));
    }
    return new PastedDefinition(
        mappings, options(settings, aliases, leftOut), whole, List.copyOf(leftOut));
  }

  /** A data stream maps its timestamp, whether or not its template does. */
  private static ObjectNode withTimestamp(@Nullable ObjectNode mappings, String name) {
    ObjectNode timestamp = JsonNodeFactory.instance.objectNode();
    timestamp.putObject("properties").putObject(name).put("type", "date");
    return mappings == null ? timestamp : (ObjectNode) Mapping.overlay(timestamp, mappings, false);
  }

  /** Before 7.0, a mapping was under the name of its type. */
  private static ObjectNode withoutType(ConfigNode mapping) {
    List<ConfigNode> types =
        mapping.entries().stream()
            .filter(each -> !MAPPING_KEY.matcher(each.key()).matches())
            .filter(each -> each.value().isObject() && !each.value().has("type"))
            .toList();
    List<ConfigNode> real =
        types.stream()
            .filter(each -> types.size() == 1 || !each.key().equals("_default_"))
            .toList();
    if (types.isEmpty() || types.size() < mapping.entries().size()) {
      return mapping.object();
    }
    if (real.size() > 1) {
      throw mapping.mistake(
          "this holds the mappings of several types, or fields outside 'properties'. Keep one type");
    }
    return real.get(0).object();
  }

  private static void addAlias(ConfigNode alias, String index, Map<String, JsonNode> aliases) {
    String name = alias.key().replace("{index}", index);
    ObjectNode kept =
        alias.object().deepCopy().retain("filter", "routing", "index_routing", "search_routing");
    if (!name.equals(index)) {
      aliases.put(name, kept);
    } else if (!kept.isEmpty()) {
      String need = "the entry of 'data' needs a name other than '" + name + "'";
      throw alias.mistake("this alias filters or routes, so " + need);
    }
  }

  private static IndexOptions options(
      List<ConfigNode> layers, Map<String, JsonNode> aliases, Set<String> leftOut) {
    Map<String, JsonNode> settings = new TreeMap<>();
    Integer shards = null;
    for (ConfigNode layer : layers) {
      for (Map.Entry<String, JsonNode> setting : Layout.settings(layer).entrySet()) {
        Matcher unwanted = LEFT_OUT.matcher(setting.getKey());
        if (unwanted.matches()) {
          leftOut.add(unwanted.group(1));
        } else if (setting.getKey().equals("number_of_shards")) {
          shards = setting.getValue().asInt();
          if (shards < 1 || shards > Layout.MAX_SHARDS) {
            throw layer.mistake("number_of_shards must be from 1 to " + Layout.MAX_SHARDS);
          }
        } else {
          settings.put(setting.getKey(), setting.getValue());
        }
      }
    }
    return new IndexOptions(shards, settings, aliases);
  }

  /** For the report; none if nothing was left out. */
  public Optional<String> note(String subject) {
    return leftOut.isEmpty()
        ? Optional.empty()
        : Optional.of("Left out of " + subject + ": " + String.join(", ", leftOut) + ".");
  }
}
