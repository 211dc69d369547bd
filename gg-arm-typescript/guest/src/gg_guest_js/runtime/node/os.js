export const EOL = "\n";
export const tmpdir = () => "/tmp";
