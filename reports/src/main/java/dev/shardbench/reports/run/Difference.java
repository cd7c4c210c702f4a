package dev.shardbench.reports.run;

/**
 * A place where two answers differ, and what each has there.
 *
 * @param path with the call's parameter values, bucket keys and ids
 * @param place the path with no value from a document or parameter; empty if it is not known
 */
public record Difference(String path, String place, String baseline, String variant) {
  /** For a path that holds no values. */
  public Difference(String path, String baseline, String variant) {
    this(path, path, baseline, variant);
  }
}
