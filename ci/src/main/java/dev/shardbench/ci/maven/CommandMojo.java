package dev.shardbench.ci.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.ci.cli.Shardbench;
import dev.shardbench.workloads.provision.Scratch;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Starts a command. JMH's forks need a plain class path, which Maven's own JVM does not have. */
public abstract class CommandMojo extends AbstractMojo {
  private static final Map<Integer, String> FAILURES =
      Map.ofEntries(
          Map.entry(1, "The gate or an expectation failed"),
          Map.entry(3, "The run is invalid"),
          Map.entry(
              4,
              "The gate or a time ratio could not be decided, which only allowUndecided lets pass"));

  /** Experiment files, relative to the project, or built-in suites. */
  @Parameter(property = "shardbench.experiments", required = true)
  private List<String> experiments = new ArrayList<>();

  /** Further words for the command line, one in each element. */
  @Parameter(property = "shardbench.options")
  private List<String> options = new ArrayList<>();

  /** For the JVM that runs the command, such as -Xmx8g. */
  @Parameter(property = "shardbench.jvmOptions")
  private List<String> jvmOptions = new ArrayList<>();

  /** Where the reports go. */
  @Parameter(
      property = "shardbench.out",
      defaultValue = "${project.build.directory}/shardbench/${mojo.goal}-${mojo.executionId}")
  private @Nullable File out;

  /** Lets the build go on where a gate or a time ratio could not be decided. */
  @Parameter(property = "shardbench.allowUndecided")
  private boolean allowUndecided;

  /** Does nothing, for builds in a hurry. */
  @Parameter(property = "shardbench.skip")
  private boolean skip;

  @Parameter(defaultValue = "${basedir}", readonly = true)
  private @Nullable File project;

  @Parameter(defaultValue = "${plugin.artifacts}", readonly = true)
  private List<Artifact> libraries = new ArrayList<>();

  @Parameter(defaultValue = "${session.request.userSettingsFile}", readonly = true)
  private @Nullable File settings;

  @Parameter(defaultValue = "${session.request.globalSettingsFile}", readonly = true)
  private @Nullable File globalSettings;

  @Parameter(defaultValue = "${session.request.localRepositoryPath}", readonly = true)
  private @Nullable File repository;

  @Parameter(defaultValue = "${session.offline}", readonly = true)
  private boolean offline;

  /** The command's name and its own options. */
  abstract List<String> command();

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Shardbench is skipped.");
      return;
    }
    int status;
    try (Scratch scratch = Scratch.create("maven")) {
      Process process = scratch.start(process());
      process.inputReader(UTF_8).lines().forEach(getLog()::info);
      status = process.onExit().join().exitValue();
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot start Shardbench: " + e.getMessage(), e);
    }
    String failure = FAILURES.get(status);
    if (failure != null) {
      throw new MojoFailureException(failure + ". See above, or " + new File(out, "report.html"));
    }
    if (status != 0) {
      throw new MojoExecutionException(
          "Shardbench ended with status " + status + ". The cause is above");
    }
  }

  private ProcessBuilder process() {
    String classPath =
        libraries.stream()
            .map(each -> each.getFile().getPath())
            .collect(Collectors.joining(File.pathSeparator));
    List<String> words = new ArrayList<>(List.of(Scratch.JAVA, "-XX:+UseSerialGC"));
    words.addAll(jvmOptions);
    words.addAll(List.of("-cp", classPath, Shardbench.class.getName()));
    words.addAll(command());
    if (allowUndecided) {
      words.add("--allow-undecided");
    }
    words.addAll(options);
    words.addAll(List.of("--out", String.valueOf(out), "--"));
    words.addAll(experiments);
    ProcessBuilder builder = new ProcessBuilder(words).directory(project).redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment.put("SHARDBENCH_MAVEN_SETTINGS", String.valueOf(settings));
    environment.put("SHARDBENCH_MAVEN_GLOBAL_SETTINGS", String.valueOf(globalSettings));
    environment.put("SHARDBENCH_MAVEN_REPOSITORY", String.valueOf(repository));
    environment.put("SHARDBENCH_MAVEN_OFFLINE", Boolean.toString(offline));
    return builder;
  }
}
