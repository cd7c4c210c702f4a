package dev.shardbench.engine.trace;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TraceTest {
  @Test
  void addsUpLikeNotesWhateverOrderTheShardsFinishIn() {
    Trace trace = new Trace();
    trace.declined("b", "counts", "deleted documents", 1);
    trace.taken("b", "counts", 2);
    trace.taken("a", "counts", 1);
    trace.taken("b", "counts", 3);
    assertThat(trace.paths())
        .containsExactly(
            new PathDecision("a", "counts", null, 1),
            new PathDecision("b", "counts", null, 5),
            new PathDecision("b", "counts", "deleted documents", 1));
  }

  @Test
  void keepsTimesApartFromCounters() {
    Trace trace = new Trace();
    trace.count("rows", 2);
    trace.count("rows", 3);
    trace.timeSince("query", System.nanoTime());
    assertThat(trace.counters()).containsOnlyKeys("rows").containsEntry("rows", 5L);
    assertThat(trace.phaseNanos()).containsOnlyKeys("query");
  }
}
