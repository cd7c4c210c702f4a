package dev.shardbench.workloads.track.jinja;

import static java.util.Objects.requireNonNull;

import com.hubspot.jinjava.el.TruthyTypeConverter;
import com.hubspot.jinjava.el.ext.AstNamedParameter;
import com.hubspot.jinjava.el.ext.CollectionMembershipOperator;
import com.hubspot.jinjava.el.ext.CollectionNonMembershipOperator;
import com.hubspot.jinjava.el.ext.ExtendedParser;
import com.hubspot.jinjava.el.ext.PowerOfOperator;
import com.hubspot.jinjava.el.ext.StringConcatOperator;
import com.hubspot.jinjava.el.ext.TruncDivOperator;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import jinjava.de.odysseus.el.tree.Bindings;
import jinjava.de.odysseus.el.tree.Tree;
import jinjava.de.odysseus.el.tree.impl.Builder;
import jinjava.de.odysseus.el.tree.impl.Scanner;
import jinjava.de.odysseus.el.tree.impl.Scanner.ScanException;
import jinjava.de.odysseus.el.tree.impl.Scanner.Symbol;
import jinjava.de.odysseus.el.tree.impl.ast.AstBinary;
import jinjava.de.odysseus.el.tree.impl.ast.AstIdentifier;
import jinjava.de.odysseus.el.tree.impl.ast.AstLiteral;
import jinjava.de.odysseus.el.tree.impl.ast.AstNode;
import jinjava.de.odysseus.el.tree.impl.ast.AstParameters;
import jinjava.de.odysseus.el.util.SimpleContext;
import jinjava.javax.el.ELContext;
import org.jspecify.annotations.Nullable;

/**
 * Jinjava's parser of expressions, with Python's operators in place of Java's. Otherwise {@code not
 * a == b} would negate {@code a}, {@code "1"} would equal 1, and lists could not be compared.
 */
final class Expression extends ExtendedParser {
  private static final Builder FEATURES =
      new Builder(Builder.Feature.METHOD_INVOCATIONS, Builder.Feature.VARARGS);

  private interface Evaluation {
    @Nullable Object in(Bindings bindings, ELContext context);
  }

  private interface Operator {
    Object apply(@Nullable Object left, @Nullable Object right);
  }

  private final Members members;

  /** A filtered value that is parsed already, and that a test or a further filter follows. */
  private @Nullable AstNode operand;

  private Expression(String text, Members members) {
    super(FEATURES, "#{" + text.strip() + "}");
    this.members = members;
    Map<Scanner.ExtensionToken, Operator> operators =
        Map.of(
            StringConcatOperator.TOKEN,
                (left, right) -> Values.joined(Arrays.asList(left, right), ""),
            TruncDivOperator.TOKEN, (left, right) -> Values.calculate("//", left, right),
            PowerOfOperator.TOKEN, (left, right) -> Values.calculate("**", left, right),
            CollectionMembershipOperator.TOKEN, (left, right) -> Values.contains(right, left),
            CollectionNonMembershipOperator.TOKEN, (left, right) -> !Values.contains(right, left));
    operators.forEach(
        (token, operator) ->
            putExtensionHandler(
                token,
                new ExtensionHandler(getExtensionHandler(token).getExtensionPoint()) {
                  @Override
                  public AstNode createAstNode(AstNode... sides) {
                    return binary(sides[0], sides[1], operator);
                  }
                }));
  }

  static @Nullable Object evaluate(String text, Members members) {
    try {
      Tree tree = new Expression(text, members).tree();
      return tree.getRoot()
          .getValue(
              tree.bind(null, null, new TruthyTypeConverter()), new SimpleContext(members), null);
    } catch (ScanException | ParseException e) {
      throw new IllegalArgumentException(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  protected @Nullable AstNode expr(boolean required) throws ScanException, ParseException {
    if (getToken().getSymbol() == Symbol.IDENTIFIER && lookahead(0).getImage().equals("=")) {
      String name = consumeToken().getImage();
      consumeToken();
      return new AstNamedParameter(new AstIdentifier(name, 0), expr(true));
    }
    return super.expr(required);
  }

  /** A comma may follow the last. */
  @Override
  protected AstParameters params(Symbol left, Symbol right) throws ScanException, ParseException {
    consumeToken(left);
    List<AstNode> all = new ArrayList<>();
    while (getToken().getSymbol() != right) {
      all.add(requireNonNull(expr(true)));
      if (getToken().getSymbol() != right) {
        consumeToken(Symbol.COMMA);
      }
    }
    consumeToken();
    return createAstParameters(all);
  }

  /** The level just below {@code and}, which is where Python has {@code not}. */
  @Override
  protected @Nullable AstNode eq(boolean required) throws ScanException, ParseException {
    if (getToken().getSymbol() != Symbol.NOT) {
      return super.eq(required);
    }
    consumeToken();
    AstNode negated = requireNonNull(eq(true));
    return node((bindings, context) -> !Values.isTrue(negated.eval(bindings, context)));
  }

  @Override
  protected @Nullable AstNode filter(boolean required) throws ScanException, ParseException {
    AstNode value = super.filter(required);
    if (value != null && getToken().getImage().equals("is")) {
      operand = value;
      return super.filter(true);
    }
    return value;
  }

  @Override
  protected @Nullable AstNode unary(boolean required) throws ScanException, ParseException {
    AstNode parsed = operand;
    operand = null;
    return parsed != null ? parsed : super.unary(required);
  }

  @Override
  protected @Nullable AstNode nonliteral() throws ScanException, ParseException {
    if (getToken().getSymbol() != Symbol.IDENTIFIER) {
      return super.nonliteral();
    }
    String name = consumeToken().getImage();
    if (getToken().getSymbol() != Symbol.LPAREN) {
      return identifier(name);
    }
    AstParameters arguments = params();
    return node(
        (bindings, context) ->
            Members.call(
                name, members.variable(name), Arrays.asList(arguments.eval(bindings, context))));
  }

  @Override
  protected AstBinary createAstBinary(AstNode left, AstNode right, AstBinary.Operator given) {
    String symbol = given.toString();
    if (symbol.matches("&&|\\|\\|")) {
      return new AstBinary(
          left,
          right,
          (bindings, context, first, second) -> {
            Object value = first.eval(bindings, context);
            return Values.isTrue(value) == symbol.equals("&&")
                ? second.eval(bindings, context)
                : value;
          });
    }
    return binary(
        left,
        right,
        (one, other) ->
            switch (symbol) {
              case "==" -> Values.areEqual(one, other);
              case "!=" -> !Values.areEqual(one, other);
              case "<" -> Values.compare(one, other) < 0;
              case "<=" -> Values.compare(one, other) <= 0;
              case ">" -> Values.compare(one, other) > 0;
              case ">=" -> Values.compare(one, other) >= 0;
              default -> Values.calculate(symbol, one, other);
            });
  }

  private static AstBinary binary(AstNode left, AstNode right, Operator operator) {
    return new AstBinary(
        left,
        right,
        (bindings, context, one, other) ->
            operator.apply(one.eval(bindings, context), other.eval(bindings, context)));
  }

  private static AstNode node(Evaluation evaluation) {
    return new AstLiteral() {
      @Override
      public @Nullable Object eval(Bindings bindings, ELContext context) {
        return evaluation.in(bindings, context);
      }

      @Override
      public void appendStructure(StringBuilder structure, Bindings bindings) {}
    };
  }
}
