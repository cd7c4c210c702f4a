package dev.shardbench.ci.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.YamlDocument;
import dev.shardbench.workloads.draft.Draft;
import dev.shardbench.workloads.draft.DraftFolder;
import dev.shardbench.workloads.targets.elasticsearch.IndexExport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The index on a running cluster that {@code init} starts from. */
final class ClusterOptions {
  private static final long USUAL_SAMPLE = 100_000;
  private static final String USERNAME = "SHARDBENCH_USERNAME";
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
  private @Nullable Long sample;

  @Option(
      names = "--copy",
      description =
          "Takes no sample: the run has that cluster copy the whole index for each variant.")
  private boolean copy;

  @Option(
      names = "--username",
      paramLabel = "NAME",
      description =
          "Default: "
              + USERNAME
              + ". Its password is read from "
              + PASSWORD
              + ". Without it, "
              + API_KEY
              + " may hold a key.")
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

  @Option(
      names = "--aws-region",
      paramLabel = "REGION",
      description =
          "Signs the requests for Amazon OpenSearch Service, with the credentials of the environment or of AWS_PROFILE.")
  private @Nullable String awsRegion;

  boolean hasUrl() {
    if (url == null
        && Stream.of(username, authority, certificate, key, awsRegion).anyMatch(Objects::nonNull)) {
      throw new ExperimentException("A login goes only with --url");
    }
    if (url == null && (copy || sample != null)) {
      throw new ExperimentException("--copy and --sample go only with --url");
    }
    return url != null;
  }

  /** Returns notes for the user. */
  List<String> write(Draft draft, String index, DraftFolder folder, Console console)
      throws IOException {
    if (copy && (sample != null || draft.candidateVersion() != null)) {
      throw new ExperimentException(
          "--copy uses the whole index on its own cluster, so it goes with neither --sample nor --candidate-version");
    }
    if (sample != null && sample < 1) {
      throw new ExperimentException("--sample takes a number from 1 up");
    }
    ObjectNode variant = address().put("target", "elasticsearch");
    if (username != null) {
      variant.put("username", username);
    }
    try (IndexExport export =
        new IndexExport(new YamlDocument("--url", Path.of(""), variant.toString()).root(), index)) {
      if (!copy) {
        return draft.writeOnSample(
            export, requireNonNullElse(sample, USUAL_SAMPLE), folder, console::step);
      }
      ObjectNode address = address();
      for (String file : List.of("ca_certificate", "client_certificate", "client_key")) {
        if (address.has(file) && Files.exists(Path.of(address.get(file).asText()))) {
          address.put(file, folder.pathOf(Path.of(address.get(file).asText())));
        }
      }
      return draft.writeOnCopies(export, address, folder);
    }
  }

  /** A variant's keys. The login is only named, by its environment variables. */
  private ObjectNode address() {
    ObjectNode keys = JsonNodeFactory.instance.objectNode().put("url", url);
    if (awsRegion != null) {
      keys.putObject("aws").put("region", awsRegion);
    } else if (username != null || isSet(USERNAME)) {
      keys.put("username", "${" + USERNAME + "}").put("password", "${" + PASSWORD + "}");
    } else if (isSet(API_KEY)) {
      keys.put("api_key", "${" + API_KEY + "}");
    }
    keys.put("ca_certificate", authority)
        .put("client_certificate", certificate)
        .put("client_key", key);
    return keys.removeIf(JsonNode::isNull);
  }

  private static boolean isSet(String variable) {
    return !System.getenv().getOrDefault(variable, "").isEmpty();
  }
}
