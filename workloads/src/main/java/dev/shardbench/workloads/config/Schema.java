package dev.shardbench.workloads.config;

/** The experiment file's JSON Schema, for editors. */
public final class Schema {
  /** Its name beside an experiment. */
  public static final String FILE = "shardbench.schema.json";

  /** The comment by which an editor finds it. */
  public static final String FIRST_LINE = "# yaml-language-server: $schema=" + FILE + "\n";

  private Schema() {}

  public static String json() {
    return YamlDocument.ofResource("/experiment.schema.yaml").root().value().toPrettyString();
  }
}
