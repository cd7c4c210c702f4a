package dev.shardbench.workloads.experiment;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads {@code sources}, with the keys that a variant overrides. */
final class SourceReader {
  private static final List<String> KEYS =
      List.of("kind", "data", "url", "username", "password", "delay");
  private static final Pattern LOGIN_IN_URL = Pattern.compile("(?i)//[^/]*@|[?&](password|user)=");

  private SourceReader() {}

  static Map<String, SourceSpec> read(Entry shared, Entry overrides, List<String> indices) {
    overrides.entries().forEach(each -> each.known("source", each.key(), shared.keys()));
    Map<String, SourceSpec> sources = new LinkedHashMap<>();
    for (Entry source : shared.entries()) {
      Entry own = overrides.get(source.key()).allowing(KEYS);
      source.allowing(KEYS);
      sources.put(source.key(), source(key -> source.get(key, own), indices));
    }
    return sources;
  }

  private static SourceSpec source(Function<String, Entry> source, List<String> indices) {
    SourceSpec.Kind kind = source.apply("kind").constant(SourceSpec.Kind.class);
    Entry url = source.apply("url");
    Entry data = source.apply("data");
    if (url.isPresent() && !data.items().isEmpty()) {
      throw url.mistake("a source at a 'url' is only read, so it takes no 'data'");
    }
    if (url.isPresent() && kind == SourceSpec.Kind.ENGINE) {
      throw url.mistake("the engine is embedded, so it takes no 'url'");
    }
    if (url.isPresent() && LOGIN_IN_URL.matcher(url.text()).find()) {
      throw url.mistake("give the login as 'username' and 'password', not in the 'url'");
    }
    List<String> tables =
        (url.isPresent() ? List.<Entry>of() : data.someItems("a list of entries of 'data'"))
            .stream().map(item -> item.oneOf("index", indices)).distinct().toList();
    for (Entry login : List.of(source.apply("username"), source.apply("password"))) {
      if (login.isPresent() && !url.isPresent()) {
        throw login.mistake("'" + login.key() + "' goes only with 'url'");
      }
    }
    return new SourceSpec(
        kind,
        tables,
        url.orNull(
            entry -> kind == SourceSpec.Kind.DUCKDB ? entry.path().toString() : entry.text()),
        source.apply("username").orNull(entry -> Secret.read(entry).value()),
        source.apply("password").orNull(Secret::read),
        source.apply("delay").or(Duration.ZERO, Entry::duration));
  }
}
