package dev.shardbench.datasets.read;

import org.jspecify.annotations.Nullable;

/**
 * One replayed document.
 *
 * @param routing the {@code _routing} that a bulk file or an export gave it
 * @param source a JSON object in UTF-8, with no line break; the array is the caller's to keep
 * @param deleted whether it belongs to the share that is deleted after loading
 * @param unit what {@code number} counts: "line", "row" or "document", after the name of a part if
 *     there are parts
 */
public record Document(
    String id, @Nullable String routing, byte[] source, boolean deleted, String unit, long number) {
  /** Where the user finds it, such as "line 17". {@link Dataset#origin} names the file. */
  public String place() {
    return unit + " " + number;
  }
}
