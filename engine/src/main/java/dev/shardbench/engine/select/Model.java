package dev.shardbench.engine.select;

import java.util.Map;

/**
 * A table that queries can name.
 *
 * @param sync the name of its source
 * @param dataPath its index, {@code table} or {@code schema.table}
 * @param relations from the name of a step to the name of the model that the step reads
 */
public record Model(String sync, String dataPath, Map<String, String> relations) {
  public Model {
    relations = Map.copyOf(relations);
  }
}
