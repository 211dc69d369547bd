;; ruby.wasm asks its host to keep tables of handles. No handle outlives a call here, so each one
;; is simply the value that it stands for.
(module
  (func (export "resource_drop_js-abi-value") (param i32))
  (func (export "resource_new_rb-abi-value") (param i32) (result i32) (local.get 0))
  (func (export "resource_get_rb-abi-value") (param i32) (result i32) (local.get 0)))
