package dev.shardbench.workloads.targets;

import dev.shardbench.datasets.read.Document;
import dev.shardbench.workloads.operation.WriteMix;
import dev.shardbench.workloads.operation.WriteMix.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The seeded writes of an {@code ingest} or of {@code writes}. Each pass gives the same ones. */
public interface WriteSequence {
  /**
   * One write.
   *
   * @param document of a partial update, with the request as its source
   * @param after the number of the write that must have been made before it, or -1
   */
  record Write(Kind kind, Document document, @Nullable String routing, long after) {}

  /** Hears of each write. */
  interface Listener {
    void write(Write write) throws IOException;
  }

  void forEach(Listener listener);

  long count();

  /** Every document once, and between them changes of those that came some time before. */
  record Ingest(IndexPlan plan, WriteMix mix) implements WriteSequence {
    /** Of the documents that wait for their change. */
    private static final long MAX_WAITING_BYTES = 16 << 20;

    /** A change waits for this share of all writes, so that its bulk seldom waits for another. */
    private static final double DELAY = 0.1;

    /** {@code added} numbers the write that added it. */
    private record Waiting(Document document, long added) {}

    @Override
    public long count() {
      return plan.data().documents() + changes(plan.data().documents());
    }

    /** In the index afterwards, if no id repeats. */
    public long documents() {
      return plan.data().documents() - mix.deletesIn(changes(plan.data().documents()));
    }

    private long changes(long documents) {
      return Math.round(documents / (1 - mix.changes())) - documents;
    }

    @Override
    public void forEach(Listener listener) {
      Changes changes = new Changes(plan, mix, Set.of());
      Deque<Waiting> waiting = new ArrayDeque<>();
      plan.forEachDocument(
          new IndexPlan.Action() {
            private long added;
            private long written;
            private long bytes;

            @Override
            public void accept(Document document) throws IOException {
              listener.write(new Write(Kind.ADD, document, changes.routing(document), -1));
              added++;
              for (long due = changes(added) - changes(added - 1); due > 0; due--) {
                waiting.add(new Waiting(document, written));
                bytes += document.source().length;
              }
              written++;
              while (!waiting.isEmpty()
                  && (added == plan.data().documents()
                      || bytes > MAX_WAITING_BYTES
                      || written - waiting.element().added() > DELAY * count())) {
                Waiting oldest = waiting.remove();
                bytes -= oldest.document().source().length;
                listener.write(
                    changes.next(oldest.document(), mix.changesEachOnce() ? oldest.added() : -1));
                written++;
              }
            }
          });
    }
  }

  /**
   * Changes of a random sample of the loaded documents, and between them another sample under new
   * ids.
   */
  record Live(IndexPlan plan, long count, WriteMix mix, Set<String> routingFields)
      implements WriteSequence {
    @Override
    public void forEach(Listener listener) {
      long changed = Math.round(count * mix.changes());
      Changes changes = new Changes(plan, mix, routingFields);
      SplittableRandom random = new SplittableRandom(plan.data().seed());
      try (LiveSample toAdd = new LiveSample(plan.data(), count - changed, random.split());
          LiveSample toChange = new LiveSample(plan.data(), changed, random.split())) {
        for (long next = 0; next < count; next++) {
          if (Math.round((next + 1) * mix.changes()) > Math.round(next * mix.changes())) {
            listener.write(changes.next(toChange.next(), -1));
          } else {
            Document loaded = toAdd.next();
            Document copy =
                new Document(
                    "_write-" + (next + 1),
                    loaded.routing(),
                    loaded.source(),
                    false,
                    loaded.unit(),
                    loaded.number());
            listener.write(new Write(Kind.ADD, copy, changes.routing(copy), -1));
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot prepare the writes to " + plan.name(), e);
      }
    }
  }
}
