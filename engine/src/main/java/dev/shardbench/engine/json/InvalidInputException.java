package dev.shardbench.engine.json;

import java.util.Locale;

/** A request, mapping, setting or document that the engine refuses. The message is for users. */
public class InvalidInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InvalidInputException(String message) {
    super(message);
  }

  /** Reports a problem at a JSON path, which is empty for the whole input. */
  public InvalidInputException(String path, String problem) {
    super(path.isEmpty() ? problem : path + ": " + problem);
  }

  /** Likewise, with a format string for the problem. */
  public InvalidInputException(String path, String format, Object... values) {
    this(path, String.format(Locale.ROOT, format, values));
  }
}
