package dev.flipbook.hosts.agent.hook;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Rewrites the calls of hooked methods in one class. Call sites are rewritten, and not the methods,
 * because a pass that is a lambda has no class to rewrite. The class gains no member.
 */
final class CallSites extends ClassVisitor {
  private static final Handle REFERENCE =
      new Handle(
          Opcodes.H_INVOKESTATIC,
          WatchedCalls.BRIDGE,
          "reference",
          "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
          false);

  /** The tags of a method, and of an interface's method, in the constant pool. */
  private static final Set<Integer> METHOD_TAGS = Set.of(10, 11);

  private static final int INVOKE_DYNAMIC_TAG = 18;

  private final String className;
  private final boolean hasFrames;
  private final Matcher hooks;
  private final Hooks state;

  /** Says which hooks a called method may belong to. */
  interface Matcher {
    List<Hook> hooksOf(String owner, String method);
  }

  private CallSites(ClassWriter writer, ClassReader reader, Matcher hooks, Hooks state) {
    super(Opcodes.ASM9, writer);
    this.className = reader.getClassName();
    this.hasFrames = reader.readUnsignedShort(6) >= Opcodes.V1_7;
    this.hooks = hooks;
    this.state = state;
  }

  /** Looks at the constant pool alone, which is far cheaper than looking at the code. */
  static boolean mayBeIn(ClassReader reader, Matcher hooks) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int i = 1; i < reader.getItemCount(); i++) {
      int item = reader.getItem(i);
      int tag = item > 0 ? reader.readByte(item - 1) : 0;
      if (tag == INVOKE_DYNAMIC_TAG || METHOD_TAGS.contains(tag)) {
        int nameAndType = reader.getItem(reader.readUnsignedShort(item + 2));
        String method = reader.readUTF8(nameAndType, buffer);
        if (tag == INVOKE_DYNAMIC_TAG
            ? makesAPass(method, reader.readUTF8(nameAndType + 2, buffer), hooks)
            : !hooks.hooksOf(reader.readClass(item, buffer), method).isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  /** An {@code invokedynamic} that makes a function is named for the method that it implements. */
  private static boolean makesAPass(String method, String descriptor, Matcher hooks) {
    Type made = Type.getReturnType(descriptor);
    return made.getSort() == Type.OBJECT
        && !hooks.hooksOf(made.getInternalName(), method).isEmpty();
  }

  static byte[] rewrite(ClassReader reader, Matcher hooks, Hooks state) {
    ClassWriter writer = new ClassWriter(reader, 0);
    CallSites sites = new CallSites(writer, reader, hooks, state);
    reader.accept(sites, sites.hasFrames ? ClassReader.EXPAND_FRAMES : ClassReader.SKIP_FRAMES);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
    // It is read whole first, since the number of its locals comes last.
    return new MethodNode(api, access, name, descriptor, signature, exceptions) {
      @Override
      public void visitEnd() {
        accept(
            new Rewriter(
                this, hasFrames ? new AnalyzerAdapter(className, access, name, desc, out) : out));
      }
    };
  }

  /** Rewrites one method. */
  private final class Rewriter extends MethodVisitor {
    private final MethodNode method;
    private final WatchedCalls calls;

    /** The first handler that covers a call gets its exception, so the method's own come last. */
    private final List<TryCatchBlockNode> handlers;

    private boolean hasNamed;

    Rewriter(MethodNode method, MethodVisitor out) {
      super(Opcodes.ASM9, out);
      this.method = method;
      this.calls = new WatchedCalls(out, className, method.maxLocals);
      this.handlers = method.tryCatchBlocks;
      method.tryCatchBlocks = List.of();
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String called, String type, boolean onInterface) {
      // A bridge's call of the method itself goes on with a step that has begun.
      List<Hook> found =
          (method.access & Opcodes.ACC_BRIDGE) != 0 && called.equals(method.name)
              ? List.of()
              : hooksOf(owner, called, opcode == Opcodes.INVOKESPECIAL);
      if (found.isEmpty()) {
        super.visitMethodInsn(opcode, owner, called, type, onInterface);
      } else {
        calls.write(
            new WatchedCalls.Invoke(opcode, owner, called, type, onInterface),
            state.siteNumber(found, opcode == Opcodes.INVOKESTATIC, called, type));
      }
    }

    @Override
    public void visitInvokeDynamicInsn(
        String called, String type, Handle bootstrap, Object... arguments) {
      link(called, type, bootstrap, arguments);
      Optional<String> name = ReferenceNames.of(bootstrap, arguments);
      if (name.isPresent() && makesAPass(called, type, hooks)) {
        ReferenceNames.write(name.get(), mv);
        hasNamed = true;
      }
    }

    private void link(String called, String type, Handle bootstrap, Object[] arguments) {
      if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")
          && arguments[1] instanceof Handle target) {
        List<Hook> found =
            hooksOf(
                target.getOwner(), target.getName(), target.getTag() == Opcodes.H_INVOKESPECIAL);
        if (!found.isEmpty()) {
          List<Object> withSite = new ArrayList<>(List.of(arguments));
          withSite.add(
              0,
              state.siteNumber(
                  found,
                  target.getTag() == Opcodes.H_INVOKESTATIC,
                  target.getName(),
                  target.getDesc()));
          super.visitInvokeDynamicInsn(called, type, REFERENCE, withSite.toArray());
          return;
        }
      }
      super.visitInvokeDynamicInsn(called, type, bootstrap, arguments);
    }

    /** A super call goes on with a step that has begun. A constructor has no object to show yet. */
    private List<Hook> hooksOf(String owner, String called, boolean special) {
      return (special && !owner.equals(className)) || called.equals("<init>")
          ? List.of()
          : hooks.hooksOf(owner, called);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
      for (int i = 0; i < handlers.size(); i++) {
        handlers.get(i).updateIndex(calls.count() + i);
        handlers.get(i).accept(mv);
      }
      super.visitMaxs(
          stack + (calls.count() > 0 || hasNamed ? WatchedCalls.STACK : 0), calls.locals());
    }
  }
}
