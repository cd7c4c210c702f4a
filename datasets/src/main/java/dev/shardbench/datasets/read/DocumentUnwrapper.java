package dev.shardbench.datasets.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Extracts documents from bulk files and search hits. The first record decides whether the file
 * holds bare documents, bulk actions each followed by a document, or hits.
 */
final class DocumentUnwrapper {
  private static final Set<String> ACTIONS = Set.of("index", "create", "update", "delete");
  private static final Predicate<String> ACTION_KEY =
      Pattern.compile(
              "_(index|id|type|routing|parent|version(_type)?|ttl|timestamp)|routing|parent|pipeline|version(_type)?|require_\\w+"
                  + "|if_seq_no|if_primary_term|dynamic_templates|retry_on_conflict")
          .asMatchPredicate();

  private enum Kind {
    BARE,
    BULK,
    HITS
  }

  private record Action(String name, Metadata metadata, long number) {}

  private record Hit(Metadata metadata, int from, int to) {}

  private final RecordSink sink;
  private @Nullable Kind kind;
  private @Nullable Action pending;

  DocumentUnwrapper(RecordSink sink) {
    this.sink = sink;
  }

  boolean isFull() {
    return sink.isFull();
  }

  void accept(byte[] record, long number) throws IOException {
    try {
      if (kind == null) {
        kind = Kind.BARE; // The fallback if the first record is malformed.
        kind = action(record, number) != null ? Kind.BULK : hit(record) != null ? Kind.HITS : kind;
      }
      switch (kind) {
        case BARE -> sink.accept(record, Metadata.NONE, number);
        case BULK -> acceptBulk(record, number);
        case HITS -> acceptHit(record, number);
      }
    } catch (StreamConstraintsException e) {
      throw RecordLimits.exceeded(number, e);
    } catch (JsonProcessingException e) {
      if (kind == Kind.BULK) {
        throw new BadRecordException(number, RecordLimits.invalidJson(e));
      }
      sink.reject(number, RecordLimits.invalidJson(e));
    }
  }

  /** Call after the last record. */
  void finish() {
    if (pending != null) {
      throw new BadRecordException(pending.number(), "no document follows this bulk action");
    }
  }

  private void acceptBulk(byte[] record, long number) throws IOException {
    if (pending != null) {
      if (action(record, number) != null) {
        finish();
      }
      sink.accept(record, pending.metadata(), number);
      pending = null;
      return;
    }
    Action action = action(record, number);
    if (action == null) {
      throw new BadRecordException(number, "expected a bulk action, such as {\"index\":{}}");
    }
    if (action.name().equals("update") || action.name().equals("delete")) {
      throw new BadRecordException(
          number, "the bulk action '" + action.name() + "' is not read; only index and create are");
    }
    pending = action;
  }

  private void acceptHit(byte[] record, long number) throws IOException {
    Hit hit = hit(record);
    if (hit == null) {
      sink.reject(number, "expected a hit with an object under _source, like the first record");
    } else {
      sink.accept(Arrays.copyOfRange(record, hit.from(), hit.to()), hit.metadata(), number);
    }
  }

  private static @Nullable Action action(byte[] record, long number) throws IOException {
    try (JsonParser parser = RecordLimits.WRAPPED_JSON.createParser(record)) {
      String name = parser.nextToken() == JsonToken.START_OBJECT ? parser.nextFieldName() : null;
      if (name == null || !ACTIONS.contains(name) || parser.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      Metadata metadata = Metadata.NONE;
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        if (!ACTION_KEY.test(key)) {
          return null;
        }
        metadata = readInto(metadata, key, parser);
      }
      return parser.nextToken() == JsonToken.END_OBJECT && parser.nextToken() == null
          ? new Action(name, metadata, number)
          : null;
    }
  }

  private static @Nullable Hit hit(byte[] record) throws IOException {
    try (JsonParser parser = RecordLimits.WRAPPED_JSON.createParser(record)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      Metadata metadata = Metadata.NONE;
      int from = 0;
      int to = 0;
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        if (!key.equals("_source")) {
          metadata = readInto(metadata, key, parser);
        } else if (parser.nextToken() == JsonToken.START_OBJECT) {
          from = (int) parser.currentTokenLocation().getByteOffset();
          to = (int) parser.skipChildren().currentLocation().getByteOffset();
        } else {
          return null;
        }
      }
      return to > from && parser.nextToken() == null ? new Hit(metadata, from, to) : null;
    }
  }

  private static Metadata readInto(Metadata known, String key, JsonParser parser)
      throws IOException {
    // Before 2.0, a hit had its routing among its fields.
    if (parser.nextToken() == JsonToken.START_OBJECT && key.equals("fields")) {
      Metadata metadata = known;
      for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
        metadata = readInto(metadata, field.matches("_routing|_parent") ? field : "", parser);
      }
      return metadata;
    }
    String value = parser.getValueAsString();
    parser.skipChildren();
    return known.with(key, value);
  }
}
