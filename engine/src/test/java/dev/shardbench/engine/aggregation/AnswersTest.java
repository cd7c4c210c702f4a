package dev.shardbench.engine.aggregation;

import static dev.shardbench.engine.aggregation.Fixture.MATCH_ALL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.engine.aggregation.fastpath.FastPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tiny cases that can be worked out by eye, in Elasticsearch's response shapes. */
class AnswersTest {
  private static final Set<FastPath> FORCED =
      EnumSet.complementOf(EnumSet.of(FastPath.COST_BASED_CHOICE));

  @TempDir Path folder;

  @Test
  void termsAcrossShardsStateTheirError() throws IOException {
    check(
        twoShards("aaaabbbcc", "aaaaaaddddee"),
        "{'terms':{'field':'k','size':2,'shard_size':2,'show_term_doc_count_error':true}}",
        """
        {'doc_count_error_upper_bound':7,'sum_other_doc_count':7,'buckets':[
         {'key':'a','doc_count':10,'doc_count_error_upper_bound':0},
         {'key':'d','doc_count':4,'doc_count_error_upper_bound':3}]}
        """);
  }

  @Test
  void theErrorIsUnknownInAscendingCountAndNilInKeyOrder() throws IOException {
    Fixture items = twoShards("aab", "acc");
    String terms = "{'terms':{'field':'k','size':1,'shard_size':1,'order':";
    check(
        items,
        terms + "{'_count':'asc'}}}",
        "{'doc_count_error_upper_bound':-1,'sum_other_doc_count':5,'buckets':[{'key':'a','doc_count':1}]}");
    check(
        items,
        terms + "{'_key':'asc'}}}",
        "{'doc_count_error_upper_bound':0,'sum_other_doc_count':3,'buckets':[{'key':'a','doc_count':3}]}");
    check(items, "{'cardinality':{'field':'k'}}", "{'value':3}");
  }

  @Test
  void termsOrderByAPathThroughAFilter() throws IOException {
    check(
        Fixture.of(folder, "{'b':true,'n':1}", "{'b':true,'n':20}", "{'b':false,'n':5}", "{'n':3}"),
        """
        {'meta':{'x':1},'terms':{'field':'b','missing':false,'order':{'low>top':'desc'}},
         'aggs':{'low':{'filter':{'range':{'n':{'lt':10}}},'aggs':{'top':{'max':{'field':'n'}}}}}}
        """,
        """
        {'meta':{'x':1},'doc_count_error_upper_bound':0,'sum_other_doc_count':0,'buckets':[
         {'key':0,'key_as_string':'false','doc_count':2,'low':{'doc_count':2,'top':{'value':5.0}}},
         {'key':1,'key_as_string':'true','doc_count':2,'low':{'doc_count':1,'top':{'value':1.0}}}]}
        """);
  }

  @Test
  void aDayMayHaveTwentyFiveHours() throws IOException {
    check(
        Fixture.of(
            folder,
            "{'d':'2021-10-30T22:00:00Z'}",
            "{'d':'2021-10-31T22:59:59Z'}",
            "{'d':'2021-10-31T23:00:00Z'}"),
        "{'date_histogram':{'field':'d','calendar_interval':'day','time_zone':'Europe/Berlin'}}",
        """
        {'buckets':[{'key_as_string':'2021-10-31T00:00:00.000+02:00','key':1635631200000,'doc_count':2},
         {'key_as_string':'2021-11-01T00:00:00.000+01:00','key':1635721200000,'doc_count':1}]}
        """);
  }

  @Test
  void aHistogramFillsItsGapsAndCountsADocumentOnce() throws IOException {
    check(
        Fixture.of(folder, "{'many':[1,2,25]}"),
        "{'histogram':{'field':'many','interval':10,'extended_bounds':{'max':30}},'aggs':{'m':{'avg':{'field':'many'}}}}",
        """
        {'buckets':[{'key':0.0,'doc_count':1,'m':{'value':9.333333333333334}},
         {'key':10.0,'doc_count':0,'m':{'value':null}},
         {'key':20.0,'doc_count':1,'m':{'value':9.333333333333334}},
         {'key':30.0,'doc_count':0,'m':{'value':null}}]}
        """);
  }

  @Test
  void theEndsOfARangeAreFloatsOnAFloatField() throws IOException {
    check(
        Fixture.of(folder, "{'f':0.7}", "{'f':0.1}"),
        "{'range':{'field':'f','keyed':true,'ranges':[{'from':0.7},{'to':0.7}]}}",
        "{'buckets':{'*-0.7':{'to':0.7,'doc_count':1},'0.7-*':{'from':0.7,'doc_count':1}}}");
  }

  @Test
  void aDocumentWeighsItsDocCountInBucketsButNotInMetrics() throws IOException {
    Fixture items =
        Fixture.of(folder, "{'k':'a','_doc_count':3}", "{'k':'b'}", "{'k':'b','_doc_count':5}");
    check(
        items,
        "{'filters':{'other_bucket_key':'rest','filters':{'x':{'term':{'k':'a'}}}}}",
        "{'buckets':{'x':{'doc_count':3},'rest':{'doc_count':6}}}");
    check(items, "{'value_count':{'field':'k'}}", "{'value':3}");
  }

  @Test
  void anUnmappedFieldHasNoValuesButTheMissingOne() throws IOException {
    Fixture items = Fixture.of(folder, "{}", "{}");
    check(
        items,
        "{'stats':{'field':'nowhere'}}",
        "{'count':0,'min':null,'max':null,'avg':null,'sum':0.0}");
    check(items, "{'sum':{'field':'nowhere','missing':1.5}}", "{'value':3.0}");
    check(items, "{'missing':{'field':'nowhere'}}", "{'doc_count':2}");
    check(
        items,
        "{'terms':{'field':'nowhere','missing':'none'}}",
        "{'doc_count_error_upper_bound':0,'sum_other_doc_count':0,'buckets':[{'key':'none','doc_count':2}]}");
  }

  @Test
  void aSumKeepsWhatRoundingWouldDrop() throws IOException {
    check(
        Fixture.of(folder, "{'f':1e30}", "{'f':1}", "{'f':-1e30}"),
        "{'sum':{'field':'f'}}",
        "{'value':1.0}");
  }

  /** A document per letter. The two routing values lead to different shards. */
  private Fixture twoShards(String first, String second) throws IOException {
    List<String> documents = new ArrayList<>();
    first.chars().forEach(letter -> documents.add("{'r':'1','k':'" + (char) letter + "'}"));
    second.chars().forEach(letter -> documents.add("{'r':'january','k':'" + (char) letter + "'}"));
    return Fixture.of(folder, documents, 2, 2, id -> false);
  }

  private static void check(Fixture items, String aggregation, String expected) throws IOException {
    for (Set<FastPath> paths : List.of(FastPath.NONE, FORCED)) {
      assertThat(items.search(paths, MATCH_ALL, aggregation).aggregation())
          .isEqualTo(Fixture.json(expected));
    }
  }
}
