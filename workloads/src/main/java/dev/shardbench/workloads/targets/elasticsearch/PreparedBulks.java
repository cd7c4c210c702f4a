package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.datasets.read.Document;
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
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Bulk requests as bytes in a temporary file, so that sending them takes hardly any processor time.
 */
final class PreparedBulks implements Resources.Temporary {
  /** Far above what a server takes by default. */
  private static final int MAX_BULK_BYTES = 256 << 20;

  /** {@code first} counts the writes before it, and {@code added} its own that are no updates. */
  record Extent(long offset, int bytes, long first, int added) {}

  private final Path file;
  private final WriteSequence writes;
  private final List<Extent> extents = new ArrayList<>();
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private long offset;
  private long written;
  private int documents;
  private int added;

  /** {@code sizes} gives the documents of each bulk. */
  PreparedBulks(IndexPlan plan, WriteSequence writes, IntUnaryOperator sizes, Resources resources) {
    FreeDisk.requireInTemporaryFolder(
        plan, FreeDisk.sourceBytes(plan.data(), writes.count()), resources);
    this.file = resources.scratch().newFolder("bulks").resolve("bulks.ndjson");
    this.writes = writes;
    Function<Document, @Nullable String> router = plan.router();
    try (OutputStream output = Files.newOutputStream(file)) {
      writes.forEach(
          (document, update) -> {
            Bulk.Action.of("index", document, plan.data().autoIds(), router.apply(document))
                .writeTo(pending);
            added += update ? 0 : 1;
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
    extents.add(new Extent(offset, pending.size(), written, added));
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
        (document, update) -> place.append(before.getAndDecrement() == 0 ? document.place() : ""));
    return place.toString();
  }
}
