package dev.shardbench.workloads.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.memory.HeapBudget;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads one reply to a search or a scroll, and passes its hits on as rows while they arrive. */
final class HitPage {
  /** The limit on a hit takes the place of the parser's own on a string. */
  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private final HitColumns columns;
  private final ObjectNode header = JsonNodeFactory.instance.objectNode();
  private long total;
  private int hits;
  private long bytesOfHit;

  HitPage(HitColumns columns) {
    this.columns = columns;
  }

  /** The reply's members other than its hits. */
  JsonNode header() {
    return header;
  }

  @Nullable String scrollId() {
    return header.path("_scroll_id").textValue();
  }

  long total() {
    return total;
  }

  int hits() {
    return hits;
  }

  /** Passes no hit on if the reply counts more than {@code maxHits} in all. */
  HitPage read(InputStream reply, long maxHits) throws IOException {
    try (JsonParser json = JSON.createParser(new LimitedHits(reply))) {
      json.nextToken();
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        json.nextToken();
        if (key.equals("hits")) {
          readHits(json, maxHits);
        } else {
          header.set(key, json.readValueAsTree());
        }
      }
    }
    return this;
  }

  private void readHits(JsonParser json, long maxHits) throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      if (key.equals("total")) {
        total = json.<JsonNode>readValueAsTree().path("value").asLong();
      } else if (key.equals("hits")) {
        while (json.nextToken() == JsonToken.START_OBJECT) {
          bytesOfHit = 0;
          if (total > maxHits) {
            json.skipChildren();
          } else {
            columns.readHit(json);
            hits++;
          }
        }
      } else {
        json.skipChildren();
      }
    }
  }

  /** Stops a hit that is too large for the heap while it is still being parsed. */
  private final class LimitedHits extends FilterInputStream {
    LimitedHits(InputStream reply) {
      super(reply);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      if (bytesOfHit > HeapBudget.MAX_ROW_BYTES) {
        String cause = "a document from Elasticsearch is longer than " + HeapBudget.MAX_ROW_BYTES;
        throw new LimitExceededException(
            cause + " bytes; ask for fewer fields, or " + HeapBudget.RAISE_HEAP);
      }
      int count = in.read(buffer, offset, length);
      bytesOfHit += count;
      return count;
    }
  }
}
