package dev.shardbench.workloads.operation;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.PlainAnswer;
import dev.shardbench.workloads.config.ConfigNode;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Indexes one entry of {@code data} into a fresh index. Its answer is the count of the documents.
 */
public final class IngestOperation extends Operation {
  public static final String KEY = "ingest";
  public static final Operation INSTANCE = new IngestOperation();

  private static final int DEFAULT_BULK_SIZE = 1000;
  private static final double MAX_UPDATES = 0.95;

  /**
   * What a call's body says.
   *
   * @param bulkSize in documents; null leaves it to the target
   */
  public record Settings(
      @Nullable Integer bulkSize,
      int clients,
      double updates,
      double partialUpdates,
      double deletes) {
    public static Settings of(Call call) {
      JsonNode body = call.body();
      WriteMix mix = WriteMix.of(key -> body.path(key).doubleValue());
      return new Settings(
          body.has("bulk_size") ? body.get("bulk_size").intValue() : null,
          body.path("clients").intValue(),
          mix.updates(),
          mix.partialUpdates(),
          mix.deletes());
    }

    public WriteMix mix() {
      return new WriteMix(updates, partialUpdates, deletes);
    }

    public int bulkSizeOnServer() {
      return requireNonNullElse(bulkSize, DEFAULT_BULK_SIZE);
    }
  }

  private IngestOperation() {
    super(KEY, KEY);
  }

  @Override
  public Call read(RequestKeys keys) {
    ConfigNode ingest =
        keys.get(KEY)
            .allowing(
                Stream.concat(Stream.of("index", "bulk_size", "clients"), WriteMix.KEYS.stream())
                    .toList());
    List<String> known = keys.knownIndices();
    if (known == null || known.isEmpty()) {
      throw ingest.mistake(
          "'ingest' writes only to indices that this run creates, never to an existing one. Give the file 'data'");
    }
    keys.refuse(SearchOperation.INSTANCE.keys(), KEY);
    keys.refuse(SelectOperation.INSTANCE.keys(), KEY);
    ConfigNode index = keys.get(KEY, "index");
    ConfigNode updates = keys.get(KEY, "updates");
    if (updates.or(0.0, ConfigNode::share) > MAX_UPDATES) {
      throw updates.expected(
          "a share from 0 to " + MAX_UPDATES + ", since each document is first written once");
    }
    WriteMix mix = WriteMix.of(key -> keys.get(KEY, key).or(0.0, ConfigNode::share));
    if (mix.changesEachOnce() && mix.changes() > 0.5) {
      throw ingest.mistake(
          "with 'deletes' or 'partial_updates', each document is written once and changed at most once, so the shares may add up to 0.5");
    }
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    if (keys.get(KEY, "bulk_size").isPresent()) {
      body.put("bulk_size", keys.get(KEY, "bulk_size").whole(1, 1_000_000));
    }
    body.put("clients", keys.get(KEY, "clients").wholeOr(1, 1, 256));
    mix.shares().forEach(body::put);
    String name =
        !index.isPresent() && known.size() == 1 ? known.get(0) : index.oneOf("index", known);
    return keys.indexCall(this, List.of(name), Map.of(), body);
  }

  @Override
  String text(Call call) {
    StringJoiner settings = new StringJoiner(", ");
    call.body().forEachEntry((key, value) -> settings.add(key + ": " + value));
    return "ingest " + call.indices().get(0) + " with " + settings;
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    return new PlainAnswer(JsonNodeFactory.instance.objectNode(), replies.to(call), false);
  }
}
