package dev.shardbench.engine.join.cluster;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The keys that every match of a query holds one of, in the field that routed its index. */
record RoutedKeys(String field, List<Object> keys) {
  /** A server reads a request line of 4,096 bytes, and a character may take nine in it. */
  private static final int LONGEST_PARAMETER = 400;

  /** The value of the {@code routing} parameter, if the keys can be written as one. */
  Optional<String> parameter() {
    if (keys.isEmpty()
        || keys.size() > LONGEST_PARAMETER
        || !keys.stream().allMatch(RoutedKeys::hasOneSpelling)) {
      return Optional.empty();
    }
    return Optional.of(keys.stream().map(Object::toString).collect(Collectors.joining(",")))
        .filter(routing -> routing.length() <= LONGEST_PARAMETER);
  }

  /** The server splits the parameter at commas and trims the parts. */
  private static boolean hasOneSpelling(Object key) {
    return key instanceof Long
        || (key instanceof String text
            && !text.isEmpty()
            && !text.contains(",")
            && text.equals(text.strip()));
  }
}
