/**
 * Writes the IR after each step to a directory, and reads such runs back.
 *
 * <h2>The manifest of a dump</h2>
 *
 * <p>The first line is <code>&#123;"format":"flipbook-dump","version":1&#125;</code>. It also has
 * {@code name} for a named run, and {@code dropped_steps} if the flight recorder dropped the first
 * steps. A line for each step follows, in the order in which they ended, so a child comes before
 * its parent. Readers overlook members that they don't know, and half a line at the end.
 *
 * <ul>
 *   <li>{@code step}: The number. It is {@code null} for a pass that was off, and {@code follows}
 *       then gives the number of the last step that began before it.
 *   <li>{@code unit}, {@code pass}, {@code occurrence}: The step's key, which does not depend on
 *       threads. {@code unit} is empty for the whole IR.
 *   <li>{@code unit_names}: If {@code unit} has a slash, its names from the outside in: {@code
 *       ["net/http"]} or {@code ["f","loop0"]}. Where 0.1 and 0.2 left it out, a slash is read as
 *       nesting unless {@code groups} proves otherwise.
 *   <li>{@code parent}, {@code groups}, {@code options}: The calling step, the enclosing groups
 *       from the outside in, and the pass's options.
 *   <li>{@code round}: The round of the enclosing group, if a host reported one.
 *   <li>{@code start_ns}, {@code total_ns}, {@code self_ns}: The clock at the start, and the time
 *       with and without child steps.
 *   <li>{@code changed}: Whether the text changed; {@code null} if unknown.
 *   <li>{@code opaque}: The class of an object that the text shows only as <code>Node&#64;1b6d
 *       </code>. {@code changed} is then {@code null}, unless the rest of the text changed.
 *   <li>{@code input_variant}, {@code output_variant}: The file's {@code variant} (see below), if
 *       it has one.
 *   <li>{@code input}, {@code output}: Paths from the directory. If a file is not there, try its
 *       name with more leading zeros.
 *   <li>{@code omitted}: Why there is no output: {@code filter}, {@code budget}, {@code
 *       unprintable}, {@code memory} or {@code error}.
 *   <li>{@code skip_kind}, {@code skipped}: Why the pass did not run, as a kind and in words.
 *   <li>{@code failed}: What the pass threw.
 *   <li>{@code statistics}, {@code remarks}: What it counted, and what it said ({@code unit},
 *       {@code message}).
 * </ul>
 *
 * <p>Some lines are not steps. Each has the member {@code amends}. Its value -2 is no step's
 * number, which makes an older reader overlook the line.
 *
 * <ul>
 *   <li><code>&#123;"amends":7,"rejected":"..."&#125;</code>: A check such as {@code --verify-each}
 *       rejected step 7, after that step's line was written.
 *   <li><code>&#123;"amends":-2,"syntax":"mir","renamable":[...],"decoration":[...]&#125;</code>:
 *       These are the adapter's regular expressions for {@code --ignore-renames}, in the files with
 *       that extension.
 *   <li>{@code "control_flow":[...]} in that line or the next: The adapter's expressions for labels
 *       and jumps, if it has any.
 *   <li><code>&#123;"amends":-2,"variant":1,"renamable":[...],"decoration":[...]&#125;</code>: The
 *       same, for an adapter that shares its extension with an earlier one.
 *   <li><code>&#123;"amends":-2,"run_failed":true&#125;</code>: A named run failed, though no step
 *       did.
 *   <li><code>&#123;"amends":-2,"listing":"007_x.ll","extent":"units","sections":[...]&#125;</code>
 *       : In a dump of a native compiler: which lines of that file are which unit, and in what
 *       language. Its first line then has {@code origin} and {@code notices}, and a step has {@code
 *       log}, for what the compiler's log left in doubt.
 *   <li><code>&#123;"amends":-2,"remark":&#123;...&#125;,"pass":"vect"&#125;</code>: A remark of
 *       such a compiler, whose step is not known.
 * </ul>
 *
 * <h2>Its other files</h2>
 *
 * <p>{@code units/007_dce.txt.json} says where each unit lies in {@code 007_dce.txt}, as in <code>
 * &#123;"units":[&#123;"name":"f","line":1,"lines":12&#125;]&#125;</code>. It goes by the name that
 * the manifest has for the dump, even if the dump was later given more zeros. The small IR needs no
 * list of units. If the adapter is {@code Locating}, the member {@code locations} has a text for
 * each line, such as <code>A.java:3:12 &#64;[ A.java:10:12 ]</code>, or an empty one.
 *
 * <p>{@code unfinished} has a line with the {@code step}, {@code pass}, {@code unit} and {@code
 * occurrence} of each running step, the latest 64 at most, and may end in spaces. It may still list
 * a step that the manifest shows has ended. It is empty in a dump from Flipbook 0.1. It stays for
 * good if writing failed, since later steps may then be missing.
 */
@NullMarked
package dev.flipbook.dump;

import org.jspecify.annotations.NullMarked;
