package dev.flipbook.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each module may use. */
class ArchitectureTest {
  @ParameterizedTest
  @CsvSource({
    "pipeline, ''",
    "instruments, com.github.difflib",
    "dump, dev.flipbook.instruments com.fasterxml.jackson",
    "trace, com.sun.jna",
    "ir, ''",
    "frontend, dev.flipbook.ir com.github.javaparser",
    "passes, dev.flipbook.ir dev.flipbook.trace",
    "targets, dev.flipbook.ir dev.flipbook.trace com.sun.jna",
    "hosts/javac, com.sun.source",
    "hosts/calcite, org.apache.calcite",
    "hosts/soot, soot"
  })
  void aModuleUsesOnlyWhatItMay(String folder, String others) {
    String allowed =
        "java javax jdk com.sun.management org.w3c org.xml org.jspecify dev.flipbook.pipeline dev.flipbook."
            + folder.replace('/', '.')
            + " "
            + others;
    JavaClasses classes = Signatures.module(folder);
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            Stream.of(allowed.strip().split(" ", -1))
                .map(name -> name + "..")
                .toArray(String[]::new))
        .check(classes);
    noClasses()
        .should()
        .resideInAnyPackage("..util..", "..common..", "..helper..", "..impl..")
        .check(classes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"pipeline", "instruments", "dump", "trace"})
  void noForeignOrInternalTypeIsInAPublicSignature(String folder) {
    Set<String> used = new TreeSet<>();
    for (JavaClass type : Signatures.module(folder)) {
      if (type.getModifiers().contains(JavaModifier.PUBLIC)
          && !type.getPackageName().contains(".internal")) {
        type.getMembers().stream()
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream())
            .filter(each -> !each.isPrimitive())
            .forEach(each -> used.add(each.getPackageName()));
      }
    }
    assertThat(used)
        .isNotEmpty()
        .allMatch(
            name -> name.matches("(java|dev\\.flipbook)\\..*") && !name.contains(".internal"));
  }

  /** Java infers a hidden superclass as the common type of two subclasses, and then refuses it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "pipeline",
        "instruments",
        "dump",
        "trace",
        "ir",
        "passes",
        "targets",
        "benchmarks"
      })
  void noPublicTypeExtendsAHiddenOne(String folder) {
    assertThat(Signatures.module(folder).stream().filter(Signatures::isVisible))
        .isNotEmpty()
        .allMatch(type -> type.getAllRawSuperclasses().stream().allMatch(Signatures::isVisible));
  }
}
