package dev.shardbench.workloads.source;

import dev.shardbench.engine.source.SearchSource;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.http.AwsSigning;
import dev.shardbench.workloads.http.ClientCertificate;
import dev.shardbench.workloads.http.Login;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a source is, with no secret in it, so that it can be written to a job file.
 *
 * @param location DuckDB's file; {@code postgresql://host:port/database}; or the HTTP address of
 *     ClickHouse (with {@code ?database=NAME} if need be) or of Elasticsearch
 * @param user null for none, or if the secret is an API key
 * @param authority a file of the certificates to trust in place of the JDK's
 * @param delayNanos added to every round trip
 * @param timeoutMillis the longest that one call may take, to the end of its reply
 */
public record SourceAddress(
    String name,
    Kind kind,
    String location,
    @Nullable String user,
    @Nullable Path authority,
    @Nullable ClientCertificate certificate,
    @Nullable AwsSigning aws,
    long delayNanos,
    long timeoutMillis) {

  private static final Pattern SECRET = Pattern.compile("(?is).*(@|password=).*");
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);

  public enum Kind {
    DUCKDB,
    POSTGRESQL,
    CLICKHOUSE,
    ELASTICSEARCH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public SourceAddress {
    if (kind != Kind.DUCKDB) {
      if (SECRET.matcher(location).matches()) {
        throw new SourceException(
            name, "its url must hold no user or password; give [username] and [password] apart");
      }
      boolean overHttp = kind != Kind.POSTGRESQL;
      if (!location.matches(overHttp ? "https?://[^/].*" : "(jdbc:)?postgres(ql)?://[^/].*")
          || !isUri(location)) {
        String example = overHttp ? "http://host:port" : "postgresql://host:port/database";
        throw new SourceException(name, "its url must be like " + example);
      }
    }
  }

  /** With no user, no delay, and a timeout of a minute. */
  public static SourceAddress of(String name, Kind kind, String location) {
    return new SourceAddress(
        name, kind, location, null, null, null, null, 0, DEFAULT_TIMEOUT.toMillis());
  }

  public SourceAddress withUser(@Nullable String other) {
    return new SourceAddress(
        name, kind, location, other, authority, certificate, aws, delayNanos, timeoutMillis);
  }

  /** With all of the login but its secret, which is given when the source is opened. */
  public SourceAddress withLogin(Login login) {
    return new SourceAddress(
        name,
        kind,
        location,
        login.user(),
        login.authority(),
        login.certificate(),
        login.aws(),
        delayNanos,
        timeoutMillis);
  }

  public SourceAddress withDelay(Duration delay) {
    return new SourceAddress(
        name, kind, location, user, authority, certificate, aws, delay.toNanos(), timeoutMillis);
  }

  public SourceAddress withTimeout(Duration timeout) {
    return new SourceAddress(
        name, kind, location, user, authority, certificate, aws, delayNanos, timeout.toMillis());
  }

  /** Opens a source that needs no password. Nothing is contacted before the first call. */
  public Source open() {
    return open(null);
  }

  public Source open(@Nullable String password) {
    return switch (kind) {
      case DUCKDB -> new JdbcSource(this, new DuckDbDialect(this));
      case POSTGRESQL -> new JdbcSource(this, new PostgresDialect(this, password));
      case CLICKHOUSE -> new ClickHouseSource(this, password);
      case ELASTICSEARCH -> new ElasticsearchSource(this, password, SearchIndices.Values.STORED);
    };
  }

  /** Opens an address of kind {@link Kind#ELASTICSEARCH} for joins over that cluster. */
  public SearchSource openCluster(@Nullable String password) {
    return new ElasticsearchSource(this, password, SearchIndices.Values.INDEXED);
  }

  private static boolean isUri(String text) {
    try {
      return URI.create(text).isAbsolute();
    } catch (IllegalArgumentException malformed) {
      return false;
    }
  }
}
