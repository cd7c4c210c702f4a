package dev.shardbench.engine.source;

import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.Index;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.json.InvalidInputException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * The engine's own indices as a source. Values come from doc values where those hold what was
 * stored, and else from the stored document. Closing it leaves the indices open.
 */
public final class LocalSource implements Source {
  private final String name;
  private final long delayNanos;
  private final Function<String, Index> indices;
  private final Map<String, TableSchema> tables = new ConcurrentHashMap<>();

  /** {@code indices} finds an index by its name; {@code delay} is added to every call. */
  public LocalSource(String name, Duration delay, Function<String, Index> indices) {
    this.name = name;
    this.delayNanos = delay.toNanos();
    this.indices = indices;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public TableSchema describe(String table) {
    return tables.computeIfAbsent(table, this::lookUp);
  }

  @Override
  public void read(Read read, ReadCounters counters, Consumer<Batch> batches) {
    List<Index> searched = resolve(read.table());
    Set<String> unsearchable = new HashSet<>();
    for (Index index : searched) {
      for (Predicate condition : read.conditions()) {
        MappedField field = index.definition().mapping().field(condition.column());
        if (field != null && !LocalQueries.canSearch(field, condition)) {
          unsearchable.add(condition.column());
        }
      }
    }
    BiConsumer<Read, Consumer<Batch>> call = (part, rows) -> call(part, searched, counters, rows);
    ReadSplitter.split(read, unsearchable, counters, batches, call);
  }

  @Override
  public void close() {}

  private void call(
      Read read, List<Index> searched, ReadCounters counters, Consumer<Batch> batches) {
    counters.beginRoundTrip(delayNanos);
    TableSchema table = describe(read.table());
    BatchWriter writer =
        new BatchWriter(read.columns().stream().map(table::type).toList(), counters, batches);
    try {
      for (Index index : searched) {
        IndexMapping mapping = index.definition().mapping();
        List<@Nullable MappedField> fields = new ArrayList<>();
        read.columns().forEach(column -> fields.add(mapping.field(column)));
        Query query = query(mapping, read.predicates());
        for (Shard shard : index.shards()) {
          counters.addBytes(copy(shard, query, fields, writer));
        }
      }
    } catch (IOException e) {
      throw new SourceException(name, "cannot read [" + read.table() + "]: " + e.getMessage(), e);
    }
    writer.flush();
  }

  private static long copy(
      Shard shard, Query query, List<@Nullable MappedField> fields, BatchWriter writer)
      throws IOException {
    Weight weight = shard.createWeight(query);
    long bytes = 0;
    for (LeafReaderContext segment : shard.reader().leaves()) {
      BulkScorer scorer = weight.bulkScorer(segment);
      if (scorer != null) {
        SegmentRows rows = new SegmentRows(segment.reader(), fields, writer);
        scorer.score(rows, segment.reader().getLiveDocs(), 0, DocIdSetIterator.NO_MORE_DOCS);
        bytes += rows.bytes();
      }
    }
    return bytes;
  }

  private static Query query(IndexMapping mapping, List<Predicate> predicates) {
    BooleanQuery.Builder all =
        new BooleanQuery.Builder().add(new MatchAllDocsQuery(), Occur.FILTER);
    for (Predicate predicate : predicates) {
      MappedField field = mapping.field(predicate.column());
      all.add(
          field == null ? new MatchNoDocsQuery() : LocalQueries.of(field, predicate), Occur.FILTER);
    }
    return all.build();
  }

  /** Leaves out a field that cannot be read, or whose type differs between the indices. */
  private TableSchema lookUp(String table) {
    Map<String, ColumnType> columns = new LinkedHashMap<>(Map.of(TableSchema.ID, ColumnType.TEXT));
    Set<String> unusable = new HashSet<>();
    for (Index index : resolve(table)) {
      for (MappedField field : index.definition().mapping().fields()) {
        if (field.type() == FieldType.IP) {
          unusable.add(field.name());
          continue;
        }
        ColumnType type = ColumnType.of(field.type());
        ColumnType other = columns.put(field.name(), type);
        if ((other != null && other != type) || !(field.docValues() || type == ColumnType.TEXT)) {
          unusable.add(field.name());
        }
      }
    }
    columns.keySet().removeAll(unusable);
    return new TableSchema(table, columns);
  }

  private List<Index> resolve(String table) {
    try {
      return Arrays.stream(table.split(",", -1)).distinct().map(indices).toList();
    } catch (InvalidInputException e) {
      throw new SourceException(name, String.valueOf(e.getMessage()), e);
    }
  }
}
