package dev.shardbench.workloads.targets;

import dev.shardbench.reports.run.NodeEvent;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.Operation;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What answers a variant's requests, as its keys describe it. Equal targets behave alike. */
public interface Target {

  boolean supports(Operation operation);

  /**
   * Why it does not take this URL parameter, or {@code writes}, as a clause to follow the variant's
   * name.
   */
  default Optional<String> refusal(String option) {
    return Optional.empty();
  }

  default Layout layout() {
    return Layout.DEFAULT;
  }

  /** The same target with another layout; one that has no shards stays as it is. */
  default Target with(Layout other) {
    return this;
  }

  /** Whether these calls would read only what we load, so that a costly one harms nobody. */
  default boolean ownsData(List<Call> calls) {
    return true;
  }

  /** Whether the call is timed in JMH forks, and so cannot be part of traffic. */
  default boolean isForked(Call call) {
    return true;
  }

  /** What happens to its nodes in each block under load, in their order. */
  default List<NodeEvent> events() {
    return List.of();
  }

  /** Equal for targets that share a server which we start. */
  default Optional<?> serverToStart() {
    return Optional.empty();
  }

  /**
   * For a dry run: what it is, then a line for each thing that deploying it would write or send.
   */
  default List<String> describe(Map<String, IndexOptions> indices, PlannedCalls calls) {
    return List.of("runs in Shardbench's own processes, over temporary files");
  }

  /**
   * Indices that are there already. Any server at a URL is reached now, before anything is loaded.
   */
  default Optional<ExistingData> connect(DeploymentPlan plan, Resources resources) {
    return Optional.empty();
  }

  /** The {@code url} of its cluster, if that is somebody else's. */
  default Optional<URI> url() {
    return Optional.empty();
  }

  /** The source of an entry with {@code copy_of}, which only a target with a URL can have. */
  default CopiedData copiedData(String entry, Resources resources) {
    throw new IllegalStateException("only a cluster at a URL copies " + entry);
  }

  /** The call with the variant's own names for existing indices. */
  default Call withOwnIndices(Call call) {
    return call;
  }

  /** Whether its loaded indices may have fields that their mappings lack. */
  default boolean mayAddFields(DeploymentPlan plan) {
    return false;
  }

  /**
   * Throws an {@link ExperimentException} with no place if the data cannot be loaded as planned.
   */
  default void check(DeploymentPlan plan) {
    plan.indices(layout()).forEach(IndexPlan::router);
  }

  /** Why it lacks what another target may have, to run this call. */
  default Optional<String> cannotRun(DeploymentPlan plan, Call call) {
    return Optional.empty();
  }

  /** Throws like {@link #check(DeploymentPlan)} for a call that it cannot run. */
  default void check(DeploymentPlan plan, Call call) {
    Optional<String> cause = cannotRun(plan, call);
    if (cause.isPresent()) {
      throw new ExperimentException(cause.get());
    }
  }

  /** The same for an ingest. */
  default void checkIngest(DeploymentPlan plan, Call ingest) {}

  /** Starts what the plan needs, unless another variant has. */
  Deployment deploy(DeploymentPlan plan, Resources resources);
}
