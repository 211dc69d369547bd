package gg.compiler;

import java.util.List;

/** How emitted code reaches a method or a constructor. */
record Calls(Hierarchy hierarchy) {
    Js invokeStatic(String owner, String name, String descriptor, List<Js> arguments) {
        return Js.linked(owner + "::" + hierarchy.methodKey(owner, name, descriptor)).apply(arguments);
    }

    /** The receiver is the first argument. */
    Js invokeExactly(String owner, String name, String descriptor, List<Js> arguments) {
        return send(owner + "::" + hierarchy.methodKey(owner, name, descriptor), arguments);
    }

    Js invokeVirtual(String owner, String name, String descriptor, List<Js> arguments) {
        if (owner.equals("java.lang.invoke.VarHandle")) {
            // These take whatever their caller passes, so one key serves every descriptor.
            return send(name + "()", arguments);
        }
        return hierarchy.isPrivate(owner, name, descriptor)
            ? invokeExactly(owner, name, descriptor, arguments)
            : send(hierarchy.methodKey(owner, name, descriptor), arguments);
    }

    static Js allocate(String type) {
        return Js.call("$new", Js.linked("+" + type));
    }

    /** An emitted constructor returns its receiver. */
    static Js construct(String type, String descriptor, List<Js> arguments) {
        return allocate(type)
            .keyed(type + "::" + Names.method("<init>", descriptor))
            .apply(arguments);
    }

    /** Turns the object that a String constructor filled into the JavaScript string that stands for it. */
    static Js finishString(Js object) {
        return object.invoke("java.lang.String::finish()");
    }

    private static Js send(String key, List<Js> arguments) {
        return arguments.getFirst().keyed(key).apply(arguments.subList(1, arguments.size()));
    }
}
