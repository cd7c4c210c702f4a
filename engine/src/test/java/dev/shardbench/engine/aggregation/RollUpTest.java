package dev.shardbench.engine.aggregation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a roll-up reads, and why it declines. {@link FastPathsTest} compares its answers. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RollUpTest {
  private static final int DAYS = 10;
  private static final int DOCUMENTS = 24 * 60 * DAYS;
  private static final String SUMS = "{'terms':{'field':'k'},'aggs':{'s':{'sum':{'field':'f'}}}}";

  private Fixture items;

  /** A document for each minute. Those with the key {@code a} are deleted. */
  @BeforeAll
  void load(@TempDir Path folder) throws IOException {
    items = Fixture.rolledUp(folder, minutes(60_000, "'%s'"), 1, 1, id -> id % 3 == 0);
  }

  private static List<String> minutes(long stepMillis, String key) {
    return IntStream.range(0, DOCUMENTS)
        .mapToObj(
            id ->
                "{'f':0.5,'n':1,'d':"
                    + id * stepMillis
                    + ",'k':"
                    + key.formatted("abc".charAt(id % 3))
                    + "}")
        .toList();
  }

  @Test
  void readsOnlyTheLiveCellsThatMatch() throws IOException {
    Fixture.Answer answer =
        items.search(
            FastPath.ALL,
            "{'bool':{'filter':[{'prefix':{'k':'c'}},{'range':{'d':{'gte':'1970-01-03'}}}]}}",
            SUMS);

    assertThat(answer.taken()).contains("roll_up");
    assertThat(answer.trace().counter(Trace.DOCUMENTS_VISITED)).isEqualTo(DAYS - 2);
    assertThat(answer.total()).isEqualTo(3840);
    assertThat(answer.aggregation().get("buckets"))
        .isEqualTo(Fixture.json("[{'key':'c','doc_count':3840,'s':{'value':1920.0}}]"));
  }

  @Test
  void aSearchWithNoDateReadsOneCellForAllDates(@TempDir Path folder) throws IOException {
    Random random = new Random(7);
    List<String> documents =
        IntStream.range(0, 2000)
            .mapToObj(
                id ->
                    "{'_doc_count':%d,'d':%s,'k':%s,'f':%s}"
                        .formatted(
                            1 + id % 4,
                            id % 11 == 0 ? null : id * 600_000L,
                            id % 7 == 0 ? null : "'" + "abc".charAt(id % 3) + "'",
                            id % 5 == 0 ? null : random.nextInt(-9999, 9999) / 8.0))
            .toList();
    Fixture index = Fixture.rolledUp(folder, documents, 1, 1, id -> id % 3 == 0 || id % 13 == 0);
    String query = "{'bool':{'must_not':{'term':{'k':'c'}}}}";
    String stats = "{'terms':{'field':'k','missing':'z'},'aggs':{'s':{'stats':{'field':'f'}}}}";

    Fixture.Answer answer = index.search(FastPath.ALL, query, stats);
    Fixture.Answer scanned = index.search(FastPath.NONE, query, stats);

    assertThat(answer.trace().counter(Trace.DOCUMENTS_VISITED)).isEqualTo(2);
    assertThat(answer.total()).isEqualTo(scanned.total());
    assertThat(answer.aggregation()).isEqualTo(scanned.aggregation());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'match_all':{}}         | {'terms':{'field':'n'}}                  | not a dimension
          {'range':{'f':{'lt':9}}} | {'filter':{'term':{'n':1}},'aggs':{'s':{'sum':{'field':'f'}}}} | not a dimension
          {'ids':{'values':['1']}} | {'sum':{'field':'f'}}                    | doc values cannot test
          {'match_all':{}}         | {'sum':{'field':'n'}}                    | does not store
          {'match_all':{}}         | {'percentiles':{'field':'f'}}            | does not store
          {'match_all':{}}         | {'sum':{'field':'f','missing':1}}        | missing value
          {'match_all':{}}         | {'cardinality':{'field':'d'}}            | splits an interval
          {'match_all':{}}         | {'date_histogram':{'field':'d','calendar_interval':'day','time_zone':'+01:00'}} | splits an interval
          {'range':{'d':{'gte':'1970-01-03T12:00'}}} | {'sum':{'field':'f'}}  | splits an interval
          """)
  void saysWhyItDeclines(String query, String aggregation, String reason) throws IOException {
    assertDeclines(items, query, aggregation, reason);
  }

  @Test
  void aSegmentWithArraysOrTooManyCellsIsScanned(@TempDir Path folder) throws IOException {
    Fixture arrays = Fixture.rolledUp(folder, minutes(1, "['%s','z']"), 1, 1, id -> false);
    Fixture daily = Fixture.rolledUp(folder, minutes(86_400_000, "'%s'"), 1, 1, id -> false);

    assertDeclines(arrays, Fixture.MATCH_ALL, SUMS, "multi-valued");
    assertDeclines(daily, Fixture.MATCH_ALL, SUMS, "too many cells");
  }

  private static void assertDeclines(Fixture index, String query, String aggregation, String reason)
      throws IOException {
    Fixture.Answer answer = index.search(FastPath.ALL, query, aggregation);

    assertThat(answer.reasonsAgainst(FastPath.ROLL_UP)).singleElement().asString().contains(reason);
    assertThat(answer.aggregation())
        .isEqualTo(index.search(FastPath.NONE, query, aggregation).aggregation());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'ordered_dimensions':[{'name':'x'}],'metrics':[]                             | field [x] is not mapped
          'ordered_dimensions':[{'name':'d'}],'metrics':[]                             | but [d] is date
          'ordered_dimensions':[{'name':'k'},{'name':'k'}],'metrics':[]                | a dimension twice
          'ordered_dimensions':[],'metrics':[{'name':'k'}]                             | expected a number
          'ordered_dimensions':[],'metrics':[{'name':'d','stats':['median']}]          | unknown stat [median]
          'date_dimension':{'name':'d','calendar_intervals':['2d']},'ordered_dimensions':[] | unknown interval [2d]
          """)
  void refusesABadMapping(String config, String problem) {
    String mapping =
        "{'properties':{'k':{'type':'keyword'},'d':{'type':'date'}},'composite':{'c':{'type':'star_tree','config':{"
            + config
            + "}}}}";

    assertThatThrownBy(() -> IndexDefinition.of("items", Fixture.quoted(mapping), 1))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("mappings.composite.c.config", problem);
  }
}
