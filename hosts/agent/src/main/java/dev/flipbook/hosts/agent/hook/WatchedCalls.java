package dev.flipbook.hosts.agent.hook;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * Writes the code around the hooked calls of one method:
 *
 * <pre>{@code
 * Watched call = Bridge.before(new Object[] {pass, ir}, Caller.class, site);
 * if (call.isSkipped()) {
 *   result = call.substitute() == ir ? ir : (Tree) call.substitute();
 * } else {
 *   try { result = pass.run(ir); } catch (Throwable e) { call.threw(e); throw e; }
 *   call.returned(result);
 * }
 * }</pre>
 *
 * <p>The program's own instruction makes the call, with the values that it had, and no type of the
 * call is resolved. So it links whenever it did, and the stack has no frame of ours. A method
 * handle would resolve every class in the descriptor (JVMS 5.4.3.5).
 */
final class WatchedCalls {
  static final String BRIDGE = "dev/flipbook/hosts/agent/boot/Bridge";

  /** What the added code may put on the stack, at most. */
  static final int STACK = 6;

  private static final Type WATCHED = Type.getObjectType(BRIDGE + "$Watched");
  private static final Type OBJECT = InstructionAdapter.OBJECT_TYPE;

  private final InstructionAdapter code;

  /** Null in a class from before Java 7, which needs no frames. */
  private final @Nullable AnalyzerAdapter frames;

  private final Type caller;
  private int locals;
  private int count;

  /** The instruction that makes a call. */
  record Invoke(int opcode, String owner, String name, String descriptor, boolean onInterface) {}

  /**
   * Starts on a method.
   *
   * @param code gets all of the method's instructions. If it keeps track of frames, they are
   *     written.
   * @param locals how many the method has
   */
  WatchedCalls(MethodVisitor code, String caller, int locals) {
    this.code = new InstructionAdapter(code);
    this.frames = code instanceof AnalyzerAdapter analyzer ? analyzer : null;
    this.caller = Type.getObjectType(caller);
    this.locals = locals;
  }

  /** Returns how many locals the method has now. */
  int locals() {
    return locals;
  }

  /** Returns how many calls were written. Each has added an exception handler. */
  int count() {
    return count;
  }

  void write(Invoke invoke, int site) {
    count++;
    Type[] parameters = Type.getArgumentTypes(invoke.descriptor);
    Type result = Type.getReturnType(invoke.descriptor);
    boolean isStatic = invoke.opcode == Opcodes.INVOKESTATIC;
    int[] slots = new int[parameters.length];
    for (int i = parameters.length - 1; i >= 0; i--) {
      slots[i] = storeInNewLocal(parameters[i]);
    }
    if (isStatic) {
      pushClass(Type.getObjectType(invoke.owner));
    } else {
      code.dup();
    }
    collectValues(parameters, slots);
    pushClass(caller);
    code.iconst(site);
    code.invokestatic(BRIDGE, "before", "([Ljava/lang/Object;Ljava/lang/Class;I)" + WATCHED, false);
    int call = storeInNewLocal(WATCHED);

    Frame beforeCall = frame();
    Label run = new Label();
    Label end = new Label();
    ask(call, "isSkipped", "()Z");
    code.ifeq(run);
    if (!isStatic) {
      code.pop();
    }
    pushSubstitute(call, result, parameters, slots, end);
    code.goTo(end);

    Label handler = new Label();
    mark(handler, new Frame(beforeCall.locals, new Object[] {"java/lang/Throwable"}));
    code.dup();
    tell(call, "threw", "(Ljava/lang/Throwable;)V");
    code.athrow();

    mark(run, beforeCall);
    for (int i = 0; i < parameters.length; i++) {
      code.load(slots[i], parameters[i]);
    }
    Label start = new Label();
    Label stop = new Label();
    code.visitTryCatchBlock(start, stop, handler, null);
    code.mark(start);
    code.visitMethodInsn(
        invoke.opcode, invoke.owner, invoke.name, invoke.descriptor, invoke.onInterface);
    code.mark(stop);
    if (result.getSort() == Type.VOID) {
      code.aconst(null);
    } else {
      code.visitInsn(result.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP);
      box(result);
    }
    tell(call, "returned", "(Ljava/lang/Object;)V");
    mark(end, frame());
    code.nop(); // The next instruction may have a frame of its own.
  }

  /** No local is used twice, or the verifier of old classes would load types to merge them. */
  private int storeInNewLocal(Type type) {
    int slot = locals;
    locals += type.getSize();
    code.store(slot, type);
    return slot;
  }

  /** Replaces the value on the stack with an array of it and the arguments. */
  private void collectValues(Type[] parameters, int[] slots) {
    code.iconst(parameters.length + 1);
    code.newarray(OBJECT);
    code.dupX1();
    code.swap();
    code.iconst(0);
    code.swap();
    code.astore(OBJECT);
    for (int i = 0; i < parameters.length; i++) {
      code.dup();
      code.iconst(i + 1);
      code.load(slots[i], parameters[i]);
      box(parameters[i]);
      code.astore(OBJECT);
    }
  }

  /** An argument is handed on with no cast, since the caller may have no access to its type. */
  private void pushSubstitute(int call, Type result, Type[] parameters, int[] slots, Label end) {
    if (result.getSort() == Type.VOID) {
      return;
    }
    for (int i = 0; i < parameters.length; i++) {
      if (!isPrimitive(result) && parameters[i].equals(result)) {
        Frame here = frame();
        Label other = new Label();
        ask(call, "substitute", "()" + OBJECT);
        code.load(slots[i], result);
        code.ifacmpne(other);
        code.load(slots[i], result);
        code.goTo(end);
        mark(other, here);
      }
    }
    ask(call, "substitute", "()" + OBJECT);
    if (isPrimitive(result)) {
      Type box = Site.boxOf(result);
      code.checkcast(box);
      code.invokevirtual(
          box.getInternalName(), result.getClassName() + "Value", "()" + result, false);
    } else {
      code.checkcast(result);
    }
  }

  private void pushClass(Type type) {
    if (frames != null) {
      code.tconst(type);
      return;
    }
    // Before Java 5 a class could not be a constant.
    code.iconst(0);
    code.newarray(type);
    code.invokevirtual("java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
    code.invokevirtual("java/lang/Class", "getComponentType", "()Ljava/lang/Class;", false);
  }

  private void box(Type type) {
    if (isPrimitive(type)) {
      Type box = Site.boxOf(type);
      code.invokestatic(box.getInternalName(), "valueOf", "(" + type + ")" + box, false);
    }
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private void ask(int call, String method, String descriptor) {
    code.load(call, WATCHED);
    code.invokeinterface(WATCHED.getInternalName(), method, descriptor);
  }

  /** Passes the value on the stack. */
  private void tell(int call, String method, String descriptor) {
    code.load(call, WATCHED);
    code.swap();
    code.invokeinterface(WATCHED.getInternalName(), method, descriptor);
  }

  @SuppressWarnings("ArrayRecordComponent") // Frames are never compared.
  private record Frame(Object[] locals, Object[] stack) {}

  private Frame frame() {
    return frames == null
        ? new Frame(new Object[0], new Object[0])
        : new Frame(types(frames.locals), types(frames.stack));
  }

  /** The analyzer has two entries for a long or a double, where a frame has one. */
  private static Object[] types(List<Object> slots) {
    List<Object> types = new ArrayList<>();
    for (int i = 0; i < slots.size(); i++) {
      Object type = slots.get(i);
      types.add(type);
      if (type.equals(Opcodes.LONG) || type.equals(Opcodes.DOUBLE)) {
        i++;
      }
    }
    return types.toArray();
  }

  private void mark(Label label, Frame frame) {
    code.mark(label);
    if (frames != null) {
      code.visitFrame(
          Opcodes.F_NEW, frame.locals.length, frame.locals, frame.stack.length, frame.stack);
    }
  }
}
