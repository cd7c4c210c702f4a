package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds a project outside this one with the packaged plugin, in a local repository of its own. */
class MavenPluginIT {
  private static final String VERSION = System.getProperty("shardbench.version");
  private static final Map<String, String> MODULES =
      Map.of(
          "engine",
          "shardbench-engine",
          "datasets",
          "shardbench-datasets",
          "reports",
          "shardbench-reports",
          "workloads",
          "shardbench-workloads",
          "ci",
          "shardbench-maven-plugin");

  @TempDir static Path folder;

  /** Everything but our own artifacts comes from the repository of the build that runs this. */
  @BeforeAll
  static void install() throws IOException {
    install("shardbench", Path.of("../pom.xml"), "pom");
    for (Map.Entry<String, String> each : MODULES.entrySet()) {
      Path module = Path.of("..", each.getKey());
      install(each.getValue(), module.resolve("pom.xml"), "pom");
      install(
          each.getValue(),
          module.resolve("target/" + each.getValue() + "-" + VERSION + ".jar"),
          "jar");
    }
    Files.writeString(
        folder.resolve("settings.xml"),
        "<settings><mirrors><mirror><id>outer</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors></settings>"
            .formatted(Path.of(System.getProperty("maven.repository")).toUri()));
  }

  private static void install(String artifact, Path file, String type) throws IOException {
    Path place =
        Files.createDirectories(
            folder.resolve("repository/dev/shardbench/" + artifact + "/" + VERSION));
    Files.copy(file, place.resolve(artifact + "-" + VERSION + "." + type));
  }

  /** The plugin's entry is the one that the manual shows. */
  private static Path project(String name) throws IOException {
    Path project = Files.createDirectories(folder.resolve(name));
    Files.writeString(
        project.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>sample</groupId><artifactId>sample</artifactId><version>1</version><packaging>pom</packaging>
          <build><plugins>%s</plugins></build>
        </project>
        """
            .formatted(Manual.blocks("reference/gate.md", "xml").get(0)));
    Files.writeString(project.resolve("search.yaml"), Samples.TERMS);
    return project;
  }

  private static String maven(Path project, int status, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "-B",
                "--no-transfer-progress",
                "-Dmaven.repo.local=" + folder.resolve("repository")));
    command.addAll(List.of(arguments));
    if (!command.contains("-s")) {
      command.addAll(List.of("-s", folder.resolve("settings.xml").toString()));
    }
    return Launched.program(project, Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1"), command)
        .endsWith(status);
  }

  @Test
  void theGuidesJUnitTestPassesAgainstTheInstalledArtifacts() throws IOException {
    Path project = Files.createDirectories(folder.resolve("tested project"));
    Files.writeString(
        project.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>sample</groupId><artifactId>sample</artifactId><version>1</version>
          <properties><maven.compiler.release>17</maven.compiler.release></properties>
          <dependencies>
            %s
            <dependency>
              <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.14.5</version>
            </dependency>
          </dependencies>
          <build><plugins>
            <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
            <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
            <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.6</version></plugin>
          </plugins></build>
        </project>
        """
            .formatted(Manual.blocks("guides/junit.md", "xml").get(0)));
    Path tests = Files.createDirectories(project.resolve("src/test/java"));
    Files.writeString(
        tests.resolve("OrderSearchTest.java"), Manual.blocks("guides/junit.md", "java").get(0));
    // So wide a margin that no noise fails it.
    Files.writeString(
        Files.createDirectories(tests.resolveSibling("resources")).resolve("orders.yaml"),
        Manual.blocks("guides/junit.md", "yaml").get(0).replace("margin: 0.1", "margin: 0.9"));

    assertThat(maven(project, 0, "test")).contains("Tests run: 1, Failures: 0");
    assertThat(project.resolve("target/shardbench"))
        .isDirectoryRecursivelyContaining("glob:**/report.html");
  }

  @Test
  void aPlantedRegressionFailsTheBuild() throws IOException {
    Path project = project("gated project");
    maven(project, 0, "verify", "-Dshardbench.update");
    assertThat(maven(project, 0, "verify")).contains("The gate passed");

    Files.writeString(project.resolve("search.yaml"), Samples.TERMS_THE_SLOW_WAY);

    assertThat(maven(project, 1, "verify"))
        .contains("lost the path term_metadata", "BUILD FAILURE");
    assertThat(project.resolve("target/shardbench/gate-default/junit.xml"))
        .content()
        .contains("<failure");
    assertThat(maven(project, 0, "verify", "-Dshardbench.skip")).contains("skipped");
  }

  @Test
  void runTimesInForksAndObeysMavensOfflineFlag() throws IOException {
    Path project = project("timed project");
    assertThat(maven(project, 0, "shardbench:run", "-Dshardbench.options=--quick"))
        .contains("The run is complete");
    assertThat(project.resolve("target/shardbench/run-default-cli/report.html")).exists();

    Files.writeString(
        project.resolve("search.yaml"),
        Samples.TERMS.replace("target: engine", "target: elasticsearch"));

    assertThat(maven(project, 1, "-o", "shardbench:run"))
        .contains("Maven cannot fetch", "offline", "status 2");
  }

  @Test
  void anUndecidedGateFailsTheBuildUnlessItIsAllowed() throws IOException {
    Path project = project("undecided project");
    Path pom = project.resolve("pom.xml");
    Files.writeString(
        pom,
        Files.readString(pom)
            .replace(
                "<counters>counters.json</counters>", "<options><option>--jmh</option></options>")
            .replace(
                "<experiment>search.yaml</experiment>",
                "<experiment>one.json</experiment><experiment>one.json</experiment>"));
    Files.writeString(
        project.resolve("one.json"),
        """
    [{"benchmark": "a.B.c", "mode": "avgt", "primaryMetric": {"scoreUnit": "ms/op", "rawData": [[1]]}}]
    """);
    assertThat(maven(project, 1, "verify")).contains("could not be decided", "allowUndecided");
    assertThat(maven(project, 0, "verify", "-Dshardbench.allowUndecided"))
        .contains("The gate is undecided");
  }

  @Test
  void aMirrorInMavensGlobalSettingsReachesTheResolver() throws IOException {
    Path project = project("mirrored project");
    maven(project, 0, "verify", "-Dshardbench.skip");
    Files.writeString(
        project.resolve("search.yaml"),
        Samples.TERMS.replace("target: engine", "target: elasticsearch"));
    Path none = Files.writeString(project.resolve("user.xml"), "<settings/>");

    assertThat(
            maven(
                project,
                1,
                "-o",
                "-s",
                none.toString(),
                "-gs",
                folder.resolve("settings.xml").toString(),
                "shardbench:run"))
        .contains("Maven cannot fetch", "Cannot access outer");
  }
}
