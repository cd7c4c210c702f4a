package dev.shardbench.ci.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.YamlDocument;
import dev.shardbench.workloads.draft.DraftFolder;
import dev.shardbench.workloads.draft.DraftSource;
import dev.shardbench.workloads.targets.elasticsearch.IndexExport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The index on a running cluster that {@code init} starts from. */
final class ClusterOptions {
  private static final String PASSWORD = "SHARDBENCH_PASSWORD";
  private static final String API_KEY = "SHARDBENCH_API_KEY";

  @Option(
      names = "--url",
      paramLabel = "URL",
      description =
          "Copies the definition and a sample of --index from this cluster, which is only read.")
  private @Nullable String url;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "About how many documents to copy. Default: 100000.")
  private long sample = 100_000;

  @Option(
      names = "--username",
      paramLabel = "NAME",
      description =
          "Its password is read from " + PASSWORD + ". Without it, " + API_KEY + " may hold a key.")
  private @Nullable String username;

  @Option(
      names = "--ca-certificate",
      paramLabel = "FILE",
      description = "The authorities to trust.")
  private @Nullable String authority;

  @Option(names = "--client-certificate", paramLabel = "FILE", description = "A PEM file.")
  private @Nullable String certificate;

  @Option(
      names = "--client-key",
      paramLabel = "FILE",
      description = "A PEM file, if the key is not in that of the certificate.")
  private @Nullable String key;

  boolean hasUrl() {
    if (url == null
        && Stream.of(username, authority, certificate, key).anyMatch(Objects::nonNull)) {
      throw new ExperimentException("A login goes only with --url");
    }
    return url != null;
  }

  DraftSource sample(String index, DraftFolder folder, Console console) throws IOException {
    if (sample < 1) {
      throw new ExperimentException("--sample takes a number from 1 up");
    }
    try (IndexExport export = new IndexExport(variant(), index)) {
      return DraftSource.sample(export, index, sample, folder, console::step);
    }
  }

  private ConfigNode variant() {
    ObjectNode keys =
        JsonNodeFactory.instance
            .objectNode()
            .put("target", "elasticsearch")
            .put("url", url)
            .put("username", username)
            .put("ca_certificate", authority)
            .put("client_certificate", certificate)
            .put("client_key", key);
    if (username != null) {
      keys.put("password", "${" + PASSWORD + "}");
    } else if (!System.getenv().getOrDefault(API_KEY, "").isEmpty()) {
      keys.put("api_key", "${" + API_KEY + "}");
    }
    return new YamlDocument("--url", Path.of(""), keys.toString()).root();
  }
}
