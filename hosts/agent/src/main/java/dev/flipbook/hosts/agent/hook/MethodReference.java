package dev.flipbook.hosts.agent.hook;

import static java.lang.invoke.MethodType.methodType;

import dev.flipbook.hosts.agent.boot.Bridge;
import java.io.Serializable;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.LambdaConversionException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * A reference to a hooked method, such as {@code pass::run}. The JDK's class for it would call the
 * method where no agent can rewrite the call, so this makes one like it, whose calls are watched.
 * Its objects are serialized as the JDK's are, and can be read in a JVM that has no agent.
 */
final class MethodReference {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type HANDLE = Type.getType(MethodHandle.class);
  private static final Type VALUES = Type.getType(Object[].class);

  private final Lookup caller;
  private final String name;
  private final MethodType factory;
  private final MethodHandle target;
  private final MethodType instantiated;
  private final CallSite unwatched;
  private final Set<Class<?>> interfaces = new LinkedHashSet<>();
  private final Set<MethodType> signatures = new LinkedHashSet<>();

  /** Takes the arguments of {@link LambdaMetafactory#altMetafactory}, or just its first three. */
  MethodReference(Lookup caller, String name, MethodType factory, Object[] arguments)
      throws LambdaConversionException {
    this.caller = caller;
    this.name = name;
    this.factory = factory;
    Iterator<Object> given = Arrays.asList(arguments).iterator();
    MethodType signature = (MethodType) given.next();
    this.target = (MethodHandle) given.next();
    this.instantiated = (MethodType) given.next();
    this.unwatched =
        given.hasNext()
            ? LambdaMetafactory.altMetafactory(caller, name, factory, arguments)
            : LambdaMetafactory.metafactory(caller, name, factory, signature, target, instantiated);
    interfaces.add(factory.returnType());
    signatures.add(signature);
    int flags = given.hasNext() ? (Integer) given.next() : 0;
    if ((flags & LambdaMetafactory.FLAG_MARKERS) != 0) {
      for (int left = (Integer) given.next(); left > 0; left--) {
        interfaces.add((Class<?>) given.next());
      }
    }
    if ((flags & LambdaMetafactory.FLAG_BRIDGES) != 0) {
      for (int left = (Integer) given.next(); left > 0; left--) {
        signatures.add((MethodType) given.next());
      }
    }
    if ((flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
      interfaces.add(Serializable.class);
    }
  }

  CallSite unwatched() {
    return unwatched;
  }

  CallSite watched(Bridge.Watcher watcher, int site, boolean isStatic)
      throws ReflectiveOperationException {
    int captured = factory.parameterCount();
    Lookup made = caller.defineHiddenClass(classFile(), true);
    MethodHandle constructor =
        made.findConstructor(
            made.lookupClass(),
            methodType(void.class, MethodHandle.class, MethodHandle.class, Object[].class));
    MethodType whole = instantiated.insertParameterTypes(0, factory.parameterList());
    // JDK 17 spreads an array over only the first parameters if all of them are objects.
    MethodHandle body =
        watchedTarget(watcher, site, isStatic)
            .asType(whole)
            .asType(whole.generic())
            .asSpreader(0, Object[].class, captured);
    MethodHandle serialize =
        MethodHandles.lookup().bind(this, "serialized", methodType(Object.class, Object[].class));
    MethodHandle create =
        MethodHandles.insertArguments(constructor, 0, body, serialize)
            .asCollector(Object[].class, captured)
            .asType(factory);
    try {
      return new ConstantCallSite(
          captured > 0 ? create : MethodHandles.constant(factory.returnType(), create.invoke()));
    } catch (Throwable e) {
      throw new ReflectiveOperationException(e);
    }
  }

  /** Returns a handle of the target's type. */
  private MethodHandle watchedTarget(Bridge.Watcher watcher, int site, boolean isStatic)
      throws ReflectiveOperationException {
    MethodHandle original = target.asFixedArity();
    if (isStatic) {
      original = MethodHandles.dropArguments(original, 0, Class.class);
    }
    int count = original.type().parameterCount();
    MethodHandle spread =
        original.asType(original.type().generic()).asSpreader(Object[].class, count);
    MethodHandle call =
        MethodHandles.lookup()
            .bind(
                this,
                "call",
                methodType(
                    Object.class,
                    Bridge.Watcher.class,
                    int.class,
                    MethodHandle.class,
                    Object[].class));
    MethodHandle watched =
        MethodHandles.insertArguments(call, 0, watcher, site, spread)
            .asCollector(Object[].class, count)
            .asType(original.type());
    return isStatic ? watched.bindTo(caller.revealDirect(target).getDeclaringClass()) : watched;
  }

  @Nullable Object call(Bridge.Watcher watcher, int site, MethodHandle original, Object[] values)
      throws Throwable {
    Bridge.Watched call = watcher.before(values, caller.lookupClass(), site);
    if (call.isSkipped()) {
      return call.substitute();
    }
    Object result;
    try {
      result = (Object) original.invokeExact(values);
    } catch (Throwable e) {
      call.threw(e);
      throw e;
    }
    call.returned(result);
    return result;
  }

  Object serialized(Object[] captured) throws Throwable {
    Object original = unwatched.getTarget().invokeWithArguments(captured);
    return caller
        .findVirtual(original.getClass(), "writeReplace", methodType(Object.class))
        .invoke(original);
  }

  /** Each method of the class passes the captured values, and its arguments, to a handle. */
  private byte[] classFile() {
    Type self = Type.getObjectType(Type.getInternalName(caller.lookupClass()) + "$$Lambda");
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(
        Opcodes.V1_8,
        Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
        self.getInternalName(),
        null,
        OBJECT.getInternalName(),
        interfaces.stream().map(Type::getInternalName).toArray(String[]::new));
    String[] fields = {"body", "serialize", "captured"};
    Type[] types = {HANDLE, HANDLE, VALUES};
    GeneratorAdapter code =
        new GeneratorAdapter(0, new Method("<init>", Type.VOID_TYPE, types), null, null, writer);
    code.loadThis();
    code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
    for (int i = 0; i < fields.length; i++) {
      writer.visitField(
          Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, fields[i], types[i].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, fields[i], types[i]);
    }
    code.returnValue();
    code.endMethod();
    for (MethodType signature : signatures) {
      forward(writer, self, Opcodes.ACC_PUBLIC, name, signature, "body");
    }
    if (interfaces.contains(Serializable.class)) {
      forward(
          writer, self, Opcodes.ACC_PRIVATE, "writeReplace", methodType(Object.class), "serialize");
    }
    return writer.toByteArray();
  }

  private static void forward(
      ClassWriter writer, Type self, int access, String name, MethodType type, String handle) {
    GeneratorAdapter code =
        new GeneratorAdapter(
            access, new Method(name, type.toMethodDescriptorString()), null, null, writer);
    code.loadThis();
    code.getField(self, handle, HANDLE);
    code.loadThis();
    code.getField(self, "captured", VALUES);
    code.loadArgs();
    code.invokeVirtual(
        HANDLE,
        new Method(
            "invoke", type.insertParameterTypes(0, Object[].class).toMethodDescriptorString()));
    code.returnValue();
    code.endMethod();
  }
}
