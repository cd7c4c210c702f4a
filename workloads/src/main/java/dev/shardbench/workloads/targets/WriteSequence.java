package dev.shardbench.workloads.targets;

import dev.shardbench.datasets.read.Document;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The seeded writes of an {@code ingest} or of {@code writes}. Each pass gives the same ones. */
public interface WriteSequence {
  /** Hears of each write. An update writes a document again under its id, unchanged. */
  interface Listener {
    void write(Document document, boolean update) throws IOException;
  }

  void forEach(Listener listener);

  long count();

  /** Every document once, and between them updates of those that came shortly before. */
  record Ingest(IndexPlan plan, double updates) implements WriteSequence {
    /** Of the documents that an update chooses from. */
    private static final long RECENT_BYTES = 16 << 20;

    @Override
    public long count() {
      return count(plan.data().documents());
    }

    private long count(long documents) {
      return Math.round(documents / (1 - updates));
    }

    @Override
    public void forEach(Listener listener) {
      SplittableRandom random = new SplittableRandom(plan.data().seed());
      List<Document> recent = new ArrayList<>();
      plan.forEachDocument(
          new IndexPlan.Action() {
            private long added;
            private long bytes;

            @Override
            public void accept(Document document) throws IOException {
              listener.write(document, false);
              if (updates == 0) {
                return;
              }
              if (bytes < RECENT_BYTES) {
                bytes += document.source().length + document.id().length();
                recent.add(document);
              } else {
                recent.set(random.nextInt(recent.size()), document);
              }
              added++;
              for (long due = count(added) - count(added - 1) - 1; due > 0; due--) {
                listener.write(recent.get(random.nextInt(recent.size())), true);
              }
            }
          });
    }
  }

  /** A random sample of the loaded documents, each under a new id or as an update of itself. */
  record Live(IndexPlan plan, long count, double updates) implements WriteSequence {
    @Override
    public void forEach(Listener listener) {
      SplittableRandom random = new SplittableRandom(plan.data().seed());
      long live = plan.data().documents() - plan.data().deleted();
      for (long done = 0; done < count; done += live) {
        long first = done;
        plan.forEachDocument(
            new IndexPlan.Action() {
              private long unseen = live;
              private long next = first;

              @Override
              public void accept(Document document) throws IOException {
                // Selection sampling: every subset of the wanted size is equally likely.
                if (!document.deleted() && random.nextLong(unseen--) < count - next) {
                  boolean update = Math.round((next + 1) * updates) > Math.round(next * updates);
                  next++;
                  listener.write(update ? document : withId("_write-" + next, document), update);
                }
              }
            });
      }
    }

    private static Document withId(String id, Document loaded) {
      return new Document(
          id, loaded.routing(), loaded.source(), false, loaded.unit(), loaded.number());
    }
  }
}
