package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.search.SearchBody;
import dev.shardbench.workloads.targets.IndexPlan;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Creates an index as planned, and as nothing else on its cluster would have it. */
record IndexCreator(ClusterClient client, IndexPlan plan, String prefix) {
  /** With these, a template would change our documents, or move or delete our index. */
  private static final Pattern FOREIGN_SETTING =
      Pattern.compile(
          "default_pipeline|final_pipeline|lifecycle\\.name|.*index_state_management\\.policy_id");

  /**
   * A template for all indices passes over a hidden one. A pattern would too, so it is hidden only
   * at first.
   */
  void create(boolean caches, boolean othersCluster) {
    String index = prefix + plan.name();
    ObjectNode body = definition(caches);
    if (!othersCluster) {
      client.changes().createIndex(index, body);
      return;
    }
    body.withObjectProperty("settings").put("hidden", true);
    client.changes().createIndex(index, body);
    refuseTemplates(index, client.get("/" + index + "?flat_settings").path(index), body);
    Gateway.retrying(
        () ->
            client.send("PUT", "/" + index + "/_settings", body.objectNode().put("hidden", false)));
  }

  private void refuseTemplates(String index, JsonNode created, JsonNode asked) {
    List<String> foreign =
        Stream.concat(
                created
                    .path("aliases")
                    .propertyStream()
                    .map(Map.Entry::getKey)
                    .filter(alias -> !asked.path("aliases").has(alias))
                    .map(alias -> "the alias " + alias),
                created
                    .path("settings")
                    .propertyStream()
                    .filter(setting -> !setting.getValue().asText().matches("|_none"))
                    .map(setting -> setting.getKey().replaceFirst("^index\\.", ""))
                    .filter(
                        key ->
                            FOREIGN_SETTING.matcher(key).matches()
                                && !plan.settings().containsKey(key)))
            .toList();
    if (!foreign.isEmpty()) {
      throw new ServerException(
          "A template on "
              + client.name()
              + " gives "
              + index
              + " "
              + String.join(", ", foreign)
              + ", so nothing was loaded. Add an empty template of a higher priority for shardbench-*");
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
      settings.put("merge.policy.segments_per_tier", 10 + 4 * plan.segments());
    }
    settings.setAll(plan.settings());
    ObjectNode mapping = plan.data().mapping().deepCopy();
    if (plan.routeBy() != null && settings.path("routing_partition_size").asInt() > 1) {
      // The server refuses a partitioned index without this.
      mapping.putObject("_routing").put("required", true);
    }
    plan.aliases()
        .forEach(
            (alias, rules) ->
                body.withObjectProperty("aliases")
                    .set(
                        prefix + alias,
                        new SearchBody(rules).withIndexNames(name -> prefix + name)));
    return body.set("mappings", mapping);
  }
}
