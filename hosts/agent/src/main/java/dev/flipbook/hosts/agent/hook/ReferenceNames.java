package dev.flipbook.hosts.agent.hook;

import java.util.Optional;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Has a class say which method each of its method references stands for. The objects don't know, so
 * {@code Passes::fold} and {@code Passes::inline} would be passes of one name.
 */
public final class ReferenceNames {
  private ReferenceNames() {}

  /**
   * Returns the name of what an {@code invokedynamic} makes, unless that is no method reference.
   */
  public static Optional<String> of(Handle bootstrap, Object[] arguments) {
    // The body of a lambda is a method too, with a $ in its name.
    if (!bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        || !(arguments[1] instanceof Handle target)
        || target.getName().contains("$")) {
      return Optional.empty();
    }
    String[] words = target.getOwner().replaceAll("[$;]+$", "").split("[/$]", -1);
    return Optional.of(words[words.length - 1] + "." + target.getName().replace("<init>", "new"));
  }

  /**
   * Names the object on the stack, and leaves it there. This takes two more places on the stack.
   */
  public static void write(String name, MethodVisitor code) {
    code.visitInsn(Opcodes.DUP);
    code.visitLdcInsn(name);
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        WatchedCalls.BRIDGE,
        "name",
        "(Ljava/lang/Object;Ljava/lang/String;)V",
        false);
  }
}
