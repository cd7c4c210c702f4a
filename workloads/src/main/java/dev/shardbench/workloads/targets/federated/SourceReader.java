package dev.shardbench.workloads.targets.federated;

import dev.shardbench.engine.select.Model;
import dev.shardbench.workloads.cluster.Product;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.LoginReader;
import dev.shardbench.workloads.config.ServerChoices;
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

/** Reads {@code models}, and {@code sources} with the keys that a variant overrides. */
final class SourceReader {
  private static final List<String> KEYS =
      Stream.concat(
              Stream.of("kind", "data", "url", "launch", "image", "delay"),
              LoginReader.KEYS.stream())
          .toList();

  private SourceReader() {}

  static Map<String, SourceSpec> read(
      ConfigNode shared, ConfigNode overrides, List<String> indices, ServerChoices choices) {
    overrides.entries().forEach(each -> each.known("source", each.key(), shared.keys()));
    Map<String, SourceSpec> sources = new LinkedHashMap<>();
    for (ConfigNode source : shared.entries()) {
      ConfigNode own = overrides.get(source.key()).allowing(KEYS);
      source.allowing(KEYS);
      sources.put(source.key(), source(key -> source.get(key, own), indices, choices));
    }
    return sources;
  }

  static Map<String, Model> models(ConfigNode root) {
    Map<String, Model> models = new LinkedHashMap<>();
    for (ConfigNode model : root.get("models").entries()) {
      model.allowing("sync", "dataPath", "relations");
      Map<String, String> relations = new LinkedHashMap<>();
      for (ConfigNode relation : model.get("relations").entries()) {
        relations.put(relation.key(), relation.oneOf("model", root.get("models").keys()));
      }
      String source = model.get("sync").oneOf("source", root.get("sources").keys());
      models.put(model.key(), new Model(source, model.get("dataPath").text(), relations));
    }
    return models;
  }

  private static SourceSpec source(
      Function<String, ConfigNode> source, List<String> indices, ServerChoices choices) {
    SourceSpec.Kind kind = source.apply("kind").constant(SourceSpec.Kind.class);
    ConfigNode url = source.apply("url");
    ConfigNode data = source.apply("data");
    if (url.isPresent() && !data.items().isEmpty()) {
      throw url.mistake("a source at a 'url' is only read, so it takes no 'data'");
    }
    if (url.isPresent() && kind == SourceSpec.Kind.ENGINE) {
      throw url.mistake("the engine is embedded, so it takes no 'url'");
    }
    for (String key : List.of("api_key", "aws")) {
      if (source.apply(key).isPresent() && kind != SourceSpec.Kind.ELASTICSEARCH) {
        throw source.apply(key).mistake("'" + key + "' goes only with the kind elasticsearch");
      }
    }
    List<String> tables =
        (url.isPresent() ? List.<ConfigNode>of() : data.someItems("a list of entries of 'data'"))
            .stream().map(item -> item.oneOf("index", indices)).distinct().toList();
    Login login = LoginReader.read(source);
    if (login.certificate() != null
        && kind != SourceSpec.Kind.ELASTICSEARCH
        && kind != SourceSpec.Kind.CLICKHOUSE) {
      String rule = "'client_certificate' goes only with the kinds elasticsearch and clickhouse";
      throw source.apply("client_certificate").mistake(rule);
    }
    if (url.isPresent() && kind == SourceSpec.Kind.POSTGRESQL) {
      String location = LoginReader.url(url);
      try {
        PostgresTls.properties(location, login.authority());
      } catch (IllegalArgumentException e) {
        throw url.mistake(String.valueOf(e.getMessage()));
      }
    }
    Function<ConfigNode, String> readLocation =
        kind == SourceSpec.Kind.DUCKDB ? file -> file.files().path().toString() : LoginReader::url;
    String location = url.orNull(readLocation);
    String image = image(kind, source, choices);
    Duration delay = source.apply("delay").or(Duration.ZERO, ConfigNode::duration);
    return new SourceSpec(kind, tables, location, login, image, delay);
  }

  private static @Nullable String image(
      SourceSpec.Kind kind, Function<String, ConfigNode> source, ServerChoices choices) {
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
    ConfigNode launch = source.apply("launch");
    ConfigNode image = source.apply("image");
    if (usual != null && !source.apply("url").isPresent()) {
      return choices.inDocker(launch, image) ? image.or(usual, ConfigNode::text) : null;
    }
    for (ConfigNode entry : List.of(launch, image)) {
      if (entry.isPresent()) {
        throw entry.mistake("'" + entry.key() + "' goes only with a server that Shardbench starts");
      }
    }
    return null;
  }
}
