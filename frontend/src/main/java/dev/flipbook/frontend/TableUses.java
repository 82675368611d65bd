package dev.flipbook.frontend;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Proves that the given files never store into an array field. It goes by names alone, so a
 * namesake that is stored into counts against the field too.
 */
@SuppressWarnings("ReferenceEquality") // Nodes are equal if they merely look alike.
final class TableUses {
  private final List<SourceFile> files;
  private final ClassTable classes;
  private final Resolver resolver;
  private final Map<String, List<Expression>> mentions = new HashMap<>();

  TableUses(List<SourceFile> files, ClassTable classes, Resolver resolver) {
    this.classes = classes;
    this.files = files;
    this.resolver = resolver;
  }

  boolean isOnlyRead(String field) {
    if (mentions.isEmpty()) {
      for (SourceFile file : files) {
        file.unit().walk(Expression.class, this::index);
      }
    }
    Set<Node> followed = Collections.newSetFromMap(new IdentityHashMap<>());
    return mentions.getOrDefault(field, List.of()).stream().allMatch(use -> isRead(use, followed));
  }

  private void index(Expression expression) {
    if (expression instanceof NameExpr || expression instanceof FieldAccessExpr) {
      String name = ((NodeWithSimpleName<?>) expression).getNameAsString();
      mentions.computeIfAbsent(name, unused -> new ArrayList<>()).add(expression);
    }
  }

  private boolean isRead(Expression mention, Set<Node> followed) {
    Expression use = Syntax.wrapped(mention);
    Node parent = use.getParentNode().orElse(null);
    if (parent instanceof ArrayAccessExpr access) {
      return access.getIndex() == use || !Syntax.isAssigned(access);
    } else if (parent instanceof ConditionalExpr choice) {
      return isRead(choice, followed);
    } else if (parent instanceof VariableDeclarator alias) {
      return alias.getParentNode().orElse(null) instanceof VariableDeclarationExpr declaration
          && isOnlyRead(
              alias,
              declaration.getParentNode().flatMap(Node::getParentNode).orElseThrow(),
              followed);
    } else if (parent instanceof MethodCallExpr call) {
      return call.getScope().orElse(null) == use
          || isOnlyReadBy(call, call.getArgumentPosition(use), followed);
    }
    return parent instanceof FieldAccessExpr
        || parent instanceof ForEachStmt
        || parent instanceof BinaryExpr
        || (parent instanceof AssignExpr assignment && assignment.getTarget() == use);
  }

  private <V extends Node & NodeWithSimpleName<?>> boolean isOnlyRead(
      V variable, Node scope, Set<Node> followed) {
    // A variable of one switch entry is in scope in the next.
    Node whole = scope instanceof SwitchEntry ? scope.getParentNode().orElseThrow() : scope;
    return !followed.add(variable)
        || whole.findAll(NameExpr.class).stream()
            .filter(name -> name.getNameAsString().equals(variable.getNameAsString()))
            .allMatch(name -> isRead(name, followed));
  }

  /** Returns whether every method that a call might reach only reads one argument. */
  private boolean isOnlyReadBy(MethodCallExpr call, int position, Set<Node> followed) {
    Node member = call;
    while (!(member instanceof BodyDeclaration<?>)) {
      member = member.getParentNode().orElse(null);
      if (member == null) {
        return false;
      }
    }
    SourceClass owner = classes.declaredBy(member.getParentNode().orElseThrow());
    if (owner == null || call.getScope().isPresent()) {
      return false;
    }
    Resolver.Overloads overloads = resolver.visibleMethods(call.getNameAsString(), owner);
    return overloads.unknown().isEmpty()
        && !overloads.methods().isEmpty()
        && overloads.methods().stream()
            .allMatch(method -> onlyReads(method, call.getArguments().size(), position, followed));
  }

  private boolean onlyReads(JavaMethod method, int arity, int position, Set<Node> followed) {
    MethodDeclaration callee = method.declaration();
    if (callee == null || callee.getParameters().stream().anyMatch(Parameter::isVarArgs)) {
      return false;
    }
    return callee.getParameters().size() != arity
        || (callee.isStatic()
            && callee.getBody().isPresent()
            && isOnlyRead(callee.getParameter(position), callee, followed));
  }
}
