package dev.shardbench.workloads.experiment.yaml;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.workloads.answers.AnswerRules;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.Operation;
import dev.shardbench.workloads.operation.Operations;
import dev.shardbench.workloads.operation.RequestKeys;
import dev.shardbench.workloads.targets.Target;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads an entry of {@code requests} into the call that each of its variants is sent. */
record RequestReader(ConfigNode root, Collection<Variant> variants) {
  private static final List<String> CALL_KEYS =
      Stream.concat(
              Operations.ALL.stream().flatMap(each -> each.keys().stream()), Stream.of("timeout"))
          .distinct()
          .toList();
  private static final List<String> KEYS =
      Stream.concat(CALL_KEYS.stream(), Stream.of("answers", "margin", "variants", "per_variant"))
          .toList();

  Request read(ConfigNode request) {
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
    Map<String, Call> calls = new LinkedHashMap<>();
    Set<String> parameters = new TreeSet<>();
    for (Variant variant : variants) {
      if (running.contains(variant.name())) {
        ConfigNode own = request.get("per_variant").get(variant.name());
        Call call = call(variant, key -> request.get(key, own));
        Call unused =
            call.fill(
                name -> {
                  List<String> known = root.get("parameters").keys();
                  request.known("parameter", Parameter.nameIn(name, known), known);
                  parameters.add(name);
                  return NullNode.instance;
                });
        calls.put(variant.name(), call);
      }
    }
    return new Request(
        request.key(),
        request.place(),
        calls,
        parameters,
        rules(request.get("answers")),
        request.get("margin").orNull(ConfigNode::margin));
  }

  private static AnswerRules rules(ConfigNode answers) {
    answers.allowing("ignore", "tolerance", "may_differ", "overlap", "may_be_empty");
    if (answers.get("may_differ").value().isBoolean()) {
      throw answers.get("may_differ").expected("the reason, for the report to show");
    }
    return new AnswerRules(
        answers.get("ignore").texts(),
        answers.get("tolerance").orNull(ConfigNode::share),
        answers.get("may_differ").orNull(ConfigNode::text),
        answers.get("overlap").orNull(ConfigNode::share),
        answers.get("may_be_empty").or(false, ConfigNode::flag));
  }

  private Call call(Variant variant, Function<String, ConfigNode> keys) {
    Target target = variant.target();
    List<Operation> supported = Operations.ALL.stream().filter(target::supports).toList();
    String usual = supported.get(supported.size() - 1).keys().get(0);
    String subject = "variant '" + variant.name() + "' ";
    Consumer<ConfigNode> optionCheck =
        option -> {
          Optional<String> cause = target.refusal(option.key());
          if (cause.isPresent()) {
            throw option.mistake(subject + cause.get());
          }
        };
    for (Operation operation : supported) {
      if (keys.apply(operation.keys().get(0)).isPresent()) {
        List<String> indices = target.ownsData(List.of()) ? root.get("data").keys() : null;
        return operation.read(
            new RequestKeys(keys, indices, optionCheck, root.get("now").isPresent()));
      }
    }
    throw keys.apply(usual)
        .mistake(subject + "needs '" + usual + "' here. Or leave it out with 'variants'");
  }

  /** The entries of {@code data} or, with none, the existing indices that the requests name. */
  static List<String> knownIndices(ConfigNode root) {
    if (!root.get("data").entries().isEmpty()) {
      return root.get("data").keys();
    }
    return root.get("requests").entries().stream()
        .flatMap(
            request ->
                Stream.concat(Stream.of(request), request.get("per_variant").entries().stream()))
        .flatMap(call -> call.get("index").texts().stream())
        .flatMap(names -> Stream.of(names.split(", *", -1)))
        .toList();
  }
}
