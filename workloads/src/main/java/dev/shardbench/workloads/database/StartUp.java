package dev.shardbench.workloads.database;

import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;

/** The steps that bring a database server up. */
interface StartUp {
  Duration PATIENCE = Duration.ofMinutes(2);

  void run() throws IOException, SQLException;

  /** Leaves nothing of the server behind if a step fails. */
  static <D extends Database> D of(String name, D server, StartUp steps) {
    try {
      steps.run();
      return server;
    } catch (IOException | SQLException e) {
      server.close();
      throw new ServerException(name + " could not be set up: " + e.getMessage(), e);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
  }
}
