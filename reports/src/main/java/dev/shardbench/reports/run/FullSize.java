package dev.shardbench.reports.run;

import java.util.List;
import java.util.Map;

/**
 * The size that an experiment's decision is for, and what was measured on the way there. The
 * experiment's own requests and variants are those of the largest measured size.
 *
 * @param sampled how many documents the data has of its own. A larger size was grown from them
 * @param sizes ascending
 * @param limit what kept the largest from being larger
 */
public record FullSize(long documents, long sampled, List<Size> sizes, Limit limit) {
  /** Beyond this multiple of the largest measured size, nothing is recommended. */
  public static final int MAX_REACH = 30;

  /** A sample is grown to at most this multiple, unless the file says otherwise. */
  public static final int MAX_GROWTH = 100;

  /** Three give a curve, and the fourth checks it. */
  public static final int SIZES = 4;

  public enum Limit {
    /** It is the full size. */
    NONE,
    BUDGET,
    DISK,
    SAMPLE,
    /** The searches read vectors, which cannot be grown. */
    VECTORS,
    /** The file's {@code grow}, or a quick run. */
    CHOSEN
  }

  /** {@code bytes} is the size on disk, by variant. */
  public record Size(long documents, Map<String, Long> bytes, List<Series> series) {
    public List<Sample> samples(String request, String variant) {
      return series.stream()
          .filter(each -> each.request().equals(request) && each.variant().equals(variant))
          .findFirst()
          .map(Series::samples)
          .orElse(List.of());
    }
  }

  /** The measured rounds of one request on one variant, with nothing but their values. */
  public record Series(String request, String variant, List<Sample> samples) {}

  public FullSize {
    sizes = List.copyOf(sizes);
    if (sizes.isEmpty() || sampled < 1 || sizes.get(0).documents() < 1) {
      throw new IllegalArgumentException("it needs a sample and a measured size");
    }
  }

  /** The documents of the largest size. */
  public long measured() {
    return sizes.get(sizes.size() - 1).documents();
  }

  public boolean inReach() {
    return documents <= MAX_REACH * measured();
  }

  public boolean projected() {
    return documents > measured();
  }
}
