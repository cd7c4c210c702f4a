package dev.shardbench.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.shardbench.datasets.read.Document;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Short ways to make and read datasets. JSON may use single quotes and bare names. */
final class Fixtures {
  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .build();

  private Fixtures() {}

  static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Origin inline(String documents) {
    return new Origin.Inline(json("[" + documents + "]").valueStream().toList());
  }

  static Origin generated(String name, String settings) {
    Map<String, JsonNode> map = new HashMap<>();
    json(settings).forEachEntry(map::put);
    return new Origin.Generated(name, map);
  }

  static List<Document> documents(Dataset dataset) {
    List<Document> documents = new ArrayList<>();
    try (Replay replay = dataset.replay()) {
      for (Document document = replay.next(); document != null; document = replay.next()) {
        documents.add(document);
      }
    }
    return documents;
  }

  static List<JsonNode> sources(Dataset dataset) {
    return documents(dataset).stream().map(each -> json(new String(each.source(), UTF_8))).toList();
  }
}
