package dev.shardbench.workloads.track.jinja;

import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.lib.tag.ForTag;
import com.hubspot.jinjava.lib.tag.Tag;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tags that Jinjava lacks, or whose variables it keeps for longer than Jinja does. */
final class Tags {
  private Tags() {}

  static List<Tag> all(Function<String, String> include) {
    return List.of(new With(), new For(), new Include(include));
  }

  /** Its variables end with it. */
  private static String render(
      List<Node> nodes, Map<?, ?> variables, JinjavaInterpreter interpreter) {
    try (var unused = interpreter.enterScope()) {
      variables.forEach((name, value) -> interpreter.getContext().put(name.toString(), value));
      StringBuilder text = new StringBuilder();
      nodes.forEach(
          node -> Values.requireSize(text.append(node.render(interpreter).getValue()).length()));
      return text.toString();
    }
  }

  private record With() implements Tag {
    @Override
    public String getName() {
      return "with";
    }

    @Override
    public String interpret(TagNode tag, JinjavaInterpreter interpreter) {
      Object variables =
          interpreter.resolveELExpression("dict(" + tag.getHelpers() + ")", tag.getLineNumber());
      return render(tag.getChildren(), (Map<?, ?>) variables, interpreter);
    }
  }

  private record Include(Function<String, String> rendered) implements Tag {
    @Override
    public String getName() {
      return "include";
    }

    @Override
    public @Nullable String getEndTagName() {
      return null;
    }

    @Override
    public String interpret(TagNode tag, JinjavaInterpreter interpreter) {
      String name = tag.getHelpers().replaceFirst("\\swith\\s+context\\s*$", "");
      return rendered.apply(
          Values.text(interpreter.resolveELExpression(name, tag.getLineNumber())));
    }
  }

  private static final class For extends ForTag {
    private static final long serialVersionUID = 1L;
    private static final Pattern CLAUSES =
        Pattern.compile("(?s)([\\w\\s,]+?)\\s+in\\s+(.+?)(?:\\s+if\\s+(.+))?");

    @Override
    public String interpret(TagNode tag, JinjavaInterpreter interpreter) {
      Matcher clauses = CLAUSES.matcher(tag.getHelpers().strip());
      if (!clauses.matches()) {
        return super.interpret(tag, interpreter);
      }
      List<String> names = List.of(clauses.group(1).split("\\s*,\\s*", -1));
      List<Map<String, @Nullable Object>> turns = new ArrayList<>();
      for (Object item :
          Values.list(interpreter.resolveELExpression(clauses.group(2), tag.getLineNumber()))) {
        List<@Nullable Object> parts =
            names.size() == 1 ? Collections.singletonList(item) : Values.list(item);
        Map<String, @Nullable Object> variables = new HashMap<>();
        IntStream.range(0, names.size()).forEach(i -> variables.put(names.get(i), parts.get(i)));
        try (var unused = interpreter.enterScope()) {
          interpreter.getContext().putAll(variables);
          if (clauses.group(3) == null
              || Values.isTrue(
                  interpreter.resolveELExpression(clauses.group(3), tag.getLineNumber()))) {
            turns.add(variables);
          }
        }
      }
      List<Node> body =
          tag.getChildren().stream().takeWhile(node -> !node.getName().equals("else")).toList();
      if (turns.isEmpty()) {
        return render(
            tag.getChildren().stream().skip(body.size() + 1L).toList(), Map.of(), interpreter);
      }
      StringBuilder text = new StringBuilder();
      long count = turns.size();
      for (long turn = 0; turn < count; turn++) {
        Map<String, @Nullable Object> variables = turns.get((int) turn);
        variables.put(
            "loop",
            Map.of(
                "index",
                turn + 1,
                "index0",
                turn,
                "revindex",
                count - turn,
                "first",
                turn == 0,
                "last",
                turn == count - 1,
                "length",
                count));
        Values.requireSize(text.append(render(body, variables, interpreter)).length());
      }
      return text.toString();
    }
  }
}
