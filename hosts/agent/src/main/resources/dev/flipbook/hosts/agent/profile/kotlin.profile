# The back end of Kotlin 2: its lowering phases, and the compiler plugins that run before them.
in = org.jetbrains.kotlin.
type = org.jetbrains.kotlin.ir.IrElement
print = org.jetbrains.kotlin.ir.util.DumpKotlinLikeKt#dumpKotlinLike(ir, new org.jetbrains.kotlin.ir.util.KotlinLikeDumpOptions())
extension = kt
unit = ir.fileEntry.name | ""

hook = org.jetbrains.kotlin.config.phaser.NamedCompilerPhase#invoke
name = this.name
input = arg4
# Half of the phases crash the compiler when they are skipped.
skip = none

# The same class as Kotlin 2.0 names it.
hook = org.jetbrains.kotlin.backend.common.phaser.AbstractNamedCompilerPhase#invoke
name = this.name
input = arg4
skip = none

hook = org.jetbrains.kotlin.backend.common.extensions.IrGenerationExtension#generate
