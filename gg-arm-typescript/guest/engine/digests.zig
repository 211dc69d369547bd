//! Offers the hash functions of Zig's standard library to hash.c.

const hash = @import("std").crypto.hash;

const Algorithm = extern struct {
    name: ?[*:0]const u8 = null,
    state_size: usize = 0,
    digest_size: usize = 0,
    start: ?*const fn ([*]u8) callconv(.c) void = null,
    update: ?*const fn ([*]u8, [*]const u8, usize) callconv(.c) void = null,
    digest: ?*const fn ([*]u8, [*]u8) callconv(.c) void = null,
};

/// A state lives in a JavaScript array, which is not aligned, so each step works on a copy.
fn algorithm(comptime name: [*:0]const u8, comptime Hash: type) Algorithm {
    const steps = struct {
        fn stored(state: [*]u8) *align(1) Hash {
            return @ptrCast(state);
        }
        fn start(state: [*]u8) callconv(.c) void {
            stored(state).* = Hash.init(.{});
        }
        fn update(state: [*]u8, bytes: [*]const u8, length: usize) callconv(.c) void {
            var copy: Hash = stored(state).*;
            copy.update(bytes[0..length]);
            stored(state).* = copy;
        }
        fn digest(state: [*]u8, out: [*]u8) callconv(.c) void {
            var copy: Hash = stored(state).*;
            copy.final(out[0..Hash.digest_length]);
        }
    };
    return .{
        .name = name,
        .state_size = @sizeOf(Hash),
        .digest_size = Hash.digest_length,
        .start = steps.start,
        .update = steps.update,
        .digest = steps.digest,
    };
}

export const algorithms = [_]Algorithm{
    algorithm("md5", hash.Md5),
    algorithm("sha1", hash.Sha1),
    algorithm("sha224", hash.sha2.Sha224),
    algorithm("sha256", hash.sha2.Sha256),
    algorithm("sha384", hash.sha2.Sha384),
    algorithm("sha512", hash.sha2.Sha512),
    .{},
};
