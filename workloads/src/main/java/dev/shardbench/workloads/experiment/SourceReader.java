package dev.shardbench.workloads.experiment;

import dev.shardbench.workloads.cluster.Product;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.database.ClickHouseServer;
import dev.shardbench.workloads.database.PostgresServer;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.source.PostgresTls;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code sources}, with the keys that a variant overrides. */
final class SourceReader {
  private static final List<String> KEYS =
      Stream.concat(
              Stream.of("kind", "data", "url", "launch", "image", "delay"),
              LoginReader.KEYS.stream())
          .toList();

  private SourceReader() {}

  static Map<String, SourceSpec> read(
      Entry shared, Entry overrides, List<String> indices, ServerChoices choices) {
    overrides.entries().forEach(each -> each.known("source", each.key(), shared.keys()));
    Map<String, SourceSpec> sources = new LinkedHashMap<>();
    for (Entry source : shared.entries()) {
      Entry own = overrides.get(source.key()).allowing(KEYS);
      source.allowing(KEYS);
      sources.put(source.key(), source(key -> source.get(key, own), indices, choices));
    }
    return sources;
  }

  private static SourceSpec source(
      Function<String, Entry> source, List<String> indices, ServerChoices choices) {
    SourceSpec.Kind kind = source.apply("kind").constant(SourceSpec.Kind.class);
    Entry url = source.apply("url");
    Entry data = source.apply("data");
    if (url.isPresent() && !data.items().isEmpty()) {
      throw url.mistake("a source at a 'url' is only read, so it takes no 'data'");
    }
    if (url.isPresent() && kind == SourceSpec.Kind.ENGINE) {
      throw url.mistake("the engine is embedded, so it takes no 'url'");
    }
    if (source.apply("api_key").isPresent() && kind != SourceSpec.Kind.ELASTICSEARCH) {
      throw source.apply("api_key").mistake("'api_key' goes only with the kind elasticsearch");
    }
    List<String> tables =
        (url.isPresent() ? List.<Entry>of() : data.someItems("a list of entries of 'data'"))
            .stream().map(item -> item.oneOf("index", indices)).distinct().toList();
    Login login = LoginReader.read(source);
    if (url.isPresent() && kind == SourceSpec.Kind.POSTGRESQL) {
      String location = LoginReader.url(url);
      try {
        PostgresTls.properties(location, login.authority());
      } catch (IllegalArgumentException e) {
        throw url.mistake(String.valueOf(e.getMessage()));
      }
    }
    return new SourceSpec(
        kind,
        tables,
        url.orNull(
            entry ->
                kind == SourceSpec.Kind.DUCKDB ? entry.path().toString() : LoginReader.url(entry)),
        login,
        image(kind, source, choices),
        source.apply("delay").or(Duration.ZERO, Entry::duration));
  }

  private static @Nullable String image(
      SourceSpec.Kind kind, Function<String, Entry> source, ServerChoices choices) {
    String usual =
        switch (kind) {
          case POSTGRESQL -> PostgresServer.OFFICIAL_IMAGE;
          case CLICKHOUSE -> ClickHouseServer.OFFICIAL_IMAGE;
          case ELASTICSEARCH ->
              Objects.requireNonNullElse(
                  choices.image(),
                  Product.ELASTICSEARCH.officialImage(ServerSpec.DEFAULT.version()));
          case DUCKDB, ENGINE -> null;
        };
    Entry launch = source.apply("launch");
    Entry image = source.apply("image");
    if (usual != null && !source.apply("url").isPresent()) {
      return choices.inDocker(launch, image) ? image.or(usual, Entry::text) : null;
    }
    for (Entry entry : List.of(launch, image)) {
      if (entry.isPresent()) {
        throw entry.mistake("'" + entry.key() + "' goes only with a server that Shardbench starts");
      }
    }
    return null;
  }
}
