package dev.shardbench.reports.run;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * Where on its sweep an experiment ran.
 *
 * @param setting the label of the sweep's axis
 * @param value a number or a text
 */
public record SweepPoint(String setting, JsonNode value) {
  public SweepPoint {
    if (!value.isValueNode()) {
      throw new IllegalArgumentException("a sweep's value must be a number or a text");
    }
  }
}
