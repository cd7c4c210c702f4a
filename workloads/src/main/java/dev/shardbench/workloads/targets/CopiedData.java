package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** An index, alias or data stream that its own cluster copies for each variant. */
public interface CopiedData {
  /** Its name on the cluster. */
  String source();

  /** Without its aliases. Several indices give one definition, with the shards of all. */
  PastedDefinition definition();

  /** Those that each copy holds; an estimate until they have been copied. */
  long documents();

  /** A field's values in a random sample of the documents. */
  List<JsonNode> sample(String field);

  /** For the report. */
  List<String> notes();
}
