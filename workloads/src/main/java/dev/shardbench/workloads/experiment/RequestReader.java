package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.workloads.answers.AnswerRules;
import dev.shardbench.workloads.cluster.ClusterSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads an entry of {@code requests} into the call that each of its variants is sent. */
final class RequestReader {
  private static final List<String> CALL_KEYS =
      List.of("index", "body", "routing", "preference", "params", "timeout", "sql", "select");
  private static final List<String> KEYS =
      Stream.concat(CALL_KEYS.stream(), Stream.of("answers", "margin", "variants", "per_variant"))
          .toList();

  private static final Set<String> UNMEASURABLE_PARAMS = Set.of("scroll", "filter_path", "format");
  private static final Pattern NOW_IN_TEXT = Pattern.compile("([\\[{<>=]|TO )now\\b");

  private final Entry root;
  private final Collection<Variant> variants;

  RequestReader(Entry root, Collection<Variant> variants) {
    this.root = root;
    this.variants = variants;
  }

  Request read(Entry request) {
    request.allowing(KEYS);
    List<String> names = root.get("variants").keys();
    List<String> running =
        request
            .get("variants")
            .or(
                names,
                list ->
                    list.someItems("a list of variants").stream()
                        .map(item -> item.oneOf("variant", names))
                        .toList());
    for (Entry own : request.get("per_variant").entries()) {
      own.allowing(CALL_KEYS).known("variant", own.key(), running);
    }
    Map<String, Call> calls = new LinkedHashMap<>();
    Set<String> parameters = new TreeSet<>();
    for (Variant variant : variants) {
      if (running.contains(variant.name())) {
        Entry own = request.get("per_variant").get(variant.name());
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
        request.get("margin").orNull(Entry::margin));
  }

  private static AnswerRules rules(Entry answers) {
    answers.allowing("ignore", "tolerance", "may_differ", "overlap", "may_be_empty");
    if (answers.get("may_differ").value().isBoolean()) {
      throw answers.get("may_differ").expected("the reason, for the report to show");
    }
    return new AnswerRules(
        answers.get("ignore").texts(),
        answers.get("tolerance").orNull(Entry::share),
        answers.get("may_differ").orNull(Entry::text),
        answers.get("overlap").orNull(Entry::share),
        answers.get("may_be_empty").or(false, Entry::flag));
  }

  private Call call(Variant variant, Function<String, Entry> request) {
    long timeout =
        Math.max(
            1, request.apply("timeout").or(Duration.ofSeconds(60), Entry::duration).toMillis());
    if (variant.target() instanceof Target.InSql) {
      Entry sql = request.apply("sql");
      if (!sql.isPresent()) {
        throw sql.mistake(
            "variant '" + variant.name() + "' needs 'sql' here. Or leave it out with 'variants'");
      }
      return new Call.Sql(sql.text(), List.of(), timeout);
    }
    boolean engine = variant.target() instanceof Target.InEngine;
    Entry select = request.apply("select");
    if (select.isPresent()) {
      for (String key : List.of("index", "body", "routing", "preference", "params")) {
        if (request.apply(key).isPresent()) {
          throw request.apply(key).mistake("'" + key + "' does not go with 'select'");
        }
      }
      if (!engine) {
        throw select.mistake("'select' needs the target engine, unlike '" + variant.name() + "'");
      }
      return new Call.Select(select.inlineOrFile().object(), timeout);
    }
    Entry body = request.apply("body").inlineOrFile();
    if (root.get("now").isPresent()
        && body.value().findValues("query_string").stream()
            .anyMatch(clause -> NOW_IN_TEXT.matcher(clause.path("query").asText()).find())) {
      throw body.mistake("'now' cannot be pinned inside a query_string. Use a range query");
    }
    return new Call.Search(
        indices(variant, request.apply("index")),
        options(variant, request),
        body.object(),
        timeout);
  }

  /** The entries of {@code data} or, with none, the existing indices that the requests name. */
  static List<String> knownIndices(Entry root) {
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

  private List<String> indices(Variant variant, Entry index) {
    List<String> known = root.get("data").keys();
    boolean existing =
        known.isEmpty()
            && variant.target() instanceof Target.OnServer server
            && server.cluster() instanceof ClusterSpec.Existing;
    Set<String> names = new LinkedHashSet<>();
    for (Entry item : index.someItems("the name of an index")) {
      for (String name : item.text().split(", *", -1)) {
        if (!existing
            && known.stream().noneMatch(each -> IndexNames.anyMatches(List.of(name), each))) {
          item.known("index", name, known);
        }
        names.add(name);
      }
    }
    return List.copyOf(names);
  }

  private static Map<String, String> options(Variant variant, Function<String, Entry> request) {
    List<Entry> entries = new ArrayList<>(request.apply("params").entries());
    Stream.of(Call.Search.ROUTING, "preference")
        .map(request)
        .filter(Entry::isPresent)
        .forEach(entries::add);
    Map<String, String> options = new TreeMap<>();
    for (Entry entry : entries) {
      String key = entry.key();
      if (variant.target() instanceof Target.InEngine && !key.equals(Call.Search.ROUTING)) {
        throw entry.mistake(
            "variant '" + variant.name() + "' is the engine, which takes no '" + key + "'");
      }
      if (UNMEASURABLE_PARAMS.contains(key)) {
        throw entry.mistake("a search with '" + key + "' cannot be checked and repeated");
      }
      options.put(key, String.join(",", entry.texts()));
    }
    return options;
  }
}
