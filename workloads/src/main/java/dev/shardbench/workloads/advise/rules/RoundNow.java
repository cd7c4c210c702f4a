package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A range from {@code now} differs from call to call, so no cache can answer it. */
final class RoundNow extends Rewrite.OfClauses {
  private static final Pattern UNROUNDED = Pattern.compile("now[^/]*");

  RoundNow() {
    super(
        "round-now",
        "Round now to the minute, so that caches can answer repeats",
        "The range moves by up to a minute.");
  }

  @Override
  Optional<Edit> edit(Clause clause) {
    ObjectNode bounds = Json.copy(clause.options());
    for (Map.Entry<String, JsonNode> bound : bounds.properties()) {
      if (clause.type().equals("range") && UNROUNDED.matcher(bound.getValue().asText()).matches()) {
        bound.setValue(TextNode.valueOf(bound.getValue().asText() + "/m"));
      }
    }
    return Optional.of(
            new Edit(
                Json.of("range", Json.of(clause.fieldName(), bounds)),
                Terms.of(Terms.Aim.OTHER_ANSWERS)
                    .onlyIf(false, "a run pins now, so its gain cannot be measured")))
        .filter(any -> !bounds.equals(Json.copy(clause.options())));
  }
}
