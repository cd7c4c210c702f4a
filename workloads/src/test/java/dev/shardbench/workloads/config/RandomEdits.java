package dev.shardbench.workloads.config;

import java.util.List;
import java.util.Random;

/** Damages a text in a few places. */
public final class RandomEdits {
  private static final List<String> PIECES =
      List.of(
          "\"", "\"\"\"", "'", "\\", "{", "}", "[", "]", ":", ",", "\n", "\r", "#", "//", "/*", "%",
          "?", "&", "=", "/", "null", "1e999", "-", "{{", "}}", "\0", "é", "GET ", "_", "*", "[]",
          "{}");

  private RandomEdits() {}

  public static String of(String text, Random random) {
    StringBuilder edited = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(edited.length() + 1);
      int end = Math.min(edited.length(), at + random.nextInt(12));
      switch (random.nextInt(8)) {
        case 0 -> edited.setLength(at);
        case 1, 2 -> edited.delete(at, end);
        case 3 -> edited.insert(at, edited.substring(at, end));
        case 4 -> edited.replace(at, end, PIECES.get(random.nextInt(PIECES.size())));
        default -> edited.insert(at, PIECES.get(random.nextInt(PIECES.size())));
      }
    }
    return edited.toString();
  }
}
