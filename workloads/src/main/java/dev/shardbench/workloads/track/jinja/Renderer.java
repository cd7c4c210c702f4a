package dev.shardbench.workloads.track.jinja;

import com.fasterxml.jackson.databind.JsonNode;
import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.LegacyOverrides;
import com.hubspot.jinjava.el.JinjavaProcessors;
import com.hubspot.jinjava.interpret.Context;
import com.hubspot.jinjava.interpret.InterpreterFactory;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.interpret.TemplateError;
import com.hubspot.jinjava.objects.Namespace;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import dev.shardbench.workloads.config.ExperimentException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Renders a track's Jinja templates with Jinjava, within bounds of time and size. */
public final class Renderer {
  private static final Duration MAX_TIME = Duration.ofSeconds(20);
  private static final int MAX_RANGE = 1_000_000;
  private static final String HELPERS =
      "{% set collect = _collect %}{% set exists_set_param = _exists_set_param %}";

  /** Jinjava's other tags are not Jinja's, or are not used to make JSON. */
  private static final Set<String> TAGS =
      Set.of(
          "if", "elif", "else", "for", "set", "with", "macro", "call", "import", "from", "include",
          "raw");

  private final TemplateFiles files;
  private final Map<String, JsonNode> parameters;
  private final Jinjava jinjava;
  private final Deque<TemplateFiles.Source> rendering = new ArrayDeque<>();
  private final long deadline;

  /** All its rendering together must end in time. */
  public Renderer(TemplateFiles files, Map<String, JsonNode> parameters) {
    this(files, parameters, MAX_TIME);
  }

  Renderer(TemplateFiles files, Map<String, JsonNode> parameters, Duration maxTime) {
    this.files = files;
    this.parameters = parameters;
    deadline = System.nanoTime() + maxTime.toNanos();
    jinjava =
        new Jinjava(
            JinjavaConfig.newBuilder()
                .withLegacyOverrides(
                    LegacyOverrides.Builder.from(LegacyOverrides.ALL)
                        .withWhitespaceRequiredWithinTokens(false)
                        .build())
                .withNestedInterpretationEnabled(false)
                .withMaxOutputSize(Values.MAX_SIZE)
                .withInterperterFactory(new Interpreters())
                .withProcessors(
                    JinjavaProcessors.newBuilder()
                        .withNodePreProcessor((node, interpreter) -> check(node, maxTime))
                        .build())
                .build());
    Tags.all(this::include).forEach(jinjava::registerTag);
    jinjava.setResourceLocator(
        (name, encoding, interpreter) ->
            name.matches("(rally|benchmark)\\.helpers")
                ? HELPERS
                : files.read(name).text().toString());
  }

  /** The name is from the track's folder. */
  public String render(String name) {
    Context context = new Context(jinjava.getGlobalContextCopy());
    parameters.forEach((key, value) -> context.put(key, Values.of(value)));
    context.putAll(globals());
    rendering.clear();
    JinjavaInterpreter interpreter = new Interpreter(context);
    try (var unused = JinjavaInterpreter.closeablePushCurrent(interpreter).get()) {
      return include(name);
    } catch (RuntimeException | StackOverflowError e) {
      ExperimentException placed = ExceptionUtils.throwableOfType(e, ExperimentException.class);
      Throwable cause = ExceptionUtils.getRootCause(e);
      throw placed != null
          ? placed
          : mistake(
              interpreter.getLineNumber(),
              cause instanceof StackOverflowError
                  ? "it nests too deep"
                  : String.valueOf(cause.getMessage()));
    }
  }

  /** A source stays on the stack after a failure, which gives the message its place. */
  private String include(String name) {
    JinjavaInterpreter interpreter = JinjavaInterpreter.getCurrent();
    if (rendering.size() > 50) {
      throw mistake(interpreter.getLineNumber(), "files include each other too deep");
    }
    rendering.push(files.read(name));
    try (var unused = interpreter.enterScope()) {
      String text =
          interpreter.render(interpreter.parse(rendering.element().text().toString()), false);
      rendering.pop();
      return text;
    }
  }

  private void check(Node node, Duration maxTime) {
    if (System.nanoTime() > deadline) {
      throw mistake(
          node.getLineNumber(), "rendering takes longer than " + maxTime.toSeconds() + " s");
    }
    if (node instanceof TagNode && !TAGS.contains(node.getName())) {
      throw mistake(node.getLineNumber(), "the tag '" + node.getName() + "' is not supported");
    }
  }

  private ExperimentException mistake(int line, String cause) {
    return new ExperimentException(rendering.element().place(line) + ": " + cause);
  }

  private Map<String, Object> globals() {
    Map<String, Arguments.Callable> functions =
        Map.of(
            "range", Renderer::range,
            "dict", Arguments::named,
            "namespace", with -> new Namespace(with.named()),
            "joiner", Renderer::joiner,
            "glob", with -> files.matching(with.text(0, "", "")),
            "_collect",
                with ->
                    Values.joined(
                        files.matching(with.text(0, "parts", "")).stream()
                            .map(this::include)
                            .toList(),
                        ",\n"),
            "_exists_set_param", Renderer::member);
    Map<String, Object> globals = new HashMap<>(functions);
    globals.put("none", Values.None.NONE);
    globals.put("None", Values.None.NONE);
    return globals;
  }

  private static Object range(Arguments with) {
    boolean fromZero = with.positional().size() == 1;
    long end = with.whole(fromZero ? 0 : 1, "", 0);
    long step = with.whole(2, "", 1);
    List<Long> numbers =
        Stream.iterate(
                fromZero ? 0 : with.whole(0, "", 0),
                each -> step > 0 ? each < end : each > end,
                each -> each + step)
            .limit(MAX_RANGE + 1)
            .toList();
    if (numbers.size() > MAX_RANGE) {
      throw new IllegalArgumentException("a range may have at most a million numbers");
    }
    return numbers;
  }

  private static Arguments.Callable joiner(Arguments with) {
    AtomicBoolean called = new AtomicBoolean();
    return none -> called.getAndSet(true) ? with.text(0, "sep", ", ") : "";
  }

  /** A member of a JSON object, unless it has neither a value nor a default. */
  private static Object member(Arguments with) {
    Object fallback = with.get(2, "default_value", null);
    Object value = with.get(1, "value", null);
    if (value == null && (fallback == null || Values.None.NONE.equals(fallback))) {
      return "";
    }
    String comma = Values.isTrue(with.get(3, "comma", true)) ? ", " : "";
    return comma
        + "\""
        + with.text(0, "setting_name", "")
        + "\": "
        + Filters.json(value == null ? fallback : value);
  }

  private final class Interpreters implements InterpreterFactory {
    @Override
    public JinjavaInterpreter newInstance(JinjavaInterpreter parent) {
      return new Interpreter(new Context(parent.getContext()));
    }

    @Override
    public JinjavaInterpreter newInstance(
        Jinjava application, Context context, JinjavaConfig config) {
      return new Interpreter(context);
    }
  }

  /** Evaluates expressions by Python's rules, and stops at the first error. */
  private final class Interpreter extends JinjavaInterpreter {
    Interpreter(Context context) {
      super(jinjava, context, jinjava.getGlobalConfig());
    }

    @Override
    public @Nullable Object resolveELExpression(String expression, int line) {
      try {
        return Expression.evaluate(expression, new Members(this));
      } catch (RuntimeException e) {
        ExperimentException inner = ExceptionUtils.throwableOfType(e, ExperimentException.class);
        throw inner != null
            ? inner
            : mistake(
                line,
                "in '" + StringUtils.abbreviate(expression.strip(), 80) + "', " + e.getMessage());
      }
    }

    @Override
    public String getAsString(@Nullable Object value) {
      return Values.text(value);
    }

    @Override
    public void addError(TemplateError error) {
      throw mistake(error.getLineno(), error.getMessage());
    }
  }
}
