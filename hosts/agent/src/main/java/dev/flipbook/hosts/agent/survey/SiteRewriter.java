package dev.flipbook.hosts.agent.survey;

import dev.flipbook.hosts.agent.hook.ReferenceNames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Has a class report each call that could be a pass. The added code has no branch and no handler,
 * so the class's frames stay true.
 */
final class SiteRewriter {
  private static final String CALLS = "dev/flipbook/hosts/agent/boot/Calls";
  private static final String OBJECT = "Ljava/lang/Object;";

  /** A compiler may use these of the JDK as its type of pass. */
  private static final Set<String> FUNCTIONS =
      Set.of("Function", "UnaryOperator", "BiFunction", "Consumer", "BiConsumer");

  private final ToIntFunction<Site> numbers;

  /** Takes what gives each site its number, or -1 if there are too many. */
  SiteRewriter(ToIntFunction<Site> numbers) {
    this.numbers = numbers;
  }

  byte[] rewrite(ClassReader reader) {
    Set<String> tooLarge = new HashSet<>();
    while (true) {
      ClassNode type = new ClassNode();
      reader.accept(type, 0);
      for (MethodNode method : type.methods) {
        if (!tooLarge.contains(method.name + method.desc)) {
          rewrite(type.name, method);
        }
      }
      try {
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        return writer.toByteArray();
      } catch (MethodTooLargeException e) {
        if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) {
          throw e;
        }
      }
    }
  }

  private void rewrite(String className, MethodNode method) {
    int free = method.maxLocals;
    String caller = className.replace('/', '.');
    boolean isBridge = (method.access & Opcodes.ACC_BRIDGE) != 0;
    for (AbstractInsnNode each : method.instructions.toArray()) {
      if (each instanceof MethodInsnNode call && !isBridge && mayBeAPass(call, className)) {
        int number =
            numbers.applyAsInt(
                new Site(
                    caller,
                    method.name,
                    call.owner.replace('/', '.').intern(),
                    call.name,
                    call.desc,
                    call.getOpcode() == Opcodes.INVOKESTATIC));
        if (number >= 0) {
          surround(method, call, number, free);
        }
      } else if (each instanceof InvokeDynamicInsnNode made) {
        MethodNode naming = new MethodNode();
        ReferenceNames.of(made.bsm, made.bsmArgs)
            .ifPresent(name -> ReferenceNames.write(name, naming));
        method.instructions.insert(made, naming.instructions);
      }
    }
    method.maxStack += Site.ARGUMENTS + 2;
  }

  /** A method that takes no object and returns something is a getter. A {@code $} marks glue. */
  private static boolean mayBeAPass(MethodInsnNode call, String className) {
    if (call.name.startsWith("<")
        || call.name.contains("$")
        || call.owner.startsWith("[")
        || (call.getOpcode() == Opcodes.INVOKESPECIAL && !call.owner.equals(className))) {
      return false;
    } else if (call.owner.startsWith("java/")) {
      return FUNCTIONS.contains(call.owner.replace("java/util/function/", ""));
    }
    return call.desc.equals("()V") || call.desc.lastIndexOf(';', call.desc.indexOf(')')) >= 0;
  }

  private static void surround(MethodNode method, MethodInsnNode call, int number, int token) {
    Type[] parameters = Type.getArgumentTypes(call.desc);
    int[] slots = new int[parameters.length];
    int free = token + 1;
    InsnList before = new InsnList();
    for (int i = parameters.length - 1; i >= 0; i--) {
      slots[i] = free;
      free += parameters[i].getSize();
      before.add(new VarInsnNode(parameters[i].getOpcode(Opcodes.ISTORE), slots[i]));
    }
    method.maxLocals = Math.max(method.maxLocals, free);
    boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
    before.add(new InsnNode(isStatic ? Opcodes.ACONST_NULL : Opcodes.DUP));
    List<Integer> watched = Site.watchedParameters(parameters);
    for (int i = 0; i < Site.ARGUMENTS; i++) {
      before.add(
          i < watched.size()
              ? new VarInsnNode(Opcodes.ALOAD, slots[watched.get(i)])
              : new InsnNode(Opcodes.ACONST_NULL));
    }
    before.add(new LdcInsnNode(number));
    String enter = "(" + OBJECT.repeat(Site.ARGUMENTS + 1) + "I)I";
    before.add(new MethodInsnNode(Opcodes.INVOKESTATIC, CALLS, "enter", enter));
    before.add(new VarInsnNode(Opcodes.ISTORE, token));
    for (int i = 0; i < parameters.length; i++) {
      before.add(new VarInsnNode(parameters[i].getOpcode(Opcodes.ILOAD), slots[i]));
    }
    InsnList after = new InsnList();
    boolean returnsObject = Type.getReturnType(call.desc).getSort() >= Type.ARRAY;
    after.add(new InsnNode(returnsObject ? Opcodes.DUP : Opcodes.ACONST_NULL));
    after.add(new VarInsnNode(Opcodes.ILOAD, token));
    after.add(new MethodInsnNode(Opcodes.INVOKESTATIC, CALLS, "leave", "(" + OBJECT + "I)V"));
    method.instructions.insertBefore(call, before);
    method.instructions.insert(call, after);
  }
}
