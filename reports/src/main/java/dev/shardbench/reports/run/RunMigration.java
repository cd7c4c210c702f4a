package dev.shardbench.reports.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Rewrites the tree of a {@code run.json} of an earlier format as the current format. */
final class RunMigration {
  private RunMigration() {}

  /** Whatever is damaged stays as it is, for the reader to name. */
  static void fromFormat1(ObjectNode run) {
    run.put("formatVersion", RunRecord.FORMAT_VERSION).putArray("leftovers");
    run.putObject("rules").put("allowUndecided", true).put("format1", true);
    if (run.path("gate") instanceof ObjectNode gate && gate.path("kind").asText().equals("timed")) {
      gate.putArray("sharedFiles");
    }
    for (ObjectNode experiment : objects(run.path("experiments"))) {
      for (ObjectNode request : objects(experiment.path("requests"))) {
        objects(request.path("measurements")).forEach(RunMigration::measurement);
      }
    }
  }

  private static void measurement(ObjectNode measurement) {
    if (measurement.path("problem") instanceof ObjectNode problem) {
      problem.put("summary", "");
    }
    for (ObjectNode check : objects(measurement.path("answers"))) {
      // Unchecked answers failed no gate.
      check.put("mayDiffer", true);
      objects(check.path("differences")).forEach(difference -> difference.put("place", ""));
    }
  }

  private static List<ObjectNode> objects(JsonNode container) {
    return container
        .valueStream()
        .filter(ObjectNode.class::isInstance)
        .map(ObjectNode.class::cast)
        .toList();
  }
}
