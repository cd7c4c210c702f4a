package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.workloads.operation.WriteMix;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.FreeDisk;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.WriteSequence;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * Bulk requests as bytes in a temporary file, so that sending them takes hardly any processor time.
 */
final class PreparedBulks implements Resources.Temporary {
  /** Far above what a server takes by default. */
  private static final int MAX_BULK_BYTES = 256 << 20;

  /**
   * One bulk.
   *
   * @param first counts the writes before it
   * @param added the documents that it adds, less those that it deletes
   * @param after the number of the last write that must have been made before it, or -1
   */
  record Extent(long offset, int bytes, long first, int added, long after) {}

  private final Path file;
  private final WriteSequence writes;
  private final List<Extent> extents = new ArrayList<>();
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private long offset;
  private long written;
  private int documents;
  private int added;
  private long after = -1;

  /** {@code sizes} gives the documents of each bulk. */
  PreparedBulks(IndexPlan plan, WriteSequence writes, IntUnaryOperator sizes, Resources resources) {
    FreeDisk.requireInTemporaryFolder(
        plan, FreeDisk.sourceBytes(plan.data(), writes.count()), resources);
    this.file = resources.scratch().newFolder("bulks").resolve("bulks.ndjson");
    this.writes = writes;

    try (OutputStream output = Files.newOutputStream(file)) {
      writes.forEach(
          write -> {
            String verb =
                switch (write.kind()) {
                  case ADD, UPDATE -> "index";
                  case PARTIAL_UPDATE -> "update";
                  case DELETE -> "delete";
                };
            Bulk.Action.of(verb, write.document(), plan.data().autoIds(), write.routing())
                .writeTo(pending);
            added +=
                write.kind() == WriteMix.Kind.ADD
                    ? 1
                    : write.kind() == WriteMix.Kind.DELETE ? -1 : 0;
            after = Math.max(after, write.after() < written ? write.after() : -1);
            if (pending.size() > MAX_BULK_BYTES) {
              String size = plan.name() + " would be over " + (MAX_BULK_BYTES >> 20) + " MB";
              throw new ServerException("A bulk of " + size + ". Send fewer documents in each");
            }
            if (++documents == sizes.applyAsInt(extents.size())) {
              endBulk(output);
            }
          });
      if (documents > 0) {
        endBulk(output);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot prepare the bulks of " + plan.name(), e);
    }
  }

  private void endBulk(OutputStream output) throws IOException {
    pending.writeTo(output);
    extents.add(new Extent(offset, pending.size(), written, added, after));
    offset += pending.size();
    written += documents;
    pending.reset();
    documents = 0;
    added = 0;
  }

  @Override
  public Path file() {
    return file;
  }

  List<Extent> extents() {
    return extents;
  }

  /** From any thread. */
  byte[] read(int bulk) throws IOException {
    try (RandomAccessFile input = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[extents.get(bulk).bytes()];
      input.seek(extents.get(bulk).offset());
      input.readFully(bytes);
      return bytes;
    }
  }

  /** Where the user finds the document of this item. It takes a pass over the data. */
  String place(int bulk, int item) {
    AtomicLong before = new AtomicLong(extents.get(bulk).first() + item);
    StringBuilder place = new StringBuilder();
    writes.forEach(
        write -> place.append(before.getAndDecrement() == 0 ? write.document().place() : ""));
    return place.toString();
  }

  /** Hands on the writes of some bulks. It takes a pass over the data. */
  void forEachWrite(IntPredicate bulks, WriteSequence.Listener listener) {
    writes.forEach(
        new WriteSequence.Listener() {
          private long number;
          private int bulk;

          @Override
          public void write(WriteSequence.Write write) throws IOException {
            if (bulk + 1 < extents.size() && extents.get(bulk + 1).first() == number) {
              bulk++;
            }
            number++;
            if (bulks.test(bulk)) {
              listener.write(write);
            }
          }
        });
  }
}
