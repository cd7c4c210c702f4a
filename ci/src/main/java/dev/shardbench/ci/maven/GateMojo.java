package dev.shardbench.ci.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Fails the build if the experiments are slower than their base, or do other work. */
@Mojo(name = "gate", defaultPhase = LifecyclePhase.VERIFY)
public final class GateMojo extends CommandMojo {
  /** The experiment before the change: a file, or a git revision. */
  @Parameter(property = "shardbench.base")
  private @Nullable String base;

  /** Another build of Shardbench, whose engine runs the base. */
  @Parameter(property = "shardbench.baseHome")
  private @Nullable File baseHome;

  /** Fails whatever would be undecided. */
  @Parameter(property = "shardbench.strict")
  private boolean strict;

  /** The baseline of an exact gate, in place of a base. */
  @Parameter(property = "shardbench.counters")
  private @Nullable File counters;

  /** Rewrites the baseline of an exact gate. A timed gate has none. */
  @Parameter(property = "shardbench.update")
  private boolean update;

  @Override
  List<String> command() {
    List<String> words = new ArrayList<>(List.of("gate"));
    Optional.ofNullable(base).ifPresent(value -> words.add("--base=" + value));
    Optional.ofNullable(baseHome).ifPresent(value -> words.add("--base-home=" + value));
    Optional.ofNullable(counters).ifPresent(value -> words.add("--counters=" + value));
    if (strict) {
      words.add("--strict");
    }
    if (update && counters != null) {
      words.add("--update");
    }
    return words;
  }
}
