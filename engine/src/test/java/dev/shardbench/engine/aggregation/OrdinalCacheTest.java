package dev.shardbench.engine.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.column.GlobalOrdinals;
import dev.shardbench.engine.column.OrdinalCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.index.IndexReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrdinalCacheTest {
  @Test
  void keepsToItsBoundAndStillAnswers(@TempDir Path folder) throws IOException {
    List<String> documents =
        IntStream.range(0, 1000)
            .mapToObj(id -> "{'k':'k" + id + "','tags':'t" + id + "'}")
            .toList();
    Fixture items = Fixture.of(folder, documents, 1, 4, id -> false);
    OrdinalCache cache = new OrdinalCache(12_000);

    try (Engine engine =
        Engine.open(items.folder(), EngineSettings.defaults().withOrdinalCacheBytes(0))) {
      IndexReader shard = engine.index(Fixture.INDEX).shards().get(0).reader();
      GlobalOrdinals kept = cache.globalOrdinals(shard, "k");
      GlobalOrdinals withoutRoom = cache.globalOrdinals(shard, "tags");

      assertThat(cache.globalOrdinals(shard, "k")).isSameAs(kept);
      assertThat(cache.globalOrdinals(shard, "tags")).isNotSameAs(withoutRoom);
      assertThat(cache.bytes()).isBetween(8000L, 12_000L);
      String join = "{'join':{'indices':['items'],'on':['k','k']}}";
      assertThat(Fixture.search(engine, join, "{'cardinality':{'field':'tags'}}").aggregation())
          .isEqualTo(Fixture.json("{'value':1000}"));
    }
  }
}
