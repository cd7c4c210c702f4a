package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Leftover;
import dev.shardbench.reports.verdict.CheckedExpectation;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/**
 * The results as JUnit XML, which most pipelines can show. It has a failure exactly when the exit
 * status is not 0. It may be published, so it is redacted: see {@link Redaction}.
 */
public final class JUnitXml {
  private static final Pattern NOT_XML = Pattern.compile("[\\p{Cs}\\x{FFFE}\\x{FFFF}]");
  private static final String FAILURE = "failure";
  private static final String SKIPPED = "skipped";

  private JUnitXml() {}

  /** {@code element} is absent for a case that passed. */
  private record Case(String experiment, String name, @Nullable String element, String message) {}

  public static String of(JudgedRun judged) {
    Map<String, List<Case>> suites = new LinkedHashMap<>();
    for (Case each : cases(JudgedRun.of(Redaction.of(judged.run())))) {
      suites.computeIfAbsent(each.experiment(), name -> new ArrayList<>()).add(each);
    }
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuites");
      for (List<Case> suite : suites.values()) {
        suite(xml, suite);
      }
      xml.writeEndDocument();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static List<Case> cases(JudgedRun judged) {
    List<Case> cases = new ArrayList<>();
    String undecided = judged.run().rules().allowUndecided() ? SKIPPED : FAILURE;
    for (Leftover each : judged.run().leftovers()) {
      cases.add(new Case("clean-up", each.what() + " is removed", FAILURE, Wording.leftover(each)));
    }
    for (GateCheck check : judged.gate()) {
      String element = check.failed() ? FAILURE : check.undecided() ? undecided : null;
      String experiment = check.caseName().experiment();
      cases.add(new Case(experiment, GateWording.name(check), element, GateWording.seen(check)));
    }
    for (JudgedExperiment experiment : judged.experiments()) {
      String name = experiment.first().name();
      String faults =
          KeyFindings.faultsInAnswers(experiment).stream()
              .map(KeyFindings.Fault::message)
              .collect(Collectors.joining("; "));
      cases.add(
          new Case(
              name, "the variants answer, and agree", faults.isEmpty() ? null : FAILURE, faults));
      for (Decision each : judged.decisions(experiment)) {
        if (!EmptyWording.beside(each).isEmpty()) {
          String element = each.emptyAnswers().tooEmpty().isEmpty() ? null : SKIPPED;
          cases.add(
              new Case(
                  name,
                  "the answers on " + each.system() + " are evidence",
                  element,
                  DecisionWording.sentence(judged, each)));
        }
      }
      for (CheckedExpectation checked : experiment.expectations()) {
        String element =
            switch (checked.result()) {
              case FAILED -> FAILURE;
              case UNDECIDED -> checked.undecidedTimes() ? undecided : SKIPPED;
              case SKIPPED -> SKIPPED;
              case HELD -> null;
            };
        String expected = ExpectationWording.expected(checked);
        cases.add(new Case(name, expected, element, ExpectationWording.observed(checked)));
      }
      for (Comparison each :
          judged.run().gate() == null ? experiment.comparisons() : List.<Comparison>of()) {
        String subject = Wording.subject(each) + Wording.at(each.experiment());
        String title = String.join(" vs ", each.pair()) + " on " + subject;
        String seen =
            Wording.join(
                "; ",
                Wording.sentence(each),
                Wording.overlap(each.answers()),
                EmptyWording.shares(each.emptyAnswers()));
        boolean skipped = each.outcome().interval() == null || each.isTooEmpty();
        cases.add(new Case(name, title, skipped ? SKIPPED : null, seen));
      }
    }
    return cases;
  }

  private static void suite(XMLStreamWriter xml, List<Case> cases) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", plain(cases.get(0).experiment()));
    xml.writeAttribute("tests", Integer.toString(cases.size()));
    xml.writeAttribute("failures", count(cases, FAILURE));
    xml.writeAttribute("errors", "0");
    xml.writeAttribute(SKIPPED, count(cases, SKIPPED));
    for (Case each : cases) {
      xml.writeCharacters("\n  ");
      xml.writeStartElement("testcase");
      xml.writeAttribute("classname", "shardbench." + plain(each.experiment()));
      xml.writeAttribute("name", plain(each.name()));
      xml.writeStartElement(Objects.requireNonNullElse(each.element(), "system-out"));
      if (each.element() != null) {
        xml.writeAttribute("message", plain(each.message()));
      }
      xml.writeCharacters(plain(each.message()));
      xml.writeEndElement();
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String count(List<Case> cases, String element) {
    return Long.toString(cases.stream().filter(each -> element.equals(each.element())).count());
  }

  private static String plain(String text) {
    return NOT_XML.matcher(Escaping.oneLine(text)).replaceAll(" ");
  }
}
