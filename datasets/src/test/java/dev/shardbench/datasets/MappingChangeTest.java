package dev.shardbench.datasets;

import static dev.shardbench.datasets.Fixtures.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.datasets.mapping.Inference;
import dev.shardbench.datasets.mapping.MappingChange;
import dev.shardbench.datasets.mapping.MappingDiff;
import dev.shardbench.datasets.mapping.MappingView;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingChangeTest {
  @TempDir Path folder;
  private Dataset today;

  @BeforeEach
  void prepare() {
    Origin documents = Fixtures.inline("{brand:'a',price:1,size:{w:1}},{title:'t',tags:[1,2]}");
    today =
        Dataset.prepare(
            new DataSpec(documents, json("{properties:{brand:{type:'keyword',ignore_above:9}}}")),
            1,
            folder);
  }

  private Dataset changed(String change) {
    return today.with(new MappingChange(json(change), false), Inference.NO_FIELD_LIMIT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {dynamic:false,properties:{price:{type:'short'}}} | price short
          {dynamic:true} | brand text, brand.keyword keyword, price long, size object, size.w long, title text, title.keyword keyword, tags long
          {dynamic_templates:[{t:{match_mapping_type:'string',mapping:{type:'keyword'}}}]} | brand keyword, price long, size object, size.w long, title keyword, tags long
          {dynamic:'false_allow_templates',dynamic_templates:[{t:{match:'p*',mapping:{type:'byte'}}}]} | price byte
          {dynamic:'strict',properties:{brand:null,price:null,size:null,title:null,tags:{type:'long'}}} | tags long
          {properties:{size:{dynamic:false},title:{fields:{keyword:null}}}} | brand keyword, price long, size object, title text, tags long
          {properties:{title:null,'size.w':null,price:{type:'short'}}} | brand keyword, price short, size object, tags long
          """)
  void fieldsThatAChangeLeavesOutFollowItsRules(String change, String fields) {
    assertThat(MappingView.of(changed(change).mapping()).fields())
        .extracting(field -> field.name() + " " + field.type())
        .containsExactlyInAnyOrder(fields.split(", ", -1));
  }

  @Test
  void noServerAddsARemovedFieldAgain() {
    Dataset changed = changed("{properties:{tags:null}}");

    assertThat(changed.mapping().path("dynamic").asText()).isEqualTo("false");
    assertThat(today.multiValued()).containsExactly("tags");
    assertThat(changed.multiValued()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {properties:{titel:null}} | null cannot remove 'titel'
          {dynamic:'strict',properties:{brand:{type:'keyword'}}} | document 1: the field 'price' is not mapped
          {dynamic:'strict_allow_templates',dynamic_templates:[{t:{unmatch:'tags',match:'*',mapping:{}}}]} | document 2: the field 'tags' is not mapped
          """)
  void aChangeThatCannotHoldIsNamed(String change, String message) {
    assertThatThrownBy(() -> changed(change))
        .isInstanceOf(DataException.class)
        .hasMessageContaining(message);
  }

  @Test
  void everyFieldThatDiffersIsListed() {
    Dataset changed =
        changed(
            "{properties:{brand:{ignore_above:null,index:false},price:null,tags:null,title:{type:'keyword'},fresh:{type:'ip'}}}");

    assertThat(MappingDiff.between(today.mapping(), changed.mapping()))
        .containsExactly(
            "the top level (object to object with dynamic: false)",
            "brand (keyword with ignore_above: 9 to keyword with index: false)",
            "price, tags (long to unmapped)",
            "title (text to keyword)",
            "title.keyword (keyword with ignore_above: 256 to unmapped)",
            "fresh (unmapped to ip)");
    assertThat(MappingDiff.between(json("{dynamic:false}"), json("{dynamic:'false'}"))).isEmpty();
  }
}
