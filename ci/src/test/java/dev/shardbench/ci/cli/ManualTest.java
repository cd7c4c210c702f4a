package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's experiments as they stand, or with the little that a fragment leaves out. */
class ManualTest {
  @TempDir Path folder;

  private Outcome dryRun(String experiment) throws IOException {
    return Outcome.of("run", Files.writeString(folder.resolve("e.yaml"), experiment), "--dry-run")
        .hasStatus(0);
  }

  @Test
  void theReferencesExperimentRuns() throws IOException {
    assertThat(
            Outcome.ofRun(folder, Manual.blocks("reference/experiment-file.md", "yaml").get(0))
                .hasStatus(0)
                .out())
        .contains("1 of 1 expectation held");
  }

  @Test
  void theSweepHasItsPoints() throws IOException {
    assertThat(
            dryRun(Samples.TERMS + Manual.blocks("reference/experiment-file.md", "yaml").get(3))
                .out())
        .contains("3000000", "10000000");
  }

  @Test
  void theFastPathsAreKnown() throws IOException {
    String variants = Manual.blocks("reference/fast-paths.md", "yaml").get(0);
    assertThat(dryRun(Samples.TERMS.replaceFirst("variants:\n.*\n", variants)).out())
        .contains("metadata");
  }

  @Test
  void theAcceptancesAreRead() throws IOException {
    assertThat(
            dryRun(
                    Samples.TERMS.replace("elements:", "one-tenant:")
                        + Manual.blocks("reference/gate.md", "yaml").get(0))
                .out())
        .contains("one-tenant");
  }

  @Test
  void theGuidesOnIndexingAndCapacityAreRead() throws IOException {
    Files.writeString(
        folder.resolve("orders.csv"), Manual.blocks("guides/indexing.md", "csv").get(0));
    assertThat(dryRun(Manual.blocks("concepts.md", "yaml").get(0)).out()).contains("all-tenants");
    assertThat(dryRun(Manual.blocks("guides/faster.md", "yaml").get(0)).out())
        .contains("Three slow searches");
    assertThat(dryRun(String.join("", Manual.blocks("guides/restart.md", "yaml"))).out())
        .contains("kill node 2 at 3 s");
    List<String> capacity = Manual.blocks("guides/capacity.md", "yaml");

    assertThat(dryRun(Manual.blocks("guides/indexing.md", "yaml").get(0)).out())
        .contains("ingest orders");
    assertThat(dryRun(capacity.get(0)).out()).contains("at rising rates");
    assertThat(dryRun(capacity.get(0).replaceFirst("load: .*\n", capacity.get(1))).out())
        .contains("to time it, from up to 16 clients: about 3,600");
  }
}
