package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.Downloads;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.provision.Unpacker;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.http.HttpEntity;

/** A vendor's whole distribution, which is downloaded once and kept unpacked in a cache. */
public final class Distribution {
  static final String MIRROR = "SHARDBENCH_DOWNLOAD_MIRROR";

  private static final Pattern MIRROR_ADDRESS =
      Pattern.compile(
          "(https?://)(?:(.*)@)?([\\w.-]+|\\[[\\da-f:]+])(:\\d{1,5})?((?:/[\\w.~-]+)*+)/*");
  private static final Duration TIMEOUT = Duration.ofHours(2);

  private final String name;
  private final String path;
  private final URI host;
  private final Login login;
  private final Path home;
  private final Consumer<String> progress;

  Distribution(
      Product product, String version, Map<String, String> environment, Consumer<String> progress) {
    this.progress = progress;
    name = product.title() + " " + version;
    path =
        product.archivePath(version, System.getProperty("os.name"), System.getProperty("os.arch"));
    String given = environment.getOrDefault(MIRROR, "").strip();
    Matcher mirror = MIRROR_ADDRESS.matcher(given.isEmpty() ? product.downloadHost() : given);
    if (!mirror.matches()) {
      throw new ServerException(MIRROR + " takes an address such as https://mirror.example/path");
    }
    String port = requireNonNullElse(mirror.group(4), "");
    host = URI.create(mirror.group(1) + mirror.group(3) + port + mirror.group(5));
    login = mirror.group(2) == null ? Login.NONE : Login.inUrl(mirror.group(2));
    // A mirror's archive never stands in for another host's.
    home =
        Downloads.cache(environment)
            .resolve(mirror.group(3).replaceAll("[^\\w.-]|^\\.", "_"))
            .resolve(path.replaceAll(".*/|\\.tar\\.gz$", ""));
  }

  /** The same spec, with the unpacked folder in place of a distribution that is still to be had. */
  public static ServerSpec provide(ServerSpec spec, Consumer<String> progress) {
    if (!(spec.launch() instanceof ServerSpec.Download download)) {
      return spec;
    }
    Path home = new Distribution(spec.product(), spec.version(), System.getenv(), progress).home();
    Path java = download.javaHome() == null ? bundledJava(home).orElse(null) : download.javaHome();
    if (java == null) {
      throw new ServerException(
          "The distribution of " + spec.name() + " has no JDK. Name one with 'java_home'");
    }
    return spec.withLaunch(new ServerSpec.Processes(home, java));
  }

  public static Optional<Path> bundledJava(Path home) {
    return Stream.of("jdk", "jdk.app/Contents/Home")
        .map(home::resolve)
        .filter(Files::isDirectory)
        .findFirst();
  }

  /** The folder appears in one step, so one that is there is whole. */
  Path home() {
    if (Files.isDirectory(home)) {
      return home;
    }
    try (Scratch scratch =
            Scratch.create(Files.createDirectories(requireNonNull(home.getParent())), "download");
        HttpConnection connection = new HttpConnection(host, login, login.tls())) {
      Path archive = scratch.path().resolve("archive.tar.gz");
      Reader start = body -> new String(body.getContent().readNBytes(1024), UTF_8);
      String expected = get(connection, path + ".sha512", start).strip().split("\\s", -1)[0];
      if (!get(connection, path, body -> save(body, archive)).equalsIgnoreCase(expected)) {
        throw new IOException("its SHA-512 hash is not the published one");
      }
      progress.accept("Unpacking " + name + " into " + home);
      Path unpacked = scratch.newFolder("home");
      new Unpacker(unpacked).tar(archive);
      if (!unpacked.toFile().renameTo(home.toFile()) && !Files.isDirectory(home)) {
        throw new IOException("it cannot be moved to " + home);
      }
      return home;
    } catch (FileSystemException e) {
      String failure = "Cannot unpack " + name + ": " + e.getFile() + ": " + AtomicFile.cause(e);
      throw new ServerException(failure + ". " + Downloads.CACHE + " names another folder", e);
    } catch (IOException e) {
      String failure = "Cannot get " + name + " from " + host + path + ": " + e.getMessage();
      throw new ServerException(failure + ". " + MIRROR + " names another host", e);
    }
  }

  private interface Reader {
    String read(HttpEntity body) throws IOException;
  }

  private static String get(HttpConnection connection, String file, Reader reader)
      throws IOException {
    return connection.download(
        file,
        0,
        TIMEOUT,
        (status, body) -> {
          if (status != 200) {
            throw new IOException(
                "HTTP " + status + " for " + file.substring(file.lastIndexOf('/') + 1));
          }
          return reader.read(body);
        });
  }

  /** Returns its hash. */
  private String save(HttpEntity body, Path archive) throws IOException {
    try (DigestInputStream in =
            new DigestInputStream(body.getContent(), MessageDigest.getInstance("SHA-512"));
        OutputStream out = Files.newOutputStream(archive)) {
      Downloads.save(
          in,
          out,
          0,
          body.getContentLength(),
          done -> progress.accept("Downloading " + name + " from " + host + ": " + done));
      return HexFormat.of().formatHex(in.getMessageDigest().digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-512", e);
    }
  }
}
