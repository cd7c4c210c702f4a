package dev.shardbench.workloads.targets.registry;

import dev.shardbench.workloads.worker.WorkerLoop;
import java.io.IOException;

/** A worker process. Other builds start it by this name, so that is part of the workers' format. */
public final class WorkerMain {
  private WorkerMain() {}

  public static void main(String[] arguments) throws IOException {
    new WorkerLoop(TargetTypes.subjects()).run();
  }
}
