package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.search.IndexField;
import dev.shardbench.workloads.search.SearchBody;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.IndexSettings;
import dev.shardbench.workloads.targets.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Creates an index as planned, and as nothing else on its cluster would have it. */
record IndexCreator(ClusterClient client, IndexPlan plan, String prefix) {
  private static final String SEGMENTS_PER_TIER = "merge.policy.segments_per_tier";

  /** With these, a template would change our documents, or move or delete our index. */
  private static final Pattern FOREIGN_SETTING =
      Pattern.compile(
          "default_pipeline|final_pipeline|lifecycle\\.name|.*index_state_management\\.policy_id");

  /**
   * A template for all indices passes over a hidden one. A pattern would too, so it is hidden only
   * at first.
   *
   * @return what the server added to the settings that bears on a comparison
   */
  Map<String, String> create(boolean caches, boolean othersCluster) {
    String index = prefix + plan.name();
    ObjectNode body = definition(caches);
    if (othersCluster) {
      body.withObjectProperty("settings").put("hidden", true);
    }
    client.changes().createIndex(index, body);
    JsonNode created = client.get("/" + index + "?flat_settings").path(index);
    Map<String, JsonNode> settings = new TreeMap<>();
    created
        .path("settings")
        .forEachEntry((key, value) -> settings.put(key.replaceFirst("^index\\.", ""), value));
    refuseOverruled(body, settings, created.path("mappings"));
    if (othersCluster) {
      refuseTemplates(index, created.path("aliases"), settings, body);
      putSetting(index, "hidden", false);
    }
    JsonNode source = settings.get(IndexSettings.SOURCE_MODE);
    return source == null
        ? Map.of()
        : Map.of(IndexSettings.SOURCE_MODE, spell(source).toLowerCase(Locale.ROOT));
  }

  /** A server does not print every setting that it takes, so only another value counts. */
  private void refuseOverruled(JsonNode asked, Map<String, JsonNode> settings, JsonNode mapping) {
    List<String> overruled = new ArrayList<>();
    for (Map.Entry<String, JsonNode> setting : asked.path("settings").properties()) {
      String wanted = spell(setting.getValue());
      String given = spell(settings.getOrDefault(setting.getKey(), setting.getValue()));
      if (!given.equalsIgnoreCase(wanted)) {
        overruled.add(setting.getKey() + " is " + given + ", not " + wanted);
      }
    }
    if (asked.at("/mappings/_source/mode").asText().equals("synthetic")
        && !new IndexSettings(settings).hasSyntheticSource(mapping)) {
      overruled.add("_source.mode is stored, not synthetic");
    }
    if (!overruled.isEmpty()) {
      throw new ServerException(
          client.name()
              + " overruled the definition of "
              + plan.name()
              + ", so nothing was loaded: "
              + String.join("; ", overruled)
              + ". Its licence or its version may not allow that");
    }
  }

  private static String spell(JsonNode value) {
    return SearchBody.oneOrMany(value).stream()
        .map(JsonNode::asText)
        .collect(Collectors.joining(","));
  }

  private void putSetting(String index, String key, boolean value) {
    JsonNode body = JsonNodeFactory.instance.objectNode().put(key, value);
    Gateway.retrying(() -> client.send("PUT", "/" + index + "/_settings", body));
  }

  private void refuseTemplates(
      String index, JsonNode aliases, Map<String, JsonNode> settings, JsonNode asked) {
    List<String> foreign = new ArrayList<>();
    for (Map.Entry<String, JsonNode> alias : aliases.properties()) {
      if (!asked.path("aliases").has(alias.getKey())) {
        foreign.add("the alias " + alias.getKey());
      }
    }
    for (Map.Entry<String, JsonNode> setting : settings.entrySet()) {
      String key = setting.getKey();
      boolean isSet = !setting.getValue().asText().matches("|_none");
      if (isSet && FOREIGN_SETTING.matcher(key).matches() && !plan.settings().containsKey(key)) {
        foreign.add(key);
      }
    }
    if (!foreign.isEmpty()) {
      String fault = client.name() + " gives " + index + " " + String.join(", ", foreign);
      String advice = "Add an empty template of a higher priority for shardbench-*";
      throw new ServerException("A template on " + fault + ", so nothing was loaded. " + advice);
    }
  }

  private ObjectNode definition(boolean caches) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    ObjectNode settings =
        body.putObject("settings")
            .put("number_of_shards", plan.shards())
            .put("number_of_replicas", plan.replicas())
            .put("refresh_interval", "-1")
            .put("requests.cache.enable", caches)
            .put("queries.cache.enabled", caches);
    if (plan.segments() != null && plan.segments() > 1) {
      // Background merges would otherwise leave fewer segments than were asked for.
      settings.put(SEGMENTS_PER_TIER, 10 + 4 * plan.segments());
    }
    ObjectNode mapping = plan.data().mapping().deepCopy();
    settings.setAll(new IndexSettings(plan.settings()).withRoutingPath(mapping));
    if (plan.routeBy() != null && settings.path("routing_partition_size").asInt() > 1) {
      // The server refuses a partitioned index without this.
      mapping.putObject("_routing").put("required", true);
    }
    addAliases(body);
    return body.set("mappings", mapping);
  }

  /**
   * Makes the index as a copy of a loaded one, which shares its files and can no longer be written.
   */
  void copy(String source) {
    putSetting(source, "blocks.write", true);
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    ObjectNode settings =
        body.putObject("settings")
            .putNull("index.blocks.write")
            .put("index.number_of_replicas", plan.replicas());
    for (String key : List.of(Layout.REFRESH_INTERVAL, SEGMENTS_PER_TIER)) {
      settings.set("index." + key, plan.settings().get(key));
    }
    addAliases(body);
    client.changes().cloneIndex(source, prefix + plan.name(), body);
  }

  private void addAliases(ObjectNode body) {
    for (Map.Entry<String, JsonNode> alias : plan.aliases().entrySet()) {
      JsonNode rules = new SearchBody(alias.getValue()).withIndexNames(name -> prefix + name);
      body.withObjectProperty("aliases")
          .set(prefix + alias.getKey(), new IndexField(prefix).inRequest(rules));
    }
  }
}
