package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.workloads.targets.WriteDriver;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One variant's share of the traffic: its requests, and its writes if the experiment has any. */
public final class TrafficVariant {
  /**
   * One block may meet a stall. So many, if they are a quarter of all, show a rate that is too
   * high.
   */
  private static final int MIN_MISSED_BLOCKS = 2;

  private final List<BenchmarkCase> cases;
  private final @Nullable WriteDriver writer;
  private int blocks;
  private int missedBlocks;

  /** {@code cases} are in the order of the mix. */
  public TrafficVariant(List<BenchmarkCase> cases, @Nullable WriteDriver writer) {
    this.cases = cases;
    this.writer = writer;
  }

  /** For how long its writes must last, in a block of this length. */
  public static Duration writingTime(Duration block) {
    return block.plus(TrafficBlock.leadIn(block));
  }

  List<BenchmarkCase> cases() {
    return cases;
  }

  boolean hasWrites() {
    return writer != null;
  }

  /** Empty if a call failed. That ends all the variant's cases, whose mix would be lighter. */
  Optional<TrafficBlock> run(
      TrafficPlan plan, Duration length, TrafficBlock.Calls calls, boolean withWrites) {
    BenchmarkCase first =
        cases.stream().filter(each -> each.problem() != null).findFirst().orElse(cases.get(0));
    Optional<TrafficBlock> block =
        first.attempt(
            () -> new TrafficBlock(cases, plan, length, calls).run(withWrites ? writer : null));
    Optional.ofNullable(first.problem()).ifPresent(this::fail);
    return block;
  }

  /**
   * Whether the block is a sample. One that missed its write rate had less to bear than the others.
   */
  boolean heldWriteRate(TrafficBlock block) {
    blocks++;
    if (block.missedWriteRate().isEmpty()) {
      return true;
    }
    String writes = requireNonNull(writer).plan().text();
    String left = ++missedBlocks == 1 ? "1 block is" : missedBlocks + " blocks are";
    cases.forEach(
        each -> each.note("writes", left + " left out, in which the writes fell behind."));
    if (missedBlocks >= MIN_MISSED_BLOCKS && 4 * missedBlocks >= blocks) {
      fail(
          new Problem(
              Problem.Kind.FAILED,
              String.format(
                  Locale.ROOT,
                  "the write rate cannot be held: %s were planned, and the server took %,.0f/s. Lower 'writes.rate'",
                  writes,
                  block.missedWriteRate().getAsDouble())));
    }
    return false;
  }

  private void fail(Problem problem) {
    cases.forEach(each -> each.fail(problem));
  }
}
