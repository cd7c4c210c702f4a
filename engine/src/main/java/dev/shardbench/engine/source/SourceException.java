package dev.shardbench.engine.source;

import org.jspecify.annotations.Nullable;

/** A source could not give a whole answer. The message names the source and holds no secret. */
public final class SourceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SourceException(String source, String problem) {
    this(source, problem, null);
  }

  public SourceException(String source, String problem, @Nullable Throwable cause) {
    super("source [" + source + "]: " + problem, cause);
  }
}
