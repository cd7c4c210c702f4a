package dev.shardbench.engine.json;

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
}
