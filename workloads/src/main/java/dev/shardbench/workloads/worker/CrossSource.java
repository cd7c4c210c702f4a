package dev.shardbench.workloads.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.select.Model;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.engine.select.Strategy;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.source.SourceAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The engine's planner over named sources. */
public record CrossSource(
    List<SourceAddress> addresses,
    List<Embedded> embedded,
    Map<String, Model> models,
    Strategy strategy)
    implements Subject {

  /** A source that is a folder of the engine's own indices. */
  public record Embedded(String name, Path folder, long delayNanos) {}

  /** The environment variable that holds a source's password, if it has one. */
  public static String passwordVariable(String source) {
    return "SHARDBENCH_PASSWORD_" + HexFormat.of().formatHex(source.getBytes(UTF_8));
  }

  @Override
  public Responder open() throws IOException {
    Map<String, Source> sources = new HashMap<>();
    List<Engine> engines = new ArrayList<>();
    for (SourceAddress address : addresses) {
      sources.put(address.name(), address.open(System.getenv(passwordVariable(address.name()))));
    }
    for (Embedded each : embedded) {
      Engine engine = Engine.open(each.folder(), EngineSettings.defaults());
      engines.add(engine);
      sources.put(each.name(), engine.source(each.name(), Duration.ofNanos(each.delayNanos())));
    }
    Selector selector = new Selector(sources, models);
    return new Responder(
        call -> {
          byte[] query = ((Call.Select) call).queryBytes();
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
