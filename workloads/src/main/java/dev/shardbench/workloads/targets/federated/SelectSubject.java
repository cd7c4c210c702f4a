package dev.shardbench.workloads.targets.federated;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.select.Model;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.engine.select.Strategy;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.workloads.source.SourceAddress;
import dev.shardbench.workloads.targets.Subject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The engine's planner over named sources. */
@JsonTypeName("cross-source")
record SelectSubject(
    List<SourceAddress> addresses,
    List<Embedded> embedded,
    Map<String, Model> models,
    Strategy strategy)
    implements Subject {
  /** A source that is a folder of the engine's own indices. */
  record Embedded(String name, Path folder, long delayNanos) {}

  @Override
  public Opened open() throws IOException {
    Map<String, Source> sources = new HashMap<>();
    List<Engine> engines = new ArrayList<>();
    for (SourceAddress address : addresses) {
      sources.put(
          address.name(), address.open(System.getenv(Subject.passwordVariable(address.name()))));
    }
    for (Embedded each : embedded) {
      Engine engine = Engine.open(each.folder(), EngineSettings.defaults());
      engines.add(engine);
      sources.put(each.name(), engine.source(each.name(), Duration.ofNanos(each.delayNanos())));
    }
    Selector selector = new Selector(sources, models);
    return new Opened(
        call -> {
          byte[] query = call.bodyBytes();
          return () -> {
            Trace trace = new Trace();
            return new SearchResult(selector.select(query, strategy, trace), trace);
          };
        },
        () -> {
          sources.values().forEach(Source::close);
          for (Engine engine : engines) {
            engine.close();
          }
        });
  }
}
