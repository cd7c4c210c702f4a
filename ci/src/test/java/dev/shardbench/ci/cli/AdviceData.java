package dev.shardbench.ci.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the documents and the parameters of the experiments in the resource folder {@code advice},
 * into the folder that is given.
 */
public final class AdviceData {
  private static final int DOCUMENTS = 1_000_000;
  private static final long END_MILLIS = Instant.parse("2025-01-01T00:00:00Z").toEpochMilli();

  private final Random random = new Random(1);
  private final List<String> words =
      Stream.generate(this::newWord).distinct().limit(20_000).toList();

  private AdviceData() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    AdviceData data = new AdviceData();
    write(folder.resolve("files.ndjson"), DOCUMENTS, data::file);
    write(folder.resolve("viewers.ndjson"), 500, data::viewer);
    write(folder.resolve("words.ndjson"), 500, data::searchedWords);
    write(folder.resolve("spans.ndjson"), DOCUMENTS, data::span);
  }

  private static void write(Path file, int count, BiConsumer<Integer, ObjectNode> fields)
      throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int number = 0; number < count; number++) {
        ObjectNode document = JsonNodeFactory.instance.objectNode();
        fields.accept(number, document);
        out.write(document + "\n");
      }
    }
  }

  private void file(int number, ObjectNode file) {
    file.put("provider", number % 20 == 0 ? "bookmarks" : "files")
        .put("owner", "user" + rank(5000));
    file.putArray("users").add(random.nextInt(50) == 0 ? "__all" : "user" + rank(5000));
    file.putArray("groups").add("group" + random.nextInt(200));
    file.putArray("tags").add(List.of("work", "shared", "private", "old").get(random.nextInt(4)));
    file.put("title", word() + "/" + word() + "-" + random.nextInt(1000) + ".odt");
    file.put(
        "content",
        Stream.generate(this::word).limit(5 + random.nextInt(10)).collect(Collectors.joining(" ")));
  }

  private void viewer(int number, ObjectNode viewer) {
    viewer.put("name", "user" + 10 * number);
    IntStream.rangeClosed(1, 24)
        .forEach(group -> viewer.put("group" + group, "group" + (8 * group + random.nextInt(8))));
  }

  private void searchedWords(int number, ObjectNode row) {
    row.put("rare", words.get(500 + 10 * number)).put("common", words.get(rank(100)));
    row.put("phrase", words.get(rank(10)) + " " + words.get(rank(30)));
  }

  /** A day of traces with five spans each. */
  private void span(int number, ObjectNode span) {
    long millis = END_MILLIS - (long) (DOCUMENTS - number) * 86_400_000 / DOCUMENTS;
    span.put("trace", HexFormat.of().toHexDigits(number / 5 * 0x9E3779B97F4A7C15L));
    span.put("service", "service" + rank(60)).put("operation", "operation" + rank(40));
    span.put("start", 1000 * millis).put("millis", millis).put("duration", rank(1_000_000));
  }

  private String newWord() {
    return random
        .ints(5 + random.nextInt(5), 'a', 'z' + 1)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private String word() {
    return words.get(rank(words.size()));
  }

  /** From 0 up to the count, about by Zipf's law. */
  private int rank(int count) {
    return (int) Math.pow(count + 1, random.nextDouble()) - 1;
  }
}
