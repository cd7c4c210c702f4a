package dev.shardbench.workloads.targets.federated;

import dev.shardbench.workloads.http.Login;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A named source of a cross-source query: either ours, loaded with {@code data}, or the user's, at
 * {@code url} and only read.
 *
 * @param image set if it runs in a container
 * @param delay added to each call, to stand for a network
 */
record SourceSpec(
    Kind kind,
    List<String> data,
    @Nullable String url,
    Login login,
    @Nullable String image,
    Duration delay) {
  enum Kind {
    DUCKDB,
    ENGINE,
    POSTGRESQL,
    CLICKHOUSE,
    ELASTICSEARCH;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
