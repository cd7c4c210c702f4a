package dev.shardbench.engine.load;

import dev.shardbench.engine.index.Index;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.json.InvalidInputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Creates one index: {@link #add} documents, optionally {@link #merge} and {@link #delete}, then
 * {@link #commit}. Closing without a commit removes the index. It is called from one thread and
 * works on several, so a bad document may be reported by a later call than the one that added it.
 * The same calls always give the same segments, with documents in the order of adding.
 */
public final class IndexLoader implements Closeable {
  private static final int MAX_ID_BYTES = 512;
  private static final int BATCH_BYTES = 12 << 20;
  private static final int DOCUMENT_OVERHEAD_BYTES = 100;

  /** A thread holds a batch, and Lucene's buffers for it. */
  private static final long HEAP_BYTES_PER_THREAD = 128 << 20;

  private final Path folder;
  private final IndexDefinition definition;
  private final DocumentParser checker;
  private final Analyzer analyzer = new IndexAnalyzer();
  private final List<ShardWriter> shards = new ArrayList<>();
  private final BoundedExecutor executor;
  private final long maxBatchDocuments;
  private final List<List<PendingDocument>> batch = new ArrayList<>();
  private long batchBytes;
  private long batchDocuments;
  private int parts;
  private boolean uniqueIds;
  private boolean assembled;
  private boolean committed;

  private IndexLoader(
      Path folder, IndexDefinition definition, int threads, long maxBatchDocuments) {
    this.executor = new BoundedExecutor(threads);
    this.maxBatchDocuments = maxBatchDocuments;
    this.folder = folder;
    this.definition = definition;
    this.checker = new DocumentParser(definition.mapping());
  }

  /** Starts an index in a new folder, named as the index is, inside {@code folder}. */
  public static IndexLoader create(Path folder, IndexDefinition definition) throws IOException {
    return create(folder, definition, threads(), Long.MAX_VALUE);
  }

  /**
   * The same on so many threads, each of which takes up to so many documents, or 12 MB, at a time.
   */
  public static IndexLoader create(
      Path folder, IndexDefinition definition, int threads, long batchDocuments)
      throws IOException {
    Path indexFolder = Files.createDirectories(folder).resolve(definition.name());
    if (Files.exists(indexFolder)) {
      throw new InvalidInputException("cannot create an index in " + indexFolder + ": it exists");
    }
    IndexLoader loader =
        new IndexLoader(Files.createDirectory(indexFolder), definition, threads, batchDocuments);
    try {
      for (int shard = 0; shard < definition.routing().shards(); shard++) {
        loader.shards.add(
            new ShardWriter(
                Index.shardFolder(indexFolder, shard), loader.analyzer, definition.codec()));
        loader.batch.add(new ArrayList<>());
      }
    } catch (IOException e) {
      IOUtils.closeWhileHandlingException(loader);
      throw e;
    }
    return loader;
  }

  private static int threads() {
    Runtime runtime = Runtime.getRuntime();
    long affordable = Math.max(1, runtime.maxMemory() / HEAP_BYTES_PER_THREAD);
    return (int) Math.min(runtime.availableProcessors(), affordable);
  }

  /** Promises that no id repeats, which saves the search for documents that were replaced. */
  public void assumeUniqueIds() {
    uniqueIds = true;
  }

  /**
   * Adds a document, in place of any earlier one with this id on the same shard.
   *
   * @param source a JSON object in UTF-8; the array is kept, so the caller must not change it
   */
  public void add(String id, @Nullable String routing, byte[] source) throws IOException {
    requireStillAdding();
    batch.get(shardOf(id, routing)).add(new PendingDocument(id, routing, source));
    batchBytes += source.length + id.length() + DOCUMENT_OVERHEAD_BYTES;
    if (++batchDocuments >= maxBatchDocuments || batchBytes >= BATCH_BYTES) {
      startBatch();
    }
  }

  /** Throws at once what adding this document would throw later, and adds nothing. */
  public void check(String id, @Nullable String routing, byte[] source) throws IOException {
    shardOf(id, routing);
    checker.parse(new PendingDocument(id, routing, source));
  }

  /** Ends the adding, and gives each shard this many segments, or one for each of its documents. */
  public void merge(int segmentsPerShard) throws IOException {
    if (segmentsPerShard < 1) {
      throw new InvalidInputException("a shard needs at least one segment");
    }
    requireStillAdding();
    assemble(segmentsPerShard);
  }

  /** Ends the adding, and marks a document as deleted if it exists. It stays in its segment. */
  public void delete(String id, @Nullable String routing) throws IOException {
    assemble(ShardWriter.AS_LOADED);
    shards.get(definition.shardOf(id, routing)).delete(id);
  }

  /** Makes the index durable and ready to be opened. */
  public void commit() throws IOException {
    assemble(ShardWriter.AS_LOADED);
    for (ShardWriter shard : shards) {
      executor.start(() -> shard.commit(definition.mapping().starTree()));
    }
    executor.awaitAll();
    definition.writeTo(folder);
    committed = true;
  }

  @Override
  public void close() throws IOException {
    executor.close();
    IOUtils.close(
        () -> IOUtils.close(shards),
        analyzer,
        () -> IOUtils.rm(committed ? partsFolder() : folder));
  }

  private int shardOf(String id, @Nullable String routing) {
    if (id.isEmpty() || UnicodeUtil.calcUTF16toUTF8Length(id, 0, id.length()) > MAX_ID_BYTES) {
      throw new InvalidInputException(
          "document [" + id + "]: an id must have from 1 to " + MAX_ID_BYTES + " bytes");
    }
    return definition.shardOf(id, routing);
  }

  private void requireStillAdding() {
    if (assembled) {
      throw new IllegalStateException("adding has ended with a merge, a delete or a commit");
    }
  }

  private void startBatch() throws IOException {
    Map<TemporaryIndex, List<PendingDocument>> work = new LinkedHashMap<>();
    for (int shard = 0; shard < shards.size(); shard++) {
      if (!batch.get(shard).isEmpty()) {
        TemporaryIndex part =
            new TemporaryIndex(
                partsFolder().resolve(Integer.toString(parts++)), definition.codec());
        shards.get(shard).append(part);
        work.put(part, batch.set(shard, new ArrayList<>()));
      }
    }
    batchBytes = 0;
    batchDocuments = 0;
    executor.start(
        () -> {
          DocumentParser parser = new DocumentParser(definition.mapping());
          for (Map.Entry<TemporaryIndex, List<PendingDocument>> part : work.entrySet()) {
            part.getKey().write(part.getValue(), parser, analyzer);
          }
        });
  }

  private void assemble(int segments) throws IOException {
    if (assembled) {
      return;
    }
    startBatch();
    executor.awaitAll();
    assembled = true;
    for (ShardWriter shard : shards) {
      executor.start(() -> shard.assemble(segments, uniqueIds));
    }
    executor.awaitAll();
    IOUtils.rm(partsFolder());
  }

  private Path partsFolder() {
    return folder.resolve("parts");
  }
}
