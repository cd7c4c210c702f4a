package dev.shardbench.datasets.generate;

import dev.shardbench.datasets.generate.GeneratedTable.Column;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;

/** Two weeks of system log lines from many hosts, with the fields of the Big5 workload. */
final class Syslog {
  private static final Instant START = Instant.parse("2023-01-01T00:00:00Z");
  private static final long SECONDS = Duration.ofDays(14).toSeconds();
  private static final DateTimeFormatter TIME = inUtc("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'");
  private static final DateTimeFormatter LINE_TIME = inUtc("MMM dd HH:mm:ss");
  private static final List<String> PROCESSES =
      List.of("kernel", "systemd", "cron", "sshd", "journal", "httpd", "dhclient");
  private static final List<String> REGIONS =
      Stream.of("af", "ap", "eu", "sa", "us")
          .flatMap(
              area ->
                  Stream.of("central", "east", "north", "south", "west")
                      .map(side -> area + "-" + side + "-1"))
          .toList();

  /** A name is two of these. */
  private static final List<String> WORDS =
      List.of(
          """
          acorn amber anchor apple arrow aspen badger barley basil beacon bear beech birch bird bison
          bramble brook candle canyon cedar chalk cherry cinder cliff clover cobalt comet copper coral
          crane creek crystal dagger daisy dawn delta desert dolphin dune eagle ember falcon fern ferry
          field finch flint forest fossil fox frost garnet ginger glacier granite grove gull harbor hawk
          hazel heron hill honey indigo iris iron island ivory ivy jackal jade jasper juniper kestrel
          kite knight lagoon lantern lark laurel lemon lichen lily linen lotus lunar lynx magpie maple
          marble marsh meadow mint mist monkey moss moth nettle north oak ocean olive onyx opal orchid
          otter owl panda pearl pebble pepper pine plum pond poppy prairie quail quartz rabbit rain raven
          reed ridge river robin rose ruby rust saffron sage salmon sand scarlet shark shell silver slate
          snow solar sparrow spruce star stone storm summit swan thistle thunder tiger timber topaz tulip
          valley velvet violet walnut willow wind wolf wren
          """
              .strip()
              .split("\\s+"));

  private static final int WORDS_PER_LINE = 6;
  private static final int LINES_PER_FILE = 10_000;
  private static final int AGENTS = 1000;

  private Syslog() {}

  static GeneratedTable table(GeneratorSettings settings) {
    long documents = settings.documents(100_000);
    String order = settings.choice("order", "time", List.of("time", "reverse", "shuffled"));
    return GeneratedTable.of(
        List.of(
            new Column("@timestamp", "date"),
            new Column("message", "text"),
            Column.keyword("process.name"),
            Column.keyword("host.name"),
            Column.keyword("cloud.region"),
            Column.keyword("aws.cloudwatch.ingestion_time"),
            Column.keyword("aws.cloudwatch.log_group"),
            Column.keyword("aws.cloudwatch.log_stream"),
            Column.keyword("log.file.path"),
            Column.keyword("meta.file"),
            new Column("metrics.size", "long"),
            new Column("metrics.tmin", "long"),
            Column.keyword("event.id"),
            Column.keyword("event.dataset"),
            new Column("event.ingested", "date"),
            Column.keyword("agent.id"),
            Column.keyword("agent.name"),
            Column.keyword("agent.type"),
            Column.keyword("input.type"),
            new Column("tags", "keyword", true)),
        documents,
        (number, random) -> {
          long position =
              switch (order) {
                case "time" -> number - 1;
                case "reverse" -> documents - number;
                default -> random.nextLong(documents);
              };
          return line(position, (double) position / (double) documents, random);
        });
  }

  /** The share says how far into the two weeks it lies. */
  private static List<Object> line(long position, double share, SplittableRandom random) {
    Instant time = START.plusSeconds((long) (share * (double) SECONDS));
    String ingested = TIME.format(time.plusMillis(random.nextInt(60_000)));
    String host = host(random);
    String process = RandomValues.oneOf(PROCESSES, random);
    String stream = name(random);
    StringJoiner message =
        new StringJoiner(" ")
            .add(ingested)
            .add(LINE_TIME.format(time))
            .add(host)
            .add(process + ":");
    for (int i = 0; i < WORDS_PER_LINE; i++) {
      message.add(RandomValues.oneOf(WORDS, random));
    }
    SplittableRandom agent = new SplittableRandom(random.nextInt(AGENTS));
    String timestamp = TIME.format(time);
    return List.of(
        timestamp,
        message.add(name(random)).toString(),
        process,
        host,
        RandomValues.oneOf(REGIONS, random),
        ingested,
        "/var/log/messages",
        stream,
        "/var/log/messages/" + stream,
        timestamp.substring(0, 10) + "/" + (100_000 + position / LINES_PER_FILE) + ".ndjson.gz",
        1 + random.nextInt(3000),
        1 + random.nextInt(1000),
        name(random) + "-" + random.nextInt(100),
        "generic",
        ingested,
        new UUID(agent.nextLong(), agent.nextLong()).toString(),
        name(random),
        "filebeat",
        "aws-cloudwatch",
        List.of("system"));
  }

  private static String host(SplittableRandom random) {
    StringJoiner host = new StringJoiner("-").add("ip");
    random.ints(4, 0, 256).forEach(part -> host.add(Integer.toString(part)));
    return host.toString();
  }

  private static String name(SplittableRandom random) {
    return RandomValues.oneOf(WORDS, random) + RandomValues.oneOf(WORDS, random);
  }

  private static DateTimeFormatter inUtc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
  }
}
