package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.node.NullNode;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads an entry of {@code requests} into the call that each of its variants is sent. */
final class RequestReader {
  private static final List<String> CALL_KEYS =
      List.of("index", "body", "routing", "preference", "timeout", "sql", "select");
  private static final List<String> KEYS =
      Stream.concat(CALL_KEYS.stream(), Stream.of("variants", "per_variant")).toList();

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
                  parameters.add(request.known("parameter", name, root.get("parameters").keys()));
                  return NullNode.instance;
                });
        calls.put(variant.name(), call);
      }
    }
    return new Request(request.key(), request.place(), calls, parameters);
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
      for (String key : List.of("index", "body", "routing", "preference")) {
        if (request.apply(key).isPresent()) {
          throw request.apply(key).mistake("'" + key + "' does not go with 'select'");
        }
      }
      if (!engine) {
        throw select.mistake("'select' needs the target engine, unlike '" + variant.name() + "'");
      }
      return new Call.Select(select.object(), timeout);
    }
    Map<String, String> options = new TreeMap<>();
    Entry routing = request.apply("routing");
    if (routing.isPresent()) {
      options.put(Call.Search.ROUTING, String.join(",", routing.texts()));
    }
    Entry preference = request.apply("preference");
    if (preference.isPresent()) {
      if (engine) {
        throw preference.mistake("the engine takes no 'preference' (" + variant.name() + ")");
      }
      options.put("preference", preference.text());
    }
    List<String> indices =
        request.apply("index").someItems("the name of an index").stream()
            .map(index -> index.oneOf("index", root.get("data").keys()))
            .distinct()
            .toList();
    return new Call.Search(indices, options, request.apply("body").object(), timeout);
  }
}
