package dev.shardbench.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.column.ColumnCache;
import dev.shardbench.engine.column.OrdinalCache;
import dev.shardbench.engine.index.Index;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.index.ShardStatistics;
import dev.shardbench.engine.join.ProjectedNames;
import dev.shardbench.engine.join.local.JoinContext;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.request.NamePattern;
import dev.shardbench.engine.search.Paging;
import dev.shardbench.engine.search.Search;
import dev.shardbench.engine.search.SearchRequest;
import dev.shardbench.engine.search.SearchResources;
import dev.shardbench.engine.search.StoredDocument;
import dev.shardbench.engine.source.LocalSource;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.trace.Trace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.lucene.search.LRUQueryCache;
import org.apache.lucene.search.QueryCache;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Searches the indices that {@link dev.shardbench.engine.load.IndexLoader} left in a folder, and
 * never writes there. Threads may share it. Bad input throws {@link InvalidInputException}.
 */
public final class Engine implements Closeable {
  private static final int CACHED_QUERIES = 10_000;
  private static final Comparator<Shard> TIE_ORDER =
      Comparator.comparingInt(Shard::number).thenComparing(shard -> shard.index().name());

  private final Map<String, Index> indices = new TreeMap<>();
  private final EngineSettings settings;
  private final ExecutorService executor;
  private final SearchResources resources;

  private Engine(EngineSettings settings) {
    this.settings = settings;
    this.executor =
        Executors.newFixedThreadPool(
            Math.max(1, settings.threads() - 1),
            task -> {
              Thread thread = new Thread(task, "shardbench-search");
              thread.setDaemon(true);
              return thread;
            });
    ColumnCache columns = new ColumnCache(settings.columnCacheBytes());
    OrdinalCache ordinals = new OrdinalCache(settings.ordinalCacheBytes());
    JoinContext joins =
        new JoinContext(
            children -> shards(children, null),
            executor,
            settings.threads(),
            settings.fastPaths().contains(FastPath.DECODED_COLUMNS) ? columns : new ColumnCache(0),
            ordinals,
            settings.flatBudget());
    this.resources =
        new SearchResources(
            executor, settings.threads(), settings.fastPaths(), columns, ordinals, joins);
  }

  /** Opens every index in the folder. */
  public static Engine open(Path folder, EngineSettings settings) throws IOException {
    QueryCache cache =
        settings.queryCache()
            ? new LRUQueryCache(CACHED_QUERIES, Runtime.getRuntime().maxMemory() / 10)
            : null;
    Engine engine = new Engine(settings);
    try (DirectoryStream<Path> indexFolders =
        Files.newDirectoryStream(folder, IndexDefinition::existsIn)) {
      for (Path indexFolder : indexFolders) {
        Index index = Index.open(indexFolder, cache);
        engine.indices.put(index.definition().name(), index);
      }
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(engine);
      throw e;
    }
    return engine;
  }

  /**
   * An engine whose indices hold no documents and touch no disk. Searching it finds the mistakes in
   * a request before any data is loaded.
   */
  public static Engine empty(Collection<IndexDefinition> definitions, EngineSettings settings)
      throws IOException {
    Engine engine = new Engine(settings);
    for (IndexDefinition definition : definitions) {
      engine.indices.put(definition.name(), Index.empty(definition));
    }
    return engine;
  }

  public SearchResult search(String index, String body) throws IOException {
    return search(List.of(index), null, body.getBytes(StandardCharsets.UTF_8));
  }

  /** Searches the shards of the comma-separated routing values, or without them all shards. */
  public SearchResult search(List<String> indexNames, @Nullable String routing, byte[] body)
      throws IOException {
    long start = System.nanoTime();
    Search search = prepare(indexNames, JsonValue.parse(body, ""), start);
    return new SearchResult(search.run(shards(indexNames, routing), start), search.trace());
  }

  /** The same for several pages, whose responses are listed under {@code pages}. */
  public SearchResult search(
      List<String> indexNames, @Nullable String routing, byte[] body, Paging paging)
      throws IOException {
    long start = System.nanoTime();
    JsonValue json = JsonValue.parse(body, "");
    if (paging.scrolls() && !json.object().has("track_total_hits")) {
      ((ObjectNode) json.node()).put("track_total_hits", true);
    }
    Search search = prepare(indexNames, json, start);
    return new SearchResult(search.run(shards(indexNames, routing), paging, start), search.trace());
  }

  private Search prepare(List<String> indexNames, JsonValue json, long start) {
    Search search =
        new Search(
            SearchRequest.parse(json, start), resources, settings.clock().instant(), new Trace());
    ProjectedNames.requireNotSearched(json, indexNames, this::maps);
    return search;
  }

  private boolean maps(List<String> patterns, String name) {
    // An index that is not there is refused later, with its place in the request.
    boolean anyIndex = false;
    for (Index index : indices.values()) {
      IndexDefinition definition = index.definition();
      if (patterns.stream().anyMatch(text -> new NamePattern(text).matches(definition.name()))) {
        IndexMapping mapping = definition.mapping();
        if (mapping.field(name) != null || mapping.objects().containsKey(name)) {
          return true;
        }
        anyIndex = true;
      }
    }
    return !anyIndex;
  }

  /** The document with this id, looked for only on the shard that the routing value leads to. */
  public Optional<StoredDocument> get(String indexName, String id, @Nullable String routing)
      throws IOException {
    Index index = index(indexName);
    return StoredDocument.find(index.shards().get(index.definition().shardOf(id, routing)), id);
  }

  /** The size of each shard, in order. */
  public List<ShardStatistics> statistics(String indexName) throws IOException {
    return index(indexName).statistics();
  }

  /** The readers of an index, which are valid until the engine is closed. */
  public Index index(String name) {
    Index index = indices.get(name);
    if (index == null) {
      throw new InvalidInputException("no index [" + name + "]; there are " + indices.keySet());
    }
    return index;
  }

  /**
   * The indices as a source for cross-source queries, valid until the engine is closed.
   *
   * @param delay added to every call, to stand in for a network
   */
  public Source source(String name, Duration delay) {
    return new LocalSource(name, delay, this::index);
  }

  /** A pattern that matches no index is refused like a name that is not there. */
  private List<Shard> shards(List<String> patterns, @Nullable String routing) {
    if (patterns.isEmpty()) {
      throw new InvalidInputException("a search must name an index");
    }
    if (patterns.size() == 1 && !patterns.get(0).contains("*")) {
      return index(patterns.get(0)).shards(routing);
    }
    Set<String> names = new LinkedHashSet<>();
    for (String pattern : patterns) {
      List<String> matches =
          indices.keySet().stream().filter(new NamePattern(pattern)::matches).toList();
      names.addAll(matches.isEmpty() ? List.of(pattern) : matches);
    }
    return names.stream()
        .flatMap(name -> index(name).shards(routing).stream())
        .sorted(TIE_ORDER)
        .toList();
  }

  /** Call it only when no search is running. */
  @Override
  public void close() throws IOException {
    executor.shutdown();
    IOUtils.close(indices.values());
  }
}
