package dev.shardbench.workloads.database;

import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.config.StartTimeout;
import dev.shardbench.workloads.provision.RunningServer;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.provision.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A database server on loopback: the installed one in a scratch folder, or a container. Anyone on
 * this machine may read its tables; only this object knows the password that may write.
 */
abstract sealed class DatabaseServer implements Database permits PostgresServer, ClickHouseServer {
  static final String OWNER = "owner";

  interface Launcher<S> {
    RunningServer launch(S server) throws IOException;
  }

  final String name;
  final Scratch scratch;
  final int port = ServerProcess.freePorts(1).get(0);
  final String password = UUID.randomUUID().toString();

  DatabaseServer(String name) {
    this.name = name;
    scratch = Scratch.create(name.toLowerCase(Locale.ROOT));
  }

  /** Runs a statement as the owner, and returns the first value of its result as text. */
  abstract String execute(String statement) throws SQLException;

  /** Launches a server, waits for it and runs {@code setUp}. It is closed if any of that fails. */
  static <S extends DatabaseServer> S start(S server, Launcher<S> launcher, String... setUp) {
    try {
      launcher.launch(server).awaitReady(StartTimeout.read(), () -> server.succeeds("SELECT 1"));
      for (String statement : setUp) {
        server.execute(statement);
      }
      return server;
    } catch (IOException | SQLException e) {
      server.close();
      throw new ServerException(server.name + " could not be set up: " + e.getMessage(), e);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
  }

  boolean succeeds(String statement) {
    try {
      execute(statement);
      return true;
    } catch (SQLException | SourceException notRunning) {
      return false;
    }
  }

  /** Looks on the PATH, and then in {@code otherFolders}. */
  static Optional<Path> findProgram(String program, Stream<Path> otherFolders) {
    String[] path = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
    return Stream.concat(Stream.of(path).map(Path::of), otherFolders)
        .filter(Path::isAbsolute)
        .map(folder -> folder.resolve(program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  static ServerException notInstalled(String product, String cause, String debianPackage) {
    String advice =
        "On Debian or Ubuntu: apt-get install " + debianPackage + ". Or use 'launch: docker'";
    return new ServerException(product + " is not installed: " + cause + ". " + advice);
  }
}
