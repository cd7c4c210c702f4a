package dev.shardbench.workloads.skew;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.KeyScan;
import dev.shardbench.datasets.Origin;
import dev.shardbench.datasets.Replay;
import dev.shardbench.datasets.SourceField;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.engine.index.Routing;
import dev.shardbench.reports.run.SkewForecast;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The candidates to try: every field with every shard count, partition size and formula. */
public record Skew(
    List<String> fields,
    List<Integer> shards,
    List<Integer> partitionSizes,
    List<Formula> formulas) {
  private static final int UNROUTED = -1;
  private static final int MAX_KEYS = 250_000;

  public Skew {
    fields = fields.stream().distinct().toList();
    shards = shards.stream().distinct().toList();
    partitionSizes = partitionSizes.stream().distinct().toList();
    formulas = formulas.stream().distinct().toList();
  }

  /** One layout under one field, which is given by its position. */
  private record Candidate(int field, Formula formula, Routing routing, long[] documents) {
    Candidate(int field, Formula formula, Routing routing) {
      this(field, formula, routing, new long[routing.shards()]);
    }

    void place(String id, @Nullable String ownRouting, List<List<String>> values) {
      if (field == UNROUTED) {
        documents[routing.shardOf(id, ownRouting)]++;
      } else if (values.get(field).size() == 1) {
        documents[routing.shardOf(id, values.get(field).get(0))]++;
      } else if (values.get(field).isEmpty() && routing.partitionSize() == 1) {
        documents[routing.shardOf(id, null)]++; // A partitioned index would reject it.
      }
    }

    SkewForecast.Placement finish(List<SkewForecast.Key> keys) {
      List<Long> counts = Arrays.stream(documents).boxed().toList();
      if (field == UNROUTED) {
        return new SkewForecast.Placement(null, formula.toString(), 1, routing.shards(), counts);
      }
      SkewForecast.Key key = keys.get(field);
      Stream<String> heaviest = key.heaviest().stream().map(SkewForecast.Count::value);
      int reach = heaviest.mapToInt(value -> routing.shardsOf(value).cardinality()).max().orElse(1);
      return new SkewForecast.Placement(
          key.field(), formula.toString(), routing.partitionSize(), reach, counts);
    }
  }

  /** Reads the file once. {@code id} names the field that holds the id, if one does. */
  public SkewForecast forecast(Origin.File file, @Nullable String id) {
    return forecast(file.name(), visitor -> KeyScan.read(file, id, fields, visitor));
  }

  /** For data that has been prepared. */
  public SkewForecast forecast(Dataset data) {
    List<SourceField> readers = fields.stream().map(data::field).toList();
    return forecast(data.origin(), visitor -> scan(data, readers, visitor));
  }

  private static long scan(Dataset data, List<SourceField> readers, KeyScan.Sink visitor) {
    try (Replay replay = data.replay()) {
      for (Document document = replay.next(); document != null; document = replay.next()) {
        List<List<String>> values = new ArrayList<>();
        for (SourceField reader : readers) {
          List<String> own = reader.values(document).stream().map(JsonNode::asText).toList();
          values.add(own.equals(List.of("")) ? List.of() : own);
        }
        visitor.accept(document.id(), document.routing(), values);
      }
    }
    return data.documents();
  }

  /** {@code scan} shows each document to its visitor, and returns their number. */
  private SkewForecast forecast(String name, ToLongFunction<KeyScan.Sink> scan) {
    List<Candidate> candidates = candidates();
    List<KeyTally> tallies = fields.stream().map(field -> new KeyTally(MAX_KEYS)).toList();
    long documents =
        scan.applyAsLong(
            (documentId, routing, values) -> {
              for (int i = 0; i < tallies.size(); i++) {
                tallies.get(i).add(values.get(i));
              }
              for (Candidate candidate : candidates) {
                candidate.place(documentId, routing, values);
              }
            });
    List<SkewForecast.Key> keys =
        IntStream.range(0, fields.size())
            .mapToObj(i -> tallies.get(i).finish(fields.get(i)))
            .toList();
    List<SkewForecast.Placement> placements =
        candidates.stream().map(candidate -> candidate.finish(keys)).toList();
    return new SkewForecast(name, documents, keys, placements);
  }

  private List<Candidate> candidates() {
    List<Candidate> candidates = new ArrayList<>();
    for (int count : shards) {
      for (Formula formula : formulas) {
        candidates.add(new Candidate(UNROUTED, formula, formula.routing(count, 1)));
        for (int field = 0; field < fields.size(); field++) {
          for (int partitionSize : partitionSizes) {
            candidates.add(new Candidate(field, formula, formula.routing(count, partitionSize)));
          }
        }
      }
    }
    return candidates;
  }
}
