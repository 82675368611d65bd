package dev.flipbook.hosts.agent.profile;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.IrAdapter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The adapter for the IRs of one profile. */
final class ProfileAdapter implements IrAdapter<Object> {
  private final Section common;
  private final Class<Object> type;
  private final Function<Object, String> printer;

  /** Makes the wrappers that this prints. It is null if this prints the compiler's own objects. */
  private final @Nullable MethodHandle constructor;

  @SuppressWarnings("unchecked") // The class is known only at run time.
  private ProfileAdapter(
      Section common,
      Class<?> type,
      Function<Object, String> printer,
      @Nullable MethodHandle constructor) {
    this.common = common;
    this.type = (Class<Object>) type;
    this.printer = printer;
    this.constructor = constructor;
  }

  /** Makes one for an immutable class of IR, so that instruments can keep it and print it later. */
  static ProfileAdapter ofClass(Section common, Class<?> type) {
    return new ProfileAdapter(
        common, type, ir -> common.print(Expression.Values.ofIr(type, ir)), null);
  }

  /** Makes one for IRs that come with their own printers, and count as mutable. */
  static ProfileAdapter ofWrappers(Section common) {
    try (InputStream in =
        requireNonNull(ProfiledIr.class.getResourceAsStream("ProfiledIr.class"))) {
      MethodHandles.Lookup copy = MethodHandles.lookup().defineHiddenClass(in.readAllBytes(), true);
      return new ProfileAdapter(
          common,
          copy.lookupClass(),
          ir -> String.valueOf(((Supplier<?>) ir).get()),
          copy.findConstructor(copy.lookupClass(), methodType(void.class, Supplier.class)));
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError("the agent can't copy a class of its own", e);
    }
  }

  /** Returns an IR that this adapter, and no other, prints. */
  Object wrap(Supplier<String> text) {
    try {
      return requireNonNull(constructor).invoke(text);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new LinkageError("the constructor only sets a field", e);
    }
  }

  @Override
  public Class<Object> type() {
    return type;
  }

  @Override
  public String print(Object ir) {
    return printer.apply(ir);
  }

  @Override
  public boolean isImmutable() {
    return constructor == null;
  }

  @Override
  public String extension() {
    return common.words().getOrDefault("extension", "txt");
  }

  @Override
  public List<String> renamable() {
    return texts("renamable");
  }

  @Override
  public List<String> decoration() {
    return texts("decoration");
  }

  @Override
  public List<String> controlFlow() {
    return texts("control-flow");
  }

  private List<String> texts(String key) {
    return common.patterns().getOrDefault(key, List.of()).stream().map(Pattern::pattern).toList();
  }
}
