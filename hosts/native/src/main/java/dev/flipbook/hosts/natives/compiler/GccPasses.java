package dev.flipbook.hosts.natives.compiler;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which of GCC's passes are optional. GCC does not say, and lets any pass be disabled, though it
 * crashes or makes wrong code without some. So a pass that is not listed here always runs.
 */
final class GccPasses {
  private static final String TREE =
      "einline ccp forwprop ethread esra fre evrp mergephi dse cddce phiopt tailr iftoswitch"
          + " switchconv local-pure-const modref fnsplit ch lim dom dce cunrolli backprop phiprop"
          + " retslot threadfull vrp stdarg cdce cselim copyprop sccopy ifcombine sra thread isolate-paths"
          + " reassoc sincos powcabs pow bswap laddress pre sink sccp unswitch lsplit lversion unrolljam"
          + " linterchange ivcanon crc ldist ch_vect vect pcom cunroll slp aprefetch ivopts recip"
          + " split-paths tracer slsr strlen widening_mul store-merging tailc uncprop nrv";
  private static final String IPA = "icf devirt cp sra inline pure-const modref static-var";
  private static final String RTL =
      "cse fwprop cprop hoist store_motion cse_local ce loop2_invariant loop2_unroll loop2_doloop web"
          + " stv dse auto_inc_dec ud_dce ext_dce combine late_combine ree cmpelim csa compgotos"
          + " peephole cprop_hardreg rtl_dce bbro sched postreload gcse rnreg fold_mem_offsets";

  private static final Set<String> OPTIONAL =
      Stream.of(
              named("tree-", TREE),
              named("ipa-", IPA),
              named("rtl-", RTL),
              Stream.of("rtl-rtl pre"))
          .flatMap(names -> names)
          .collect(Collectors.toUnmodifiableSet());

  private static final Pattern LISTED =
      Pattern.compile("(?m)^ +((?:tree|ipa|rtl)-.*?) *: +O(?:N|FF)");

  private GccPasses() {}

  private static Stream<String> named(String kind, String names) {
    return Stream.of(names.split(" ", -1)).map(kind::concat);
  }

  /**
   * Returns the optional passes in what {@code -fdump-passes} printed. One that is off there may be
   * on for some function.
   */
  static List<String> optional(String listing) {
    return LISTED
        .matcher(listing)
        .results()
        .map(found -> found.group(1))
        .filter(pass -> OPTIONAL.contains(withoutNumber(pass)))
        .distinct()
        .toList();
  }

  /** Returns {@code tree-fre} for {@code tree-fre3}. */
  static String withoutNumber(String pass) {
    return pass.replaceFirst("\\d+$", "");
  }
}
