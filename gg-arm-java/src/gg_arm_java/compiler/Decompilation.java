package gg.compiler;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.teavm.asm.tree.MethodNode;
import org.teavm.ast.RegularMethodNode;
import org.teavm.ast.decompilation.Decompiler;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.Instruction;
import org.teavm.model.Program;
import org.teavm.model.ReferenceCache;
import org.teavm.model.Variable;
import org.teavm.model.instructions.AssignInstruction;
import org.teavm.model.instructions.CastIntegerDirection;
import org.teavm.model.instructions.CastIntegerInstruction;
import org.teavm.model.instructions.InitClassInstruction;
import org.teavm.model.instructions.UnwrapArrayInstruction;
import org.teavm.model.util.InstructionVariableMapper;
import org.teavm.model.util.RegisterAllocator;
import org.teavm.parsing.Parser;

/**
 * Turns bytecode into TeaVM's structured syntax tree. TeaVM's optimiser is left out: it deletes a division, a
 * cast or an array read whose value is unused, and with it the exception that Java would throw.
 */
final class Decompilation {

    private Decompilation() {}

    static RegularMethodNode of(String owner, MethodNode lowered, ReferenceCache cache) {
        lowered.localVariables.clear();
        lowered.signature = null;
        var holder = new Parser(cache).parseMethod(lowered, owner);
        new ClassHolder(owner).addMethod(holder);
        removeCopies(holder.getProgram());
        // A JavaScript variable can hold a value of any type, so all are of one category.
        new RegisterAllocator((program, _) ->
            Collections.nCopies(program.variableCount(), 0).toArray()
        ).allocateRegisters(holder.getReference(), holder.getProgram(), false);
        // The last argument stops an expression from spanning lines, so that every frame has its own line.
        return new Decompiler(_ -> null, Set.of(), true).decompileRegular(holder);
    }

    /** Drops the instructions that change nothing in JavaScript, so that their operands can fold into expressions. */
    private static void removeCopies(Program program) {
        Map<Variable, Variable> sources = new HashMap<>();
        for (BasicBlock block : program.getBasicBlocks()) {
            for (Instruction each : block) {
                switch (each) {
                    case AssignInstruction copy -> sources.put(copy.getReceiver(), copy.getAssignee());
                    case UnwrapArrayInstruction unwrap -> sources.put(unwrap.getReceiver(), unwrap.getArray());
                    case CastIntegerInstruction cast when (
                        cast.getDirection() == CastIntegerDirection.TO_INTEGER
                    ) -> sources.put(cast.getReceiver(), cast.getValue());
                    // The linker initialises a class when one of its members is first reached.
                    case InitClassInstruction _ -> {
                    }
                    default -> {
                        continue;
                    }
                }
                each.delete();
            }
        }
        var mapper = new InstructionVariableMapper(variable -> {
            while (sources.containsKey(variable)) {
                variable = sources.get(variable);
            }
            return variable;
        });
        program.getBasicBlocks().forEach(mapper::apply);
    }
}
