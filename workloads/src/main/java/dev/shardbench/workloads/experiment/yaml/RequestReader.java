package dev.shardbench.workloads.experiment.yaml;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.reports.run.EmptyInLog;
import dev.shardbench.workloads.answers.AnswerRules;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.rounds.Ingest;
import dev.shardbench.workloads.measure.rounds.Rounds;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.IngestOperation;
import dev.shardbench.workloads.operation.Operation;
import dev.shardbench.workloads.operation.Operations;
import dev.shardbench.workloads.operation.RequestKeys;
import dev.shardbench.workloads.operation.WrittenCall;
import dev.shardbench.workloads.targets.Target;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an entry of {@code requests} into the call that each of its variants is sent.
 *
 * @param indices the entries of {@code data} and their aliases
 */
record RequestReader(
    ConfigNode root, Collection<Variant> variants, List<String> indices, Consumer<String> notes) {
  private static final List<String> CALL_KEYS =
      Stream.concat(
              Operations.ALL.stream().flatMap(each -> each.keys().stream()), Stream.of("timeout"))
          .distinct()
          .toList();
  private static final List<String> KEYS =
      Stream.concat(
              CALL_KEYS.stream(),
              Stream.of("answers", "margin", "weight", "variants", "per_variant"))
          .toList();

  /** A file of several requests gives several, numbered from 1. */
  List<Request> read(ConfigNode request) {
    request.allowing(KEYS);
    List<String> names = root.get("variants").keys();
    List<String> running = names;
    if (request.get("variants").isPresent()) {
      List<ConfigNode> chosen = request.get("variants").someItems("a list of variants");
      running = chosen.stream().map(item -> item.oneOf("variant", names)).toList();
    }
    for (ConfigNode own : request.get("per_variant").entries()) {
      own.allowing(CALL_KEYS).known("variant", own.key(), running);
    }
    Consumer<String> note = clause -> notes.accept("In " + request.key() + ", " + clause + ".");
    Map<String, List<Call>> byVariant = new LinkedHashMap<>();
    for (Variant variant : variants) {
      if (running.contains(variant.name())) {
        ConfigNode own = request.get("per_variant").get(variant.name());
        byVariant.put(variant.name(), calls(variant, request, own, note));
      }
    }
    List<Integer> counts = byVariant.values().stream().map(List::size).distinct().toList();
    if (counts.size() > 1) {
      throw request.mistake("its variants have different numbers of requests: " + counts);
    }
    long ingests =
        byVariant.values().stream()
            .filter(calls -> calls.get(0).operation().equals(IngestOperation.INSTANCE))
            .count();
    if (ingests > 0 && ingests < byVariant.size()) {
      throw request.mistake(
          "a request cannot be an 'ingest' on some variants and a search on others");
    }
    int count = counts.isEmpty() ? 1 : counts.get(0);
    List<Request> requests = new ArrayList<>();
    for (int position = 0; position < count; position++) {
      Map<String, Call> calls = new LinkedHashMap<>();
      for (Map.Entry<String, List<Call>> all : byVariant.entrySet()) {
        calls.put(all.getKey(), all.getValue().get(position));
      }
      requests.add(
          new Request(
              request.key() + (count == 1 ? "" : "-" + (position + 1)),
              request.place(),
              ingests > 0 ? new Ingest() : new Rounds(),
              calls,
              parameters(request, calls.values()),
              rules(request.get("answers")),
              request.get("margin").orNull(ConfigNode::margin),
              request.get("weight").orNull(ConfigNode::positive)));
    }
    return requests;
  }

  private Set<String> parameters(ConfigNode request, Collection<Call> calls) {
    List<String> known = root.get("parameters").keys();
    Set<String> parameters = new TreeSet<>();
    for (Call call : calls) {
      Call unused =
          call.fill(
              name -> {
                request.known("parameter", Parameter.nameIn(name, known), known);
                parameters.add(name);
                return NullNode.instance;
              });
    }
    return parameters;
  }

  private static AnswerRules rules(ConfigNode answers) {
    answers.allowing(
        "ignore", "tolerance", "may_differ", "overlap", "may_be_empty", "empty_in_log");
    if (answers.get("may_differ").value().isBoolean()) {
      throw answers.get("may_differ").expected("the reason, for the report to show");
    }
    Boolean mayBeEmpty = answers.get("may_be_empty").orNull(ConfigNode::flag);
    boolean excused = Boolean.TRUE.equals(mayBeEmpty);
    EmptyInLog logged = answers.get("empty_in_log").orNull(share -> emptyInLog(share, excused));
    return new AnswerRules(
        answers.get("ignore").texts(),
        answers.get("tolerance").orNull(ConfigNode::share),
        answers.get("may_differ").orNull(ConfigNode::text),
        answers.get("overlap").orNull(ConfigNode::share),
        mayBeEmpty == null ? logged != null : mayBeEmpty,
        logged);
  }

  private static EmptyInLog emptyInLog(ConfigNode share, boolean excused) {
    if (share.value().isNumber()) {
      return new EmptyInLog(share.share(), excused);
    }
    if (!share.value().asText().equals("unknown")) {
      throw share.expected("a share from 0 to 1, or 'unknown'");
    }
    return new EmptyInLog(null, excused);
  }

  private List<Call> calls(
      Variant variant, ConfigNode request, ConfigNode own, Consumer<String> note) {
    List<WrittenCall> written = WrittenCall.all(key -> request.get(key, own), note);
    boolean takesThem =
        Operations.ALL.stream()
            .anyMatch(each -> each.endpoint().startsWith("_") && variant.target().supports(each));
    return written.isEmpty() || !takesThem
        ? List.of(call(variant, request, own, null, note))
        : written.stream().map(each -> call(variant, request, own, each, note)).toList();
  }

  private Call call(
      Variant variant,
      ConfigNode entry,
      ConfigNode own,
      @Nullable WrittenCall written,
      Consumer<String> note) {
    Target target = variant.target();
    String subject = "variant '" + variant.name() + "' ";
    String advice = ". Or leave it out with 'variants'";
    RequestKeys request =
        new RequestKeys(
            entry,
            own,
            written,
            target.ownsData(List.of()) ? indices : null,
            option -> target.refusal(option).map(cause -> subject + cause),
            root.get("now").isPresent(),
            note);
    List<Operation> supported = Operations.ALL.stream().filter(target::supports).toList();
    ConfigNode ingest = request.get(IngestOperation.KEY);
    if (ingest.isPresent() && !supported.contains(IngestOperation.INSTANCE)) {
      throw ingest.mistake(
          subject + "takes no 'ingest', which runs on servers and on the engine" + advice);
    }
    Operation operation =
        supported.stream().filter(each -> each.isAskedBy(request)).findFirst().orElse(null);
    if (operation == null) {
      if (written != null) {
        String fault = subject + "cannot run " + written.endpoint().name();
        throw written.mistake(fault + ". Give it a search under 'per_variant'" + advice);
      }
      String usual = supported.get(supported.size() - 1).keys().get(0);
      throw request.get(usual).mistake(subject + "needs '" + usual + "' here" + advice);
    }
    Call call = operation.read(request);
    ConfigNode pages = request.get("pages");
    if (pages.isPresent()
        && written != null
        && (!operation.keys().contains(pages.key()) || !target.supports(call.operation()))) {
      throw pages.mistake("'pages' goes only with a search");
    }
    return call;
  }
}
