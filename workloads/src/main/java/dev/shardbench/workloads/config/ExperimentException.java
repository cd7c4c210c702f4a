package dev.shardbench.workloads.config;

/** An experiment cannot run as written. The message names each cause and its place. */
public final class ExperimentException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ExperimentException(String message) {
    super(message);
  }
}
