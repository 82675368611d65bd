/**
 * Tests of your passes in JUnit 5: {@link dev.flipbook.junit.PassTests} runs test files, and {@link
 * dev.flipbook.junit.FlipbookExtension} watches any test.
 *
 * <h2>The directives of a test file, and their patterns</h2>
 *
 * <ul>
 *   <li>{@code CHECK:}: Comes after the last match.
 *   <li>{@code CHECK-NEXT:}, {@code CHECK-SAME:}: Also is on the next line, or on the same.
 *   <li>{@code CHECK-EMPTY:}: (It takes none.) The next line is empty.
 *   <li>{@code CHECK-COUNT-3:}: Comes three times.
 *   <li>{@code CHECK-NOT:}: Is not between the matches before and after it.
 *   <li>{@code CHECK-DAG:}: Comes in any order with the {@code -DAG} lines around it.
 *   <li>{@code CHECK-LABEL:}: Comes next. The checks between two labels see only the text between
 *       them.
 * </ul>
 *
 * <ul>
 *   <li><code>&#123;&#123;[0-9]+&#125;&#125;</code>: A POSIX regular expression.
 *   <li>{@code [[N:[0-9]+]]}: The same, and keeps the text as {@code N}.
 *   <li>{@code [[N]]}: That text.
 *   <li>{@code [[#N:]]}, {@code [[#%x,N:]]}: A decimal or a hexadecimal number, and keeps its value
 *       as {@code N}.
 *   <li>{@code [[#N+1]]}, {@code [[#mul(N,4)]]}, <code>[[#&#64;LINE-1]]</code>: The value of the
 *       expression.
 * </ul>
 *
 * <p>With <code>&#123;LITERAL&#125;</code>, as in <code>CHECK-NEXT&#123;LITERAL&#125;: [[1, 2]]
 * </code>, the pattern is plain text. As in FileCheck, the longest match wins, {@code .} is one
 * byte of UTF-8, and empty output fails.
 */
@NullMarked
package dev.flipbook.junit;

import org.jspecify.annotations.NullMarked;
