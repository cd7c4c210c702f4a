package dev.shardbench.workloads.provision;

/** A server could not be had, set up or loaded. The message is written for the user. */
public final class ServerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ServerException(String message) {
    super(message);
  }

  public ServerException(String message, Throwable cause) {
    super(message, cause);
  }
}
