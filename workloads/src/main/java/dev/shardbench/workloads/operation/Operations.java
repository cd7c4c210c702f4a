package dev.shardbench.workloads.operation;

import java.util.List;

/** The registry of operations. */
public final class Operations {
  /** A variant gets the first that its target supports and that the request has the key for. */
  public static final List<Operation> ALL =
      List.of(SelectOperation.INSTANCE, SearchOperation.INSTANCE, SqlOperation.INSTANCE);

  private Operations() {}
}
