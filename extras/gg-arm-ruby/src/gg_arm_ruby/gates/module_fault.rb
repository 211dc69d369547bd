require "lib/gate_tools"

GateTools.explode # CALLER
