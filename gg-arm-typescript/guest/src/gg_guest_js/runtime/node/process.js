export default process;
export const { argv, cwd, env, exit, nextTick, stderr, stdout } = process;
