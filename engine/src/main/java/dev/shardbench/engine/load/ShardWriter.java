package dev.shardbench.engine.load;

import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.LiveDocsReader;
import dev.shardbench.engine.index.StarTree;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Builds one shard from its parts, with the documents in the order in which they were added. */
final class ShardWriter implements Closeable {
  static final int AS_LOADED = 0;

  private final List<TemporaryIndex> parts = new ArrayList<>();
  private final Path folder;
  private final IndexWriter writer;

  ShardWriter(Path folder, Analyzer analyzer, Codec codec) throws IOException {
    this.folder = folder;
    writer =
        new IndexWriter(
            FSDirectory.open(folder), TemporaryIndex.orderedWriter(analyzer).setCodec(codec));
  }

  void append(TemporaryIndex part) {
    parts.add(part);
  }

  /** Adds the temporary indices to the shard, after all of them are written. */
  void assemble(int segments, boolean uniqueIds) throws IOException {
    if (parts.isEmpty()) {
      return;
    }
    List<Directory> directories = new ArrayList<>();
    List<IndexReader> readers = new ArrayList<>();
    try (Closeable closer =
        () -> IOUtils.close(() -> IOUtils.close(readers), () -> IOUtils.close(directories))) {
      for (TemporaryIndex part : parts) {
        Directory directory = part.open();
        directories.add(directory);
        readers.add(DirectoryReader.open(directory));
      }
      IndexReader all = new MultiReader(readers.toArray(IndexReader[]::new));
      FixedBitSet live = new FixedBitSet(all.maxDoc());
      live.set(0, all.maxDoc());
      if (!uniqueIds) {
        clearReplaced(all, live);
      }
      if (segments == AS_LOADED) {
        copy(directories, live);
      } else {
        merge(all, live, segments);
      }
    }
  }

  /** Of the documents that share an id, only the last stays. */
  private static void clearReplaced(IndexReader all, FixedBitSet live) throws IOException {
    TermsEnum ids = MultiTerms.getTerms(all, IndexMapping.ID).iterator();
    PostingsEnum documents = null;
    while (ids.next() != null) {
      int replaced = ids.docFreq() - 1;
      if (replaced > 0) {
        documents = ids.postings(documents, PostingsEnum.NONE);
        for (int i = 0; i < replaced; i++) {
          live.clear(documents.nextDoc());
        }
      }
    }
  }

  private void copy(List<Directory> directories, FixedBitSet live) throws IOException {
    writer.addIndexes(directories.toArray(Directory[]::new));
    try (DirectoryReader copied = DirectoryReader.open(writer)) {
      for (int document = 0; document < live.length(); document++) {
        if (!live.get(document)) {
          writer.tryDeleteDocument(copied, document);
        }
      }
    }
  }

  /** Cuts the live documents into runs of equal length, and makes a segment of each. */
  private void merge(IndexReader all, FixedBitSet live, int segments) throws IOException {
    int remaining = live.cardinality();
    int end = 0;
    for (int runs = Math.min(segments, remaining); runs > 0; runs--) {
      int start = end;
      int length = remaining / runs;
      for (int taken = 0; taken < length; taken++) {
        end = live.nextSetBit(end) + 1;
      }
      remaining -= length;
      List<CodecReader> run = new ArrayList<>();
      for (LeafReaderContext leaf : all.leaves()) {
        if (leaf.docBase < end && leaf.docBase + leaf.reader().maxDoc() > start) {
          run.add(narrow(leaf, live, start, end));
        }
      }
      writer.addIndexes(run.toArray(CodecReader[]::new));
    }
  }

  private static CodecReader narrow(LeafReaderContext leaf, FixedBitSet live, int start, int end) {
    CodecReader segment = (CodecReader) leaf.reader();
    FixedBitSet kept = new FixedBitSet(segment.maxDoc());
    int stop = Math.min(end, leaf.docBase + segment.maxDoc());
    for (int document = Math.max(start, leaf.docBase); document < stop; document++) {
      if (live.get(document)) {
        kept.set(document - leaf.docBase);
      }
    }
    // Lucene bulk-copies compressed stored fields only from a segment with no deletions.
    return kept.cardinality() == segment.maxDoc() ? segment : new LiveDocsReader(segment, kept);
  }

  void delete(String id) throws IOException {
    writer.deleteDocuments(new Term(IndexMapping.ID, id));
  }

  void commit(@Nullable StarTree rolledUpBy) throws IOException {
    writer.commit();
    if (rolledUpBy != null) {
      try (DirectoryReader shard = DirectoryReader.open(writer.getDirectory())) {
        for (LeafReaderContext segment : shard.leaves()) {
          RollUpWriter.write(rolledUpBy, segment, folder, writer.getAnalyzer());
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(writer, writer.getDirectory());
  }
}
