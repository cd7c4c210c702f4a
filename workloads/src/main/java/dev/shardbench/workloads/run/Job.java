package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.workloads.measure.Clock;
import dev.shardbench.workloads.targets.Resources;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a run does with one experiment. It can give its record at any point. */
interface Job {
  /** {@code started} is what {@code now} stands for, unless the experiment pins it. */
  ExperimentRun run(Resources resources, Instant started, Clock clock);

  ExperimentRun record(@Nullable Failure failure);

  /** True once loading is over and requests are being sent. */
  boolean isDeployed();
}
