package dev.shardbench.engine.index;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.QueryCache;
import org.apache.lucene.search.UsageTrackingQueryCachingPolicy;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** A loaded index, open for reading. Any number of processes may open the same one. */
public record Index(IndexDefinition definition, List<Shard> shards, List<Closeable> resources)
    implements Closeable {
  public Index {
    shards = List.copyOf(shards);
  }

  public static Path shardFolder(Path indexFolder, int shard) {
    return indexFolder.resolve("shard-" + shard);
  }

  public static Index open(Path indexFolder, @Nullable QueryCache cache) throws IOException {
    IndexDefinition definition = IndexDefinition.readFrom(indexFolder);
    List<Shard> shards = new ArrayList<>();
    List<Closeable> resources = new ArrayList<>();
    try {
      for (int number = 0; number < definition.routing().shards(); number++) {
        Path folder = shardFolder(indexFolder, number);
        DirectoryReader reader = openReader(folder, resources);
        List<List<RollUp>> rollUps = new ArrayList<>();
        for (LeafReaderContext segment : reader.leaves()) {
          rollUps.add(openRollUps(definition.mapping().starTree(), folder, segment, resources));
        }
        shards.add(new Shard(definition, number, searcher(reader, cache), List.copyOf(rollUps)));
      }
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(resources);
      throw e;
    }
    return new Index(definition, shards, resources);
  }

  private static List<RollUp> openRollUps(
      @Nullable StarTree tree,
      Path shardFolder,
      LeafReaderContext segment,
      List<Closeable> resources)
      throws IOException {
    List<RollUp> rollUps = new ArrayList<>();
    for (StarTree level : tree == null ? List.<StarTree>of() : tree.levels()) {
      Path folder = RollUp.folder(shardFolder, segment, level);
      if (Files.isDirectory(folder)) {
        rollUps.add(new RollUp(level, searcher(openReader(folder, resources), null)));
      }
    }
    return List.copyOf(rollUps);
  }

  private static DirectoryReader openReader(Path folder, List<Closeable> resources)
      throws IOException {
    Directory directory = FSDirectory.open(folder, NoLockFactory.INSTANCE);
    resources.add(directory);
    DirectoryReader reader = DirectoryReader.open(directory);
    resources.add(0, reader);
    return reader;
  }

  /** An index with no documents and no files. */
  public static Index empty(IndexDefinition definition) throws IOException {
    Directory memory = new ByteBuffersDirectory();
    new IndexWriter(memory, new IndexWriterConfig()).close();
    DirectoryReader reader = DirectoryReader.open(memory);
    List<Shard> shards = new ArrayList<>();
    for (int number = 0; number < definition.routing().shards(); number++) {
      shards.add(new Shard(definition, number, searcher(reader, null), List.of()));
    }
    return new Index(definition, shards, List.of(reader, memory));
  }

  private static IndexSearcher searcher(IndexReader reader, @Nullable QueryCache cache) {
    IndexSearcher searcher = new IndexSearcher(reader);
    searcher.setSimilarity(new ScaledBm25());
    searcher.setQueryCache(cache);
    searcher.setQueryCachingPolicy(new UsageTrackingQueryCachingPolicy());
    return searcher;
  }

  /** The shards that a search goes to: those of its comma-separated routing values, or all. */
  public List<Shard> shards(@Nullable String routing) {
    if (routing == null || routing.isEmpty()) {
      return shards;
    }
    BitSet chosen = new BitSet();
    // As in Elasticsearch, an empty value between commas is a key, and those at the end are not.
    for (String route : routing.split(",", 0)) {
      chosen.or(definition.routing().shardsOf(route));
    }
    return chosen.isEmpty() ? shards : chosen.stream().mapToObj(shards::get).toList();
  }

  public List<ShardStatistics> statistics() throws IOException {
    List<ShardStatistics> statistics = new ArrayList<>();
    for (Shard shard : shards) {
      IndexReader reader = shard.reader();
      long bytes = 0;
      List<LeafReaderContext> segments = new ArrayList<>(reader.leaves());
      shard.rollUps().stream().flatMap(List::stream).map(RollUp::leaf).forEach(segments::add);
      for (LeafReaderContext segment : segments) {
        bytes += ((SegmentReader) segment.reader()).getSegmentInfo().sizeInBytes();
      }
      statistics.add(
          new ShardStatistics(
              reader.numDocs(), reader.numDeletedDocs(), reader.leaves().size(), bytes));
    }
    return statistics;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(resources);
  }
}
