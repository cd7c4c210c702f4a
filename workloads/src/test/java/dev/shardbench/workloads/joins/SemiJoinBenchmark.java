package dev.shardbench.workloads.joins;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.join.JoinUtil;
import org.apache.lucene.search.join.ScoreMode;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Counts the 100,000 parents that have a child, on the engine and on its peers. Each gets the same
 * keys in the layout that suits it best, with no query cache, and must first give the right count.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 15, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
    value = 3,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+UseSerialGC"})
public class SemiJoinBenchmark {
  private static final int PARENTS = 100_000;

  @Benchmark
  public byte[] engine(OnEngine state) throws IOException {
    return state.search();
  }

  @Benchmark
  public int joinUtilNumbers(OnPoints state) throws IOException {
    return state.count();
  }

  @Benchmark
  public int joinUtilGlobalOrdinals(OnOrdinals state) throws IOException {
    return state.count();
  }

  @Benchmark
  public long duckDb(OnDuckDb state) throws SQLException {
    return state.count();
  }

  /** The children's keys, and a folder for this fork's indices. */
  @State(Scope.Benchmark)
  public static class Data {
    @Param("1000000")
    public int children;

    Path folder;

    @Setup
    public void create() throws IOException {
      folder = Files.createTempDirectory("semi-join");
    }

    @TearDown
    public void remove() throws IOException {
      IOUtils.rm(folder);
    }

    long[] parentKeys() {
      return LongStream.range(0, PARENTS).toArray();
    }

    long[] childKeys() {
      return new SplittableRandom(1).longs(children, 0, PARENTS).toArray();
    }

    void check(long count) {
      long expected = Arrays.stream(childKeys()).distinct().count();
      if (count != expected) {
        throw new IllegalStateException("counted " + count + " parents of " + expected);
      }
    }
  }

  /** Five shards on each side, timed from the request's bytes to the response's. */
  @State(Scope.Benchmark)
  public static class OnEngine {
    private static final byte[] REQUEST =
        """
        {"size": 0, "track_total_hits": true,
         "query": {"join": {"indices": ["children"], "on": ["key", "key"]}}}
        """
            .getBytes(UTF_8);

    @Param({"true", "false"})
    public boolean columnCache;

    private Engine engine;

    @Setup
    public void load(Data data) throws IOException {
      load(data.folder, "parents", data.parentKeys());
      load(data.folder, "children", data.childKeys());
      EngineSettings settings = EngineSettings.defaults();
      engine = Engine.open(data.folder, columnCache ? settings : settings.withColumnCacheBytes(0));
      data.check(new ObjectMapper().readTree(search()).at("/hits/total/value").asLong());
    }

    private static void load(Path folder, String name, long[] keys) throws IOException {
      String mapping = "{\"properties\": {\"key\": {\"type\": \"long\"}}}";
      try (IndexLoader loader = IndexLoader.create(folder, IndexDefinition.of(name, mapping, 5))) {
        loader.assumeUniqueIds();
        for (int i = 0; i < keys.length; i++) {
          loader.add(Integer.toString(i), null, ("{\"key\":" + keys[i] + "}").getBytes(UTF_8));
        }
        loader.merge(1);
        loader.commit();
      }
    }

    byte[] search() throws IOException {
      return engine.search(List.of("parents"), null, REQUEST).response();
    }

    @TearDown
    public void close() throws IOException {
      engine.close();
    }
  }

  /** The join that suits two indices: doc values of the children, points of the parents. */
  @State(Scope.Benchmark)
  public static class OnPoints {
    private IndexSearcher parents;
    private IndexSearcher children;

    @Setup
    public void load(Data data) throws IOException {
      parents =
          index(
              data.folder.resolve("parents"),
              Arrays.stream(data.parentKeys())
                  .mapToObj(key -> List.<Field>of(new LongPoint("key", key))));
      children =
          index(
              data.folder.resolve("children"),
              Arrays.stream(data.childKeys())
                  .mapToObj(key -> List.<Field>of(new NumericDocValuesField("key", key))));
      data.check(count());
    }

    int count() throws IOException {
      return parents.count(
          JoinUtil.createJoinQuery(
              "key", false, "key", Long.class, new MatchAllDocsQuery(), children, ScoreMode.None));
    }
  }

  /** Lucene's fastest join: both sides in one segment, whose ordinals need no map. */
  @State(Scope.Benchmark)
  public static class OnOrdinals {
    private static final Query PARENT = new TermQuery(new Term("side", "parent"));
    private static final Query CHILD = new TermQuery(new Term("side", "child"));

    private IndexSearcher both;

    @Setup
    public void load(Data data) throws IOException {
      both =
          index(
              data.folder,
              Stream.concat(side("parent", data.parentKeys()), side("child", data.childKeys())));
      data.check(count());
    }

    private static Stream<List<Field>> side(String side, long[] keys) {
      Field name = new StringField("side", side, Field.Store.NO);
      return Arrays.stream(keys)
          .mapToObj(
              key ->
                  List.of(name, new SortedDocValuesField("key", new BytesRef(Long.toString(key)))));
    }

    int count() throws IOException {
      return both.count(JoinUtil.createJoinQuery("key", CHILD, PARENT, both, ScoreMode.None, null));
    }
  }

  /** In memory, on as many threads as the engine, with a prepared statement. */
  @State(Scope.Benchmark)
  public static class OnDuckDb {
    private Connection connection;
    private PreparedStatement query;

    @Setup
    public void load(Data data) throws SQLException {
      connection = DriverManager.getConnection("jdbc:duckdb:");
      execute("SET threads = " + EngineSettings.defaults().threads());
      load("parents", data.parentKeys());
      load("children", data.childKeys());
      query =
          connection.prepareStatement(
              "SELECT count(*) FROM parents SEMI JOIN children USING (key)");
      data.check(count());
    }

    private void execute(String sql) throws SQLException {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
    }

    private void load(String table, long[] keys) throws SQLException {
      execute("CREATE TABLE " + table + " (key BIGINT)");
      try (DuckDBAppender rows = ((DuckDBConnection) connection).createAppender("main", table)) {
        for (long key : keys) {
          rows.beginRow().append(key).endRow();
        }
      }
    }

    long count() throws SQLException {
      try (ResultSet result = query.executeQuery()) {
        return result.next() ? result.getLong(1) : 0;
      }
    }

    @TearDown
    public void close() throws SQLException {
      connection.close();
    }
  }

  /** One segment, which stays open until the fork ends. */
  private static IndexSearcher index(Path folder, Stream<List<Field>> documents)
      throws IOException {
    Directory directory = FSDirectory.open(folder);
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (Iterator<List<Field>> each = documents.iterator(); each.hasNext(); ) {
        writer.addDocument(each.next());
      }
      writer.forceMerge(1);
    }
    IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(directory));
    searcher.setQueryCache(null);
    return searcher;
  }
}
