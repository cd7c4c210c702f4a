package dev.shardbench.engine.load;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.NoLockFactory;

/** One batch's documents for one shard, as a temporary Lucene index. One thread writes it. */
record TemporaryIndex(Path folder, Codec codec) {
  private static final int BUFFER_MEGABYTES = 64;

  /** A writer that keeps documents in order, and drops all that is not committed. */
  static IndexWriterConfig orderedWriter(Analyzer analyzer) {
    return new IndexWriterConfig(analyzer)
        .setMergePolicy(NoMergePolicy.INSTANCE)
        .setMergeScheduler(new SerialMergeScheduler())
        .setRAMBufferSizeMB(BUFFER_MEGABYTES)
        .setUseCompoundFile(false)
        .setCommitOnClose(false);
  }

  void write(List<PendingDocument> documents, DocumentParser parser, Analyzer analyzer)
      throws IOException {
    try (Directory directory = open();
        IndexWriter writer = new IndexWriter(directory, orderedWriter(analyzer).setCodec(codec))) {
      for (PendingDocument document : documents) {
        writer.addDocument(parser.parse(document));
      }
      writer.commit();
    }
  }

  /** Skips fsync, since temporary files need not survive a crash. */
  Directory open() throws IOException {
    return new FilterDirectory(FSDirectory.open(folder, NoLockFactory.INSTANCE)) {
      @Override
      public void sync(Collection<String> names) {}

      @Override
      public void syncMetaData() {}
    };
  }
}
