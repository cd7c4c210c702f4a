package dev.shardbench.engine.join.projection;

import java.util.List;

/** Some documents of one side of a join, in a fixed order. */
@FunctionalInterface
public interface JoinDocuments {
  /** The heap that one document's list of values takes when empty. */
  long LIST_BYTES = 56;

  /** For each document, its values of a field, of the class that the field's column type gives. */
  List<List<Object>> values(String field);
}
