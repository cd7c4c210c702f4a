package dev.shardbench.engine.select;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.source.Predicate.Operator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Reads a query, and refuses every mistake that can be found without asking a source. */
record SelectParser(Map<String, Model> models, Set<String> sources) {
  private static final int MAX_DEPTH = 32;
  private static final String REFERENCE = "@ref";
  private static final List<String> ROOT_KEYS =
      List.of("root", "query", "selection", "sortBy", "direction", "offset", "limit");
  private static final List<String> STEP_KEYS =
      List.of("model", "query", "selection", "sortBy", "direction", "offset", "limit");
  private static final List<String> OPERATORS =
      List.of("eq", "ne", "gt", "gte", "lt", "lte", "in", "includes");

  Step parse(JsonNode request) {
    requireKeys(request, "select", ROOT_KEYS);
    String root = text(request, "select", "root");
    return step(root, "select", declared(root, "select.root"), request, 0);
  }

  static InvalidInputException refusal(String place, String problem) {
    return new InvalidInputException(place, problem);
  }

  static InvalidInputException unknown(
      String place, String kind, String name, Collection<String> known) {
    return refusal(
        place, "unknown " + kind + " [" + name + "]; expected one of " + new TreeSet<>(known));
  }

  private Step step(String name, String place, Model model, JsonNode body, int depth) {
    if (depth > MAX_DEPTH) {
      throw refusal(place, "steps may nest at most " + MAX_DEPTH + " deep");
    }
    if (!sources.contains(model.sync())) {
      throw unknown(place, "source", model.sync(), sources);
    }
    List<Step.Condition> conditions = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    if (body.has("query")) {
      for (Map.Entry<String, JsonNode> entry : entries(body.get("query"), place + ".query")) {
        String key = entry.getKey();
        String at = place + ".query." + key;
        JsonNode value = entry.getValue();
        if (STEP_KEYS.stream().anyMatch(value::has)) {
          requireKeys(value, at, STEP_KEYS);
          steps.add(step(key, at, related(model, key, value, at), value, depth + 1));
        } else {
          conditions.addAll(conditions(key, value, at, depth > 0));
        }
      }
    }
    if (!body.has("selection")) {
      throw refusal(place, "needs a [selection], such as {\"*\": true}");
    }
    List<String> selected = new ArrayList<>();
    List<String> excluded = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : entries(body.get("selection"), place + ".selection")) {
      if (!entry.getValue().isBoolean()) {
        throw refusal(place + ".selection." + entry.getKey(), "must be true or false");
      }
      (entry.getValue().booleanValue() ? selected : excluded).add(entry.getKey());
    }
    boolean everything = selected.remove("*");
    excluded.remove("*");
    return new Step(
        name, place, model, conditions, steps, selected, everything, excluded, window(body, place));
  }

  private Model related(Model parent, String key, JsonNode step, String place) {
    if (step.has("model")) {
      JsonNode model = step.get("model");
      String at = place + ".model";
      requireKeys(model, at, List.of("sync", "name", "dataPath"));
      text(model, at, "name");
      return new Model(text(model, at, "sync"), text(model, at, "dataPath"), Map.of());
    }
    String model = parent.relations().get(key);
    if (model == null) {
      throw refusal(
          place,
          "is not among the model's relations "
              + new TreeSet<>(parent.relations().keySet())
              + "; declare it, or give the step a [model]");
    }
    return declared(model, place);
  }

  private Model declared(String name, String place) {
    Model model = models.get(name);
    if (model == null) {
      throw unknown(place, "model", name, models.keySet());
    }
    return model;
  }

  private static List<Step.Condition> conditions(
      String column, JsonNode operators, String place, boolean hasParent) {
    if (!operators.isObject() || operators.isEmpty()) {
      throw refusal(place, "must be a predicate such as {\"eq\": 7}, or a step with a [selection]");
    }
    List<Step.Condition> conditions = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : operators.properties()) {
      if (!OPERATORS.contains(entry.getKey())) {
        throw unknown(place, "operator", entry.getKey(), OPERATORS);
      }
      Operator operator = Operator.valueOf(entry.getKey().toUpperCase(Locale.ROOT));
      String at = place + "." + entry.getKey();
      JsonNode operand = entry.getValue();
      if (operand.isObject()) {
        conditions.add(new Step.Reference(at, column, operator, reference(operand, at, hasParent)));
      } else if (operand.isArray() != (operator == Operator.IN)) {
        throw refusal(
            at, operand.isArray() ? "takes one value; [in] takes a list" : "takes a list");
      } else {
        List<JsonNode> operands =
            operand.isArray() ? operand.valueStream().toList() : List.of(operand);
        conditions.add(new Step.Constant(at, column, operator, operands));
      }
    }
    return conditions;
  }

  private static String reference(JsonNode operand, String place, boolean hasParent) {
    JsonNode path = operand.path(REFERENCE);
    if (operand.size() != 1 || !path.isArray() || path.size() != 1 || !path.get(0).isTextual()) {
      throw refusal(
          place, "a reference names one column of the parent, as in {\"@ref\": [\"id\"]}");
    }
    if (!hasParent) {
      throw refusal(place, "the root has no parent for [@ref] to refer to");
    }
    return path.get(0).textValue();
  }

  private static Step.Window window(JsonNode body, String place) {
    String sortBy = body.has("sortBy") ? text(body, place, "sortBy") : null;
    boolean descending = false;
    if (body.has("direction")) {
      String direction = text(body, place, "direction");
      descending = direction.equalsIgnoreCase("DESC");
      if (!descending && !direction.equalsIgnoreCase("ASC")) {
        throw unknown(place, "direction", direction, List.of("ASC", "DESC"));
      }
      if (sortBy == null) {
        throw refusal(place, "[direction] needs a [sortBy]");
      }
    }
    int offset = count(body, place, "offset", 0);
    return new Step.Window(
        sortBy, descending, offset, count(body, place, "limit", Integer.MAX_VALUE));
  }

  private static int count(JsonNode body, String place, String key, int absent) {
    JsonNode count = body.get(key);
    if (count == null) {
      return absent;
    }
    if (!count.isIntegralNumber() || !count.canConvertToInt() || count.intValue() < 0) {
      throw refusal(place + "." + key, "must be a whole number from 0 to " + Integer.MAX_VALUE);
    }
    return count.intValue();
  }

  private static String text(JsonNode body, String place, String key) {
    if (!body.path(key).isTextual()) {
      throw refusal(place, "needs [" + key + "], as text");
    }
    return body.get(key).textValue();
  }

  private static void requireKeys(JsonNode body, String place, List<String> known) {
    for (Map.Entry<String, JsonNode> entry : entries(body, place)) {
      if (!known.contains(entry.getKey())) {
        throw unknown(place, "key", entry.getKey(), known);
      }
    }
  }

  private static Set<Map.Entry<String, JsonNode>> entries(JsonNode body, String place) {
    if (!body.isObject()) {
      throw refusal(place, "must be an object");
    }
    return body.properties();
  }
}
