package dev.shardbench.engine.json;

/** Input that is well formed, but past one of the engine's stated limits. */
public final class LimitExceededException extends InvalidInputException {
  private static final long serialVersionUID = 1L;

  public LimitExceededException(String message) {
    super(message);
  }

  public LimitExceededException(String path, String problem) {
    super(path, problem);
  }

  public LimitExceededException(String path, String format, Object... values) {
    super(path, format, values);
  }
}
