package dev.shardbench.workloads.log;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Random searches of four daily indices. One seed decides a search's shape, and another its values.
 *
 * @param firstOfShape its ranges have both bounds inside the data, so that some shard logs them
 */
record RandomTraffic(Random shape, Random values, boolean firstOfShape) {
  static final int DAYS = 4;
  static final Instant START = Instant.parse("2024-03-01T00:00:00Z");
  static final String MAPPING =
      "{'properties':{'at':{'type':'date'},'level':{'type':'keyword'},'user':{'type':'keyword'},'n':{'type':'long'},'text':{'type':'text'}}}";
  private static final List<String> WORDS = List.of("red", "wool", "coat", "cheap", "warm");

  static String document(int day, int number, Random random) {
    return "{'at':'"
        + START.plusSeconds(86_400L * day + random.nextInt(86_400))
        + "','level':'"
        + (random.nextInt(9) == 0 ? "warn" : "info")
        + "','user':'u"
        + random.nextInt(20)
        + "','n':"
        + (10_000 * day + number)
        + ",'text':'"
        + word(random)
        + " "
        + word(random)
        + "'}";
  }

  private static String word(Random random) {
    return WORDS.get(random.nextInt(WORDS.size()));
  }

  /** In its text, ' stands for ". */
  String body() {
    String range = range();
    List<String> keys = new ArrayList<>(List.of("'query':" + query(range)));
    if (shape.nextInt(10) < 6) {
      keys.add("'sort':[{'at':'" + pick("desc", "desc", "asc") + "'},{'n':'asc'}]");
      keys.add(
          pick(
              "'size':5",
              "'size':5,'from':" + (1 + values.nextInt(9)),
              "'size':3,'track_total_hits':true",
              "'size':7,'track_total_hits':false",
              "'_source':['n']"));
    } else {
      keys.add(
          pick(
              "'size':0",
              "'size':4",
              "'size':2,'collapse':{'field':'user','inner_hits':{'name':'best','size':2,'sort':['n']}}",
              "'post_filter':" + range));
    }
    if (shape.nextInt(10) < 4) {
      keys.add(
          "'aggs':{'range':"
              + pick(
                  "{'stats':{'field':'n'}}",
                  "{'terms':{'field':'user'},'aggs':{'match_none':{'max':{'field':'n'}}}}",
                  "{'date_histogram':{'field':'at','fixed_interval':'12h'}}",
                  "{'filter':" + range + "}",
                  "{'filters':{'filters':{'range':" + range + "}}}",
                  "{'range':{'field':'n','ranges':[{'to':"
                      + values.nextInt(9000)
                      + "},{'from':20000}]}}")
              + "}");
    }
    return "{" + String.join(",", keys) + "}";
  }

  private String query(String range) {
    String unmapped = "{'term':{'unmapped':'" + word(values) + "'}}";
    return pick(
        leaf(),
        range,
        "{'bool':{'filter':[" + leaf() + "," + range + "]}}",
        "{'bool':{'must':[" + leaf() + "],'filter':[" + range + "]}}",
        "{'bool':{'should':[" + leaf() + "," + pick(range, unmapped) + "]}}",
        "{'bool':{'must':[" + leaf() + "],'must_not':[" + range + "]}}",
        "{'constant_score':{'filter':" + range + "}}");
  }

  private String leaf() {
    return pick(
        "{'term':{'level':'" + (values.nextInt(4) == 0 ? "warn" : "info") + "'}}",
        "{'match':{'user':'u" + values.nextInt(25) + "'}}",
        "{'match':{'text':'" + word(values) + "'}}",
        "{'match_phrase':{'text':'" + word(values) + " " + word(values) + "'}}",
        "{'terms':{'n':[" + values.nextInt(40_000) + "," + values.nextInt(40_000) + "]}}",
        "{'range':{'n':{'gte':" + values.nextInt(30_000) + "}}}",
        "{'query_string':{'query':'text:" + word(values) + "'}}");
  }

  /** It starts and ends in the middle of a day, or outside the data. */
  private String range() {
    int first = values.nextInt(DAYS);
    int last = first + values.nextInt(DAYS - first);
    boolean coversAll = !firstOfShape && values.nextInt(3) == 0;
    Instant from =
        coversAll
            ? START.minusSeconds(1)
            : START.plusSeconds(86_400L * first + 3600 + values.nextInt(30_000));
    Instant to =
        coversAll
            ? START.plusSeconds(86_400L * 30)
            : START.plusSeconds(86_400L * last + 50_000 + values.nextInt(30_000));
    return "{'range':{'at':{'gte':'" + from + "','lt':'" + to + "'}}}";
  }

  private String pick(String... choices) {
    return choices[shape.nextInt(choices.length)];
  }
}
