package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.operation.WriteMix;
import dev.shardbench.workloads.operation.WriteMix.Kind;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the writes that change documents. A partial update gives one field the value that the
 * document before had.
 */
final class Changes {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private final IndexPlan plan;
  private final WriteMix mix;
  private final Function<Document, @Nullable String> router;

  /** At the top level. Another value there would belong on another shard. */
  private final Set<String> kept = new HashSet<>();

  private final SplittableRandom random;
  private JsonNode before = MissingNode.getInstance();
  private long count;

  Changes(IndexPlan plan, WriteMix mix, Set<String> routingFields) {
    this.plan = plan;
    this.mix = mix;
    router = plan.router();
    random = new SplittableRandom(plan.data().seed());
    Stream.concat(routingFields.stream(), Stream.ofNullable(plan.routeBy()))
        .forEach(field -> kept.add(root(field)));
    plan.data()
        .mapping()
        .path("properties")
        .propertyStream()
        .filter(field -> field.getValue().path("type").asText().matches("join|constant_keyword"))
        .forEach(field -> kept.add(field.getKey()));
  }

  private static String root(String field) {
    return field.split("\\.", 2)[0];
  }

  WriteSequence.Write next(Document document, long after) throws IOException {
    Kind kind = mix.change(count++);
    byte[] source = kind == Kind.PARTIAL_UPDATE ? partialUpdate(document) : document.source();
    Document sent =
        new Document(
            document.id(), document.routing(), source, false, document.unit(), document.number());
    return new WriteSequence.Write(kind, sent, routing(document), after);
  }

  @Nullable String routing(Document document) {
    return router.apply(document);
  }

  /** A number is preferred, as a price or a count changes. If no value differs, one is removed. */
  private byte[] partialUpdate(Document document) throws IOException {
    JsonNode own = JSON.readTree(document.source());
    List<String> fields =
        own.propertyStream()
            .filter(each -> !each.getValue().isNull() && !kept.contains(root(each.getKey())))
            .map(Map.Entry::getKey)
            .toList();
    if (fields.isEmpty()) {
      throw new ExperimentException(
          plan.name() + ", " + document.place() + ": 'partial_updates' finds no value to change");
    }
    List<String> differing =
        fields.stream()
            .filter(name -> before.hasNonNull(name) && !before.get(name).equals(own.get(name)))
            .toList();
    List<String> numbers = differing.stream().filter(name -> own.get(name).isNumber()).toList();
    List<String> choice =
        Stream.of(numbers, differing, fields)
            .filter(each -> !each.isEmpty())
            .findFirst()
            .orElseThrow();
    String field = choice.get(random.nextInt(choice.size()));
    ObjectNode update = JSON.createObjectNode().put("detect_noop", false);
    update.putObject("doc").set(field, differing.isEmpty() ? NullNode.instance : before.get(field));
    before = own;
    return JSON.writeValueAsBytes(update);
  }
}
