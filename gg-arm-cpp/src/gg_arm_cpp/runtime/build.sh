# Compiles and links in one confined process. $1 is zig, and each step's arguments are in a file.
ulimit -v 16777216 2>/dev/null  # A huge static array then fails at once, before gg's own limit.
"$1" clang @compile.args && exec "$1" wasm-ld @link.args
