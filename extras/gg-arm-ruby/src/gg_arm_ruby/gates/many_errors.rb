1 oops_NNN # REPEAT
