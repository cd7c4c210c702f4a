package dev.shardbench.ci.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The examples in the manual. */
final class Manual {
  static final Path FOLDER = Path.of("..", "docs");

  private Manual() {}

  static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(Files.readString(FOLDER.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
