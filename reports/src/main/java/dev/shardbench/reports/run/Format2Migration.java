package dev.shardbench.reports.run;

import static dev.shardbench.reports.run.Format1Migration.objects;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.JudgingRules.EarlierRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Rewrites the tree of a {@code run.json} of format 2 as format 3. Damage stays for the reader to
 * name.
 */
final class Format2Migration {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> OF_SERVERS =
      List.of("address", "proxy", "java", "image", "processors per node", "heap");

  private static final List<EarlierRule> RULES_OF_FORMAT_1 =
      List.of(
          EarlierRule.SATURATED_TIMES_HAVE_RATIOS,
          EarlierRule.QUICK_TIMES_ARE_JUDGED,
          EarlierRule.CORRECTED_FOR_THE_RUN,
          EarlierRule.GATE_FOLLOWS_THE_VERDICT,
          EarlierRule.ANSWER_NOTES_HOLD_VALUES,
          EarlierRule.RATIOS_STAND_ALONE);

  private Format2Migration() {}

  static void toFormat3(ObjectNode run) {
    run.put("formatVersion", 3);
    if (run.path("rules") instanceof ObjectNode rules) {
      boolean format1 = rules.path("format1").asBoolean();
      rules.put("forkSpread", format1 ? 0 : 0.015).put("decisiveShare", 0).put("slowerCalls", 0);
      rules.remove("format1");
      rules.set(
          "earlier",
          JSON.valueToTree(format1 ? RULES_OF_FORMAT_1 : List.of(EarlierRule.RATIOS_STAND_ALONE)));
    }
    for (ObjectNode experiment : objects(run.path("experiments"))) {
      JsonNode load = requireNonNullElse(experiment.remove("traffic"), JSON.nullNode());
      if (experiment.path("advice") instanceof ObjectNode advice) {
        List.of("changes", "apart", "rejected", "costly").forEach(advice::putArray);
      }
      List<JsonNode> writes = new ArrayList<>();
      objects(experiment.path("variants")).forEach(variant -> variant(variant, writes));
      objects(experiment.path("requests")).forEach(request -> request(request, load));
    }
  }

  /** Format 2 had a variant's host and writes only in the words of its system and conditions. */
  private static void variant(ObjectNode variant, List<JsonNode> writes) {
    if (variant.path("conditions") instanceof ObjectNode conditions) {
      writes.add(conditions.path("writes"));
      variant.put("writes", writes.indexOf(conditions.path("writes")));
      boolean embedded = variant.path("system").asText().matches("(Shardbench engine|DuckDB).*");
      boolean started = conditions.has("nodes") && !conditions.has("address");
      Host.Kind kind =
          embedded ? Host.Kind.EMBEDDED : started ? Host.Kind.STARTED : Host.Kind.EXISTING;
      String nodes = conditions.path("nodes").asText().replaceFirst("^(\\d{0,6}).*", "0$1");
      ObjectNode host =
          variant.putObject("host").put("kind", kind.name()).put("nodes", Integer.parseInt(nodes));
      conditions.remove("nodes");

      host.set(
          "conditions", take(conditions, each -> !embedded && OF_SERVERS.contains(each.getKey())));
      variant.set("definitions", take(conditions, Format2Migration::isDefinition));
    }
  }

  private static boolean isDefinition(Map.Entry<String, JsonNode> condition) {
    return condition.getKey().startsWith("mapping of ")
        || condition.getValue().asText().startsWith("ingest ");
  }

  private static ObjectNode take(ObjectNode from, Predicate<Map.Entry<String, JsonNode>> which) {
    ObjectNode taken = JSON.createObjectNode();
    from.propertyStream().filter(which).forEach(each -> taken.set(each.getKey(), each.getValue()));
    taken.fieldNames().forEachRemaining(from::remove);
    return taken;
  }

  private static void request(ObjectNode request, JsonNode load) {
    ObjectNode workload = request.putObject("workload");
    if (load instanceof ObjectNode plan) {
      if (request.path("name").asText().equals("mix")) {
        workload.put("kind", "mix").set("weights", plan.get("mix"));
        workload = workload.putObject("load");
      }
      String own = plan.hasNonNull("limit") ? "limit" : "rate";
      String kind = own.equals("limit") ? "highest_rate" : "fixed_rate";
      if (plan.hasNonNull(own)) {
        workload
            .put("kind", kind)
            .put("loggedRate", 0)
            .setAll(plan.deepCopy().retain("clients", "poisson", own));
      } else {
        workload.put("kind", "closed_loop").setAll(plan.deepCopy().retain("clients"));
      }
    } else {
      boolean ingest = request.at("/metrics/0/label").asText().equals("time until settled");
      workload.put("kind", ingest ? "ingest" : "rounds");
    }
    request.set("checkedValues", request.remove("sweep"));
    objects(request.path("measurements"))
        .forEach(each -> samples(objects(each.path("samples")), load.hasNonNull("limit")));
  }

  /**
   * A gate's second stage replaced its first, and a round with no highest rate was marked as
   * saturated.
   */
  private static void samples(List<ObjectNode> samples, boolean highestRate) {
    int lastStage =
        samples.stream().mapToInt(sample -> sample.path("stage").asInt()).max().orElse(0);
    for (ObjectNode sample : samples) {
      Sample.Outcome outcome = Sample.Outcome.MEASURED;
      if (sample.path("stage").asInt() < lastStage) {
        outcome = Sample.Outcome.SUPERSEDED;
      } else if (highestRate && !sample.path("saturation").asText().equals("NONE")) {
        boolean driver = sample.path("saturation").asText().equals("DRIVER");
        outcome = driver ? Sample.Outcome.DRIVER_LIMITED : Sample.Outcome.OVER_LIMIT;
        sample.put("saturation", "NONE");
      }
      sample.put("outcome", outcome.name()).set("indexBuild", sample.remove("load"));

      sample.remove("stage");
    }
  }
}
