package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs offline, where the resolver names the repository that it would have asked. */
class MavenSettingsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "SHARDBENCH_MAVEN_GLOBAL_SETTINGS, maven/conf/settings.xml",
    "MAVEN_HOME, maven",
    "PATH, maven/bin"
  })
  void aMirrorInTheGlobalSettingsApplies(String variable, String place) throws IOException {
    Files.createFile(Files.createDirectories(folder.resolve("maven/bin")).resolve("mvn"))
        .toFile()
        .setExecutable(true);
    Files.writeString(
        Files.createDirectories(folder.resolve("maven/conf")).resolve("settings.xml"),
        "<settings><mirrors><mirror><id>company</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors></settings>"
            .formatted(folder.toUri()));
    Files.writeString(
        folder.resolve("e.yaml"), Samples.TERMS.replace("target: engine", "target: elasticsearch"));
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "MAVEN_HOME",
                "",
                "SHARDBENCH_MAVEN_OFFLINE",
                "true",
                "SHARDBENCH_MAVEN_SETTINGS",
                Files.writeString(folder.resolve("user.xml"), "<settings/>").toString(),
                "SHARDBENCH_MAVEN_REPOSITORY",
                Files.createDirectory(folder.resolve("repository")).toString()));
    environment.put(
        variable,
        folder.resolve(place)
            + (variable.equals("PATH") ? File.pathSeparator + System.getenv("PATH") : ""));
    try (Launched run = Launched.start(folder, environment, "run", "e.yaml", "--quick")) {
      assertThat(run.endsWith(2)).contains("Cannot access company");
    }
  }
}
