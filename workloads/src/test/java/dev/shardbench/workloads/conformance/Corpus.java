package dev.shardbench.workloads.conformance;

import static dev.shardbench.workloads.conformance.Dice.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random documents and their layout, which load into the engine and into a server alike. */
record Corpus(
    String name,
    List<Field> fields,
    int shards,
    int segments,
    List<Document> documents,
    List<Document> deleted) {
  /** A field that is different in each document. */
  static final String SERIAL = "serial";

  /** Lucene drops a segment whose documents are all deleted, which would change the layout. */
  private static final int SMALLEST_SHARD_WITH_DELETIONS = 100;

  record Document(String id, String routing, ObjectNode source) {}

  /** A server's background counts the marks of deletions too, and ignores a {@code _doc_count}. */
  boolean countsEachDocumentOnce() {
    return deleted.isEmpty()
        && documents.stream().noneMatch(each -> each.source().has("_doc_count"));
  }

  /** Corpora in a row differ in size, deletions and weights; the rest is left to chance. */
  static Corpus random(String name, List<Field> fields, int number, Dice dice) {
    int size =
        switch (number % 4) {
          case 0 -> dice.between(2000, 4000);
          case 1, 2 -> dice.between(400, 900);
          default -> dice.skewed(60);
        };
    int shards = number % 8 == 0 ? 1 : dice.pick(1, 2, 3, 5);
    boolean routed = dice.percent(30);
    boolean weighted = number % 5 == 2;
    List<Document> documents = new ArrayList<>();
    for (int serial = 0; serial < size; serial++) {
      ObjectNode source = source(fields, dice).put(SERIAL, serial);
      if (weighted && dice.percent(30)) {
        source.put("_doc_count", dice.between(1, 9));
      }
      documents.add(new Document("d" + serial, routed ? "r" + dice.skewed(9) : null, source));
    }
    List<Document> deleted = new ArrayList<>();
    if (number % 3 == 1) {
      IndexDefinition definition = IndexDefinition.of(name, "{}", shards);
      Map<Integer, List<Document>> byShard =
          documents.stream()
              .collect(
                  Collectors.groupingBy(each -> definition.shardOf(each.id(), each.routing())));
      int share = dice.pick(1, 10);
      for (List<Document> shard : byShard.values()) {
        if (shard.size() >= SMALLEST_SHARD_WITH_DELETIONS) {
          shard.stream().filter(document -> dice.percent(share)).forEach(deleted::add);
        }
      }
    }
    return new Corpus(name, fields, shards, dice.pick(1, 1, 2, 7), documents, deleted);
  }

  private static ObjectNode source(List<Field> fields, Dice dice) {
    ObjectNode source = object();
    for (Field field : fields) {
      Object value = field.value(dice);
      if (field.name().equals("brand")) {
        value = dice.maybe(70, value);
      } else if (!field.dense()) {
        List<Object> several = dice.several(0, 3, () -> field.value(dice));
        value = dice.pick(value, value, several, several, null, NullNode.getInstance());
      }
      String[] path = field.name().split("\\.", -1);
      if (path.length > 1 && dice.percent(70)) {
        source.withObjectProperty(path[0]).setAll(object(path[1], value));
      } else {
        source.setAll(object(field.name(), value));
      }
    }
    return source;
  }

  private ObjectNode mapping() {
    ObjectNode properties = object(SERIAL, object("type", "long"));
    fields.forEach(field -> properties.set(field.name(), field.mapping()));
    return object("dynamic", "strict", "properties", properties);
  }

  private IndexDefinition definition() {
    return IndexDefinition.of(
        name, mapping().set("composite", starTree(shards)).toString(), shards);
  }

  /**
   * Only the engine has it. Documents have no arrays in its dimensions, but some lack a value. With
   * two shards it has few dimensions, so that a second roll-up is built without the date.
   */
  private static ObjectNode starTree(int shards) {
    List<String> stats = List.of("min", "max", "avg");
    ObjectNode config =
        object(
            "date_dimension", object("name", "time", "calendar_intervals", List.of("hour")),
            "ordered_dimensions",
                Stream.of("color", "count", "brand")
                    .limit(shards == 2 ? 1 : 3)
                    .map(name -> object("name", name))
                    .toList(),
            "metrics",
                Stream.of("price", "count", "weights", "sizes", "time", "open")
                    .map(name -> object("name", name, "stats", stats))
                    .toList());
    return object("cube", object("type", "star_tree", "config", config));
  }

  void loadInto(Path folder) throws IOException {
    try (IndexLoader loader = IndexLoader.create(folder, definition())) {
      for (Document document : documents) {
        loader.add(document.id(), document.routing(), document.source().toString().getBytes(UTF_8));
      }
      loader.merge(segments);
      for (Document document : deleted) {
        loader.delete(document.id(), document.routing());
      }
      loader.commit();
    }
  }

  /** The server gets one segment a shard, and may not merge the deleted documents away. */
  void loadInto(ClusterClient server) {
    ObjectNode settings =
        object(
            "number_of_shards",
            shards,
            "number_of_replicas",
            0,
            "refresh_interval",
            "-1",
            "merge.policy.deletes_pct_allowed",
            50);
    server.send("PUT", "/" + name, object("settings", settings, "mappings", mapping()));
    bulk(server, name, "index", documents);
    bulk(server, name, "delete", deleted);
  }

  static void bulk(ClusterClient server, String index, String action, List<Document> documents) {
    if (documents.isEmpty()) {
      return;
    }
    StringBuilder lines = new StringBuilder();
    for (Document document : documents) {
      lines.append(object(action, object("_id", document.id(), "routing", document.routing())));
      lines.append(action.equals("index") ? "\n" + document.source() + "\n" : "\n");
    }
    TestCluster.bulk(server, "/" + index, lines);
  }

  @Override
  public String toString() {
    return documents.size()
        + " documents, "
        + deleted.size()
        + " deleted, "
        + shards
        + " shards of "
        + segments
        + " segments";
  }
}
