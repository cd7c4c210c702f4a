package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Host;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.workloads.operation.Call;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * A variant that is ready for calls, once its {@link #builtData} is loaded. Its {@link Resources}
 * stop it.
 */
public interface Deployment {
  /**
   * What the report says of a deployment.
   *
   * @param system what answers, such as "Elasticsearch 8.19.21"
   * @param conditions shards, threads and the like, in the order to show them
   */
  record Description(
      String system, Map<String, String> conditions, List<IndexLayout> indices, Host host) {
    /** Of a deployment with no server. */
    public Description(String system, Map<String, String> conditions, List<IndexLayout> indices) {
      this(system, conditions, indices, Host.EMBEDDED);
    }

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

  /** The indices of ours that it needs. */
  List<LoadedData> builtData();

  /** For one of its plan's ingests. */
  default Driver ingestDriver(Call ingest) {
    return driver(ingest);
  }

  /** For its plan's writes, in blocks of up to this length. */
  default WriteDriver writeDriver(Duration length) {
    return new WriteDriver.None(this);
  }

  /**
   * The bytes that are free for its indices, if they are not in our temporary folder and it tells.
   */
  default OptionalLong freeDisk() {
    return OptionalLong.empty();
  }

  /** For one block. */
  default NodeEvents nodeEvents() {
    return NodeEvents.NONE;
  }

  /** Gives its cluster's means since it was last asked, as far as the cluster tells. */
  default Optional<Supplier<Map<Timeline.Statistic, Double>>> statistics() {
    return Optional.empty();
  }

  /** The cluster that answers it, if one does. */
  default Optional<URI> address() {
    return Optional.empty();
  }

  /** Says how that cluster's nodes have changed since it was reached, if they have. */
  default Optional<String> changedNodes() {
    return Optional.empty();
  }

  /** Those of its servers that are on this machine. */
  default List<ProcessHandle> processes() {
    return List.of();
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

  /** A deployment with no server. */
  record Embedded(Description describe, Driver driver, LoadedData data, List<LoadedData> builtData)
      implements Deployment {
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
