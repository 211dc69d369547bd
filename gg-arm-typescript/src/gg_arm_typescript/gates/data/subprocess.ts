import { execSync } from "node:child_process";

execSync("git status");
