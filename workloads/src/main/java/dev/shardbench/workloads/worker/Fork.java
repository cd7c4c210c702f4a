package dev.shardbench.workloads.worker;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.provision.ProcessTimes;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Jvm;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A run's handle on a worker's JMH fork, in which all the worker's variants are timed. It starts at
 * the first call and stays up, and so warm, until it is restarted.
 */
final class Fork implements Jvm {
  private static final ObjectMapper JSON = Wire.mapper(List.of());
  private static final Duration START_TIMEOUT = Duration.ofMinutes(1);
  private static final int POLL_MILLIS = 200;

  /** Above this the JVM would give up compressed pointers. */
  private static final long MAX_SHARED_HEAP_BYTES = 30L << 30;

  private record Link(Socket socket, DataInputStream input, DataOutputStream output) {}

  private final Worker worker;
  private final long heapBytes;
  private final BitSet clientNumbers = new BitSet();
  private int variants;
  private @Nullable CompletableFuture<?> job;
  private @Nullable Link link;
  private long compileMillis;
  private ProcessTimes times = new ProcessTimes(List.of());

  /** Set once the fork has died. A fresh one would be cold, so every call fails until a restart. */
  private @Nullable Problem lost;

  Fork(Worker worker, long heapBytes) {
    this.worker = worker;
    this.heapBytes = heapBytes;
  }

  /** The heap may grow by one variant's for each, since each keeps its own caches. */
  void addVariant() {
    variants++;
  }

  @Override
  public OptionalLong compileNanos() {
    return OptionalLong.of(TimeUnit.MILLISECONDS.toNanos(compileMillis));
  }

  @Override
  public OptionalLong cpuNanos() {
    return times.cpuNanos();
  }

  @Override
  public OptionalLong collectionNanos() {
    return times.collectionNanos();
  }

  @Override
  public List<ProcessHandle> processes() {
    return worker.descendants();
  }

  @Override
  public void restart() {
    end();
    lost = null;
    compileMillis = 0;
  }

  /** Returns what went wrong in the fork, if anything did. */
  private Optional<Problem> end() {
    CompletableFuture<?> running = job;
    job = null;
    try {
      if (link != null) {
        link.socket().close();
      }
      if (running != null) {
        running.get(10, TimeUnit.SECONDS);
      }
    } catch (ExecutionException e) {
      return Optional.of(WorkerLoop.problem(requireNonNullElse(e.getCause(), e)));
    } catch (IOException | InterruptedException | TimeoutException e) {
      worker.stop();
    } finally {
      link = null;
    }
    return Optional.empty();
  }

  /** {@code explain} may add to a failure. */
  Driver.Client client(Wire.Job calls, UnaryOperator<CallException> explain) {
    Client client = new Client(calls.calls().get(0).timeoutMillis(), explain);
    client.send(Wire.PREPARE, () -> JSON.writeValueAsBytes(calls), input -> {});
    clientNumbers.set(client.number);
    return client;
  }

  private Link connect() throws IOException {
    String token = UUID.randomUUID().toString();
    long maxHeap = Math.max(heapBytes, Math.min(MAX_SHARED_HEAP_BYTES, heapBytes * variants));
    try (ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      server.setSoTimeout(POLL_MILLIS);
      CompletableFuture<?> started =
          worker.startFork(new Wire.ForkOptions(heapBytes, maxHeap, server.getLocalPort(), token));
      job = started;
      long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
      while (!started.isDone() && System.nanoTime() < deadline) {
        try {
          Link greeted = greet(server.accept(), token);
          times = new ProcessTimes(worker.descendants());
          return greeted;
        } catch (SocketTimeoutException notYet) {
          // It is still starting.
        }
      }
      throw new IOException("it did not start");
    }
  }

  private static Link greet(Socket socket, String token) throws IOException {
    try {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout((int) START_TIMEOUT.toMillis());
      DataInputStream input = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
      if (!input.readUTF().equals(token)) {
        throw new IOException("another process answered in its place");
      }
      return new Link(
          socket, input, new DataOutputStream(new BufferedOutputStream(socket.getOutputStream())));
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  private interface Content {
    byte[] bytes() throws IOException;
  }

  private interface ReplyReader {
    void read(DataInputStream input) throws IOException;
  }

  /** One variant's prepared calls in the fork. */
  private final class Client implements Driver.Client {
    private final int number = clientNumbers.nextClearBit(0);
    private final long timeoutMillis;
    private final UnaryOperator<CallException> explain;
    private final Map<String, List<Long>> phases = new TreeMap<>();
    private long calls;
    private long allocated;

    Client(long timeoutMillis, UnaryOperator<CallException> explain) {
      this.timeoutMillis = timeoutMillis;
      this.explain = explain;
    }

    @Override
    public long time(int position) {
      return time(new int[] {position})[0];
    }

    @Override
    public long[] time(int[] positions) {
      long[] nanos = new long[positions.length];
      ByteBuffer content = ByteBuffer.allocate(positions.length * Integer.BYTES);
      content.asIntBuffer().put(positions);
      send(
          Wire.TIME,
          content::array,
          input -> {
            for (int i = 0; i < nanos.length; i++) {
              nanos[i] = input.readLong();
            }
            calls += nanos.length;
            allocated += input.readLong();
            compileMillis = input.readLong();
            for (int left = input.readInt(); left > 0; left--) {
              phases
                  .computeIfAbsent(input.readUTF(), any -> new ArrayList<>())
                  .add(input.readLong());
            }
          });
      return nanos;
    }

    private void send(int message, Content content, ReplyReader reader) {
      Problem problem = lost;
      try {
        if (problem == null) {
          Link open = link == null ? connect() : link;
          link = open;
          // The fork holds each call to the timeout. This limit is for one that never returns.
          open.socket().setSoTimeout((int) Math.min(Integer.MAX_VALUE, 30_000 + 3 * timeoutMillis));
          open.output().write(message);
          open.output().writeInt(number);
          Wire.writeBlock(open.output(), content.bytes());
          open.output().flush();
          byte[] failure = Wire.readBlock(open.input());
          if (failure.length == 0) {
            reader.read(open.input());
            return;
          }
          problem = JSON.readValue(failure, Problem.class);
        }
      } catch (IOException e) {
        String cause =
            e instanceof SocketTimeoutException
                ? "no answer within the timeout, so the fork was stopped"
                : "the fork that timed it failed: " + Messages.of(e);
        problem = end().orElse(new Problem(Problem.Kind.FAILED, cause));
        lost = problem;
      }
      throw explain.apply(new CallException(problem));
    }

    @Override
    public Map<String, Double> values() {
      return Map.of(Metric.ALLOCATION.name(), (double) allocated / calls);
    }

    /** The median over the last call of each turn. */
    @Override
    public Map<String, Long> phaseNanos() {
      Map<String, Long> medians = new TreeMap<>();
      phases.forEach(
          (phase, nanos) ->
              medians.put(phase, nanos.stream().sorted().toList().get(nanos.size() / 2)));
      return medians;
    }

    @Override
    public void close() {
      clientNumbers.clear(number);
    }
  }
}
