/**
 * Watches the rule firings of Apache Calcite's planners.
 *
 * <h2>Planners and rules</h2>
 *
 * <ul>
 *   <li>Prefer the two watched planners, because Calcite lets only a subclass of the planner skip a
 *       rule or see it throw. With {@code attach} alone, no rule can be skipped. If one throws, its
 *       step is marked as failed at the planner's next event or when the context closes, without
 *       the exception. If you have your own subclass, add the two overrides that the Javadoc of
 *       {@code RuleWatcher} shows.
 *   <li>In Volcano the IR is the cheapest plan so far, not the memo. It stays logical until some
 *       firing completes a physical plan, and that firing shows the whole change. {@code remarks}
 *       tells what each firing produced. A match that Volcano drops as stale is a skipped step.
 *   <li>{@code bisect} and {@code limit} never skip the rules without which no plan can run:
 *       converters, those of Calcite's adapters, and subquery removal. You can still turn one off
 *       with {@code disable}. To protect another rule, {@code require} it.
 *   <li>If several planners run at once, name each one's query with {@code
 *       watcher().setUnit("q3")}. {@code compare} and {@code bisect} need that to tell their steps
 *       apart.
 *   <li>On the module path this host is the automatic module {@code dev.flipbook.hosts.calcite}, so
 *       its {@code internal} package is visible, though it is not API. The other two hosts are
 *       named modules. This one would have to require Calcite, whose jars declare no module name,
 *       and a name made from a jar's file would break when they do.
 * </ul>
 */
@NullMarked
package dev.flipbook.hosts.calcite;

import org.jspecify.annotations.NullMarked;
