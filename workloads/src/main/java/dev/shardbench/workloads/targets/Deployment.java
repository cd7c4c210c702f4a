package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.workloads.operation.Call;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** A variant that is loaded and ready for calls. Its {@link Resources} stop it. */
public interface Deployment {
  /**
   * What the report says of a deployment.
   *
   * @param system what answers, such as "Elasticsearch 8.19.21"
   * @param conditions shards, threads and the like, in the order to show them
   */
  record Description(String system, Map<String, String> conditions, List<IndexLayout> indices) {
    public static String spell(JsonNode setting) {
      return setting.isValueNode() ? setting.asText() : setting.toString();
    }

    public static String size(long bytes) {
      return bytes % (1 << 30) == 0 ? (bytes >> 30) + " GiB" : (bytes >> 20) + " MiB";
    }
  }

  Description describe();

  /** For calls like this one. */
  Driver driver(Call call);

  /** What calls like this one read. */
  LoadedData data(Call call);

  /** For blocks of up to this length; empty unless its plan has writes. */
  default Optional<WriteDriver> writeDriver(Duration length) {
    return Optional.empty();
  }

  /** The server that we started for it. */
  default Optional<Server> server() {
    return Optional.empty();
  }

  /** The mappings as its server has them, by index; none if it cannot tell. */
  default Map<String, JsonNode> loadedMappings() {
    return Map.of();
  }

  /** The median time of a call that does no work, if there is such a thing and it succeeds. */
  default OptionalDouble timeEmptyCalls() {
    return OptionalDouble.empty();
  }

  /** The response with each hit's index under the name that the experiment gave it. */
  default String withOwnNames(String response) {
    return response;
  }

  /** A deployment with no server. */
  record Embedded(Description describe, Driver driver, LoadedData data) implements Deployment {
    @Override
    public LoadedData data(Call call) {
      return data;
    }

    @Override
    public Driver driver(Call call) {
      return driver;
    }
  }
}
