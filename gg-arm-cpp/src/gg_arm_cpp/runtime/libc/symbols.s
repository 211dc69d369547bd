# The WebAssembly tags that `throw` and `longjmp` raise. Each carries one pointer.
.globl __cpp_exception
.tagtype __cpp_exception i64
__cpp_exception:

.globl __c_longjmp
.tagtype __c_longjmp i64
__c_longjmp:

# The running thread's `thread_local` variables start here. The linker's own global is a constant.
.globl __tls_base
.globaltype __tls_base, i64
__tls_base:
