package dev.shardbench.engine.join.cluster;

import dev.shardbench.engine.source.Keys;
import java.util.List;
import java.util.Optional;

/** Values of an index's routing field. Every match of the query has one of them. */
record RoutedKeys(String field, List<Object> keys) {
  /** The request line is limited to 4,096 bytes, and a URL-encoded character may take nine. */
  private static final int MAX_PARAMETER_LENGTH = 400;

  /** The value of the {@code routing} parameter, if the keys can be written as one. */
  Optional<String> parameter() {
    return keys.size() > MAX_PARAMETER_LENGTH
        ? Optional.empty()
        : Keys.asRouting(keys).filter(routing -> routing.length() <= MAX_PARAMETER_LENGTH);
  }
}
