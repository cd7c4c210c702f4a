package dev.shardbench.engine.json;

import java.util.function.Function;

/**
 * A string, number or boolean whose meaning depends on the type of a field that is not yet known.
 *
 * @param number whether it was written as a JSON number
 * @param path where it was written, for messages
 */
public record Scalar(String text, boolean number, String path) {
  /** A value that comes from no request. */
  public static Scalar of(String text) {
    return new Scalar(text, false, "");
  }

  /** Converts the text, and adds the path to any error from the converter. */
  public <T> T as(Function<String, T> converter) {
    try {
      return converter.apply(text);
    } catch (InvalidInputException e) {
      throw invalid(String.valueOf(e.getMessage()));
    }
  }

  public InvalidInputException invalid(String problem) {
    return new InvalidInputException(path, problem);
  }
}
