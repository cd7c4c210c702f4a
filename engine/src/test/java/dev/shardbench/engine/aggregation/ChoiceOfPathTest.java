package dev.shardbench.engine.aggregation;

import static dev.shardbench.engine.aggregation.Fixture.MATCH_ALL;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.aggregation.Fixture.Answer;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With enough documents for costs to matter: what is chosen, what it reads, and why not. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ChoiceOfPathTest {
  private static final int DOCUMENTS = 100_000;
  private static final int DELETED = DOCUMENTS / 100;
  private static final int LIVE = DOCUMENTS - DELETED;
  private static final String TERMS = "{'terms':{'field':'k'}}";
  private static final String NESTED =
      "{'terms':{'field':'k'},'aggs':{'t':{'terms':{'field':'n'}}}}";

  private Fixture items;

  /**
   * {@code hidden} and {@code tags} are unique, but for one value that every tenth document has.
   */
  @BeforeAll
  void load(@TempDir Path folder) throws IOException {
    List<String> documents = new ArrayList<>();
    for (int id = 0; id < DOCUMENTS; id++) {
      String tag = id % 10 == 1 ? "common" : "t" + id;
      documents.add(
          "{'k':'k"
              + id % 5
              + "','n':"
              + id % 7
              + ",'d':"
              + id * 100_000L
              + ",'tags':'"
              + tag
              + "','hidden':'"
              + tag
              + "','many':["
              + id
              + ",-1]}");
    }
    items = Fixture.of(folder, documents, 1, 1, id -> id % 100 == 0);
  }

  @Test
  void termsReadOnlyTheDeletedDocuments() throws IOException {
    Answer answer = items.search(FastPath.ALL, MATCH_ALL, TERMS);
    assertThat(answer.taken()).containsOnly("term_metadata", "subtract_deleted");
    assertThat(answer.trace().counter(Trace.DOCUMENTS_VISITED)).isEqualTo(DELETED);
    assertThat(answer.aggregation().at("/buckets/4"))
        .isEqualTo(Fixture.json("{'key':'k0','doc_count':19000}"));
  }

  @Test
  void theGeneralPathReadsEveryMatch() throws IOException {
    Answer answer = items.search(FastPath.NONE, MATCH_ALL, TERMS);
    assertThat(answer.trace().counter(Trace.DOCUMENTS_VISITED)).isEqualTo(LIVE);
    assertThat(answer.reasonsAgainst(FastPath.TERM_METADATA)).containsExactly("switched off");
  }

  @Test
  void nestedBucketsAreScannedDenselyOnBothThreads() throws IOException {
    String aggregation =
        "{'terms':{'field':'k'},'aggs':{'t':{'terms':{'field':'n'},'aggs':{'m':{'max':{'field':'d'}}}}}}";
    assertThat(items.search(FastPath.ALL, MATCH_ALL, aggregation).taken())
        .contains("dense_cells", "decoded_columns", "parallel_slices")
        .doesNotContain("terms_as_filters");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          term_metadata            | {'match_all':{}}        | {'terms':{'field':'tags'}}                  | estimated to cost more
          term_metadata            | {'term':{'n':1}}        | {'terms':{'field':'k'}}                     | does not match the whole segment
          term_metadata            | {'match_all':{}}        | {'terms':{'field':'n'}}                     | not a keyword
          term_metadata            | {'match_all':{}}        | {'terms':{'field':'hidden'}}                | not indexed
          terms_as_filters         | {'match_all':{}}        | {'terms':{'field':'tags'}}                  | more than 1,000 terms
          filter_by_filter         | {'term':{'tags':'t2'}}  | {'filter':{'term':{'k':'k2'}}}              | estimated to cost more
          decoded_columns          | {'term':{'tags':'t2'}}  | {'avg':{'field':'n'}}                       | estimated to cost more
          column_filters           | {'term':{'tags':'t2'}}  | {'avg':{'field':'n'}}                       | estimated to cost more
          column_filters           | {'ids':{'values':['1']}} | {'avg':{'field':'n'}}                      | doc values cannot test
          combined_keys            | {'match_all':{}}        | {'terms':{'field':'k'},'aggs':{'t':{'terms':{'field':'tags'}}}} | 16,384 combinations
          combined_keys            | {'match_all':{}}        | {'terms':{'field':'k'},'aggs':{'t':{'terms':{'field':'n'}}}} | more than nested terms
          distinct_bit_sets        | {'match_all':{}}        | {'cardinality':{'field':'d'}}               | too many cells
          parallel_slices          | {'term':{'tags':'t2'}}  | {'avg':{'field':'n'}}                       | estimated to cost more
          ranges_from_points       | {'match_all':{}}        | {'range':{'field':'many','ranges':[{'to':9}]}} | multi-valued
          ranges_from_points       | {'term':{'k':'k1'}}     | {'range':{'field':'n','ranges':[{'to':3}]}} | nor a range on the same field
          min_max_from_points      | {'match_all':{}}        | {'min':{'field':'n','missing':-1}}          | missing value
          range_as_exists          | {'range':{'n':{'gt':0}}} | {'min':{'field':'n'}}                      | does not cover
          date_histogram_as_ranges | {'match_all':{}}        | {'date_histogram':{'field':'d','fixed_interval':'1h'}} | estimated to cost more
          filter_metadata          | {'match_all':{}}        | {'filters':{'other_bucket':true,'filters':[{'term':{'k':'k1'}},{'term':{'tags':'common'}}]}} | may overlap
          """)
  void saysWhyItDeclines(String path, String query, String aggregation, String reason)
      throws IOException {
    Answer answer = items.search(FastPath.ALL, query, aggregation);
    assertThat(answer.reasonsAgainst(FastPath.valueOf(path.toUpperCase(Locale.ROOT))))
        .singleElement()
        .asString()
        .contains(reason);
    assertThat(answer.aggregation())
        .isEqualTo(items.search(FastPath.NONE, query, aggregation).aggregation());
  }

  @Test
  void aLongListOfClausesIsLeftToLucene() throws IOException {
    String clauses =
        IntStream.range(0, 50)
            .mapToObj(
                i ->
                    "{'range':{'d':{'gte':"
                        + i * 200_000_000L
                        + ",'lt':"
                        + (i * 200_000_000L + 100_000_000)
                        + "}}}")
            .collect(Collectors.joining(","));

    Answer answer = items.search(FastPath.ALL, "{'bool':{'should':[" + clauses + "]}}", TERMS);

    assertThat(answer.reasonsAgainst(FastPath.COLUMN_FILTERS))
        .singleElement()
        .asString()
        .contains("cost more");
  }

  @Test
  void deletionsBlockMetadataUnlessTheyAreSubtracted() throws IOException {
    Answer answer = items.search(EnumSet.of(FastPath.TERM_METADATA), MATCH_ALL, TERMS);
    assertThat(answer.reasonsAgainst(FastPath.TERM_METADATA))
        .singleElement()
        .asString()
        .contains("deletions");
  }

  @ParameterizedTest
  @CsvSource({"tags, common, 10000", "many, -1, 99000"})
  void aFieldOfManyTermsIsCountedFirst(String field, String top, long count) throws IOException {
    String terms = "{'terms':{'field':'" + field + "','size':2}";
    long sum =
        IntStream.range(0, DOCUMENTS)
            .filter(id -> field.equals("tags") ? id % 10 == 1 : id % 100 != 0)
            .map(id -> id % 7)
            .sum();
    JsonNode alone = items.search(FastPath.NONE, MATCH_ALL, terms + "}").aggregation();
    for (Set<FastPath> paths : List.of(FastPath.NONE, FastPath.ALL)) {
      Answer answer =
          items.search(paths, MATCH_ALL, terms + ",'aggs':{'s':{'sum':{'field':'n'}}}}");
      JsonNode bucket = answer.aggregation().at("/buckets/0");
      assertThat(bucket.get("key").asText()).isEqualTo(top);
      assertThat(bucket.get("doc_count").asLong()).isEqualTo(count);
      assertThat(bucket.at("/s/value").asLong()).isEqualTo(sum);
      assertThat(answer.aggregation().get("sum_other_doc_count"))
          .isEqualTo(alone.get("sum_other_doc_count"));
      assertThat(answer.trace().counter(Trace.DOCUMENTS_VISITED)).isGreaterThan(LIVE);
    }
  }

  @Test
  void tooManyCombinationsAreHashed() throws IOException {
    Answer answer =
        items.search(
            FastPath.ALL,
            MATCH_ALL,
            "{'terms':{'field':'n'},'aggs':{'c':{'cardinality':{'field':'d'}}}}");
    assertThat(answer.reasonsAgainst(FastPath.DENSE_CELLS))
        .singleElement()
        .asString()
        .contains("hashed");
    assertThat(answer.aggregation().get("buckets"))
        .hasSize(7)
        .allSatisfy(bucket -> assertThat(bucket.at("/c/value")).isEqualTo(bucket.get("doc_count")));
  }

  /** Each of the two columns takes a byte and a bit per document. */
  @ParameterizedTest
  @CsvSource({
    "0, 0, the column cache is off",
    "150000, 1, the column cache has no room",
    "300000, 2, ''"
  })
  void theColumnCacheKeepsToItsBound(long bound, int columns, String reason) throws IOException {
    JsonNode expected = items.search(FastPath.NONE, MATCH_ALL, NESTED).aggregation();
    try (Engine engine =
        Engine.open(items.folder(), Fixture.with(FastPath.ALL).withColumnCacheBytes(bound))) {
      for (int call = 0; call < 2; call++) {
        Answer answer = Fixture.search(engine, MATCH_ALL, NESTED);
        assertThat(answer.aggregation()).isEqualTo(expected);
        assertThat(answer.trace().counter(Aggregations.COLUMN_CACHE_BYTES))
            .isBetween(columns * 100_000L, columns * 120_000L);
        assertThat(String.join("", answer.reasonsAgainst(FastPath.DECODED_COLUMNS)))
            .isEqualTo(reason);
      }
    }
  }
}
