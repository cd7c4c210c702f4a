package dev.shardbench.workloads.run;

import dev.shardbench.engine.join.cluster.Coordinator;
import dev.shardbench.reports.run.LoadPlan;
import dev.shardbench.workloads.answers.FollowUps;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.ExperimentFile;
import dev.shardbench.workloads.experiment.IndexNames;
import dev.shardbench.workloads.experiment.Load;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.SourceSpec;
import dev.shardbench.workloads.experiment.Target;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Pace;
import dev.shardbench.workloads.targets.Layout;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Tells what a run would write and send, and for how long. It starts nothing and contacts nothing.
 */
public final class DryRun {
  /** Calls are timed for a fixed while, so their number is given for a call of this length. */
  private static final Duration ASSUMED_CALL = Duration.ofMillis(10);

  private static final Duration FORK_START = Duration.ofMillis(800);
  private static final Duration SERVER_START = Duration.ofSeconds(15);

  private final StringJoiner lines = new StringJoiner("\n");
  private final Experiment experiment;
  private final Pace pace;
  private final int rounds;
  private final Duration loadBlock;

  private DryRun(Experiment experiment, RunOptions options) {
    this.experiment = experiment;
    pace = options.pace();
    rounds = options.roundsFor(experiment);
    loadBlock = experiment.load() == null ? Duration.ZERO : Mix.block(experiment.load(), options);
  }

  public static String describe(List<ExperimentFile> files, RunOptions options) {
    return Runner.parse(files, options.quick()).stream()
        .flatMap(List::stream)
        .map(experiment -> new DryRun(experiment, options).describe())
        .collect(
            Collectors.joining("\n\n", "", "\n\nDry run: nothing was started, written or sent."));
  }

  private String describe() {
    lines.add(Runner.heading(experiment));
    experiment
        .parameters()
        .forEach(
            (name, parameter) -> {
              if (parameter.pool() instanceof Parameter.FieldValues values
                  && experiment.data().isEmpty()) {
                say(
                    1,
                    "{{"
                        + name
                        + "}}: one search samples "
                        + values.field()
                        + " in "
                        + values.index()
                        + ", and scores every document that has it");
              }
            });
    for (Variant variant : experiment.variants()) {
      boolean atUrl = false;
      if (variant.target() instanceof Target.OnServer server
          && server.cluster() instanceof ClusterSpec.Existing existing) {
        say(1, variant.name() + ": " + existing.name());
        describeAdministration(variant, server);
        atUrl = true;
      } else {
        say(1, variant.name() + ": " + local(variant.target()));
      }
      if (variant.target() instanceof Target.InEngine engine) {
        engine.sources().forEach(this::describeSource);
      }
      for (Request request : experiment.requestsOf(variant)) {
        say(2, "sends " + request.name() + ":");
        request.callOf(variant).text().lines().forEach(line -> say(3, line));
        if (atUrl || !experiment.ownsDataOf(variant)) {
          describeCalls(request, variant);
        }
      }
    }
    say(
        1,
        "Should take about "
            + duration()
            + (experiment.data().isEmpty() ? "" : ", plus the time to produce and load the data")
            + ". Calls slower than "
            + pace.block().toMillis()
            + " ms add to that.");
    return lines.toString();
  }

  private static String local(Target target) {
    return target instanceof Target.OnServer server
        ? "starts " + server.cluster().name() + " on this machine, and removes it afterwards"
        : "runs in Shardbench's own processes, over temporary files";
  }

  private void describeSource(String name, SourceSpec source) {
    if (source.url() == null) {
      say(
          2,
          "source "
              + name
              + ": loads "
              + String.join(", ", source.data())
              + " into a temporary "
              + source.kind().name().toLowerCase(Locale.ROOT)
              + (source.image() == null ? "" : " from " + source.image()));
    } else {
      say(2, "source " + name + ": only reads " + source.url());
      if (source.kind() == SourceSpec.Kind.ELASTICSEARCH) {
        describeReads();
      } else {
        say(3, "a query for the columns of each table, on each connection");
        say(3, "a SELECT for each step of each call, or for each row under per_parent");
      }
    }
  }

  private void describeReads() {
    call("GET /INDEX/_mapping, GET /INDEX/_settings", "once for each index in each round");
    call("POST /INDEX/_search", "for each join or step of each call, with a size of up to 10,000");
    call(
        "POST /_search/scroll, DELETE /_search/scroll",
        "for each further page of those, and once to end them");
  }

  private void describeAdministration(Variant variant, Target.OnServer server) {
    call("GET /_nodes", "1, for the version");
    List<String> read = experiment.indicesOf(variant);
    Layout layout = variant.layout();
    for (String index : experiment.data().keySet()) {
      if (IndexNames.anyMatches(read, index)) {
        say(
            2,
            "creates, loads and then deletes the index "
                + ExistingCluster.prefix("RANDOM")
                + "layoutN-"
                + index
                + " (shards: "
                + layout.shards()
                + ", replicas: "
                + layout.replicas()
                + ")");
        call("PUT /INDEX, DELETE /INDEX", "1 each");
        call("POST /INDEX/_bulk", "1 for every 4 MB of documents");
        call(
            "POST /INDEX/_refresh",
            "about " + (4 + Objects.requireNonNullElse(layout.segments(), 1)));
        call("POST /INDEX/_forcemerge, POST /INDEX/_flush, GET /INDEX/_segments", "1 each");
        call("GET /INDEX/_stats", "3, and 10 a second while segments merge");
        call("GET /INDEX/_field_caps", "1, if a request names a field that the mapping lacks");
      }
    }
    server
        .clusterSettings()
        .forEach(
            (key, value) ->
                say(
                    2,
                    "sets, and then restores, the cluster setting "
                        + key
                        + " = "
                        + value
                        + " (needs --allow-cluster-settings)"));
    if (!server.clusterSettings().isEmpty()) {
      call(
          "GET /_cluster/settings, PUT /_cluster/settings",
          "about " + 2 * rounds * experiment.requests().size() + " each");
    }
    if (experiment.data().isEmpty()) {
      for (String indices : experiment.indexExpressionsOf(variant)) {
        say(2, "reads the fields and the size of " + indices);
        call("GET /INDEX/_field_caps", "1");
        call("POST /INDEX/_search", "1 that counts every document");
      }
      if (server.clusterSettings().isEmpty()) {
        say(2, "writes nothing");
      }
    }
    say(2, "times an empty call");
    call(
        "GET /_cat",
        String.format(Locale.ROOT, "up to %,d, and 1 on each new connection", Trial.EMPTY_CALLS));
  }

  private void describeCalls(Request request, Variant variant) {
    Call call = request.callOf(variant);
    boolean search = call instanceof Call.Search;
    String kind = search ? "POST /INDEX/_search" : "the query";
    boolean own = experiment.ownsDataOf(variant);
    int values = request.parameters().isEmpty() ? 1 : CheckedRequest.SAMPLED_CALLS;
    call(kind, "up to " + values + " as written, to check the answers");
    if (search) {
      call(kind + " with track_total_hits", "up to " + values + ", where a total is not exact");
      call(kind + " with profile", own ? "up to " + values : "1");
      call(
          kind + " narrowed to some ids",
          "about "
              + values
              + " where a tie is cut; for top_hits, up to "
              + FollowUps.MAX_LOOK_UPS
              + " times as many");
      if (own) {
        call(
            kind
                + String.format(Locale.ROOT, " with a shard_size of %,d", FollowUps.MAX_SHARD_SIZE),
            "up to " + values + ", where terms are truncated");
      }
    } else {
      call(kind + " with its sort fields selected", "up to " + values);
    }
    Duration busy = isForked(variant, call) ? pace.forkWarmUp().plus(pace.block()) : pace.block();
    int timedRequests =
        experiment.variants().stream().mapToInt(each -> experiment.requestsOf(each).size()).sum();
    Duration warmUp =
        Collections.max(
            List.of(pace.leastWarmUp().dividedBy(timedRequests), pace.block().multipliedBy(3)));
    Load load = experiment.load();
    if (load == null) {
      call(
          kind,
          "to warm up and time it, one at a time: "
              + assumed(busy.multipliedBy(rounds).plus(warmUp)));
    } else {
      LoadPlan plan = load.plan();
      double share =
          plan.mix().getOrDefault(request.name(), 0.0)
              / plan.mix().values().stream().mapToDouble(weight -> weight).sum();
      Duration flatOut = loadBlock.multipliedBy((long) Math.ceil(share * plan.clients()));
      call(
          kind,
          "to warm up, from up to "
              + plan.clients()
              + " clients with no pause: "
              + assumed(warmUp.plus(flatOut)));
      call(
          kind,
          "to time it, from "
              + plan.clients()
              + " clients: "
              + (plan.rate() == null
                  ? assumed(flatOut.multipliedBy(rounds))
                  : String.format(
                      Locale.ROOT,
                      "about %,.0f",
                      plan.rate() * share * rounds * loadBlock.toMillis() / 1000)));
    }
    if (search && isForked(variant, call)) {
      describeReads();
    }
  }

  private static String assumed(Duration busy) {
    return String.format(
        Locale.ROOT,
        "about %,d if each takes %d ms",
        busy.dividedBy(ASSUMED_CALL),
        ASSUMED_CALL.toMillis());
  }

  private static boolean isForked(Variant variant, Call call) {
    return !(variant.target() instanceof Target.OnServer) || Coordinator.holdsJoin(call.body());
  }

  private String duration() {
    Duration round = Duration.ZERO;
    Set<ClusterSpec> clusters = new HashSet<>();
    for (Variant variant : experiment.variants()) {
      if (variant.target() instanceof Target.OnServer server) {
        clusters.add(server.cluster());
      }
      round = round.plus(loadBlock);
      for (Call call :
          experiment.load() == null ? experiment.callsOf(variant).toList() : List.<Call>of()) {
        round =
            round.plus(
                isForked(variant, call)
                    ? pace.block().plus(pace.forkWarmUp()).plus(FORK_START)
                    : pace.block());
      }
    }
    long started = clusters.stream().filter(ServerSpec.class::isInstance).count();
    int launches = started > 1 ? Math.min(rounds, experiment.restarts()) : 0;
    Duration warmUp =
        clusters.isEmpty()
            ? Duration.ZERO
            : Collections.min(
                List.of(pace.mostWarmUp(), pace.leastWarmUp().plus(round.multipliedBy(3))));
    long seconds =
        round
                .multipliedBy(rounds)
                .plus(warmUp.multipliedBy(Math.max(1, launches)))
                .plus(SERVER_START.multipliedBy(started * (1 + launches)))
                .toSeconds()
            + 5;
    return seconds < 120 ? seconds + " seconds" : Math.round(seconds / 60.0) + " minutes";
  }

  private void call(String kind, String count) {
    say(3, "- " + kind + ": " + count);
  }

  private void say(int depth, String text) {
    lines.add("  ".repeat(depth) + text);
  }
}
