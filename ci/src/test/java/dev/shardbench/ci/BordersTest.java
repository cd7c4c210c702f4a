package dev.shardbench.ci;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.shardbench.workloads.clock.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The borders that docs/reference/architecture.md describes. */
class BordersTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(place -> !place.contains("jmh_generated"))
          .importPackages("dev.shardbench");

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.shardbench.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.lucene.., dev.shardbench.engine..",
    "org.openjdk.jmh.., dev.shardbench.workloads.worker",
    "org.testcontainers.., dev.shardbench.workloads.provision",
    "com.github.dockerjava.., dev.shardbench.workloads.provision",
    "org.knowm.xchart.., dev.shardbench.reports.chart"
  })
  void aLibraryStaysInItsPlace(String library, String place) {
    noClasses()
        .that()
        .resideOutsideOfPackage(place)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(SOURCE);
  }

  @Test
  void theEngineStandsAlone() {
    classes()
        .that()
        .resideInAPackage("dev.shardbench.engine..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "",
            "java..",
            "dev.shardbench.engine..",
            "org.apache.lucene..",
            "com.fasterxml.jackson..",
            "org.jspecify..")
        .check(SOURCE);
  }

  @Test
  void workloadsKnowOnlyTheRunRecordOfReports() {
    classes()
        .that()
        .resideInAPackage("dev.shardbench.reports..")
        .and()
        .resideOutsideOfPackage("dev.shardbench.reports.run")
        .should()
        .onlyHaveDependentClassesThat()
        .resideOutsideOfPackage("dev.shardbench.workloads..")
        .check(SOURCE);
  }

  @Test
  void onlyTheCommandLinePrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.shardbench.ci..")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "halt", int.class)
        .check(SOURCE);
  }

  @Test
  void noPackageIsAJunkDrawer() {
    noClasses().should().resideInAnyPackage("..common..", "..util..", "..misc..").check(SOURCE);
  }

  private static final String[] TARGETS = {
    "dev.shardbench.workloads.targets.*..",
    "dev.shardbench.workloads.cluster",
    "dev.shardbench.workloads.database",
    "dev.shardbench.workloads.source",
    "dev.shardbench.workloads.http"
  };

  @Test
  void measuringAndRunningSeeNoConcreteTarget() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.shardbench.workloads.measure..",
            "dev.shardbench.workloads.run",
            "dev.shardbench.workloads.advise")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(TARGETS)
        .orShould()
        .dependOnClassesThat()
        .resideInAPackage("dev.shardbench.engine..")
        .check(SOURCE);
    noClasses()
        .that()
        .resideInAPackage("dev.shardbench.workloads.measure..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..provision", "..worker", "..experiment..")
        .check(SOURCE);
  }

  @Test
  void measuringKnowsTimeOnlyThroughTheClock() {
    noClasses()
        .that()
        .resideInAPackage("dev.shardbench.workloads.measure..")
        .should()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "reads the time or waits",
                access ->
                    access
                        .getTarget()
                        .getFullName()
                        .matches(
                            "java\\..*(System\\.(nanoTime|currentTimeMillis)|Instant\\.now|Thread\\.sleep|LockSupport\\.park\\w*|Clock\\.system\\w*)\\(.*")))
        .orShould()
        .accessField(Clock.class, "SYSTEM")
        .check(SOURCE);
  }

  /** They may read an interval's numbers, and work none out. */
  @Test
  void textsPagesAndChartsComputeNoStatistics() {
    noClasses()
        .that()
        .resideInAnyPackage("..reports.text", "..reports.html", "..reports.chart")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("org.apache.commons.math3..", "org.HdrHistogram")
                .or(simpleName("Sample"))
                .or(simpleName("Histograms"))
                .or(simpleName("ChangePoints"))
                .or(simpleName("Welch")))
        .orShould()
        .accessTargetWhere(
            DescribedPredicate.describe(
                "averages or estimates",
                access ->
                    access
                        .getTarget()
                        .getFullName()
                        .matches(
                            "java\\..*\\.(average|getAverage|averaging\\w+)\\(.*|.*\\.Ratio(Estimate|Interval)\\.(of|around|interval|with\\w+|\\w*HalfWidth)\\(.*")))
        .check(SOURCE);
  }

  /** Its readers know the registry of targets, and no more. */
  @Test
  void anExperimentSeesNoServer() {
    noClasses()
        .that()
        .resideInAPackage("dev.shardbench.workloads.experiment..")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(TARGETS)
                .or(resideInAnyPackage("..provision", "..worker"))
                .and(not(simpleName("TargetTypes"))))
        .check(SOURCE);
  }
}
