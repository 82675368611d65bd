package dev.flipbook.hosts.soot.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import soot.Body;
import soot.G;
import soot.RefType;
import soot.SootClass;
import soot.SootMethod;
import soot.VoidType;
import soot.jimple.Jimple;

class BodyAdapterTest {
  private static List<String> printed(String... localTypes) {
    G.reset();
    SootMethod method = new SootMethod("m", List.of(), VoidType.v());
    new SootClass("C").addMethod(method);
    Body body = Jimple.v().newBody(method);
    for (String type : localTypes) {
      body.getLocals().add(Jimple.v().newLocal("r" + body.getLocalCount(), RefType.v(type)));
    }
    body.getUnits().add(Jimple.v().newReturnVoidStmt());
    body.getUnits().add(Jimple.v().newNopStmt());
    return new BodyAdapter().print(body).lines().map(String::strip).toList();
  }

  @Test
  void theNumberOfALambdasClassMovesNoDeclaration() {
    for (int number = 0; number < 32; number++) {
      String lambda = "C$add__" + number;
      assertThat(printed("State", lambda))
          .containsSubsequence("{", lambda + " r1;", "State r0;", "", "return;", "nop;");
    }
  }

  @Test
  void statementsKeepTheirOrderInABodyWithNoLocals() {
    assertThat(printed()).containsSubsequence("{", "return;", "nop;");
  }
}
