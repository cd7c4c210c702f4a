package dev.shardbench.engine.search;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.engine.column.DocValuesReader;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.join.local.LocalJoins;
import dev.shardbench.engine.join.local.SegmentDocuments;
import dev.shardbench.engine.join.projection.ProjectedFields;
import dev.shardbench.engine.request.HitsRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopFieldDocs;
import org.apache.lucene.search.TotalHits;

/** Merges the shards' best hits, fetches those on the page, and writes the {@code hits} object. */
record HitsWriter(
    HitsRequest request, List<ShardResult> shards, LocalJoins joins, JsonGenerator json) {
  private static final ObjectMapper SOURCE_READER = new ObjectMapper();
  private static final TotalHits UNUSED_TOTAL = new TotalHits(0, TotalHits.Relation.EQUAL_TO);

  void write() throws IOException {
    json.writeObjectFieldStart("hits");
    writeTotal();
    float maxScore = Float.NaN;
    for (ShardResult shard : shards) {
      if (Float.isNaN(maxScore) || shard.hits().maxScore() > maxScore) {
        maxScore = shard.hits().maxScore();
      }
    }
    writeScore("max_score", maxScore);
    json.writeArrayFieldStart("hits");
    if (request.size() > 0) {
      ScoreDoc[] page = page();
      SegmentDocuments parents = new SegmentDocuments();
      for (ScoreDoc hit : page) {
        parents.add(shards.get(hit.shardIndex).shard(), hit.doc);
      }
      ProjectedFields projected = joins.project(parents);
      StoredFields[] storedFields = new StoredFields[shards.size()];
      for (int position = 0; position < page.length; position++) {
        writeHit(page[position], storedFields, projected, position);
      }
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void writeTotal() throws IOException {
    if (request.countUpTo() == HitsRequest.NO_TOTAL) {
      return;
    }
    long matches = 0;
    for (ShardResult shard : shards) {
      matches += shard.matches();
    }
    boolean exact = matches <= request.countUpTo() || request.countUpTo() == Integer.MAX_VALUE;
    json.writeObjectFieldStart("total");
    json.writeNumberField("value", exact ? matches : request.countUpTo());
    json.writeStringField("relation", exact ? "eq" : "gte");
    json.writeEndObject();
  }

  /** Ties go to the earlier shard, and then to the earlier document. */
  private ScoreDoc[] page() {
    HitOrder order = shards.get(0).plan().order();
    Sort sort = order == null ? Sort.RELEVANCE : order.sort;
    TopFieldDocs[] tops = new TopFieldDocs[shards.size()];
    for (int shard = 0; shard < tops.length; shard++) {
      ScoreDoc[] best = shards.get(shard).hits().best();
      for (ScoreDoc hit : best) {
        hit.shardIndex = shard;
      }
      tops[shard] = new TopFieldDocs(UNUSED_TOTAL, best, sort.getSort());
    }
    return order == null
        ? TopDocs.merge(request.from(), request.size(), tops).scoreDocs
        : TopDocs.merge(sort, request.from(), request.size(), tops).scoreDocs;
  }

  private void writeHit(
      ScoreDoc hit, StoredFields[] storedFields, ProjectedFields projected, int position)
      throws IOException {
    ShardResult shard = shards.get(hit.shardIndex);
    if (storedFields[hit.shardIndex] == null) {
      storedFields[hit.shardIndex] = shard.shard().reader().storedFields();
    }
    StoredDocument document = StoredDocument.read(storedFields[hit.shardIndex], hit.doc);
    String id = id(shard.shard().reader().leaves(), hit.doc);
    json.writeStartObject();
    json.writeStringField("_index", shard.shard().index().name());
    json.writeStringField("_id", id);
    writeScore("_score", hit.score);
    if (document.routing() != null) {
      json.writeStringField("_routing", document.routing());
    }
    writeSource(document.source());
    writeFields(shard.plan().fields(), id, document.source(), projected, position);
    HitOrder order = shard.plan().order();
    if (order != null) {
      order.writeValues(((FieldDoc) hit).fields, json);
    }
    json.writeEndObject();
  }

  private static String id(List<LeafReaderContext> segments, int document) throws IOException {
    LeafReaderContext segment = segments.get(ReaderUtil.subIndex(document, segments));
    DocValuesReader.Keywords ids = DocValuesReader.keywords(segment.reader(), IndexMapping.ID);
    ids.advance(document - segment.docBase);
    return ids.term(ids.nextValue());
  }

  private void writeSource(String source) throws IOException {
    if (request.source().isWhole()) {
      json.writeFieldName("_source");
      json.writeRawValue(source);
    } else if (request.source().wanted()) {
      JsonNode kept = SourceView.of(request).cut(SOURCE_READER.readTree(source));
      json.writeFieldName("_source");
      SOURCE_READER.writeTree(json, kept);
    }
  }

  private void writeFields(
      FieldValues wanted, String id, String source, ProjectedFields projected, int position)
      throws IOException {
    Map<String, List<Object>> fields =
        wanted.isEmpty() ? new HashMap<>() : wanted.of(id, SOURCE_READER.readTree(source));
    fields.keySet().removeAll(projected.names());
    if (fields.isEmpty() && !projected.has(position)) {
      return;
    }
    json.writeObjectFieldStart("fields");
    for (Map.Entry<String, List<Object>> field : fields.entrySet()) {
      json.writeArrayFieldStart(field.getKey());
      for (Object value : field.getValue()) {
        json.writeObject(value);
      }
      json.writeEndArray();
    }
    projected.write(position, json);
    json.writeEndObject();
  }

  private void writeScore(String key, float score) throws IOException {
    if (Float.isNaN(score)) {
      json.writeNullField(key);
    } else {
      json.writeNumberField(key, score);
    }
  }
}
