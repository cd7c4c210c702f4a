package dev.shardbench.engine.join.cluster;

import dev.shardbench.engine.source.Keys;
import java.util.List;
import java.util.Optional;

/** The keys that every match of a query holds one of, in the field that routed its index. */
record RoutedKeys(String field, List<Object> keys) {
  /** A server reads a request line of 4,096 bytes, and a character may take nine in it. */
  private static final int MAX_PARAMETER_LENGTH = 400;

  /** The value of the {@code routing} parameter, if the keys can be written as one. */
  Optional<String> parameter() {
    return keys.size() > MAX_PARAMETER_LENGTH
        ? Optional.empty()
        : Keys.asRouting(keys).filter(routing -> routing.length() <= MAX_PARAMETER_LENGTH);
  }
}
