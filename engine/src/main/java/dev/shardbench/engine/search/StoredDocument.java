package dev.shardbench.engine.search;

import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.Shard;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A document as it was added: its routing value, if it had one, and its JSON. */
public record StoredDocument(@Nullable String routing, String source) {
  /** The live document with this id on one shard. */
  public static Optional<StoredDocument> find(Shard shard, String id) throws IOException {
    ScoreDoc[] found =
        shard.searcher().search(new TermQuery(new Term(IndexMapping.ID, id)), 1).scoreDocs;
    return found.length == 0
        ? Optional.empty()
        : Optional.of(read(shard.reader().storedFields(), found[0].doc));
  }

  static StoredDocument read(StoredFields fields, int document) throws IOException {
    Document stored = fields.document(document);
    BytesRef source = stored.getBinaryValue(IndexMapping.SOURCE);
    return new StoredDocument(
        stored.get(IndexMapping.ROUTING),
        new String(source.bytes, source.offset, source.length, StandardCharsets.UTF_8));
  }
}
