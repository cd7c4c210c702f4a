package dev.shardbench.workloads.advise.rules;

import dev.shardbench.datasets.mapping.MappingView;

/** Patterns of field types. */
final class Fields {
  static final String WHOLE = "long|integer|short|byte";
  static final String NUMBER = WHOLE + "|double|float";

  /** Those with doc values that keep each value as it is. */
  static final String EXACT = NUMBER + "|keyword|date|date_nanos|boolean|ip";

  private Fields() {}

  /** Whether a parameter that is on by default has been left on. */
  static boolean has(MappingView.Field field, String parameter) {
    return field.definition().path(parameter).asBoolean(true);
  }
}
