package dev.flipbook.hosts.agent.profile;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.flipbook.pipeline.IrAdapter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.function.Supplier;

/** The adapter for the IRs of one profile. Nothing is known of them, so they count as mutable. */
record ProfileAdapter(
    Class<Supplier<String>> type,
    MethodHandle constructor,
    String extension,
    List<String> renamable,
    List<String> decoration)
    implements IrAdapter<Supplier<String>> {
  @SuppressWarnings("unchecked") // The class is a copy of ProfiledIr.
  static ProfileAdapter of(String extension, List<String> renamable, List<String> decoration) {
    try (InputStream in =
        requireNonNull(ProfiledIr.class.getResourceAsStream("ProfiledIr.class"))) {
      MethodHandles.Lookup copy = MethodHandles.lookup().defineHiddenClass(in.readAllBytes(), true);
      return new ProfileAdapter(
          (Class<Supplier<String>>) copy.lookupClass(),
          copy.findConstructor(copy.lookupClass(), methodType(void.class, Supplier.class)),
          extension,
          renamable,
          decoration);
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError("the agent can't copy a class of its own", e);
    }
  }

  /** Returns an IR that this adapter, and no other, prints. */
  Object ir(Supplier<String> printer) {
    try {
      return constructor.invoke(printer);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new LinkageError("the constructor only sets a field", e);
    }
  }

  @Override
  public String print(Supplier<String> ir) {
    return ir.get();
  }
}
