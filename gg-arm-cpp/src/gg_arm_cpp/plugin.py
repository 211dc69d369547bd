"""Describes the arm. Its hooks call the files beside this one."""

from gg_arm_cpp.naming import NAMING
from gg_core.arm import ArmInfo, package_hooks

PROMPT = """\
Write one C++23 source file with its own `int main()` and an `#include` for everything that it \
uses. Each gg module is a namespace with a header of its own: after `#include <gg/files.hpp>`, \
call `gg::files::read_file("notes.txt", {.limit = 20})`. Required arguments are positional, and \
optional ones are designated initializers in the last argument, where a list needs its type, as in \
`std::vector<std::string>{"a"}`. A failed call throws `gg::api_error`, whose `code`, `operation` \
and `message` are strings. A code module declares its functions at the top level, and gg puts them \
in the namespace `lib::name`, in `<lib/name.hpp>`.

clang compiles the program with libc++. The only other libraries are `<nlohmann/json.hpp>`, \
`<zlib.h>` and the digests of `<openssl/sha.h>` and `<openssl/evp.h>`. `<chrono>` has time zones \
but no `parse`, so read a time with `strptime` or `sscanf`. `<fstream>` and `<filesystem>` can \
read the workspace, and write only in `/tmp`. There is no `std::system` and no network, and \
threads run one after another."""

INFO = ArmInfo("cpp", "C++", (".cpp", ".cc", ".cxx"), NAMING, PROMPT, api_version=1)

globals().update(package_hooks(__name__, INFO))
