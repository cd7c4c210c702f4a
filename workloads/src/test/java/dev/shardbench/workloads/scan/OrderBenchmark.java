package dev.shardbench.workloads.scan;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.datasets.generate.Generator;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times sorts and filters on 2 million log lines that come in order, in reverse and shuffled, and
 * prints the median of each in microseconds. The first argument is a folder that keeps the indices.
 * A second is a file with other searches: a name, a space and a body on each line.
 */
public final class OrderBenchmark {
  private static final List<String> ORDERS = List.of("time", "reverse", "shuffled");
  private static final long NANOS_FOR_EACH = 40_000_000;

  private static final List<String> FILTERS =
      List.of(
          "all {'match_all':{}}",
          "common-term {'term':{'process.name':'cron'}}",
          "rare-term {'term':{'agent.name':'mossfox'}}",
          "terms {'terms':{'cloud.region':['eu-west-1','us-east-1']}}",
          "prefix {'prefix':{'agent.name':'s'}}",
          "first-files {'prefix':{'meta.file':'2023-01-03'}}",
          "days {'range':{'@timestamp':{'gte':'2023-01-03','lt':'2023-01-12'}}}",
          "other-days {'range':{'event.ingested':{'gte':'2023-01-03','lt':'2023-01-12'}}}",
          "sizes {'range':{'metrics.size':{'lt':150}}}",
          "term-and-sizes {'bool':{'must':[{'term':{'process.name':'cron'}},{'range':{'metrics.size':{'lt':90}}}]}}",
          "days-and-sizes {'bool':{'filter':[{'range':{'@timestamp':{'gte':'2023-01-09'}}},{'range':{'metrics.tmin':{'gt':900}}}]}}",
          "term-or-sizes {'bool':{'should':[{'term':{'agent.name':'mossfox'}},{'range':{'metrics.size':{'lt':90}}}]}}",
          "not-term {'bool':{'must_not':{'term':{'process.name':'cron'}}}}",
          "exists {'exists':{'field':'tags'}}",
          "words {'match':{'message':'otter heron'}}",
          "phrase {'match_phrase':{'message':'otter heron'}}");

  private OrderBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    for (String order : ORDERS) {
      if (!IndexDefinition.existsIn(folder.resolve(order))) {
        load(folder, order);
      }
    }
    List<String> searches =
        arguments.length > 1 ? Files.readAllLines(Path.of(arguments[1])) : searches();
    try (Engine engine = Engine.open(folder, EngineSettings.defaults())) {
      for (boolean warm : List.of(false, true)) {
        for (String search : searches) {
          String[] parts = search.split(" ", 2);
          StringBuilder row = new StringBuilder(String.format(Locale.ROOT, "%-58s", parts[0]));
          for (String order : ORDERS) {
            row.append(
                String.format(
                    Locale.ROOT,
                    "%9d",
                    medianMicros(engine, order, parts[1].replace('\'', '"'), searches.size())));
          }
          if (warm) {
            System.out.println(row);
          }
        }
      }
    }
  }

  private static List<String> searches() {
    List<String> searches = new ArrayList<>();
    for (String filter : FILTERS) {
      String[] parts = filter.split(" ", 2);
      searches.add(parts[0] + " {'query':" + parts[1] + "}");
      for (String field :
          List.of("@timestamp", "metrics.size", "meta.file", "host.name", "process.name")) {
        for (String order : List.of("asc", "desc")) {
          searches.add(
              String.join(",", parts[0], field, order)
                  + " {'track_total_hits':false,'query':"
                  + parts[1]
                  + ",'sort':{'"
                  + field
                  + "':'"
                  + order
                  + "'}}");
        }
      }
    }
    return searches;
  }

  private static long medianMicros(Engine engine, String index, String body, int searches)
      throws IOException {
    List<Long> times = new ArrayList<>();
    long end = System.nanoTime() + NANOS_FOR_EACH * Math.max(1, 100 / searches);
    while (times.size() < 3 || System.nanoTime() < end) {
      long start = System.nanoTime();
      engine.search(index, body);
      times.add(System.nanoTime() - start);
    }
    Collections.sort(times);
    return times.get(times.size() / 2) / 1000;
  }

  private static void load(Path folder, String order) throws IOException {
    Generator lines =
        Generator.named(
            "syslog",
            Map.of("documents", IntNode.valueOf(2_000_000), "order", TextNode.valueOf(order)));
    ObjectNode mapping = JsonNodeFactory.instance.objectNode();
    lines
        .types()
        .forEach(
            (name, type) ->
                mapping
                    .withObjectProperty("properties")
                    .putObject(name)
                    .put("type", type.replace("text", "match_only_text")));
    try (IndexLoader loader =
        IndexLoader.create(
            folder,
            IndexDefinition.of(order, mapping.toString(), 1)
                .withSettings("{\"query.default_field\": \"message\"}"))) {
      loader.assumeUniqueIds();
      lines.generate(
          1,
          Long.MAX_VALUE,
          (source, number) -> {
            try {
              loader.add(Long.toString(number), null, source);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      loader.merge(8);
      loader.commit();
    }
  }
}
