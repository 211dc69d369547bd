;; Loops for ever. Once it is stopped, it tries an operation, reports, and loops again.
(module
  (import "gg" "call" (func $call (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "{}a.bfeedback.report-error")
  (func $spin (loop (br 0)))
  (func $start (export "_start") (call $spin))
  (func (export "gg_stopped")
    (drop (call $call (i32.const 2) (i32.const 3) (i32.const 0) (i32.const 2)))
    (drop (call $call (i32.const 5) (i32.const 21) (i32.const 0) (i32.const 2)))
    (call $spin)))
