package dev.shardbench.workloads.provision;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.ArtifactResult;

/** A program published as a zip in a Maven repository, fetched under the user's Maven settings. */
public final class MavenZip {
  private MavenZip() {}

  /** Unpacks the zip's one top folder as {@code destination}. */
  public static void unpack(String coordinates, Path destination) {
    Path zip = fetch(coordinates);
    try {
      new Unpacker(destination).zip(zip);
    } catch (IOException e) {
      throw new ServerException("Cannot unpack " + zip + ": " + e.getMessage(), e);
    }
  }

  private static Path fetch(String coordinates) {
    boolean offline =
        System.getenv().getOrDefault("SHARDBENCH_MAVEN_OFFLINE", "").strip().equals("true");
    ContextOverrides.Builder maven =
        ContextOverrides.create().withUserSettings(true).offline(offline);
    pathIn("SHARDBENCH_MAVEN_SETTINGS").ifPresent(maven::withUserSettingsXmlOverride);
    Path global =
        pathIn("SHARDBENCH_MAVEN_GLOBAL_SETTINGS").or(MavenZip::installedSettings).orElse(null);
    if (global != null) {
      // The resolver reads global settings only if it is given a Maven home too.
      Path home = global.toAbsolutePath().resolveSibling("..").normalize();
      maven.withGlobalSettingsXmlOverride(global).withMavenSystemHomeOverride(home);
    }
    pathIn("SHARDBENCH_MAVEN_REPOSITORY").ifPresent(maven::withLocalRepositoryOverride);
    try (Context context = Runtimes.INSTANCE.getRuntime().create(maven.build())) {
      ArtifactRequest request =
          new ArtifactRequest(new DefaultArtifact(coordinates), context.remoteRepositories(), null);
      RepositorySystemSession session = context.repositorySystemSession();
      try {
        ArtifactResult result = context.repositorySystem().resolveArtifact(session, request);
        return result.getArtifact().getFile().toPath();
      } catch (ArtifactResolutionException e) {
        String cause =
            e.getResult().isMissing() && !offline
                ? "not every version is published as a zip. Try 'distribution: full'"
                : e.getMessage();
        File repository = session.getLocalRepository().getBasedir();
        throw new ServerException(
            "Maven cannot fetch " + coordinates + " into " + repository + ": " + cause);
      }
    }
  }

  /** The global settings of the Maven in MAVEN_HOME, or else of the first on the PATH. */
  private static Optional<Path> installedSettings() {
    Stream<Path> folders =
        Stream.concat(
            pathIn("MAVEN_HOME").map(home -> home.resolve("bin")).stream(),
            Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(Path::of));
    return folders
        .map(folder -> folder.resolve("mvn"))
        .filter(Files::isExecutable)
        .findFirst()
        .map(mvn -> real(mvn).resolveSibling("../conf/settings.xml").normalize())
        .filter(Files::exists);
  }

  private static Path real(Path link) {
    try {
      return link.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<Path> pathIn(String variable) {
    return Optional.ofNullable(System.getenv(variable)).map(Path::of).filter(Files::exists);
  }
}
