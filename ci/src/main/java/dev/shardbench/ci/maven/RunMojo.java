package dev.shardbench.ci.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Runs experiments, and fails the build if an expectation fails or the run is invalid. */
@Mojo(name = "run", defaultPhase = LifecyclePhase.VERIFY)
public final class RunMojo extends CommandMojo {
  @Override
  List<String> command() {
    return List.of("run");
  }
}
