package dev.shardbench.ci.results;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.text.CalibrationSummary;
import dev.shardbench.reports.text.Numbers;
import java.util.ArrayList;
import java.util.List;

/** One table for all {@code calibration.json} files. The first row is the head. */
final class CalibrationTable {
  private final List<List<String>> rows =
      new ArrayList<>(
          List.of(
              List.of(
                  "Run",
                  "Planted",
                  "Gates failed",
                  "Undecided",
                  "Each took",
                  "Spread of a round")));

  void add(String name, JsonNode calibration) {
    for (JsonNode rate : calibration.get("rates")) {
      rows.add(
          List.of(
              name,
              CalibrationSummary.planted(
                  rate.get("planted").asDouble(), rate.get("fewValues").asBoolean()),
              rate.get("failed").asText() + " of " + rate.get("gates").asText(),
              rate.get("undecided").asText(),
              Numbers.time(1e9 * rate.get("meanSeconds").asDouble()),
              Numbers.share(calibration.get("deviation").asDouble())));
    }
  }

  List<List<String>> rows() {
    return rows;
  }
}
