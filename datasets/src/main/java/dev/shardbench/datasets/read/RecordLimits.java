package dev.shardbench.datasets.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;

/** How large and how deep a record may be. */
public final class RecordLimits {
  public static final int MAX_BYTES = 100_000_000;
  private static final int MAX_DEPTH = 50;

  static final StreamReadConstraints CONSTRAINTS =
      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).maxStringLength(MAX_BYTES).build();

  /** Parses UTF-8 records within the limits. */
  public static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(CONSTRAINTS)
          .build();

  /** Allows for the levels of a search response round a record, which is checked on its own. */
  static final JsonFactory WRAPPED_JSON =
      JSON.rebuild()
          .streamReadConstraints(CONSTRAINTS.rebuild().maxNestingDepth(MAX_DEPTH + 4).build())
          .build();

  private RecordLimits() {}

  /** The parser's error message, without its references to Jackson's classes and settings. */
  public static String invalidJson(JsonProcessingException cause) {
    return "not valid JSON: "
        + cause
            .getOriginalMessage()
            .replaceFirst("(?s)( \\((start marker|for \\w+ starting)|: enable `).*", "");
  }

  public static BadRecordException tooLarge(long number) {
    return new BadRecordException(number, "the record is larger than the limit of 100 MB");
  }

  public static BadRecordException exceeded(long number, StreamConstraintsException cause) {
    String message = cause.getOriginalMessage();
    if (message.contains("getMaxStringLength")) {
      return tooLarge(number);
    }
    return new BadRecordException(
        number,
        message.contains("getMaxNestingDepth")
            ? "the record is nested deeper than the limit of " + MAX_DEPTH
            : message.replaceFirst(", from `.*`", ""));
  }
}
