package dev.shardbench.workloads.targets;

import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Replay;
import dev.shardbench.workloads.provision.ServerException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** Refuses an index that might fill a disk, before its first document is sent. */
public final class FreeDisk {
  /** An index, its translog and a running merge may each be as large as the documents. */
  public static final int COPIES_IN_AN_INDEX = 3;

  private static final int SAMPLED_DOCUMENTS = 10_000;

  private FreeDisk() {}

  /** About the size of so many of these documents, as JSON. */
  public static long sourceBytes(Dataset data, long documents) {
    try (Replay replay = data.replay()) {
      double mean =
          Stream.generate(replay::next)
              .limit(Math.min(SAMPLED_DOCUMENTS, data.documents()))
              .mapToInt(document -> requireNonNull(document).source().length)
              .average()
              .orElse(0);
      return (long) (mean * documents);
    }
  }

  /** About the most that they take in all the copies of an index, while they are written. */
  public static long indexBytes(IndexPlan plan, long documents) {
    return COPIES_IN_AN_INDEX * sourceBytes(plan.data(), documents) * (1 + plan.replicas());
  }

  public static void requireInTemporaryFolder(IndexPlan plan, long bytes, Resources resources) {
    Path folder = requireNonNull(resources.scratch().path().getParent());
    String remedy = "name another folder with SHARDBENCH_OPTS=-Djava.io.tmpdir=DIR";
    require(plan.name(), bytes, folder.toFile().getUsableSpace(), "in " + folder, remedy);
  }

  /** {@code place} reads as "on a server", and {@code remedy} as a command. */
  public static void require(String what, long bytes, long free, String place, String remedy) {
    if (bytes > free) {
      throw new ServerException(
          String.format(
              Locale.ROOT,
              "Too little free disk %s: writing %s may take %,d MB, and %,d MB can be used. It was not written. Make room, write fewer documents, or %s",
              place,
              what,
              (bytes + 999_999) / 1_000_000,
              Math.max(0, free) / 1_000_000,
              remedy));
    }
  }
}
