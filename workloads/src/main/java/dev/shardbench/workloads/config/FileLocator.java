package dev.shardbench.workloads.config;

import java.nio.file.Path;

/** Where the files that an experiment names are read from. */
public interface FileLocator {
  FileLocator AS_NAMED = (file, kind) -> file;

  enum Kind {
    /** Documents, rows of parameters, or a database. */
    DATA,
    /** A part of the experiment, such as a body or a mapping. */
    DEFINITION
  }

  /** Throws an {@link ExperimentException} if the file cannot be had. */
  Path locate(Path file, Kind kind);
}
