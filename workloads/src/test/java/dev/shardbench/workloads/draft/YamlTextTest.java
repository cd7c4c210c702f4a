package dev.shardbench.workloads.draft;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.config.YamlDocument;
import dev.shardbench.workloads.config.YamlText;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class YamlTextTest {
  private static final List<String> PIECES =
      List.of(
          "\uD83D\uDE00",
          "\uD83D",
          "\uFFFE",
          "\uFEFF",
          "\u2028",
          "null",
          "true",
          "1e3",
          ": ",
          " #",
          "../");

  @Test
  void anyTextIsReadBackAsAKeyAndAsAValue() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      String text =
          random
              .ints(random.nextInt(6), -PIECES.size(), 0xB0)
              .mapToObj(each -> each < 0 ? PIECES.get(~each) : Character.toString(each))
              .collect(Collectors.joining());
      ObjectNode tree = JsonNodeFactory.instance.objectNode();
      tree.putArray(text).add(text.repeat(random.nextInt(600))).addObject().put(text, text);
      String yaml = YamlText.comment(text) + YamlText.block(tree, "");
      String saved = new String(yaml.getBytes(UTF_8), UTF_8);

      assertThat(new YamlDocument("f", Path.of(""), saved).root().value()).as(yaml).isEqualTo(tree);
    }
  }
}
