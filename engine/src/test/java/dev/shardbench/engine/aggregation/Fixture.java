package dev.shardbench.engine.aggregation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.engine.trace.PathDecision;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** A loaded index. JSON is written with single quotes. */
record Fixture(Path folder) {
  static final String INDEX = "items";
  static final String MATCH_ALL = "{'match_all':{}}";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String MAPPING =
      """
      {'properties':{'k':{'type':'keyword'},'tags':{'type':'keyword'},'r':{'type':'keyword'},
       'n':{'type':'integer'},'many':{'type':'long'},'f':{'type':'float'},'d':{'type':'date'},
       'b':{'type':'boolean'},'text':{'type':'text'},'hidden':{'type':'keyword','index':false}}}
      """;

  private static final String ROLLED_UP =
      """
      {'composite':{'cube':{'type':'star_tree','config':{
        'date_dimension':{'name':'d','calendar_intervals':['month','day']},
        'ordered_dimensions':[{'name':'k'},{'name':'b'}],
        'metrics':[{'name':'f','stats':['min','max','avg']},{'name':'many'}]}}},
      """
          + MAPPING.substring(1);

  /** What a search gave. */
  record Answer(JsonNode aggregation, long total, Trace trace) {
    List<String> taken() {
      return trace.paths().stream().filter(PathDecision::taken).map(PathDecision::path).toList();
    }

    List<String> reasonsAgainst(FastPath path) {
      return trace.paths().stream()
          .filter(note -> note.path().equals(path.label()) && !note.taken())
          .map(note -> String.valueOf(note.declinedBecause()))
          .toList();
    }
  }

  static Fixture of(Path parent, String... documents) throws IOException {
    return of(parent, List.of(documents), 1, 1, id -> false);
  }

  /** A document's {@code r} is its routing value. */
  static Fixture of(
      Path parent, List<String> documents, int shards, int segments, IntPredicate deleted)
      throws IOException {
    return load(parent, MAPPING, documents, shards, segments, deleted);
  }

  /**
   * With a roll-up by the day of {@code d}, {@code k} and {@code b}, of {@code f} and {@code many}.
   */
  static Fixture rolledUp(
      Path parent, List<String> documents, int shards, int segments, IntPredicate deleted)
      throws IOException {
    return load(parent, ROLLED_UP, documents, shards, segments, deleted);
  }

  private static Fixture load(
      Path parent,
      String mapping,
      List<String> documents,
      int shards,
      int segments,
      IntPredicate deleted)
      throws IOException {
    Path folder = Files.createTempDirectory(parent, "index");
    try (IndexLoader loader =
        IndexLoader.create(folder, IndexDefinition.of(INDEX, quoted(mapping), shards))) {
      for (int id = 0; id < documents.size(); id++) {
        String document = documents.get(id);
        String routing = document.contains("'r'") ? json(document).get("r").asText() : null;
        loader.add(
            Integer.toString(id), routing, quoted(document).getBytes(StandardCharsets.UTF_8));
      }
      loader.merge(segments);
      for (int id = 0; id < documents.size(); id++) {
        if (deleted.test(id)) {
          loader.delete(Integer.toString(id), null);
        }
      }
      loader.commit();
    }
    return new Fixture(folder);
  }

  static EngineSettings with(Set<FastPath> paths) {
    return EngineSettings.defaults().withThreads(2).withFastPaths(paths);
  }

  Answer search(Set<FastPath> paths, String query, String aggregation) throws IOException {
    try (Engine engine = Engine.open(folder, with(paths))) {
      return search(engine, query, aggregation);
    }
  }

  /** Runs one aggregation, named {@code a}. */
  static Answer search(Engine engine, String query, String aggregation) throws IOException {
    String body =
        "{'size':0,'track_total_hits':true,'query':" + query + ",'aggs':{'a':" + aggregation + "}}";
    SearchResult result = engine.search(INDEX, quoted(body));
    JsonNode response = JSON.readTree(result.response());
    return new Answer(
        response.at("/aggregations/a"), response.at("/hits/total/value").asLong(), result.trace());
  }

  static JsonNode json(String text) throws IOException {
    return JSON.readTree(quoted(text));
  }

  static String quoted(String text) {
    return text.replace('\'', '"');
  }
}
