package dev.shardbench.workloads.track;

import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Origin;
import dev.shardbench.datasets.Origin.Corpus.Part;
import dev.shardbench.reports.run.AtomicFile;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.Downloads;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.http.HttpEntity;

/** Finds a corpus's files beside its track or in a cache, and downloads those that are nowhere. */
public record Corpora(Map<String, String> environment, Consumer<String> progress) {
  public static final String ADDRESS =
      "https?://([\\w.-]+|\\[[\\da-f:]+])(:\\d{1,5})?(/[\\w.~+=%-]*)*+";

  private static final Pattern COMPRESSED = Pattern.compile("\\.(bz2|gz|zst|zip|tgz)$");

  /** The most that a test corpus has. A file that is no larger is its own test corpus. */
  private static final int TEST_DOCUMENTS = 1000;

  /** A download is asked for again after this long, so one that stalls does not hang. */
  private static final Duration ATTEMPT = Duration.ofMinutes(2);

  private static final int MAX_FRUITLESS_ATTEMPTS = 3;

  /** The same data, with the files in place of a corpus. */
  public DataSpec fetch(DataSpec spec) {
    if (!(spec.origin() instanceof Origin.Corpus corpus)) {
      return spec;
    }
    List<Path> files =
        needed(corpus, spec.limit()).stream()
            .map(part -> find(part).orElseGet(() -> download(part)))
            .toList();
    return spec.with(new Origin.File(files, "json", List.of(), null, corpus.entries()));
  }

  /** For a dry run, a line for each file of a corpus. */
  public List<String> describe(DataSpec spec) {
    List<String> lines = new ArrayList<>();
    for (Part part :
        spec.origin() instanceof Origin.Corpus corpus
            ? needed(corpus, spec.limit())
            : List.<Part>of()) {
      Optional<Path> found = find(part);
      String size =
          part.bytes() == 0
              ? "a file of unknown size"
              : String.format(
                  Locale.ROOT,
                  "%,.1f MB",
                  (double) (part.bytes() - partial(part).toFile().length()) / 1e6);
      lines.add(
          found.isPresent()
              ? "reads " + found.get()
              : "downloads " + size + " from " + address(part) + " to " + cached(part));
    }
    return lines;
  }

  /** Only as many as reach the limit. */
  private static List<Part> needed(Origin.Corpus corpus, long limit) {
    List<Part> parts = new ArrayList<>();
    for (Part part : corpus.parts()) {
      if (parts.stream().mapToLong(Part::documents).sum() < limit) {
        parts.add(corpus.test() && part.documents() > TEST_DOCUMENTS ? forTests(part) : part);
      }
    }
    return parts;
  }

  private static Part forTests(Part part) {
    String name = part.name().replaceFirst("(\\.[^./]+(\\.(bz2|gz|zst|zip))?)?$", "-1k$1");
    return new Part(name, part.corpus(), part.folder(), part.url(), TEST_DOCUMENTS, 0, 0);
  }

  /** A file of another size is passed over in Rally's cache, where it may be a broken download. */
  private Optional<Path> find(Part part) {
    Map<String, Long> sizes = new LinkedHashMap<>();
    sizes.put(COMPRESSED.matcher(part.name()).replaceFirst(""), part.uncompressedBytes());
    sizes.merge(part.name(), part.bytes(), Math::max);
    for (Path folder : folders(part)) {
      for (Map.Entry<String, Long> each : sizes.entrySet()) {
        Path file = folder.resolve(each.getKey());
        if (Files.isRegularFile(file)
            && (each.getValue() == 0 || file.toFile().length() == each.getValue())) {
          return Optional.of(file);
        }
        if (Files.isRegularFile(file) && folder.equals(part.folder())) {
          throw new ExperimentException(
              file + ": " + wrongSize(file.toFile().length(), each.getValue()));
        }
      }
    }
    return part.url() != null && Files.isRegularFile(cached(part))
        ? Optional.of(cached(part))
        : Optional.empty();
  }

  private List<Path> folders(Part part) {
    String home = System.getProperty("user.home");
    Path rally = Path.of(environment.getOrDefault("RALLY_HOME", home));
    Path benchmark = Path.of(environment.getOrDefault("BENCHMARK_HOME", home));
    return Stream.concat(
            Stream.ofNullable(part.folder()),
            Stream.of(
                    rally.resolve(".rally"),
                    benchmark.resolve(".benchmark"),
                    benchmark.resolve(".osb"))
                .map(each -> each.resolve("benchmarks/data").resolve(part.corpus())))
        .toList();
  }

  private URI address(Part part) {
    if (part.url() == null) {
      throw new ExperimentException(
          part.name() + " has no 'url', and is in none of " + folders(part));
    }
    return URI.create(part.url() + "/" + part.name());
  }

  /** A mirror's file never stands in for another host's. */
  private Path cached(Part part) {
    URI address = address(part);
    return Downloads.cache(environment)
        .resolve("corpora")
        .resolve(
            (address.getRawAuthority() + address.getRawPath())
                .replaceAll("[^\\w./-]|(?<![^/])\\.", "_"));
  }

  private Path partial(Part part) {
    return Path.of(cached(part) + ".part");
  }

  /** What was saved stays after a failure, and the next run goes on from there. */
  private Path download(Part part) {
    Path file = cached(part);
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      try (FileChannel saved =
              FileChannel.open(partial(part), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          FileLock unused = saved.lock()) {
        if (!Files.exists(file)) {
          complete(part, saved);
          if (part.bytes() > 0 && saved.size() != part.bytes()) {
            long size = saved.size();
            saved.truncate(0);
            throw new IOException(wrongSize(size, part.bytes()));
          }
          Files.move(partial(part), file);
        }
      }
      return file;
    } catch (IOException e) {
      String place =
          e instanceof FileSystemException failed
              ? failed.getFile() + ": " + AtomicFile.cause(failed)
              : e.getMessage();
      throw new ServerException(
          "Cannot download "
              + address(part)
              + ": "
              + place
              + ". Run again to go on, or put the file in "
              + folders(part).get(0),
          e);
    }
  }

  private void complete(Part part, FileChannel saved) throws IOException {
    Duration timeout = ATTEMPT;
    long most = saved.size();
    for (int fruitless = 1; part.bytes() == 0 || saved.size() < part.bytes(); fruitless++) {
      try (HttpConnection connection =
          new HttpConnection(requireNonNull(part.url()), Login.NONE, Login.NONE.tls())) {
        int status =
            connection.download(
                "/" + part.name(),
                saved.size(),
                timeout,
                (code, body) -> save(part, code, body, saved));
        if (status == 200 || status == 206) {
          return;
        }
        // A file of unknown size may have been whole already.
        if (status != 416 || saved.size() == 0) {
          fruitless = MAX_FRUITLESS_ATTEMPTS;
          most = Long.MAX_VALUE;
          throw new IOException("HTTP " + status);
        }
        saved.truncate(0);
      } catch (IOException e) {
        if (saved.size() > most) {
          most = saved.size();
          fruitless = 0;
        }
        if (fruitless >= MAX_FRUITLESS_ATTEMPTS || Scratch.isJvmStopping()) {
          throw e;
        }
        // A server that sends no part of a file needs longer to get any further.
        timeout =
            e instanceof SocketTimeoutException && fruitless > 0
                ? timeout.multipliedBy(4)
                : timeout;
      }
    }
  }

  private int save(Part part, int status, HttpEntity body, FileChannel saved) throws IOException {
    if (status == 200 || status == 206) {
      long from = status == 200 ? 0 : saved.size();
      if (part.bytes() > 0
          && body.getContentLength() >= 0
          && from + body.getContentLength() != part.bytes()) {
        throw new IOException(wrongSize(from + body.getContentLength(), part.bytes()));
      }
      Downloads.save(
          body.getContent(),
          Channels.newOutputStream(saved.truncate(from).position(from)),
          from,
          body.getContentLength(),
          done -> progress.accept("Downloading " + address(part) + ": " + done));
    }
    return status;
  }

  private static String wrongSize(long actual, long expected) {
    return String.format(Locale.ROOT, "it has %,d bytes, and should have %,d", actual, expected);
  }
}
