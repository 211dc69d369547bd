package gg.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.teavm.asm.Opcodes;
import org.teavm.asm.Type;
import org.teavm.asm.tree.*;

/** Rewrites the instructions that TeaVM cannot take, or gets wrong, as uses of two classes that do not exist. */
final class Lowering {

    /** Its methods are numbered, and stand for {@link #sites}. */
    static final String SITES = "<sites>";
    /**
     * Its fields are the method's local variables. As SSA values with their copies removed, those
     * that are assigned in a try block can reach the handler with the wrong value.
     */
    static final String LOCALS = "<locals>";

    private static final String STRING = "java/lang/String";
    /** The types are listed in the order of the load, store and arithmetic opcodes. */
    private static final List<String> TYPES = List.of("I", "J", "F", "D", "Ljava/lang/Object;");
    private static final List<Object> MINUS_ONES = List.of(-1, -1L, -1f, -1d);

    final List<CallSites.Site> sites = new ArrayList<>();
    final Set<String> locals = new TreeSet<>();
    private final MethodNode method;
    private final InsnList code;
    private int unfinishedStrings;

    Lowering(MethodNode method, CallSites callSites) {
        this.method = method;
        code = method.instructions;
        for (AbstractInsnNode each : code.toArray()) {
            int opcode = each.getOpcode();
            switch (each) {
                case VarInsnNode access when opcode < Opcodes.ISTORE -> replace(
                    each,
                    local(Opcodes.GETSTATIC, access.var, opcode - Opcodes.ILOAD)
                );
                case VarInsnNode access -> replace(each, local(Opcodes.PUTSTATIC, access.var, opcode - Opcodes.ISTORE));
                case IincInsnNode step -> replace(
                    each,
                    local(Opcodes.GETSTATIC, step.var, 0),
                    new LdcInsnNode(step.incr),
                    new InsnNode(Opcodes.IADD),
                    local(Opcodes.PUTSTATIC, step.var, 0)
                );
                case InvokeDynamicInsnNode site -> replace(each, call(callSites.of(site), site.desc));
                case TypeInsnNode type when opcode == Opcodes.NEW && type.desc.equals(STRING) -> unfinishedStrings++;
                // With no `new` before it, the call is one String constructor delegating to another.
                case MethodInsnNode call when (
                    call.owner.equals(STRING) && call.name.equals("<init>") && unfinishedStrings > 0
                ) -> {
                    unfinishedStrings--;
                    code.insert(
                        each,
                        call(given -> Calls.finishString(given.getFirst()), "(L%1$s;)L%1$s;".formatted(STRING))
                    );
                }
                // Assertions are off, as they are under `java`, so their code need not be emitted.
                case FieldInsnNode field when (
                    field.name.equals("$assertionsDisabled") &&
                    each.getNext().getOpcode() == Opcodes.IFNE &&
                    opcode == Opcodes.GETSTATIC
                ) -> {
                    ((JumpInsnNode) each.getNext()).setOpcode(Opcodes.GOTO);
                    code.remove(each);
                }
                // TeaVM mishandles the negation of a value that it knows to be a negative constant.
                case InsnNode _ when opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG -> replace(
                    each,
                    new LdcInsnNode(MINUS_ONES.get(opcode - Opcodes.INEG)),
                    new InsnNode(Opcodes.IMUL + opcode - Opcodes.INEG)
                );
                default -> {
                }
            }
        }
    }

    /** Returns the names of the variables in which the method's arguments arrive. */
    List<String> parameters() {
        var names = new ArrayList<String>();
        int slot = isStatic() ? 0 : 1;
        for (var type : Type.getArgumentTypes(method.desc)) {
            names.add("v" + slot);
            slot += type.getSize();
        }
        return names;
    }

    private boolean isStatic() {
        return (method.access & Opcodes.ACC_STATIC) != 0;
    }

    private FieldInsnNode local(int opcode, int slot, int type) {
        if (slot == 0 && !isStatic()) {
            return new FieldInsnNode(opcode, LOCALS, "this", TYPES.get(type));
        }
        locals.add("v" + slot);
        return new FieldInsnNode(opcode, LOCALS, "v" + slot, TYPES.get(type));
    }

    private MethodInsnNode call(CallSites.Site site, String descriptor) {
        sites.add(site);
        return new MethodInsnNode(Opcodes.INVOKESTATIC, SITES, String.valueOf(sites.size() - 1), descriptor, false);
    }

    private void replace(AbstractInsnNode old, AbstractInsnNode... replacements) {
        for (var each : replacements) {
            code.insertBefore(old, each);
        }
        code.remove(old);
    }
}
