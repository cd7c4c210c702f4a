package dev.shardbench.workloads.targets.engine;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.search.Paging;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.PagedSearchOperation;
import dev.shardbench.workloads.targets.Subject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/** The engine over a folder of indices. */
@JsonTypeName("engine")
public record EngineSubject(Path folder, EngineOptions options, boolean caches, long nowMillis)
    implements Subject {
  @Override
  public Opened open() throws IOException {
    Engine engine =
        Engine.open(
            folder,
            options.settings().withQueryCache(caches).withNow(Instant.ofEpochMilli(nowMillis)));
    return new Opened(
        call -> {
          String routing = call.options().get(Call.ROUTING);
          byte[] body = call.bodyBytes();
          if (call.pages() == 0) {
            return () -> engine.search(call.indices(), routing, body);
          }
          Paging paging =
              new Paging(call.pages(), call.options().containsKey(PagedSearchOperation.SCROLL));
          return () -> engine.search(call.indices(), routing, body, paging);
        },
        engine);
  }
}
