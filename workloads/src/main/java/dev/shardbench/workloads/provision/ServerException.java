package dev.shardbench.workloads.provision;

/** A server could not be started, reached or loaded. The message is written for the user. */
public final class ServerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  public ServerException(String message) {
    this(message, 0);
  }

  public ServerException(String message, int status) {
    super(message);
    this.status = status;
  }

  public ServerException(String message, Throwable cause) {
    super(message, cause);
    status = 0;
  }

  /** The HTTP status of the reply that caused it, or 0. */
  public int status() {
    return status;
  }
}
