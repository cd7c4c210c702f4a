package dev.shardbench.workloads.targets;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.workloads.provision.ServerException;
import java.util.Locale;

/** Counts the documents that a target would not take, and remembers the first. */
public final class Rejections {
  private long count;
  private String first = "";

  public void add(Document document, String reason) {
    if (count++ == 0) {
      first = document.place() + ": " + reason;
    }
  }

  /** Throws if there were any. */
  public void report(String target, Dataset data) {
    if (count > 0) {
      throw new ServerException(
          String.format(
              Locale.ROOT,
              "%s: %s rejected %,d of %,d documents. The first is at %s",
              data.origin(),
              target,
              count,
              data.documents(),
              first));
    }
  }
}
