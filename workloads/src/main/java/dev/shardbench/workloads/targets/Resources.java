package dev.shardbench.workloads.targets;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Leftover;
import dev.shardbench.workloads.provision.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the variants of one experiment file share: data, servers, workers and loaded indices. Each
 * is made when it is first asked for. Closing this stops every server and removes every file.
 */
public final class Resources implements AutoCloseable {
  /**
   * A shared file that is cheap to make again, and so is not kept from one experiment to the next.
   */
  public interface Temporary {
    Path file();
  }

  private final Progress progress;
  private final Scratch scratch = Scratch.create("run");
  private final Map<List<?>, Object> shared = new HashMap<>();
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final List<Server> servers = new ArrayList<>();
  private final List<Leftover> leftovers = new ArrayList<>();

  public Resources(Progress progress) {
    this.progress = progress;
  }

  public Progress progress() {
    return progress;
  }

  public Scratch scratch() {
    return scratch;
  }

  /** The one thing of this type that depends on just these values. */
  public <T> T shared(Class<T> type, Supplier<T> maker, @Nullable Object... dependsOn) {
    List<?> key = List.of(type, Arrays.asList(dependsOn));
    if (!shared.containsKey(key)) {
      shared.put(key, maker.get());
    }
    return type.cast(requireNonNull(shared.get(key)));
  }

  /** Those of this type that have been made. */
  public <T> List<T> all(Class<T> type) {
    return shared.values().stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** Deletes the file that holds a shared thing, which is made anew if it is asked for again. */
  public void delete(Object thing, Path file) {
    shared.values().remove(thing);
    try {
      Files.delete(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The latest runs first, and each runs whatever the others throw. */
  public void onClose(Runnable closer) {
    closers.push(closer);
  }

  /** Lets {@link #lostServer} see it. */
  public void watch(Server server) {
    servers.add(server);
  }

  /** Says how a server ended, if one has. */
  public Optional<String> lostServer() {
    return servers.stream().flatMap(server -> server.ending().stream()).findFirst();
  }

  public void addLeftovers(List<Leftover> more) {
    leftovers.addAll(more);
  }

  /** What closing could not remove from other people's clusters. */
  public List<Leftover> leftovers() {
    return List.copyOf(leftovers);
  }

  @Override
  public void close() {
    try (scratch) {
      runClosers();
    }
  }

  private void runClosers() {
    if (!closers.isEmpty()) {
      try {
        closers.pop().run();
      } finally {
        runClosers();
      }
    }
  }
}
